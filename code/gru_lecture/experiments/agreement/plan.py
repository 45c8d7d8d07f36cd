"""Its section of experiments.yml, and the runs that it calls for."""

from collections.abc import Iterator
from itertools import product
from typing import Annotated, Any

from pydantic import AfterValidator, Field, model_validator

from gru_lecture.store.runs import Job
from gru_lecture.store.settings import Experiment, Whole, ascending
from gru_lecture.store.yaml_file import Section

REVISION = 3
CORPUS = "synthetic"
EPOCH_SECONDS = 4  # it has no epochs, so this is a whole run
LONGEST = 12  # modifiers
# The cells of the laboratory, in the order in which the class meets them.
LIVE = ("overwrite", "fixed", "word", "rnn", "ours")
# The simple RNN again, with more units, five times the batches and a gentle rate.
PATIENT, PATIENCE = {"hidden": 16, "learning_rate": 0.003}, 5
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


def rates(s: Settings) -> dict[str, float]:
    return dict.fromkeys((*LIVE, "gru"), s.lesson.learning_rate) | {"rnn": s.rule.rnn_rate}


def jobs(s: Settings) -> Iterator[Job]:
    shared = s.lesson.model_dump() | {"opening_share": s.rule.opening_share}
    runs: dict[str, dict[str, Any]] = {}
    for (cell, rate), D in product(rates(s).items(), s.distances):
        inside = cell in ("ours", "gru") and s.opening == D
        runs[f"{cell}-D{D}"] = {
            "cell": cell,
            "learning_rate": rate,
            "distance": D,
            "inside": inside,
        }
    longer = {"cell": "rnn", "distance": s.opening, "steps": PATIENCE * s.lesson.steps}
    runs[f"patient-D{s.opening}"] = longer | PATIENT
    for (name, own), seed in product(runs.items(), s.all_seeds):
        yield Job("agreement", name, seed, "run", shared | own)
