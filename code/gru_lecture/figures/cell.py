"""One drawing of the GRU cell, which the class builds a part at a time; and the LSTM."""

from matplotlib.figure import Figure

from gru_lecture.deck.markdown import tex
from gru_lecture.figures.canvas import Canvas, Point, Shape

RAIL, MIDDLE, LOW, BOTTOM = 80, 270, 450, 610  # rows
FORK, MIX = 200, 880  # columns
INPUTS = r"$[h_{t-1},\,x_t]$"


def draw_proposal(c: Canvas) -> Shape:
    """Draw the candidate's tanh, fed by the word. Returns its box."""
    tanh = c.box(640, LOW, 150, 84, r"$\tanh$", "candidate")
    word = c.text(640, BOTTOM, "$x_t$")
    c.wire(word.top, tanh.bottom)
    return tanh


def draw_candidate(c: Canvas, source: list[Point], past: float = 5, gate: str = "") -> Shape:
    """Draw the way from h, at `source`, through the reset gate to the tanh. Returns the tanh.

    `past` is the width of the wire after the gate, and `gate` is the gate's layer.
    """
    layer = c.layer
    tanh = draw_proposal(c)
    c.layer = gate
    product = c.operator(400, LOW, ".")
    sigmoid = c.box(400, BOTTOM, 110, 84, r"$\sigma$", "reset")
    c.wire(*source, product.left, color="state")
    c.text(150, BOTTOM, INPUTS, size=32)
    c.wire((265, BOTTOM), sigmoid.left)
    c.wire(sigmoid.top, product.bottom, color="reset")
    c.text(360, 522, "$r_t$", "reset")
    c.layer = gate or "flow-past"
    c.wire(product.right, tanh.left, color="state", width=past)
    c.layer = layer
    return tanh


def draw_mix(
    c: Canvas, h: Point, z: Point, h_tilde: Point, widths: tuple[float, float], torch: bool = False
) -> None:
    """Draw how z mixes the old state and the candidate, which come from these three points.

    `widths` are those of what is kept and what is written. PyTorch's z is the lecture's 1 - z.
    """
    layer = c.layer
    keep = c.operator(MIX, RAIL, ".")
    write = c.operator(MIX, LOW, ".")
    plus = c.operator(1050, RAIL, "+")
    c.wire(h, keep.left, color="state")
    c.wire(h_tilde, write.left, color="candidate")
    c.wire(z, (MIX, MIDDLE), color="update", head=False)
    c.dot(MIX, MIDDLE, "update")
    c.wire((MIX, MIDDLE), keep.bottom, color="update")
    c.wire((MIX, MIDDLE), write.top, color="update")
    c.box(MIX, 340 if torch else 195, 130, 62, "$1-z$", "update", size=32)
    c.wire(plus.right, (1160, RAIL), color="state")
    c.text(1200, RAIL, "$h_t$", "state")
    c.layer = f"{layer} flow-kept"
    c.wire(keep.right, plus.left, color="state", width=widths[0])
    c.layer = f"{layer} flow-written"
    c.wire(write.right, (plus.x, LOW), plus.bottom, color="candidate", width=widths[1])
    c.layer = layer


def cell_begun() -> Figure:
    """The widget shows one of its two layers: the candidate replaces the state, or joins it."""
    c = Canvas(470, 570)
    c.origin = (-665, -30)
    c.text(745, LOW, r"$\tilde{h}_t$", "candidate")
    c.layer = "overwriting"
    c.wire((785, LOW), (1050, LOW), (1050, RAIL), (1160, RAIL), color="candidate", width=13)
    c.text(1200, RAIL, "$h_t$", "state")
    c.layer = "mixing"
    c.text(725, RAIL, "$h_{t-1}$", "state")
    c.text(755, MIDDLE, "$z$", "update")
    draw_mix(c, (785, RAIL), (785, MIDDLE), (785, LOW), (5, 5))
    return c.figure


def update_gate() -> Figure:
    """Three values of z, and on a click what chooses them."""
    c = Canvas(620)
    cases = [
        (r"$z_t \approx 0$", "copiar", (14, 0), "la llave de las", "puertas"),
        (f"$z_t = {tex(0.5)}$", "mezclar", (7, 7), "", ""),
        (r"$z_t \approx 1$", "reemplazar", (0, 14), "las", "puertas"),
    ]
    for k, (value, meaning, widths, before, word) in enumerate(cases):
        c.origin = (592 * k - 655, 75)
        c.layer = ""
        c.text(910, -40, value, "update", 38, ha="right")
        c.text(940, -40, meaning, "update", 44, ha="left", weight="bold")
        c.text(725, RAIL, "$h_{t-1}$", "state")
        c.text(930, MIDDLE + 10, "$z_t$", "update")
        c.text(745, LOW, r"$\tilde{h}_t$", "candidate")
        draw_mix(c, (785, RAIL), (795, MIDDLE), (785, LOW), widths)
        if word:
            x = 1000 - 50 * k
            c.text(x, 520, f"«{before}", size=42, ha="right")
            c.text(x + 10, 520, f"{word}»", size=42, ha="left", weight="bold")
        c.layer = "stage-1"
        gate = c.box(755, MIDDLE, 84, 72, r"$\sigma$", "update")
        c.wire(c.text(755, 372, INPUTS, size=28).top, gate.bottom)
    return c.figure


def reset_gate() -> Figure:
    """One phrase needs the past and another is misled by it. A click adds the gate for both."""
    c = Canvas(470)
    cases = [
        ("No es", 440, "opinión positiva: el pasado hace falta", 1),
        ("No es caro. Es", 520, "opinión negativa: el pasado, positivo, estorba", 0),
    ]
    for k, (past_words, x, need, r) in enumerate(cases):
        c.origin = (910 * k, -190)
        c.layer = ""
        c.text(x, 222, f"«{past_words}", size=50, ha="right")
        c.text(x + 12, 222, "malo»", size=50, ha="left", weight="bold")
        c.text(430, 284, need, "candidate", 42)
        c.text(80, LOW, "$h_{t-1}$", "state")
        tanh = draw_candidate(c, [(145, LOW)], past=12 * r, gate="stage-1")
        c.wire(tanh.right, (780, LOW), color="candidate")
        c.text(815, LOW, r"$\tilde{h}_t$", "candidate")
        c.layer = "only-0"
        c.wire((145, LOW), tanh.left, color="state")
        c.layer = "stage-1"
        c.text(380, 375, rf"$r_t \approx {r}$", "reset", 40, ha="right")
        c.text(405, 375, "lo usa" if r else "lo ignora", "reset", 44, ha="left", weight="bold")
    return c.figure


def draw_mix_with_names(c: Canvas, torch: bool = False) -> None:
    c.text(60, RAIL, "$h_{t-1}$", "state")
    c.text(750, MIDDLE - 36, r"$z_t^{\,\mathrm{torch}}$" if torch else "$z_t$", "update")
    c.text(760, LOW - 42, r"$\tilde{h}_t$", "candidate")
    draw_mix(c, (125, RAIL), (695, MIDDLE), (715, LOW), (5, 5), torch)


def draw_update_gate(c: Canvas) -> None:
    gate = c.box(640, MIDDLE, 110, 84, r"$\sigma$", "update")
    c.text(390, MIDDLE, INPUTS, size=32)
    c.wire((505, MIDDLE), gate.left)


def whole_cell(torch: bool = False, layers: tuple[str, ...] = ("", "", "", "")) -> Canvas:
    mix_layer, update_layer, reset_layer, candidate_layer = layers
    c = Canvas(670, 1240)
    c.layer = mix_layer
    draw_mix_with_names(c, torch)
    c.layer = update_layer
    draw_update_gate(c)
    c.layer = reset_layer
    c.dot(FORK, RAIL, "state")
    c.layer = candidate_layer
    draw_candidate(c, [(FORK, RAIL), (FORK, LOW)], gate=reset_layer)
    return c


def cell() -> Figure:
    return whole_cell().figure


def cell_in_stages() -> Figure:
    """Each click adds a part, as its equation appears."""
    c = whole_cell(layers=("stage-0", "stage-1", "stage-2", "stage-3"))
    parts = {
        "state": (807, 25, 1238, 505),
        "update": (260, 195, 795, 335),
        "reset": (30, 385, 480, 668),
        "candidate": (540, 365, 795, 668),
    }
    for stage, (color, edges) in enumerate(parts.items()):
        c.layer = f"stage-{stage}"
        c.patch(*edges, color)
    return c.figure


def live_cell(torch: bool) -> Figure:
    """The cell with a place for each number; the widget fills them in."""
    c = whole_cell(torch)
    for name, x, y, color in [
        ("h", 60, 140, "state"),
        ("x", 730, BOTTOM, "ink"),
        ("r", 465, 524, "reset"),
        ("z", 755, MIDDLE + 38, "update"),
        ("past", 492, LOW - 44, "state"),
        ("candidate", 780, LOW + 42, "candidate"),
        ("kept", 965, 26, "state"),
        ("written", 980, LOW + 42, "candidate"),
        ("next", 1180, 140, "state"),
    ]:
        c.layer = f"value-{name}"
        c.text(x, y, "·", color, 38, weight="bold")
    return c.figure


def cell_live() -> Figure:
    return live_cell(torch=False)


def cell_live_torch() -> Figure:
    return live_cell(torch=True)


def cell_pass() -> Figure:
    """The cell with no reset, and a place for the two numbers of each vector and for the word."""
    c = Canvas(670, 1240)
    draw_mix_with_names(c)
    draw_update_gate(c)
    draw_proposal(c)
    for name, x, y, color in [
        ("h", 60, 140, "state"),
        ("z", 760, MIDDLE + 36, "update"),
        ("candidate", 780, LOW + 40, "candidate"),
        ("next", 1170, 140, "state"),
    ]:
        for unit in 0, 1:
            c.layer = f"value-{name}-{unit}"
            c.text(x, y + 42 * unit, "·", color, 40, weight="bold")
    c.layer = "value-word"
    c.text(690, BOTTOM + 8, "·", size=54, ha="left", weight="bold")
    return c.figure


def lstm_cell() -> Figure:
    """In the style of the GRU: the memory runs along the top, and each gate scales one wire."""
    c = Canvas(600, 1000)
    keep = c.operator(270, RAIL, ".")
    plus = c.operator(550, RAIL, "+")
    write = c.operator(550, MIDDLE, ".")
    show = c.operator(830, MIDDLE, ".")
    squash = c.box(830, 168, 140, 62, r"$\tanh$", size=32)
    c.text(60, RAIL, "$c_{t-1}$")
    c.text(965, RAIL, "$c_t$")
    c.text(965, MIDDLE, "$h_t$", "state")
    c.text(410, 36, "memoria", size=38, weight="bold")
    c.wire((125, RAIL), keep.left, width=11)
    c.wire(keep.right, plus.left, width=11)
    c.wire(plus.right, (930, RAIL), width=11)
    c.dot(830, RAIL, radius=13)
    c.wire((830, RAIL), squash.top)
    c.wire(squash.bottom, show.top)
    c.wire(show.right, (930, MIDDLE), color="state")
    c.wire(write.top, plus.bottom, color="candidate")
    c.text(105, 515, INPUTS, size=32)
    c.wire((215, 515), (830, 515), head=False)
    for x, name, symbol, route in [
        (270, "olvido", "$f_t$", [keep.bottom]),
        (450, "entrada", "$i_t$", [(450, MIDDLE), write.left]),
        (650, "candidato", r"$\tilde{c}_t$", [(650, MIDDLE), write.right]),
        (830, "salida", "$o_t$", [show.bottom]),
    ]:
        if name == "candidato":
            color = "candidate"
            block = c.box(x, 425, 140, 76, r"$\tanh$", color)
        else:
            color = "ink"
            block = c.box(x, 425, 100, 76, r"$\sigma$", color)
        c.wire((x, 515), block.bottom)
        c.wire(block.top, *route, color=color)
        c.text(x - 36, 345, symbol, color)
        c.text(x, 565, name, color, 38, weight="bold")
    return c.figure


FIGURES = [
    lstm_cell,
    cell_begun,
    cell,
    cell_in_stages,
    cell_live,
    cell_live_torch,
    cell_pass,
    reset_gate,
    update_gate,
]
