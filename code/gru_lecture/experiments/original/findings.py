"""What the slides say about the original class's experiment, from its stored runs."""

from statistics import fmean
from typing import Any

from gru_lecture.counts import VARIANTS, recurrent_parameters
from gru_lecture.deck.comparisons import Scores, describe_extremes, spread
from gru_lecture.deck.examples import D_h, d
from gru_lecture.deck.markdown import table, table_of_columns
from gru_lecture.deck.spanish import number, percent
from gru_lecture.deck.stats import compare
from gru_lecture.experiments.results import Results

# The best validation accuracies that the original lecture reports, from one seed each.
PUBLISHED = {"RNN": 0.6147, "LSTM": 0.8414, "GRU": 0.8895, "BiLSTM": 0.8895}


def original_scores(results: Results) -> Scores:
    variants = results.settings.original.variants
    return {variant: results.values("original", variant, "accuracy") for variant in variants}


def audit(results: Results) -> dict[str, Any]:
    return results.first("original", "audit")


def parameters(results: Results, variant: str) -> int:
    return results.first("original", variant)["parameters"]


def embedding_parameters(results: Results) -> int:
    return results.first("original", "GRU")["embedding_parameters"]


def embedding_share(results: Results) -> float:
    return embedding_parameters(results) / parameters(results, "GRU")


def gru_saving(results: Results) -> float:
    return 1 - parameters(results, "GRU") / parameters(results, "LSTM")


def gated_against_simple(results: Results) -> str:
    """The one comparison that is too large for the protocol's flaws to explain."""
    scores = original_scores(results)
    if "RNN" not in scores:
        return ""
    gated = [values for variant, values in scores.items() if not variant.endswith("RNN")]
    if all(compare(values, scores["RNN"]) > 0 for values in gated):
        return "Las redes con compuertas superan a la RNN."
    return "Las compuertas no dan aquí una ventaja clara."


def table_beside_published(results: Results) -> str:
    rows = []
    for variant, values in original_scores(results).items():
        published = percent(PUBLISHED[variant], 2) if variant in PUBLISHED else "—"
        rows.append([variant, published, percent(values[0], 2), spread(values)])
    return table(["Red", "Publicada", "Nuestra primera ejecución", "Nuestra media"], rows)


def describe_sizes(_: Results) -> tuple[str, str]:
    counts = [recurrent_parameters(variant, d, D_h) for variant in VARIANTS]
    finding = f"Van de {number(min(counts))} a {number(max(counts))} parámetros."
    return finding, table_of_columns("Red", VARIANTS, {"Parámetros": map(number, counts)})


def describe_curves(results: Results) -> tuple[str, str]:
    scores = original_scores(results)
    columns = {}
    for variant in scores:
        # With `patience`, runs end at different epochs.
        by_epoch = zip(*results.values("original", variant, "curve"), strict=False)
        columns[variant] = [percent(fmean(seeds)) for seeds in by_epoch]
    epochs = max(len(column) for column in columns.values())
    for column in columns.values():
        column += ["—"] * (epochs - len(column))
    finding = f"Tomamos la mejor época. {describe_extremes(scores)}"
    return finding, table_of_columns("Época", range(1, epochs + 1), columns)


def describe_accuracies(results: Results) -> tuple[str, str]:
    scores = original_scores(results)
    rows = [
        [variant, number(parameters(results, variant)), spread(values)]
        for variant, values in scores.items()
    ]
    return describe_extremes(scores), table(["Red", "Parámetros", "Exactitud"], rows)


CHARTS = {
    "parameter-bars": describe_sizes,
    "validation-curves": describe_curves,
    "accuracy-against-parameters": describe_accuracies,
}
