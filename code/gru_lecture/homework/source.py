"""Reading a notebook's source, in jupytext's percent format, and the homework's exercises."""

import ast
import re
from pathlib import Path
from typing import Any, NamedTuple

import jupytext
from nbformat import NotebookNode
from pydantic import BaseModel, Field, ValidationError

from gru_lecture.homework.blanks import BLANK, BODY, MAGIC, fill
from gru_lecture.homework.questions import REPLY, typed_in
from gru_lecture.homework.trials import as_given_out, spelling
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import PACKAGE, digest, read_text

PRACTICE, PRIVATE = Path("slides/practice"), Path("privado/tarea.py")
OURS = PRACTICE / PRIVATE.name
EARLIER = PACKAGE / "homework" / "earlier"  # ours of earlier releases, which a class may hand in
RECORD = re.compile(r"^record\((\d+), *(.+?)\) *(?:#.*)?$", re.MULTILINE)
MARKING = re.compile(r"^(def trial|WEIGHT\b|MISTAKES\b)", re.MULTILINE)
RELATIVE, ABSOLUTE = 1e-3, 1e-4  # how far a result may be from the solution's


class Exercise(BaseModel, extra="forbid"):
    code: str  # the solution: its cells, up to the call of `record`
    shown: str  # all its code, as students get it
    answer: str  # what that call is given
    trial: str
    weight: float = Field(1, ge=0, le=1000, alias="WEIGHT")
    mistakes: dict[str, tuple[str, str]] = Field({}, alias="MISTAKES")


class Question(BaseModel, extra="forbid"):
    template: str | None  # what its cell says at first; None if code computes the answer
    weight: float = Field(0, ge=0, le=1000, alias="WEIGHT")


class Homework(NamedTuple):
    file: Path
    id: str  # changes with the trials alone, so a solution or a weight can be mended later
    cells: list[NotebookNode]
    exercises: dict[str, Exercise]
    questions: dict[str, Question]

    @property
    def points(self) -> float:
        exercises = sum(exercise.weight for exercise in self.exercises.values())
        return exercises + sum(question.weight for question in self.questions.values())


def read_cells(file: Path) -> list[NotebookNode]:
    try:
        ast.parse(source := read_text(file))
    except SyntaxError as error:
        raise LectureError(f"{file}:{error.lineno}: {error.msg}.") from error
    return jupytext.reads(source, fmt="py:percent").cells


def read_marking(cell: str) -> dict[str, Any]:
    fields = {}
    for node in ast.parse(cell).body:
        if isinstance(node, ast.FunctionDef):
            fields[re.sub("^trial.*", "trial", node.name)] = as_given_out(cell, node)
        elif isinstance(node, ast.Assign):
            fields[ast.unparse(node.targets[0])] = ast.literal_eval(node.value)
    return fields


def read_exercise(sources: list[str], marking: dict[str, Any]) -> tuple[str, Exercise]:
    code, shown = "\n\n".join(sources), "\n\n".join(fill(source, False) for source in sources)
    if len(calls := [*RECORD.finditer(code)]) != 1 or not (BLANK.search(code) or BODY.search(code)):
        raise ValueError("it needs a `# blank`, one line `record(N, answer)`, and then its trial")
    solved = MAGIC.sub("", fill(code[: calls[0].start()], True))
    fields = {"code": solved, "shown": shown.strip(), "answer": calls[0][2]}
    exercise = Exercise.model_validate(fields | marking)
    if absent := [old for old, _ in exercise.mistakes.values() if old not in solved]:
        raise ValueError(f"a mistake replaces {absent[0]!r}, which is not in the solution")
    return calls[0][1], exercise


def read_source(file: Path) -> Homework:
    code: list[str] = []  # the cells since the last exercise
    cells, last = [], ""  # `last` is the question that a lone WEIGHT would belong to
    exercises: dict[str, Exercise] = {}
    questions: dict[str, Question] = {}
    try:
        for cell in read_cells(file):
            where = f"exercise {len(exercises) + 1}"
            if not MARKING.search(cell.source):
                cells.append(cell)
                shown = fill(cell.source, False)
                if cell.cell_type == "code":
                    code.append(cell.source)
                    for last in REPLY.findall(shown):
                        questions[last] = Question(template=typed_in(shown).get(last))
            elif last and not any(map(RECORD.search, code)) and "def trial" not in cell.source:
                where = f"question {last}"
                questions[last] = Question(
                    template=questions[last].template, **read_marking(cell.source)
                )
                last = ""
            else:
                number, exercise = read_exercise(code, read_marking(cell.source))
                if number in exercises:
                    raise ValueError(f"the number {number} is taken")
                exercises[number], code, last = exercise, [], ""
        where = f"exercise {len(exercises) + 1}"
        if any(map(RECORD.search, code)) or not exercises:
            raise ValueError("it needs a cell with its trial and a weight")
        if not any(exercise.weight for exercise in exercises.values()):
            raise LectureError(f"{file}: at least one exercise needs a WEIGHT above 0.")
    except ValidationError as error:
        slips = "; ".join(f"{slip['loc'][0]}: {slip['msg']}" for slip in error.errors())
        raise LectureError(f"{file}: {where}: {slips}.") from error
    except (ValueError, SyntaxError) as error:
        raise LectureError(f"{file}: {where}: {error}.") from error
    trials = {number: spelling(exercise.trial) for number, exercise in exercises.items()}
    return Homework(file, digest(trials), cells, exercises, questions)


def read_homework(root: Path) -> Homework:
    return read_source(root / PRIVATE if (root / PRIVATE).exists() else root / OURS)
