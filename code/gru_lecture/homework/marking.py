"""Mark one student: compare the saved results with those of the solution and its mistakes."""

import io
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import torch

from gru_lecture.deck.spanish import short
from gru_lecture.homework import recorder
from gru_lecture.homework.answers import AnswerFinder
from gru_lecture.homework.checking import Result, diagnose
from gru_lecture.homework.notebooks import File, Record
from gru_lecture.homework.problems import Problem
from gru_lecture.homework.source import ABSOLUTE, RELATIVE, Exercise, Homework
from gru_lecture.homework.submissions import MOODLE
from gru_lecture.store.errors import LectureError

RIGHT = "Correcto."


@dataclass
class Mark:
    homework: Homework = field(repr=False)
    path: str
    name: str = ""
    id: str = ""
    participant: str = ""  # Moodle's number
    blank: Problem | None = None  # why there is nothing to mark
    signed: list[str] = field(default_factory=list)  # the names typed in the notebook
    flags: list[str] = field(default_factory=list)
    reasons: dict[str, str] = field(default_factory=dict)  # by exercise: RIGHT, or what is wrong
    replies: dict[str, str] = field(default_factory=dict)
    points: dict[str, float] = field(default_factory=dict)  # given by the lecturer to each reply

    @property
    def unread(self) -> list[str]:
        """The written answers that count, and that have no points yet."""
        counting = [key for key in self.replies if self.homework.questions[key].weight]
        return [key for key in counting if key not in self.points]

    @property
    def share(self) -> float | None:
        """The fraction of the top mark. None until all of it is known."""
        if self.blank or self.unread:
            return None
        right = [number for number, reason in self.reasons.items() if reason == RIGHT]
        earned = sum(self.homework.exercises[number].weight for number in right)
        return (earned + sum(self.points.values())) / self.homework.points

    @property
    def comment(self) -> str:
        """What the student is told."""
        if self.blank:
            return self.blank.comment
        wrong = {number: reason for number, reason in self.reasons.items() if reason != RIGHT}
        count = len(self.reasons)
        sentences = [f"Ejercicios correctos: {count - len(wrong)} de {count}."]
        sentences += [f"Ejercicio {number}: {reason}" for number, reason in wrong.items()]
        for key, question in self.homework.questions.items():
            if key in self.points:
                points = short(self.points[key])
                sentences.append(f"Pregunta {key}: {points} de {short(question.weight)}.")
            elif question.weight and key not in self.replies:
                sentences.append(f"Pregunta {key}: sin respuesta.")
        return " ".join(sentences)


def rank_file(file: File) -> tuple:
    """Order a student's files by how complete they are, and then by how recent."""
    answered = {record.key for record in file.records if not record.error}
    last_time = file.records[-1].time if file.records else 0.0
    return len(answered), last_time, -file.problem.rank


def flag_other_files(chosen: File, files: list[File]) -> list[str]:
    flags = []
    last_times = {file.records[-1].time for file in files if file.records}
    if len(last_times) > 1:
        flags.append("Entregó varios cuadernos: cuenta el más completo y reciente.")
    unreadable = [file for file in files if file is not chosen and file.problem.may_hide_answers]
    if unreadable:
        flags.append(f"No se pudo leer otro de sus archivos: {unreadable[0].path}.")
    return flags


def run_code(code: str, scope: dict[str, Any]) -> dict[str, Any]:
    """Run the lecturer's code quietly in a copy of `scope`, and return that copy."""
    scope = dict(scope)
    with redirect_stdout(io.StringIO()):
        exec(code, scope)
    return scope


class Marker:
    """Runs the lecturer's code, and never a student's."""

    def __init__(self, homework: Homework) -> None:
        torch.set_num_threads(1)  # on tensors this small, more only wait for one another
        self.homework = homework
        self.trials: dict[str, Callable] = {}
        # For each exercise, the solution under RIGHT and each mistake under its explanation.
        self.answers: dict[str, dict[str, Any]] = {}
        scope: dict[str, Any] = {"__name__": "homework"}
        for number, exercise in homework.exercises.items():
            try:
                scope = self.load_exercise(number, exercise, scope)
            except Exception as error:
                raise LectureError(f"{homework.file}: exercise {number}: {error!r}") from error
            if self.solve(number, "0") != self.solve(number, "0"):
                raise LectureError(f"{homework.file}: exercise {number}: use `draw` for chance.")

    def load_exercise(self, number: str, exercise: Exercise, scope: dict) -> dict[str, Any]:
        """Define its trial, its mistakes and its solution. Return the scope for the next one."""
        self.trials[number] = run_code(exercise.trial, vars(recorder))["trial"]
        self.answers[number] = {}
        for explanation, (old, new) in exercise.mistakes.items():
            mistaken = run_code(exercise.code.replace(old, new), scope)
            self.answers[number][explanation] = eval(exercise.answer, mistaken)
        solved = run_code(exercise.code, scope)
        self.answers[number][RIGHT] = eval(exercise.answer, solved)
        return solved

    @cached_property
    def answer_finder(self) -> AnswerFinder:
        return AnswerFinder(self.homework)

    def try_answer(self, number: str, student: str, answer: Any) -> dict[str, Any]:
        """Return what that student's notebook would save for this answer."""
        return recorder.attempt(self.trials[number], answer, f"{student} {number}")

    def solve(self, number: str, student: str) -> list[Result]:
        outcome = self.try_answer(number, student, self.answers[number][RIGHT])
        if "error" in outcome:
            raise LectureError(f"{self.homework.file}: exercise {number}: {outcome['error']}")
        return outcome["results"]

    def try_mistakes(self, number: str, student: str) -> Iterator[tuple[str, list[Result]]]:
        for explanation in self.homework.exercises[number].mistakes:
            outcome = self.try_answer(number, student, self.answers[number][explanation])
            if "results" in outcome:
                yield explanation, outcome["results"]

    def judge(self, number: str, record: Record | None) -> str:
        """Return RIGHT, or what is wrong."""
        if not record:
            return "Sin respuesta: su celda no se ejecutó hasta el final con tu identificador."
        if record.error:
            return record.error
        right = self.solve(number, record.id)
        mistakes = self.try_mistakes(number, record.id)
        return diagnose(record.results, right, mistakes, ABSOLUTE, RELATIVE) or RIGHT

    def mark(self, files: list[File]) -> Mark:
        """Mark the best of one student's files."""
        file = max(files, key=rank_file)
        mark = Mark(self.homework, file.path)
        if file.records:
            mark.name, mark.id = file.records[-1].name, file.records[-1].id
        moodle_name = MOODLE.search(file.path)
        if moodle_name:
            mark.name, mark.participant = moodle_name.groups()

        if any(other.problem is Problem.DOWNLOAD for other in files):  # it may be the one to mark
            mark.blank = Problem.DOWNLOAD
            mark.flags.append("Tu copia de esta entrega está dañada: descárgala de nuevo.")
            return mark
        mark.flags += flag_other_files(file, files)
        other_ids = sorted({record.id for record in file.records} - {mark.id})
        if other_ids:
            mark.flags.append(
                f"Tiene respuestas de otro identificador: {', '.join(other_ids[:9])}."
            )

        latest = {record.key: record for record in file.records if record.id == mark.id}
        mark.signed = sorted({record.name for record in latest.values()})
        latest.pop("", None)  # the signature alone is no answer
        if not latest:
            mark.blank = Problem.OTHER_ID if other_ids else file.problem
            return mark
        for number in self.homework.exercises:
            mark.reasons[number] = self.judge(number, latest.get(number))
        saved_texts = {key: record.text for key, record in latest.items()}
        mark.replies, flags = self.answer_finder.find(file.cells, saved_texts)
        mark.flags += flags
        return mark
