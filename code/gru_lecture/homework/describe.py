"""`gru-lecture homework`: what the lecturer should read before giving the notebook out."""

import textwrap
from pathlib import Path

from gru_lecture.homework.marking import Marker
from gru_lecture.homework.source import read_homework


def describe_homework(root: Path) -> str:
    """Try each exercise's solution, and return its code as students get it."""
    homework = read_homework(root)
    Marker(homework)  # raises if a solution or a trial fails
    lines = []
    for number, exercise in homework.exercises.items():
        lines.append(f"Exercise {number}, worth {exercise.weight:g}, as students get it:\n")
        lines.append(textwrap.indent(exercise.shown, "    ") + "\n")
    for key, question in homework.questions.items():
        lines.append(f"Question {key}, worth {question.weight:g}")
    lines.append(f"In all, {homework.points:g} points.")
    return "\n".join(lines)
