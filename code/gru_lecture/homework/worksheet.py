"""Read Moodle's offline grading worksheet, as downloaded or as a spreadsheet saved it."""

import io
import re
import unicodedata
from pathlib import Path
from zipfile import is_zipfile

import ftfy
from openpyxl import load_workbook

from gru_lecture.data.spreadsheet import MAX_TITLE_LINES, find_table, read_csv_text
from gru_lecture.homework.copies import Person
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import MAX_DATA, check_size

HEADERS = {  # Moodle writes them in the language of whoever downloads the worksheet
    "Identifier": "identificador",
    "Grade": "calificación",
    "Maximum grade": "calificación máxima",
    "Last modified (grade)": r"última modificación \(calificación\)",
    "Feedback comments": "comentarios de retroalimentación.*",
    "Last modified (submission)": r"última modificación \((entrega|envío)\)",
    "Full name": "nombre completo",
    "ID number": "número de id",
    "Username": "(nombre de )?usuario",
    "Email address": "dirección (de correo|email).*",
    "Status": "estado|estatus",
    "Group": "grupo",
}
NUMBER = re.compile(r"\d+([.,](0*|\d\d?|\d{4,5}))?")  # 1,125 could be either of two numbers
OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", ftfy.fix_encoding(name)).split())


def find_columns(header: list[str], english: str) -> list[int]:
    pattern = re.compile(f"{re.escape(english)}|{HEADERS[english]}", re.IGNORECASE)
    return [k for k, name in enumerate(header) if pattern.fullmatch(tidy(name))]


def is_header(row: list[str]) -> bool:
    return bool(find_columns(row, "Identifier"))


def read_workbook_rows(path: Path) -> list[tuple[int, list[str]]]:
    """Return the numbered rows from the header on, of the first sheet that has one."""
    try:
        book = load_workbook(io.BytesIO(path.read_bytes()), data_only=True)
    except Exception as error:  # zip, XML and openpyxl raise many kinds
        raise LectureError(
            f"{path}: neither a CSV file nor an .xlsx workbook. Save it as one of those."
        ) from error
    for sheet in book:
        rows = [["" if value is None else str(value) for value in row] for row in sheet.values]
        for start, row in enumerate(rows[:MAX_TITLE_LINES]):
            if is_header(row):
                return list(enumerate(rows[start:], start=start + 1))
    return []


def read_csv_rows(path: Path) -> list[tuple[int, list[str]]]:
    """Return the rows from the header on, numbered as a spreadsheet shows them."""
    table = find_table(path, read_csv_text(path), is_header)
    if table is None:
        return []
    rows = [table.header, *(row for _, row in table.rows)]
    return list(enumerate(rows, start=table.header_line))


def as_number(text: str) -> float:
    return float(text.replace(",", "."))


class Worksheet:
    def __init__(self, path: Path) -> None:
        check_size(path, MAX_DATA)
        self.path = path
        is_workbook = is_zipfile(path) or path.read_bytes().startswith(OLD_EXCEL)
        rows = read_workbook_rows(path) if is_workbook else read_csv_rows(path)
        self.header = [tidy(name) for name in rows[0][1]] if rows else []
        while self.header and not self.header[-1]:
            self.header.pop()

        self.columns = {english: find_columns(self.header, english) for english in HEADERS}
        self.id = self.require_column("Identifier")
        self.grade = self.require_column("Grade")
        self.maximum = self.require_column("Maximum grade")
        self.modified = self.require_column("Last modified (grade)")
        self.comment = self.require_column("Feedback comments")
        # A profile may have a field «Grupo» too, but Moodle puts those before the status.
        status = max(self.columns["Status"], default=-1)
        if any(status < k < self.grade for k in self.columns["Group"]):
            raise LectureError(f"{path}: the assignment is by groups, and the homework is not.")

        self.rows: dict[str, list[str]] = {}  # by the participant's number
        for number, row in rows:
            if "".join(row).strip() and not is_header(row):
                self.add_row(row, f"{path}: row {number}")
        tops = [row[self.maximum] for row in self.rows.values()]
        if len({as_number(top) for top in tops}) != 1:
            raise LectureError(f"{path}: it needs students, all with the same maximum grade.")
        self.top = as_number(tops[0])
        self.decimal = "," if "," in tops[0] else "."

    def require_column(self, english: str) -> int:
        """Of two with one name, Moodle takes the last: the first is a field of the profile."""
        if not self.columns[english]:
            raise LectureError(
                f"{self.path}: no column “{english}”. Download the worksheet in Spanish or "
                "English, from an assignment graded in points and with feedback comments."
            )
        return self.columns[english][-1]

    def add_row(self, row: list[str], place: str) -> None:
        width = len(self.header)
        # A spreadsheet may leave out the empty cells that end a row, and the date is never empty.
        if len(row) <= self.modified or "".join(row[width:]).strip():
            raise LectureError(f"{place}: it needs every column of the header, and no more.")
        row = (row + [""] * width)[:width]
        row = [ftfy.fix_encoding(cell) for cell in row]  # mends «RevisiÃ³n»
        for k in self.id, self.grade, self.maximum:
            row[k] = tidy(row[k])
        participant = re.fullmatch(r"\D+(\d+)", row[self.id])
        if not participant:
            raise LectureError(f"{place}: {row[self.id]!r} is not one of Moodle's participants.")
        if participant[1] in self.rows:
            raise LectureError(f"{place}: {row[self.id]!r} has another row above.")
        if not NUMBER.fullmatch(row[self.maximum]) or not as_number(row[self.maximum]):
            raise LectureError(f"{place}: {row[self.maximum]!r} is not a maximum grade.")
        if row[self.grade] and not re.fullmatch(r"\d*[.,]?\d+", row[self.grade]):
            raise LectureError(f"{place}: the grade {row[self.grade]!r} is not a number.")
        self.rows[participant[1]] = row

    def optional_cell(self, row: list[str], english: str) -> str:
        """Return the row's value in a column that not every worksheet has."""
        columns = self.columns[english]
        return row[columns[0]].strip() if columns else ""

    def list_people(self) -> dict[str, Person]:
        people = {}
        for participant, row in self.rows.items():
            logins = [self.optional_cell(row, name) for name in ("Username", "Email address")]
            people[participant] = Person(
                name=self.optional_cell(row, "Full name"),
                number=self.optional_cell(row, "ID number"),
                logins=[login.split("@")[0] for login in logins],
            )
        return people
