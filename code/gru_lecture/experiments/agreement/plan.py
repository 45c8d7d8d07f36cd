"""Its section of experiments.yml, and the runs that it calls for."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AfterValidator, Field, model_validator

from gru_lecture.store.runs import Job
from gru_lecture.store.settings import Experiment, Whole, ascending
from gru_lecture.store.yaml_file import Section

REVISION = 1
CORPUS = "synthetic"
EPOCH_SECONDS = 4  # it has no epochs, so this is a whole run
LONGEST = 12  # modifiers
DISTRACTORS = (1, 2, 4, 8, 16, 32)  # put to a trained network
PAIR = "GRU-pair"  # two units, few enough to follow on the drawing of the cell

Distance = Annotated[Whole, Field(ge=1, le=LONGEST)]
Rate = Annotated[float, Field(gt=0, le=1)]


class Lesson(Section):
    """The laboratory widget trains with these too."""

    hidden: Whole = Field(ge=1, le=4)  # as many as the slide can show
    learning_rate: Rate
    clip: float = Field(gt=0)
    batch: Whole = Field(ge=2, le=64)
    steps: Whole = Field(ge=1, le=2000)
    write_cost: float = Field(ge=0)
    read_cost: float = Field(ge=0)
    test_sentences: Whole = Field(ge=2, le=1000)

    @property
    def stride(self) -> int:
        """Steps between two points of a curve."""
        return max(self.steps // 30, 1)


class Rivals(Section):
    """The learning rate of each. `identity` is a simple RNN whose U starts as the identity."""

    rnn: Rate
    identity: Rate
    lstm: Rate


class Rule(Section):
    """With these settings a phrase may precede the subject, and the GRU has three rivals."""

    opening_share: float = Field(gt=0, lt=1)
    warm_up: Whole = Field(ge=0)  # steps with no costs, which could shut z before it learns
    rivals: Rivals
    forget_bias: float = Field(ge=-10, le=10)  # the LSTM's, at the start


class Settings(Experiment):
    distances: Annotated[tuple[Distance, ...], Field(min_length=2), AfterValidator(ascending)]
    opening: Distance
    solved: float = Field(gt=0.5, le=1)
    lesson: Lesson
    rule: Rule | None = None

    @model_validator(mode="after")
    def opening_is_measured(self) -> "Settings":
        if self.opening not in self.distances:
            raise ValueError("must be one of the distances", "opening")
        return self


def models(s: Settings) -> dict[str, dict[str, Any]]:
    """Each model's arguments. The costs are there to make a GRU legible, so rivals pay none."""

    def model(cell: str, costs: bool, **changes: Any) -> dict[str, Any]:
        return {"cell": cell, "costs": costs, "lesson": s.lesson.model_copy(update=changes)}

    if s.rule is None:
        names = "RNN", "GRU", "RNN-free", "GRU-free"
        return {name: model(name[:3], not name.endswith("-free")) for name in names}
    rates = s.rule.rivals
    found = {
        "RNN": model("RNN", False, learning_rate=rates.rnn),
        "RNN-identity": model("RNN-identity", False, learning_rate=rates.identity),
        "LSTM": model("LSTM", False, learning_rate=rates.lstm),
        "GRU": model("GRU", True),
        "GRU-free": model("GRU", False),
        PAIR: model("GRU", True, hidden=2),
    }
    found["LSTM"]["forget_bias"] = s.rule.forget_bias
    found["GRU"]["warm_up"] = found[PAIR]["warm_up"] = s.rule.warm_up
    return {name: given | {"opening_share": s.rule.opening_share} for name, given in found.items()}


def jobs(s: Settings) -> Iterator[Job]:
    for name, model in models(s).items():
        for distance in [s.opening] if name == PAIR else s.distances:
            for seed in s.all_seeds:
                arguments = model | {"distance": distance}
                yield Job("agreement", f"{name}-D{distance}", seed, "run", arguments)
