"""The gradient's way back from the verb to the subject, through two cells that are set by hand."""

from math import sqrt

from matplotlib.figure import Figure

from gru_lecture.deck.examples import (
    RNN_WEIGHT,
    SENTENCE,
    SUBJECT,
    GradientPath,
    gated_path,
    rnn_path,
)
from gru_lecture.deck.spanish import short
from gru_lecture.figures.canvas import Canvas
from gru_lecture.figures.style import WIDTH

WORDS = SENTENCE[SUBJECT:]
SUBJECT_X = 465
COLUMNS = [SUBJECT_X] + [700 + 138 * t for t in range(len(WORDS) - 1)]
SMALL_Z = 0.01


def gradient_path() -> Figure:
    """Both cells keep the plural. One click sends the gradient through each."""
    c = Canvas(610)
    c.text(0, 78, "entrada x", "candidate", 38, ha="left")
    for x, (word, proposal) in zip(COLUMNS, WORDS, strict=True):
        c.text(x, 24, word, size=44, weight="bold" if x == SUBJECT_X else "normal")
        c.text(x, 78, f"+{proposal}" if proposal > 0 else short(proposal), "candidate", 38)
    c.text(WIDTH, 24, "están", size=44, weight="bold", ha="right")

    c.origin = (0, 114)
    draw_states(c, "RNN simple", rf"$h = \tanh({RNN_WEIGHT}h + x)$", rnn_path())
    c.layer = "stage-1"
    reason = "Guarda porque su tanh se satura, y ahí casi no tiene pendiente."
    draw_gradient(c, rf"${RNN_WEIGHT}\,(1 - h^2)$", reason, rnn_path())

    c.origin = (0, 368)
    c.layer = ""
    draw_states(c, "Compuerta", "$z = 0$", gated_path())
    c.layer = "stage-2"
    with_small_z = short(gated_path(SMALL_Z).product, 2)
    reason = f"Guarda porque copia. Con z = {short(SMALL_Z)} aún llegaría {with_small_z}."
    draw_gradient(c, "$1 - z$", reason, gated_path())
    return c.figure


def draw_states(c: Canvas, name: str, rule: str, path: GradientPath) -> None:
    c.wire((0, 0), (WIDTH, 0), color="muted", width=2, head=False)
    c.text(0, 38, name, size=42, ha="left", weight="bold")
    c.text(240, 40, rule, size=32, ha="left")
    c.text(0, 96, "estado h", "state", 38, ha="left")
    for x, h in zip(COLUMNS, path.states, strict=True):
        c.text(x, 96, short(h, 2), "state", 38)


def draw_gradient(c: Canvas, formula: str, reason: str, path: GradientPath) -> None:
    """An arrow and a factor under each word. The arrow thins as the gradient shrinks."""
    c.text(COLUMNS[1] - 62, 38, reason, size=40, ha="left")
    c.text(0, 206, "factor", size=38, ha="left")
    c.text(108, 208, formula, size=32, ha="left")
    c.text(WIDTH, 152, "gradiente", size=38, ha="right")
    carried = 1.0
    for x, factor in zip(reversed(COLUMNS[1:]), reversed(path.factors), strict=True):
        c.wire((x + 62, 152), (x - 62, 152), width=2 + 16 * sqrt(carried))
        c.text(x, 206, f"×{short(factor, 2)}", size=40)
        carried *= factor
    c.box(SUBJECT_X, 182, 300, 108)
    c.text(SUBJECT_X, 154, "llega", size=36)
    c.text(SUBJECT_X, 204, short(path.product, 9), size=46, weight="bold")


FIGURES = [gradient_path]
