"""Its plots."""

from statistics import fmean

import numpy as np
from matplotlib.figure import Figure

from gru_lecture.experiments.agreement.findings import (
    compared,
    distracted,
    label,
    learnt,
    log_gradients,
    runs,
)
from gru_lecture.experiments.agreement.grammar import EXAMPLES, SHOWN
from gru_lecture.experiments.agreement.plan import DISTRACTORS
from gru_lecture.experiments.results import Results
from gru_lecture.figures.marks import (
    CURVES_KEY,
    PERCENT,
    caption,
    color_of,
    curves,
    name_lines,
    tally,
)
from gru_lecture.figures.palette import COLORS
from gru_lecture.figures.style import blank, panel, tint

MARKER = "#faf0d9"  # behind the subject, as in the laboratory


def agreement_curves(results: Results) -> Figure:
    figure, s = blank(720), results.settings.agreement
    ax, ends = panel(figure, 190, 1620, 20, 560), {}
    steps = range(0, s.lesson.steps + 1, s.lesson.stride)
    for model in "RNN", "GRU":
        ends[model] = curves(ax, steps, [run["curve"] for run in runs(results, model)], model)
    ax.set(xlabel="lotes de entrenamiento", ylabel="acierto en oraciones nuevas")
    name_lines(ax, ends)
    caption(figure, f"Con {s.opening} complementos entre el sujeto y el verbo. {CURVES_KEY}")
    return figure


def agreement_distances(results: Results) -> Figure:
    figure, s = blank(620), results.settings.agreement
    ax = panel(figure, 380, 1740, 60, 500)
    counts = {m: {D: len(learnt(results, m, D)) for D in s.distances} for m in compared(results)}
    tally(ax, counts, s.seeds, label)
    ax.set_title(f"En cuántas ejecuciones aprende, de {s.seeds}")
    ax.set_xlabel("complementos entre el sujeto y el verbo")
    return figure


def learnt_gate(results: Results) -> Figure:
    words = ["la(s)", "llave(s)", *EXAMPLES[0].split()[2:]]
    figure, t = blank(620), np.arange(len(words))
    for model, top, name in ("GRU", 60, "Con\npenalización"), ("GRU-free", 325, "Sin ella"):
        ax = panel(figure, 350, 1750, top, top + 170)
        for plural, number in enumerate(("sujeto singular", "sujeto plural")):
            gates, at = [run["z"][plural] for run in runs(results, model)], t + 0.4 * plural - 0.2
            means, fill = (
                [*map(fmean, zip(*gates, strict=True))],
                tint(COLORS["update"], 0.5 * plural),
            )
            ax.bar(at, means, 0.36, label=number, color=fill, ec=COLORS["update"], lw=2)
            for shift, z in zip(np.linspace(-0.12, 0.12, len(gates)), gates, strict=True):
                ax.plot(at + shift, z, "o", c=COLORS["update"], ms=8, mew=0, clip_on=False)
        ax.set(ylim=(0, 1), xlim=(-0.5, len(t) - 0.5), yticks=[0, 1])
        ax.set_xticks(t, words, size=44)
        ax.set_ylabel("z", color=COLORS["update"], size=48, weight="bold", rotation=0, va="center")
        figure.text(0, 1 - (top + 85) / 620, name, size=42, weight="bold", va="center")
    figure.legend(*ax.get_legend_handles_labels(), ncols=2, frameon=False, borderaxespad=0)
    caption(figure, "Unidad más necesaria. Cada punto es una ejecución; la barra, su media.")
    return figure


def agreement_gradients(results: Results) -> Figure | None:
    s = results.settings.agreement
    if not s.rule:
        return None
    figure, words, decades = blank(760), SHOWN.split(), 4
    widths = np.array([len(word) + 1.6 for word in words])
    at, subject = widths.cumsum() - widths / 2, words.index("las")
    for model, top in ("GRU", 60), ("RNN", 400):
        ax = panel(figure, 300, 1750, top, top + 260)
        before, after = (np.array(log_gradients(results, model, k)) for k in (False, True))
        ax.bar(at, (decades + after).clip(0), 1.8, color=color_of(model))
        ax.axvspan(*widths.cumsum()[[subject - 1, subject + 1]], color=MARKER, zorder=0)
        ax.plot(at, (decades + before).clip(0), ":", c=COLORS["ink"], lw=5)
        ax.set(ylim=(decades, 0), xlim=(0, widths.sum()), yticks=range(decades), yticklabels=[])
        ax.set_xticks(at, words, size=34)
        ax.tick_params(labeltop=True, labelbottom=False)
        ax.grid(axis="y")
        name = f"{label(model)}:\naprende en\n{len(learnt(results, model))} de {s.seeds}"
        figure.text(0, 1 - (top + 130) / 760, name, size=42, c=color_of(model), va="center")
    key = "Barra: el gradiente en cada palabra tras entrenar. Línea de puntos: antes."
    figure.text(0.5, 0.07, key, ha="center")
    caption(figure, "Cada raya es un factor de 10. Es la mediana de las ejecuciones en PyTorch.")
    return figure


def agreement_distractors(results: Results) -> Figure | None:
    s = results.settings.agreement
    if not s.rule:
        return None
    figure = blank(620)
    sides = {
        "after": f"Tras el sujeto (entrenó con {s.opening})",
        "before": "Delante (entrenó con 1)",
    }
    for left, (where, title) in zip((170, 860), sides.items(), strict=True):
        ax, ends = panel(figure, left, left + 570, 60, 460), {}
        for model in compared(results):
            if means := distracted(results, model, where):
                ax.plot(means, "o--" if "-" in model else "o-", c=color_of(model), lw=6, ms=13)
                ends[model] = means[-1]
        ax.set(title=title, xlabel="distractores", ylim=(0, 1.04), yticks=[0, 0.5, 1])
        ax.set_xticks(range(len(DISTRACTORS)), map(str, DISTRACTORS))
        ax.yaxis.set_major_formatter(PERCENT)
        ax.grid(axis="y")
    figure.axes[0].set_ylabel("aciertos", labelpad=0)
    name_lines(ax, ends, label)
    caption(figure, "Media de las ejecuciones que aprendieron la regla. El azar acierta el 50 %.")
    return figure


FIGURES = [
    agreement_curves,
    agreement_distances,
    learnt_gate,
    agreement_gradients,
    agreement_distractors,
]
