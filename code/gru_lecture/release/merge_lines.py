"""Merge a text line by line."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from gru_lecture.release.conflicts import LABELS, has_conflict
from gru_lecture.release.three_way import index_by, merge_lists
from gru_lecture.site.tools import command
from gru_lecture.store.errors import LectureError


def merge_lines(base: str, user: str, upstream: str) -> str:
    """Merge with `git merge-file`. The result may hold conflicts."""
    versions = {"user": user, "base": base, "upstream": upstream}  # in git's order
    labels = [f"-L{label}" for label in LABELS]
    line = command("git", "merge-file", "--stdout", "--diff3", *labels, *versions)
    with TemporaryDirectory() as folder:
        for name, text in versions.items():
            ended = text.rstrip() + "\n" if text else ""  # some editors drop the last line's end
            Path(folder, name).write_bytes(ended.encode())
        git = subprocess.run(line, cwd=folder, capture_output=True, check=False)
    merged = git.stdout.decode()

    # The exit status counts the conflicts, but a git that cannot start also exits with 1.
    expected_statuses = range(1, 128) if has_conflict(merged) else [0]
    if git.returncode not in expected_statuses:
        cause = git.stderr.decode(errors="replace").strip() or f"It exited with {git.returncode}."
        raise LectureError(f"git could not merge, so nothing has changed. {cause}")
    if user.strip() and upstream.strip() and not merged:
        raise LectureError("git merged two texts into an empty one, so nothing has changed.")
    return merged


def merge_independent_lines(base: str, user: str, upstream: str) -> str:
    """Merge a list such as .gitignore, in which neighbouring changes never conflict."""
    base_lines, user_lines, upstream_lines = (
        index_by(text.splitlines(), str.strip) for text in (base, user, upstream)
    )
    lines = upstream_lines | user_lines
    keys = merge_lists(list(base_lines), list(user_lines), list(upstream_lines))
    return "".join(lines[key] + "\n" for key in keys)
