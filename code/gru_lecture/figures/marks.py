"""What the plots share: scores with their intervals, curves, tallies, captions and ticks."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from gru_lecture.deck.spanish import percent, short
from gru_lecture.deck.stats import interval
from gru_lecture.figures.palette import COLORS
from gru_lecture.figures.style import tint

SCORES_KEY = "Cada punto es una ejecución; el rombo, su media, con el intervalo del 95 %."
CURVES_KEY = "Cada línea fina es una ejecución; la gruesa, su media."
ROUND_STEPS = [1, 2, 5, 10]  # between the ticks of an axis


def color_of(model: str) -> str:
    """The colour of a model such as "GRU" or "GRU-chrono"."""
    return COLORS.get(model.split("-")[0], COLORS["ink"])


def draw_score(
    ax: Axes,
    position: float,
    values: Sequence[float],
    color: str,
    gap: float,
    horizontal: bool,
    highest: float = 1,
) -> None:
    """Draw a mean with its 95% interval, and every seed as a dot, `gap` to one side."""

    def plot(scores: Sequence[float], at: float, **look: Any) -> None:
        positions = [at] * len(scores)
        if horizontal:
            ax.plot(scores, positions, c=color, mew=0, **look)
        else:
            ax.plot(positions, scores, c=color, mew=0, **look)

    mean, margin = interval(values)
    plot([max(0, mean - margin), min(highest, mean + margin)], position, lw=4)
    plot([mean], position, marker="D", ms=16)
    if len(values) > 1:
        plot(values, position + gap, marker="o", ms=11, ls="", alpha=0.55)


def add_caption(figure: Figure, text: str) -> None:
    figure.text(0.5, 10 / figure.bbox.height, text, ha="center", size=30, color=COLORS["muted"])


def name_lines(ax: Axes, ends: dict[str, float], label: Callable[[str], str] = str) -> None:
    """Write each line's name at its right end, moved up where two would touch."""
    low, high = ax.get_ylim()
    line_height = 42 / ax.bbox.height
    y = -1.0
    for name in sorted(ends, key=lambda name: ends[name]):
        end = (ends[name] - low) / (high - low)
        y = max(end, y + line_height)
        color = color_of(name)
        ax.annotate(
            label(name),
            xy=(1 - ax.get_xmargin(), end),
            xytext=(1.04, y),
            xycoords="axes fraction",
            arrowprops={"arrowstyle": "-", "color": color, "lw": 2, "relpos": (0, 0.5)},
            color=color,
            weight="bold",
            va="center",
        )


def draw_tally(ax: Axes, counts: dict[str, dict[int, int]], seeds: int) -> None:
    """How many seeds succeed: a row for each model, and a column for each distance."""
    ink = COLORS["ink"]
    for row, by_distance in enumerate(counts.values()):
        for column, count in enumerate(by_distance.values()):
            most_succeed = count > seeds / 2
            fill = ink if most_succeed else tint(ink, 0.05 + 0.4 * count / seeds)
            ax.bar(column, 0.9, 0.95, row - 0.45, color=fill)
            look = {"c": "white" if most_succeed else ink, "weight": "bold" if count else "normal"}
            ax.text(column, row, str(count), look, ha="center", va="center_baseline", size=44)
    distances = [str(distance) for distance in next(iter(counts.values()))]
    ax.set_xticks(range(len(distances)), distances, size=38)
    ax.set_yticks(range(len(counts)), list(counts), size=38)
    ax.set(xlim=(-0.5, len(distances) - 0.5), ylim=(len(counts) - 0.5, -0.5))
    ax.spines[:].set_visible(False)


def draw_curves(
    ax: Axes, x: Sequence[float], seeds: Sequence[Sequence[float]], model: str
) -> float:
    """Draw each seed's accuracy as a thin line, and their mean as a thick one. Returns its end."""
    for curve in seeds:
        ax.plot(x[: len(curve)], curve, c=color_of(model), lw=1.5, alpha=0.3)
    mean = [fmean(column) for column in zip(*seeds, strict=False)]
    ax.plot(x[: len(mean)], mean, c=color_of(model), lw=6, ls="--" if "Bi" in model else "-")
    ax.yaxis.set_major_locator(MaxNLocator(6, steps=ROUND_STEPS))
    ax.yaxis.set_major_formatter(percent_tick)
    ax.grid(axis="y")
    return mean[-1]


def number_tick(value: float, _position: float) -> str:
    return short(value)


def percent_tick(share: float, _position: float) -> str:
    if share > 1.0001:  # an axis may run past 100% to leave a margin
        return ""
    is_whole = round(1000 * share) % 10 == 0
    return percent(share, 0 if is_whole else 1)
