"""Its stored runs as scores, one a seed, and as the sentences that follow from them."""

from functools import partial
from statistics import fmean

from gru_lecture.deck.comparisons import Scores, versus
from gru_lecture.deck.markdown import plain
from gru_lecture.deck.spanish import listed, number
from gru_lecture.deck.stats import compare
from gru_lecture.experiments.fair.plan import READOUTS
from gru_lecture.experiments.results import Results

BASELINES = {
    "majority": "Clase mayoritaria",
    "naive_bayes": "Naive Bayes",
    "logistic": "Regresión logística",
}
NAMES = BASELINES | {"last": "último estado", "mean": "media de los estados"}


def label(name: str) -> str:
    return NAMES.get(name, name)


def fair_scores(results: Results, readout: str) -> Scores:
    variants = results.settings.fair.variants
    return {v: results.values("fair", f"{v}-{readout}", "accuracy") for v in variants}


def baseline_scores(results: Results) -> Scores:
    return {name: results.values("fair", "baselines", name) for name in BASELINES}


def on_validation(results: Results, variant: str, readout: str) -> float:
    return fmean(map(max, results.values("fair", f"{variant}-{readout}", "curve")))


def best_network(results: Results) -> tuple[str, str]:
    """The variant and readout that do best on validation; the test set has no say."""
    names = [(v, readout) for v in results.settings.fair.variants for readout in READOUTS]
    return max(names, key=lambda name: on_validation(results, *name))


def chosen_scores(results: Results) -> Scores:
    """Each variant, with the readout that does better on validation."""
    return {
        v: fair_scores(results, max(READOUTS, key=partial(on_validation, results, v)))[v]
        for v in results.settings.fair.variants
    }


def against_bayes(results: Results) -> int:
    """1 if some network beats naive Bayes, -1 if it beats them all, and otherwise 0."""
    bayes = baseline_scores(results)["naive_bayes"]
    return max(compare(network, bayes) for network in chosen_scores(results).values())


def bag_of_words(results: Results) -> str:
    return {
        1: "Alguna red supera a naive Bayes",
        0: "Ninguna red supera a naive Bayes",
        -1: "Naive Bayes supera a todas las redes",
    }[against_bayes(results)]


def advice(results: Results) -> tuple[str, str]:
    """What these texts turned out to need, and the model for it."""
    if against_bayes(results) > 0:
        return "Si no basta con contar palabras", "Una red recurrente"
    return "Si basta con contar palabras", "Naive Bayes"


def gru_against_lstm(results: Results, readout: str) -> str:
    scores = fair_scores(results, readout)
    return f"la GRU {versus(scores['GRU'], scores['LSTM'])} la LSTM"


def unit(results: Results) -> str:
    return "textos" if results.settings.fair.corpus.file else "mensajes"


def source(results: Results) -> str:
    if classes := results.first("fair", "baselines").get("classes"):
        names = listed(f"«{plain(name)}»" for name in classes)
        which = (
            f"las clases {names}"
            if len("".join(classes)) <= 40 and len(classes) <= 5
            else f"{len(classes)} clases"
        )
        return f"Corpus propio, con {which}."
    return "Clasificamos por tema mensajes de un foro."


def takeaway(results: Results) -> str:
    size = f"{number(results.first('fair', 'baselines')['posts'][0])} {unit(results)}"
    if against_bayes(results) > 0:
        return f"Con {size} para entrenar, una red ya aporta algo más que contar palabras."
    return f"Con {size} para entrenar, contar palabras es difícil de superar."
