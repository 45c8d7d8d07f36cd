"""A canary is an experiment at a tiny size and on made-up data, with the numbers that it gave.

A change to what the experiment computes moves them. experiments/canaries/ holds each one.
"""

import json
import random
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import numpy as np
import torch
from sklearn.utils import Bunch
from torch import Tensor, nn

from gru_lecture.data import newsgroups, treebank
from gru_lecture.experiments import part
from gru_lecture.training.runner import execute
from stand_ins import treebank as made_up_treebank
from support import read

CANARIES = Path(__file__).parent / "experiments" / "canaries"
TOLERANCE = 2e-4  # rounding on another CPU moves the numbers far less


def canary(experiment):
    return json.loads(read(CANARIES / f"{experiment}.json"))


def agree(a, b):
    """Whether two measurements have the same runs, with the same numbers up to rounding."""
    if a.keys() != b.keys():
        return False
    return all(np.allclose(a[name], b[name], rtol=TOLERANCE, atol=0, equal_nan=True) for name in a)


def made_up_posts(subset: str = "", remove: tuple[str, ...] = (), **_: Any) -> Bunch:
    """Posts on two topics, as `fetch_20newsgroups` returns them."""
    draw = random.Random(f"{subset}{remove}")
    labels = np.arange(40) % 2
    posts = []
    for label in labels:
        words = [f"w{k}" for k in range(30)] + [f"Topic{label},"] * 30
        posts.append(" ".join(draw.choices(words, k=draw.randint(2, 14))))
    return Bunch(data=posts, target=labels)


def drop_alike(module: nn.Module, inputs: tuple[Tensor, ...]) -> Any:
    """Dropout by `torch.rand`, since its own draws differ between PyTorch's builds."""
    if not (isinstance(module, nn.Dropout) and module.training):
        return None
    share = vars(module).setdefault("share", module.p)  # remembered at the first call
    module.p = 0
    return inputs[0] * (torch.rand(inputs[0].shape) >= share) / (1 - share)


def numbers(value: Any) -> list[float]:
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return [number for item in items for number in numbers(item)]
    return [value] if isinstance(value, int | float) else []


def measure(experiment: str) -> dict[str, list[float]]:
    """For each run's name: the sum of all that its linear layers gave, and that of its metrics."""
    plan = part(experiment, "plan")
    settings = canary(experiment)["settings"]
    timed = getattr(plan, "TIMED", False)  # times cannot be compared, so they are only counted
    found = {}

    def watch(module: nn.Module, _: Any, output: Any) -> None:
        if timed or isinstance(module, nn.Linear):
            values = output[0] if timed else output
            sums[0] += values.detach().double().abs().sum().item()

    def fetch(name: str) -> Path:
        Path(folder, name).write_text(made_up_treebank(name), encoding="utf-8")
        return Path(folder, name)

    with (
        TemporaryDirectory() as folder,
        patch.object(treebank, "fetch", fetch),  # in place of the two downloads
        patch.object(newsgroups, "fetch_20newsgroups", made_up_posts),
        nn.modules.module.register_module_forward_pre_hook(drop_alike),
        nn.modules.module.register_module_forward_hook(watch),
    ):
        for job in plan.jobs(plan.Settings.model_validate(settings)):
            sums = found.setdefault(job.name, [0, 0])
            metrics = numbers(execute(job, Path(folder))[1])
            sums[1] += len(metrics) if timed else sum(map(abs, metrics))
    return {name: [float(f"{x:.7g}") for x in sums] for name, sums in found.items()}
