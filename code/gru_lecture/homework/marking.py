"""One student's marks: their saved results against those of the solution and its mistakes."""

import io
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from math import isclose
from typing import Any

import torch

from gru_lecture.deck.spanish import short
from gru_lecture.homework import recorder
from gru_lecture.homework.notebooks import File, Record
from gru_lecture.homework.problems import Problem
from gru_lecture.homework.source import ABSOLUTE, RELATIVE, Homework
from gru_lecture.homework.submissions import MOODLE
from gru_lecture.store.errors import LectureError

RIGHT = "Correcto."


@dataclass
class Mark:
    homework: Homework = field(repr=False)
    path: str
    name: str
    id: str
    participant: str  # Moodle's number
    blank: Problem | None = None
    signed: list[str] = field(default_factory=list)  # the names typed in the notebook
    flags: list[str] = field(default_factory=list)
    reasons: dict[str, str] = field(default_factory=dict)
    replies: dict[str, str] = field(default_factory=dict)
    points: dict[str, float] = field(default_factory=dict)  # what she gave each written answer

    @property
    def unread(self) -> list[str]:
        """The written answers that count, and that she has yet to mark."""
        counting = (key for key in self.replies if self.homework.questions[key].weight)
        return [key for key in counting if key not in self.points]

    @property
    def share(self) -> float | None:
        """Of the top mark. None until all of it is known, so that no part passes for the whole."""
        if self.blank or self.unread:
            return None
        right = (e.weight for n, e in self.homework.exercises.items() if self.reasons[n] == RIGHT)
        return (sum(right) + sum(self.points.values())) / self.homework.points

    @property
    def comment(self) -> str:
        if self.blank:
            return self.blank.comment
        wrong = {number: why for number, why in self.reasons.items() if why != RIGHT}
        said = [f"Ejercicios correctos: {len(self.reasons) - len(wrong)} de {len(self.reasons)}."]
        said += [f"Ejercicio {number}: {why}" for number, why in wrong.items()]
        for key, question in self.homework.questions.items():
            if key in self.points:
                said.append(
                    f"Pregunta {key}: {short(self.points[key])} de {short(question.weight)}."
                )
            elif question.weight and key not in self.replies:
                said.append(f"Pregunta {key}: sin respuesta.")
        return " ".join(said)


def difference(given: list, right: list) -> str:
    """Empty if the results are the same: whole numbers exactly, the others up to rounding."""
    if len(given) != len(right):
        return "Faltan resultados: vuelve a ejecutar la celda."
    for (_, got, numbers), (label, shape, values) in zip(given, right, strict=True):
        if got != shape or len(numbers) != len(values):
            return f"Revisa {label}: su forma es {tuple(got[:9])} y debería ser {tuple(shape)}."
        for a, b in zip(numbers, values, strict=True):
            if not isclose(a, b, rel_tol=RELATIVE * isinstance(b, float), abs_tol=ABSOLUTE):
                return f"Revisa {label}: no tiene los valores esperados."
    return ""


def progress(file: File) -> tuple:
    answered = {record.key for record in file.records if not record.error}
    return len(answered), [record.time for record in file.records[-1:]], -file.problem.rank


class Marker:
    """It runs the lecturer's code, and no one else's."""

    def __init__(self, homework: Homework) -> None:
        torch.set_num_threads(1)  # on tensors this small, more only wait for one another
        self.homework = homework
        self.trials: dict[str, Callable] = {}
        self.answers: dict[str, dict[str, Any]] = {}  # by exercise, then by what is said of each
        scope: dict[str, Any] = {"__name__": "homework"}
        for number, e in homework.exercises.items():
            codes = {why: e.code.replace(*change) for why, change in e.mistakes.items()}
            try:
                exec(e.trial, tools := dict(vars(recorder)))
                before, self.trials[number], self.answers[number] = scope, tools["trial"], {}
                for why, code in (codes | {RIGHT: e.code}).items():
                    with redirect_stdout(io.StringIO()):
                        exec(code, scope := dict(before))
                    self.answers[number][why] = eval(e.answer, scope)
            except Exception as error:
                raise LectureError(f"{homework.file}: exercise {number}: {error!r}") from error
            if self.solution(number, "0") != self.solution(number, "0"):
                raise LectureError(f"{homework.file}: exercise {number}: use `draw` for chance.")

    def outcome(self, number: str, student: str, why: str) -> dict[str, Any]:
        answer = self.answers[number][why]
        return recorder.attempt(self.trials[number], answer, f"{student} {number}")

    def solution(self, number: str, student: str) -> list:
        if "error" in (outcome := self.outcome(number, student, RIGHT)):
            raise LectureError(f"{self.homework.file}: exercise {number}: {outcome['error']}")
        return outcome["results"]

    def judge(self, number: str, record: Record | None) -> str:
        if not record:
            return "Sin respuesta: su celda no se ejecutó hasta el final con tu identificador."
        if record.error:
            return record.error
        if not (wrong := difference(record.results, self.solution(number, record.id))):
            return RIGHT
        for why in self.homework.exercises[number].mistakes:
            typical = self.outcome(number, record.id, why).get("results")
            if typical and not difference(record.results, typical):
                return why
        return wrong

    def replies(self, file: File, own: dict[str, Record]) -> dict[str, str]:
        """A cell's text goes before what running it saved: it is exact, and may be newer."""
        found, questions = {}, self.homework.questions
        for key, text in [*((key, record.text) for key, record in own.items()), *file.typed]:
            if key in questions and text.strip(". \n") and text != questions[key].template:
                found[key] = text[: recorder.MAX_TEXT] + " […]" * (len(text) > recorder.MAX_TEXT)
        return {key: found[key] for key in questions if key in found}

    def mark(self, files: list[File]) -> Mark:
        file = max(files, key=progress)
        name, code = (file.records[-1].name, file.records[-1].id) if file.records else ("", "")
        name, participant = found.groups() if (found := MOODLE.search(file.path)) else (name, "")
        mark = Mark(self.homework, file.path, name, code, participant)
        if any(other.problem is Problem.DOWNLOAD for other in files):  # it may be the one to mark
            mark.blank = Problem.DOWNLOAD
            mark.flags.append("Tu copia de esta entrega está dañada: descárgala de nuevo.")
            return mark
        if len({record.time for other in files for record in other.records[-1:]}) > 1:
            mark.flags.append("Entregó varios cuadernos: cuenta el más completo y reciente.")
        if lost := [f.path for f in files if f is not file and f.problem.may_hide_answers]:
            mark.flags.append(f"No se pudo leer otro de sus archivos: {lost[0]}.")
        if others := sorted({record.id for record in file.records} - {code}):
            mark.flags.append(f"Tiene respuestas de otro identificador: {', '.join(others[:9])}.")
        latest = {record.key: record for record in file.records if record.id == code}
        mark.signed = sorted({record.name for record in latest.values()})
        if own := {key: record for key, record in latest.items() if key}:
            mark.reasons = {n: self.judge(n, own.get(n)) for n in self.homework.exercises}
            mark.replies = self.replies(file, own)
        else:
            mark.blank = Problem.OTHER_ID if others else file.problem
        return mark
