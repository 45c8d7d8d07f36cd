"""Its plots."""

from matplotlib.figure import Figure

from gru_lecture.experiments.results import Results
from gru_lecture.experiments.tagging.findings import compared
from gru_lecture.figures.square import square


def tagging_accuracy(results: Results) -> Figure:
    lines = ["Sin red", "damos a cada", "palabra su", "etiqueta más", "frecuente"]
    return square(compared(results), lines)


FIGURES = [tagging_accuracy]
