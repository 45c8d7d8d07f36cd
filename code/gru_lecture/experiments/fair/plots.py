"""The figure of the fair comparison of classifiers."""

from matplotlib.figure import Figure

from gru_lecture.experiments.fair.findings import baseline_scores, compared, count_texts, unit
from gru_lecture.experiments.results import Results
from gru_lecture.figures.square import Baseline, TestSet, draw_square


def fair_summary(results: Results) -> Figure:
    guessing = ["adivinar: la clase", "más frecuente"]
    counting = ["contar palabras", "(naive Bayes)"]
    baselines = [
        Baseline(guessing, baseline_scores(results, "majority"), stage=0),
        Baseline(counting, baseline_scores(results, "naive_bayes"), stage=3),
    ]
    test_set = TestSet(count_texts(results)["test"], unit(results))
    return draw_square(compared(results), baselines, test_set)


FIGURES = [fair_summary]
