"""Diagrams of the ideas behind the cells."""

from itertools import pairwise

from matplotlib.figure import Figure

from gru_lecture.counts import VARIANTS, recurrent_parameters, split_variant
from gru_lecture.deck.examples import SENTENCE, D_h, d
from gru_lecture.deck.spanish import number
from gru_lecture.figures.canvas import Canvas
from gru_lecture.figures.marks import color_of
from gru_lecture.figures.style import blank, panel, tint


def cover() -> Figure:
    """A state that reads the running sentence."""
    c = Canvas(190, 1640)
    sentence = " ".join(word for word, _ in SENTENCE)
    words = f"{sentence.capitalize()}…".split()
    states = [c.box(70 + 185 * t, 40, 90, 70, color="state") for t in range(len(words))]
    for before, after in pairwise(states):
        c.wire(before.right, after.left, color="state", width=7)
    for word, state in zip(words, states, strict=True):
        c.wire(c.text(state.x, 160, word, size=42).top, state.bottom, width=4)
    return c.figure


def agreement() -> Figure:
    """The verb and its reason wait for a click."""
    c = Canvas(480)
    modifiers = {"de la puerta": 530, "del garaje": 900, "del vecino": 1240}
    c.text(160, 240, "Las llaves", size=60)
    shapes = [c.text(x, 240, words, size=60) for words, x in modifiers.items()]
    verb = c.box(1600, 240, 310, 110, color="state")
    c.layer = "only-0"
    c.text(1600, 345, "¿está o están?", size=46)
    c.layer = "stage-1"
    subject = c.box(160, 240, 310, 110, color="state")
    c.text(verb.x, verb.y, "están", "state", 60, weight="bold")
    c.wire(subject.top, (subject.x, 90), (verb.x, 90), verb.top, color="state", width=7)
    c.text(880, 40, "hay que conservar el plural", "state", 48, weight="bold")
    for modifier in shapes:
        c.wire((modifier.x, 380), modifier.bottom, color="muted")
    c.wire((shapes[0].x, 380), (shapes[-1].x, 380), color="muted", head=False)
    c.text(880, 430, "y descartar tres singulares", "muted", 48)
    return c.figure


def lstm_to_gru() -> Figure:
    """A click for the three cuts, and another for the gate that is new."""
    c = Canvas(630)
    c.text(270, 28, "LSTM", "LSTM", 48, weight="bold")
    c.text(1490, 28, "GRU", "GRU", 48, weight="bold")
    rows = [116 + 116 * k for k in range(5)]
    lstm_parts = [
        ("dos estados", r"$c_t,\ h_t$"),
        ("olvido y entrada", r"$f_t,\ i_t$"),
        ("candidato", r"$\tilde{c}_t$"),
        ("salida", "$o_t$"),
    ]
    for y, (name, symbol) in zip(rows, lstm_parts, strict=False):
        c.box(270, y, 530, 92)
        c.text(35, y, name, size=42, ha="left")
        c.text(505, y, symbol, size=38, ha="right")
    c.layer = "stage-1"
    gru_parts = [
        ("un solo estado", "state"),
        ("actualización", "update"),
        ("candidato", "candidate"),
    ]
    for y, (name, color) in zip(rows, gru_parts, strict=False):
        part = c.box(1490, y, 530, 92, name, color, size=42)
        c.wire((535, y), part.left, color=color)
    c.text(880, rows[0] - 32, "se unen", size=40)
    c.text(870, rows[1] - 32, "se acoplan:", size=40, ha="right")
    c.text(890, rows[1] - 32, "$f_t = 1 - i_t$", size=34, ha="left")
    c.text(880, rows[2] - 32, "se mantiene", size=40)
    c.text(570, rows[3], "desaparece", size=40, ha="left")
    c.layer = "stage-2"
    c.box(1490, rows[4], 530, 92, "reset", "reset", size=42)
    c.text(1190, rows[4], "y se añade una compuerta nueva", "reset", 40, ha="right")
    return c.figure


def negation() -> Figure:
    """Four opinions that one number cannot all get right, if a word proposes by itself."""
    c = Canvas(560)
    c.text(600, 30, "la última palabra propone", "candidate", 40, weight="bold")
    c.text(1030, 30, "signo correcto", "state", 40, weight="bold")
    rows = [("bueno", 1, 1), ("malo", -1, -1), ("no es bueno", 1, -1), ("no es malo", -1, 1)]
    for k, (words, proposed, wanted) in enumerate(rows):
        y = 130 + 122 * k
        c.layer = ""
        c.text(0, y, f"«{words}»", size=54, ha="left")
        c.text(600, y, "+1" if proposed > 0 else "−1", "candidate", 60, weight="bold")
        sign = "positivo" if wanted > 0 else "negativo"
        goal = c.box(1030, y, 260, 92, sign, "state", size=46)
        if proposed != wanted:  # the mix lies between the proposal and the state before it
            c.layer = "stage-1"
            needed = c.box(1490, y, 260, 92, sign, size=46, weight="bold")
            c.wire(goal.right, needed.left)
    c.layer = "stage-1"
    c.text(1490, 135, "Aquí la propuesta empuja", size=40)
    c.text(1490, 185, "hacia el lado equivocado.", size=40)
    c.text(1490, 235, "Tras «no es», el estado", size=40, weight="bold")
    c.text(1490, 285, "ya tendría que ser…", size=40, weight="bold")
    return c.figure


def parameter_bars() -> Figure:
    """A bar for each variant, in as many pieces as it has directions."""
    figure = blank(680)
    ax = panel(figure, 170, 1760, 0, 680)
    counts = [recurrent_parameters(variant, d, D_h) for variant in VARIANTS]
    for row, (variant, count) in enumerate(zip(VARIANTS, counts, strict=True)):
        cell, bidirectional = split_variant(variant)
        piece = recurrent_parameters(cell, d, D_h)
        color = color_of(variant)
        for left in [0, piece] if bidirectional else [0]:
            bars = ax.barh(row, piece, 0.7, left, fc=tint(color), ec=color, lw=3)
        label = f"{number(count)}  ({count // counts[0]} × RNN)"
        ax.bar_label(bars, [label], padding=16, size=40)
    ax.set(xlim=(0, 1.3 * max(counts)), xticks=[], ylim=(5.5, -0.5))
    ax.set_yticks(range(len(VARIANTS)), VARIANTS, size=40)
    ax.spines["bottom"].set_visible(False)
    return figure


FIGURES = [agreement, lstm_to_gru, cover, negation, parameter_bars]
