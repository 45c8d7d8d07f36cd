"""Read a CSV file as a spreadsheet saves it: any encoding and separator, and perhaps a title."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import chardet

from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import MAX_DATA, check_size

# What spreadsheets write. Without Latin-1, one byte that cp1252 lacks would rule out its letters.
ENCODINGS = ["utf-8", "utf-16", "utf-16-le", "cp1252", "latin-1", "mac-roman", "cp850"]
SEPARATORS = ",;\t"
MAX_TITLE_LINES = 20  # how far down the header may start
STRAY_QUOTE = 'a " opens a text and does not close it. Delete it, or quote the text and double it.'


class Table(NamedTuple):
    separator: str
    header: list[str]
    header_line: int
    rows: Iterator[tuple[int, list[str]]]  # below the header, each with the line where it starts


def decode(path: Path, data: bytes, encoding: str) -> str:
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        start = error.object[: error.end].decode(encoding, "replace")
        lines = re.split("\r\n?|\n", start)
        raise LectureError(
            f"{path}:{len(lines)}: {lines[-1][-30:]!r} may be in another encoding than the rest of "
            "the file. Mend that line if it is wrong, and save the file as CSV UTF-8."
        ) from error
    return re.sub("\r\n?", "\n", text).removeprefix("\ufeff")


def refuse_damaged_utf_8(path: Path, data: bytes) -> None:
    """For one line pasted from elsewhere, chardet would garble the accents of all the others."""
    text = data.decode("utf-8", "replace")
    if len(data) - len(text) > text.count("\ufffd"):  # more accents are UTF-8 than are not
        decode(path, data, "utf-8")


def read_csv_text(path: Path) -> str:
    check_size(path, MAX_DATA)
    data = path.read_bytes()
    refuse_damaged_utf_8(path, data)
    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=MAX_DATA)
    return decode(path, data, found["encoding"] or "utf-8")


def parse_rows(path: Path, text: str, separator: str, skip: int) -> Iterator[tuple[int, list[str]]]:
    """Yield each row after the first `skip` lines, with the line on which it starts."""
    lines = islice(io.StringIO(text), skip, None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = skip + 1
    try:
        for row in reader:
            yield line, row
            line = skip + reader.line_num + 1
    except csv.Error as error:
        raise LectureError(
            f"{path}:{line}: {STRAY_QUOTE} Or the file may be cut short ({error})."
        ) from error


def find_table(path: Path, text: str, is_header: Callable[[list[str]], bool]) -> Table | None:
    """Find the first row that `is_header` accepts, and with it the file's separator."""
    csv.field_size_limit(MAX_DATA)  # one cell may hold a whole essay
    lines = list(islice(io.StringIO(text), 2 * MAX_TITLE_LINES))  # a header may take several
    for separator in SEPARATORS:
        for start in range(MAX_TITLE_LINES):
            # A new reader for each line, so that a stray quote in a title cannot hide the header.
            reader = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True)
            row = next(reader, [])
            if len(row) > 1 and is_header(row):
                rows = parse_rows(path, text, separator, skip=start + reader.line_num)
                return Table(separator, row, start + 1, rows)
    return None
