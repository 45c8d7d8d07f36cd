"""Its plots."""

from matplotlib.figure import Figure

from gru_lecture.deck.spanish import percent
from gru_lecture.experiments.agreement.findings import NAMES, learnt, swaps
from gru_lecture.experiments.results import Results
from gru_lecture.figures.canvas import Canvas
from gru_lecture.figures.marks import tally
from gru_lecture.figures.style import blank, panel


def agreement_distances(results: Results) -> Figure:
    figure, s = blank(600), results.settings.agreement
    ax = panel(figure, 380, 1740, 60, 480)
    tally(ax, {NAMES[cell]: learnt(results, cell) for cell in NAMES}, s.seeds)
    for count in *ax.patches, *ax.texts:
        count.set_gid("class:stage-1")
    ax.set_title(f"Cuántos entrenamientos aprenden la regla, de {s.seeds}")
    ax.set_xlabel("complementos entre el sujeto y el verbo")
    return figure


def unit_swap(results: Results) -> Figure:
    """Two sentences exchange their first unit. On a click, how often the verb follows each unit."""
    c, shares = Canvas(620), swaps(results)
    for y, other, words in (70, 290, "las llaves"), (290, 70, "la llave"):
        c.text(0, y, f"«{words}…", size=50, ha="left")
        for x in 400, 860:
            first = c.box(x, y, 170, 64, "unidad 1", "state", weight="bold")
        c.wire((485, y), (540, y), (720, other), (775, other), color="state", width=7)
        c.wire(first.right, (1020, y), color="state")
        c.text(1040, y, "…de la puerta»", size=50, ha="left")
        c.box(1590, y, 320, 90, "¿está o están?", size=44)
    c.layer = "stage-1"
    for k, share in enumerate(shares[:2]):
        x, name = 440 + 880 * k, ("primera", "segunda")[k]
        c.text(x, 430, f"Si intercambiamos la {name} unidad,", size=42)
        c.text(x, 490, "se intercambian los verbos en el", size=42)
        c.text(x, 560, percent(share), "state", 76, weight="bold")
    return c.figure


FIGURES = [agreement_distances, unit_swap]
