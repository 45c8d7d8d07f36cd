"""The class's last picture: a simple or a gated cell, by one direction or two."""

from math import sqrt
from statistics import fmean
from typing import NamedTuple

from matplotlib.figure import Figure

from gru_lecture.deck.comparisons import Scores, Values, mean_percent
from gru_lecture.deck.ideas import STEPS, Gain, measure_gains
from gru_lecture.deck.spanish import number
from gru_lecture.figures.canvas import Canvas, Shape

LEFT, RIGHT, TOP, BOTTOM = 420, 1090, 128, 398
PLACES = {
    "RNN": (LEFT, TOP),
    "BiRNN": (RIGHT, TOP),
    "GRU": (LEFT, BOTTOM),
    "BiGRU": (RIGHT, BOTTOM),
}
BASELINE_X = 1585
FEW_POINTS = 3  # a smaller gain is also given as a count of texts


class Baseline(NamedTuple):
    explanation: list[str]  # two short lines
    scores: Values
    stage: int  # the click that shows it


class TestSet(NamedTuple):
    size: int
    noun: str  # what it holds, in the plural


def draw_square(
    scores: Scores, baselines: list[Baseline], test_set: TestSet | None = None
) -> Figure:
    """The scores wait for a click."""
    c = Canvas(474)
    c.text(LEFT, 26, "una dirección", size=44, weight="bold")
    c.text(RIGHT, 26, "dos direcciones", size=44, weight="bold")
    c.text(BASELINE_X, 26, "sin red", size=44, weight="bold")
    for y, (first, second) in [(TOP, ("celda", "simple")), (BOTTOM, ("con", "compuertas"))]:
        c.text(240, y - 26, first, size=44, weight="bold", ha="right")
        c.text(240, y + 26, second, size=44, weight="bold", ha="right")
    boxes = {name: draw_network(c, name, scores) for name in PLACES}
    c.layer = "stage-1"
    for idea in STEPS:
        for gain in measure_gains(scores, idea):
            remark = remark_on(gain, scores, test_set)
            draw_gain(c, gain, remark, boxes[gain.before], boxes[gain.after])
    for row, baseline in enumerate(baselines):
        draw_baseline(c, 156 + 214 * row, baseline)
    return c.figure


def draw_network(c: Canvas, name: str, scores: Scores) -> Shape:
    x, y = PLACES[name]
    c.layer = ""
    box = c.box(x, y, 310, 140, color=name)
    c.text(x, y - 40, name, name, 40, weight="bold")
    c.layer = "only-0"
    c.text(x, y + 24, "¿?", size=70, weight="bold")
    c.layer = "stage-1"
    score = mean_percent(scores[name]) if name in scores else "—"
    c.text(x, y + 24, score, size=70, weight="bold")
    return box


def draw_gain(c: Canvas, gain: Gain, remark: str, before: Shape, after: Shape) -> None:
    """An arrow that is thicker for a larger gain, and dashed if the gain is not clear."""
    width = 4 + 3.5 * sqrt(abs(gain.points)) if gain.clear else 0
    sign = "+" if gain.points > 0 else ""
    points = f"{sign}{number(gain.points, 1)} puntos"
    x = (before.x + after.x) / 2
    y = (before.y + after.y) / 2
    if before.y == after.y:
        c.wire(before.right, after.left, width=width)
        c.text(x, y - 44, points, size=42)
        c.text(x, y + 42, remark, size=36)
    else:
        c.wire(before.bottom, after.top, width=width)
        c.text(x + 40, y - 24 if remark else y, points, size=42, ha="left")
        c.text(x + 40, y + 22, remark, size=36, ha="left")


def remark_on(gain: Gain, scores: Scores, test_set: TestSet | None) -> str:
    """A few words beside a gain that should not be taken at face value."""
    if not gain.clear:
        return "pero varía mucho" if abs(gain.points) >= 1 else "casi igual"
    if test_set is None or abs(gain.points) >= FEW_POINTS:
        return ""
    share = abs(fmean(scores[gain.after]) - fmean(scores[gain.before]))
    return f"son {number(share * test_set.size)} {test_set.noun}"


def draw_baseline(c: Canvas, y: float, baseline: Baseline) -> None:
    c.layer = f"stage-{baseline.stage}"
    first, second = baseline.explanation
    c.box(BASELINE_X, y, 346, 196, color="muted")
    c.text(BASELINE_X, y - 62, first, size=36)
    c.text(BASELINE_X, y - 20, second, size=36)
    c.text(BASELINE_X, y + 48, mean_percent(baseline.scores), size=64, weight="bold")
