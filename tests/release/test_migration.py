"""A lecturer's experiments.yml and runs, from each release to this one."""

import re
import shutil

import pytest
import yaml

from gru_lecture.experiments.results import Results
from gru_lecture.release.merge_settings import merge_settings
from gru_lecture.release.record import shipped
from gru_lecture.release.taggers import her_taggers
from support import ROOT, configure, read, unpack, write

TODAY = read(ROOT / "experiments.yml")
RELEASES = ["857a0d2", "7bcc64f", "904dcd9", "96c4bd2"]
every_release = pytest.mark.parametrize("release", RELEASES)


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return {release: unpack(release, tmp_path_factory.mktemp(release)) for release in RELEASES}


def migrated(hers, base):
    once, _ = merge_settings("experiments.yml", base, hers, TODAY)
    for again in base, TODAY:
        assert merge_settings("experiments.yml", again, once, TODAY)[0] == once
    return once


@every_release
def test_her_values_and_comments_stay_and_the_rest_is_todays(released, release):
    base = read(released[release] / "experiments.yml")
    hers = "# Curso 2027\n" + base.replace("min_count: 2", "min_count: 3  # menos ruido")
    hers = hers.replace("min_gru: true", "min_gru: false  # tarda")
    hers = hers.replace("  workload:", "  # Mi portátil\n  workload:").rstrip()
    new = migrated(hers, base)
    assert yaml.safe_load(new) == yaml.safe_load(TODAY.replace("min_count: 2", "min_count: 3"))
    for comment in "# Curso 2027", "3  # menos ruido", "# Mi portátil\n  workload:":
        assert comment in new
    assert ("# tarda" in new) == ("# tarda" in hers)
    comments = [set(re.findall("#.*", text)) for text in (new, TODAY, hers, base)]
    assert comments[0] == comments[1] | comments[2] - comments[3]  # today's, and her own


@every_release
def test_every_key_that_we_retired_goes_whatever_its_value(released, release):
    def keys(settings):
        inner = (item for item in settings.items() if isinstance(item[1], dict))
        return {*settings, *(f"{name}.{key}" for name, value in inner for key in keys(value))}

    base = read(released[release] / "experiments.yml")
    hers = re.sub(r"(?<=: )(\d[\d.]*|true)", "7", base)
    assert keys(yaml.safe_load(migrated(hers, base))) == keys(yaml.safe_load(TODAY))


@every_release
@pytest.mark.parametrize("braces", [False, None, True])
@pytest.mark.parametrize("spaces", [2, 4])
def test_any_layout_is_migrated(released, release, braces, spaces):
    base = read(released[release] / "experiments.yml")
    hers = yaml.safe_dump(yaml.safe_load(base), default_flow_style=braces, indent=spaces)
    assert yaml.safe_load(migrated(hers, base)) == yaml.safe_load(TODAY)


def test_what_she_deleted_returns_only_if_the_slides_need_it(released):
    base = read(released["904dcd9"] / "experiments.yml")
    hers, expected = yaml.safe_load(base), yaml.safe_load(TODAY)
    del hers["language"], hers["memory"]["forget_bias"], hers["tagging"]["training"]["average"]
    del hers["agreement"]["rule"]
    for settings in hers, expected:
        del settings["tagging"]["everyday"], settings["fair"]["training"]["patience"]
    assert yaml.safe_load(migrated(yaml.safe_dump(hers), base)) == expected


def stale_after_migration(folder, base):
    path = folder / "experiments.yml"
    write(path, migrated(read(path), base))
    for name, data in [*her_taggers(folder, shipped(), replaced=())]:
        (folder / name).write_bytes(data)
    return [job for job in Results(folder).stale() if job.experiment != "agreement"]


@pytest.mark.parametrize(
    "release, stale",
    [
        ("857a0d2", "tagging/|language/|original/same-tokens|memory/LSTM-forget|speed/min-gru"),
        ("7bcc64f", "tagging/|memory/LSTM-forget|speed/min-gru"),
        ("904dcd9", "tagging/.*(RNN|GRU).*-real"),
        ("96c4bd2", "tagging/.*(RNN|GRU).*-real"),
    ],
)
def test_only_new_runs_and_those_of_an_older_method_are_stale(released, release, stale, tmp_path):
    folder = shutil.copytree(released[release], tmp_path / "clase")
    found = stale_after_migration(folder, read(folder / "experiments.yml"))
    jobs = Results(folder).jobs
    assert found == [job for job in jobs if re.match(stale, f"{job.experiment}/{job.name}")]


@pytest.mark.parametrize("switch", [', "natural": true', ', "stems": true', ', "average": 0.99'])
def test_a_tagger_trained_with_a_switch_off_is_stale(released, switch, tmp_path):
    folder = shutil.copytree(released["904dcd9"], tmp_path / "clase")
    base, path = read(folder / "experiments.yml"), folder / "results/tagging/BiGRU-seed1.json"
    write(path, read(path).replace(switch, ""))
    configure(folder / "experiments.yml", {"tagging.network.stems": False})
    stale = stale_after_migration(folder, base)
    assert [(job.name, job.seed) for job in stale if "-real" not in job.name] == [("BiGRU", 1)]
