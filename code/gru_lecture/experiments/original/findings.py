"""Its stored runs as scores, one a seed, and as the sentences that follow from them."""

from statistics import fmean
from typing import Any

from gru_lecture.counts import VARIANTS, recurrent_parameters
from gru_lecture.deck.comparisons import Scores, extremes, spread
from gru_lecture.deck.examples import D_h, d
from gru_lecture.deck.markdown import columns, table
from gru_lecture.deck.spanish import number, percent
from gru_lecture.deck.stats import compare
from gru_lecture.experiments.results import Results

# The best validation accuracies that the original lecture reports, from one seed each.
PUBLISHED = {"RNN": 0.6147, "LSTM": 0.8414, "GRU": 0.8895, "BiLSTM": 0.8895}


def original_scores(results: Results) -> Scores:
    return {
        v: results.values("original", v, "accuracy") for v in results.settings.original.variants
    }


def audit(results: Results) -> dict[str, Any]:
    return results.first("original", "audit")


def parameters(results: Results, variant: str) -> int:
    return results.first("original", variant)["parameters"]


def embedding_share(results: Results) -> float:
    return results.first("original", "GRU")["embedding_parameters"] / parameters(results, "GRU")


def gru_saving(results: Results) -> float:
    return 1 - parameters(results, "GRU") / parameters(results, "LSTM")


def gated_against_simple(results: Results) -> str:
    """The one comparison that is too large for the protocol's flaws to explain."""
    scores = original_scores(results)
    gated = [scores[v] for v in scores if not v.endswith("RNN")]
    if "RNN" in scores and all(compare(values, scores["RNN"]) > 0 for values in gated):
        return "Las redes con compuertas superan a la RNN."
    return "Las compuertas no dan aquí una ventaja clara." * ("RNN" in scores)


def sizes_chart(_: Results) -> tuple[str, str]:
    counts = [recurrent_parameters(variant, d, D_h) for variant in VARIANTS]
    finding = f"Van de {number(min(counts))} a {number(max(counts))} parámetros."
    return finding, columns("Red", VARIANTS, {"Parámetros": map(number, counts)})


def curves_chart(results: Results) -> tuple[str, str]:
    scores, means = original_scores(results), {}
    for v in scores:  # with `patience`, runs end at different epochs
        epochs = zip(*results.values("original", v, "curve"), strict=False)
        means[v] = [percent(fmean(seeds)) for seeds in epochs]
    count = max(map(len, means.values()))
    shown = {v: curve + ["—"] * (count - len(curve)) for v, curve in means.items()}
    return f"Tomamos la mejor época. {extremes(scores)}", columns(
        "Época", range(1, count + 1), shown
    )


def accuracy_chart(results: Results) -> tuple[str, str]:
    scores = original_scores(results)
    rows = ([v, number(parameters(results, v)), spread(scores[v])] for v in scores)
    return extremes(scores), table(["Red", "Parámetros", "Exactitud"], rows)


CHARTS = {
    "parameter-bars": sizes_chart,
    "validation-curves": curves_chart,
    "accuracy-against-parameters": accuracy_chart,
}
