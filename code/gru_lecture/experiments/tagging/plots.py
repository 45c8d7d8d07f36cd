"""The figure of the comparison of taggers."""

from matplotlib.figure import Figure

from gru_lecture.experiments.results import Results
from gru_lecture.experiments.tagging.findings import baseline_scores, compared
from gru_lecture.figures.square import Baseline, draw_square


def tagging_accuracy(results: Results) -> Figure:
    explanation = ["a cada palabra, su", "etiqueta más común"]
    baseline = Baseline(explanation, baseline_scores(results), stage=2)
    return draw_square(compared(results), [baseline])


FIGURES = [tagging_accuracy]
