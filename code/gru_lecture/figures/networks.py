"""Networks unrolled over a sentence."""

from itertools import pairwise

import torch
from matplotlib.figure import Figure

from gru_lecture.figures.canvas import Canvas, Shape

SENTENCE = ["La", "casa", "tiene", "jardín"]
TAGS = ["determinante", "sustantivo", "verbo", "sustantivo"]
ARROWS = {"forward": r"\overrightarrow", "backward": r"\overleftarrow"}


def draw_state(
    c: Canvas, x: float, y: float, width: float, t: int, way: str, arrow: bool = True
) -> Shape:
    """The state at word t of the direction `way`, which is "forward" or "backward"."""
    if arrow:
        c.text(x, y + 9, f"${ARROWS[way]}{{h}}_{{{t}}}$", way, 34)
    else:
        c.text(x, y, f"$h_{{{t}}}$", way, 34)
    return c.box(x, y, width, 96, color=way)


def link_states(c: Canvas, states: list[Shape], way: str) -> None:
    for left, right in pairwise(states):
        if way == "forward":
            c.wire(left.right, right.left, color=way, width=6)
        else:
            c.wire(right.left, left.right, color=way, width=6)


def draw_chain(
    c: Canvas, columns: list[float], y: float, way: str, arrow: bool = True, width: int = 124
) -> list[Shape]:
    """A row of the states that one direction computes."""
    states = [draw_state(c, x, y, width, t, way, arrow) for t, x in enumerate(columns, start=1)]
    link_states(c, states, way)
    return states


def draw_ambiguity(way: str, tags: dict[str, str], spacing: int) -> Figure:
    """Two sentences that need different tags at the first word that this direction reads."""
    c = Canvas(520)
    for k, (sentence, tag) in enumerate(tags.items()):
        words = sentence.split()
        columns = [170.0 + spacing * k + 230 * t for t in range(len(words))]
        # The class has met only one direction so far, and its states have no arrow.
        states = draw_chain(c, columns, 280, way, arrow=way == "backward")
        first = states[0] if way == "forward" else states[-1]
        for word, state in zip(words, states, strict=True):
            if state is first:
                below = c.text(state.x, 460, word, size=50, weight="bold")
            else:
                below = c.text(state.x, 460, word, "muted", 50)
            c.wire(below.top, state.bottom)
        question = c.box(first.x, 90, 320, 90, f"¿{tag}?", size=42)
        c.wire(first.top, question.bottom)
    return c.figure


def one_way() -> Figure:
    tags = {" ".join(SENTENCE): TAGS[0], "La vi ayer": "pronombre"}
    return draw_ambiguity("forward", tags, spacing=1000)


def other_way() -> Figure:
    tags = {"Trae el vino": "sustantivo", "Juan no vino": "verbo"}
    return draw_ambiguity("backward", tags, spacing=900)


def two_way() -> Figure:
    """The forward sweep; on a click, the backward one; and on another, the concatenation."""
    c = Canvas(700, 1060)
    columns = [130.0 + 265 * t for t in range(4)]
    for x, word in zip(columns, SENTENCE, strict=True):
        c.wire(c.text(x, 668, word, size=50).top, (x, 595), head=False, width=4)
    c.layer = "only-0"
    c.text(0, 130, "Usemos dos celdas: una lee hacia delante…", size=46, ha="left")
    c.layer = "only-1"
    c.text(0, 130, "…y la otra, hacia atrás.", size=46, ha="left")
    sweeps = [("forward", "stage-0", 490, -62), ("backward", "stage-1", 335, 62)]
    for way, stage, y, shift in sweeps:
        c.layer = stage
        states = draw_chain(c, [x + shift for x in columns], y, way, width=100)
        for x, state in zip(columns, states, strict=True):
            c.wire((x, 595), (state.x, 595), state.bottom, width=4)
        c.layer = "stage-2"
        for t, state in enumerate(states, start=1):
            half = draw_state(c, state.x, 170, 124, t, way)
            c.wire(state.top, half.bottom, color=way, width=4)
    for x, tag in zip(columns, TAGS, strict=True):
        c.wire((x, 122), c.text(x, 32, tag, size=38, weight="bold").bottom, width=4)
    return c.figure


def final_states() -> Figure:
    """The ten steps of the slide's code."""
    c = Canvas(330)
    columns = {1: 520.0, 2: 760.0, 10: 1240.0}
    for t, x in columns.items():
        c.patch(x - 105, 0, x + 105, 328, "muted")
        c.text(x, 36, f"output[:, {t - 1}]", size=34)
    for way, y in [("forward", 265), ("backward", 130)]:
        first, second, last = [draw_state(c, x, y, 140, t, way) for t, x in columns.items()]
        c.text(1000, y - 10, "…", way, 60)
        link_states(c, [first, second, Shape(1000, y, 90, 0), last], way)
    c.text(1365, 240, "acaba aquí:", "forward", 44, ha="left")
    c.text(1365, 292, "h_n[-2]", "forward", 44, ha="left", weight="bold")
    c.text(395, 105, "acaba aquí:", "backward", 44, ha="right")
    c.text(395, 157, "h_n[-1]", "backward", 44, ha="right", weight="bold")
    return c.figure


def padded_batch() -> Figure:
    c = Canvas(430, 1660)
    texts = ["no volvería nunca más a ese hotel", "me gustó mucho", "el curso no es malo"]
    longest = max(len(text.split()) for text in texts)
    for row, text in enumerate(texts):
        words = text.split()
        y = 75 + 140 * row
        for t in range(longest):
            x = 125 + 235 * t
            if t < len(words):
                c.box(x, y, 220, 110, color="state")
                c.text(x, y, words[t], size=46)
            else:
                c.box(x, y, 220, 110, "0", "muted", size=46)
    return c.figure


def padding_drift() -> Figure:
    """The three numbers of a real nn.GRU's state, with random weights and word vectors."""
    words = ["me", "gustó", "mucho"]
    padding = 4
    with torch.random.fork_rng(), torch.no_grad():
        torch.manual_seed(0)
        x = torch.cat([4 * torch.randn(len(words), 4), torch.zeros(padding, 4)])  # (T, d)
        h, _ = torch.nn.GRU(4, 3)(x)  # (T, D_h)
    heights = 330 - 250 * (h - h.min()) / (h.max() - h.min())  # (T, D_h)
    columns = [110.0 + 230 * t for t in range(len(x))]
    last_word = len(words) - 1
    c = Canvas(430, 1660)
    c.patch(columns[last_word] + 115, 58, 1610, 428, "muted")
    for t, column in enumerate(columns):
        if t <= last_word:
            c.text(column, 392, words[t], size=42, weight="bold")
        else:
            c.text(column, 392, "relleno", "muted", 42)
    for unit in heights.T.tolist():
        points = list(zip(columns, unit, strict=True))
        c.wire(*points, color="state", width=7, head=False)
        c.wire(points[last_word], (columns[-1], unit[last_word]), width=0, head=False)
        c.dot(*points[last_word], "state", 15)
        c.dot(*points[-1], "state", 15)
    c.text(columns[last_word], 26, "el estado que queríamos", "state", 40, weight="bold")
    c.text(1610, 26, "el que sale en h_n", "state", 40, ha="right", weight="bold")
    return c.figure


def encoder_decoder() -> Figure:
    c = Canvas(370)
    encoder = [c.box(110 + 220 * k, 185, 130, 90) for k in range(3)]
    vector = c.box(880, 185, 270, 90, "un vector", "state", size=40, weight="bold")
    decoder = [c.box(1210 + 220 * k, 185, 130, 90) for k in range(3)]
    for left, right in pairwise([*encoder, vector, *decoder]):
        c.wire(left.right, right.left)
    for state, word in zip(encoder, ["La", "vi", "ayer"], strict=True):
        c.wire(c.text(state.x, 330, word, size=44).top, state.bottom)
    for state, word in zip(decoder, ["I", "saw", "her…"], strict=True):
        c.wire(state.top, c.text(state.x, 40, word, size=44).bottom)
    c.text(330, 85, "codificador", size=42, weight="bold")
    c.text(880, 285, "cuello de botella", "state", 40)
    c.text(1430, 285, "decodificador", size=42, weight="bold")
    return c.figure


def stacked_layers() -> Figure:
    c = Canvas(690)
    columns = [640.0 + 240 * t for t in range(3)]
    layers = [
        ("capa 2", 70, "h_n[2] = h_n[-2]", "h_n[3] = h_n[-1]"),
        ("capa 1", 390, "h_n[0]", "h_n[1]"),
    ]
    for name, top, forward_row, backward_row in layers:
        corners = [(530, top - 66), (1230, top - 66), (1230, top + 190), (530, top + 190)]
        c.wire(*corners, corners[0], color="muted", width=2, head=False)
        c.text(0, top, name, size=42, ha="left", weight="bold")
        forward = draw_chain(c, columns, top, "forward")
        end = c.box(1480, top, 340, 96, forward_row, "forward", weight="bold")
        link_states(c, [forward[-1], end], "forward")
        backward = draw_chain(c, columns, top + 124, "backward")
        end = c.box(280, top + 124, 340, 96, backward_row, "backward", weight="bold")
        link_states(c, [end, backward[0]], "backward")
    for column, word in zip(columns, ["La", "vi", "ayer"], strict=True):
        c.wire((column, 324), (column, 260))
        c.wire(c.text(column, 665, word, size=44).top, (column, 580))
    return c.figure


def draw_prediction(c: Canvas, words: list[str], forward_at: int, backward_at: int) -> None:
    """A BiRNN predicts the second word from its two directions' states at these positions."""
    columns = [133.0 + 270 * t for t in range(3)]
    forward = draw_chain(c, [x - 65 for x in columns], 350, "forward")
    backward = draw_chain(c, [x + 65 for x in columns], 215, "backward")
    for t, x in enumerate(columns):
        c.text(x, 500, words[t], size=46, weight="bold" if t == 1 else "normal")
        c.wire((x, 465), (x, 445), head=False, width=3)
        for state in forward[t], backward[t]:
            c.wire((x, 445), (state.x, 445), state.bottom, width=3)
    guess = c.box(columns[1], 48, 240, 86, "¿casa?", size=44, weight="bold")
    for way, state in [("forward", forward[forward_at]), ("backward", backward[backward_at])]:
        if state.x < guess.left[0]:
            route = [(state.x, guess.y), guess.left]
        elif state.x > guess.right[0]:
            route = [(state.x, guess.y), guess.right]
        else:
            route = [(state.x, guess.bottom[1])]
        c.wire(state.top, *route, color=way, width=8)


def cheating() -> Figure:
    c = Canvas(530, 820)
    draw_prediction(c, SENTENCE[:3], forward_at=0, backward_at=0)
    return c.figure


def masking() -> Figure:
    c = Canvas(600)
    c.origin = (0, 72)
    c.text(403, -44, "Ocultar la palabra, como BERT", size=42, weight="bold")
    draw_prediction(c, ["La", "[oculta]", "tiene"], forward_at=1, backward_at=1)
    c.origin = (940, 72)
    c.text(403, -44, "Separar las direcciones, como context2vec", size=42, weight="bold")
    draw_prediction(c, SENTENCE[:3], forward_at=0, backward_at=2)
    return c.figure


FIGURES = [
    stacked_layers,
    cheating,
    masking,
    one_way,
    other_way,
    padded_batch,
    two_way,
    final_states,
    padding_drift,
    encoder_decoder,
]
