"""`gru-lecture upgrade` in a clone, in the middle of a merge."""

import shutil
import subprocess

import pytest
from upgrading import (
    CUE,
    HOMEWORK,
    RECORDS,
    RELEASES,
    TODAYS_SLIDES,
    USER_RUN,
    lecture_files,
    resolve,
    slides_of,
)

from gru_lecture.cli import main
from gru_lecture.release.record import RECORD, generated_files, list_files
from gru_lecture.store.files import write_atomically
from gru_lecture.store.runs import read_run, write_run
from support import ROOT, commit_all, edit, missing, read, run, stand_in, start, write


def git(folder, *arguments, fails=False):
    return run("git", *arguments, cwd=folder, fails=fails).strip()


def commit(folder):
    git(folder, "add", "--all")
    git(folder, "commit", "--message=Changes")


def merge(folder, branch="upstream/main"):
    """As the manual says. It may conflict or not."""
    start("git", "merge", "--no-commit", "--no-ff", branch, cwd=folder).communicate()
    assert (folder / ".git" / "MERGE_HEAD").exists()


def unmerged_files(folder):
    return git(folder, "diff", "--name-only", "--diff-filter=U").splitlines()


def append(path, text):
    write(path, read(path) + text)


# Clones of the real releases


@pytest.fixture(scope="module")
def upstream(tmp_path_factory):
    """The project's history, with the files of this checkout as the last commit of `main`."""
    for release in RELEASES.values():
        found = subprocess.run(["git", "merge-base", "--is-ancestor", release, "HEAD"], cwd=ROOT)
        if found.returncode:
            missing(f"this clone's history lacks {release}; run `git fetch --unshallow`")
    folder = tmp_path_factory.mktemp("upstream")
    git(ROOT, "clone", "--shared", "--no-checkout", ".", folder)
    git(folder, "reset", "--quiet")
    git(folder, f"--work-tree={ROOT}", "add", "--all")
    git(folder, "commit", "--allow-empty", "--message=Today")
    git(folder, "update-ref", "refs/heads/main", "HEAD")
    return folder


@pytest.fixture
def released(upstream, tmp_path, monkeypatch, version):
    """A clone of that release, which has been rendered and has fetched today's."""
    folder = tmp_path / "clase"
    git(upstream, "clone", "--shared", "--no-checkout", "--origin=upstream", ".", folder)
    git(folder, "checkout", "-B", "main", RELEASES[version])
    if version != "1.0.0":  # which had no extension
        for name in generated_files(version):
            write_atomically(folder / name, "What a render left here\n")
    monkeypatch.chdir(folder)
    return folder


@pytest.mark.parametrize("version", RELEASES)
def test_an_edited_clone_of_a_release_is_merged_by_slide_and_can_abort(released, version, capsys):
    old = slides_of(RECORDS[version].texts)
    for id, (name, text) in old.items():
        if id in TODAYS_SLIDES:
            edit(released / name, text, f"{text}\n\n{CUE}")
    edit(released / "_variables.yml", 'lecturer: ""', 'lecturer: "Docente A"')
    trained = read_run(released / USER_RUN).model_copy(update={"environment": {"cpu": "el mío"}})
    write_run(released / USER_RUN, trained)
    write(released / "NOTAS.md", "Mías.\n")
    commit(released)
    before = git(released, "rev-parse", "HEAD")

    merge(released)
    assert main(["upgrade"]) == 0
    output = capsys.readouterr().out
    assert "Release 4.0.0 asks this of you" in output
    assert "Nothing needs training." in output

    pages = {name: read(released / name) for name in list_files(released, ["slides/*.qmd"])}
    slides = slides_of(pages)
    assert list(slides) == list(TODAYS_SLIDES)
    for id, (name, text) in TODAYS_SLIDES.items():
        expected = f"{text}\n\n{CUE}" if id in old else text
        assert (slides[id][0], slides[id][1].split()) == (name, expected.split())
    assert "Docente A" in read(released / "_variables.yml")
    assert read_run(released / USER_RUN) == trained

    # All is staged, and it differs from the release only by the lecturer's work.
    assert git(released, "ls-files", "--modified", "--others", "--exclude-standard") == ""
    differing = git(released, "diff", "--cached", "--name-only", "upstream/main").splitlines()
    assert set(differing) - pages.keys() == {"NOTAS.md", "_variables.yml", USER_RUN}

    git(released, "merge", "--abort")
    assert git(released, "rev-parse", "HEAD") == before
    assert git(released, "status", "--porcelain") == ""


@pytest.mark.parametrize("version", ["2.0.0"])
def test_a_clone_with_no_commits_is_fast_forwarded_and_told_the_steps(released, capsys):
    git(released, "merge", "--no-commit", "upstream/main")
    assert main(["upgrade"]) == 0
    assert "Release 3.0.0 asks this of you" in capsys.readouterr().out
    assert git(released, "status", "--porcelain") == ""


# A small made-up project, whose branch `new` is the next release


SLIDES = "slides/_1.qmd"
PROJECT = '[project]\nversion = "{}"\n'
OLD_RUN = "results/agreement/old-seed0.json"


@pytest.fixture(scope="module")
def small_project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    old = {
        "_quarto.yml": "lang: es\n",
        "_variables.yml": "routes:\n  Mía: [uno]\n",
        "experiments.yml": "version: 1\n",
        ".gitignore": "/_build/\n",
        "pyproject.toml": PROJECT.format("4.0.0"),
        "environment.yml": "name: lecture\n",
        "scripts/env.sh": read(ROOT / "scripts" / "env.sh"),
        "code/gru_lecture/cells.py": "Antes\n",
        "CHANGELOG.md": "## 5.0.0\n\n### What you must do\n\n- Publicar.\n",
        "figures/manifest.json": '{\n "format": 1,\n "groups": {}\n}\n',
        "slides/index.qmd": "{{< include _1.qmd >}}\n",
        SLIDES: "## Uno {#uno}\n\nUna frase de antes.\n\n## Otra {#memoria}\n\nSe va.\n",
        HOMEWORK: "# La de antes\n",
        USER_RUN: "Antes\n",
        OLD_RUN: "Viejo\n",
    }
    new = {
        "pyproject.toml": PROJECT.format("5.0.0"),
        "code/gru_lecture/cells.py": "Ahora\n",
        SLIDES: "## Uno {#uno}\n\nUna frase de ahora.\n\nY otra.\n",
        HOMEWORK: "# La de ahora\n",
        USER_RUN: "Ahora\n",
    }
    for name, text in old.items():
        write_atomically(folder / name, text)
    commit_all(folder)
    git(folder, "checkout", "-b", "new")
    for name, text in new.items():
        write(folder / name, text)
    (folder / OLD_RUN).unlink()
    commit(folder)
    git(folder, "checkout", "main")
    return folder


@pytest.fixture
def clone(small_project, tmp_path, monkeypatch):
    folder = shutil.copytree(small_project, tmp_path / "clase")
    git(folder, "status")  # so that the index learns the copies' dates
    monkeypatch.chdir(folder)
    return folder


def test_a_conflict_stays_unmerged_and_aborts_however_it_was_edited(clone, capsys):
    edit(clone / SLIDES, "de antes", "de MÍA")
    commit(clone)
    before = lecture_files(clone)
    merge(clone, "new")
    assert main(["upgrade"]) == 1
    assert f"{SLIDES}:1: conflict" in capsys.readouterr().err
    assert unmerged_files(clone) == [SLIDES]
    git(clone, "commit", "--no-edit", fails=True)
    for stage, side in enumerate(["base", "user", "upstream"], start=1):
        assert (
            git(clone, "show", f":{stage}:{SLIDES}") == resolve(side, read(clone / SLIDES)).strip()
        )

    write(clone / SLIDES, "A medio resolver.\n")
    git(clone, "merge", "--abort")
    assert lecture_files(clone) == before
    merge(clone, "new")
    assert main(["upgrade"]) == 1
    assert "<<<<<<< yours" in read(clone / SLIDES)


def test_a_second_run_keeps_what_was_resolved_and_the_merge_commits(clone):
    edit(clone / SLIDES, "de antes", "de MÍA")
    commit(clone)
    merge(clone, "new")
    main(["upgrade"])
    write(clone / SLIDES, "## Uno {#uno}\n\nResuelto.\n")
    git(clone, "add", SLIDES)
    assert main(["upgrade"]) == 0
    git(clone, "commit", "--no-edit")
    assert "Resuelto." in git(clone, "show", f"HEAD:{SLIDES}")
    assert git(clone, "rev-parse", "HEAD^2") == git(clone, "rev-parse", "new")
    assert git(clone, "status", "--porcelain") == ""
    assert not (clone / RECORD).exists()


def test_conflicts_in_runs_are_settled_and_those_in_code_are_left_to_git(clone, capsys):
    for name in USER_RUN, OLD_RUN, "code/gru_lecture/cells.py", "pyproject.toml":
        write(clone / name, "Mío\n")
    commit(clone)
    merge(clone, "new")
    by_git = read(clone / "pyproject.toml")
    assert main(["upgrade"]) == 1
    assert "  code/gru_lecture/cells.py\n  pyproject.toml\n" in capsys.readouterr().out
    assert unmerged_files(clone) == ["code/gru_lecture/cells.py", "pyproject.toml"]
    assert read(clone / "pyproject.toml") == by_git
    assert read(clone / USER_RUN) == read(clone / OLD_RUN) == "Mío\n"


@pytest.mark.parametrize("name", ["pyproject.toml", "code/gru_lecture/cells.py"])
def test_the_environment_is_built_from_the_release_while_the_code_conflicts(clone, tmp_path, name):
    write(clone / name, "Mío\n")
    commit(clone)
    merge(clone, "new")
    stand_in(tmp_path / "bin", "gru-lecture", "exit 0")
    environment = {
        "PATH": stand_in(tmp_path / "bin", "micromamba", f'mkdir -p "$5"; cat {name}'),
        "GRU_LECTURE_ENV": tmp_path / "env",
    }
    installed = run("sh", "scripts/env.sh", "gru-lecture", "upgrade", cwd=clone, **environment)
    assert installed.endswith(git(clone, "show", f"new:{name}") + "\n")

    write(clone / name, "Resuelto\n")
    installed = run("sh", "scripts/env.sh", "gru-lecture", "upgrade", cwd=clone, **environment)
    assert installed.endswith("Resuelto\n")


@pytest.mark.parametrize("own_settings", [False, True])
def test_a_dropped_run_stays_only_beside_settings_of_the_users(clone, own_settings):
    append(clone / ("experiments.yml" if own_settings else "_quarto.yml"), "# Mío\n")
    commit(clone)
    merge(clone, "new")
    assert main(["upgrade"]) == 0
    assert (clone / OLD_RUN).exists() == own_settings
    assert git(clone, "ls-files", "--modified", "--others", "--exclude-standard") == ""


def test_the_backup_has_the_last_commit_and_what_was_resolved_by_hand(clone):
    write(clone / HOMEWORK, "# La que di\n")
    commit(clone)
    merge(clone, "new")
    write(clone / HOMEWORK, "# A mano\n")
    main(["upgrade"])
    (backup,) = clone.glob("_backups/2*")
    assert read(backup / HOMEWORK) == "# La que di\n"  # where `grade` looks for it
    assert read(backup / "git-merge" / HOMEWORK) == "# A mano\n"


def test_a_file_that_the_user_renamed_gets_the_merge_by_slide(clone):
    git(clone, "mv", SLIDES, "slides/_mías.qmd")
    edit(clone / "slides" / "index.qmd", "_1.qmd", "_mías.qmd")
    commit(clone)
    merge(clone, "new")
    append(clone / USER_RUN, "As a render before the upgrade might leave it\n")
    assert main(["upgrade"]) == 0
    assert read(clone / "slides" / "_mías.qmd").strip() == git(clone, "show", f"new:{SLIDES}")
    assert not (clone / SLIDES).exists()
    git(clone, "merge", "--abort")
    assert git(clone, "status", "--porcelain") == ""


def test_uncommitted_work_is_left_alone_or_stops_the_upgrade(clone, capsys):
    edit(clone / "_variables.yml", "[uno]", "[memoria]")  # the upgrade must rewrite this route
    commit(clone)
    for name in "_variables.yml", "_quarto.yml":
        append(clone / name, "# Sin confirmar\n")
    merge(clone, "new")
    before = lecture_files(clone)
    assert main(["upgrade"]) == 1
    assert "_variables.yml: you have changes that are not committed" in capsys.readouterr().err
    assert lecture_files(clone) == before

    git(clone, "restore", "_variables.yml")
    assert main(["upgrade"]) == 0
    assert "[memoria]" not in read(clone / "_variables.yml")
    git(clone, "merge", "--abort")
    assert git(clone, "diff", "--name-only", "HEAD") == "_quarto.yml"


def test_an_authoring_error_in_the_last_commit_changes_nothing(clone, capsys):
    append(clone / SLIDES, "\n::: cue\nSin cerrar.\n")
    commit(clone)
    merge(clone, "new")
    before = lecture_files(clone)
    assert main(["upgrade"]) == 1
    error = capsys.readouterr().err
    assert f"{SLIDES}:9: this box" in error
    assert "git merge --abort" in error
    assert lecture_files(clone) == before


def test_a_shallow_clone_is_upgraded(small_project, tmp_path, monkeypatch):
    folder = tmp_path / "clase"
    git(tmp_path, "clone", "--depth=1", small_project.as_uri(), folder)
    edit(folder / SLIDES, "{#uno}", "{#uno .extra}")
    commit(folder)
    git(folder, "fetch", "origin", "new:new")
    merge(folder, "new")
    monkeypatch.chdir(folder)
    assert main(["upgrade"]) == 0
    assert read(folder / SLIDES) == "## Uno {#uno .extra}\n\nUna frase de ahora.\n\nY otra.\n"


def test_with_no_merge_in_progress_it_names_the_commands(clone, capsys):
    assert main(["upgrade"]) == 1
    assert "git merge --no-commit --no-ff upstream/main" in capsys.readouterr().err
