"""A slide's text from its source, with no render."""

import re
from contextlib import chdir

import torch

from gru_lecture.store.markdown import find_python, split_at_titles
from support import ROOT, read

# A whole cell or inline expression, with its backticks.
CODE = re.compile(
    r"^```\{python\}\n(?P<cell>.*?)^```|`\{python\} (?P<expression>.*?)`", re.DOTALL | re.MULTILINE
)


def sources():
    """The source of each slide that is not a divider, by its id."""
    found = {}
    for file in sorted(ROOT.glob("slides/_[0-9]*.qmd")):
        for section in split_at_titles(read(file)):
            if section.title_line.startswith("## "):
                found[section.id] = section.text
    return found


def one_line(text):
    return " ".join(text.split())


def run_setup(folder):
    """The names that _setup.qmd defines, with this folder's results."""
    (cell,) = find_python(read(ROOT / "slides" / "_setup.qmd"))
    names = {}
    threads = torch.get_num_threads()
    with chdir(folder):
        exec(cell.source, names)
    torch.set_num_threads(threads)
    return names


def evaluate(source, names):
    """Run a slide's cells, and replace its inline expressions with their values."""

    def run(code):
        if code["cell"]:
            exec(code["cell"], names)
            return ""
        return str(eval(code["expression"], names))

    return one_line(CODE.sub(run, source))


def spoken(folder):
    """Each slide with its inline expressions worked out from this folder's results.

    Every slide starts from _setup.qmd alone, so that a lecturer can drop or move any of them.
    """
    names = run_setup(folder)
    return {slide: evaluate(source, dict(names)) for slide, source in sources().items()}
