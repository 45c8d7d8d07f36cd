"""The figures of the memory experiment."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from gru_lecture.deck.stats import interval
from gru_lecture.experiments.memory.findings import count_successes, label, log_gradient
from gru_lecture.experiments.memory.plan import models
from gru_lecture.experiments.results import Results
from gru_lecture.figures.marks import (
    CURVES_KEY,
    add_caption,
    color_of,
    draw_tally,
    name_lines,
    number_tick,
)
from gru_lecture.figures.style import blank, panel

DASHES = {"": "-", "chrono": "--", "forget": ":"}  # by how the biases start
STEP = 5  # the curves have a point for every so many steps


def recall(results: Results) -> Figure:
    settings = results.settings.memory
    figure = blank(600)
    ax = panel(figure, 280, 1740, 60, 480)
    counts = {label(model): count_successes(results, model) for model in models(settings)}
    draw_tally(ax, counts, settings.seeds)
    ax.set_title(f"En cuántas ejecuciones aprende, de {settings.seeds}")
    ax.set_xlabel("distractores entre el símbolo y la pregunta")
    return figure


def gradient_norms(results: Results) -> Figure:
    figure = blank(660)
    ax = panel(figure, 170, 1470, 50, 510)
    ends = {}
    for model in models(results.settings.memory):
        norms = np.array(log_gradient(results, model))[::STEP]  # (distances, seeds)
        distances = STEP * np.arange(len(norms))
        mean, margin = np.array([interval(seeds) for seeds in norms]).T
        color = color_of(model)
        _, _, biases = model.partition("-")
        ax.plot(distances, norms, c=color, lw=1, alpha=0.5)
        ax.fill_between(distances, mean - margin, mean + margin, fc=color, alpha=0.15)
        ax.plot(distances, mean, c=color, lw=6, ls=DASHES[biases])
        ends[model] = mean[-1]
    ax.set(xlabel="pasos hasta la salida", ylabel="log₁₀ de la norma relativa")
    ax.margins(x=0)
    ax.xaxis.set_major_locator(MaxNLocator(4))
    ax.yaxis.set_major_locator(MaxNLocator(5))
    ax.yaxis.set_major_formatter(number_tick)
    ax.grid(axis="y")
    name_lines(ax, ends, label)
    add_caption(figure, f"{CURVES_KEY} La banda es el intervalo del 95 %.")
    return figure


FIGURES = [recall, gradient_norms]
