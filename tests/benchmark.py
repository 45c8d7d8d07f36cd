"""`make bench`: each time beside its yardstick, in one run. docs/performance.md has the method.

Name some parts to run only those: python tests/benchmark.py opening cold
"""

import re
import shutil
import sys
import tempfile
import time
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from browsing import Visit
from gru_lecture.experiments.classification import NEWSGROUPS
from gru_lecture.site.browser import launch
from gru_lecture.site.extension import install_packages
from gru_lecture.site.pages import parse
from gru_lecture.site.places import DECK, LECTURER
from homework.handing_in import seconds_to_mark
from support import ROOT, configure, copy_lecture, read, run, start, wait_for, write

FLOOR = """---
format: revealjs
---
## Una celda
```{python}
import torch
import matplotlib.pyplot
```
"""
# With MathML, since by default it would ask the network for MathJax.
STOCK = "---\ntitle: Portada\nformat: revealjs\nhtml-math-method: mathml\n---\n\n"
OPENED = """const heard = (name) => new Promise((done) => addEventListener(name, done, true));
window.opened = Promise.all([heard("ready"), heard("load")])
    .then(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))))
    .then(() => performance.now());"""
KEYSTROKES = """async (box) => {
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
    """In the first slide's title, so that the slide's size is checked again."""
    word = f"edición{next(edits)}"
    block = folder / "slides" / "_0-opening.qmd"
    write(block, re.sub(r"(?m)^## (edición\d+ )?", f"## {word} ", read(block), count=1))
    return word


def against_the_floor(folder, what, target, edit_and_time):
    floor = folder.parent / "floor"
    floor.mkdir(exist_ok=True)
    write(floor / "floor.qmd", FLOOR)
    plain = "quarto", "render", "floor.qmd", "--no-execute-daemon"
    pairs = [(edit_and_time(), timed(run, *plain, cwd=floor)) for _ in range(4)]
    ours, yardstick = map(median, zip(*pairs[1:], strict=True))  # the first warms up
    report(f"{what} / floor", ours / yardstick, target, f"{ours:.1f} s against {yardstick:.1f} s")


def after_an_edit(folder, *command):
    edit_a_word(folder)
    return timed(run, *command, cwd=folder)


def cold(folder):
    command = partial(after_an_edit, folder, "quarto", "render", "slides/index.qmd")
    against_the_floor(folder, "the deck, cold", 2.0, command)


def whole(folder):
    command = partial(after_an_edit, folder, "quarto", "render")
    against_the_floor(folder, "quarto render, cold", 3.5, command)


def warm(folder):
    command = partial(after_an_edit, folder, "gru-lecture", "render", "--slides")
    against_the_floor(folder, "make slides, warm", 1.5, command)


def site(folder):
    command = partial(after_an_edit, folder, "gru-lecture", "render")
    against_the_floor(folder, "make site, warm", 4, command)


def preview(folder):
    def idle():
        next(line for line in process.stdout if "http://" in line)

    def until_shown():
        word, page = edit_a_word(folder), folder / LECTURER / DECK
        old = page.stat().st_mtime_ns
        seconds = timed(wait_for, lambda: page.stat().st_mtime_ns != old)
        assert word in read(page)
        idle()
        return seconds

    process = start("gru-lecture", "preview", "--no-browser", cwd=folder)
    try:
        idle()
        against_the_floor(folder, "a prose edit in the preview", 0.6, until_shown)
    finally:
        process.terminate()


def openings(*decks):
    """Seconds until each deck has loaded and shows its first slide; they take turns."""
    with sync_playwright() as playwright:
        browser = launch(playwright)

        def once(deck):
            with browser.new_page(viewport={"width": 1920, "height": 1080}) as page:
                page.add_init_script(OPENED)
                page.goto(deck.as_uri(), timeout=0)
                return page.evaluate("opened") / 1000

        rounds = [[*map(once, decks)] for _ in range(8)]
    return map(median, zip(*rounds[1:], strict=True))


def opening(folder):
    run("gru-lecture", "render", "--slides", cwd=folder)
    slides = len(parse(deck := folder / "_site" / DECK).select("section.slide"))
    write(folder.parent / "stock.qmd", STOCK + "## Título\n\nUna línea.\n\n" * slides)
    run("quarto", "render", "stock.qmd", cwd=folder.parent)
    ours, stock = openings(deck, folder.parent / "stock.html")
    report("opening / a stock deck", ours / stock, 2.2, f"{ours:.2f} s against {stock:.2f} s")


def long(folder):
    run("gru-lecture", "render", "--slides", cwd=folder)
    usual = shutil.copytree(folder / "_site", folder.parent / "usual")
    for block in folder.glob("slides/_[0-9]*.qmd"):
        copies = (re.sub(r"(?m)^(#.*\{#[\w-]+)", rf"\1-copia{k}", read(block)) for k in range(9))
        write(block, "\n\n".join([read(block), *copies]))
    rendering = timed(run, "gru-lecture", "render", "--slides", cwd=folder)
    longer, ours = openings(folder / "_site" / DECK, usual / DECK)
    detail = f"{longer:.2f} s against {ours:.2f} s; it renders in {rendering:.0f} s"
    report("opening ten times the slides / ours", longer / ours, 10, detail)


def widget(folder):
    run("gru-lecture", "render", "--slides", cwd=folder)
    with sync_playwright() as playwright:
        deck = Visit(launch(playwright), folder / "_site" / "slides" / "index.html")
        times = deck.show("etiquetador").get_by_role("textbox").evaluate(KEYSTROKES)
    report("30 words in the tagger, ms", median(times), 14, f"slowest {max(times):.0f} ms")


def marking(_):
    report("marking 300 submissions, s", seconds_to_mark(), 60, "from Moodle's zip")


def training(folder):
    configure(folder / "experiments.yml", {"original.seeds": 3})
    plain = timed(
        run, sys.executable, Path(__file__).resolve().with_name("plain_loop.py"), cwd=folder
    )
    ours = timed(run, "gru-lecture", "train", "--force", "original", cwd=folder)
    report(
        "plain loop / gru-lecture train",
        plain / ours,
        1.3,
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
    every = opening, long, cold, whole, warm, site, preview, widget, marking, training, scale
    parts = {part.__name__: part for part in every}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](copy_lecture(Path(scratch) / "lecture"))
