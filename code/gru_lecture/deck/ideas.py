"""What the class's two ideas add to a score: the gates, and the second direction."""

from statistics import fmean
from typing import NamedTuple

from gru_lecture.deck.comparisons import Scores, mean_percent, spread
from gru_lecture.deck.markdown import table
from gru_lecture.deck.stats import compare

NETWORKS = "RNN", "BiRNN", "GRU", "BiGRU"
STEPS = {  # for each idea, the pairs of networks that differ in it alone
    "gates": [("RNN", "GRU"), ("BiRNN", "BiGRU")],
    "direction": [("RNN", "BiRNN"), ("GRU", "BiGRU")],
}
VERDICTS = {  # a whole clause, and a short one for the summary
    "gates": ("lo que más ayuda son las compuertas", "ganan las compuertas"),
    "direction": ("lo que más ayuda es la segunda dirección", "gana la segunda dirección"),
    "both": ("ayudan las dos ideas", "ayudan las dos ideas"),
    "neither": ("ninguna de las dos ideas ayuda claramente", "no gana ninguna idea"),
}


class Gain(NamedTuple):
    before: str  # the network without the idea
    after: str  # the network with it
    points: float  # between the two scores as they are written, with one decimal
    clear: bool  # larger than the variation between seeds


def measure_gains(scores: Scores, idea: str) -> list[Gain]:
    """The gain of each of the idea's pairs whose two networks were trained."""
    gains = []
    for before, after in STEPS[idea]:
        if before in scores and after in scores:
            low = round(100 * fmean(scores[before]), 1)
            high = round(100 * fmean(scores[after]), 1)
            clear = compare(scores[after], scores[before]) != 0
            gains.append(Gain(before, after, high - low, clear))
    return gains


def mean_gain(scores: Scores, idea: str) -> float:
    """The points that the idea adds, or 0 if none of its gains is clear."""
    gains = measure_gains(scores, idea)
    if not any(gain.clear and gain.points > 0 for gain in gains):
        return 0
    return max(0, fmean(gain.points for gain in gains))


def what_helps(scores: Scores, briefly: bool = False) -> str:
    """Say which idea helps most. One leads if it adds over twice as much as the other."""
    gates = mean_gain(scores, "gates")
    direction = mean_gain(scores, "direction")
    if gates > 2 * direction:
        winner = "gates"
    elif direction > 2 * gates:
        winner = "direction"
    elif gates > 0:
        winner = "both"
    else:
        winner = "neither"
    whole, brief = VERDICTS[winner]
    return brief if briefly else whole


def describe_scores(scores: Scores) -> tuple[str, str]:
    """The scores as a sentence and as a table, for a reader who cannot see their figure."""
    finding = "; ".join(f"{name}, {mean_percent(values)}" for name, values in scores.items())
    rows = [[name, spread(values)] for name, values in scores.items()]
    return f"{finding}.", table(["Modelo", "Exactitud"], rows)
