"""`gru-lecture homework`: what she should read before she gives the notebook out."""

import textwrap
from pathlib import Path

from gru_lecture.homework.marking import Marker
from gru_lecture.homework.source import read_homework


def proof(root: Path) -> str:
    """Each exercise's code as students get it, once its solution has been tried."""
    Marker(homework := read_homework(root))
    said = []
    for number, exercise in homework.exercises.items():
        title = f"Exercise {number}, worth {exercise.weight:g}, as students get it:"
        said.append(f"{title}\n\n{textwrap.indent(exercise.shown, '    ')}\n")
    said += [f"Question {key}, worth {q.weight:g}" for key, q in homework.questions.items()]
    return "\n".join([*said, f"In all, {homework.points:g} points."])
