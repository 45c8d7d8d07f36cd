"""Read the homework's source: its cells, its exercises and its written questions."""

import ast
import re
from pathlib import Path
from typing import Any, NamedTuple

from nbformat import NotebookNode
from pydantic import BaseModel, Field, ValidationError

from gru_lecture.homework.blanks import MAGIC, fill, has_marks
from gru_lecture.homework.questions import find_replies
from gru_lecture.homework.script import read_cells
from gru_lecture.homework.trials import normalize, trial_source
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import PACKAGE, digest

PRACTICE = Path("slides/practice")
BUILT_IN = PRACTICE / "tarea.py"
PRIVATE = Path("privado/tarea.py")  # the lecturer's own, which takes its place
EARLIER = PACKAGE / "homework" / "earlier"  # the built-in homework of earlier releases
RECORD = re.compile(r"^record\((?P<number>\d+), *(?P<answer>.+?)\) *(?:#.*)?$", re.MULTILINE)
MARKING_CELL = re.compile(r"^(def trial|WEIGHT\b|MISTAKES\b)", re.MULTILINE)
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
        questions = sum(question.weight for question in self.questions.values())
        return exercises + questions

    @property
    def templates(self) -> dict[str, str | None]:
        return {key: question.template for key, question in self.questions.items()}


def read_marking_cell(cell: str) -> dict[str, Any]:
    """Return its trial and its constants, by name."""
    fields = {}
    for node in ast.parse(cell).body:
        if isinstance(node, ast.FunctionDef):
            name = "trial" if node.name.startswith("trial") else node.name
            fields[name] = trial_source(cell, node)
        elif isinstance(node, ast.Assign):
            fields[ast.unparse(node.targets[0])] = ast.literal_eval(node.value)
    return fields


def read_exercise(sources: list[str], marking_cell: str) -> tuple[str, Exercise]:
    """Return the number of the exercise that these cells of code make up, and the exercise."""
    code = "\n\n".join(sources)
    calls = list(RECORD.finditer(code))
    if len(calls) != 1 or not has_marks(code):
        raise ValueError("it needs a `# blank`, one line `record(N, answer)`, and then its trial")
    [call] = calls
    solution = MAGIC.sub("", fill(code[: call.start()], solved=True))
    shown = "\n\n".join(fill(source, solved=False) for source in sources)
    fields = {"code": solution, "shown": shown.strip(), "answer": call["answer"]}
    exercise = Exercise.model_validate(fields | read_marking_cell(marking_cell))
    for old, _ in exercise.mistakes.values():
        if old not in solution:
            raise ValueError(f"a mistake replaces {old!r}, which is not in the solution")
    return call["number"], exercise


class HomeworkReader:
    """Takes the source's cells in order. A marking cell ends an exercise or weighs a question."""

    def __init__(self) -> None:
        self.cells: list[NotebookNode] = []  # those that students get
        self.exercises: dict[str, Exercise] = {}
        self.questions: dict[str, Question] = {}
        self.code: list[str] = []  # the cells of code since the last exercise
        self.last_question = ""  # which a lone WEIGHT would belong to
        self.place = "exercise 1"  # for an error's message

    @property
    def has_open_exercise(self) -> bool:
        return any(RECORD.search(source) for source in self.code)

    def add(self, cell: NotebookNode) -> None:
        if not MARKING_CELL.search(cell.source):
            self.add_student_cell(cell)
        elif self.last_question and not self.has_open_exercise and "def trial" not in cell.source:
            self.weigh_question(cell.source)
        else:
            self.end_exercise(cell.source)
        self.place = f"exercise {len(self.exercises) + 1}"

    def add_student_cell(self, cell: NotebookNode) -> None:
        self.cells.append(cell)
        if cell.cell_type != "code":
            return
        self.code.append(cell.source)
        for reply in find_replies(fill(cell.source, solved=False)):
            self.questions[reply.question] = Question(template=reply.text)
            self.last_question = reply.question

    def weigh_question(self, marking_cell: str) -> None:
        key = self.last_question
        self.place = f"question {key}"
        template = self.questions[key].template
        self.questions[key] = Question(template=template, **read_marking_cell(marking_cell))
        self.last_question = ""

    def end_exercise(self, marking_cell: str) -> None:
        number, exercise = read_exercise(self.code, marking_cell)
        if number in self.exercises:
            raise ValueError(f"the number {number} is taken")
        self.exercises[number] = exercise
        self.code = []
        self.last_question = ""


def read_source(file: Path) -> Homework:
    reader = HomeworkReader()
    try:
        for cell in read_cells(file):
            reader.add(cell)
        if reader.has_open_exercise or not reader.exercises:
            raise ValueError("it needs a cell with its trial and a weight")
    except ValidationError as error:
        faults = "; ".join(f"{fault['loc'][0]}: {fault['msg']}" for fault in error.errors())
        raise LectureError(f"{file}: {reader.place}: {faults}.") from error
    except (ValueError, SyntaxError) as error:
        raise LectureError(f"{file}: {reader.place}: {error}.") from error
    if not any(exercise.weight for exercise in reader.exercises.values()):
        raise LectureError(f"{file}: at least one exercise needs a WEIGHT above 0.")
    trials = {number: normalize(exercise.trial) for number, exercise in reader.exercises.items()}
    return Homework(file, digest(trials), reader.cells, reader.exercises, reader.questions)


def read_homework(root: Path) -> Homework:
    if (root / PRIVATE).exists():
        return read_source(root / PRIVATE)
    return read_source(root / BUILT_IN)
