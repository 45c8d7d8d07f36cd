"""The section `agreement` of experiments.yml, and the runs that it calls for."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AfterValidator, Field, model_validator

from gru_lecture.store.runs import Job
from gru_lecture.store.settings import Experiment, Whole, ascending
from gru_lecture.store.yaml_file import Section

REVISION = 3
CORPUS = "synthetic"
EPOCH_SECONDS = 4  # it has no epochs, so this is a whole run
LONGEST = 12  # modifiers
# The laboratory's cells, in the order in which the class meets them. "ours" is UpdateCell.
LIVE = ("overwrite", "fixed", "word", "rnn", "ours")
# The simple RNN again, with more units, five times the batches and a gentle rate.
PATIENT = {"hidden": 16, "learning_rate": 0.003}
PATIENCE = 5
COPIES_BELOW = 0.1  # the mean z after the subject

Distance = Annotated[Whole, Field(ge=1, le=LONGEST)]
Rate = Annotated[float, Field(gt=0, le=1)]


class Lesson(Section):
    """The laboratory widget trains with these too."""

    hidden: Whole = Field(ge=1, le=4)  # as many as a page trains in seconds
    learning_rate: Rate
    clip: float = Field(gt=0)
    batch: Whole = Field(ge=2, le=64)
    steps: Whole = Field(ge=1, le=2000)
    test_sentences: Whole = Field(ge=2, le=1000)


class Rule(Section):
    opening_share: float = Field(gt=0, lt=1)
    rnn_rate: Rate  # the simple RNN does best with a lower one than the rest


class Settings(Experiment):
    distances: Annotated[tuple[Distance, ...], Field(min_length=2), AfterValidator(ascending)]
    opening: Distance
    solved: float = Field(gt=0.5, le=1)
    lesson: Lesson
    rule: Rule

    @model_validator(mode="after")
    def opening_is_measured(self) -> "Settings":
        if self.opening not in self.distances:
            raise ValueError("must be one of the distances", "opening")
        return self


def rates(settings: Settings) -> dict[str, float]:
    """The learning rate of each cell."""
    rate_of = dict.fromkeys((*LIVE, "gru"), settings.lesson.learning_rate)
    rate_of["rnn"] = settings.rule.rnn_rate
    return rate_of


def jobs(settings: Settings) -> Iterator[Job]:
    runs: dict[str, dict[str, Any]] = {}
    for cell, rate in rates(settings).items():
        for distance in settings.distances:
            runs[f"{cell}-D{distance}"] = {
                "cell": cell,
                "learning_rate": rate,
                "distance": distance,
                "inside": cell in ("ours", "gru") and distance == settings.opening,
            }
    runs[f"patient-D{settings.opening}"] = {
        "cell": "rnn",
        "distance": settings.opening,
        "steps": PATIENCE * settings.lesson.steps,
        **PATIENT,
    }
    shared = settings.lesson.model_dump() | {"opening_share": settings.rule.opening_share}
    for name, own in runs.items():
        for seed in settings.all_seeds:
            yield Job("agreement", name, seed, "run", shared | own)
