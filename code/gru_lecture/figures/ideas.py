"""Diagrams of the ideas behind the cells."""

from itertools import pairwise

from matplotlib.figure import Figure

from gru_lecture.counts import VARIANTS, recurrent_parameters
from gru_lecture.deck.examples import D_h, d
from gru_lecture.deck.spanish import number
from gru_lecture.figures.canvas import Canvas
from gru_lecture.figures.marks import color_of
from gru_lecture.figures.style import blank, panel


def cover() -> Figure:
    """A state that reads the lecture's sentence."""
    c, sentence = Canvas(190, 1640), "Las llaves de la puerta del garaje del vecino…"
    words = sentence.split()
    states = [c.box(70 + 185 * t, 40, 90, 70, color="state") for t in range(len(words))]
    for a, b in pairwise(states):
        c.wire(a.right, b.left, color="state", width=7)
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
    c = Canvas(720)
    c.text(270, 30, "LSTM", "LSTM", 48, weight="bold")
    c.text(1490, 30, "GRU", "GRU", 48, weight="bold")
    rows = [
        ("dos estados", r"$c_t,\ h_t$", "se unen", "un solo estado", "state"),
        ("olvido y entrada", r"$f_t,\ i_t$", "", "actualización", "update"),
        ("candidato", r"$\tilde{c}_t$", "se mantiene", "candidato", "candidate"),
        ("salida", "$o_t$", "desaparece", "", "ink"),
        ("", "", "y se añade una compuerta nueva", "reset", "reset"),
    ]
    for k, (old, symbol, change, new, color) in enumerate(rows):
        y, c.layer = 130 + 132 * k, ""
        if old:
            c.box(270, y, 530, 100)
            c.text(35, y, old, size=42, ha="left")
            c.text(505, y, symbol, size=38, ha="right")
        c.layer = "stage-1" if old else "stage-2"
        if new:
            c.box(1490, y, 530, 100, new, color, size=42)
        if old and new:
            c.wire((535, y), (1225, y), color=color)
            c.text(880, y - 32, change, size=40)
        else:
            c.text(570 if old else 1190, y, change, color, 40, ha="left" if old else "right")
    c.layer = "stage-1"
    c.text(870, 230, "se acoplan:", size=40, ha="right")
    c.text(890, 230, "$f_t = 1 - i_t$", size=34, ha="left")
    return c.figure


def gradient_path() -> Figure:
    """What one step puts in the gradient's way, without the gate and with it."""
    c = Canvas(330)
    for k, name in enumerate(["RNN simple", "Con la compuerta"]):
        c.origin = (920 * k, 0)
        c.text(420, 28, name, size=46, weight="bold")
        c.text(62, 190, "$h_{t-1}$", "state")
        c.text(805, 190, "$h_t$", "state")
        c.wire((760, 115), (130, 115), width=(4, 12)[k])
        c.text(445, 84, "gradiente", size=34)
        if k:
            parts = c.operator(330, 190, "."), c.operator(580, 190, "+")
            c.wire(c.text(330, 305, "$1-z_t$", "update").top, parts[0].bottom, color="update")
            c.wire(
                c.text(580, 305, r"$z_t\,\tilde{h}_t$", "candidate").top,
                parts[1].bottom,
                color="candidate",
            )
        else:
            parts = (
                c.box(310, 190, 170, 84, "matriz", size=38),
                c.box(570, 190, 170, 84, r"$\tanh$"),
            )
            c.wire(c.text(310, 305, "$x_t$").top, parts[0].bottom)
        for ends in (
            ((130, 190), parts[0].left),
            (parts[0].right, parts[1].left),
            (parts[1].right, (765, 190)),
        ):
            c.wire(*ends, color="state", width=7)
    return c.figure


def negation() -> Figure:
    """Four opinions that one number cannot all get right, if a word proposes by itself."""
    c = Canvas(560)
    heads = {620: "la última palabra propone", 1060: "signo correcto"}
    for x, head in heads.items():
        c.text(x, 30, head, "candidate" if x == 620 else "state", 40, weight="bold")
    rows = [("bueno", 1, 1), ("malo", -1, -1), ("no es bueno", 1, -1), ("no es malo", -1, 1)]
    for k, (words, proposed, wanted) in enumerate(rows):
        y, c.layer = 130 + 122 * k, ""
        c.text(0, y, f"«{words}»", size=54, ha="left")
        c.text(620, y, "+1" if proposed > 0 else "−1", "candidate", 60, weight="bold")
        sign = "positivo" if wanted > 0 else "negativo"
        goal = c.box(1060, y, 260, 92, sign, "state", size=46)
        if proposed != wanted:  # the mix lies between the proposal and the state before it
            c.layer = "stage-1"
            c.wire(goal.right, c.box(1540, y, 260, 92, sign, size=46, weight="bold").left)
    why = (
        "Ese signo no sale de la",
        "propuesta, con ninguna z.",
        "«No es» tiene que haber",
        "dejado el estado en:",
    )
    for k, line in enumerate(why):
        c.text(1520, 135 + 50 * k, line, size=40, weight=400 if k < 2 else 700)
    return c.figure


def parameter_bars() -> Figure:
    figure = blank(680)
    ax = panel(figure, 170, 1760, 0, 680)
    counts = [recurrent_parameters(variant, d, D_h) for variant in VARIANTS]
    bars = ax.barh(VARIANTS, counts, 0.7, color=[color_of(variant) for variant in VARIANTS])
    for bar in bars[3:]:  # a bar for each direction
        ax.vlines(bar.get_width() / 2, bar.get_y(), bar.get_y() + 0.7, "white", lw=8)
    labels = [f"{number(count)}  ({count // counts[0]} × RNN)" for count in counts]
    ax.bar_label(bars, labels, padding=16, size=40)
    ax.set(xlim=(0, 1.3 * max(counts)), xticks=[], ylim=(5.5, -0.5))
    ax.tick_params(labelsize=40)
    ax.spines["bottom"].set_visible(False)
    return figure


def small_gru() -> Figure:
    c = Canvas(220, 760)
    keep, write = c.operator(300, 45, "."), c.operator(520, 175, ".")
    plus = c.operator(520, 45, "+")
    c.text(65, 45, "$h_{t-1}$", "state")
    c.text(725, 45, "$h_t$", "state")
    c.text(385, 175, r"$\tilde{h}_t$", "candidate")
    for ends in ((135, 45), keep.left), (keep.right, plus.left), (plus.right, (685, 45)):
        c.wire(*ends, color="state", width=8)
    for ends in ((420, 175), write.left), (write.top, plus.bottom):
        c.wire(*ends, color="candidate")
    c.text(130, 135, "$1-z_t$", "update")
    c.wire((210, 135), (300, 135), keep.bottom, color="update")
    c.text(660, 175, "$z_t$", "update")
    c.wire((625, 175), write.right, color="update")
    return c.figure


FIGURES = [
    agreement,
    lstm_to_gru,
    cover,
    gradient_path,
    negation,
    parameter_bars,
    small_gru,
]
