"""Read one notebook that was handed in, as data: nothing in it is run."""

import json
from typing import Any, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from gru_lecture.homework.handout import Edition, read_edition
from gru_lecture.homework.problems import Problem
from gru_lecture.homework.recorder import MAX_RECORD, MAX_TEXT, PREFIX


class Record(BaseModel, strict=True, allow_inf_nan=False, str_max_length=MAX_TEXT):
    """What the recorder saved in a cell's output."""

    homework: str
    key: str  # an exercise's number or a question's name; empty when the student signs
    time: float
    name: str
    id: str = Field(max_length=100)
    text: str = ""
    error: str = ""
    results: list[tuple[str, list[int], list[float]]] = []


class Cell(NamedTuple):
    is_code: bool
    source: str


class File(NamedTuple):
    path: str
    problem: Problem  # the reason, should it hold no answer
    records: list[Record] = []  # oldest first
    edition: Edition | None = None
    cells: list[Cell] = []


def find_saved_records(cells: list[Any]) -> list[str]:
    saved = []
    for cell in cells:
        for output in cell.get("outputs", []):
            text = "".join(output.get("data", {}).get("text/plain", ""))
            if text.startswith(PREFIX):
                saved.append(text[len(PREFIX) : MAX_RECORD])
    return saved


def read_cell(cell: Any) -> Cell:
    source = "".join(cell.get("source", ""))
    return Cell(cell.get("cell_type") == "code", source[:MAX_RECORD])


def read_notebook(path: str, data: bytes) -> File:
    """Go by the content, since a browser may save it as .json or .txt, or with no extension."""
    try:
        stored_cells = json.loads(data)["cells"]
        cells = [read_cell(cell) for cell in stored_cells]
        saved = find_saved_records(stored_cells)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        meant_as_notebook = path.lower().endswith(".ipynb") or b'"cell_type"' in data[:1000]
        return File(path, Problem.DAMAGED if meant_as_notebook else Problem.NO_NOTEBOOK)
    try:
        records = [Record.model_validate_json(text) for text in saved]
    except ValidationError:
        return File(path, Problem.EDITED)
    records.sort(key=lambda record: record.time)
    editions = (read_edition(cell.source) for cell in cells)
    edition = next(filter(None, editions), None)
    return File(path, Problem.OTHER_HOMEWORK, records, edition, cells)
