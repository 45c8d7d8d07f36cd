"""Reading Moodle's offline grading worksheet, as downloaded or as a spreadsheet saved it."""

import csv
import io
import re
import unicodedata
from itertools import islice
from pathlib import Path
from zipfile import is_zipfile

import ftfy
from openpyxl import load_workbook

from gru_lecture.data.spreadsheet import read_csv_text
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
TITLE_ROWS = 20  # how far down the header may be


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", ftfy.fix_encoding(name)).split())


def columns(header: list[str], english: str) -> list[int]:
    pattern = re.compile(f"{re.escape(english)}|{HEADERS[english]}", re.IGNORECASE)
    return [k for k, name in enumerate(header) if pattern.fullmatch(tidy(name))]


def is_header(row: list[str]) -> bool:
    return bool(columns(row, "Identifier"))


def workbook_rows(path: Path) -> list[list[str]]:
    try:
        book = load_workbook(io.BytesIO(path.read_bytes()), data_only=True)
    except Exception as error:  # zip, XML and openpyxl raise many kinds
        raise LectureError(
            f"{path}: neither a CSV file nor an .xlsx workbook. Save it as one of those."
        ) from error
    sheets = ([["" if v is None else str(v) for v in row] for row in s.values] for s in book)
    return next((rows for rows in sheets if any(map(is_header, rows[:TITLE_ROWS]))), [])


def csv_rows(path: Path) -> list[list[str]]:
    text = read_csv_text(path)
    csv.field_size_limit(MAX_DATA)  # an online text is one cell
    for separator in ",;\t":
        lines = text.split("\n", TITLE_ROWS)[:TITLE_ROWS]
        firsts = (next(csv.reader([line], delimiter=separator), []) for line in lines)
        start = next((k for k, row in enumerate(firsts) if len(row) > 1 and is_header(row)), None)
        if start is not None:
            rest = islice(io.StringIO(text), start, None)
            reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
            try:
                return [*[[]] * start, *reader]
            except csv.Error as error:
                line = start + reader.line_num
                raise LectureError(f"{path}:{line}: not a whole CSV file: {error}.") from error
    return []


def as_number(text: str) -> float:
    return float(text.replace(",", "."))


class Worksheet:
    def __init__(self, path: Path) -> None:
        check_size(path, MAX_DATA)
        self.path = path
        is_workbook = is_zipfile(path) or path.read_bytes().startswith(OLD_EXCEL)
        rows = enumerate(workbook_rows(path) if is_workbook else csv_rows(path), start=1)
        self.header = next(([*map(tidy, row)] for _, row in rows if is_header(row)), [])
        while self.header and not self.header[-1]:
            self.header.pop()
        self.id, self.grade, self.maximum, self.modified, self.comment = map(
            self.column, [*HEADERS][:5]
        )
        # A profile may have a field «Grupo» too, but Moodle puts those before the status.
        status = max(columns(self.header, "Status"), default=-1)
        if any(status < k < self.grade for k in columns(self.header, "Group")):
            raise LectureError(f"{path}: the assignment is by groups, and the homework is not.")
        self.optional = {english: columns(self.header, english) for english in HEADERS}
        self.rows: dict[str, list[str]] = {}  # by the participant's number
        for number, row in rows:
            if "".join(row).strip() and not is_header(row):
                self.add(row, f"{path}: row {number}")
        tops = [row[self.maximum] for row in self.rows.values()]
        if len({*map(as_number, tops)}) != 1:
            raise LectureError(f"{path}: it needs students, all with the same maximum grade.")
        self.top, self.decimal = as_number(tops[0]), "," if "," in tops[0] else "."

    def column(self, english: str) -> int:
        """Of two with one name, the last, as Moodle takes it: the first is a profile's field."""
        if not (found := columns(self.header, english)):
            raise LectureError(
                f"{self.path}: no column “{english}”. Download the worksheet in Spanish or "
                "English, from an assignment graded in points and with feedback comments."
            )
        return found[-1]

    def add(self, row: list[str], place: str) -> None:
        width = len(self.header)
        # A spreadsheet may leave out the empty cells that end a row, and the date is never empty.
        if len(row) <= self.modified or "".join(row[width:]).strip():
            raise LectureError(f"{place}: it needs every column of the header, and no more.")
        row = [*map(ftfy.fix_encoding, (row + [""] * width)[:width])]  # mends «RevisiÃ³n»
        for k in self.id, self.grade, self.maximum:
            row[k] = tidy(row[k])
        if not (participant := re.fullmatch(r"\D+(\d+)", row[self.id])):
            raise LectureError(f"{place}: {row[self.id]!r} is not one of Moodle's participants.")
        if participant[1] in self.rows:
            raise LectureError(f"{place}: {row[self.id]!r} has another row above.")
        if not NUMBER.fullmatch(row[self.maximum]) or not as_number(row[self.maximum]):
            raise LectureError(f"{place}: {row[self.maximum]!r} is not a maximum grade.")
        if row[self.grade] and not re.fullmatch(r"\d*[.,]?\d+", row[self.grade]):
            raise LectureError(f"{place}: the grade {row[self.grade]!r} is not a number.")
        self.rows[participant[1]] = row

    def cell(self, row: list[str], english: str) -> str:
        """Of a column that not every worksheet has."""
        return next((row[k].strip() for k in self.optional[english]), "")

    def people(self) -> dict[str, Person]:
        def person(row: list[str]) -> Person:
            logins = [self.cell(row, name).split("@")[0] for name in ("Username", "Email address")]
            return Person(self.cell(row, "Full name"), self.cell(row, "ID number"), logins)

        return {participant: person(row) for participant, row in self.rows.items()}
