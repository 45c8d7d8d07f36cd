"""The lecturer's own labelled texts, from a CSV file as a spreadsheet saves it."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import chardet
import ftfy

from gru_lecture.data.texts import Texts, tokens
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import MAX_DATA, check_size

MAX_ROWS, MAX_CLASSES, MAX_LABEL = 100_000, 20, 40
MIN_PER_CLASS = 10  # so that training, validation and test each get some
# What spreadsheets write. Without Latin-1, one byte that cp1252 lacks would rule out its letters.
ENCODINGS = ["utf-8", "utf-16", "utf-16-le", "cp1252", "latin-1", "mac-roman", "cp850"]
STRAY_QUOTE = 'a " opens a text and does not close it. Delete it, or quote the text and double it.'


def folded(text: str) -> str:
    return " ".join(text.casefold().split())


def clean(text: str) -> str:
    """Mends «QuÃ©», which a file says once it has been opened in the wrong encoding and saved."""
    return " ".join(ftfy.fix_encoding(text).split())


def decoded(path: Path, data: bytes, encoding: str) -> str:
    try:
        return re.sub("\r\n?", "\n", data.decode(encoding)).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        lines = re.split("\r\n?|\n", error.object[: error.end].decode(encoding, "replace"))
        raise LectureError(
            f"{path}:{len(lines)}: {lines[-1][-30:]!r} may be in another encoding than the rest of "
            "the file. Mend that line if it is wrong, and save the file as CSV UTF-8."
        ) from error


def refuse_damaged_utf_8(path: Path, data: bytes) -> None:
    """For one line pasted from elsewhere, chardet would garble the accents of all the others."""
    text = data.decode("utf-8", "replace")
    if len(data) - len(text) > text.count("\ufffd"):  # more accents are UTF-8 than are not
        decoded(path, data, "utf-8")


def read_csv_text(path: Path) -> str:
    check_size(path, MAX_DATA)
    refuse_damaged_utf_8(path, data := path.read_bytes())
    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=MAX_DATA)
    return decoded(path, data, found["encoding"] or "utf-8")


def records(path: Path, content: str, delimiter: str, skip: int) -> Iterator[tuple[int, list[str]]]:
    """Each row after the first `skip` lines, with the line on which it starts."""
    lines = islice(io.StringIO(content), skip, None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = skip + 1
    try:
        for row in reader:
            yield line, row
            line = skip + reader.line_num + 1
    except csv.Error as error:
        raise LectureError(f"{path}:{line}: {STRAY_QUOTE}") from error


def read_rows(path: Path, names: tuple[str, str]) -> list[tuple[int, str, str]]:
    """The line, text and label of each row below the header, which is the first to hold both."""
    content = unicodedata.normalize("NFC", read_csv_text(path))
    csv.field_size_limit(MAX_DATA)
    wanted = [folded(unicodedata.normalize("NFC", name)) for name in names]
    for delimiter in ",;\t":
        reader = csv.reader(io.StringIO(content), delimiter=delimiter, skipinitialspace=True)
        headers = ([*map(folded, row)] for row in islice(reader, 20))
        if header := next((row for row in headers if set(wanted) <= set(row)), None):
            break
    else:
        raise LectureError(
            f"{path}: no header with the columns {names[0]!r} and {names[1]!r}; it starts "
            f"{content.lstrip().partition(chr(10))[0][:80]!r}. Set fair.corpus.text and .label."
        )
    if repeated := [name for name in wanted if header.count(name) > 1]:
        raise LectureError(f"{path}: two columns are named {repeated[0]!r}.")
    rows = []
    for line, row in records(path, content, delimiter, reader.line_num):
        if "".join(row[len(header) :]).strip():
            raise LectureError(
                f"{path}:{line}: more cells than the header; put the text in quotes."
            )
        cells = (row + [""] * len(header))[: len(header)]
        text, label = (cells[header.index(name)] for name in wanted)
        if text.strip() and not label.strip():
            raise LectureError(f"{path}:{line}: the label is empty.")
        if label.strip() and [*map(folded, cells)] != header:
            rows.append((line, text, label.strip()))
        if len(rows) > MAX_ROWS:
            raise LectureError(f"{path}: more than the limit of {MAX_ROWS:,} rows.")
    labels = {label for _, _, label in rows}
    for line, text, _ in rows:  # two stray quotes are valid CSV, with rows inside a text
        inner = (part.split(delimiter) for part in text.split("\n") if "\n" in text)
        if any(len(cells) > 1 and labels.intersection(cells) for cells in inner):
            raise LectureError(f"{path}:{line}: {STRAY_QUOTE}")
    return [(line, clean(text), clean(label)) for line, text, label in rows]


def load_table(path: Path, text: str, label: str, length: int) -> tuple[Texts, list[str]]:
    """The texts and the names of their classes.

    Texts that a model reads as the same tokens count once, so none can straddle a split.
    """
    rows = [row for row in read_rows(path, (text, label)) if row[1]]
    names: dict[str, str] = {}  # «Sí» and «sí» are one class, spelt as it first appears
    unique: dict[tuple[str, ...], tuple[str, Counter[str]]] = {}
    for line, words, name in rows:
        if len(name) > MAX_LABEL:
            raise LectureError(f"{path}:{line}: a label of over {MAX_LABEL} characters.")
        votes = unique.setdefault(tuple(tokens(words, length)), (words, Counter()))[1]
        votes[names.setdefault(folded(name), name)] += 1
    if not 2 <= len(names) <= MAX_CLASSES:
        found = ", ".join(map(repr, list(names.values())[:3])) or "none"
        raise LectureError(
            f"{path}: the column {label!r} needs 2 to {MAX_CLASSES} classes, "
            f"and has {len(names)}: {found}."
        )
    kept = sorted((words, votes.most_common(1)[0][0]) for words, votes in unique.values())
    classes, sizes = sorted(names.values(), key=folded), Counter(name for _, name in kept)
    for name in classes:
        if sizes[name] < MIN_PER_CLASS:
            raise LectureError(
                f"{path}: the class {name!r} has {sizes[name]} different texts, too few to split; "
                f"it needs {MIN_PER_CLASS}."
            )
    return Texts([words for words, _ in kept], [classes.index(name) for _, name in kept]), classes


def describe_table(path: Path, text: str, label: str, length: int) -> str:
    """What was read, for the lecturer to compare with her spreadsheet."""
    rows, (texts, classes) = read_rows(path, (text, label)), load_table(path, text, label, length)
    sizes = ", ".join(f"«{name}» {texts.labels.count(k):,}" for k, name in enumerate(classes))
    said = f"{path}: {len(rows):,} rows, {len(texts.texts):,} different texts. Classes: {sizes}."
    if empty := [str(line) for line, words, _ in rows if not words]:
        where = ", ".join(empty[:10]) + ", …" * (len(empty) > 10)
        said += f" Skipped {len(empty):,} with an empty text (line {where})."
    return said
