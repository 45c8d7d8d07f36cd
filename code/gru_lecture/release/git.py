"""What an upgrade asks of git in a clone: the files of a commit, and the state of the merge."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from gru_lecture.site.tools import call
from gru_lecture.store.errors import LectureError

UNMERGED_CODES = ("DD", "AU", "UD", "UA", "DU", "AA", "UU")  # of `git status --porcelain`


def git(root: Path, *arguments: str, given: str = "", **variables: str) -> str:
    return call("git", *arguments, cwd=root, given=given, **variables).removesuffix("\n")


def ask_git(root: Path, *arguments: str) -> str:
    """Git's answer, or "" if it has none or the folder is not a repository."""
    with suppress(LectureError):
        return git(root, *arguments)
    return ""


def export_commit(root: Path, commit: str, target: Path) -> Path:
    """Write a commit's files into a new folder. The clone's own index is not touched."""
    index = str(target.with_suffix(".index"))
    git(root, "read-tree", commit, GIT_INDEX_FILE=index)
    git(root, "checkout-index", "--all", f"--prefix={target.as_posix()}/", GIT_INDEX_FILE=index)
    return target


@dataclass
class Status:
    unmerged: set[str] = field(default_factory=set)
    staged: set[str] = field(default_factory=set)
    unstaged: set[str] = field(default_factory=set)  # edited since it was staged, or untracked


def read_status(root: Path) -> Status:
    status = Status()
    output = git(root, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")
    for entry in output.split("\0")[:-1]:
        code, name = entry[:2], entry[3:]
        if code in UNMERGED_CODES:
            status.unmerged.add(name)
            continue
        if code[0] not in " ?":
            status.staged.add(name)
        if code[1] != " ":
            status.unstaged.add(name)
    return status


def update_index(root: Path, option: str, names: list[str]) -> None:
    given = "".join(f"{name}\0" for name in names)
    git(root, "update-index", option, "-z", "--stdin", given=given)


def mark_unmerged(root: Path, name: str, base: str, user: str, upstream: str) -> None:
    """Record a conflict in the index, with these three texts for an editor's merge view.

    Git then refuses to commit the file until it is added, and can abort however it was edited.
    """
    entries = ""
    for stage, text in enumerate([base, user, upstream], start=1):
        blob = git(root, "hash-object", "-w", "--stdin", f"--path={name}", given=text)
        entries += f"100644 {blob} {stage}\t{name}\0"
    update_index(root, "--force-remove", [name])
    git(root, "update-index", "-z", "--index-info", given=entries)
