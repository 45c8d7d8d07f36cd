"""What the lecturer hides in a notebook's source never reaches students, or the build stops."""

import pytest

from gru_lecture.homework.blanks import fill
from gru_lecture.homework.build import build_homework, build_notebook
from gru_lecture.homework.script import read_cells
from gru_lecture.homework.source import BUILT_IN, PRACTICE
from gru_lecture.store.brand import Brand
from gru_lecture.store.errors import LectureError
from gru_lecture.store.variables import Variables
from support import edit, write

# Lines that come again below, so that an error's line number cannot be found by its text alone.
EARLIER_CELLS = "# %% [markdown]\n# <!--\n# a\n# -->\n# Texto\n\n# %%\ndef f(z):\n    return z\n\n"
EARLIER_LINES = EARLIER_CELLS.count("\n") + 1  # with the `# %%` of the cell under test


@pytest.fixture
def show_code(tmp_path):
    """Return a cell of code as students get it."""

    def show_code(source):
        write(tmp_path / "t.py", f"{EARLIER_CELLS}# %%\n{source}\n")
        return fill(read_cells(tmp_path / "t.py")[-1].source, solved=False)

    return show_code


@pytest.fixture
def show_markdown(tmp_path):
    """Return a Markdown cell as students get it, in a list that is empty if they get none."""

    def show_markdown(text):
        commented = "\n".join(f"# {line}".rstrip() for line in text.split("\n"))
        write(tmp_path / "t.py", f"{EARLIER_CELLS}# %% [markdown]\n{commented}\n")
        return [cell.source for cell in read_cells(tmp_path / "t.py")[2:]]

    return show_markdown


@pytest.mark.parametrize(
    "source, line",
    [
        ("def f(z):  # blank\n    return z", 1),
        ("def f(z):  # blank: body\n    return z", 1),
        ("def f(z):  # blank boddy\n    return z", 1),
        ("def f(z):  # blnak body\n    return z", 1),
        ("def f(z):  # blank: ...\n    return z", 1),
        ("def f(z):  # blank\n    a = z  # blank\n    return a", 1),
        ("def f(\n    z,\n):  # blank\n    return z", 3),
        ("def f(z):\n    # blank\n    return z", 2),
        ("def f(z):\n    # blank: return ...\n    return z", 2),
        ("def f(z):\n    a = z  # blank boddy\n    return a", 2),
        ("def f(z):\n    return z  # blank return ...", 2),
        ("class A:\n    def f(s):\n        s.a = 1\n\n    def g(s):  # blank\n        s.b = 2", 5),
        ("class A:  # blank\n    a = 1", 1),
        ("class A:  # blank body\n    a = 1", 1),
        ("def f(z):  # blank body\n    a = 1\n    return z\n\n\nif f(1):  # blank\n    a = 2", 6),
        ("a = max(  # blank: a = ...\n    1,\n    2,\n)", 1),
        ("a = max(\n    1,\n    2,\n)  # blank", 4),
    ],
)
def test_a_mark_that_would_leave_the_solution_stops_at_its_line(show_code, source, line):
    with pytest.raises(LectureError, match=f"t.py:{EARLIER_LINES + line}: "):
        show_code(source)


@pytest.mark.parametrize(
    "source, shown",
    [
        ("for k in a:  # blank: ...\n    print(k)  # blank\nb = 1", "...\nb = 1"),
        ("if a > 1:  # blank: if ...:  # ¿cuándo?\n    b = 1", "if ...:  # ¿cuándo?\n    b = 1"),
        ("if a:\n    b = 1\nelse:  # blank\n    b = 2  # blank", "if a:\n    b = 1"),
        ("a = [\n    f(1),  # blank: ...,\n    2,\n]", "a = [\n    ...,\n    2,\n]"),
        ("a = f(  # blank: a = ...\n    1,  # blank\n)  # blank", "a = ..."),
        (
            "if a == '#':\n    b = 1  # blank: b = ...\n    c = 2",
            "if a == '#':\n    b = ...\n    c = 2",
        ),
        ("a = 1  # blank: a = ???", "a = ???"),
        ("a = 1  # blanco\n# plan: sumar", "a = 1  # blanco\n# plan: sumar"),
    ],
)
def test_a_mark_that_hides_all_it_should_is_accepted(show_code, source, shown):
    assert show_code(source) == shown


@pytest.mark.parametrize(
    "text, shown",
    [
        ("Antes <!-- secreto --> y después", ["Antes  y después"]),
        ("Antes\n\n<!--\nsecreto\n\n```\notro\n```\n-->\n\nDespués", ["Antes\n\n\n\nDespués"]),
        ("Antes <!-- secreto `x`\n\nmás -->.", ["Antes ."]),
        ("<details>\n<!-- secreto -->Pista\n</details>", ["<details>\nPista\n</details>"]),
        ("- Uno\n\n    <!-- secreto -->", ["- Uno\n\n    "]),
        ("`<!--` abre <!-- secreto --> y `-->` cierra", ["`<!--` abre  y `-->` cierra"]),
        ("<!-- secreto -->", []),
    ],
)
def test_a_comment_is_removed(show_markdown, text, shown):
    assert show_markdown(text) == shown


@pytest.mark.parametrize(
    "text",
    [
        "Escribe `<!-- así -->`.",
        "```html\n<!-- así\n```",
        "A\n\n    <!-- así -->",
        "x --> h",
        r"\<!-- así",
    ],
)
def test_code_and_a_lone_arrow_stay(show_markdown, text):
    assert show_markdown(text) == [text]


@pytest.mark.parametrize(
    "text, line",
    [
        ("Texto\n<!--\nsecreto", 2),
        ("<!--\n<!-- nota -->\nsecreto\n-->", 2),
        ("<!--\nx --> h\nsecreto\n-->", 4),
    ],
)
def test_a_comment_with_no_certain_end_stops_at_its_line(show_markdown, text, line):
    with pytest.raises(LectureError, match=f"t.py:{EARLIER_LINES + line}: "):
        show_markdown(text)


def test_no_notebook_has_a_comment_of_its_source(lecture):
    for file in BUILT_IN, PRACTICE / "exercises.py":
        edit(lecture / file, "# ## 2.", "# <!-- SECRETO -->\n# ## 2.")
    for solved in False, True:
        assert "SECRETO" not in build_homework(lecture, Variables(), Brand(), solved)
        assert "SECRETO" not in build_notebook(lecture, Variables(), Brand(), solved)
