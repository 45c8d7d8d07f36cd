"""`make bench`: each time beside its yardstick, in one run. docs/performance.md has the method.

Name some parts to run only those: python tests/benchmark.py opening cold
"""

import os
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
from support import ROOT, configure, copy_lecture, read, run, start, unpack, wait_for, write

MINIMAL = """---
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
edit_numbers = count()


def report(what, value, detail=""):
    print(f"{what:48}{value:7.2f}  {detail}", flush=True)


def report_ratio(what, seconds, yardstick):
    report(what, seconds / yardstick, f"{seconds:.2f} s against {yardstick:.2f} s")


def timed(action, *arguments, **options):
    began = time.perf_counter()
    action(*arguments, **options)
    return time.perf_counter() - began


def edit_a_word(folder):
    """In the first slide's title, so that the slide's size is checked again."""
    word = f"edición{next(edit_numbers)}"
    block = folder / "slides" / "_0-opening.qmd"
    write(block, re.sub(r"(?m)^## (edición\d+ )?", f"## {word} ", read(block), count=1))
    return word


def against_a_minimal_deck(folder, what, edit_and_time):
    minimal = folder.parent / "minimal"
    minimal.mkdir(exist_ok=True)
    write(minimal / "minimal.qmd", MINIMAL)
    times = []
    minimal_times = []
    for _ in range(4):
        times.append(edit_and_time())
        minimal_times.append(
            timed(run, "quarto", "render", "minimal.qmd", "--no-execute-daemon", cwd=minimal)
        )
    # The first round only warms up.
    report_ratio(f"{what} / a minimal deck", median(times[1:]), median(minimal_times[1:]))


def after_an_edit(folder, *command):
    edit_a_word(folder)
    return timed(run, *command, cwd=folder)


def cold(folder):
    command = partial(after_an_edit, folder, "quarto", "render", "slides/index.qmd")
    against_a_minimal_deck(folder, "the deck, cold", command)


def whole(folder):
    command = partial(after_an_edit, folder, "quarto", "render")
    against_a_minimal_deck(folder, "quarto render, cold", command)


def warm(folder):
    command = partial(after_an_edit, folder, "gru-lecture", "render", "--slides")
    against_a_minimal_deck(folder, "make slides, warm", command)


def site(folder):
    command = partial(after_an_edit, folder, "gru-lecture", "render")
    against_a_minimal_deck(folder, "make site, warm", command)


def preview(folder):
    def wait_until_idle():
        next(line for line in process.stdout if "http://" in line)

    def until_shown():
        page = folder / LECTURER / DECK
        old = page.stat().st_mtime_ns
        word = edit_a_word(folder)
        seconds = timed(wait_for, lambda: page.stat().st_mtime_ns != old)
        assert word in read(page)
        wait_until_idle()
        return seconds

    process = start("gru-lecture", "preview", "--no-browser", cwd=folder)
    try:
        wait_until_idle()
        against_a_minimal_deck(folder, "a prose edit in the preview", until_shown)
    finally:
        process.terminate()


def time_openings(*decks):
    """For each deck, the median of the seconds until it shows its first slide. They take turns."""
    times = {deck: [] for deck in decks}
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for _ in range(21):
            for deck in decks:
                with browser.new_page(viewport={"width": 1920, "height": 1080}) as page:
                    page.add_init_script(OPENED)
                    page.goto(deck.as_uri(), timeout=0)
                    times[deck].append(page.evaluate("opened") / 1000)
    return [median(seconds[1:]) for seconds in times.values()]


def opening(folder):
    run("gru-lecture", "render", "--slides", cwd=folder)
    deck = folder / "_site" / DECK
    slides = len(parse(deck).select("section.slide"))
    write(folder.parent / "stock.qmd", STOCK + "## Título\n\nUna línea.\n\n" * slides)
    run("quarto", "render", "stock.qmd", cwd=folder.parent)
    report_ratio("opening / a stock deck", *time_openings(deck, folder.parent / "stock.html"))


def long(folder):
    run("gru-lecture", "render", "--slides", cwd=folder)
    usual = shutil.copytree(folder / "_site", folder.parent / "usual")
    for block in folder.glob("slides/_[0-9]*.qmd"):
        text = read(block)
        copies = [re.sub(r"(?m)^(#.*\{#[\w-]+)", rf"\1-copia{k}", text) for k in range(9)]
        write(block, "\n\n".join([text, *copies]))
    seconds = timed(run, "gru-lecture", "render", "--slides", cwd=folder)
    report("rendering ten times the slides, s", seconds)
    times = time_openings(folder / "_site" / DECK, usual / DECK)
    report_ratio("opening ten times the slides / the deck", *times)


def widget(folder):
    run("gru-lecture", "render", "--slides", cwd=folder)
    with sync_playwright() as playwright:
        deck = Visit(launch(playwright), folder / "_site" / DECK)
        times = deck.show("etiquetador").get_by_role("textbox").evaluate(KEYSTROKES)
    report("30 words in the tagger, ms", median(times), f"slowest {max(times):.0f} ms")


def homework(folder):
    seconds = timed(run, "gru-lecture", "homework", cwd=folder)
    importing = timed(run, sys.executable, "-c", "import torch", cwd=folder)
    report_ratio("gru-lecture homework / importing torch", seconds, importing)


def marking(_):
    report("marking 300 submissions, s", seconds_to_mark(), "from Moodle's zip")


def upgrade(folder):
    if "GRU_LECTURE_RELEASES" not in os.environ:
        print("upgrade: left out, since GRU_LECTURE_RELEASES names no folder of releases")
        return
    for commit in "857a0d2", "70b2faf":
        old_folder = unpack(commit, folder.parent / commit)
        process = start("gru-lecture", "upgrade", cwd=old_folder)
        report(f"upgrading a folder of {commit}, s", timed(process.communicate))


def training(folder):
    configure(folder / "experiments.yml", {"original.seeds": 3})
    plain_loop = Path(__file__).resolve().with_name("plain_loop.py")
    plain = timed(run, sys.executable, plain_loop, cwd=folder)
    parallel = timed(run, "gru-lecture", "train", "--force", "original", cwd=folder)
    report_ratio("gru-lecture train / a plain loop", parallel, plain)


def train_one_run(folder, groups):
    """The posts, the seconds and the peak memory of four epochs on these newsgroups."""
    epochs = {"fair.training.epochs": 4, "fair.training.patience": 4}
    configure(folder / "experiments.yml", epochs | {"fair.corpus.newsgroups": groups})
    last_line = run(sys.executable, "-c", ONE_RUN, cwd=folder).splitlines()[-1]
    return [float(number) for number in last_line.split()]


def scale(folder):
    few_posts, few_seconds, _ = train_one_run(folder, ["sci.space", "talk.politics.misc"])
    posts, seconds, memory = train_one_run(folder, NEWSGROUPS)
    ratio = (seconds / posts) / (few_seconds / few_posts)
    report("time per post, 20 groups / 2", ratio, f"{posts / few_posts:.1f} times the posts")
    units_in_a_gigabyte = 1e9 if sys.platform == "darwin" else 1e6
    report("a worker's peak memory, GB", memory / units_in_a_gigabyte, "with 20 groups")


PARTS = [opening, long, cold, whole, warm, site, preview, widget]
PARTS += [homework, marking, upgrade, training, scale]

if __name__ == "__main__":
    install_packages(ROOT)
    by_name = {part.__name__: part for part in PARTS}
    for name in sys.argv[1:] or by_name:
        with tempfile.TemporaryDirectory() as scratch:
            by_name[name](copy_lecture(Path(scratch) / "lecture"))
