"""Scores in words. The wording follows the interval of the difference."""

from collections.abc import Sequence
from statistics import fmean

from gru_lecture.deck.spanish import SPACE, number, percent
from gru_lecture.deck.stats import compare, interval

Values = Sequence[float]  # one for each seed
Scores = dict[str, list[float]]  # by model


def versus(a: Values, b: Values) -> str:
    """How a compares with b, to be written before a feminine noun: «supera a la LSTM»."""
    verbs = {1: "supera a", 0: "queda a la par de", -1: "queda por debajo de"}
    return verbs[compare(a, b)]


def mean_percent(values: Values) -> str:
    return percent(fmean(values), 1)


def spread(values: Values) -> str:
    """A mean share with its 95% interval: «82,8 ± 1,2 %»."""
    mean, margin = interval(values)
    if margin == 0:
        return percent(mean, 1)
    if margin <= mean <= 1 - margin:
        return f"{number(100 * mean, 1)}{SPACE}±{SPACE}{percent(margin, 1)}"
    # A share cannot pass 0 or 100%, so this interval is not symmetric.
    low = max(0, mean - margin)
    high = min(1, mean + margin)
    return f"{percent(mean, 1)} ({number(100 * low, 1)}–{number(100 * high, 1)})"


def describe_extremes(scores: Scores) -> str:
    best = max(scores, key=lambda name: fmean(scores[name]))
    worst = min(scores, key=lambda name: fmean(scores[name]))
    return (
        f"La media más alta es del {mean_percent(scores[best])} ({best}), "
        f"y la más baja, del {mean_percent(scores[worst])} ({worst})."
    )
