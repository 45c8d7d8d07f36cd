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
    c = Canvas(650)
    c.text(0, 32, "Pesos a mano", size=40, ha="left")
    for x, (word, _) in zip(COLUMNS, WORDS, strict=True):
        c.text(x, 32, word, size=44, weight="bold" if x == SUBJECT_X else "normal")
    c.text(WIDTH, 32, "están", size=44, weight="bold", ha="right")

    c.origin = (0, 80)
    draw_states(c, "RNN simple", rf"$h = \tanh({RNN_WEIGHT}h + x)$", rnn_path())
    c.layer = "only-0"
    draw_remark(c, "x vale +1 en «llaves», −1 en los singulares y 0 en el resto.")
    c.layer = "stage-1"
    draw_remark(c, "Guarda el plural saturando la tanh, que ahí es casi plana.")
    draw_gradient(c, rf"${RNN_WEIGHT}\,(1 - h^2)$", rnn_path())

    c.origin = (0, 372)
    c.layer = ""
    draw_states(c, "Compuerta", r"$z = 1, 0, 0, \ldots$", gated_path())
    c.layer = "stage-2"
    with_small_z = short(gated_path(SMALL_Z).product, 2)
    draw_remark(c, f"Lo guarda copiando. Con z = {short(SMALL_Z)} aún llegaría {with_small_z}.")
    draw_gradient(c, "$1 - z$", gated_path())
    return c.figure


def draw_states(c: Canvas, name: str, rule: str, path: GradientPath) -> None:
    c.wire((0, 0), (WIDTH, 0), color="muted", width=2, head=False)
    c.text(0, 44, name, size=42, ha="left", weight="bold")
    c.text(240, 46, rule, size=32, ha="left")
    c.text(0, 108, "estado h", "state", 38, ha="left")
    for x, h in zip(COLUMNS, path.states, strict=True):
        c.text(x, 108, short(h, 3), "state", 38)


def draw_remark(c: Canvas, text: str) -> None:
    c.text(COLUMNS[1] - 62, 44, text, size=40, ha="left")


def draw_gradient(c: Canvas, formula: str, path: GradientPath) -> None:
    """An arrow and a factor under each word. The arrow thins as the gradient shrinks."""
    c.text(0, 176, "factor (derivada)", size=38, ha="left")
    c.text(0, 232, formula, size=34, ha="left")
    c.text(WIDTH, 176, "gradiente", size=38, ha="right")
    carried = 1.0
    for x, factor in zip(reversed(COLUMNS[1:]), reversed(path.factors), strict=True):
        c.wire((x + 62, 176), (x - 62, 176), width=2 + 16 * sqrt(carried))
        c.text(x, 232, f"×{short(factor, 2)}", size=40)
        carried *= factor
    c.box(SUBJECT_X, 205, 300, 112)
    c.text(SUBJECT_X, 176, "llega", size=36)
    c.text(SUBJECT_X, 228, short(path.product, 9), size=46, weight="bold")


FIGURES = [gradient_path]
