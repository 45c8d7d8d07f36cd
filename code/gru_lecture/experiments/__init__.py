"""One folder for each experiment. docs/architecture.md has the recipe for a new one."""

from importlib import import_module
from typing import Any

EXPERIMENTS = ("original", "fair", "memory", "tagging", "speed", "agreement", "language")


def part(experiment: str, name: str) -> Any:
    """An experiment's `plan`, `train`, `findings` or `plots`, imported only when it is needed."""
    return import_module(f"{__name__}.{experiment}.{name}")
