"""`make bench`: each time beside its yardstick, in one run. docs/performance.md has the method.

Name some parts to run only those: python tests/benchmark.py render widget
"""

import sys
import tempfile
import time
from itertools import count
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from browsing import Visit
from gru_lecture.experiments.classification import NEWSGROUPS
from gru_lecture.site.browser import launch
from gru_lecture.site.extension import install_packages
from support import ROOT, configure, copy_lecture, edit, read, run, start, wait_for, write

FLOOR = """---
format: revealjs
---
## Una celda
```{python}
import torch
import matplotlib.pyplot
```
"""
ONE_RUN = """
import resource, time
from pathlib import Path
from gru_lecture.experiments.fair import train as fair
from gru_lecture.training import runner
from gru_lecture.experiments.results import Results
job = next(j for j in Results(Path.cwd()).jobs if j.name == "BiGRU-mean")
posts = sum(len(part.texts) for part in fair.split(job.arguments["corpus"], job.seed)[0])
start = time.perf_counter()
runner.execute(job, Path.cwd())
print(posts, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""
edits = count()


def report(what, value, target, detail, at_least=False):
    met = value >= target if at_least else value <= target
    goal = f"{'>=' if at_least else '<='} {target}"
    print(f"{what:38}{value:6.2f}  {goal:8}{'met' if met else 'MISSED':8}{detail}", flush=True)


def timed(action, *arguments, **options):
    began = time.perf_counter()
    action(*arguments, **options)
    return time.perf_counter() - began


def edit_a_word(folder):
    k = next(edits)
    edit(
        folder / "slides" / "_0-opening.qmd",
        f"red{k} decide" if k else "red decide",
        f"red{k + 1} decide",
    )
    return f"red{k + 1} decide"


def render(folder):
    floor = folder.parent / "floor"
    floor.mkdir()
    write(floor / "floor.qmd", FLOOR)
    commands = {
        "floor": (floor, "quarto", "render", "floor.qmd", "--no-execute-daemon"),
        "slides, first": (folder, "gru-lecture", "render", "--slides"),
        "slides": (folder, "gru-lecture", "render", "--slides"),
        "site, first": (folder, "gru-lecture", "render"),
        "site": (folder, "gru-lecture", "render"),
    }
    times = {name: [] for name in (*commands, "preview")}
    for _ in range(4):
        for name, (where, *command) in commands.items():
            if name.endswith("first"):
                (folder / "_build" / "kernel").unlink(missing_ok=True)  # so the kernel starts anew
            edit_a_word(folder)
            times[name].append(timed(run, *command, cwd=where))
    preview = start("gru-lecture", "preview", "--no-browser", cwd=folder)
    try:
        for _ in range(4):
            next(line for line in preview.stdout if "http://" in line)
            word, page = edit_a_word(folder), folder / "_site" / "slides" / "index.html"
            times["preview"].append(timed(wait_for, lambda w=word, p=page: w in read(p)))
    finally:
        preview.terminate()
    seconds = {name: median(values[1:]) for name, values in times.items()}  # the first warms up
    targets = {"slides": 1.5, "slides, first": 1.5, "site": 4, "site, first": 4, "preview": 0.44}
    for name, target in targets.items():
        detail = f"{seconds[name]:.1f} s against {seconds['floor']:.1f} s"
        report(f"make {name} / one-cell deck", seconds[name] / seconds["floor"], target, detail)


def widget(folder):
    run("gru-lecture", "render", "--slides", cwd=folder)
    with sync_playwright() as playwright:
        deck = Visit(launch(playwright), folder / "_site" / "slides" / "index.html")
        for slide in "etiquetador", "compuertas":
            times = (
                deck.show(slide)
                .get_by_role("textbox")
                .evaluate(
                    """async (box) => {
                    const times = [];
                    box.focus();
                    for (let k = 0; k < 60; k++) {
                        await new Promise(requestAnimationFrame);
                        box.value = `Los músicos la vieron ayer en la casa de ${k} `.repeat(3);
                        const began = performance.now();
                        box.dispatchEvent(new Event("input", { bubbles: true }));
                        document.body.getBoundingClientRect();  // layout counts too
                        times.push(performance.now() - began);
                    }
                    return times;
                }"""
                )
            )
            report(f"30 words in #{slide}, ms", median(times), 14, f"slowest {max(times):.0f} ms")


def training(folder):
    configure(folder / "experiments.yml", {"original.seeds": 3})
    plain = timed(
        run, sys.executable, Path(__file__).resolve().with_name("plain_loop.py"), cwd=folder
    )
    ours = timed(run, "gru-lecture", "train", "--force", "original", cwd=folder)
    report(
        "plain loop / gru-lecture train",
        plain / ours,
        2,
        f"{plain:.0f} s against {ours:.0f} s",
        True,
    )


def scale(folder):
    measured = []
    for groups in ["sci.space", "talk.politics.misc"], NEWSGROUPS:
        fixed = {"fair.training.epochs": 4, "fair.training.patience": 4}
        configure(folder / "experiments.yml", fixed | {"fair.corpus.newsgroups": groups})
        measured.append([*map(float, run(sys.executable, "-c", ONE_RUN, cwd=folder).split()[-3:])])
    posts, seconds, _ = (large / small for small, large in zip(*measured, strict=True))
    detail = f"{posts:.1f} times the posts, {seconds:.1f} times the time"
    report("time per post, 20 groups / 2", seconds / posts, 1.2, detail)
    gigabytes = measured[1][2] / (1e9 if sys.platform == "darwin" else 1e6)
    report("a worker's peak memory, GB", gigabytes, 2, "with 20 groups")


if __name__ == "__main__":
    install_packages(ROOT)
    parts = {part.__name__: part for part in (render, widget, training, scale)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](copy_lecture(Path(scratch) / "lecture"))
