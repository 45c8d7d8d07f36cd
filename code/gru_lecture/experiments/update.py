"""Which runs a command trains, and what it says first."""

from contextlib import chdir
from math import ceil

from gru_lecture.experiments import EXPERIMENTS, part
from gru_lecture.experiments.results import PLANS, Results
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import PACKAGE
from gru_lecture.store.runs import Job

START_UP = 2  # seconds that a run takes besides its epochs


def epochs(job: Job) -> int:
    training = job.arguments.get("training")
    return training.epochs * len(training.learning_rate) if training else 1


def cost(jobs: list[Job], workers: int = 2) -> str:
    """A rough figure, from the pace of each experiment at its shipped sizes."""
    seconds = sum(START_UP + epochs(job) * PLANS[job.experiment].EPOCH_SECONDS for job in jobs)
    caveat = " if your data is as large as ours" * any(job.files for job in jobs)
    return f"{len(jobs)} runs, about {ceil(seconds / workers / 60)} min{caveat}"


def experiments(jobs: list[Job]) -> list[str]:
    return list(dict.fromkeys(job.experiment for job in jobs))


def names(jobs: list[Job]) -> str:
    return " ".join(experiments(jobs))


def to_train(jobs: list[Job]) -> str:
    return f"Run `gru-lecture train {names(jobs)}` ({cost(jobs)})."


def withhold_words(results: Results) -> None:
    """An experiment whose runs can hold the lecturer's words has a private.py."""
    for name in EXPERIMENTS:
        if (PACKAGE / "experiments" / name / "private.py").exists():
            part(name, "private").withhold(results)


def train(results: Results, jobs: list[Job], workers: int | None = None) -> None:
    from gru_lecture.training.runner import default_workers, run_jobs  # loads torch

    withhold_words(results)
    root = results.root.resolve()
    for name in experiments(jobs):  # before anything is overwritten
        if require := getattr(part(name, "train"), "require", None):
            with chdir(root):
                require(results.sections[name])
    workers = workers or default_workers()
    print(f"Training {names(jobs)}: {cost(jobs, workers)}. Ctrl+C keeps those done.", flush=True)
    alone = [job for job in jobs if getattr(PLANS[job.experiment], "TIMED", False)]
    run_jobs([job for job in jobs if job not in alone], alone, results.save, root, workers)


def bring_up_to_date(results: Results, may_train: bool) -> None:
    """Before a render. The preview does not train, and names the command."""
    withhold_words(results)
    if stale := results.stale():
        if not may_train:
            raise LectureError(f"Stored runs are stale. {to_train(stale)}")
        train(results, stale)
