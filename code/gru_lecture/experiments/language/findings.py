"""What the slides say about the language models, from their stored runs."""

import re
from statistics import fmean

from gru_lecture.deck.markdown import plain
from gru_lecture.deck.spanish import number, percent
from gru_lecture.experiments.results import Results


def perplexity(results: Results, reader: str, metric: str = "perplexity") -> str:
    """The metric "writing" is the perplexity when only the earlier words are known."""
    mean = fmean(results.values("language", reader, metric))
    if mean < 10:
        return number(mean, 2)
    return f"{mean:.0f}"  # «1 019» could be read as 1,019


def probability(results: Results, reader: str, metric: str) -> str:
    """The probability that a network gives the right word, as a geometric mean."""
    return write_probability(1 / fmean(results.values("language", reader, metric)))


def chance(results: Results) -> str:
    return write_probability(1 / results.settings.language.vocabulary)


def write_probability(share: float) -> str:
    return percent(share, 0 if share > 0.1 else 1)


def sample(results: Results, reader: str) -> str:
    """The text that the first seed's network wrote, with no space before its punctuation."""
    text = results.first("language", reader)["sample"]
    return plain(re.sub(r" ([,.;:])", r"\1", text))
