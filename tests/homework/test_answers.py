"""What a student types or mends is what is marked, and the points that she types count."""

import openpyxl
import pytest

from homework.handing_in import (
    FIXTURES,
    HEADER,
    answer,
    homework,
    rows_of,
    said_by,
    save,
    with_cell,
    worksheet_row,
)
from support import edit, read, write

pytestmark = pytest.mark.slow

TYPED = (
    "... $\\tilde{h}$, \\frac{1}{\\beta}, \\nabla, \\underline{z}, \\x, C:\\Users\n"
    '>>> "la GRU", """y""", \'\'\'z\'\'\' {h} $x (2, -1)\n  %time\n!ls\n¿Por qué?\ny \\'
)
WRONG = "1 - kept **", "kept **"
MENDED = "def largest_z(kept, steps):\n    return 1 - kept ** (1 / steps)"


def sheet_of(folder):
    header, *rows = openpyxl.load_workbook(folder / "notas.xlsx").active.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def errors(book):
    return [out.ename for cell in book.cells for out in cell.get("outputs", []) if "ename" in out]


def test_a_written_answer_arrives_as_typed_even_if_its_cell_was_not_run_again(
    grade, run_all, tmp_path
):
    book = run_all(homework("1", answer("A", TYPED), answer("B", "Primera idea.")))
    assert not errors(book)
    assert said_by(book).endswith("Falta: experimento.\n")
    book.cells[-3].source = "%%respuesta B\nSegunda idea."
    save(tmp_path / "t.ipynb", book)
    grade(tmp_path)
    for [row] in sheet_of(tmp_path), rows_of(tmp_path / "notas.csv"):
        assert (row["respuesta A"], row["respuesta B"]) == (TYPED, "Segunda idea.")


@pytest.mark.parametrize(
    "cell",
    [
        'reply("A", """...""")  # ¿Qué guarda?',
        '# ¿Qué guarda?\nanswer = """\n...\n"""\n\nreply("A", answer)',
        "print('¿Qué guarda?')\nreply('A', '')",
    ],
)
def test_however_she_wrote_the_question(grade, run_all, lecture, hers, tmp_path, cell):
    edit(hers, 'reply("A", """...""")', cell)
    book = run_all(homework("1", answer("A", TYPED), root=lecture))
    assert any("¿Qué guarda?" in cell.source for cell in book.cells)
    assert said_by(book).endswith("✓ No falta nada. Guarda el cuaderno y entrégalo.\n")
    save(tmp_path / "e" / "t.ipynb", book)
    grade(tmp_path / "e")
    assert sheet_of(tmp_path / "e")[0]["respuesta A"] == TYPED


def test_her_prompt_left_in_the_cell_is_no_answer(grade, run_all, lecture, hers, tmp_path):
    edit(hers, '"""..."""', '"""Escribe aquí tu respuesta."""')
    save(tmp_path / "e" / "t.ipynb", book := run_all(homework("1", root=lecture)))
    assert said_by(book).endswith("Falta: A.\n")
    grade(tmp_path / "e")
    assert [(row["total"], row["respuesta A"]) for row in sheet_of(tmp_path / "e")] == [(2, None)]


def test_a_notebook_that_took_answers_in_a_string_gives_them_as_typed(grade, tmp_path):
    save(tmp_path / "t.ipynb", read(FIXTURES / "ours-2.0.0.json"))
    grade(tmp_path)
    [row] = sheet_of(tmp_path)
    assert row["respuesta A"] == r"\tilde{h} y \frac{1}{\beta}"
    assert row["respuesta B"] == r'Uso \underline{z}, "la GRU"'  # its cell could not run


@pytest.mark.parametrize(
    "changes, later, total, said",
    [
        ([WRONG], MENDED, 8, "queda registrada la última versión de largest_z"),
        ([("return 1 - kept ** (1 / steps)", "return ...")], MENDED, 8, "última versión"),
        ([], "def largest_z(kept):\n    pass", 8, "✗ El código del ejercicio 2 ya no da"),
        (
            [("def largest_z", "ONE = 2\ndef largest_z"), ("1 - kept **", "ONE - kept **")],
            "ONE = 1",
            7,
            "✗ El código del ejercicio 2 ya no da",
        ),
    ],
)
def test_the_last_check_notices_a_later_change(
    grade, run_all, tmp_path, changes, later, total, said
):
    book = with_cell(with_cell(homework("1", *changes), -1, later), -1, "pending()")
    del run_all(book).cells[-2]  # running a cell again replaces its output
    save(tmp_path / "t.ipynb", book)
    assert said in said_by(book)
    grade(tmp_path)
    assert sheet_of(tmp_path)[0]["total"] == total


def test_the_last_check_says_nothing_of_what_has_not_changed(solved):
    assert [out.text for out in solved.cells[-1].outputs] == ["✗ Falta: experimento, A, B.\n"]


def test_two_exercises_may_share_a_name(grade, run_all, lecture, hers, tmp_path):
    source = read(hers)
    second = source[source.index("# %%\ndef open") : source.index("# %% [markdown]\n# ## Pre")]
    write(hers, f"{source}\n{second.replace('record(1', 'record(2').replace('.sum(', '.any(')}")
    save(tmp_path / "e" / "t.ipynb", run_all(homework("1", root=lecture)))
    grade(tmp_path / "e")
    assert sheet_of(tmp_path / "e")[0]["total"] == 4


@pytest.fixture
def marking(grade, run_all, lecture, hers, tmp_path):
    """Three students with 2 points in the exercise, of whom two answer the question, worth 1."""

    class Marking:
        folder = tmp_path / "e"

        def hand_in(self, k, text):
            book = run_all(homework(str(k), answer("A", text), name="Nombre", root=lecture))
            save(self.folder / f"Nombre_{k}_assignsubmission_file" / "t.ipynb", book)

        def type(self, **points):
            """She also turns the rows round."""
            book = openpyxl.load_workbook(self.folder / "notas.xlsx")
            header, *rows = map(list, book.active.values)
            book.active.delete_rows(2, len(rows))
            for row in rows[::-1]:
                row[-1] = points.get(f"n{row[header.index('id')]}", row[-1])
                book.active.append(row)
            book.save(self.folder / "notas.xlsx")

        def grade(self, **options):
            return grade(self.folder, "--worksheet", tmp_path / "hoja.csv", "--scale", 3, **options)

        def totals(self):
            self.grade()
            return [row["total"] for row in sheet_of(self.folder)]

    write(tmp_path / "hoja.csv", HEADER + "".join(map(worksheet_row, (1, 2, 3))))
    marking = Marking()
    for k, text in enumerate(["Una idea.", "Otra idea.", "..."], start=1):
        marking.hand_in(k, text)
    return marking


def uploaded(marking):
    return [row["Calificación"] for row in rows_of(marking.folder / "notas-moodle.csv")]


def test_her_points_reach_the_total_and_moodle_and_no_part_goes_before_them(marking):
    assert "until you mark their written answers: 2." in marking.grade()
    assert (marking.totals(), uploaded(marking)) == ([None, None, 2], ["", "", "13,33"])
    marking.type(n1="0,5", n2=0)
    for _ in range(2):
        assert (marking.totals(), uploaded(marking)) == ([2.5, 2, 2], ["16,67", "13,33", "13,33"])
    rows = sheet_of(marking.folder)
    assert [row["puntos A (de 1)"] for row in rows] == [0.5, 0, None]
    assert [row["comentario"].split("A: ")[1] for row in rows] == [
        "0,5 de 1.",
        "0 de 1.",
        "sin respuesta.",
    ]
    marking.type(n1=1, n2=None)
    assert marking.totals() == [3, None, 2]


def test_her_points_outlast_a_marking_without_that_student_and_a_new_weight(marking, hers):
    marking.grade()
    marking.type(n1=0.5, n2=1)
    (file := next(marking.folder.glob("*_1_*/t.ipynb"))).rename(aside := hers.with_name("t"))
    assert marking.totals() == [3, 2]
    aside.rename(file)
    assert marking.totals() == [2.5, 3, 2]
    edit(hers, "WEIGHT = 1", "WEIGHT = 4")
    assert marking.totals() == [2, 3, 1]


def test_a_changed_answer_waits_for_her_again(marking):
    marking.grade()
    marking.type(n1=0.25, n2=1)
    marking.hand_in(1, "Una idea mejor.")
    assert marking.totals() == [None, 3, 2]
    assert "a la anterior le diste 0,25" in sheet_of(marking.folder)[0]["aviso"]
    marking.type(n1=1)
    assert marking.totals() == [3, 3, 2]


def test_points_that_cannot_be_are_named_and_her_file_stays(marking):
    marking.grade()
    for slip in 5, -1, "bien":
        marking.type(n2=slip)
        before = (marking.folder / "notas.xlsx").read_bytes()
        assert f"cell J3: '{slip}' is not a number from 0 to 1" in marking.grade(fails=True)
        assert (marking.folder / "notas.xlsx").read_bytes() == before
