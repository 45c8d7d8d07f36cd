"""The kinds of value that experiments.yml holds. The upper limits are generous."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from gru_lecture.counts import VARIANTS
from gru_lecture.store.yaml_file import Section, suggest


def some_of(what: str, choices: list[str], required: tuple[str, ...] = ()) -> AfterValidator:
    """Accept two or more of the choices, in any case and order, and return them as in `choices`."""

    def check(given: tuple[str, ...]) -> tuple[str, ...]:
        names = [name.lower() for name in given]
        for name in given:
            if name.lower() not in map(str.lower, choices):
                raise ValueError(f"unknown {what} {name!r}; {suggest(name, choices)}")
            if names.count(name.lower()) > 1:
                raise ValueError(f"{name!r} is listed twice")
        chosen = tuple(choice for choice in choices if choice.lower() in names)
        if not set(required) <= set(chosen):
            raise ValueError(f"must include {' and '.join(required)}, which the slides compare")
        if len(chosen) < 2:
            raise ValueError(f"needs at least two {what}s")
        return chosen

    return AfterValidator(check)


def refuse_thousands(value: Any) -> Any:
    if isinstance(value, str) and re.fullmatch(r"\d+(\.\d{3})+", value):
        raise ValueError(f"{value!r} is ambiguous; write whole numbers with no separator")
    return value


def wrap_in_list(value: Any) -> Any:
    return [value] if isinstance(value, str | float | int) else value


def ascending(values: tuple[int, ...]) -> tuple[int, ...]:
    if len(set(values)) < len(values):
        raise ValueError("a length is listed twice")
    return tuple(sorted(values))


Whole = Annotated[int, BeforeValidator(refuse_thousands)]
Size = Annotated[Whole, Field(ge=1, le=2048)]
OwnFile = Annotated[str, Field(min_length=1), AfterValidator(lambda x: x.replace("\\", "/"))]
Fraction = Annotated[float, Field(ge=0, lt=1)]
Share = Annotated[float, Field(ge=0.05, le=0.5)]
Rates = Annotated[
    tuple[Annotated[float, Field(gt=0, le=1)], ...],
    Field(min_length=1, max_length=10),
    BeforeValidator(wrap_in_list),
]
Variants = Annotated[tuple[str, ...], some_of("variant", list(VARIANTS), ("GRU", "LSTM"))]


class Training(Section):
    learning_rate: Rates
    decay: float = Field(default=1.0, gt=0, le=1)
    batch: Size
    epochs: Whole = Field(ge=1, le=1000)
    patience: Whole = Field(default=1000, ge=1, le=1000)
    clip: float = Field(gt=0)
    average: Fraction | None = None  # how slowly a running mean of the weights follows them


class Network(Section):
    embedding: Size
    hidden: Size
    dropout: Fraction


class Experiment(Section):
    seeds: Whole = Field(ge=2, le=100)  # an interval needs at least two
    first_seed: Whole = Field(default=0, ge=0, le=2**31)

    @property
    def all_seeds(self) -> range:
        return range(self.first_seed, self.first_seed + self.seeds)
