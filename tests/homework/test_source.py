"""The homework's source: ours is fair and leaks nothing, and a slip in hers is named."""

import re
import sys
from zipfile import ZipFile

import nbformat
import pytest
import torch
from torch import nn

from gru_lecture.cli import main
from gru_lecture.homework.blanks import fill
from gru_lecture.homework.build import build_homework, build_notebook
from gru_lecture.homework.marking import RIGHT, Marker
from gru_lecture.homework.notebooks import Record
from gru_lecture.homework.recorder import Draw, attempt
from gru_lecture.homework.source import EARLIER, read_homework
from gru_lecture.site.places import LECTURER
from gru_lecture.store.brand import Brand
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import PACKAGE
from gru_lecture.store.variables import Variables
from support import ROOT, edit, read, run, snapshot, write

OURS = read_homework(ROOT)
SOLUTION = [  # what the marks hide, but for lines so short that any code has them
    line
    for exercise in OURS.exercises.values()
    for line in map(str.strip, exercise.code.split("\n"))
    if len(line) > 25 and line not in exercise.shown
]


def cells(root, solved=False):
    nbformat.validate(
        book := nbformat.reads(build_homework(root, Variables(), Brand(), solved), as_version=4)
    )
    return [cell.source for cell in book.cells]


def test_the_notebook_holds_every_exercise_and_nothing_of_its_marking():
    text = "\n".join(cells(ROOT))
    assert re.findall(r"(?m)^## (\d+)\. ", text) == [*OURS.exercises] == [*"123456"]
    explanations = [why for e in OURS.exercises.values() for why in e.mistakes]
    assert [secret for secret in SOLUTION + explanations if secret in text] == []
    assert not re.search(r"blank|MISTAKES|WEIGHT|gru_lecture", text)


def test_no_function_that_students_write_keeps_a_line_of_its_body():
    for exercise in OURS.exercises.values():
        assert re.search(r"(?m)^ *def .*:\n +return \.\.\.$", exercise.shown)


def test_the_student_is_told_the_points_and_the_tolerance(lecture, hers):
    rules = next(cell for cell in cells(ROOT) if "Cómo se califica" in cell)
    rows = dict(re.findall(r"\| (.+?) \| \$(.+?)\$ \|", rules.replace("{,}", ".")))
    assert rows == {
        **{f"Ejercicio {n}": f"{e.weight:g}" for n, e in OURS.exercises.items()},
        **{"Pregunta A": "1", "Pregunta B": "1", "**Total**": "10"},
    }
    assert "$0{,}1$ % o de $0{,}0001$" in rules
    assert "$0.1$ %" in build_homework(ROOT, Variables(decimal_point=True), Brand())
    edit(hers, "# %%\nWEIGHT = 1\n", "")
    assert "| Pregunta A | no puntúa |\n| **Total** | $2$ |" in "".join(cells(lecture))


def test_no_page_or_practice_prints_a_line_of_the_solution():
    public = [*PACKAGE.glob("*.py"), *ROOT.glob("*.qmd"), *ROOT.glob("slides/*.qmd")]
    text = build_notebook(ROOT, Variables(), Brand(), solved=True) + "".join(map(read, public))
    assert len(SOLUTION) > 10
    assert [line for line in SOLUTION if line in text] == []


def test_the_homework_is_in_her_copy_alone(site, lecturer):
    assert "largest_z" in read(lecturer / "tarea.ipynb")
    with ZipFile(next(site.glob("*.zip"))) as archive:
        public = [*snapshot(site).values(), *map(archive.read, archive.namelist())]
    assert not any(b"largest_z" in content for content in public)


def test_each_exercise_has_an_example_that_gives_what_it_says():
    sources, scope, examples = cells(ROOT, solved=True), {}, 0
    exec(next(source for source in sources if source.startswith("import")), scope)
    for answer, example in zip(sources, sources[1:], strict=False):
        if re.search(r"(?m)^record\(", answer):
            printed, examples = [], examples + 1
            exec(
                f"{answer}\n{example}", scope | {"print": printed.append, "record": lambda *_: None}
            )
            said = [eval(value) for value in re.findall(r"# debe dar (.*)", example)]
            assert said
            for got, right in zip(printed, said, strict=True):
                got, right = (torch.as_tensor(value).double() for value in (got, right))
                torch.testing.assert_close(got, right, atol=1e-4, rtol=0)
    assert examples == len(OURS.exercises)


@pytest.mark.parametrize("number", OURS.exercises)
def test_each_typical_mistake_is_told_apart_and_results_serve_one_id(marker, number):
    assert len(marker.answers[number]) > 3
    for student in "1", "2":
        for why in marker.answers[number]:
            outcome = marker.outcome(number, student, why)
            record = Record(homework="", key=number, time=0, name="", id=student, **outcome)
            assert marker.judge(number, record) == why
        assert why == RIGHT
        assert marker.judge(number, record.model_copy(update={"id": "3"})) != RIGHT


@pytest.fixture(scope="module")
def marker():
    return Marker(OURS)


def test_the_inputs_are_fixed_and_owe_nothing_to_torchs_generator():
    """A change here would misjudge the notebooks that are already given out."""
    draw = Draw("1234K 1")
    assert (draw.integer(0, 999), draw.tensor(2).tolist()) == (
        319,
        [-0.680070698261261, -0.17137520015239716],
    )
    layer = draw.weights(nn.Linear(1, 1))
    assert [layer.weight.item(), layer.bias.item()] == [0.649002730846405, 0.7960181832313538]


def test_a_huge_or_undefined_result_is_still_a_record():
    def trial(answer, draw):
        return {"el valor": answer}

    assert "demasiado grande" in attempt(trial, torch.ones(200, 200), "1")["error"]
    assert attempt(trial, float("nan"), "1")["results"][0][2][0] > 1e29


def test_her_file_is_the_homework_and_an_exercise_keeps_all_its_cells(lecture, hers):
    extra = "# %% [markdown]\n# Otra pista.\n\n# %%\nHELP = 1\n\n# %%\ndef "
    write(hers, read(hers).replace("# %%\ndef ", extra, 1))
    sources = cells(lecture)
    start = next(k for k, source in enumerate(sources) if source.startswith("## 1."))
    assert sources[start + 1 : start + 3] == ["Otra pista.", "HELP = 1"]
    assert "largest_z" not in "".join(sources)
    assert read_homework(lecture).id != OURS.id


def test_mending_a_statement_a_solution_or_a_weight_keeps_the_homework(lecture, hers):
    before = read_homework(lecture).id
    write(hers, read(hers).replace("WEIGHT = 2", "WEIGHT = 3").replace("## 1.", "## 1. Otro."))
    assert read_homework(lecture).id == before
    write(hers, read(hers).replace("draw.tensor(3", "draw.tensor(4"))
    assert read_homework(lecture).id != before


@pytest.mark.parametrize("mark", ["#blank:", "#  Blank :", "# blank:"])
@pytest.mark.parametrize("margin", ["    ", "\t"])
def test_a_blank_typed_loosely_still_hides_its_line(mark, margin):
    source = f"def f(z):\n{margin}return z.sum() {mark} return ..."
    assert fill(source, solved=False) == f"def f(z):\n{margin}return ..."
    assert fill(source, solved=True) == f"def f(z):\n{margin}return z.sum()"


@pytest.mark.parametrize(
    "source, shown",
    [
        (
            "def f(z):  # blank body\n    # la idea\n    a = z + 1  # blank: a = 2\n\n"
            "    return (\n        a\n    )\n    # otra forma\n\n\n# sigue\nf(1)",
            "def f(z):\n    return ...\n\n\n# sigue\nf(1)",
        ),
        (
            '%time 1\ndef f(  #Blank Body\n    z,\n):\n    """Qué hace."""\n    return z',
            '%time 1\ndef f(\n    z,\n):\n    """Qué hace."""\n    return ...',
        ),
        (
            "class A:\n    def __init__(self):\n        self.a = 1\n        # blank body\n"
            "        self.b = 2\n\n    def g(self):  # blank body\n        return self.b",
            "class A:\n    def __init__(self):\n        self.a = 1\n        ...\n\n"
            "    def g(self):\n        return ...",
        ),
    ],
)
def test_one_mark_hides_a_whole_body(source, shown):
    assert fill(source, solved=False) == shown
    kept = [re.sub(r"(?i) *# *blank.*", "", line) for line in source.split("\n")]
    assert fill(source, solved=True).split("\n") == kept


def test_neither_a_trials_comment_nor_her_own_answer_is_given_out(lecture, hers):
    edit(hers, '    return {"el', '    # SECRETO\n    return {"el')
    edit(hers, 'reply("A", """...""")', 'reply("A", "SECRETO")  # blank: reply("A", "...")')
    assert "SECRETO" not in "".join(sources := cells(lecture))
    assert "%%respuesta A\n..." in sources


def test_the_quick_command_shows_a_forgotten_blank_and_writes_the_notebook(lecture, hers, capsys):
    edit(hers, "  # blank body", "")
    edit(hers, "(dim=-1)", "(dim=-1)  # blank: return ...")
    assert main(["homework"]) == 0
    shown = "    def open_gates(z):\n        is_open = z > 0.5\n        return ...\n"
    assert shown in (said := capsys.readouterr().out)
    assert "Exercise 1, worth 2" in said and "Question A, worth 1" in said
    book = nbformat.read(lecture / LECTURER / "tarea.ipynb", as_version=4)
    assert [cell.source for cell in book.cells][1:] == cells(lecture)[1:]  # below the masthead


def test_the_quick_command_tries_ours_too_once_she_has_edited_it(lecture, capsys):
    edit(lecture / OURS.file.relative_to(ROOT), "output.chunk(", "output.chnuk(")
    assert main(["homework"]) == 1
    assert re.search("exercise 5.*chnuk", capsys.readouterr().err)
    assert not (lecture / LECTURER).exists()


def test_each_build_says_which_exercises_are_ours(lecture, hers, capsys):
    def said(root):
        cells(root)
        return capsys.readouterr().out

    assert "the solution of every exercise is public" in said(ROOT)
    assert "no exercise of it is ours" in said(lecture)
    write(hers, read(OURS.file).replace("largest_z", "apertura").replace("kept", "resto"))
    edit(hers, "return h + z * (proposal - h)", "return h + z * (proposal - h) / 2")
    assert "earns 65.0% of the marks. Exercises that are still ours: 1, 2, 4, 5, 6." in said(
        lecture
    )
    write(hers, read(EARLIER / "2.0.0.txt"))
    assert "100.0% of the marks. Exercises that are still ours: 1, 2, 3, 4, 5, 6, 7, 8." in said(
        lecture
    )


def test_building_ours_loads_no_torch():
    script = (
        "import pathlib, sys; from gru_lecture.site import notebook as n;"
        "n.build_homework(pathlib.Path.cwd(), n.Variables(), n.Brand());"
        "print('torch' in sys.modules)"
    )
    assert run(sys.executable, "-c", script, cwd=ROOT).endswith("False\n")


@pytest.mark.parametrize(
    "old, new, said",
    [
        ("# blank body", "# blnak body", "needs a `# blank`"),
        ("import torch", "import torch  # blank body", "goes on a `def`"),
        ("WEIGHT = 1", "WEIGHT = -1", "question A: WEIGHT"),
        ("record(1, ", "recrod(1, ", "record"),
        ("def trial", "def trail", "trial"),
        ("MISTAKES", "ERRORES", "ERRORES"),
        ("WEIGHT = 2", "WEIGHT = -2", "WEIGHT"),
        ("WEIGHT = 2", "WEIGHT = 0", "py: at least one exercise needs a WEIGHT above 0"),
        ("WEIGHT = 2", "WEIGHT = (", r"tarea.py:\d+: "),
        ('("> 0.5"', '("> 0.6"', "not in the solution"),
        ("draw.tensor", "draw.matrix", "matrix"),
        ("draw.tensor", "torch.rand", "use `draw`"),
        ("import torch", "import torhc", "torhc"),
    ],
)
def test_a_slip_in_hers_stops_the_build(lecture, hers, old, new, said):
    assert old in read(hers)
    write(hers, read(hers).replace(old, new))
    with pytest.raises(LectureError, match=f"(?s)privado.*{said}"):
        build_homework(lecture, Variables(), Brand())
