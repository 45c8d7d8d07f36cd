"""Find each student's files in a folder or a zip. Nothing is unpacked on disk."""

import io
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from gru_lecture.homework.notebooks import File, read_notebook
from gru_lecture.homework.problems import MAX_CLASS, MAX_FILE, MAX_FILES, MAX_ZIP, Problem
from gru_lecture.store.errors import LectureError

MOODLE = re.compile(r"([^/]*?)_(\d+)_assignsubmission_")  # name and participant
BOUNDED = ZIP_STORED, ZIP_DEFLATED  # the other methods may unpack without limit
LITTER = re.compile(  # what systems, editors and this command leave beside the work
    r"(^|/)(\._|~\$|\.~lock\.|\.(git|venv|ipynb_checkpoints)/|\.notas.*\.tmp$)"
    r"|(^|/)(\.DS_Store|\.gitignore|Thumbs\.db|desktop\.ini)$"
    r"|(^|-notas/)notas(-[\w-]+)?\.(csv|xlsx)$"
)


def student_of(path: str) -> str:
    """Return Moodle's number for the student. Without Moodle's names, each file is a student."""
    moodle = MOODLE.search(path)
    return moodle[2] if moodle else path


def is_handed_in(path: str) -> bool:
    if "__MACOSX/" in path:
        return False
    # In Moodle's zip, a student who hands in nothing but litter still gets a row.
    moodle = MOODLE.search(path)
    return not LITTER.search(moodle[0] if moodle else path)


def open_zip(file: Path | IO[bytes]) -> ZipFile:
    try:
        return ZipFile(file, metadata_encoding="utf-8")  # a Mac uses it without saying so
    except UnicodeDecodeError:
        return ZipFile(file)


def read_file(
    path: str, open_file: Callable[[], IO[bytes]], damage: Problem, unzip: bool
) -> list[File]:
    """Read a notebook or a zip. `damage` is the problem to give if its bytes cannot be read."""
    if LITTER.search(path):
        return [File(path, Problem.NO_NOTEBOOK)]
    try:
        with open_file() as stream:
            data = stream.read(MAX_FILE + 1)
    except Exception:  # zip and zlib raise many kinds, and each means the same
        return [File(path, damage)]
    if len(data) > MAX_FILE:
        return [File(path, Problem.TOO_LARGE)]
    if not path.lower().endswith(".zip"):
        return [read_notebook(path, data)]
    if not unzip:
        return [File(path, Problem.NESTED_ZIP)]
    return read_students_zip(path, data)


def read_entries(path: str, archive: ZipFile, damage: Problem, unzip: bool) -> Iterator[File]:
    for info in archive.infolist():
        name = f"{path}/{info.filename}".lstrip("/")
        if info.is_dir() or not is_handed_in(name):
            continue
        if info.flag_bits & 1:
            yield File(name, Problem.LOCKED_ZIP)
        elif info.compress_type not in BOUNDED:
            yield File(name, Problem.ODD_ZIP)
        else:
            yield from read_file(name, partial(archive.open, info), damage, unzip)


def list_sizes(archive: ZipFile) -> list[int]:
    files = (info for info in archive.infolist() if not info.is_dir())
    return [info.file_size for info in files if not LITTER.search(info.filename)]


def read_students_zip(path: str, data: bytes) -> list[File]:
    try:
        archive = open_zip(io.BytesIO(data))
    except Exception:
        return [File(path, Problem.DAMAGED_ZIP)]
    sizes = list_sizes(archive)
    if len(sizes) > MAX_FILES:
        return [File(path, Problem.CROWDED_ZIP)]
    if sum(sizes) > MAX_ZIP:
        return [File(path, Problem.HEAVY_ZIP)]
    files = list(read_entries(path, archive, Problem.DAMAGED_ZIP, unzip=False))
    return files or [File(path, Problem.NO_NOTEBOOK)]


def find_obstacle(archive: ZipFile) -> str:
    """Say why this cannot be read as a whole class's zip, or nothing if it can."""
    sizes = list_sizes(archive)
    if len(sizes) > MAX_FILES:
        return f"holds over {MAX_FILES:,} files"
    if sum(sizes) > MAX_CLASS:
        return f"unpacks to over {MAX_CLASS // 10**9} GB"
    if any(info.flag_bits & 1 for info in archive.infolist()):
        return "has a password"
    if any(info.compress_type not in BOUNDED for info in archive.infolist()):
        return "is compressed in an unusual way"
    return ""


def read_class_zip(file: Path, name: str) -> list[File]:
    """`name` is its path in the folder of submissions, or empty if the zip itself was given."""
    try:
        archive = open_zip(file)
    except Exception as error:
        if name:
            return [File(name, Problem.DAMAGED_ZIP)]
        raise LectureError(
            f"{file}: not a zip, or an unfinished download. Give a folder, or Moodle's zip."
        ) from error
    with archive:
        obstacle = find_obstacle(archive)
        # In a folder, a zip without Moodle's names may be one student's, and must stop no other.
        if name and not any(MOODLE.search(entry) for entry in archive.namelist()):
            if obstacle:
                return read_path(name, file)
            files = list(read_entries(name, archive, Problem.DAMAGED_ZIP, unzip=True))
            return files or read_path(name, file)
        if obstacle:
            raise LectureError(f"{file}: {obstacle}. Unpack it, and give the folder.")
        return list(read_entries(name, archive, Problem.DOWNLOAD, unzip=True))


def read_path(name: str, file: Path) -> list[File]:
    return read_file(name, lambda: file.open("rb"), Problem.DOWNLOAD, unzip=True)


def read_folder(folder: Path, worksheet: Path | None) -> Iterator[File]:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if not path.is_file() or not is_handed_in(name):
            continue
        if worksheet and path.samefile(worksheet):
            continue
        if path.suffix.lower() == ".zip" and not MOODLE.search(name):
            yield from read_class_zip(path, name)
        else:
            yield from read_path(name, path)


def read_submissions(source: Path, worksheet: Path | None) -> list[list[File]]:
    """Return each student's files. The worksheet may be in the same folder, and is left out."""
    files = read_class_zip(source, "") if source.is_file() else read_folder(source, worksheet)
    students: dict[str, list[File]] = {}
    for file in files:
        path = file.path
        count = 1
        while not MOODLE.search(path) and path in students:  # a zip may hold one name twice
            count += 1
            path = f"{file.path} ({count})"
        students.setdefault(student_of(path), []).append(file._replace(path=path))
    if not students:
        raise LectureError(f"{source}: not a folder or a zip with files in it.")
    return list(students.values())
