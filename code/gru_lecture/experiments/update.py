"""Which runs a command trains, and what it says first."""

from contextlib import chdir
from math import ceil

from gru_lecture.experiments import EXPERIMENTS, part
from gru_lecture.experiments.results import PLANS, Results
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import PACKAGE
from gru_lecture.store.runs import Job

START_UP = 2  # seconds that a run takes besides its epochs


def count_epochs(job: Job) -> int:
    training = job.arguments.get("training")
    return training.epochs * len(training.learning_rate) if training else 1


def estimate_cost(jobs: list[Job], workers: int = 2) -> str:
    """A rough figure, from the pace of each experiment at its built-in sizes."""
    seconds = 0
    for job in jobs:
        seconds += START_UP + count_epochs(job) * PLANS[job.experiment].EPOCH_SECONDS
    cost = f"{len(jobs)} runs, about {ceil(seconds / workers / 60)} min"
    if any(job.files for job in jobs):
        cost += " if your data is as large as the built-in corpus"
    return cost


def experiments_of(jobs: list[Job]) -> list[str]:
    return list(dict.fromkeys(job.experiment for job in jobs))


def to_train(jobs: list[Job]) -> str:
    return f"Run `gru-lecture train {' '.join(experiments_of(jobs))}` ({estimate_cost(jobs)})."


def describe_code_changes(results: Results) -> str:
    """Name the changed code that makes runs stale, and the two remedies. Empty if there is none."""
    jobs = results.stale_from_code()
    if not jobs:
        return ""
    definitions = sorted({name for job in jobs for name in results.changed_code(job)})
    experiments = " ".join(experiments_of(jobs))
    lines = [
        f"Stored runs were trained with code that has since changed, in {PACKAGE}:",
        *(f"  {name}" for name in definitions),
        f"To train them again, run `gru-lecture train {experiments}` ({estimate_cost(jobs)}).",
        f"If the new code computes the same numbers, run `gru-lecture keep {experiments}` instead.",
    ]
    return "\n".join(lines)


def withhold_words(results: Results) -> None:
    """Call the private.py of each experiment whose runs can hold the lecturer's words."""
    for name in EXPERIMENTS:
        if (PACKAGE / "experiments" / name / "private.py").exists():
            part(name, "private").withhold(results)


def is_timed(job: Job) -> bool:
    return getattr(PLANS[job.experiment], "TIMED", False)


def train(results: Results, jobs: list[Job], workers: int | None = None) -> None:
    from gru_lecture.training.runner import default_workers, run_jobs  # loads torch

    withhold_words(results)
    root = results.root.resolve()
    experiments = experiments_of(jobs)
    for name in experiments:  # a missing corpus or device is found before anything is overwritten
        module = part(name, "train")
        if hasattr(module, "require"):
            with chdir(root):
                module.require(results.sections[name])
    workers = workers or default_workers()
    cost = estimate_cost(jobs, workers)
    print(f"Training {' '.join(experiments)}: {cost}. Ctrl+C keeps those done.", flush=True)
    untimed = [job for job in jobs if not is_timed(job)]
    timed = [job for job in jobs if is_timed(job)]
    run_jobs(untimed, timed, results.save, root, workers)


def bring_up_to_date(results: Results, may_train: bool) -> None:
    """Before a render, train what the settings call for. A change of code stops the render."""
    withhold_words(results)
    stale = results.stale()
    if not stale:
        return
    code_changes = describe_code_changes(results)
    if code_changes:
        raise LectureError(code_changes)
    if not may_train:
        raise LectureError(f"Stored runs are stale. {to_train(stale)}")
    train(results, stale)
