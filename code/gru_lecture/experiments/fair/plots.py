"""Its plots."""

from statistics import fmean

from matplotlib.figure import Figure

from gru_lecture.deck.spanish import percent
from gru_lecture.experiments.fair.findings import baseline_scores, chosen_scores, fair_scores, label
from gru_lecture.experiments.fair.plan import READOUTS
from gru_lecture.experiments.results import Results
from gru_lecture.figures.marks import (
    KEY,
    PERCENT,
    caption,
    points,
    rows,
)
from gru_lecture.figures.palette import COLORS
from gru_lecture.figures.style import blank, panel


def fair_comparison(results: Results) -> Figure:
    figure = blank(660)
    panels = [panel(figure, left, left + 570, 56, 566) for left in (330, 1080)]
    panels[1].sharex(panels[0])
    baselines = baseline_scores(results)
    for ax, readout in zip(panels, READOUTS, strict=True):
        scores = fair_scores(results, readout) | baselines
        rows(ax, scores, points, label if ax is panels[0] else None)
        ax.axvline(fmean(baselines["naive_bayes"]), c=COLORS["muted"], lw=2, ls="--")
        ax.axhline(len(scores) - len(baselines) - 0.4, c=COLORS["muted"], lw=1)
        ax.set_title(f"Con {'el' if readout == 'last' else 'la'} {label(readout)}")
        ax.xaxis.set_major_formatter(PERCENT)
    caption(figure, f"Exactitud en prueba. {KEY}")
    return figure


def fair_summary(results: Results) -> Figure:
    figure, bayes = blank(560), baseline_scores(results)["naive_bayes"]
    ax = panel(figure, 240, 1600, 10, 450)
    rows(ax, chosen_scores(results) | {"naive_bayes": bayes}, lambda mean: percent(mean, 1), label)
    ax.axvline(fmean(bayes), c=COLORS["ink"], lw=3, ls="--")
    ax.xaxis.set_major_formatter(PERCENT)
    caption(figure, f"Exactitud en prueba. {KEY}")
    return figure


FIGURES = [fair_comparison, fair_summary]
