"""What the class's two ideas add to a score: the gates, and the second direction."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from gru_lecture.deck.comparisons import Scores, spread
from gru_lecture.deck.markdown import table
from gru_lecture.deck.spanish import percent
from gru_lecture.deck.stats import compare

FOUR = "RNN", "BiRNN", "GRU", "BiGRU"
STEPS = {  # each idea turns one network into another, twice
    "gates": [("RNN", "GRU"), ("BiRNN", "BiGRU")],
    "direction": [("RNN", "BiRNN"), ("GRU", "BiGRU")],
}


class Gain(NamedTuple):
    without: str
    having: str
    points: float  # between the two scores as they are written
    clear: bool  # more than chance


def gains(scores: Scores, idea: str) -> Iterator[Gain]:
    """Of each of its steps that was run."""
    for without, having in STEPS[idea]:
        if {without, having} <= scores.keys():
            before, after = (round(100 * fmean(scores[name]), 1) for name in (without, having))
            clear = compare(scores[having], scores[without]) != 0
            yield Gain(without, having, after - before, clear)


def what_helps(scores: Scores, briefly: bool = False) -> str:
    """An idea helps if one of its gains is clear, and leads if it adds over twice the other."""
    helps = {}
    for idea in STEPS:
        found = [*gains(scores, idea)]
        if any(gain.clear and gain.points > 0 for gain in found):
            helps[idea] = max(0, fmean(gain.points for gain in found))
    gates, direction = (helps.get(idea, 0) for idea in STEPS)
    if gates > 2 * direction:
        return "ganan las compuertas" if briefly else "lo que más ayuda son las compuertas"
    if direction > 2 * gates:
        return (
            "gana la segunda dirección" if briefly else "lo que más ayuda es la segunda dirección"
        )
    if gates:
        return "ayudan las dos ideas"
    return "no gana ninguna idea" if briefly else "ninguna de las dos ideas ayuda claramente"


def described(scores: Scores) -> tuple[str, str]:
    """The finding and the table of their picture."""
    finding = "; ".join(f"{name}, {percent(fmean(values), 1)}" for name, values in scores.items())
    rows = ([name, spread(values)] for name, values in scores.items())
    return f"{finding}.", table(["Modelo", "Exactitud"], rows)
