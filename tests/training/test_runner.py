"""Parallel training: it resumes, and no worker outlives its parent."""

import json
import shutil
import sys

import pytest

from gru_lecture.cli import main
from gru_lecture.experiments.results import Results
from support import configure, read, run, start

pytestmark = pytest.mark.slow
QUICK = {"memory.seeds": 2, "memory.distances": [3, 5], "memory.training.epochs": 2}
# Killed as it goes to store its fourth run. From outside, the kill could come after the last.
KILLED = """
import itertools, psutil
from gru_lecture.cli import main
from gru_lecture.training import runner
environment, stored = runner.environment, itertools.count()
runner.environment = lambda: environment() if next(stored) < 3 else psutil.Process().kill()
main(["train", "--workers=2"])
"""
# A stand-in for Windows, where getppid() still names a parent that has ended.
WORKER = """
import os, sys, time
from gru_lecture.training.runner import end_with_parent
os.getppid = lambda: int(sys.argv[1])
end_with_parent(os.getppid())
print("watching", flush=True)
time.sleep(60)
"""


def test_a_killed_training_resumes_to_the_same_numbers_with_any_workers(lecture):
    configure(lecture / "experiments.yml", QUICK)
    folder = lecture / "results" / "memory"
    shutil.rmtree(folder)
    assert main(["train", "--workers=1"]) == 0
    expected = {path.name: json.loads(read(path)) for path in folder.iterdir()}
    shutil.rmtree(folder)

    run(sys.executable, "-c", KILLED, cwd=lecture, fails=True)
    left = len(Results(lecture).stale())
    assert left == len(expected) - 3
    assert f"Trained {left} runs" in run("gru-lecture", "train", "--workers", 2, cwd=lecture)
    assert {path.name: json.loads(read(path)) for path in folder.glob("*.json")} == expected


def test_a_worker_ends_with_its_parent_as_on_windows(tmp_path):
    parent = start(sys.executable, "-c", "import time; time.sleep(60)", cwd=tmp_path)
    worker = start(sys.executable, "-c", WORKER, parent.pid, cwd=tmp_path)
    assert worker.stdout.readline() == "watching\n"
    assert worker.poll() is None
    parent.kill()
    assert worker.wait() == 1  # after its sleep, it would end with 0
