"""The scoreboard of a race between cells. It needs only matplotlib, so a notebook can copy it."""

from collections.abc import Mapping, Sequence
from statistics import fmean

import matplotlib.pyplot as plt
from matplotlib.figure import Figure


def scoreboard(scores: Mapping[str, Sequence[float]]) -> Figure:
    """Draw what `race` returns: a bar for each cell's mean accuracy, and a dot for each seed."""
    figure, ax = plt.subplots(figsize=(9, 1.2 + 0.6 * len(scores)), layout="constrained")
    for row, accuracies in enumerate(scores.values()):
        mean = fmean(accuracies)
        ax.barh(row, mean, height=0.7, color="#b9d7ea")
        # Each seed has its own height in the bar, so that equal scores do not hide each other.
        heights = [row - 0.3 + 0.6 * (k + 0.5) / len(accuracies) for k in range(len(accuracies))]
        ax.plot(accuracies, heights, "o", color="#0067a5", clip_on=False)
        ax.text(1.03, row, f"{100 * mean:.0f} %", va="center", size=16, weight="bold")
    ax.axvline(0.5, color="#55656e", linestyle="--")
    ax.set_xlim(0, 1)
    ax.set_xticks([0, 0.5, 1], ["0 %", "azar: 50 %", "100 %"], size=14)
    ax.set_yticks(range(len(scores)), list(scores), size=16, parse_math=False)
    ax.invert_yaxis()
    ax.set_xlabel("Aciertos en oraciones nuevas. Cada punto es un entrenamiento.", size=14)
    ax.spines[["top", "right"]].set_visible(False)
    plt.close(figure)  # or a notebook would show it twice
    return figure
