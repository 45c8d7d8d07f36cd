"""`gru-lecture grade`: from what was handed in to the marks, which git then ignores."""

import re
from collections import Counter
from datetime import datetime
from pathlib import Path

from gru_lecture.homework.copies import flag_copies
from gru_lecture.homework.editions import given_out, ids_of, report_editions
from gru_lecture.homework.marking import Mark, Marker
from gru_lecture.homework.points import add_points
from gru_lecture.homework.sheets import as_csv, as_workbook, table
from gru_lecture.homework.source import read_homework, read_source
from gru_lecture.homework.submissions import read_submissions
from gru_lecture.homework.upload import fill_worksheet
from gru_lecture.homework.worksheet import Worksheet
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import write_atomically

CSV, WORKBOOK, MOODLE = "notas.csv", "notas.xlsx", "notas-moodle.csv"


def ignore(folder: Path, pattern: str) -> None:
    file = folder / ".gitignore"
    rules = file.read_bytes().splitlines() if file.exists() else []
    if pattern.encode() not in rules:
        write_atomically(file, b"\n".join([*rules, pattern.encode(), b""]))


def require_closed(file: Path) -> None:
    """Windows locks an open file. Elsewhere, Excel and LibreOffice leave a sign beside it."""
    for sign in (file.with_name(f"~${file.name}"), file.with_name(f".~lock.{file.name}#")):
        if sign.exists():
            raise LectureError(f"{file}: open in a spreadsheet. Close it, or delete {sign.name}.")
    try:
        if file.exists():
            file.open("r+b").close()
    except PermissionError as error:
        raise LectureError(f"{file}: open in another program, or read-only.") from error


def write_keeping(file: Path, content: bytes) -> None:
    """She may have changed the earlier file by hand."""
    if file.exists() and file.read_bytes() != content:
        file.rename(file.with_stem(f"{file.stem}-{datetime.now():%Y-%m-%d-%H%M%S-%f}"))
    write_atomically(file, content)


def marks_folder(root: Path, source: Path, worksheet: Path | None) -> Path:
    """Where the marks go: out of git's sight, and with no file of theirs open."""
    if root.resolve().is_relative_to(source.resolve()) or (source / "index.qmd").exists():
        raise LectureError(f"{source}: holds the lecture. Give the submissions their own folder.")
    folder = source if source.is_dir() else source.with_name(f"{source.stem}-notas")
    for file in (path.resolve() for path in (source, worksheet) if path and path.is_file()):
        if file.is_relative_to(root.resolve()) or any((p / ".git").exists() for p in file.parents):
            ignore(file.parent, "/" + re.sub(r"[][*?\\]", r"\\\g<0>", file.name))
    if source.exists():
        ignore(folder, "*")
    for name in (CSV, WORKBOOK, MOODLE):
        require_closed(folder / name)
    return folder


def summary(marks: list[Mark], scale: float) -> list[str]:
    blanks = Counter(mark.blank for mark in marks if mark.blank)
    said = [f"Marked {len(marks) - blanks.total()} of {len(marks)}, out of {scale:g}."]
    said += [f"Left blank, {why.label}: {count}" for why, count in blanks.items()]
    if waiting := sum(bool(mark.unread) for mark in marks):
        said.append(
            f"With no total until you mark their written answers: {waiting}. Type the points in "
            f"{WORKBOOK}, save and close it, and run this command again."
        )
    return said + [f"Flagged, see the column aviso: {mark.path!r}" for mark in marks if mark.flags]


def grade_submissions(
    root: Path,
    source: Path,
    worksheet: Path | None,
    scale: float | None,
    chosen: Path | None,
    replace: bool,
) -> str:
    """Writes the marks, and returns what the terminal says of them."""
    if scale is not None and not 0 < scale <= 10_000:
        raise LectureError("--scale must be above 0, and at most 10000.")
    if replace and not worksheet:
        raise LectureError("--replace needs --worksheet.")
    folder = marks_folder(root, source, worksheet)
    sheet = Worksheet(worksheet) if worksheet else None
    homework = read_source(chosen) if chosen else read_homework(root)
    students = read_submissions(source, worksheet)
    files, said = [file for own in students for file in own], []
    if not chosen and (earlier := given_out(root, homework, files)) is not homework:
        homework = earlier
        said.append(
            f"The class got an earlier homework of ours, so it is marked with {earlier.file}. "
            "If yours differed from that, give it with --homework."
        )

    marker, ids = Marker(homework), ids_of(homework, files)
    marks = [marker.mark([file.of_homework(ids) for file in own]) for own in students]
    flag_copies(marks, sheet.people() if sheet else {})
    notes = add_points(marks, folder / WORKBOOK) + report_editions(root, homework, files)
    outputs = {}
    if sheet:  # before the tables, since it adds flags
        outputs[MOODLE], differences = fill_worksheet(sheet, marks, replace)
        notes += differences
    scale = scale or (sheet.top if sheet else homework.points)
    outputs[CSV] = as_csv(table(homework, marks, scale, points=False))
    outputs[WORKBOOK] = as_workbook(table(homework, marks, scale, points=True))
    for name, content in outputs.items():
        write_keeping(folder / name, content)
    wrote = [f"Wrote {folder / name}" for name in outputs]
    return "\n".join([*said, *summary(marks, scale), *notes, *wrote])
