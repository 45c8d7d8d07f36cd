"""Put the marks in the worksheet, so that Moodle takes it with its default options."""

import html
import re

from gru_lecture.homework.dates import iso_date
from gru_lecture.homework.marking import Mark
from gru_lecture.homework.problems import Problem
from gru_lecture.homework.sheets import FORMULA, UNPRINTABLE, as_csv
from gru_lecture.homework.worksheet import Worksheet, as_number

# PHP takes \" for a quote inside the cell, and then loses count of the columns.
LAST_BACKSLASH = re.compile(r'\\(?="|\Z)')
MOODLE_FORMULA_GUARD = re.compile(r"^'(?=\s*[=+\-@])")  # which Moodle adds to the download


def as_entities(match: re.Match[str]) -> str:
    return "".join(c if c in ' "' else f"&#{ord(c)};" for c in match[0])


def escape_comment(markup: str) -> str:
    """Moodle shows a comment as HTML, so `&#61;` reads as = there, and is no formula elsewhere."""
    markup = MOODLE_FORMULA_GUARD.sub("", markup)
    markup = UNPRINTABLE.sub("", markup)
    markup = LAST_BACKSLASH.sub(as_entities, markup)
    return FORMULA.sub(as_entities, markup)


def fill_row(sheet: Worksheet, row: list[str], mark: Mark, replace: bool) -> str:
    """Fill in what the row lacks, or all of it with `replace`. Return what it held that differs."""
    held_grade = row[sheet.grade]
    held_comment = html.unescape(row[sheet.comment]).strip()
    if any(held_comment == problem.comment for problem in Problem):  # about an earlier file
        held_comment = ""
    computed_comment = html.escape(mark.comment, quote=False)
    if mark.share is None:
        if mark.blank and not held_grade and not held_comment:
            row[sheet.comment] = computed_comment
        return ""

    computed_grade = f"{mark.share * sheet.top:.2f}".replace(".", sheet.decimal)
    grade_differs = bool(held_grade) and as_number(held_grade) != as_number(computed_grade)
    comment_differs = bool(held_comment) and held_comment.split() != mark.comment.split()
    if replace or not held_grade:
        row[sheet.grade] = computed_grade
    if replace or not (held_comment or grade_differs):
        row[sheet.comment] = computed_comment
    if grade_differs:
        mark.flags.append(
            f"La hoja de Moodle tenía {held_grade}; esta corrección da {computed_grade}."
        )
        return f"grade {held_grade}, where this marking gives {computed_grade}"
    if comment_differs:
        mark.flags.append("La hoja de Moodle ya tenía otro comentario.")
        return "comment, which differs from this marking's"
    return ""


def is_zero(grade: str) -> bool:
    return bool(grade) and as_number(grade) == 0


def fill_rows(sheet: Worksheet, marks: list[Mark], replace: bool) -> list[str]:
    """Return the lines for the terminal."""
    lines = []
    zeros = []
    has_differences = False
    for mark in marks:
        row = sheet.rows.get(mark.participant)
        if row is None:
            lines.append(f"Not in the worksheet: {mark.path!r}")
            continue
        had_zero = is_zero(row[sheet.grade])
        difference = fill_row(sheet, row, mark, replace)
        if difference:
            verb = "Replaced" if replace else "Kept"
            lines.append(f"{verb} the worksheet's {difference}: {mark.path!r}")
            has_differences = True
        # Moodle's recent importer tests `$record->grade && …`, and to PHP a 0 is false.
        if is_zero(row[sheet.grade]) and not had_zero:
            mark.flags.append("Moodle puede omitir un 0 al importar: si falta, ponlo a mano.")
            zeros.append(f"  {mark.name!r}, {row[sheet.id]}")
    if has_differences and not replace:
        lines.append("To put this marking's in their place, add --replace.")
    if zeros:
        lines.append(
            "warning: recent versions of Moodle skip a grade of 0. After the upload, check these "
            "students, and type their 0 by hand if it is missing:"
        )
    return lines + zeros


def mend_dates(sheet: Worksheet) -> list[str]:
    """Write the date of each grade so that Moodle can read it. Return those that stay unclear.

    Moodle skips a row whose grade changed after that date, or whose date it cannot read. With no
    date, the submission's stands in. Opening a submission gives it an empty grade of that date,
    which then passes; a real grade, given since the download, is later and stays.
    """
    unclear = []
    for row in sheet.rows.values():
        written = row[sheet.modified].strip(" '-")
        date = iso_date(written or sheet.optional_cell(row, "Last modified (submission)"))
        row[sheet.modified] = date or written or "-"
        if written and not date:
            unclear.append(written)
    return unclear


def fill_worksheet(sheet: Worksheet, marks: list[Mark], replace: bool) -> tuple[bytes, list[str]]:
    """Return the file to upload, and the lines for the terminal."""
    lines = fill_rows(sheet, marks, replace)
    unclear = mend_dates(sheet)
    if unclear:
        lines.append(
            f"warning: Moodle may skip or misjudge {len(unclear)} rows, whose date is like "
            f"{unclear[0]!r}. Give the worksheet as it was downloaded."
        )
    for row in sheet.rows.values():
        row[sheet.comment] = escape_comment(row[sheet.comment])
    table = []
    for row in sheet.header, *sheet.rows.values():
        table.append([LAST_BACKSLASH.sub(r"\\ ", cell) for cell in row])
    return as_csv(table), lines
