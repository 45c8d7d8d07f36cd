"""Write a working copy of the lecture into a new folder."""

from pathlib import Path

from gru_lecture.release.record import RECORD, installed_file, installed_release
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import write_atomically


def new_lecture(target: Path) -> None:
    if target.exists() and (target.is_file() or any(target.iterdir())):
        raise LectureError(f"{target}: already exists and is not an empty folder.")
    release = installed_release()
    for name in release.digests:
        write_atomically(target / name, installed_file(name).read_bytes())
    release.save(target / RECORD)
