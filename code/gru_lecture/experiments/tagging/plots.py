"""Its plots."""

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from gru_lecture.experiments.results import Results
from gru_lecture.experiments.tagging.findings import GROUPS, compared_scores, label
from gru_lecture.figures.marks import KEY, PERCENT, caption, points, rows
from gru_lecture.figures.style import blank, panel


def tagging_accuracy(results: Results) -> Figure:
    figure = blank(560)
    for k, group in enumerate(GROUPS):
        ax = panel(figure, 370 + 470 * k, 720 + 470 * k, 60, 450)
        rows(ax, compared_scores(results, group), points, None if k else label)
        ax.set_title(label(group))
        ax.xaxis.set(major_formatter=PERCENT, major_locator=MaxNLocator(3, steps=[1, 3, 5, 10]))
        ax.margins(x=0.1)
    caption(figure, f"Aciertos en prueba. {KEY}")
    return figure


FIGURES = [tagging_accuracy]
