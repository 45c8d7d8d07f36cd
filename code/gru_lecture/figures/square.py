"""The class's last picture: a simple or a gated cell, by one direction or two."""

from statistics import fmean

from matplotlib.figure import Figure

from gru_lecture.deck.comparisons import Scores
from gru_lecture.deck.ideas import FOUR, STEPS, gains
from gru_lecture.deck.spanish import number, percent
from gru_lecture.figures.canvas import Canvas

COLUMNS, ROWS = (470.0, 1130.0), (150.0, 460.0)


def square(scores: Scores, baseline: list[str]) -> Figure:
    """The scores wait for a click. The last is the baseline's, which these lines explain."""
    c = Canvas(550)
    for x, name in zip(COLUMNS, ["una dirección", "dos direcciones"], strict=True):
        c.text(x, 30, name, size=44, weight="bold")
    for y, lines in zip(ROWS, [("celda", "simple"), ("con", "compuertas")], strict=True):
        for k, line in enumerate(lines):
            c.text(260, y - 26 + 52 * k, line, size=44, weight="bold", ha="right")
    boxes = {}
    for k, name in enumerate(FOUR):
        x, y, c.layer = COLUMNS[k % 2], ROWS[k // 2], ""
        boxes[name] = c.box(x, y, 340, 160, color=name)
        c.text(x, y - 46, name, name, 40, weight="bold")
        c.layer = "only-0"
        c.text(x, y + 26, "¿?", size=76, weight="bold")
        c.layer = "stage-1"
        score = percent(fmean(scores[name]), 1) if name in scores else "—"
        c.text(x, y + 26, score, size=76, weight="bold")
    steps = [step for idea in STEPS for step in gains(scores, idea)]
    for without, having, points, clear in steps:
        a, b = boxes[without], boxes[having]
        across = a.y == b.y
        ends = (a.right, b.left) if across else (a.bottom, b.top)
        c.wire(*ends, width=clear * (4 + 3.5 * abs(points) ** 0.5))
        x, y = (a.x + b.x) / 2 + 40 * (not across), (a.y + b.y) / 2
        side, color = "center" if across else "left", "ink" if clear else "muted"
        text = f"{'+' * (points > 0)}{number(points, 1)} puntos"
        above = 48 if across else 22 * (not clear)
        c.text(x, y - above, text, color, 44, ha=side, weight=700 if clear else 400)
        doubt = "pero varía mucho" if abs(points) >= 1 else "casi igual"
        c.text(x, y + (44 if across else 26), "" if clear else doubt, color, 38, ha=side)
    c.layer = "stage-2"
    c.box(1625, 305, 266, 470, color="muted")
    for k, line in enumerate(baseline):
        c.text(1625, 125 + 50 * k, line, size=36, weight=400 if k else 700)
    c.text(1625, 470, percent(fmean([*scores.values()][-1]), 1), size=64, weight="bold")
    return c.figure
