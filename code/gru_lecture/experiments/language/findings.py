"""Its stored runs as perplexities, and the sentences that follow from them."""

import re
from statistics import fmean

from gru_lecture.deck.markdown import plain
from gru_lecture.deck.spanish import number, percent
from gru_lecture.experiments.results import Results


def perplexity(results: Results, reader: str, metric: str = "perplexity") -> str:
    mean = fmean(results.values("language", reader, metric))
    return number(mean, 2) if mean < 10 else f"{mean:.0f}"  # «1 019» would pass for 1,019


def typical(results: Results, metric: str) -> str:
    """The probability that the BiGRU gives the right word, as a geometric mean."""
    share = 1 / fmean(results.values("language", "cheating", metric))
    return percent(share, 0 if share > 0.1 else 1)


def sample(results: Results, reader: str) -> str:
    """The first seed's, as it came."""
    return plain(re.sub(r" ([,.;:])", r"\1", results.first("language", reader)["sample"]))
