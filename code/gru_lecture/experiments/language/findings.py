"""Its stored runs as perplexities, and the sentences that follow from them."""

import re
from math import log
from statistics import fmean

from gru_lecture.deck.markdown import plain
from gru_lecture.deck.spanish import number
from gru_lecture.deck.stats import compare
from gru_lecture.experiments.results import Results


def perplexity(results: Results, reader: str, metric: str = "perplexity") -> str:
    mean = fmean(results.values("language", reader, metric))
    return number(mean, 2) if mean < 10 else f"{mean:.0f}"  # «1 019» would pass for 1,019


def sample(results: Results, reader: str) -> str:
    """The first seed's, as it came."""
    return plain(re.sub(r" ([,.;:])", r"\1", results.first("language", reader)["sample"]))


def writing_takeaway(results: Results) -> str:
    # Perplexities spread by factors, so their logarithms are compared.
    logs = ([*map(log, results.values("language", r, "writing"))] for r in ("cheating", "forward"))
    return {
        1: "Sin un futuro que copiar, la BiGRU predice peor que la GRU.",
        0: "Sin un futuro que copiar, la BiGRU no se distingue de la GRU.",
        -1: "Aun sin un futuro que copiar, aquí la BiGRU predice mejor que la GRU.",
    }[compare(*logs)]


def both_sides(results: Results) -> str:
    forward, *others = (
        results.values("language", r, "perplexity") for r in ("forward", "masked", "apart")
    )
    helped = all(compare(other, forward) < 0 for other in others)
    return "los dos lados vuelven a ayudar" if helped else "hay dos formas de usar ambos lados"
