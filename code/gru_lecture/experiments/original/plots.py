"""The figures of the original class's experiment."""

from statistics import fmean

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from gru_lecture.experiments.original.findings import (
    embedding_parameters,
    original_scores,
    parameters,
)
from gru_lecture.experiments.results import Results
from gru_lecture.figures.marks import (
    CURVES_KEY,
    ROUND_STEPS,
    SCORES_KEY,
    add_caption,
    color_of,
    draw_curves,
    draw_score,
    name_lines,
    number_tick,
    percent_tick,
)
from gru_lecture.figures.palette import COLORS
from gru_lecture.figures.style import blank, panel


def validation_curves(results: Results) -> Figure:
    settings = results.settings.original
    figure = blank(660, 1000)
    ax = panel(figure, 150, 840, 30, 510)
    epochs = range(1, settings.training.epochs + 1)
    ends = {}
    for variant in settings.variants:
        curves = results.values("original", variant, "curve")
        ends[variant] = draw_curves(ax, epochs, curves, variant)
    ax.set(xlabel="época", ylabel="exactitud en validación")
    ax.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=ROUND_STEPS))
    ax.yaxis.labelpad = 0
    name_lines(ax, ends)
    add_caption(figure, CURVES_KEY)
    return figure


def accuracy_against_parameters(results: Results) -> Figure:
    figure = blank(620)
    ax = panel(figure, 170, 1740, 20, 470)
    scores = original_scores(results)
    sizes = {variant: parameters(results, variant) for variant in scores}
    embedding = embedding_parameters(results)
    span = max(sizes.values()) - embedding
    for variant, values in scores.items():
        color = color_of(variant)
        draw_score(ax, sizes[variant], values, color, gap=-0.013 * span, horizontal=False)
        x = sizes[variant] + 0.012 * span
        ax.text(x, fmean(values), variant, c=color, weight="bold", va="center", size=36)
    ax.axvline(embedding, c=COLORS["muted"], lw=3, ls="--")
    ax.text(embedding + 0.008 * span, 0.93, "solo el embedding", transform=ax.get_xaxis_transform())
    ax.set(xlabel="parámetros del modelo completo", ylabel="exactitud en validación")
    ax.set_xlim(embedding - 0.03 * span, embedding + 1.13 * span)
    ax.xaxis.set_major_locator(MaxNLocator(5))
    ax.xaxis.set_major_formatter(number_tick)
    ax.yaxis.set_major_locator(MaxNLocator(5, steps=ROUND_STEPS))
    ax.yaxis.set_major_formatter(percent_tick)
    ax.grid(axis="y")
    add_caption(figure, SCORES_KEY)
    return figure


FIGURES = [validation_curves, accuracy_against_parameters]
