"""The package as others install and call it."""

import re
import shutil
import sys

import pytest

from gru_lecture.cli import main, parser
from gru_lecture.release.record import EARLIER, RECORD
from support import ROOT, edit, lend_packages, read, run, snapshot, write


@pytest.mark.parametrize(
    "command",
    [
        "new",
        "upgrade",
        "render",
        "preview",
        "status",
        "train",
        "keep",
        "figures",
        "homework",
        "grade",
        "publish",
    ],
)
def test_every_command_has_help(capsys, command):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"usage: gru-lecture {command}" in capsys.readouterr().out


@pytest.mark.parametrize(
    "line", ["new x", "render --slides", "preview --port 1 --no-browser", "publish", "hook after"]
)
def test_the_documented_commands_are_known(line):
    assert parser().parse_args(line.split()).action.__name__ == line.split()[0]


def test_the_documented_make_targets_exist():
    targets = re.findall(r"^(\w+):", read(ROOT / "Makefile"), re.MULTILINE)
    assert {"site", "slides", "preview", "check", "test", "bench", "publish"} <= set(targets)


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["new", "."], "not an empty folder"),
        (["train", "memry"], "Unknown experiment"),
        (["train", "--workers=0"], "from 1"),
    ],
)
def test_bad_arguments_are_refused(lecture, capsys, arguments, message):
    assert main(arguments) == 1
    assert message in capsys.readouterr().err


def test_the_version_is_the_changelogs_latest(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    latest = re.findall(r"^## (.*)", read(ROOT / "CHANGELOG.md"), re.MULTILINE)[0]
    assert capsys.readouterr().out == f"gru-lecture {latest}\n"


def test_outside_a_lecture_it_says_so(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["status"]) == 1
    assert "gru-lecture new" in capsys.readouterr().err


def test_a_folder_without_slides_gets_one_line(lecture, capsys):
    shutil.rmtree(lecture / "slides")
    assert main(["render"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "has no slides/index.qmd" in line


def test_the_wheel_carries_a_working_lecture(tmp_path, rendered):
    installed = tmp_path / "installed"
    folder = tmp_path / "clase"
    offline = ["--no-deps", "--no-build-isolation", "--no-index"]
    run(sys.executable, "-m", "pip", "install", *offline, "--target", installed, ROOT, cwd=tmp_path)

    def call(*arguments, cwd=folder):
        return run(sys.executable, *arguments, cwd=cwd, PYTHONPATH=installed)

    assert str(installed) in call("-c", "import gru_lecture; print(gru_lecture)", cwd=tmp_path)
    call("-m", "gru_lecture.cli", "new", folder, cwd=tmp_path)
    tracked = run("git", "ls-files", cwd=rendered).splitlines()
    assert {name.as_posix() for name in snapshot(folder)} == set(tracked)
    assert "_extensions/gru/_extension.yml" in tracked

    assert len([*installed.glob("gru_lecture/release/earlier/*")]) == len([*EARLIER.iterdir()])
    assert (folder / RECORD).read_bytes() == (rendered / RECORD).read_bytes()

    next((folder / "results" / "memory").glob("GRU-gradient-*")).unlink()
    assert "stale: GRU-gradient" in call("-m", "gru_lecture.cli", "status")
    assert "Trained 1 runs" in call("-m", "gru_lecture.cli", "train")
    call("-m", "gru_lecture.cli", "figures", "exported")
    exported = {path.name for path in folder.glob("exported/*")}
    assert exported == {path.name for path in ROOT.glob("figures/*.svg")}
    lend_packages(folder)
    edit(folder / "slides" / "index.qmd", "jupyter: python3\n", "")  # no cell, so no kernel
    write(
        folder / "slides" / "_lecture.qmd", "## Celda {#celda}\n\n![La celda](/figures/cell.svg)\n"
    )
    call("-m", "gru_lecture.cli", "render", "--slides")
    assert 'aria-label="La celda"' in read(folder / "_site" / "slides" / "index.html")
