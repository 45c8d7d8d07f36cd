"""A slide's text from its source, with no render."""

import re
from contextlib import chdir

import torch

from support import ROOT, read

CELL = re.compile(r"^```\{python\}\n(.*?)^```|`\{python\} (.*?)`", re.DOTALL | re.MULTILINE)


def sources():
    """Each slide's source, by its id."""
    text = "\n".join(map(read, sorted(ROOT.glob("slides/_[0-9]*.qmd"))))
    slides = re.split(r"^(?=##? .*\{#)", text, flags=re.MULTILINE)
    return {m[1]: s for s in slides if (m := re.match(r"## .*\{#([\w-]+)", s))}


def one_line(text):
    return " ".join(text.split())


def spoken(folder):
    """Each slide with its inline expressions worked out from this folder's results.

    Every slide starts from _setup.qmd alone, so that a lecturer can drop or move any of them.
    """
    shared, threads = {}, torch.get_num_threads()
    with chdir(folder):
        exec(CELL.search(read(ROOT / "slides" / "_setup.qmd"))[1], shared)
    torch.set_num_threads(threads)

    def evaluate(source, scope):
        def value(match):
            return exec(match[1], scope) or "" if match[1] else str(eval(match[2], scope))

        return one_line(CELL.sub(value, source))

    return {slide: evaluate(source, dict(shared)) for slide, source in sources().items()}
