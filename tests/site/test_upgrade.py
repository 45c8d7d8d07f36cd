"""What earlier releases wrote and promised, under the package as it is now."""

import json
import os
import re
import shutil
import sys
import tarfile
from pathlib import Path

import pytest

from gru_lecture.cli import parser
from gru_lecture.site.extension import install_packages
from support import ROOT, missing, read, run, snapshot

RELEASES = ["857a0d2", "7bcc64f"]


@pytest.fixture(scope="module", params=RELEASES)
def released(request, tmp_path_factory):
    archive = Path(os.environ.get("GRU_LECTURE_RELEASES", "releases")) / f"{request.param}.tar.gz"
    if not archive.exists():
        missing(f"GRU_LECTURE_RELEASES names no folder that holds {archive.name}")
    base = tmp_path_factory.mktemp("released")
    with tarfile.open(archive) as files:
        files.extractall(base, filter="data")
    (folder,) = base.iterdir()
    before = snapshot(folder)
    install_packages(ROOT)
    shutil.copytree(ROOT / "node_modules", folder / "node_modules", symlinks=True)
    (folder / "_site" / "slides" / "assets").mkdir(parents=True)  # as an earlier render left it
    (folder / "_site" / "slides" / "assets" / "old.css").touch()
    return folder, before, run("quarto", "render", cwd=folder, GRU_LECTURE_DATA=base / "none")


@pytest.mark.slow
def test_a_released_folder_renders_untrained_and_untouched(released):
    folder, before, said = released
    assert "train" not in said.lower()
    assert [name for name, data in before.items() if (folder / name).read_bytes() != data] == []
    written = [*folder.glob("results/*/*"), *folder.glob("figures/*")]
    assert {path.relative_to(folder) for path in written} <= set(before)
    assert not (folder / "_site" / "_site").exists()


def test_a_released_folder_shows_its_numbers_and_runs_its_widgets(released, visit):
    folder = released[0]
    deck = visit(folder / "_site" / "slides" / "index.html")
    runs = [json.loads(read(path)) for path in folder.glob("results/original/GRU-*")]
    mean = sum(run["metrics"]["accuracy"] for run in runs) / len(runs)
    assert f"{100 * mean:.1f}".replace(".", ",") in deck.show("experimento").inner_text()
    assert deck.show("etiquetador").locator(".differs").count() > 0
    assert deck.page.locator("[data-widget]:not(:has([data-built]))").count() == 0
    assert deck.on_every_slide("overflow") == {}


@pytest.mark.slow
def test_a_program_written_for_the_first_release_runs(lecture):
    said = run(sys.executable, Path(__file__).with_name("first_release_program.py"), cwd=lecture)
    assert said.endswith("All names work\n")


@pytest.mark.parametrize(
    "line",
    [
        "new x",
        "render --slides",
        "preview --port 1 --no-browser",
        "publish",
        "hook before",
        "hook after",
    ],
)
def test_the_first_releases_other_commands_are_known(line):
    assert parser().parse_args(line.split()).action.__name__ == line.split()[0]


def test_the_first_releases_make_targets_exist():
    targets = re.findall(r"^(\w+):", read(ROOT / "Makefile"), re.MULTILINE)
    assert {"site", "slides", "preview", "test", "bench", "publish"} <= set(targets)


def test_a_released_folder_keeps_its_routes_and_its_laboratory(released, visit):
    site = released[0] / "_site"
    routes = visit(site / "index.html").page.locator(".routes a").all_inner_texts()
    if not (released[0] / "_hook.py").exists():  # the first release had neither
        assert routes == []
        return
    assert routes == ["90 minutos", "60 minutos", "Sesión 1", "Sesión 2"]
    deck = visit(site / "slides" / "index.html")
    sizes = [deck.page.locator(f".level2[data-routes~='{name}']").count() for name in ("90", "60")]
    assert sizes == [36, 24]
    deck.show("laboratorio").locator("[data-action=train]").click()
    assert float(deck.page.get_attribute("[data-model=gru][data-accuracy]", "data-accuracy")) > 0.95
