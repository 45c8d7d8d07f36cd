"""What the slides say about the fair comparison of classifiers, from its stored runs."""

from statistics import fmean

from gru_lecture.deck.comparisons import Scores, mean_percent, spread
from gru_lecture.deck.ideas import NETWORKS, describe_scores
from gru_lecture.deck.markdown import plain, table
from gru_lecture.deck.spanish import listed
from gru_lecture.deck.stats import compare
from gru_lecture.experiments.results import Results

BASELINES = {
    "majority": "Clase mayoritaria",
    "naive_bayes": "Naive Bayes",
    "logistic": "Regresión logística",
}
READOUT_NAMES = {"last": "Último estado", "mean": "Media de los estados"}


def fair_scores(results: Results, readout: str) -> Scores:
    """Each network's test accuracy, when it decides by its "last" state or by their "mean"."""
    variants = results.settings.fair.variants
    return {name: results.values("fair", f"{name}-{readout}", "accuracy") for name in variants}


def baseline_scores(results: Results, baseline: str) -> list[float]:
    return results.values("fair", "baselines", baseline)


def compared(results: Results) -> Scores:
    """The scores of the slide's four networks, by their last state."""
    scores = fair_scores(results, "last")
    return {name: scores[name] for name in NETWORKS if name in scores}


def count_texts(results: Results) -> dict[str, int]:
    train, validation, test = results.first("fair", "baselines")["posts"]
    return {"train": train, "validation": validation, "test": test}


def against_counting(results: Results) -> str:
    bayes = baseline_scores(results, "naive_bayes")
    if any(compare(scores, bayes) > 0 for scores in compared(results).values()):
        return "Alguna red supera a naive Bayes"
    return "Ninguna red supera a naive Bayes"


def plainest_network(results: Results) -> tuple[str, list[float], list[float]]:
    """The name of the first network that was trained, and its scores by each readout."""
    variant = results.settings.fair.variants[0]
    last = fair_scores(results, "last")[variant]
    mean = fair_scores(results, "mean")[variant]
    return variant.replace("RNN", "RNN simple"), last, mean


def describe_averaging(results: Results) -> str:
    """Say what the plainest network scores when it decides by the mean of its states."""
    name, _, mean = plainest_network(results)
    return f"la {name} acierta el **{mean_percent(mean)}**"


def averaging_verdict(results: Results) -> str:
    """Credit the gates to the last state only if averaging takes away most of their lead."""
    last = fair_scores(results, "last")
    mean = fair_scores(results, "mean")
    if "RNN" not in last or "GRU" not in last or compare(last["GRU"], last["RNN"]) <= 0:
        return ""
    lead_by_last = fmean(last["GRU"]) - fmean(last["RNN"])
    lead_by_mean = fmean(mean["GRU"]) - fmean(mean["RNN"])
    if lead_by_mean < lead_by_last / 2:
        return "Las compuertas ayudan cuando todo tiene que llegar hasta el último estado."
    return "Aun así, las compuertas conservan buena parte de su ventaja."


def recall_averaging(results: Results) -> str:
    """The same result without its numbers, for the slide that announces attention."""
    name, last, mean = plainest_network(results)
    outcome = {1: "mejor", 0: "igual de bien", -1: "peor"}[compare(mean, last)]
    return f"a la {name} le fue {outcome} con la media de todos los estados"


def unit(results: Results) -> str:
    """What the slides call the texts of the corpus."""
    return "textos" if results.settings.fair.corpus.file else "mensajes"


def describe_task(results: Results) -> str:
    classes = results.first("fair", "baselines").get("classes")
    if not classes:
        topics = len(results.settings.fair.corpus.newsgroups)
        return f"Clasificamos mensajes de un foro en {topics} temas"
    if len(classes) > 5 or len("".join(classes)) > 40:  # their names would not fit
        return f"Clasificamos textos propios en {len(classes)} clases"
    names = listed(f"«{plain(name)}»" for name in classes)
    return f"Clasificamos textos propios en {names}"


def table_of_readouts(results: Results) -> str:
    by_readout = [fair_scores(results, readout) for readout in READOUT_NAMES]
    rows = []
    for variant in results.settings.fair.variants:
        rows.append([variant, *(spread(scores[variant]) for scores in by_readout)])
    return table(["Red", *READOUT_NAMES.values()], rows)


def describe_baselines(results: Results) -> str:
    scores = {name: baseline_scores(results, key) for key, name in BASELINES.items()}
    return " ".join(f"{name}: {spread(values)}." for name, values in scores.items())


def describe_summary(results: Results) -> tuple[str, str]:
    scores = compared(results)
    for key in "majority", "naive_bayes":
        scores[BASELINES[key]] = baseline_scores(results, key)
    return describe_scores(scores)


CHARTS = {"fair-summary": describe_summary}
