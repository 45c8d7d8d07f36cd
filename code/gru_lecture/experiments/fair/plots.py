"""Its plots."""

from matplotlib.figure import Figure

from gru_lecture.experiments.fair.findings import compared
from gru_lecture.experiments.results import Results
from gru_lecture.figures.square import square


def fair_summary(results: Results) -> Figure:
    lines = ["Sin red", "naive Bayes", "solo cuenta", "palabras, sin", "mirar el orden"]
    return square(compared(results), lines)


FIGURES = [fair_summary]
