"""The lecturer's own labelled texts, from a CSV file."""

import unicodedata
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import ftfy

from gru_lecture.data.spreadsheet import STRAY_QUOTE, find_table, read_csv_text
from gru_lecture.data.texts import Texts, tokens
from gru_lecture.store.errors import LectureError

MAX_ROWS = 100_000
MAX_CLASSES = 20
MAX_LABEL = 40  # characters
MIN_PER_CLASS = 10  # so that training, validation and test each get some


class Row(NamedTuple):
    line: int
    text: str
    label: str


def fold(text: str) -> str:
    """Remove the differences of case, spacing and how accents are stored."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def clean(text: str) -> str:
    """Mend «QuÃ©», which a file says once it has been opened in the wrong encoding and saved."""
    return " ".join(ftfy.fix_encoding(text).split())


def refuse_swallowed_rows(path: Path, rows: list[Row], separator: str) -> None:
    """Two stray quotes are valid CSV, but make one text of all the rows between them."""
    labels = {row.label for row in rows}
    for row in rows:
        if "\n" not in row.text:
            continue
        for line in row.text.split("\n"):
            cells = line.split(separator)
            if len(cells) > 1 and labels.intersection(cells):
                raise LectureError(f"{path}:{row.line}: {STRAY_QUOTE}")


def read_rows(path: Path, text_column: str, label_column: str) -> list[Row]:
    """Read the rows below the header, which is the first row to name both columns."""
    content = unicodedata.normalize("NFC", read_csv_text(path))
    wanted = [fold(text_column), fold(label_column)]
    table = find_table(path, content, lambda row: set(wanted) <= set(map(fold, row)))
    if table is None:
        first_line = content.lstrip().partition("\n")[0]
        raise LectureError(
            f"{path}: no header with the columns {text_column!r} and {label_column!r}; it starts "
            f"{first_line[:80]!r}. Set fair.corpus.text and .label."
        )
    header = [fold(name) for name in table.header]
    for name in wanted:
        if header.count(name) > 1:
            raise LectureError(f"{path}: two columns are named {name!r}.")

    rows = []
    for line, cells in table.rows:
        if "".join(cells[len(header) :]).strip():
            raise LectureError(
                f"{path}:{line}: more cells than the header; put the text in quotes."
            )
        cells = (cells + [""] * len(header))[: len(header)]
        text = cells[header.index(wanted[0])]
        label = cells[header.index(wanted[1])].strip()
        if text.strip() and not label:
            raise LectureError(f"{path}:{line}: the label is empty.")
        repeats_header = [fold(cell) for cell in cells] == header
        if label and not repeats_header:
            rows.append(Row(line, text, label))
        if len(rows) > MAX_ROWS:
            raise LectureError(f"{path}: more than the limit of {MAX_ROWS:,} rows.")
    refuse_swallowed_rows(path, rows, table.separator)
    return [Row(row.line, clean(row.text), clean(row.label)) for row in rows]


def load_table(path: Path, text: str, label: str, length: int) -> tuple[Texts, list[str]]:
    """Return the texts and the names of their classes.

    Texts that a model reads as the same tokens count once, with their commonest label, so that
    none can be on both sides of a split.
    """
    spellings: dict[str, str] = {}  # «Sí» and «sí» are one class, spelt as it first appears
    first_text: dict[tuple[str, ...], str] = {}
    votes: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for row in read_rows(path, text, label):
        if not row.text:
            continue
        if len(row.label) > MAX_LABEL:
            raise LectureError(f"{path}:{row.line}: a label of over {MAX_LABEL} characters.")
        name = spellings.setdefault(fold(row.label), row.label)
        key = tuple(tokens(row.text, length))
        first_text.setdefault(key, row.text)
        votes[key][name] += 1

    names = list(spellings.values())
    if not 2 <= len(names) <= MAX_CLASSES:
        found = ", ".join(repr(name) for name in names[:3]) or "none"
        raise LectureError(
            f"{path}: the column {label!r} needs 2 to {MAX_CLASSES} classes, "
            f"and has {len(names)}: {found}."
        )
    kept = sorted((first_text[key], votes[key].most_common(1)[0][0]) for key in first_text)
    classes = sorted(names, key=fold)
    sizes = Counter(name for _, name in kept)
    for name in classes:
        if sizes[name] < MIN_PER_CLASS:
            raise LectureError(
                f"{path}: the class {name!r} has {sizes[name]} different texts, too few to split; "
                f"it needs {MIN_PER_CLASS}."
            )
    texts = [words for words, _ in kept]
    labels = [classes.index(name) for _, name in kept]
    return Texts(texts, labels), classes


def describe_table(path: Path, text: str, label: str, length: int) -> str:
    """Say what was read, for the lecturer to compare with the spreadsheet."""
    rows = read_rows(path, text, label)
    texts, classes = load_table(path, text, label, length)
    sizes = ", ".join(f"«{name}» {texts.labels.count(k):,}" for k, name in enumerate(classes))
    report = f"{path}: {len(rows):,} rows, {len(texts.texts):,} different texts. Classes: {sizes}."
    empty_lines = [str(row.line) for row in rows if not row.text]
    if empty_lines:
        shown = ", ".join(empty_lines[:10])
        if len(empty_lines) > 10:
            shown += ", …"
        report += f" Skipped {len(empty_lines):,} with an empty text (line {shown})."
    return report
