"""Keep a lecturer's variables out of the built-in slides.

All of a deck's cells share one namespace, so `d = 8` on a new slide would change the numbers of
every slide after it. While a built-in slide runs, the names of slides/_setup.qmd and Python's own
have their first values, and torch has a fixed seed. Afterwards, the lecturer's values are back.
"""

import builtins
from copy import copy
from pathlib import Path
from typing import Any

import torch

from gru_lecture.store.files import read_text

BUILT_IN_SLIDES = Path(__file__).with_name("built_in_slides.txt")  # those that run code


class Namespace:
    def __init__(self, variables: dict[str, Any]) -> None:
        """`variables` is the kernel's namespace, just after slides/_setup.qmd has run."""
        self.variables = variables
        self.built_in_slides = read_text(BUILT_IN_SLIDES).split()
        # IPython keeps its own state under names that start with an underscore.
        everything = vars(builtins) | variables
        self.first_values = {name: everything[name] for name in everything if name[0] != "_"}
        self.first_values = copy_containers(self.first_values)
        self.lent: dict[str, Any] = {}  # to the built-in slide that is running
        self.set_aside: dict[str, Any] = {}  # the lecturer's values of the same names
        self.random_state = torch.get_rng_state()

    def start_slide(self, slide_id: str) -> None:
        self.end_slide()
        if slide_id not in self.built_in_slides:
            return
        self.lent = copy_containers(self.first_values)
        self.set_aside = dict(self.variables)
        self.variables.update(self.lent)
        self.random_state = torch.get_rng_state()
        torch.manual_seed(0)

    def end_slide(self) -> None:
        """What the slide assigned stays, for a lecturer's slide that goes on from it."""
        if not self.lent:
            return
        for name, value in self.lent.items():
            if name not in self.variables or self.variables[name] is not value:
                continue
            if name in self.set_aside:
                self.variables[name] = self.set_aside[name]
            else:
                del self.variables[name]
        torch.set_rng_state(self.random_state)
        self.lent = {}


def copy_containers(values: dict[str, Any]) -> dict[str, Any]:
    """So that `size["GRU"] = 1` on one slide reaches no other."""
    copies = dict(values)
    for name, value in values.items():
        if isinstance(value, dict | list | set):
            copies[name] = copy(value)
    return copies
