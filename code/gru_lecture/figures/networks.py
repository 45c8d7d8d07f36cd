"""Networks unrolled over a sentence."""

from itertools import pairwise

import torch
from matplotlib.figure import Figure

from gru_lecture.figures.canvas import Canvas, Shape

SENTENCE = ["La", "casa", "tiene", "jardín"]
TAGS = ["determinante", "sustantivo", "verbo", "sustantivo"]


def state_box(
    c: Canvas, x: float, y: float, w: float, t: int, way: str, marked: bool = True
) -> Shape:
    arrow = {"forward": r"\overrightarrow", "backward": r"\overleftarrow"}[way] if marked else ""
    c.text(x, y + 9 * marked, f"${arrow}{{h}}_{{{t}}}$", way, 34)
    return c.box(x, y, w, 96, color=way)


def chain(
    c: Canvas, columns: list[float], y: float, way: str, marked: bool = True, width: int = 124
) -> list[Shape]:
    """A row of states that one RNN computes, "forward" or "backward"."""
    states = [state_box(c, x, y, width, t, way, marked) for t, x in enumerate(columns, 1)]
    for a, b in pairwise(states):
        ends = (a.right, b.left) if way == "forward" else (b.left, a.right)
        c.wire(*ends, color=way, width=6)
    return states


def told_apart(way: str, at: int, cases: dict[str, str]) -> Figure:
    """Two sentences that are the same as far as one direction has read, at the word `at`."""
    c, left = Canvas(520), 170.0
    for sentence, tag in cases.items():
        words = sentence.split()
        states = chain(c, [left + 230 * t for t in range(len(words))], 280, way, way == "backward")
        for word, state in zip(words, states, strict=True):
            seen = state is states[at]
            below = c.text(
                state.x, 460, word, "ink" if seen else "muted", 50, weight=400 + 300 * seen
            )
            c.wire(below.top, state.bottom)
        c.wire(states[at].top, c.box(states[at].x, 90, 320, 90, f"¿{tag}?", size=42).bottom)
        left += 1000 if way == "forward" else 900
    return c.figure


def one_way() -> Figure:
    return told_apart("forward", 0, {" ".join(SENTENCE): TAGS[0], "La vi ayer": "pronombre"})


def other_way() -> Figure:
    return told_apart("backward", -1, {"Trae el vino": "sustantivo", "Juan no vino": "verbo"})


def two_way() -> Figure:
    """From the slide's second click: the forward sweep, the backward one, the concatenation."""
    c = Canvas(700, 1060)
    columns = [130.0 + 265 * t for t in range(4)]
    for x, word in zip(columns, SENTENCE, strict=True):
        c.wire(c.text(x, 668, word, size=50).top, (x, 595), head=False, width=4)
    for stage, text in (
        (2, "Usemos dos celdas: una lee hacia delante…"),
        (3, "…y la otra, hacia atrás."),
    ):
        c.layer = f"only-{stage}"
        c.text(0, 130, text, size=46, ha="left")
    for stage, (way, y, shift) in enumerate([("forward", 490, -62), ("backward", 335, 62)], 2):
        c.layer = f"stage-{stage}"
        states = chain(c, [x + shift for x in columns], y, way, width=100)
        for x, state in zip(columns, states, strict=True):
            c.wire((x, 595), (state.x, 595), state.bottom, width=4)
        c.layer = "stage-4"
        for t, state in enumerate(states, 1):
            c.wire(state.top, state_box(c, state.x, 170, 124, t, way).bottom, color=way, width=4)
    for x, tag in zip(columns, TAGS, strict=True):
        c.wire((x, 122), c.text(x, 32, tag, size=38, weight="bold").bottom, width=4)
    return c.figure


def small_birnn() -> Figure:
    c = Canvas(220, 760)
    columns = [120.0 + 260 * t for t in range(3)]
    chain(c, columns, 168, "forward")
    chain(c, columns, 52, "backward")
    return c.figure


def final_states() -> Figure:
    """The ten steps of the slide's code."""
    c = Canvas(330)
    columns = {1: 520.0, 2: 760.0, 10: 1240.0}
    for t, x in columns.items():
        c.patch(x - 105, 0, x + 105, 328, "muted")
        c.text(x, 36, f"output[:, {t - 1}]", size=34)
    for way, y in ("forward", 265), ("backward", 130):
        states = [state_box(c, x, y, 140, t, way) for t, x in columns.items()]
        c.text(1000, y - 10, "…", way, 60)
        for a, b in pairwise([*states[:2], Shape(1000, y, 90, 0), states[2]]):
            c.wire(
                *((a.right, b.left) if way == "forward" else (b.left, a.right)), color=way, width=6
            )
    c.text(1360, 265, "primera fila de h_n", "forward", 44, ha="left", weight="bold")
    c.text(400, 130, "segunda fila de h_n", "backward", 44, ha="right", weight="bold")
    return c.figure


def padded_batch() -> Figure:
    c = Canvas(430, 1660)
    texts = ["no volvería nunca más a ese hotel", "me gustó mucho", "el curso no es malo"]
    for row, text in enumerate(texts):
        for t, word in enumerate([*text.split(), *[""] * 7][:7]):
            color = "state" if word else "muted"
            c.box(125 + 235 * t, 75 + 140 * row, 220, 110, color=color)
            c.text(125 + 235 * t, 75 + 140 * row, word or "0", "ink" if word else color, 46)
    return c.figure


def padding_drift() -> Figure:
    """The three numbers of a real nn.GRU's state, with random weights and word vectors."""
    c, words = Canvas(430, 1660), ["me", "gustó", "mucho", *["relleno"] * 4]
    with torch.random.fork_rng(), torch.no_grad():
        torch.manual_seed(0)
        x = torch.cat([4 * torch.randn(3, 4), torch.zeros(4, 4)])  # (T, d)
        h = torch.nn.GRU(4, 3)(x)[0]  # (T, D_h)
    y = (330 - 250 * (h - h.min()) / (h.max() - h.min())).T.tolist()
    columns = [110.0 + 230 * t for t in range(len(words))]
    c.patch(columns[2] + 115, 58, 1610, 428, "muted")
    for t, (column, word) in enumerate(zip(columns, words, strict=True)):
        c.text(column, 392, word, "ink" if t < 3 else "muted", 42, weight=700 if t < 3 else 400)
    for unit in y:
        c.wire(*zip(columns, unit, strict=True), color="state", width=7, head=False)
        c.wire((columns[2], unit[2]), (columns[-1], unit[2]), width=0, head=False)
        for t in 2, -1:
            c.dot(columns[t], unit[t], "state", 15)
    c.text(columns[2], 26, "el estado que queríamos", "state", 40, weight="bold")
    c.text(1610, 26, "el que sale en h_n", "state", 40, ha="right", weight="bold")
    return c.figure


def encoder_decoder() -> Figure:
    c = Canvas(370)
    states = [c.box(110 + 220 * k, 185, 130, 90, color="ink") for k in range(3)]
    states.append(c.box(880, 185, 270, 90, "un vector", "state", size=40, weight="bold"))
    states += [c.box(1210 + 220 * k, 185, 130, 90, color="ink") for k in range(3)]
    for a, b in pairwise(states):
        c.wire(a.right, b.left)
    for state, word in zip(states[:3], ["La", "vi", "ayer"], strict=True):
        c.wire(c.text(state.x, 330, word, size=44).top, state.bottom)
    for state, word in zip(states[4:], ["I", "saw", "her…"], strict=True):
        c.wire(state.top, c.text(state.x, 40, word, size=44).bottom)
    c.text(330, 85, "codificador", size=42, weight="bold")
    c.text(880, 285, "cuello de botella", "state", 40)
    c.text(1430, 285, "decodificador", size=42, weight="bold")
    return c.figure


def stacked_layers() -> Figure:
    c = Canvas(690)
    columns = [640.0 + 240 * t for t in range(3)]
    for layer, top in (2, 70), (1, 390):
        corners = [(530, top - 66), (1230, top - 66), (1230, top + 190), (530, top + 190)]
        c.wire(*corners, corners[0], color="muted", width=2, head=False)
        c.text(0, top, f"capa {layer}", size=42, ha="left", weight="bold")
        for way, y, x, row in (
            ("forward", top, 1480, 2 * layer - 2),
            ("backward", top + 124, 280, 2 * layer - 1),
        ):
            states = chain(c, columns, y, way)
            name = f"h_n[{row}]" + (f" = h_n[{row - 4}]" if layer == 2 else "")
            end = c.box(x, y, 340, 96, name, way, weight="bold")
            ends = (states[-1].right, end.left) if way == "forward" else (states[0].left, end.right)
            c.wire(*ends, color=way, width=6)
    for column, word in zip(columns, ["La", "vi", "ayer"], strict=True):
        c.wire((column, 324), (column, 260))
        c.wire(c.text(column, 665, word, size=44).top, (column, 580))
    return c.figure


def reading(c: Canvas, words: list[str], ahead: int, back: int) -> None:
    """A BiRNN predicts the second word from these two of its states."""
    columns = [110.0 + 270 * t for t in range(3)]
    rows = {
        "forward": chain(c, [x - 42 for x in columns], 350, "forward"),
        "backward": chain(c, [x + 88 for x in columns], 215, "backward"),
    }
    for t, (x, word) in enumerate(zip(columns, words, strict=True)):
        c.text(x + 23, 500, word, size=46, weight=700 if t == 1 else 400)
        c.wire((x + 23, 465), (x + 23, 445), head=False, width=3)
        for states in rows.values():
            c.wire((x + 23, 445), (states[t].x, 445), states[t].bottom, width=3)
    guess = c.box(403, 48, 240, 86, "¿casa?", size=44, weight="bold")
    for way, t in ("forward", ahead), ("backward", back):
        state = rows[way][t]
        side = guess.left if state.x < 283 else guess.right if state.x > 523 else None
        route = [(state.x, guess.y), side] if side else [(state.x, guess.bottom[1])]
        c.wire(state.top, *route, color=way, width=8)


def cheating() -> Figure:
    c = Canvas(530, 820)
    reading(c, SENTENCE[:3], 0, 0)
    return c.figure


def masking() -> Figure:
    c = Canvas(600)
    cases = [
        ("Ocultar la palabra, como BERT", "[oculta]", 1, 1),
        ("Separar las direcciones, como context2vec", "casa", 0, 2),
    ]
    for k, (name, word, ahead, back) in enumerate(cases):
        c.origin = (940 * k, 72)
        c.text(403, -44, name, size=42, weight="bold")
        reading(c, ["La", word, "tiene"], ahead, back)
    return c.figure


FIGURES = [
    stacked_layers,
    cheating,
    masking,
    one_way,
    other_way,
    padded_batch,
    two_way,
    small_birnn,
    final_states,
    padding_drift,
    encoder_decoder,
]
