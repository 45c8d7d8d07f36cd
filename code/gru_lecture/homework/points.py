"""The points that she typed beside the written answers, read back from her workbooks."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter

from gru_lecture.deck.spanish import short
from gru_lecture.homework.marking import Mark
from gru_lecture.homework.submissions import student_of
from gru_lecture.store.errors import LectureError

COLUMN = re.compile(r"puntos (.+) \(de ([\d.]+)\)")


class Typed(NamedTuple):
    student: str
    question: str
    answer: str  # what she had before her, reduced by `letters`
    value: Any
    top: float
    place: str

    def points(self, weight: float) -> float:
        """Out of the question's weight today, which she may have mended since."""
        text = str(self.value).strip().replace(",", ".")
        if not re.fullmatch(r"\d+\.?\d*|\.\d+", text) or float(text) > self.top:
            raise LectureError(
                f"{self.place}: {str(self.value)!r} is not a number from 0 to {self.top:g}."
            )
        return round(float(text) / self.top * weight, 4)


def letters(answer: Any) -> str:
    """What survives a spreadsheet, which may change line ends and spaces."""
    return "".join(filter(str.isalnum, str(answer or "").replace("_x000D_", "")))


def read_workbook(file: Path) -> Iterator[Typed]:
    """By the headers, since she may sort the rows, or add some and move columns."""
    for sheet in load_workbook(file, data_only=True):
        rows = enumerate(sheet.values, start=1)
        header = next(([*map(str, row)] for _, row in rows if "archivo" in row), [])
        columns = [(k, found) for k, name in enumerate(header) if (found := COLUMN.match(name))]
        for line, row in rows:
            student = student_of(str(row[header.index("archivo")]))
            for k, found in columns:
                answer = letters(row[header.index(f"respuesta {found[1]}")])
                place = f"{file}: cell {get_column_letter(k + 1)}{line}"
                value = None if not str(row[k]).strip() else row[k]
                if answer or value is not None:
                    yield Typed(student, found[1], answer, value, float(found[2]), place)


def add_points(marks: list[Mark], workbook: Path) -> list[str]:
    """Returns what the terminal says. Earlier workbooks count too, so a student who was missing
    from one marking keeps their points; and points stay with the very answer that earned them."""
    said = []
    typed: dict[tuple[str, str], dict[str, Typed]] = defaultdict(dict)
    earlier = sorted(workbook.parent.glob(f"{workbook.stem}-[0-9][0-9][0-9][0-9]-*.xlsx"))
    for file in filter(Path.exists, [*earlier, workbook]):
        try:
            for cell in read_workbook(file):
                typed[cell.student, cell.question][cell.answer] = cell
        except Exception as error:  # zip, XML and openpyxl raise many kinds
            said.append(f"warning: {file}: no points could be read from it ({error}).")
    for mark in marks:
        for key, question in mark.homework.questions.items():
            cells = typed[student_of(mark.path), key].items()
            given = {answer: cell for answer, cell in cells if cell.value is not None}
            if mark.blank or not question.weight or not given:
                continue
            if (answer := letters(mark.replies.get(key))) in given:
                mark.points[key] = given[answer].points(question.weight)
            else:
                before = short([*given.values()][-1].points(question.weight))
                mark.flags.append(
                    f"La respuesta {key} ha cambiado; a la anterior le diste {before}."
                )
    return said
