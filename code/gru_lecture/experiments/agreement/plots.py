"""The figures of the agreement experiment."""

from matplotlib.figure import Figure

from gru_lecture.deck.spanish import percent
from gru_lecture.experiments.agreement.findings import NAMES, count_successes, swap_shares
from gru_lecture.experiments.results import Results
from gru_lecture.figures.canvas import Canvas
from gru_lecture.figures.marks import draw_tally
from gru_lecture.figures.style import blank, panel


def agreement_distances(results: Results) -> Figure:
    """How many networks of each cell learn, by distance. The counts wait for a click."""
    seeds = results.settings.agreement.seeds
    figure = blank(600)
    ax = panel(figure, 380, 1740, 60, 480)
    draw_tally(ax, {name: count_successes(results, cell) for cell, name in NAMES.items()}, seeds)
    for artist in [*ax.patches, *ax.texts]:
        artist.set_gid("class:stage-1")
    ax.set_title(f"Cuántos entrenamientos aprenden la regla, de {seeds}")
    ax.set_xlabel("complementos entre el sujeto y el verbo")
    return figure


def unit_swap(results: Results) -> Figure:
    """Two sentences exchange their first unit. On a click, how often the verb follows each unit."""
    c = Canvas(620)
    for subject, y, other_y in [("las llaves", 70, 290), ("la llave", 290, 70)]:
        c.text(0, y, f"«{subject}…", size=50, ha="left")
        before = c.box(400, y, 170, 64, "unidad 1", "state", weight="bold")
        after = c.box(860, y, 170, 64, "unidad 1", "state", weight="bold")
        c.wire(before.right, (540, y), (720, other_y), (775, other_y), color="state", width=7)
        c.wire(after.right, (1020, y), color="state")
        c.text(1040, y, "…de la puerta»", size=50, ha="left")
        c.box(1590, y, 320, 90, "¿está o están?", size=44)
    c.layer = "stage-1"
    places = [(440, "primera"), (1320, "segunda")]
    for (x, ordinal), share in zip(places, swap_shares(results), strict=False):
        c.text(x, 430, f"Si intercambiamos la {ordinal} unidad,", size=42)
        c.text(x, 490, "se intercambian los verbos en el", size=42)
        c.text(x, 560, percent(share), "state", 76, weight="bold")
    return c.figure


FIGURES = [agreement_distances, unit_swap]
