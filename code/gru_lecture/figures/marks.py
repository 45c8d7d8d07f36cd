"""How a score is drawn: every seed as a dot, beside the mean and its 95% interval."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from gru_lecture.deck.comparisons import Scores
from gru_lecture.deck.spanish import percent
from gru_lecture.deck.stats import interval
from gru_lecture.figures.palette import COLORS
from gru_lecture.figures.style import tint

KEY = "Cada punto es una ejecución; el rombo, su media, con el intervalo del 95 %."
CURVES_KEY = "Cada línea fina es una ejecución; la gruesa, su media."


def color_of(model: str) -> str:
    return COLORS.get(model.split("-")[0], COLORS["ink"])


def score(
    ax: Axes, at: float, values: Sequence[float], color: str, gap: float, flat: bool, top: float = 1
) -> None:
    """One score, from 0 to `top`, along x if flat or else y. The seeds stand `gap` to one side."""
    mean, margin = interval(values)
    for along, across, look in [
        ([max(0, mean - margin), min(top, mean + margin)], [at, at], {"lw": 4}),
        ([mean], [at], {"marker": "D", "ms": 16}),
        (values, [at + gap] * len(values), {"marker": "o", "ms": 11, "ls": "", "alpha": 0.55}),
    ][: 3 if len(values) > 1 else 2]:
        ax.plot(*((along, across) if flat else (across, along)), c=color, mew=0, **look)  # type: ignore


def rows(
    ax: Axes,
    scores: Scores,
    write: Callable[[float], str],
    label: Callable[[str], str] | None = str,
    top: float = 1,
) -> None:
    """One row for each model, with its mean written at the right."""
    for row, (name, values) in enumerate(scores.items()):
        score(ax, row, values, color_of(name), 0.3, flat=True, top=top)
        text, where = write(interval(values)[0]), ax.get_yaxis_transform()
        ax.text(1.02, row, text, transform=where, va="center", c=color_of(name), weight="bold")
    ax.set_yticks(range(len(scores)), [label(name) if label else "" for name in scores], size=34)
    ax.set_ylim(len(scores) - 0.4, -0.5)
    ax.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    ax.grid(axis="x")


def caption(figure: Figure, text: str) -> None:
    figure.text(0.5, 10 / figure.bbox.height, text, ha="center", size=30, color=COLORS["muted"])


def name_lines(ax: Axes, ends: dict[str, float], label: Callable[[str], str] = str) -> None:
    """Write each line's name at its right end, moved up where two would touch."""
    low, high = ax.get_ylim()
    y = -1.0
    for name in sorted(ends, key=ends.__getitem__):
        y = max((ends[name] - low) / (high - low), y + 42 / ax.bbox.height)
        look: dict[str, Any] = {"c": color_of(name), "weight": "bold", "va": "center"}
        leader = {"arrowstyle": "-", "color": color_of(name), "lw": 2, "relpos": (0, 0.5)}
        end = 1 - ax.get_xmargin(), (ends[name] - low) / (high - low)
        ax.annotate(label(name), end, (1.04, y), "axes fraction", arrowprops=leader, **look)


def tally(ax: Axes, counts: dict[str, dict[int, int]], seeds: int) -> None:
    """How many seeds succeed: a row for each model, and a column for each distance."""
    for row, by_distance in enumerate(counts.values()):
        for column, count in enumerate(by_distance.values()):
            most, color = 2 * count > seeds, COLORS["ink"]
            paint = color if most else tint(color, 0.05 + 0.4 * count / seeds)
            ax.bar(column, 0.9, 0.95, row - 0.45, color=paint)
            look = {
                "c": "white" if most else COLORS["ink"],
                "weight": "bold" if count else "normal",
            }
            ax.text(column, row, str(count), look, ha="center", va="center_baseline", size=44)
    distances = next(iter(counts.values()))
    ax.set_xticks(range(len(distances)), map(str, distances), size=38)
    ax.set_yticks(range(len(counts)), list(counts), size=38)
    ax.set(xlim=(-0.5, len(distances) - 0.5), ylim=(len(counts) - 0.5, -0.5))
    ax.spines[:].set_visible(False)


def curves(ax: Axes, x: Sequence[float], seeds: Sequence[Sequence[float]], model: str) -> float:
    """Each seed's accuracy as a thin line, and their mean as a thick one. Returns its end."""
    for curve in seeds:
        ax.plot(x[: len(curve)], curve, c=color_of(model), lw=1.5, alpha=0.3)
    mean = [fmean(column) for column in zip(*seeds, strict=False)]
    ax.plot(x[: len(mean)], mean, c=color_of(model), lw=6, ls="--" if "Bi" in model else "-")
    ax.yaxis.set(major_formatter=PERCENT, major_locator=MaxNLocator(6, steps=[1, 2, 5, 10]))
    ax.grid(axis="y")
    return mean[-1]


def share_tick(share: float, _: int) -> str:
    """An axis may run past 100% to leave a margin, but names no such share."""
    return percent(share, int(round(1000 * share) % 10 > 0)) if share < 1.0001 else ""


PERCENT = FuncFormatter(share_tick)
