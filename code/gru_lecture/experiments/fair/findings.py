"""Its stored runs as scores, one a seed, and as the sentences that follow from them."""

from statistics import fmean

from gru_lecture.deck.comparisons import Scores
from gru_lecture.deck.ideas import FOUR, described
from gru_lecture.deck.markdown import plain
from gru_lecture.deck.spanish import listed, percent
from gru_lecture.deck.stats import compare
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


def compared(results: Results) -> Scores:
    """The networks of the last picture, by their last state, and then its baseline."""
    last = fair_scores(results, "last")
    bayes = {"Naive Bayes": baseline_scores(results)["naive_bayes"]}
    return {name: last[name] for name in FOUR if name in last} | bayes


def against_counting(results: Results) -> str:
    *networks, bayes = compared(results).values()
    ahead = max(compare(network, bayes) for network in networks)
    return "Alguna red supera a naive Bayes" if ahead > 0 else "Ninguna red supera a naive Bayes"


def averaging(results: Results) -> str:
    """What the mean of the states does for the plainest network that was run."""
    name = results.settings.fair.variants[0]
    last, mean = (percent(fmean(fair_scores(results, way)[name]), 1) for way in ("last", "mean"))
    return f"la {name.replace('RNN', 'RNN simple')} pasa del {last} al {mean}"


def unit(results: Results) -> str:
    return "textos" if results.settings.fair.corpus.file else "mensajes"


def task(results: Results) -> str:
    if classes := results.first("fair", "baselines").get("classes"):
        few = len("".join(classes)) <= 40 and len(classes) <= 5
        names = listed(f"«{plain(name)}»" for name in classes)
        return f"Clasificamos textos propios en {names if few else f'{len(classes)} clases'}"
    return (
        f"Clasificamos mensajes de un foro en {len(results.settings.fair.corpus.newsgroups)} temas"
    )


CHARTS = {"fair-summary": lambda results: described(compared(results))}
