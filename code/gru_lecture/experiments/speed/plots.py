"""Its plots."""

from math import inf

from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from gru_lecture.deck.spanish import number, short
from gru_lecture.experiments.results import Results
from gru_lecture.experiments.speed.findings import library, step_times
from gru_lecture.figures.marks import KEY, caption, rows
from gru_lecture.figures.style import blank, panel


def speed(results: Results) -> Figure:
    figure, name = blank(520), library(results)
    panels = [panel(figure, left, left + 620, 56, 420) for left in (170, 990)]
    panels[1].sharex(panels[0])
    second = f"Con {name} desactivado" if name else "Lo mismo, medido otra vez"
    titles = {"default": "PyTorch tal como viene", "generic": second}
    for ax, (kernel, title) in zip(panels, titles.items(), strict=True):
        rows(
            ax,
            step_times(results, kernel),
            lambda ms: f"{number(ms, 1)} ms",
            str if ax is panels[0] else None,
            top=inf,
        )
        ax.set_title(title)
        ax.xaxis.set_major_formatter(FuncFormatter(lambda n, _: short(n)))
    panels[0].set_xlim(left=0)
    caption(figure, f"Tiempo por lote. {KEY}")
    return figure


FIGURES = [speed]
