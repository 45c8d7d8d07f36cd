"""The section `memory` of experiments.yml, and the runs that it calls for."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import AfterValidator, Field

from gru_lecture.counts import BLOCKS
from gru_lecture.store.runs import Job
from gru_lecture.store.settings import Experiment, Size, Training, Whole, ascending, some_of
from gru_lecture.store.yaml_file import Section

REVISION = 1
CORPUS = "synthetic"
EPOCH_SECONDS = 0.1
GRADIENT_DISTANCE = 200


class RecallTask(Section):
    symbols: Whole = Field(ge=2, le=100)
    hidden: Size


class Settings(Experiment):
    cells: Annotated[tuple[str, ...], some_of("cell", list(BLOCKS), ("RNN", "GRU"))]
    distances: Annotated[
        tuple[Size, ...], Field(min_length=2, max_length=12), AfterValidator(ascending)
    ]
    solved: float = Field(gt=0.5, le=1)
    forget_bias: float = Field(ge=-10, le=10)
    task: RecallTask
    training: Training


def models(settings: Settings) -> list[str]:
    """The cells, and then those that start with other biases in their gates."""
    names = list(settings.cells)
    if "LSTM" in settings.cells:
        names.append("LSTM-forget")
    names += [f"{cell}-chrono" for cell in settings.cells if cell != "RNN"]
    return names


def jobs(settings: Settings) -> Iterator[Job]:
    for name in models(settings):
        cell, _, start = name.partition("-")
        model = {
            "cell": cell,
            "chrono": start == "chrono",
            "task": settings.task,
            "forget_bias": settings.forget_bias if start == "forget" else None,
        }
        for seed in settings.all_seeds:
            arguments = model | {"T": GRADIENT_DISTANCE}
            yield Job("memory", f"{name}-gradient", seed, "gradient", arguments)
            for T in settings.distances:
                arguments = model | {"T": T, "training": settings.training}
                yield Job("memory", f"{name}-T{T}", seed, "run", arguments)
