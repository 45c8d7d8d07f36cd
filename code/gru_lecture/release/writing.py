"""Write an upgrade's changes behind a backup, and undo those of one that was interrupted."""

import shutil
import time
from collections.abc import Iterable, Mapping
from pathlib import Path

from gru_lecture.release.record import RECORD, Release, digest_if_present, read_record
from gru_lecture.store.files import bytes_digest, write_atomically

BACKUPS = "_backups"

Changes = Mapping[str, bytes | None]  # each file's new content; None removes it


def copy_files(names: Iterable[str], source: Path, target: Path) -> None:
    """Copy those that exist, with their modes."""
    for name in names:
        if (source / name).is_file():
            write_atomically(target / name, (source / name).read_bytes())
            shutil.copymode(source / name, target / name)


def start_backup(root: Path) -> Path:
    """The folder for this upgrade's backup, which git ignores."""
    write_atomically(root / BACKUPS / ".gitignore", "*\n")
    return root / BACKUPS / time.strftime("%Y-%m-%d-%H%M%S")


def write_files(root: Path, changes: Changes) -> None:
    # Removals first: on Windows and macOS, a name that changed only in case is the same file.
    for name, content in changes.items():
        if content is None:
            (root / name).unlink(missing_ok=True)
    for name, content in changes.items():
        if content is not None:
            write_atomically(root / name, content)


def write_to_folder(root: Path, changes: Changes, base: Release, upstream: Release) -> None:
    """Upgrade a folder from `gru-lecture new`. Until the end, its record says what is under way."""
    backup = start_backup(root)
    copy_files(changes, root, backup)
    base.save(backup / RECORD)
    print(f"A copy of each file that changes is in {backup}", flush=True)

    planned = {}
    for name, content in changes.items():
        planned[name] = "" if content is None else bytes_digest(content)
    base.model_copy(update={"merged": planned}).save(root / RECORD)
    write_files(root, changes)
    upstream.save(root / RECORD)


def undo_unfinished(root: Path, base: Release, upstream: Release) -> None:
    """Put back what an interrupted upgrade wrote.

    It cannot simply go on: halfway through, a slide that changes file is in both or in neither.
    """
    records = sorted(root.glob(f"{BACKUPS}/*/{RECORD}"))
    if not records or read_record(records[-1]).digests != base.digests:
        return
    backup = records[-1].parent
    for name, planned in base.merged.items():
        if digest_if_present(root / name) != planned:
            continue  # the upgrade did not reach it, or the lecturer has edited it since
        if (backup / name).exists():
            copy_files([name], backup, root)
        elif name in upstream.digests and not base.digests.get(name):
            (root / name).unlink()
