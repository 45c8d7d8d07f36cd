"""The worksheet with the marks in it, written so that Moodle takes it with its default options."""

import html
import re

from gru_lecture.homework.dates import iso_date
from gru_lecture.homework.marking import Mark
from gru_lecture.homework.problems import Problem
from gru_lecture.homework.sheets import FORMULA, UNPRINTABLE, as_csv
from gru_lecture.homework.worksheet import Worksheet, as_number

# PHP takes \" for a quote inside the cell, and then loses count of the columns.
LAST_BACKSLASH = re.compile(r'\\(?="|\Z)')


def entities(match: re.Match[str]) -> str:
    return "".join(c if c in ' "' else f"&#{ord(c)};" for c in match[0])


def as_comment(markup: str) -> str:
    """Moodle shows a comment as HTML, so `&#61;` reads as = there, and is no formula elsewhere."""
    markup = re.sub(r"^'(?=\s*[=+\-@])", "", markup)  # Moodle's own guard, added to the download
    return FORMULA.sub(entities, LAST_BACKSLASH.sub(entities, UNPRINTABLE.sub("", markup)))


def fill_row(sheet: Worksheet, row: list[str], mark: Mark, replace: bool) -> str:
    """What the row holds stands unless she asks. Returns how ours differs from it, if it does."""
    grade, comment = row[sheet.grade], html.unescape(row[sheet.comment]).strip()
    if comment in (problem.comment for problem in Problem):  # ours, about an earlier file
        comment = ""
    ours = html.escape(mark.comment, quote=False)
    if mark.share is None:
        if mark.blank and not grade and not comment:
            row[sheet.comment] = ours
        return ""
    points = f"{mark.share * sheet.top:.2f}".replace(".", sheet.decimal)
    other_grade = bool(grade) and as_number(grade) != as_number(points)
    other_comment = bool(comment) and comment.split() != mark.comment.split()
    if replace or not grade:
        row[sheet.grade] = points
    if replace or not (comment or other_grade):
        row[sheet.comment] = ours
    if other_grade:
        mark.flags.append(f"La hoja de Moodle tenía {grade}; esta corrección da {points}.")
        return f"grade {grade}, where ours is {points}"
    if other_comment:
        mark.flags.append("La hoja de Moodle ya tenía otro comentario.")
        return "comment, which is not ours"
    return ""


def mend_date(sheet: Worksheet, row: list[str]) -> bool:
    """Moodle skips a row whose grade changed after this date, or whose date it cannot read.

    With no date, the submission's stands in. Opening a submission gives it an empty grade of that
    date, which then passes; a real grade, given since the download, is later and stays.
    """
    written = row[sheet.modified].strip(" '-")
    date = iso_date(written or sheet.cell(row, "Last modified (submission)"))
    row[sheet.modified] = date or written or "-"
    return bool(date or not written)


def fill_worksheet(sheet: Worksheet, marks: list[Mark], replace: bool) -> tuple[bytes, list[str]]:
    """The file to upload, and what the terminal says of it."""
    said = []
    for mark in marks:
        if mark.participant not in sheet.rows:
            said.append(f"Not in the worksheet: {mark.path!r}")
        elif held := fill_row(sheet, sheet.rows[mark.participant], mark, replace):
            said.append(
                f"{'Replaced' if replace else 'Kept'} the worksheet's {held}: {mark.path!r}"
            )
    if any(line.startswith("Kept") for line in said):
        said.append("To put ours in their place, add --replace.")
    if odd := [row[sheet.modified] for row in sheet.rows.values() if not mend_date(sheet, row)]:
        said.append(
            f"warning: Moodle may skip or misjudge {len(odd)} rows, whose date is like {odd[0]!r}. "
            "Give the worksheet as it was downloaded."
        )
    for row in sheet.rows.values():
        row[sheet.comment] = as_comment(row[sheet.comment])
    rows = [sheet.header, *sheet.rows.values()]
    return as_csv([[LAST_BACKSLASH.sub(r"\\ ", cell) for cell in row] for row in rows]), said
