"""The marks as a CSV file and as a workbook."""

import csv
import io
import re
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment

from gru_lecture.homework.marking import RIGHT, Mark
from gru_lecture.homework.source import Homework

UNPRINTABLE = re.compile(r"[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
# Where a formula could start: a spreadsheet that expects another separator ignores our quotes.
FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))[ "]*[=+\-@][ "=+\-@]*""")


def table(homework: Homework, marks: list[Mark], scale: float, points: bool) -> list[list[Any]]:
    """With `points`, a column for her to fill in follows each written answer that counts."""
    counting = {key: q.weight for key, q in homework.questions.items() if q.weight and points}
    rows: list[list[Any]] = [["archivo", "total", "nombre", "id", "aviso", "comentario"]]
    rows[0] += [number + end for number in homework.exercises for end in ("", ": motivo")]
    for key in homework.questions:
        rows[0] += [f"respuesta {key}"]
        rows[0] += [f"puntos {key} (de {counting[key]:g})"] if key in counting else []
    for m in marks:
        total = None if m.share is None else round(m.share * scale, 2)
        rows.append([m.path, total, m.name, m.id, " ".join(m.flags), m.comment])
        for why in map(m.reasons.get, homework.exercises):
            rows[-1] += [why and int(why == RIGHT), why]
        for key in homework.questions:
            rows[-1] += [m.replies.get(key), *[m.points.get(key)] * (key in counting)]
    return [[UNPRINTABLE.sub("", v) if isinstance(v, str) else v for v in row] for row in rows]


def inert(value: Any) -> Any:
    """With a `'` wherever a spreadsheet could see a formula. A lone dash is none."""
    return FORMULA.sub(r"'\g<0>", value) if isinstance(value, str) and value != "-" else value


def as_csv(rows: list[list[Any]]) -> bytes:
    csv.writer(text := io.StringIO()).writerows([map(inert, row) for row in rows])
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark


def as_workbook(rows: list[list[Any]]) -> bytes:
    sheet = (book := Workbook()).active
    sheet.title, sheet.freeze_panes = "Notas", "D2"
    for row in rows:
        sheet.append(row)
    for column in sheet.columns:
        longest = max(len(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[column[0].column_letter].width = min(longest + 3, 45)
        for cell in column:
            cell.alignment = Alignment(wrap_text=True, vertical="top")
            if isinstance(cell.value, str):
                cell.data_type = "s"  # text, even if it starts with =
    book.save(data := io.BytesIO())
    return data.getvalue()
