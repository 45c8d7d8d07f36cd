"""Which edits of the code make stored runs stale, and what the commands then do."""

import ast
import json
import shutil
import sys
from pathlib import Path

import pytest

from canary import canary, measure
from gru_lecture.cli import main
from gru_lecture.experiments import digests, part, syntax
from gru_lecture.experiments.results import Results
from gru_lecture.store.files import PACKAGE, digest
from support import configure, edit, forget_corpora, snapshot, write

WITH_RESET = "self.candidate(join(r * h, x))"
WITHOUT_RESET = "self.candidate(join(h, x))"
END_OF_CELLS = "\ndef gru_jacobian("


def forget_code():
    """Forget the digests, as a new process would."""
    for cached in digests.load_module, digests.read_definition, digests.follow:
        cached.cache_clear()
    digests.digests_from.cache_clear()


@pytest.fixture
def change(tmp_path, monkeypatch):
    """Edits a copy of the package, from which the digests are then read."""
    copy = tmp_path / "code" / "gru_lecture"
    shutil.copytree(PACKAGE, copy, ignore=shutil.ignore_patterns("__pycache__", "release"))
    monkeypatch.setattr(digests, "PACKAGE", copy)
    forget_code()

    def change_file(file, old, new):
        edit(copy / file, old, new)
        forget_code()

    change_file.package = copy
    yield change_file
    forget_code()


def edited(results):
    """The experiments whose code differs from the release's, with the definitions that differ."""
    found = {}
    for job in results.jobs:
        for name in digests.code_edits(job):
            found.setdefault(job.experiment, set()).add(name)
    return found


@pytest.mark.parametrize(
    "file, old, new",
    [
        ("cells.py", '"""Recurrent cells', '"""Celdas recurrentes'),
        ("cells.py", '"""The concatenation [h, x]."""', '"""La concatenación.\n\n    [h, x]"""'),
        ("cells.py", "class RNNCell(nn.Module):", 'class RNNCell(nn.Module):\n    """Simple."""'),
        ("cells.py", "  # (B, D_h)", "  # una por unidad"),
        ("cells.py", "join(h: Tensor, x: Tensor) -> Tensor", "join(h, x: 'torch.Tensor')"),
        ("cells.py", "self.hidden_size = hidden_size", "self.hidden_size: int = hidden_size"),
        (
            "cells.py",
            "class RNNCell(nn.Module):",
            "class RNNCell(nn.Module):\n    hidden_size: int",
        ),
        ("cells.py", "    z: Tensor", "    z: torch.Tensor"),
        ("cells.py", "torch.cat([h, x], dim=-1)", "(torch.cat(\n[h, x,],\ndim = -1))"),
        ("cells.py", "from torch import Tensor, nn", "import math, torch.nn as nn"),
        ("cells.py", END_OF_CELLS, f"\nclass MiCelda(GRUCell):\n    pass\n{END_OF_CELLS}"),
        ("cells.py", END_OF_CELLS, f"\nx = z = torch.ones(3)\n{END_OF_CELLS}"),  # also locals
        ("cells.py", END_OF_CELLS, f'\nif __name__ == "__main__":\n    print()\n{END_OF_CELLS}'),
        ("cells.py", "direct = D(1 - z)", "direct = D(z)"),
        ("classifier.py", "p=0.3", "p=0.5"),
        ("lab.py", "seeds: int = 3", "seeds: int = 5"),
        ("data/everyday/spanish.yml", "# Everyday sentences", "# Oraciones"),
    ],
)
def test_an_edit_that_no_run_computes_with_costs_nothing(results, change, file, old, new):
    change(file, old, new)
    assert edited(results) == {}


@pytest.mark.parametrize(
    "file, old, new, definition, experiments",
    [
        ("cells.py", WITH_RESET, WITHOUT_RESET, "GRUCell", "agreement"),
        ("cells.py", "[h, x], dim", "[x, h], dim", "join", "agreement speed"),
        (
            "cells.py",
            "    r: Tensor\n    z: Tensor",
            "    z: Tensor\n    r: Tensor",
            "GRUGates",
            "agreement",
        ),
        (
            "cells.py",
            END_OF_CELLS,
            f"\nGRUCell.forward = None\n{END_OF_CELLS}",
            "(top level)",
            "agreement speed",
        ),
        (
            "cells.py",
            END_OF_CELLS,
            f"\nclass GRUCell(RNNCell): ...\n{END_OF_CELLS}",
            "GRUCell",
            "agreement",
        ),
        (
            "lab.py",
            "from random import Random",
            "from random import SystemRandom as Random",
            "train_and_test",
            "agreement",
        ),
        ("grammar.py", "% 5 == 0", "% 5 == 1", "is_held_out", "agreement"),
        (
            "training/loop.py",
            "split(8 * size)",
            "split(4 * size)",
            "bucketed",
            "fair tagging language",
        ),
        ("experiments/memory/train.py", "EPOCH = 20", "EPOCH = 2", "BATCHES_PER_EPOCH", "memory"),
    ],
)
def test_a_change_of_what_is_computed_is_named(
    results, change, file, old, new, definition, experiments
):
    change(file, old, new)
    assert edited(results) == {name: {f"{file}: {definition}"} for name in experiments.split()}


def test_a_word_list_counts(results, change):
    change("data/everyday/validation.txt", "Hola/INTJ", "Hola/NOUN")
    assert edited(results) == {"tagging": {"data/everyday/validation.txt"}}


def test_a_change_of_the_networks_leaves_the_baselines_current(lecture, change):
    change("models.py", "h_n[-directions:]", "h_n[:directions]")
    stale = {job.name for job in Results(lecture).stale() if job.experiment == "fair"}
    assert "GRU-last" in stale
    assert "baselines" not in stale


@pytest.mark.parametrize(
    "imported, call",
    [
        ("from gru_lecture.extra import half", "half"),
        ("from .extra import half as scale", "scale"),
        ("from gru_lecture.extra import *", "half"),
        ("from gru_lecture import extra", "extra.half"),
        ("import gru_lecture.extra", "gru_lecture.extra.half"),
    ],
)
@pytest.mark.parametrize(
    "place", ["from torch import Tensor, nn", '"""The concatenation [h, x]."""']
)
def test_every_form_of_import_is_followed(results, change, imported, call, place):
    write(change.package / "extra.py", "def half(x):\n    return x / 2\n")
    change("cells.py", place, f"{place}; {imported}")
    change("cells.py", "torch.cat([h, x]", f"torch.cat([{call}(h), x]")
    assert "extra.py: half" in edited(results)["agreement"]


def test_the_outline_is_the_same_in_every_version_of_python():
    source = """
class Cell(Base, flag=True):
    size: int = 3
    def step(self, x, /, *rest, scale=None, **options) -> float:
        text = f"{x!r:>{scale}} ñ {x:.2f}" "\\n" f"{x=}"
        return {**options, "a": [k for k in rest if k][1:, ...], 0: lambda: -1e-3}
"""
    assert digest(syntax.outline(ast.parse(source).body, [])) == "9bf543b4fb1639ff"


@pytest.mark.parametrize("experiment", ["tagging", "fair"])
def test_every_function_that_runs_in_a_training_has_a_digest(results, experiment):
    called = set()

    def note_call(frame, *_):
        called.add((frame.f_code.co_filename, frame.f_code.co_qualname.split(".")[0]))

    part(experiment, "train")  # so that its imports are not among the calls
    forget_corpora()
    sys.settrace(note_call)
    try:
        measure(experiment)
    finally:
        sys.settrace(None)
        forget_corpora()

    names = set()
    for file, name in called:
        path = Path(file)
        if path.is_relative_to(PACKAGE) and path.name not in ("plan.py", "__init__.py"):
            names.add(f"{digests.short_name(path)}: {name}")
    names = {name for name in names if not name.startswith("store/")}
    covered = set()
    for job in results.jobs:
        if job.experiment == experiment:
            covered.update(digests.code_digests(job))
    assert len(names) > 10
    assert names <= covered


@pytest.fixture
def no_training(monkeypatch):
    def refuse(*_):
        pytest.fail("a training started")

    monkeypatch.setattr("gru_lecture.training.runner.run_jobs", refuse)


def test_a_render_stops_and_gives_both_commands(lecture, change, no_training, capsys):
    change("cells.py", WITH_RESET, WITHOUT_RESET)
    configure(lecture / "experiments.yml", {"memory.distances": [10, 15]})
    before = snapshot(lecture / "results")
    assert main(["render"]) == 1
    said = capsys.readouterr().err
    assert "\n  cells.py: GRUCell\n" in said
    assert "`gru-lecture train agreement`" in said
    assert "`gru-lecture keep agreement`" in said
    assert snapshot(lecture / "results") == before
    assert main(["status"]) == 0
    assert said.removeprefix("error: ") in capsys.readouterr().out


def test_kept_runs_are_current_until_the_code_changes_again(lecture, change, no_training, capsys):
    scores = Results(lecture).values("speed", "min-gru", "scan")
    before = snapshot(lecture / "results")
    change("cells.py", "return (1 - z) * h + z * self", "return h - z * h + z * self")
    assert main(["keep", "agreement"]) == main(["keep"]) == 0
    assert capsys.readouterr().out == f"Kept 0 runs\nKept {len(scores)} runs\n"
    assert Results(lecture).stale() == []
    assert Results(lecture).values("speed", "min-gru", "scan") == scores

    change("cells.py", "return h - z * h + z * self", "return (1 - z) * h + z * self")
    assert {job.name for job in Results(lecture).stale_from_code()} == {"min-gru"}
    assert main(["keep"]) == 0
    assert snapshot(lecture / "results") == before


def test_a_run_with_other_settings_is_not_kept(lecture, change):
    change("cells.py", "return (1 - z) * h + z * self", "return h - z * h + z * self")
    configure(lecture / "experiments.yml", {"speed.workload.hidden": 3})
    before = snapshot(lecture / "results")
    assert main(["keep"]) == 0
    assert snapshot(lecture / "results") == before


def test_a_retrained_run_remembers_the_edited_code(lecture, change):
    tiny = {"agreement": canary("agreement")["settings"]}
    write(lecture / "experiments.yml", json.dumps(tiny, indent=1))
    change("cells.py", WITH_RESET, WITHOUT_RESET)
    assert main(["train", "--workers=1"]) == 0
    assert Results(lecture).stale() == []

    change("grammar.py", "% 5 == 0", "% 4 == 0")
    results = Results(lecture)
    assert results.changed_code(results.jobs[0]) == ["grammar.py: is_held_out"]
    change("grammar.py", "% 4 == 0", "% 5 == 0")
    shutil.copyfile(PACKAGE / "cells.py", change.package / "cells.py")
    forget_code()
    assert results.stale() == results.jobs
    assert results.changed_code(results.jobs[0]) == ["cells.py: GRUCell"]


@pytest.mark.parametrize("mark", ['"canary": {"GRU": [1.5, 2]}', '"code": "7c469c7e93e09fe9"'])
def test_a_run_from_code_edited_in_an_earlier_release_waits_to_be_kept(lecture, mark):
    path = lecture / "results" / "original" / "audit-seed0.json"
    edit(path, ' "environment"', f' {mark},\n "environment"')
    assert [job.name for job in Results(lecture).stale_from_code()] == ["audit"]
    assert main(["keep"]) == 0
    assert Results(lecture).stale() == []


def test_a_syntax_error_is_named(lecture, change, capsys):
    change("counts.py", "BLOCKS = {", "BLOCKS = = {")
    assert main(["status"]) == 1
    assert "counts.py:3: invalid syntax" in capsys.readouterr().err
