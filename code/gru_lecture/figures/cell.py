"""One drawing of the GRU cell, whose two halves are the figures of its gates; and the LSTM."""

from matplotlib.figure import Figure

from gru_lecture.deck.markdown import tex
from gru_lecture.figures.canvas import Canvas, Point

RAIL, MIDDLE, LOW, BOTTOM = 80, 270, 450, 610  # rows
FORK, MIX = 200, 880  # columns
INPUTS = r"$[h_{t-1},\,x_t]$"


def candidate_half(c: Canvas, source: list[Point], past: float = 5, stage: str = "") -> Point:
    """From h, through the reset gate, to the candidate. Returns where the candidate comes out."""
    product = c.operator(400, LOW, ".")
    c.wire(*source, product.left, color="state")
    tanh = c.box(640, LOW, 150, 84, r"$\tanh$", "candidate")
    c.wire(c.text(640, BOTTOM, "$x_t$").top, tanh.bottom)
    c.layer = stage and f"{stage} flow-past"
    c.wire(product.right, tanh.left, color="state", width=past)
    c.layer = stage and "stage-3"
    gate = c.box(400, BOTTOM, 110, 84, r"$\sigma$", "reset")
    c.text(150, BOTTOM, INPUTS, size=32)
    c.wire((265, BOTTOM), gate.left)
    c.wire(gate.top, product.bottom, color="reset")
    c.text(360, 522, "$r_t$", "reset")
    return tanh.right


def mixing_half(
    c: Canvas, h: Point, z: Point, h_tilde: Point, widths: tuple[float, float], torch: bool = False
) -> None:
    """z shares the new state between the old one and the candidate. PyTorch's z is our 1 - z."""
    keep, write = c.operator(MIX, RAIL, "."), c.operator(MIX, LOW, ".")
    plus = c.operator(1050, RAIL, "+")
    c.wire(h, keep.left, color="state")
    c.wire(h_tilde, write.left, color="candidate")
    c.wire(z, (MIX, MIDDLE), color="update", head=False)
    c.dot(MIX, MIDDLE, "update")
    c.wire((MIX, MIDDLE), keep.bottom, color="update")
    c.wire((MIX, MIDDLE), write.top, color="update")
    c.box(MIX, 340 if torch else 195, 130, 62, "$1-z$", "update", size=30)
    c.wire(plus.right, (1160, RAIL), color="state")
    c.text(1200, RAIL, "$h_t$", "state")
    layer = c.layer
    c.layer = layer and f"{layer} flow-kept"
    c.wire(keep.right, plus.left, color="state", width=widths[0])
    c.layer = layer and f"{layer} flow-written"
    c.wire(write.right, (plus.x, LOW), plus.bottom, color="candidate", width=widths[1])


def whole_cell(width: int, torch: bool = False) -> Canvas:
    c = Canvas(670, width)
    c.layer = "stage-0"
    c.text(60, RAIL, "$h_{t-1}$", "state")
    c.text(770, MIDDLE - 36, r"$z_t^{\,\mathrm{torch}}$" if torch else "$z_t$", "update")
    c.text(780, LOW - 42, r"$\tilde{h}_t$", "candidate")
    mixing_half(c, (125, RAIL), (695, MIDDLE), (715, LOW), (5, 5), torch)
    c.layer = "stage-1"
    gate = c.box(640, MIDDLE, 110, 84, r"$\sigma$", "update")
    c.text(390, MIDDLE, INPUTS, size=32)
    c.wire((505, MIDDLE), gate.left)
    c.layer = "stage-2"
    c.dot(FORK, RAIL, "state")
    candidate_half(c, [(FORK, RAIL), (FORK, LOW)], stage="stage-2")
    return c


def cell() -> Figure:
    return whole_cell(1240).figure


def cell_in_stages() -> Figure:
    c = whole_cell(1760)
    steps = [
        ("state", "1. Mezcla", "lo anterior y lo nuevo"),
        ("update", "2. Actualización", "decide la proporción"),
        ("candidate", "3. Candidato", "propone lo nuevo"),
        ("reset", "4. Reset", "filtra el pasado"),
    ]
    for k, (color, name, role) in enumerate(steps):
        c.layer = f"stage-{k}"
        c.text(1340, 70 + 165 * k, name, color, 42, ha="left", weight="bold")
        c.text(1340, 122 + 165 * k, role, ha="left")
    return c.figure


def live_cell(torch: bool) -> Figure:
    """The cell with a place for each number; the widget fills them in."""
    c = whole_cell(1240, torch)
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
    """The cell with a place for the two numbers of each vector, and for the word."""
    c = whole_cell(1240)
    for name, x, y, color in [
        ("h", 60, 140, "state"),
        ("r", 490, 502, "reset"),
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


def reset_gate() -> Figure:
    c = Canvas(560)
    cases = [
        (
            r"$r_t \approx 1$",
            "consulta el pasado",
            12,
            "las llaves de la puerta",
            "«puerta», sabe que ya hay sujeto",
        ),
        (
            r"$r_t \approx 0$",
            "ignora el pasado",
            0,
            "…están aquí. El tren",
            "«El», propone sin mirar atrás",
        ),
    ]
    for k, (value, meaning, past, words, effect) in enumerate(cases):
        c.origin = (910 * k, -270)
        c.text(290, 310, value, "reset", 40, ha="right")
        c.text(320, 310, meaning, "reset", 44, ha="left", weight="bold")
        c.text(80, LOW, "$h_{t-1}$", "state")
        c.wire(candidate_half(c, [(145, LOW)], past), (780, LOW), color="candidate")
        c.text(815, LOW, r"$\tilde{h}_t$", "candidate")
        c.text(425, 740, f"«{words}»", size=40)
        c.text(425, 795, f"al leer {effect}", "muted", 38)
    return c.figure


def update_gate() -> Figure:
    c = Canvas(660)
    cases = [
        (r"$z_t \approx 0$", "copiar", (14, 0), "en «puerta», conserva el plural"),
        (f"$z_t = {tex(0.5)}$", "mezclar", (7, 7), "queda la mitad del pasado"),
        (r"$z_t \approx 1$", "reemplazar", (0, 14), "en «llaves», escribe el plural"),
    ]
    for k, (value, meaning, widths, example) in enumerate(cases):
        c.origin = (600 * k - 672, 80)
        c.text(910, -45, value, "update", 38, ha="right")
        c.text(940, -45, meaning, "update", 44, ha="left", weight="bold")
        c.text(725, RAIL, "$h_{t-1}$", "state")
        c.text(745, MIDDLE, "$z_t$", "update")
        c.text(745, LOW, r"$\tilde{h}_t$", "candidate")
        mixing_half(c, (785, RAIL), (785, MIDDLE), (785, LOW), widths)
        c.text(940, 545, example)
    return c.figure


def lstm_cell() -> Figure:
    """In the style of the GRU: the memory runs along the top, and each gate scales one wire."""
    c = Canvas(660)
    keep, plus = c.operator(330, RAIL, "."), c.operator(880, RAIL, "+")
    write, show = c.operator(880, MIDDLE, "."), c.operator(1440, MIDDLE, ".")
    squash = c.box(1440, 168, 150, 66, r"$\tanh$", size=32)
    c.text(60, RAIL, "$c_{t-1}$", "state")
    c.text(1715, RAIL, "$c_t$", "state")
    c.text(1715, MIDDLE, "$h_t$", "state")
    c.text(600, 36, "memoria", "state", 40, weight="bold")
    for ends in ((125, RAIL), keep.left), (keep.right, plus.left), (plus.right, (1670, RAIL)):
        c.wire(*ends, color="state", width=9)
    c.dot(1440, RAIL, "state", 13)
    c.wire((1440, RAIL), squash.top, color="state")
    c.wire(squash.bottom, show.top, color="state")
    c.wire(show.right, (1670, MIDDLE), color="state")
    c.wire(write.top, plus.bottom, color="candidate")
    c.text(115, BOTTOM, INPUTS, size=32)
    c.wire((230, BOTTOM), (1440, BOTTOM), head=False)
    for x, name, symbol, route in [
        (330, "olvido", "$f_t$", [keep.bottom]),
        (640, "entrada", "$i_t$", [(640, MIDDLE), write.left]),
        (1020, "candidato", r"$\tilde{c}_t$", [(1020, MIDDLE), write.right]),
        (1440, "salida", "$o_t$", [show.bottom]),
    ]:
        color, function = ("candidate", r"$\tanh$") if x == 1020 else ("ink", r"$\sigma$")
        block = c.box(x, 480, 150 if x == 1020 else 110, 84, function, color)
        c.wire((x, BOTTOM), block.bottom)
        c.wire(block.top, *route, color=color)
        c.text(x - 40, 375, symbol, color)
        c.text(block.right[0] + 14, 480, name, color, 40, ha="left", weight="bold")
    return c.figure


FIGURES = [
    lstm_cell,
    cell,
    cell_in_stages,
    cell_live,
    cell_live_torch,
    cell_pass,
    reset_gate,
    update_gate,
]
