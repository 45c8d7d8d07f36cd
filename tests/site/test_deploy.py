"""A fork with edited slides and no corpus, through the workflow's own commands."""

import os
import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest
import yaml

from gru_lecture.site.delivery import FILE_LIST
from support import ROOT, edit, lend_packages, read, run, snapshot, stand_in, write

pytestmark = pytest.mark.slow
WORKFLOW = yaml.safe_load(read(ROOT / ".github" / "workflows" / "pages.yml"))
JOBS = WORKFLOW["jobs"]
COMMANDS = [step["run"] for step in JOBS["build"]["steps"] if "run" in step]
# A stand-in for the installer: the new environment is made of links to this one.
INSTALLER = f'mkdir -p "$5" && ln -s "{sys.prefix}"/* "$5"'


@pytest.fixture(scope="module")
def fork(tmp_path_factory):
    base = tmp_path_factory.mktemp("deploy")
    folder = base / "fork"
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    lend_packages(folder)

    # Drop two slides in three, and reverse the rest.
    for block in folder.glob("slides/_[0-9]*.qmd"):
        start, *slides = re.split(r"^(?=## )", read(block), flags=re.MULTILINE)
        write(block, start + "\n".join(slides[::-3]))
    edit(folder / "slides" / "_1-lstm.qmd", "\n## ", "\n## Nueva\n\nSin notas.\n\n## Otro título: ")
    environment = {
        "PATH": stand_in(base / "bin", "micromamba", INSTALLER),
        "GRU_LECTURE_ENV": base / "env",
        "GRU_LECTURE_DATA": base / "no-corpora",
        "PYTHONPATH": folder / "code",
    }
    for command in COMMANDS:
        run("sh", "-c", command, cwd=folder, **environment)
    assert not (base / "no-corpora").exists()
    return folder


def test_an_edited_fork_deploys(fork):
    assert JOBS["deploy"]["needs"] == "build"
    assert "needs" not in JOBS["build"]
    deck = read(fork / JOBS["build"]["steps"][-1]["with"]["path"] / "slides" / "index.html")
    assert "Sin notas." in deck
    assert "Otro título: " in deck


def test_a_site_without_its_pdfs_is_not_deployed(tmp_path):
    run("sh", "-c", COMMANDS[-1], cwd=tmp_path, fails=True)


@pytest.mark.parametrize("commit", ["older", "newest"])
def test_only_the_newest_push_deploys(tmp_path, commit):
    assert WORKFLOW["concurrency"]["cancel-in-progress"] is True
    assert "github.ref" in WORKFLOW["concurrency"]["group"]  # a pull request cancels no deploy
    check, deploy = JOBS["deploy"]["steps"]
    assert deploy["uses"].startswith("actions/deploy-pages")
    environment = {"PATH": stand_in(tmp_path, "gh", "echo newest"), "GITHUB_SHA": commit}
    run("sh", "-c", check["run"], cwd=tmp_path, fails=commit == "older", **environment)


def test_plain_quarto_then_needs_nothing_activated_and_repeats_itself(fork, tmp_path):
    """An editor's Render button: Quarto by its full path, and none of this environment on PATH."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "node").symlink_to(shutil.which("node"))
    this_environment = Path(sys.executable).parent
    paths = os.environ["PATH"].split(os.pathsep)
    others = [path for path in paths if Path(path) != this_environment]
    bare = {"PATH": os.pathsep.join([*others, str(tmp_path / "bin")]), "QUARTO_PYTHON": None}
    files = set(snapshot(fork / "_site"))
    write(
        fork / "slides" / "_lecture.qmd", "## Una\n\n`{python} 6 * 7`\n\n```{python}\npass\n```\n"
    )
    run("quarto", "render", cwd=fork, **bare)
    assert set(snapshot(fork / "_site")) == files
    assert "<p>42</p>" in read(fork / "_site" / "slides" / "index.html")
    with zipfile.ZipFile(fork / "_site" / "clase-gru.zip") as archive:
        zipped = {Path(name).relative_to("clase-gru") for name in archive.namelist()}
    assert zipped == files - {Path("clase-gru.zip"), Path(FILE_LIST)}
    assert {path.parts[0] for path in files if path.parent.name} == {"slides", "site_libs"}


def test_a_python_without_the_package_gets_one_line(fork):
    (line,) = run(sys.executable, "-IS", "_hook.py", "before", cwd=fork, fails=True).splitlines()
    assert "Run `make site`" in line
