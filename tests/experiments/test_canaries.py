"""Each experiment, tiny and on made-up data, through the real runner.

Its canary.json holds the settings and the numbers that they gave. Besides the metrics, those hold
the sum of all that the output layer computed, which moves with any change to data, model or
training. Rounding on another CPU moves it far less than TOLERANCE. A canary-options.json does
the same with the optional settings on.
"""

import json
from pathlib import Path

import pytest
import torch
import yaml
from torch import nn

from gru_lecture.experiments import EXPERIMENTS, part
from gru_lecture.experiments.results import Results
from gru_lecture.experiments.update import train
from stand_ins import treebank, write_newsgroups
from support import forget_corpora, read, write

TOLERANCE = 2e-4


@pytest.fixture
def made_up_corpora(tmp_path, monkeypatch):
    def retrieve(url, checksum, name, folder):
        write(tmp_path / name, treebank(name))
        return tmp_path / name

    def dropout(x, p, training, inplace):  # PyTorch's own draws differ between its builds
        return x * (torch.rand(x.shape) >= p) / (1 - p) if training else x

    write_newsgroups(tmp_path)
    monkeypatch.setenv("GRU_LECTURE_DATA", str(tmp_path))
    monkeypatch.setattr("pooch.retrieve", retrieve)
    monkeypatch.setattr(nn.functional, "dropout", dropout)
    forget_corpora()
    yield
    forget_corpora()


def numbers(value):
    if isinstance(value, dict | list):
        return [
            n
            for item in (value.values() if isinstance(value, dict) else value)
            for n in numbers(item)
        ]
    return [value] if isinstance(value, int | float) else []


def measure(folder, experiment, settings):
    """For each run's name: the sum of its layer's outputs, and the sum of its metrics."""
    timed = getattr(part(experiment, "plan"), "TIMED", False)  # times cannot be compared
    write(folder / "experiments.yml", yaml.safe_dump({experiment: settings}))
    results, found, outputs = Results(folder), {}, []

    def watch(module, _, output):
        if isinstance(module, nn.RNNBase if timed else nn.Linear):
            outputs.append((output[0] if timed else output).detach().double().abs().sum().item())

    def save(job, metrics, _):
        both = found.setdefault(job.name, [0, 0])
        both[0] += sum(outputs)
        both[1] += len(numbers(metrics)) if timed else sum(map(abs, numbers(metrics)))
        outputs.clear()

    results.save = save
    with nn.modules.module.register_module_forward_hook(watch):
        train(results, results.jobs, workers=1)
    return {name: [float(f"{x:.7g}") for x in both] for name, both in found.items()}


def canary_file(experiment, name="canary.json"):
    return Path(part(experiment, "plan").__file__).with_name(name)


CANARIES = [
    (experiment, name)
    for experiment in EXPERIMENTS
    for name in ("canary.json", "canary-options.json")
    if name == "canary.json" or canary_file(experiment, name).exists()
]


def agree(found, stored):
    return found == {name: pytest.approx(both, rel=TOLERANCE) for name, both in stored.items()}


@pytest.mark.parametrize("experiment, name", CANARIES)
def test_an_experiment_computes_what_it_did(made_up_corpora, tmp_path, request, experiment, name):
    file, revision = canary_file(experiment, name), part(experiment, "plan").REVISION
    canary = json.loads(read(file))
    found = measure(tmp_path, experiment, canary["settings"])
    if canary.get("revision") != revision and request.config.getoption("--store-canaries"):
        canary |= {"revision": revision, "numbers": found}
        lines = (f' "{key}": {json.dumps(value)}' for key, value in canary.items())
        write(file, "{\n" + ",\n".join(lines) + "\n}\n")
    assert canary.get("revision") == revision, "Run `pytest -k canaries --store-canaries`."
    assert agree(found, canary["numbers"]), (
        f"The experiment {experiment} now computes something else. If that is meant, raise "
        f"REVISION in its plan.py, run `pytest -k canaries --store-canaries`, and retrain it."
    )


@pytest.mark.parametrize(
    "name, other",
    [
        ("torch.manual_seed", lambda _: torch.random.manual_seed(0)),
        ("torch.optim.Adam", torch.optim.SGD),
        ("torch.nn.utils.clip_grad_norm_", lambda *_: None),
    ],
)
def test_a_change_of_behaviour_is_noticed(made_up_corpora, tmp_path, monkeypatch, name, other):
    canary = json.loads(read(canary_file("original")))
    monkeypatch.setattr(name, other)
    assert not agree(measure(tmp_path, "original", canary["settings"]), canary["numbers"])
