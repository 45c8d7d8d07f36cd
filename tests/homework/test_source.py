"""The homework's source: ours is fair and leaks nothing, and a slip in hers is named."""

import re
from zipfile import ZipFile

import nbformat
import pytest
import torch
from torch import nn

from gru_lecture.homework.marking import RIGHT, Marker
from gru_lecture.homework.recorder import Draw, attempt
from gru_lecture.homework.source import BLANK, PRIVATE, read_homework
from gru_lecture.homework.submissions import Record
from gru_lecture.site.notebook import build_homework, build_notebook
from gru_lecture.store.brand import Brand
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import PACKAGE
from gru_lecture.store.variables import Variables
from support import ROOT, read, recipe, snapshot, write

OURS = read_homework(ROOT)
SOLUTION = [line for _, line, _ in BLANK.findall(read(OURS.file)) if len(line) > 25]


def cells(root, solved=False):
    nbformat.validate(
        book := nbformat.reads(build_homework(root, Variables(), Brand(), solved), as_version=4)
    )
    return [cell.source for cell in book.cells]


def test_the_notebook_holds_every_exercise_and_nothing_of_its_marking():
    text = "\n".join(cells(ROOT))
    assert re.findall(r"(?m)^## (\d+)\. ", text) == [*OURS.exercises] == [*"12345678"]
    explanations = [why for e in OURS.exercises.values() for why in e.mistakes]
    assert [secret for secret in SOLUTION + explanations if secret in text] == []
    assert not re.search(r"blank|MISTAKES|WEIGHT|gru_lecture", text)


def test_no_page_or_practice_prints_a_line_of_the_solution():
    public = [*PACKAGE.glob("*.py"), *ROOT.glob("*.qmd"), *ROOT.glob("slides/*.qmd")]
    text = build_notebook(ROOT, Variables(), Brand(), solved=True) + "".join(map(read, public))
    assert len(SOLUTION) > 15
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
    assert len(marker.versions[number]) > 3
    for student in "1", "2":
        for why, version in marker.versions[number].items():
            outcome = version(f"{student} {number}")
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


@pytest.fixture
def hers(lecture):
    (lecture / "privado").mkdir(exist_ok=True)
    write(lecture / PRIVATE, recipe("homework", "Write your own", "python"))
    return lecture / PRIVATE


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
def test_a_blank_typed_loosely_still_hides_its_line(lecture, hers, mark):
    write(hers, read(hers).replace("  # blank:", f" {mark}"))
    assert "sum(dim=-1)" not in "".join(cells(lecture))


@pytest.mark.parametrize(
    "old, new, said",
    [
        ("# blank:", "# blnak:", "needs a `# blank`"),
        ("record(1, ", "recrod(1, ", "record"),
        ("def trial", "def trail", "trial"),
        ("MISTAKES", "ERRORES", "ERRORES"),
        ("WEIGHT = 2", "WEIGHT = -2", "WEIGHT"),
        ("WEIGHT = 2", "WEIGHT = 0", "weight"),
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
