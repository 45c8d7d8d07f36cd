"""A lecturer's experiments.yml and runs, from each release to this one."""

import re
import shutil

import pytest
import yaml
from upgrading import RELEASES

from gru_lecture.experiments.results import Results
from gru_lecture.release.merge_settings import merge_settings
from gru_lecture.release.record import installed_file
from gru_lecture.release.taggers import convert_taggers
from support import ROOT, configure, read, unpack, write

TODAY = read(ROOT / "experiments.yml")
every_release = pytest.mark.parametrize("release", RELEASES)


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return {
        version: unpack(commit, tmp_path_factory.mktemp(commit))
        for version, commit in RELEASES.items()
    }


def migrate(user, base):
    once, _ = merge_settings("experiments.yml", base, user, TODAY)
    for again in base, TODAY:
        assert merge_settings("experiments.yml", again, once, TODAY)[0] == once
    return once


@every_release
def test_the_users_values_and_comments_stay_and_the_rest_is_todays(released, release):
    base = read(released[release] / "experiments.yml")
    user = "# Curso 2027\n" + base.replace("min_count: 2", "min_count: 3  # menos ruido")
    user = user.replace("min_gru: true", "min_gru: false  # tarda")
    user = user.replace("  workload:", "  # Mi portátil\n  workload:").rstrip()
    new = migrate(user, base)
    assert yaml.safe_load(new) == yaml.safe_load(TODAY.replace("min_count: 2", "min_count: 3"))
    for comment in "# Curso 2027", "3  # menos ruido", "# Mi portátil\n  workload:":
        assert comment in new
    assert ("# tarda" in new) == ("# tarda" in user)
    comments = [set(re.findall("#.*", text)) for text in (new, TODAY, user, base)]
    assert comments[0] == comments[1] | comments[2] - comments[3]  # today's, and the user's


@every_release
def test_every_retired_key_goes_whatever_its_value(released, release):
    def keys(settings):
        found = set(settings)
        for name, value in settings.items():
            if isinstance(value, dict):
                found |= {f"{name}.{key}" for key in keys(value)}
        return found

    base = read(released[release] / "experiments.yml")
    user = re.sub(r"(?<=: )(\d[\d.]*|true)", "7", base)
    assert keys(yaml.safe_load(migrate(user, base))) == keys(yaml.safe_load(TODAY))


@every_release
@pytest.mark.parametrize("braces", [False, None, True])
@pytest.mark.parametrize("spaces", [2, 4])
def test_any_layout_is_migrate(released, release, braces, spaces):
    base = read(released[release] / "experiments.yml")
    user = yaml.safe_dump(yaml.safe_load(base), default_flow_style=braces, indent=spaces)
    assert yaml.safe_load(migrate(user, base)) == yaml.safe_load(TODAY)


def test_a_deleted_key_returns_only_if_the_slides_need_it(released):
    base = read(released["1.2.0"] / "experiments.yml")
    user, expected = yaml.safe_load(base), yaml.safe_load(TODAY)
    del user["language"], user["memory"]["forget_bias"], user["tagging"]["training"]["average"]
    del user["agreement"]["rule"]
    for settings in user, expected:
        del settings["tagging"]["everyday"], settings["fair"]["training"]["patience"]
    assert yaml.safe_load(migrate(yaml.safe_dump(user), base)) == expected


def stale_after_migration(folder, base):
    path = folder / "experiments.yml"
    write(path, migrate(read(path), base))
    for name, data in convert_taggers(folder, installed_file, replaced=()).items():
        (folder / name).write_bytes(data)
    return [job for job in Results(folder).stale() if job.experiment != "agreement"]


@pytest.mark.parametrize(
    "release, stale",
    [
        ("1.0.0", "tagging/|language/|original/same-tokens|memory/LSTM-forget|speed/min-gru"),
        ("1.1.0", "tagging/|memory/LSTM-forget|speed/min-gru"),
        ("1.2.0", "tagging/.*(RNN|GRU).*-real"),
        ("2.0.0", "tagging/.*(RNN|GRU).*-real"),
        ("3.0.0", "no run"),
    ],
)
def test_only_new_runs_and_those_of_an_older_method_are_stale(released, release, stale, tmp_path):
    folder = shutil.copytree(released[release], tmp_path / "clase")
    found = stale_after_migration(folder, read(folder / "experiments.yml"))
    jobs = Results(folder).jobs
    assert found == [job for job in jobs if re.match(stale, f"{job.experiment}/{job.name}")]


@pytest.mark.parametrize("switch", [', "natural": true', ', "stems": true', ', "average": 0.99'])
def test_a_tagger_trained_with_a_switch_off_is_stale(released, switch, tmp_path):
    folder = shutil.copytree(released["1.2.0"], tmp_path / "clase")
    base, path = read(folder / "experiments.yml"), folder / "results/tagging/BiGRU-seed1.json"
    write(path, read(path).replace(switch, ""))
    configure(folder / "experiments.yml", {"tagging.network.stems": False})
    stale = stale_after_migration(folder, base)
    assert [(job.name, job.seed) for job in stale if "-real" not in job.name] == [("BiGRU", 1)]
