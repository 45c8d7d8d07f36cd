"""`gru-lecture grade`: turn what was handed in into marks, and keep both out of git."""

import re
from collections import Counter
from datetime import datetime
from pathlib import Path

from gru_lecture.homework.copies import flag_copies
from gru_lecture.homework.editions import (
    accepted_ids,
    find_given_out,
    keep_own_records,
    report_editions,
)
from gru_lecture.homework.marking import Mark, Marker
from gru_lecture.homework.notebooks import File
from gru_lecture.homework.points import add_points
from gru_lecture.homework.sheets import as_csv, as_workbook, make_table
from gru_lecture.homework.source import Homework, read_homework, read_source
from gru_lecture.homework.submissions import read_submissions
from gru_lecture.homework.upload import fill_worksheet
from gru_lecture.homework.worksheet import Worksheet
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import write_atomically

CSV = "notas.csv"
WORKBOOK = "notas.xlsx"
MOODLE = "notas-moodle.csv"


def add_to_gitignore(folder: Path, pattern: str) -> None:
    file = folder / ".gitignore"
    rules = file.read_bytes().splitlines() if file.exists() else []
    if pattern.encode() not in rules:
        write_atomically(file, b"\n".join([*rules, pattern.encode(), b""]))


def hide_from_git(root: Path, file: Path) -> None:
    """Have git ignore a file that is in the lecture's folder, or in any repository."""
    file = file.resolve()
    in_repository = any((folder / ".git").exists() for folder in file.parents)
    if in_repository or file.is_relative_to(root.resolve()):
        escaped_name = re.sub(r"[][*?\\]", r"\\\g<0>", file.name)
        add_to_gitignore(file.parent, f"/{escaped_name}")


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


def write_with_backup(file: Path, content: bytes) -> None:
    """Keep the earlier file under a dated name, since the lecturer may have edited it."""
    if file.exists() and file.read_bytes() != content:
        file.rename(file.with_stem(f"{file.stem}-{datetime.now():%Y-%m-%d-%H%M%S-%f}"))
    write_atomically(file, content)


def prepare_marks_folder(root: Path, source: Path, worksheet: Path | None) -> Path:
    """Return the folder for the marks, once git ignores it and none of its files is open."""
    if root.resolve().is_relative_to(source.resolve()) or (source / "index.qmd").exists():
        raise LectureError(f"{source}: holds the lecture. Give the submissions their own folder.")
    folder = source if source.is_dir() else source.with_name(f"{source.stem}-notas")
    for file in source, worksheet:
        if file and file.is_file():
            hide_from_git(root, file)
    if source.exists():
        add_to_gitignore(folder, "*")
    for name in (CSV, WORKBOOK, MOODLE):
        require_closed(folder / name)
    return folder


def mark_students(homework: Homework, students: list[list[File]], ids: set[str]) -> list[Mark]:
    marker = Marker(homework)
    marks = []
    for files in students:
        marks.append(marker.mark([keep_own_records(homework, file, ids) for file in files]))
    return marks


def summarize(marks: list[Mark], scale: float) -> list[str]:
    blanks = Counter(mark.blank for mark in marks if mark.blank)
    lines = [f"Marked {len(marks) - blanks.total()} of {len(marks)}, out of {scale:g}."]
    lines += [f"Left blank, {problem.label}: {count}" for problem, count in blanks.items()]
    waiting = [mark for mark in marks if mark.unread]
    if waiting:
        lines.append(
            f"With no total until you mark their written answers: {len(waiting)}. Type the points "
            f"in {WORKBOOK}, save and close it, and run this command again."
        )
    lines += [f"Flagged, see the column aviso: {mark.path!r}" for mark in marks if mark.flags]
    return lines


def grade_submissions(
    root: Path,
    source: Path,
    worksheet: Path | None,
    scale: float | None,
    chosen_homework: Path | None,
    replace: bool,
) -> str:
    """Write the marks, and return the report for the terminal."""
    if scale is not None and not 0 < scale <= 10_000:
        raise LectureError("--scale must be above 0, and at most 10000.")
    if replace and not worksheet:
        raise LectureError("--replace needs --worksheet.")
    folder = prepare_marks_folder(root, source, worksheet)
    sheet = Worksheet(worksheet) if worksheet else None
    current = read_source(chosen_homework) if chosen_homework else read_homework(root)
    students = read_submissions(source, worksheet)
    files = [file for own_files in students for file in own_files]

    report = []
    homework = current if chosen_homework else find_given_out(root, current, files)
    if homework is not current:
        report.append(
            f"The class got an earlier built-in homework, so it is marked with {homework.file}. "
            "If yours differed from that, give it with --homework."
        )
    marks = mark_students(homework, students, accepted_ids(homework, files))
    flag_copies(marks, sheet.list_people() if sheet else {})
    notes = add_points(marks, folder / WORKBOOK)
    notes += report_editions(root, homework, files)

    outputs = {}
    if sheet:  # before the tables, since it adds flags
        outputs[MOODLE], worksheet_notes = fill_worksheet(sheet, marks, replace)
        notes += worksheet_notes
    if scale is None:
        scale = sheet.top if sheet else homework.points
    outputs[CSV] = as_csv(make_table(homework, marks, scale, with_points=False))
    outputs[WORKBOOK] = as_workbook(make_table(homework, marks, scale, with_points=True))
    report += summarize(marks, scale) + notes
    for name, content in outputs.items():
        write_with_backup(folder / name, content)
        report.append(f"Wrote {folder / name}")
    return "\n".join(report)
