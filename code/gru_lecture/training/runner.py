"""Run jobs in parallel and store each as it ends, so that an interrupted training resumes."""

import importlib
import os
import platform
import threading
import time
from collections.abc import Callable
from contextlib import chdir, suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import psutil
import torch
from cpuinfo import get_cpu_info
from joblib import Parallel, cpu_count, delayed
from tqdm import tqdm

from gru_lecture.store.runs import Job

Save = Callable[[Job, dict[str, Any], dict[str, str]], None]  # metrics and environment


@cache
def environment() -> dict[str, str]:
    """The versions and the machine, which each run stores for the record."""
    return {
        "python": platform.python_version(),
        **{name: version(name).split("+")[0] for name in ("torch", "scikit-learn", "numpy")},
        "system": f"{platform.system()} {platform.machine()}",
        "cpu": get_cpu_info().get("brand_raw", platform.machine()),
    }


def execute(job: Job, root: Path) -> tuple[Job, dict[str, Any]]:
    """Run a job on one thread and from its own seed, so that any worker gives the same numbers."""
    function = getattr(importlib.import_module(job.module), job.function)
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # vanishing gradients end as denormals, which are slow
    torch.manual_seed(job.seed)
    try:
        with chdir(root):  # where the lecturer's files are
            return job, function(**job.arguments)
    finally:
        torch.set_flush_denormal(False)
        torch.set_num_threads(threads)


def end_with_parent(parent: int) -> None:
    """Make this worker exit if its parent process is killed.

    os.getppid() would not do: on Windows it still names a parent that has ended.
    """

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def default_workers() -> int:
    return min(cpu_count(only_physical_cores=True), 8)


def run_jobs(trained: list[Job], timed: list[Job], save: Save, root: Path, workers: int) -> None:
    """Run the trained jobs in parallel, and then the timed ones alone, on a quiet machine."""
    pool = Parallel(
        max(1, min(workers, len(trained))),
        return_as="generator_unordered",
        batch_size=1,
        initializer=end_with_parent,
        initargs=(os.getpid(),),
    )
    with tqdm(total=len(trained + timed), desc="Training", unit="run", mininterval=1) as progress:
        # Plans list the small runs first. Those go last, so that the workers end together.
        for job, metrics in pool(delayed(execute)(job, root) for job in reversed(trained)):
            save(job, metrics, environment())
            progress.update()
        for job in timed:
            _, metrics = execute(job, root)
            save(job, metrics, environment())
            progress.update()
