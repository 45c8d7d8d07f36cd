"""Publish the site to the branch gh-pages."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from gru_lecture.site.pipeline import render
from gru_lecture.site.places import PDFS, STUDENTS
from gru_lecture.site.tools import call
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import exclusive


def push(root: Path, site: Path) -> None:
    """As the branch's only commit: its history would keep all that she has withdrawn."""
    with TemporaryDirectory() as folder:
        pages = shutil.copytree(site, Path(folder, "site"))
        (pages / ".nojekyll").touch()  # or GitHub leaves out what starts with _
        repository = call("git", "rev-parse", "--absolute-git-dir", cwd=root).strip()
        apart = {
            "GIT_DIR": repository,
            "GIT_WORK_TREE": str(pages),
            "GIT_INDEX_FILE": f"{pages}.index",
        }
        call("git", "add", "--all", "--force", cwd=pages, **apart)
        tree = call("git", "write-tree", cwd=pages, **apart).strip()
    commit = call("git", "commit-tree", tree, "-m", "Publish the site", cwd=root).strip()
    call("git", "push", "--force", "origin", f"{commit}:refs/heads/gh-pages", cwd=root)


def publish(root: Path) -> None:
    if "origin" not in call("git", "remote", cwd=root).split():
        raise LectureError(
            "This repository has no remote named origin. Add it with git remote add."
        )
    # Only what git tracks: a file that it does not may be private, and must not be committed.
    if changed := call("git", "status", "--short", "--untracked-files=no", cwd=root).rstrip():
        raise LectureError(f"These uncommitted changes would go public:\n{changed}")
    with exclusive(root):
        render(root, deck_only=False)
        if not all((root / STUDENTS / name).exists() for name in PDFS):
            raise LectureError("Nothing was published, since the site would lose its PDFs.")
        push(root, root / STUDENTS)
    print("Published the students' site to the branch gh-pages of origin")
