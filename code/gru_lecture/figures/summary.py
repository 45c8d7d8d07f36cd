"""The summary's two pictures: each of the class's sentences, with the repair that it called for."""

from itertools import pairwise

from matplotlib.figure import Figure

from gru_lecture.figures.canvas import Canvas

WIDTH, HEIGHT = 760, 310


def small_gru() -> Figure:
    """The gate writes the plural at the subject, and copies it as far as the verb."""
    c = Canvas(HEIGHT, WIDTH)
    subject = c.text(100, 282, "Las llaves", size=44, weight="bold")
    modifiers = c.text(400, 282, "de la puerta…", "muted", 44)
    verb = c.text(685, 282, "están", size=44, weight="bold")
    written = c.box(subject.x, 130, 190, 84, "plural", "state", size=44, weight="bold")
    kept = c.box(660, 130, 190, 84, "plural", "state", size=44, weight="bold")
    c.wire(written.right, kept.left, color="state", width=14)
    c.wire(subject.top, written.bottom, color="update", width=8)
    c.wire((verb.x, kept.bottom[1]), verb.top)
    c.text(subject.x + 22, 216, "$z = 1$", "update", 32, ha="left")
    c.text(modifiers.x + 20, 190, "$z = 0$", "update", 32)
    c.wire((kept.x, 60), (written.x, 60), width=6)
    c.text(380, 26, "gradiente", size=38)
    return c.figure


def small_birnn() -> Figure:
    """The backward direction brings «vi» to «La», which it shows to be a pronoun."""
    c = Canvas(HEIGHT, WIDTH)
    columns = [150, 410, 670]
    backward = [c.box(x, 118, 130, 54, color="backward") for x in columns]
    forward = [c.box(x, 186, 130, 54, color="forward") for x in columns]
    for left, right in pairwise(backward):
        c.wire(right.left, left.right, color="backward", width=14)
    for left, right in pairwise(forward):
        c.wire(left.right, right.left, color="forward")
    for word, state in zip(["La", "vi", "ayer"], forward, strict=True):
        below = c.text(state.x, 282, word, size=44, weight="bold" if word == "La" else "normal")
        c.wire(below.top, state.bottom, width=4)
    tag = c.text(columns[0], 26, "pronombre", size=44, weight="bold")
    c.wire(backward[0].top, tag.bottom, width=4)
    c.text(540, 56, "la pista vuelve", "backward", 38)
    return c.figure


FIGURES = [small_gru, small_birnn]
