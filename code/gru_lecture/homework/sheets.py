"""Write the marks as a CSV file and as a workbook."""

import csv
import io
import re
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment

from gru_lecture.homework.marking import RIGHT, Mark
from gru_lecture.homework.source import Homework

UNPRINTABLE = re.compile(r"[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
# Where a formula could start: a spreadsheet that expects another separator ignores the quotes.
FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))[ "]*[=+\-@][ "=+\-@]*""")


def make_header(homework: Homework, with_points: bool) -> list[str]:
    header = ["archivo", "total", "nombre", "id", "aviso", "comentario"]
    for number in homework.exercises:
        header += [number, f"{number}: motivo"]
    for key, question in homework.questions.items():
        header.append(f"respuesta {key}")
        if with_points and question.weight:
            header.append(f"puntos {key} (de {question.weight:g})")
    return header


def make_row(mark: Mark, scale: float, with_points: bool) -> list[Any]:
    total = None if mark.share is None else round(mark.share * scale, 2)
    row: list[Any] = [mark.path, total, mark.name, mark.id, " ".join(mark.flags), mark.comment]
    for number in mark.homework.exercises:
        reason = mark.reasons.get(number)
        row += [int(reason == RIGHT), reason] if reason else [None, None]
    for key, question in mark.homework.questions.items():
        row.append(mark.replies.get(key))
        if with_points and question.weight:
            row.append(mark.points.get(key))
    return row


def make_table(
    homework: Homework, marks: list[Mark], scale: float, with_points: bool
) -> list[list[Any]]:
    """`with_points` adds a column for the lecturer after each written answer that counts."""
    rows = [make_header(homework, with_points)]
    rows += [make_row(mark, scale, with_points) for mark in marks]
    return [[remove_unprintable(value) for value in row] for row in rows]


def remove_unprintable(value: Any) -> Any:
    return UNPRINTABLE.sub("", value) if isinstance(value, str) else value


def escape_formulas(value: Any) -> Any:
    """Put a `'` wherever a spreadsheet could see a formula. A lone dash is none."""
    if not isinstance(value, str) or value == "-":
        return value
    return FORMULA.sub(r"'\g<0>", value)


def as_csv(rows: list[list[Any]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    for row in rows:
        writer.writerow([escape_formulas(value) for value in row])
    return text.getvalue().encode("utf-8-sig")  # Excel needs the byte order mark


def as_workbook(rows: list[list[Any]]) -> bytes:
    book = Workbook()
    sheet = book.active
    sheet.title = "Notas"
    sheet.freeze_panes = "D2"
    for row in rows:
        sheet.append(row)
    for column in sheet.columns:
        longest = max(len(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[column[0].column_letter].width = min(longest + 3, 45)
        for cell in column:
            cell.alignment = Alignment(wrap_text=True, vertical="top")
            if isinstance(cell.value, str):
                cell.data_type = "s"  # text, even if it starts with =
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
