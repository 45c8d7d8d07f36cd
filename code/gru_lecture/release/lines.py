"""Merge a text line by line, with git."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from gru_lecture.site.tools import command
from gru_lecture.store.errors import LectureError

LABELS = YOURS, OLD, NEW = "yours", "the old release", "the new release"


def conflict(base: str, hers: str, ours: str) -> str:
    """As git writes one, so that an editor offers to keep either side."""
    parts = f"<<<<<<< {YOURS}", hers, f"||||||| {OLD}", base, "=======", ours, f">>>>>>> {NEW}"
    return "\n".join(filter(None, parts))


def has_conflict(text: str) -> bool:
    return f"\n<<<<<<< {YOURS}\n" in f"\n{text}"


def merge_lines(base: str, hers: str, ours: str, keep_both: bool = False) -> str:
    options = ["--diff3", *["--union"] * keep_both, *(f"-L{label}" for label in LABELS)]
    line = command("git", "merge-file", "-p", *options, "0", "1", "2")
    with TemporaryDirectory() as folder:
        for k, text in enumerate((hers, base, ours)):  # some editors drop the last line's end
            Path(folder, str(k)).write_bytes(f"{text.rstrip()}\n".encode() if text else b"")
        done = subprocess.run(line, cwd=folder, capture_output=True, check=False)
    merged = done.stdout.decode()
    # The status counts the conflicts, but a git that cannot start also exits with 1.
    if not 0 <= done.returncode <= 127 or bool(done.returncode) != has_conflict(merged):
        said = done.stderr.decode(errors="replace").strip() or f"It exited with {done.returncode}."
        raise LectureError(f"git could not merge, so nothing has changed. {said}")
    if hers.strip() and ours.strip() and not merged:
        raise LectureError("git merged two texts into none, so nothing has changed.")
    return merged
