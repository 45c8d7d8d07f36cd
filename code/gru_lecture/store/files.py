"""Finding the lecture's folder, reading text files and writing them safely."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from gru_lecture.store.errors import LectureError

PACKAGE = Path(__file__).parents[1]
# The lecture as released. A wheel carries it inside the package; a checkout has it two levels up.
SHIPPED = PACKAGE / "lecture" if (PACKAGE / "lecture").exists() else PACKAGE.parents[1]
MAX_DATA = 50_000_000  # bytes in one of the lecturer's corpora


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def bytes_digest(data: bytes) -> str:
    """Blind to line ends, which git changes from one machine to another."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]


def file_digest(path: Path) -> str:
    check_size(path, MAX_DATA)
    return bytes_digest(path.read_bytes())


def check_size(path: Path, limit: int) -> None:
    if not path.is_file():
        raise LectureError(f"{path}: no such file.")
    if path.stat().st_size > limit:
        raise LectureError(f"{path}: larger than the limit of {limit:,} bytes.")


def lecture_root() -> Path:
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (folder / "_quarto.yml").exists():
            return folder
    raise LectureError("No _quarto.yml here. Enter a lecture's folder, or run `gru-lecture new`.")


@contextmanager
def exclusive(root: Path) -> Iterator[None]:
    """One command at a time writes in a lecture's folder."""
    lock = FileLock(root / "_build" / "lock")
    try:
        held = lock.acquire(timeout=0)
    except Timeout:
        print("Waiting for another build in this folder to end", flush=True)
        held = lock.acquire()
    with held:
        yield


def read_text(path: Path, limit: int = 20_000_000) -> str:
    try:
        check_size(path, limit)
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise LectureError(f"{path}: not UTF-8 text. Save it again as UTF-8.") from error
    except OSError as error:
        raise LectureError(f"{path}: {error.strerror}.") from error


def write_atomically(path: Path, content: str | bytes) -> None:
    """Readers see the old file or the new one. The same content leaves the file untouched.

    As with a plain write, a link stays a link and a file keeps its mode.
    """
    data = content.encode() if isinstance(content, str) else content
    if path.exists() and path.read_bytes() == data:
        return
    target = Path(os.path.realpath(path)) if path.is_symlink() else path
    partial = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(data)
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise LectureError(f"{path}: cannot be written. {explain(error)}") from error


def remove_file(path: Path) -> None:
    try:
        path.unlink()
    except OSError as error:
        raise LectureError(f"{path}: cannot be deleted. {explain(error)}") from error


def explain(error: OSError) -> str:
    if isinstance(error, PermissionError):  # Windows locks a PDF that a viewer has open
        return f"{error.strerror}. If another program has it open, close it and try again."
    return f"{error.strerror}."
