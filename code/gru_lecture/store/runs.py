"""A run: the job that asks for it, and the JSON file that stores it."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import AliasChoices, BaseModel, Field, ValidationError
from pydantic_core import to_jsonable_python

from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import digest, read_text, write_atomically

FORMAT = 1


@dataclass(frozen=True)
class Job:
    """A call of `function(**arguments)` in the experiment's train.py, with torch seeded."""

    experiment: str
    name: str
    seed: int
    function: str
    arguments: dict[str, Any]  # only the settings that this run uses
    files: tuple[str, ...] = ()  # the lecturer's own data, from the lecture's folder
    folder: str = ""  # inside the experiment's, in results/

    @property
    def module(self) -> str:
        return f"gru_lecture.experiments.{self.experiment}.train"

    @property
    def file(self) -> str:
        """Where its run is stored, from the lecture's folder."""
        folder = f"{self.experiment}/{self.folder}" if self.folder else self.experiment
        return f"results/{folder}/{self.name}-seed{self.seed}.json"

    @property
    def settings(self) -> dict[str, Any]:
        """The arguments as JSON. None is left out, so a new optional setting makes no run stale."""
        given = {name: value for name, value in self.arguments.items() if value is not None}
        return to_jsonable_python(given, exclude_none=True)


class Run(BaseModel):
    format: int = FORMAT
    seed: int
    revision: int = 1  # of the experiment's method; the first release did not write it
    fingerprint: str  # a short name for seed, settings and revision
    settings: dict[str, Any]
    corpus: str
    files: dict[str, str] = {}  # the checksum of each of the lecturer's files that it read
    # The digest of each definition that it used and that differed from the released code.
    edits: dict[str, str] | None = None
    # Releases 2 and 3 marked a run from edited code with one of these, which name no definition.
    code: str | dict | None = Field(default=None, validation_alias=AliasChoices("code", "canary"))
    environment: dict[str, str]
    checksum: str  # of the metrics, so that a damaged number cannot reach a slide
    metrics: dict[str, Any]


def read_run(path: Path) -> Run:
    text = read_text(path, limit=500_000_000)
    remedy = "Restore it from git, or delete it and it is trained again."
    try:
        stored = json.loads(text)
        if stored["format"] > FORMAT:
            raise LectureError(
                f"{path}: written in result format {stored['format']}, but this release reads "
                f"format {FORMAT}. Upgrade gru-lecture."
            )
        run = Run.model_validate(stored)
    except json.JSONDecodeError as error:
        if re.search(r"^(<{7}|>{7})", text, re.MULTILINE):
            raise LectureError(f"{path}: has merge-conflict markers. {remedy}") from error
        raise LectureError(f"{path}:{error.lineno}: corrupt, not valid JSON. {remedy}") from error
    except (KeyError, TypeError, ValidationError) as error:
        raise LectureError(f"{path}: corrupt, not a stored run. {remedy}") from error
    if run.checksum != digest(run.metrics):
        raise LectureError(f"{path}: corrupt, its metrics do not match their checksum. {remedy}")
    return run


def run_text(run: Run) -> str:
    """The run as JSON, with one field on each line."""
    lines = []
    for key, value in run:
        if value is not None:
            lines.append(f' "{key}": {json.dumps(value, ensure_ascii=False)}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def write_run(path: Path, run: Run) -> None:
    write_atomically(path, run_text(run))
