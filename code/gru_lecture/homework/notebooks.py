"""Reading one notebook that was handed in, as data: nothing in it is run."""

import json
from typing import NamedTuple

from pydantic import BaseModel, Field, ValidationError

from gru_lecture.homework.handout import Edition, edition_in
from gru_lecture.homework.problems import Problem
from gru_lecture.homework.questions import TEXT_CELL, typed_in
from gru_lecture.homework.recorder import MAX_RECORD, MAX_TEXT, PREFIX


class Record(BaseModel, strict=True, allow_inf_nan=False, str_max_length=MAX_TEXT):
    homework: str
    key: str
    time: float
    name: str
    id: str = Field(max_length=100)
    text: str = ""
    error: str = ""
    results: list[tuple[str, list[int], list[float]]] = []


class File(NamedTuple):
    path: str
    problem: Problem  # the reason, should it hold no answer
    records: list[Record] = []  # oldest first
    edition: Edition | None = None
    typed: list[tuple[str, str]] = []  # each written answer, with its question

    def of_homework(self, ids: set[str]) -> "File":
        """Without what belongs to any other."""
        records = [record for record in self.records if record.homework in ids]
        if records or (self.edition and self.edition.id in ids):
            return self._replace(problem=Problem.NEVER_RUN, records=records)
        return File(self.path, self.problem)


def read_notebook(path: str, data: bytes) -> File:
    """By its content, since a browser may save it as .json or .txt, or with no extension."""
    try:
        cells = json.loads(data)["cells"]
        sources = ["".join(cell.get("source", ""))[:MAX_RECORD] for cell in cells]
        outputs = (out for cell in cells for out in cell.get("outputs", []))
        texts = ("".join(out.get("data", {}).get("text/plain", "")) for out in outputs)
        saved = [text[len(PREFIX) : MAX_RECORD] for text in texts if text.startswith(PREFIX)]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        meant = path.lower().endswith(".ipynb") or b'"cell_type"' in data[:1000]
        return File(path, Problem.DAMAGED if meant else Problem.NO_NOTEBOOK)
    try:
        records = sorted(map(Record.model_validate_json, saved), key=lambda record: record.time)
    except ValidationError:
        return File(path, Problem.EDITED)
    edition = next(filter(None, map(edition_in, sources)), None)
    # Searching a long cell of code would be slow, and its answer is over the limit anyway.
    short = (source for source in sources if len(source) < 2 * MAX_TEXT or TEXT_CELL.match(source))
    typed = [answer for source in short for answer in typed_in(source).items()]
    return File(path, Problem.OTHER_HOMEWORK, records, edition, typed)
