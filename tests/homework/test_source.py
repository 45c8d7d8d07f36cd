"""The homework's source: the built-in one is fair and leaks nothing, and an error is named."""

import ast
import re
import sys
from itertools import pairwise
from zipfile import ZipFile

import nbformat
import pytest
import torch
from torch import nn

from gru_lecture.cli import main
from gru_lecture.homework.blanks import fill
from gru_lecture.homework.build import build_homework, build_notebook
from gru_lecture.homework.checking import find_difference, to_result
from gru_lecture.homework.marking import RIGHT, Marker
from gru_lecture.homework.notebooks import Record
from gru_lecture.homework.recorder import Draw, attempt
from gru_lecture.homework.source import EARLIER, RECORD, read_homework
from gru_lecture.site.places import LECTURER
from gru_lecture.store.brand import Brand
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import PACKAGE
from gru_lecture.store.variables import Variables
from support import ROOT, edit, read, run, snapshot, write

BUILT_IN = read_homework(ROOT)
SOLUTION = [  # what the marks hide, but for lines so short that any code has them
    line
    for exercise in BUILT_IN.exercises.values()
    for line in map(str.strip, exercise.code.split("\n"))
    if len(line) > 25 and line not in exercise.shown
]


def build_cells(root, solved=False):
    book = nbformat.reads(build_homework(root, Variables(), Brand(), solved), as_version=4)
    nbformat.validate(book)
    return [cell.source for cell in book.cells]


def test_the_notebook_holds_every_exercise_and_nothing_of_its_marking():
    text = "\n".join(build_cells(ROOT))
    assert re.findall(r"(?m)^## (\d+)\. ", text) == [*BUILT_IN.exercises] == [*"123456"]
    explanations = [why for e in BUILT_IN.exercises.values() for why in e.mistakes]
    assert [secret for secret in SOLUTION + explanations if secret in text] == []
    assert not re.search(r"blank|MISTAKES|WEIGHT|gru_lecture", text)


def test_no_function_that_students_write_keeps_a_line_of_its_body():
    for exercise in BUILT_IN.exercises.values():
        assert re.search(r"(?m)^ *def .*:\n +return \.\.\.$", exercise.shown)


def test_the_student_is_told_the_points_and_the_tolerance(lecture, private_source):
    rules = next(cell for cell in build_cells(ROOT) if "Cómo se califica" in cell)
    rows = dict(re.findall(r"\| (.+?) \| \$(.+?)\$ \|", rules.replace("{,}", ".")))
    assert rows == {
        **{f"Ejercicio {n}": f"{e.weight:g}" for n, e in BUILT_IN.exercises.items()},
        **{"Pregunta A": "1", "Pregunta B": "1", "**Total**": "10"},
    }
    assert "$0{,}1$ % o de $0{,}0001$" in rules
    assert "$0.1$ %" in build_homework(ROOT, Variables(decimal_point=True), Brand())
    edit(private_source, "# %%\nWEIGHT = 1\n", "")
    assert "| Pregunta A | no puntúa |\n| **Total** | $2$ |" in "".join(build_cells(lecture))


def test_no_page_or_practice_prints_a_line_of_the_solution():
    public = [*PACKAGE.glob("*.py"), *ROOT.glob("*.qmd"), *ROOT.glob("slides/*.qmd")]
    text = build_notebook(ROOT, Variables(), Brand(), solved=True) + "".join(map(read, public))
    assert len(SOLUTION) > 10
    assert [line for line in SOLUTION if line in text] == []


def test_the_homework_is_in_the_lecturers_copy_alone(site, lecturer):
    assert "largest_z" in read(lecturer / "tarea.ipynb")
    with ZipFile(next(site.glob("*.zip"))) as archive:
        public = [*snapshot(site).values(), *map(archive.read, archive.namelist())]
    assert not any(b"largest_z" in content for content in public)


@pytest.fixture(scope="module")
def examples():
    """The cell that follows each exercise's answer, by number."""
    found = {}
    for answer, example in pairwise(build_cells(ROOT, solved=True)):
        call = RECORD.search(answer)
        if call:
            found[call["number"]] = example
    return found


def passes_example(code, example):
    """Whether the example prints what its comments say, as far as a student can see."""
    printed = []
    scope = {"print": printed.append}
    exec(BUILT_IN.exercises["1"].code.partition("from gru_lecture")[0], scope)  # the imports
    exec(f"{code}\n{example}", scope)
    expected = [ast.literal_eval(value) for value in re.findall(r"# debe dar (.*)", example)]
    assert len(expected) == len(printed) > 0
    given, right = ([to_result("", value) for value in values] for values in (printed, expected))
    return not find_difference(given, right, absolute=1e-4)


@pytest.mark.parametrize("number", BUILT_IN.exercises)
def test_the_solution_passes_its_example_and_every_listed_mistake_fails_it(examples, number):
    exercise = BUILT_IN.exercises[number]
    assert passes_example(exercise.code, examples[number])
    approved = [
        explanation
        for explanation, (old, new) in exercise.mistakes.items()
        if passes_example(exercise.code.replace(old, new), examples[number])
    ]
    assert approved == []


@pytest.mark.parametrize("number", BUILT_IN.exercises)
def test_each_typical_mistake_is_told_apart_and_results_serve_one_id(marker, number):
    assert len(marker.answers[number]) > 3
    for student in "1", "2":
        for why, answer in marker.answers[number].items():
            outcome = marker.try_answer(number, student, answer)
            record = Record(homework="", key=number, time=0, name="", id=student, **outcome)
            assert marker.judge(number, record) == why
        assert why == RIGHT
        assert marker.judge(number, record.model_copy(update={"id": "3"})) != RIGHT


@pytest.fixture(scope="module")
def marker():
    return Marker(BUILT_IN)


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


def test_a_private_file_is_the_homework_and_an_exercise_keeps_all_its_cells(
    lecture, private_source
):
    extra = "# %% [markdown]\n# Otra pista.\n\n# %%\nHELP = 1\n\n# %%\ndef "
    write(private_source, read(private_source).replace("# %%\ndef ", extra, 1))
    sources = build_cells(lecture)
    start = next(k for k, source in enumerate(sources) if source.startswith("## 1."))
    assert sources[start + 1 : start + 3] == ["Otra pista.", "HELP = 1"]
    assert "largest_z" not in "".join(sources)
    assert read_homework(lecture).id != BUILT_IN.id


def test_mending_a_statement_a_solution_or_a_weight_keeps_the_homework(lecture, private_source):
    before = read_homework(lecture).id
    write(
        private_source,
        read(private_source).replace("WEIGHT = 2", "WEIGHT = 3").replace("## 1.", "## 1. Otro."),
    )
    assert read_homework(lecture).id == before
    write(private_source, read(private_source).replace("draw.tensor(3", "draw.tensor(4"))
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


def test_neither_a_trials_comment_nor_the_lecturers_answer_is_given_out(lecture, private_source):
    edit(private_source, '    return {"el', '    # SECRETO\n    return {"el')
    edit(
        private_source, 'reply("A", """...""")', 'reply("A", "SECRETO")  # blank: reply("A", "...")'
    )
    sources = build_cells(lecture)
    assert "SECRETO" not in "".join(sources)
    assert "%%respuesta A\n..." in sources


def test_the_quick_command_shows_a_forgotten_blank_and_writes_the_notebook(
    lecture, private_source, capsys
):
    edit(private_source, "  # blank body", "")
    edit(private_source, "(dim=-1)", "(dim=-1)  # blank: return ...")
    assert main(["homework"]) == 0
    shown = "    def open_gates(z):\n        is_open = z > 0.5\n        return ...\n"
    report = capsys.readouterr().out
    assert shown in report
    assert "Exercise 1, worth 2" in report and "Question A, worth 1" in report
    book = nbformat.read(lecture / LECTURER / "tarea.ipynb", as_version=4)
    assert [cell.source for cell in book.cells][1:] == build_cells(lecture)[
        1:
    ]  # below the masthead


def test_the_quick_command_tries_an_edited_built_in_homework(lecture, capsys):
    edit(lecture / BUILT_IN.file.relative_to(ROOT), "output.chunk(", "output.chnuk(")
    assert main(["homework"]) == 1
    assert re.search("exercise 5.*chnuk", capsys.readouterr().err)
    assert not (lecture / LECTURER).exists()


def test_each_build_says_which_exercises_have_a_public_solution(lecture, private_source, capsys):
    def build_report(root):
        build_cells(root)
        return capsys.readouterr().out

    assert "the solution of every exercise is public" in build_report(ROOT)
    assert "no exercise of it has a public solution" in build_report(lecture)
    write(
        private_source,
        read(BUILT_IN.file).replace("largest_z", "apertura").replace("kept", "resto"),
    )
    edit(private_source, "return h + z * (proposal - h)", "return h + z * (proposal - h) / 2")
    assert "earns 65.0% of the marks. Exercises that it passes: 1, 2, 4, 5, 6." in build_report(
        lecture
    )
    write(private_source, read(EARLIER / "2.0.0.txt"))
    assert "100.0% of the marks. Exercises that it passes: 1, 2, 3, 4, 5, 6, 7, 8." in build_report(
        lecture
    )


def test_building_the_built_in_homework_loads_no_torch():
    script = (
        "import pathlib, sys; from gru_lecture.homework import build as n;"
        "n.build_homework(pathlib.Path.cwd(), n.Variables(), n.Brand());"
        "print('torch' in sys.modules)"
    )
    assert run(sys.executable, "-c", script, cwd=ROOT).endswith("False\n")


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("  # blank body", "", "needs a `# blank`"),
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
def test_an_authoring_error_stops_the_build(lecture, private_source, old, new, message):
    assert old in read(private_source)
    write(private_source, read(private_source).replace(old, new))
    with pytest.raises(LectureError, match=f"(?s)privado.*{message}"):
        build_homework(lecture, Variables(), Brand())
