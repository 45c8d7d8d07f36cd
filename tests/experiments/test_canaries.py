"""Each experiment's canary, and what a lecture does once the code that trains is edited."""

import json
import shutil
import sys

import pytest
import torch

from canary import CANARIES, agree, canary, measure
from gru_lecture.experiments import EXPERIMENTS, part
from gru_lecture.experiments.digests import RELEASED, files_that_train, today
from gru_lecture.experiments.results import Results
from gru_lecture.store.files import PACKAGE
from support import edit, forget_corpora, read, run, write

STORE = "`pytest -k canaries --store-canaries`"


@pytest.fixture(autouse=True)
def no_corpus_in_memory():
    forget_corpora()
    yield
    forget_corpora()


def test_the_experiments_compute_what_they_did(request):
    store = request.config.getoption("--store-canaries")
    for experiment in EXPERIMENTS:
        revision, found = part(experiment, "plan").REVISION, measure(experiment)
        if store and canary(experiment).get("revision") != revision:
            new = canary(experiment) | {"revision": revision, "numbers": found}
            lines = ",\n".join(f' "{key}": {json.dumps(value)}' for key, value in new.items())
            write(CANARIES / f"{experiment}.json", f"{{\n{lines}\n}}\n")
        assert canary(experiment).get("revision") == revision, f"Run {STORE}."
        assert found and agree(found, canary(experiment)["numbers"]), (
            f"The experiment {experiment} now computes something else. If that is meant, raise "
            f"REVISION in its plan.py, run {STORE}, and retrain it."
        )
    digests = {experiment: today(experiment) for experiment in EXPERIMENTS}
    if store:
        write(RELEASED, json.dumps(digests, indent=1) + "\n")
    assert json.loads(read(RELEASED)) == digests, f"The edit is harmless. Run {STORE} to say so."


@pytest.mark.slow
@pytest.mark.parametrize("experiment", ["tagging", "fair"])
def test_the_digest_covers_what_the_training_imports(experiment):
    script = f"import sys, gru_lecture.experiments.{experiment}.train; print(*sys.modules)"
    loaded = run(sys.executable, "-c", script, cwd=PACKAGE.parent).split()
    files = {PACKAGE.parent / f"{name.replace('.', '/')}.py" for name in loaded}
    files = {file for file in files if file.exists() and file.parent.name not in ("store", "deck")}
    assert len(files) > 5 and files <= {*files_that_train(experiment)}


def test_a_run_that_edited_code_made_in_release_2_is_stale(lecture):
    run = lecture / "results" / "original" / "audit-seed0.json"
    edit(run, ' "environment"', ' "canary": {"GRU": [1.5, 2]},\n "environment"')
    assert [job.name for job in Results(lecture).stale()] == ["audit"]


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


@pytest.fixture
def package(tmp_path):
    """A copy of the package to edit."""
    copy = tmp_path / "code" / "gru_lecture"
    return shutil.copytree(PACKAGE, copy, ignore=shutil.ignore_patterns("__pycache__"))


def command(package, lecture, *arguments, fails=False):
    cli = sys.executable, "-m", "gru_lecture.cli", *arguments
    return run(*cli, cwd=lecture, fails=fails, PYTHONPATH=package.parent)


@pytest.mark.slow
def test_a_comment_or_a_finding_costs_nothing(package, lecture):
    edit(
        package / "cells.py", "        return GRUGates", "\n        # Nota\n        return GRUGates"
    )
    edit(package / "cells.py", "  # (B, D_h)", "  # una por unidad")
    edit(package / "experiments" / "tagging" / "findings.py", "Donde más", "Donde mejor")
    edit(package / "classifier.py", "p=0.3", "p=0.5")  # which no experiment trains
    assert "stale" not in command(package, lecture, "status")


@pytest.mark.slow
def test_runs_are_current_only_with_the_code_that_made_them(package, lecture):
    def stale():
        lines = command(package, lecture, "status").splitlines()
        return [line.split()[0] for line in lines if "stale" in line]

    edit(package / "experiments" / "agreement" / "grammar.py", "% 5 == 0", "% 4 == 0")
    assert stale() == ["agreement"]
    said = command(package, lecture, "render", "--no-train", fails=True)
    assert "`gru-lecture train agreement`" in said

    tiny = {"agreement": canary("agreement")["settings"]}
    write(lecture / "experiments.yml", json.dumps(tiny, indent=1))
    command(package, lecture, "train", "--workers=1")
    assert stale() == []
    results = Results(lecture)  # under the code as it was
    assert results.stale() == results.jobs
    edit(package / "cells.py", "(1 - z) * h", "z * h")  # two imports away from its train.py
    assert stale() == ["agreement"]
