"""Its plots."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from gru_lecture.deck.spanish import short
from gru_lecture.deck.stats import interval
from gru_lecture.experiments.memory.findings import label, log_gradient, recall_scores, solved
from gru_lecture.experiments.memory.plan import models
from gru_lecture.experiments.results import Results
from gru_lecture.figures.marks import (
    CURVES_KEY,
    caption,
    color_of,
    name_lines,
    tally,
)
from gru_lecture.figures.style import blank, panel

DASHES = {"": "-", "chrono": "--", "forget": ":"}


def recall(results: Results) -> Figure:
    figure, settings = blank(600), results.settings.memory
    ax = panel(figure, 280, 1740, 60, 480)
    counts = {
        label(model): {
            T: solved(results, runs) for T, runs in recall_scores(results, model).items()
        }
        for model in models(settings)
    }
    tally(ax, counts, settings.seeds)
    ax.set_title(f"En cuántas ejecuciones aprende, de {settings.seeds}")
    ax.set_xlabel("distractores entre el símbolo y la pregunta")
    return figure


def gradient_norms(results: Results) -> Figure:
    figure = blank(660)
    ax, ends = panel(figure, 170, 1470, 50, 510), {}
    for model in models(results.settings.memory):
        norms = np.array(log_gradient(results, model))[::5]  # (distances, seeds)
        distance, (mean, margin) = 5 * np.arange(len(norms)), np.array([*map(interval, norms)]).T
        ax.plot(distance, norms, c=color_of(model), lw=1, alpha=0.5)
        ax.fill_between(distance, mean - margin, mean + margin, fc=color_of(model), alpha=0.15)
        ax.plot(distance, mean, c=color_of(model), lw=6, ls=DASHES[model.partition("-")[2]])
        ends[model] = mean[-1]
    ax.set(xlabel="pasos hasta la salida", ylabel="log₁₀ de la norma relativa")
    ax.margins(x=0)
    ax.xaxis.set_major_locator(MaxNLocator(4))
    ax.yaxis.set(major_formatter=FuncFormatter(lambda n, _: short(n)), major_locator=MaxNLocator(5))
    ax.grid(axis="y")
    name_lines(ax, ends, label)
    caption(figure, f"{CURVES_KEY} La banda es el intervalo del 95 %.")
    return figure


FIGURES = [recall, gradient_norms]
