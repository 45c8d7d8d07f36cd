"""Drawing primitives, in slide pixels with y downwards. Arrows end on the shapes they join."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, FancyBboxPatch, Polygon
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from gru_lecture.figures.palette import COLORS
from gru_lecture.figures.style import FAINT, WIDTH, Formula, blank, tint

Point = tuple[float, float]


class Shape(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @property
    def left(self) -> Point:
        return self.x - self.w / 2, self.y

    @property
    def right(self) -> Point:
        return self.x + self.w / 2, self.y

    @property
    def top(self) -> Point:
        return self.x, self.y - self.h / 2

    @property
    def bottom(self) -> Point:
        return self.x, self.y + self.h / 2


class Canvas:
    def __init__(self, height: int, width: int = WIDTH) -> None:
        self.figure = blank(height, width)
        self.origin: Point = (0, 0)
        self.layer = ""  # becomes the SVG class of what is drawn next

    def add(self, artist: Artist) -> None:
        flip = Affine2D().translate(*self.origin).scale(1, -1).translate(0, self.figure.bbox.height)
        artist.set(transform=flip, snap=False)
        if self.layer:
            artist.set_gid(f"class:{self.layer}")
        self.figure.add_artist(artist)

    def text(
        self, x: float, y: float, text: str, color: str = "ink", size: float = 36, **options: Any
    ) -> Shape:
        """Words, or a formula between dollars, centred on y by the height of a capital."""
        kind = Text
        if text.startswith("$"):
            kind = Formula
            size *= 1.25
            # mathtext spaces the minus of a subscript as if it stood on the line.
            text = text.replace("{t-1}", r"{t\!-\!1}")
        options = {"ha": "center", "color": COLORS[color], "size": size, "zorder": 5, **options}
        self.add(kind(x, y + 0.3 * size, text, **options))
        return Shape(x, y, 0, 1.5 * size)

    def box(
        self,
        x: float,
        y: float,
        w: float,
        h: float,
        text: str = "",
        color: str = "ink",
        **font: Any,
    ) -> Shape:
        paint: dict[str, Any] = {"fc": tint(COLORS[color]), "ec": COLORS[color], "lw": 3}
        corner = (x - w / 2, y - h / 2)
        self.add(FancyBboxPatch(corner, w, h, "round,pad=0,rounding_size=14", zorder=3, **paint))
        if text:
            self.text(x, y, text, color, **font)
        return Shape(x, y, w, h)

    def patch(self, left: float, top: float, right: float, bottom: float, color: str) -> None:
        """A tinted area behind the drawing, which lights a part of it."""
        size = right - left, bottom - top
        paint = tint(COLORS[color], 0.14)
        self.add(FancyBboxPatch((left, top), *size, "round,pad=0,rounding_size=18", fc=paint, lw=0))

    def operator(self, x: float, y: float, sign: str) -> Shape:
        """A circled "+", or "." for the element-wise product."""
        self.add(Circle((x, y), 30, fc="white", ec=COLORS["ink"], lw=4, zorder=3))
        if sign == "+":
            self.wire((x - 16, y), (x + 16, y), width=4, head=False, zorder=4)
            self.wire((x, y - 16), (x, y + 16), width=4, head=False, zorder=4)
        else:
            self.dot(x, y, radius=7)
        return Shape(x, y, 60, 60)

    def dot(self, x: float, y: float, color: str = "ink", radius: float = 10) -> None:
        self.add(Circle((x, y), radius, fc=COLORS[color], lw=0, zorder=4))

    def wire(
        self,
        *points: Point,
        color: str = "ink",
        width: float = 5,
        head: bool = True,
        zorder: int = 2,
    ) -> None:
        """A line through the points. Width 0 draws it dashed: nothing flows there."""
        path = np.array(points, dtype=float)
        paint = COLORS[color]
        dashes: Any = "-"
        if width == 0:
            paint = FAINT
            dashes = (0, (3, 2))
            width = 4
        if head:
            tip = path[-1].copy()
            along = (tip - path[-2]) / np.linalg.norm(tip - path[-2])
            across = np.array([along[1], -along[0]])
            length = 17 + 1.3 * width
            base = tip - length * along
            wing = 0.52 * length * across
            self.add(Polygon([tip, base - wing, base + wing], fc=paint, lw=0, zorder=zorder))
            path[-1] = base + along  # the line ends just inside its head
        line = Line2D(path[:, 0], path[:, 1], c=paint, lw=width, ls=dashes, zorder=zorder)
        line.set_solid_capstyle("butt")
        self.add(line)
