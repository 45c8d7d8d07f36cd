"""Write an upgrade's changes behind a backup, and undo those of one that was interrupted."""

import shutil
import time
from collections.abc import Mapping
from pathlib import Path

from gru_lecture.release.record import RECORD, Release, read_record
from gru_lecture.store.files import bytes_digest, file_digest, write_atomically

BACKUPS = "_backups"


def digest_of(path: Path) -> str:
    return file_digest(path) if path.is_file() else ""


def copy(source: Path, target: Path) -> None:
    write_atomically(target, source.read_bytes())
    shutil.copymode(source, target)


def write_changes(
    root: Path, changes: Mapping[str, bytes | None], base: Release, today: Release
) -> None:
    """None removes a file."""
    backup = root / BACKUPS / time.strftime("%Y-%m-%d-%H%M%S")
    write_atomically(backup.parent / ".gitignore", "*\n")
    for name in changes:
        if (root / name).is_file():
            copy(root / name, backup / name)
    base.save(backup / RECORD)
    print(f"A copy of each file that changes is in {backup}", flush=True)
    merged = {name: "" if data is None else bytes_digest(data) for name, data in changes.items()}
    base.model_copy(update={"merged": merged}).save(root / RECORD)
    for name, data in changes.items():
        if data is None:
            (root / name).unlink()
        else:
            write_atomically(root / name, data)
        if not name.startswith("results/"):
            print("removed " if data is None else "updated ", name)
    if runs := sum(name.startswith("results/") for name in changes):
        print(f"updated  {runs} files in results/. Every score that you trained is kept")
    today.save(root / RECORD)


def undo_unfinished(root: Path, base: Release, today: Release) -> Release:
    """Halfway through, a slide that changes file is in both or in neither. So start again."""
    records = sorted(root.glob(f"{BACKUPS}/*/{RECORD}")) if base.merged else []
    if records and read_record(records[-1]).digests == base.digests:
        for name, written in base.merged.items():
            if digest_of(root / name) != written:  # not reached, or she has edited it since
                continue
            if (saved := records[-1].parent / name).exists():
                copy(saved, root / name)
            elif name in today.digests and name not in base.digests:
                (root / name).unlink()
    return base.model_copy(update={"merged": {}})
