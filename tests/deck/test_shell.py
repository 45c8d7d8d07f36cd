"""A lecturer's variables change no built-in slide, and a failing cell is named.

IPython runs in this process, and gets the code in the pieces that Quarto would send.
"""

import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from gru_lecture.deck.shell import SlideTracker
from gru_lecture.store.files import write_atomically
from gru_lecture.store.includes import PageSource
from gru_lecture.store.markdown import find_python

SETUP = "import torch\nd = 100\nsize = {'GRU': 3}"
BUILT_IN = "## De la clase {#gru-lstm}\n\n`{python} (d, size['GRU'], len('ab'))`\n\n"


def cell(code):
    return f"```{{python}}\n{code}\n```\n\n"


@pytest.fixture
def run_deck(tmp_path, monkeypatch):
    """Returns what each inline expression gives, or its error."""

    def run(slides):
        write_atomically(tmp_path / "slides/index.qmd", "{{< include _block.qmd >}}\n")
        write_atomically(tmp_path / "slides/_block.qmd", slides)
        source = PageSource(tmp_path, tmp_path / "slides/index.qmd")
        shell.reset()
        shell.run_cell(SETUP)
        SlideTracker(shell, source).attach()
        answers = []
        for code in find_python(source.text):
            if code.source.endswith("\n"):
                error = shell.run_cell(code.source).error_in_exec
                answers += getattr(error, "__notes__", [])
            else:
                result = shell.user_expressions({"0": code.source})["0"]
                answers.append(result.get("ename") or result["data"]["text/plain"])
        return answers

    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # IPython replaces it
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    yield run
    InteractiveShell.clear_instance()


@pytest.mark.parametrize(
    "assigned", ["d = 8", "size = [1]", "size['GRU'] = 0", "len = 5", "del d, size"]
)
@pytest.mark.parametrize("title", ["## Mía {#mia}", "## Mía", "## Editada {#codigo}"])
def test_a_built_in_slide_keeps_its_values(run_deck, title, assigned):
    assert run_deck(f"{title}\n\n{cell(assigned)}{BUILT_IN}") == ["(100, 3, 2)"]


def test_the_lecturers_slides_keep_theirs_across_a_built_in_one(run_deck):
    same_words = "## Otra\n\n`{python} (d, size['GRU'], len('ab'))`\n\n"
    slides = f"## Mía\n\n{cell('d = 8')}{same_words}{BUILT_IN}{same_words}{BUILT_IN}"
    assert run_deck(slides) == ["(8, 3, 2)", "(100, 3, 2)"] * 2


def test_a_rule_starts_a_slide_of_the_lecturers_and_a_box_may_hold_a_built_in_one(run_deck):
    untitled = "---\n\n`{python} d`\n\n"
    boxed = f'::: {{.content-visible when-format="revealjs"}}\n{BUILT_IN}:::\n\n'
    assert run_deck(f"## Mía\n\n{cell('d = 8')}{boxed}{untitled}") == ["(100, 3, 2)", "8"]


def test_other_variables_pass_between_the_two_kinds_of_slide(run_deck):
    edited = f"## Editada {{#codigo}}\n\n{cell('doble = 2 * alumnos')}"
    slides = f"## Mía\n\n{cell('alumnos = 20')}{edited}## Otra\n\n`{{python}} doble`"
    assert run_deck(slides) == ["40"]


def test_a_lecturers_random_numbers_do_not_shift_a_built_in_slides(run_deck):
    built_in = "## De la clase {#codigo}\n\n`{python} torch.rand(1)`\n\n"
    assert run_deck(f"## Mía\n\n{cell('torch.rand(9)')}{built_in}") == run_deck(built_in)


def test_an_error_names_its_slide_file_and_line(run_deck):
    failing = cell("#| echo: true\n\nx = 1\nx / 0")
    shown = cell("#| error: true\n1 / 0")
    slides = f"{BUILT_IN}## Mía {{#mia}}\n\n{failing}Vale `{{python}} nada`.\n\n{shown}"
    assert run_deck(slides)[1:] == [
        "The cell that failed is at slides/_block.qmd:11, «Mía».",
        "slides/_block.qmd:14, «Mía»: NameError",
    ]
