"""The section `speed` of experiments.yml, and the runs that it calls for."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from gru_lecture.store.runs import Job
from gru_lecture.store.settings import Experiment, Size, Variants, Whole
from gru_lecture.store.yaml_file import Section

REVISION = 1
CORPUS = "synthetic"
EPOCH_SECONDS = 20
TIMED = True  # so its runs go one at a time, after all training


class Workload(Section):
    device: Annotated[Literal["cpu", "cuda", "mps"], BeforeValidator(lambda x: str(x).lower())]
    threads: Whole = Field(ge=1, le=256)
    batch: Size
    length: Size
    embedding: Size
    hidden: Size
    repeats: Size


class Settings(Experiment):
    variants: Variants
    workload: Workload


def jobs(settings: Settings) -> Iterator[Job]:
    shared = {"workload": settings.workload}
    for seed in settings.all_seeds:
        yield Job("speed", "times", seed, "run", {"variants": settings.variants, **shared})
        yield Job("speed", "min-gru", seed, "min_gru", shared)
