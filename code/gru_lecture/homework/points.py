"""Read back the points that the lecturer typed beside the written answers in the workbook."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter

from gru_lecture.deck.spanish import short
from gru_lecture.homework.answers import only_letters
from gru_lecture.homework.marking import Mark
from gru_lecture.homework.submissions import student_of
from gru_lecture.store.errors import LectureError

COLUMN = re.compile(r"puntos (?P<question>.+) \(de (?P<maximum>[\d.]+)\)")


class Answer(NamedTuple):
    student: str
    question: str
    letters: str  # its letters and digits alone, since a spreadsheet may change the rest


class PointsCell(NamedTuple):
    text: str
    maximum: float
    place: str

    def read_points(self, weight: float) -> float:
        """Scale them to the question's weight, which may have changed since."""
        number = self.text.replace(",", ".")
        if not re.fullmatch(r"\d+\.?\d*|\.\d+", number) or float(number) > self.maximum:
            raise LectureError(
                f"{self.place}: {self.text!r} is not a number from 0 to {self.maximum:g}."
            )
        return round(float(number) / self.maximum * weight, 4)


def letters_of(answer: Any) -> str:
    return only_letters(str(answer or "").replace("_x000D_", ""))  # Excel's carriage return


def read_sheet(file: Path, sheet: Any) -> Iterator[tuple[Answer, PointsCell]]:
    """Go by the headers, since the lecturer may sort the rows, add some or move the columns."""
    header: list[str] = []
    for line, row in enumerate(sheet.values, start=1):
        if not header:
            if "archivo" in row:
                header = [str(name) for name in row]
            continue
        student = student_of(str(row[header.index("archivo")]))
        for k, name in enumerate(header):
            column = COLUMN.match(name)
            if not column:
                continue
            question = column["question"]
            answer = Answer(
                student, question, letters_of(row[header.index(f"respuesta {question}")])
            )
            text = "" if row[k] is None else str(row[k]).strip()
            place = f"{file}: sheet {sheet.title!r}, cell {get_column_letter(k + 1)}{line}"
            if answer.letters or text:
                yield answer, PointsCell(text, float(column["maximum"]), place)


def read_workbook(file: Path, warnings: list[str]) -> dict[Answer, list[PointsCell]]:
    """Return the filled cells beside each answer. A copy of a sheet or a row may add another."""
    filled: dict[Answer, list[PointsCell]] = {}
    try:
        for sheet in load_workbook(file, data_only=True):
            for answer, cell in read_sheet(file, sheet):
                filled.setdefault(answer, [])
                if cell.text:
                    filled[answer].append(cell)
    except Exception as error:  # zip, XML and openpyxl raise many kinds
        warnings.append(f"warning: {file}: not all its points could be read ({error}).")
    return filled


def agreed_points(cells: list[PointsCell], weight: float) -> float:
    first, *others = cells
    points = first.read_points(weight)
    for other in others:
        if other.read_points(weight) != points:
            raise LectureError(
                f"{first.place} gives {first.text} to an answer, and {other.place} gives "
                f"{other.text} to the same one. Empty the cell that is wrong."
            )
    return points


def add_points(marks: list[Mark], workbook: Path) -> list[str]:
    """Give each written answer the points that were typed beside that very text. Return warnings.

    Earlier workbooks count too, so a student who was missing from one marking keeps their points.
    """
    warnings: list[str] = []
    typed: dict[Answer, list[PointsCell]] = {}
    earlier = sorted(workbook.parent.glob(f"{workbook.stem}-[0-9][0-9][0-9][0-9]-*.xlsx"))
    for file in [*earlier, workbook]:
        if file.exists():
            typed.update(read_workbook(file, warnings))  # the latest to hold an answer decides

    versions: dict[tuple[str, str], dict[str, list[PointsCell]]] = defaultdict(dict)
    for answer, cells in typed.items():
        if cells:
            versions[answer.student, answer.question][answer.letters] = cells
    for mark in marks:
        for key, question in mark.homework.questions.items():
            marked = versions[student_of(mark.path), key]
            if mark.blank or not question.weight or not marked:
                continue
            letters = letters_of(mark.replies.get(key))
            if letters in marked:
                mark.points[key] = agreed_points(marked[letters], question.weight)
            else:
                latest = list(marked.values())[-1]
                before = short(latest[0].read_points(question.weight))
                mark.flags.append(
                    f"La respuesta {key} ha cambiado; a la anterior le diste {before}."
                )
    return warnings
