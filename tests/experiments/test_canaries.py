"""The released code gives the numbers that it gave, and released.json describes that code."""

import json

import pytest
import torch

from canary import CANARIES, agree, canary, measure
from gru_lecture.experiments import EXPERIMENTS, part
from gru_lecture.experiments.digests import RELEASED, code_digests
from gru_lecture.experiments.results import Results
from support import ROOT, forget_corpora, read, write

STORE = "`pytest -k canaries --store-canaries`"


@pytest.fixture(autouse=True)
def no_corpus_in_memory():
    forget_corpora()
    yield
    forget_corpora()


def store_canary(experiment, revision, numbers):
    fields = canary(experiment) | {"revision": revision, "numbers": numbers}
    lines = [f' "{key}": {json.dumps(value)}' for key, value in fields.items()]
    write(CANARIES / f"{experiment}.json", "{\n" + ",\n".join(lines) + "\n}\n")


def test_the_experiments_compute_what_they_did(request):
    store = request.config.getoption("--store-canaries")
    for experiment in EXPERIMENTS:
        revision = part(experiment, "plan").REVISION
        numbers = measure(experiment)
        if store and canary(experiment).get("revision") != revision:
            store_canary(experiment, revision, numbers)
        assert canary(experiment).get("revision") == revision, f"Run {STORE}."
        assert numbers and agree(numbers, canary(experiment)["numbers"]), (
            f"The experiment {experiment} now computes something else. If that is meant, raise "
            f"REVISION in its plan.py, run {STORE}, and retrain it."
        )

    digests = {}
    for job in Results(ROOT).jobs:
        digests |= code_digests(job)
    if store:
        write(RELEASED, json.dumps(digests, indent=1, sort_keys=True) + "\n")
    assert json.loads(read(RELEASED)) == digests, f"The edit is harmless. Run {STORE} to say so."


@pytest.mark.parametrize(
    "name, other",
    [
        ("torch.manual_seed", lambda _: torch.random.manual_seed(0)),
        ("torch.optim.Adam", torch.optim.SGD),
        ("torch.nn.utils.clip_grad_norm_", lambda *_: None),
    ],
)
def test_a_change_of_behaviour_is_noticed(monkeypatch, name, other):
    monkeypatch.setattr(name, other)
    assert not agree(measure("original"), canary("original")["numbers"])
