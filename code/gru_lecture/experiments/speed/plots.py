"""The figure of the speed experiment."""

from math import inf
from statistics import fmean

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from gru_lecture.deck.comparisons import Scores
from gru_lecture.deck.spanish import number
from gru_lecture.experiments.results import Results
from gru_lecture.experiments.speed.findings import library, step_times
from gru_lecture.figures.marks import (
    ROUND_STEPS,
    SCORES_KEY,
    add_caption,
    color_of,
    draw_score,
    number_tick,
)
from gru_lecture.figures.style import blank, panel


def draw_times(ax: Axes, times: Scores, title: str) -> None:
    """One row for each model, with its mean written at the right."""
    for row, (name, values) in enumerate(times.items()):
        color = color_of(name)
        draw_score(ax, row, values, color, gap=0.3, horizontal=True, highest=inf)
        mean = f"{number(fmean(values), 1)} ms"
        beside_row = ax.get_yaxis_transform()
        ax.text(1.02, row, mean, transform=beside_row, va="center", c=color, weight="bold")
    ax.set_title(title)
    ax.set_yticks(range(len(times)), list(times), size=34)
    ax.set_ylim(len(times) - 0.4, -0.5)
    ax.xaxis.set_major_locator(MaxNLocator(4, steps=ROUND_STEPS))
    ax.xaxis.set_major_formatter(number_tick)
    ax.grid(axis="x")


def speed(results: Results) -> Figure:
    figure = blank(520)
    left = panel(figure, 170, 790, 56, 420)
    right = panel(figure, 990, 1610, 56, 420)
    right.sharex(left)
    name = library(results)
    right_title = f"Con {name} desactivado" if name else "Lo mismo, medido otra vez"
    draw_times(left, step_times(results, "default"), "PyTorch tal como viene")
    draw_times(right, step_times(results, "generic"), right_title)
    right.tick_params(labelleft=False)
    left.set_xlim(left=0)
    add_caption(figure, f"Tiempo por lote. {SCORES_KEY}")
    return figure


FIGURES = [speed]
