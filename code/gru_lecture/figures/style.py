"""The look of the figures. One point is one pixel of a 1920×1080 slide."""

from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.text import Text

from gru_lecture.figures.palette import COLORS

WIDTH = 1760  # of a slide, between its margins
FAINT = "#9aa7ae"
STYLE: dict[Any, Any] = {
    "figure.figsize": (WIDTH / 72, 660 / 72),
    "figure.dpi": 72,
    "font.size": 32,
    "mathtext.fontset": "cm",
    "svg.fonttype": "none",
    "text.color": COLORS["ink"],
    "axes.edgecolor": COLORS["muted"],
    "axes.labelcolor": COLORS["ink"],
    "axes.labelpad": 14,
    "axes.linewidth": 2,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 36,
    "axes.titleweight": "bold",
    "axes.titlepad": 20,
    "axes.axisbelow": True,
    "grid.color": "#e3e8eb",
    "grid.linewidth": 2,
    "xtick.color": COLORS["ink"],
    "ytick.color": COLORS["ink"],
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "xtick.major.pad": 12,
    "ytick.major.pad": 12,
}


class Formula(Text):
    """Drawn as outlines, since a browser has no Computer Modern. Words stay real text."""

    def draw(self, renderer: Any) -> None:
        with mpl.rc_context({"svg.fonttype": "path"}):
            super().draw(renderer)


def tint(color: str, strength: float = 0.12) -> tuple[float, ...]:
    """The colour mixed with white, to fill a shape behind text."""
    return tuple(1 - strength * (1 - channel) for channel in to_rgb(color))


def blank(height: int, width: int = WIDTH) -> Figure:
    return Figure(figsize=(width / 72, height / 72), dpi=72)


def panel(figure: Figure, left: float, right: float, top: float, bottom: float) -> Axes:
    """Axes between these edges, in pixels from the top left corner."""
    W, H = figure.bbox.size
    return figure.add_axes((left / W, 1 - bottom / H, (right - left) / W, (bottom - top) / H))
