"""The look of the figures, and their SVG form. One point is one pixel of a 1920×1080 slide."""

import io
import re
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
    **{f"{axis}tick.color": COLORS["ink"] for axis in "xy"},
    **{f"{axis}tick.major.size": 0 for axis in "xy"},
    **{f"{axis}tick.major.pad": 12 for axis in "xy"},
}


class Formula(Text):
    """Drawn as outlines, since a browser has no Computer Modern. Words stay real text."""

    def draw(self, renderer: Any) -> None:
        with mpl.rc_context({"svg.fonttype": "path"}):
            super().draw(renderer)


def tint(color: str, strength: float = 0.12) -> tuple[float, ...]:
    return tuple(1 - strength * (1 - channel) for channel in to_rgb(color))


def blank(height: int, width: int = WIDTH) -> Figure:
    return Figure(figsize=(width / 72, height / 72), dpi=72)


def panel(figure: Figure, left: float, right: float, top: float, bottom: float) -> Axes:
    """Axes between these edges, in pixels from the top left corner."""
    W, H = figure.bbox.size
    return figure.add_axes((left / W, 1 - bottom / H, (right - left) / W, (bottom - top) / H))


def to_svg(figure: Figure, name: str) -> str:
    """Compact, the same on every run, and safe to inline beside other figures."""
    buffer = io.StringIO()
    with mpl.rc_context({"svg.hashsalt": name}):
        figure.savefig(buffer, format="svg", transparent=True)
    sizes = [float(text.get_fontsize()) for text in figure.findobj(Text) if text.get_text()]
    W, H = map(round, 72 * figure.get_size_inches())  # in points, whatever its dpi
    svg = buffer.getvalue().split("</defs>", 1)[1]  # after the header and its global style
    for pattern, replacement in [
        (r"<!--.*?-->", ""),
        (r'<g id="class:([^"]*)"', r'<g class="\1"'),
        (r'<g id="[^"]*"', "<g"),
        (r"(?s)<g/>|<g>((?:(?!<g\b).)*?)</g>", r"\1"),  # each would be one more element to style
        (r"xlink:href", "href"),
        (r"font-family:[^;\"]*;? ?", ""),
        (r"font: (\d+ )?([\d.]+px)[^;\"]*", r"font-weight: \1; font-size: \2"),
        (r"font-weight: ; |\stransform=\"rotate\(-?0 [^\"]*\"", ""),
        (r"(?<![(\d])(\d+\.\d\d)\d+", r"\1"),  # scales, which follow a bracket, keep their digits
        (r"\s*\n\s*(?=[^<\s])", " "),
        (r"\s*\n\s*", "\n"),
    ]:
        svg = re.sub(pattern, replacement, svg)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {W:g} {H:g}" width="{W:g}" '
        f'height="{H:g}" font-family="\'Source Sans 3\', sans-serif" stroke-linejoin="round" '
        f'data-smallest-text="{min(sizes, default=32):g}">{svg}'
    )
