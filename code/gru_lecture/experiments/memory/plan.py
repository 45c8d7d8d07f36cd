"""Its section of experiments.yml, and the runs that it calls for."""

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


def models(s: Settings) -> list[str]:
    control = ["LSTM-forget"] * ("LSTM" in s.cells)
    return [*s.cells, *control, *(f"{cell}-chrono" for cell in s.cells if cell != "RNN")]


def jobs(s: Settings) -> Iterator[Job]:
    for name in models(s):
        model = {"cell": name.split("-")[0], "chrono": name.endswith("-chrono"), "task": s.task}
        model["forget_bias"] = s.forget_bias if name.endswith("-forget") else None
        for seed in s.all_seeds:
            yield Job(
                "memory", f"{name}-gradient", seed, "gradient", model | {"T": GRADIENT_DISTANCE}
            )
            for T in s.distances:
                arguments = model | {"T": T, "training": s.training}
                yield Job("memory", f"{name}-T{T}", seed, "run", arguments)
