"""Find the exercises of a lecturer's own homework that a published solution would pass."""

from typing import Any

from gru_lecture.homework.checking import find_difference
from gru_lecture.homework.marking import RIGHT, Marker
from gru_lecture.homework.source import (
    ABSOLUTE,
    BUILT_IN,
    EARLIER,
    PRIVATE,
    RELATIVE,
    Homework,
    read_source,
)
from gru_lecture.store.files import SHIPPED


def load_published_solutions() -> list[Any]:
    solutions = []
    for file in (SHIPPED / BUILT_IN, *EARLIER.glob("*.txt")):
        marker = Marker(read_source(file))
        solutions += [answers[RIGHT] for answers in marker.answers.values()]
    return solutions


def find_public_exercises(homework: Homework) -> list[str]:
    """Run the published solutions on its trials: new names or a new statement hide nothing."""
    marker = Marker(homework)
    solutions = load_published_solutions()
    public = []
    for number in homework.exercises:
        right = marker.solve(number, "0")
        for solution in solutions:
            results = marker.try_answer(number, "0", solution).get("results", [])
            if not find_difference(results, right, ABSOLUTE, RELATIVE):
                public.append(number)
                break
    return public


def report_public(homework: Homework) -> str:
    numbers = find_public_exercises(homework)
    if not numbers:
        return (
            f"The homework is {PRIVATE.as_posix()}, and no exercise of it has a public solution. "
            "`gru-lecture homework` shows the code that students get."
        )
    share = sum(homework.exercises[number].weight for number in numbers) / homework.points
    return (
        f"warning: {PRIVATE.as_posix()}: the public solution earns {share:.1%} of the marks. "
        f"Exercises that it passes: {', '.join(numbers)}."
    )
