"""Which of her exercises a student could pass with a solution that we have published."""

from gru_lecture.homework import recorder
from gru_lecture.homework.marking import RIGHT, Marker, difference
from gru_lecture.homework.source import EARLIER, OURS, PRIVATE, Homework, read_source
from gru_lecture.store.files import SHIPPED


def public_exercises(homework: Homework) -> list[str]:
    """By running ours on her trials, since new names or a new statement hide nothing."""
    hers = Marker(homework)
    markers = [Marker(read_source(file)) for file in (SHIPPED / OURS, *EARLIER.glob("*.txt"))]
    answers = [versions[RIGHT] for marker in markers for versions in marker.answers.values()]

    def passes(number: str) -> bool:
        right = hers.solution(number, "0")
        outcomes = (recorder.attempt(hers.trials[number], a, f"0 {number}") for a in answers)
        return any(not difference(outcome.get("results", []), right) for outcome in outcomes)

    return [*filter(passes, homework.exercises)]


def report_public(homework: Homework) -> str:
    if numbers := public_exercises(homework):
        share = sum(homework.exercises[number].weight for number in numbers) / homework.points
        return (
            f"warning: {PRIVATE.as_posix()}: our public solution earns {share:.1%} of the marks. "
            f"Exercises that are still ours: {', '.join(numbers)}."
        )
    return (
        f"The homework is {PRIVATE.as_posix()}, and no exercise of it is ours. "
        "`gru-lecture homework` shows the code that students get."
    )
