"""What a student types or mends is what is marked, and the points that the lecturer types count."""

import copy

import nbformat
import openpyxl
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from homework.handing_in import (
    FIXTURES,
    HEADER,
    answer,
    errors,
    homework,
    output_text,
    read_csv,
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


def read_workbook(folder):
    header, *rows = openpyxl.load_workbook(folder / "notas.xlsx").active.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_a_written_answer_arrives_as_typed_even_if_its_cell_was_not_run_again(
    grade, run_all, tmp_path
):
    book = run_all(homework("1", answer("A", TYPED), answer("B", "Primera idea.")))
    assert not errors(book)
    assert output_text(book).endswith("Falta: experimento.\n")
    book.cells[-3].source = "%%respuesta B\nSegunda idea."
    save(tmp_path / "t.ipynb", book)
    grade(tmp_path)
    for [row] in read_workbook(tmp_path), read_csv(tmp_path / "notas.csv"):
        assert (row["respuesta A"], row["respuesta B"]) == (TYPED, "Segunda idea.")


@pytest.mark.parametrize(
    "cell",
    [
        'reply("A", """...""")  # ¿Qué guarda?',
        '# ¿Qué guarda?\nanswer = """\n...\n"""\n\nreply("A", answer)',
        "print('¿Qué guarda?')\nreply('A', '')",
    ],
)
def test_each_way_to_write_a_question_takes_a_typed_answer(
    grade, run_all, lecture, private_source, tmp_path, cell
):
    edit(private_source, 'reply("A", """...""")', cell)
    book = run_all(homework("1", answer("A", TYPED), root=lecture))
    assert any("¿Qué guarda?" in cell.source for cell in book.cells)
    assert output_text(book).endswith("✓ No falta nada. Guarda el cuaderno y entrégalo.\n")
    save(tmp_path / "e" / "t.ipynb", book)
    grade(tmp_path / "e")
    assert read_workbook(tmp_path / "e")[0]["respuesta A"] == TYPED


def test_a_prompt_left_in_the_cell_is_no_answer(grade, run_all, lecture, private_source, tmp_path):
    edit(private_source, '"""..."""', '"""Escribe aquí tu respuesta."""')
    book = run_all(homework("1", root=lecture))
    save(tmp_path / "e" / "t.ipynb", book)
    assert output_text(book).endswith("Falta: A.\n")
    grade(tmp_path / "e")
    assert [(row["total"], row["respuesta A"]) for row in read_workbook(tmp_path / "e")] == [
        (2, None)
    ]


def test_a_notebook_that_took_answers_in_a_string_gives_them_as_typed(grade, tmp_path):
    book = nbformat.reads(read(FIXTURES / "built-in-2.0.0.json"), as_version=4)
    book.cells.insert(-1, new_markdown_cell("Un enunciado que la fuente guardada no conserva."))
    save(tmp_path / "t.ipynb", book)
    grade(tmp_path)
    [row] = read_workbook(tmp_path)
    assert row["respuesta A"] == r"\tilde{h} y \frac{1}{\beta}"
    assert row["respuesta B"] == r'Uso \underline{z}, "la GRU"'  # its cell could not run
    assert not row["aviso"]


TEXT = "Le falta la letra siguiente.\nPor eso falla: $h_t$ no la ve."
MISPLACED = "La respuesta A no está en su celda; se muestra otro texto suyo."
# What takes the place of the cell `%%respuesta A`, and the flag that it earns.
PLACES = {
    "on the first line": ([new_code_cell(f"%%respuesta A {TEXT}")], ""),
    "after a colon, above the dots": (
        [new_code_cell("%%respuesta A: " + TEXT.replace("\n", " ") + "\n...")],
        "",
    ),
    "above the first line": ([new_code_cell(f"{TEXT}\n%%respuesta A\n...")], ""),
    "in the cell, made Markdown": ([new_markdown_cell(f"%%respuesta A\n{TEXT}")], ""),
    "in a new Markdown cell": (
        [new_code_cell("%%respuesta A\n..."), new_markdown_cell(TEXT)],
        MISPLACED,
    ),
    "in Markdown instead": ([new_markdown_cell(TEXT)], MISPLACED),
    "without the first line": ([new_code_cell(TEXT)], MISPLACED),
    "without the letter": ([new_code_cell(f"%%respuesta\n{TEXT}")], MISPLACED),
    "in the cell, and more below": (
        [new_code_cell(f"%%respuesta A\n{TEXT}"), new_markdown_cell("Y además…")],
        "Hay más texto junto a la respuesta A: mira el cuaderno. "
        + MISPLACED.replace(" A ", " B "),
    ),
}


def position_of(book, start):
    return next(k for k, cell in enumerate(book.cells) if cell.source.startswith(start))


@pytest.fixture(scope="module", params=["today", "3.0.0"])
def unanswered(request, solved):
    """A notebook with no written answer. Those that 3.0.0 gave out have its recorder."""
    if request.param == "today":
        return solved
    return nbformat.reads(read(FIXTURES / "built-in-3.0.0.json"), as_version=4)


def test_an_answer_is_read_wherever_it_is_typed(grade, unanswered, tmp_path):
    k = position_of(unanswered, "%%respuesta A")
    for place, (cells, _) in PLACES.items():
        book = copy.deepcopy(unanswered)
        book.cells[k : k + 1] = cells
        save(tmp_path / place / "t.ipynb", book)
        grade(tmp_path / place)
        [row] = read_workbook(tmp_path / place)
        assert (row["total"], row["aviso"] or "") == (None, PLACES[place][1]), place
        assert row["respuesta A"].split() == TEXT.split(), place


def test_an_answer_in_a_statement_or_far_from_its_question_waits_too(grade, unanswered, tmp_path):
    books = {name: copy.deepcopy(unanswered) for name in ("end", "statement", "top")}
    books["end"].cells.append(new_markdown_cell(TEXT))
    books["statement"].cells[position_of(unanswered, "## Pregunta B")].source += f"\n\n{TEXT}"
    books["top"].cells.insert(0, new_markdown_cell(TEXT))
    for name, book in books.items():
        save(tmp_path / f"{name}.ipynb", book)
    grade(tmp_path)
    rows = read_workbook(tmp_path)
    assert [(row["total"], row["respuesta B"]) for row in rows] == [(None, TEXT)] * 3
    assert all("La respuesta B no está en su celda" in row["aviso"] for row in rows)


def test_neither_extra_code_nor_a_mended_statement_is_an_answer(grade, unanswered, tmp_path):
    book = copy.deepcopy(unanswered)
    k = position_of(book, "## 2.")
    book.cells[k].source += "\nUna frase que ya no está en la tarea."
    book.cells.insert(k + 2, new_code_cell("print(largest_z(0.5, 3))"))
    save(tmp_path / "t.ipynb", book)
    grade(tmp_path)
    assert [(row["total"], row["aviso"]) for row in read_workbook(tmp_path)] == [(8, None)]


def test_the_notebook_takes_an_answer_that_starts_on_the_first_line(run_all):
    book = run_all(homework("1", ("%%respuesta A\n...", f"%%respuesta A {TEXT}")))
    assert output_text(book).endswith("Falta: experimento, B.\n")


@pytest.mark.parametrize(
    "changes, later, total, report",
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
    grade, run_all, tmp_path, changes, later, total, report
):
    book = with_cell(with_cell(homework("1", *changes), -1, later), -1, "pending()")
    del run_all(book).cells[-2]  # running a cell again replaces its output
    save(tmp_path / "t.ipynb", book)
    assert report in output_text(book)
    grade(tmp_path)
    assert read_workbook(tmp_path)[0]["total"] == total


def test_the_last_check_says_nothing_of_what_has_not_changed(solved):
    assert [out.text for out in solved.cells[-1].outputs] == ["✗ Falta: experimento, A, B.\n"]


def test_two_exercises_may_share_a_name(grade, run_all, lecture, private_source, tmp_path):
    source = read(private_source)
    second = source[source.index("# %%\ndef open") : source.index("# %% [markdown]\n# ## Pre")]
    write(
        private_source,
        f"{source}\n{second.replace('record(1', 'record(2').replace('.sum(', '.any(')}",
    )
    save(tmp_path / "e" / "t.ipynb", run_all(homework("1", root=lecture)))
    grade(tmp_path / "e")
    assert read_workbook(tmp_path / "e")[0]["total"] == 4


@pytest.fixture
def marking(grade, run_all, lecture, private_source, tmp_path):
    """Three students with 2 points in the exercise, of whom two answer the question, worth 1."""

    class Marking:
        folder = tmp_path / "e"

        def hand_in(self, k, text):
            book = run_all(homework(str(k), answer("A", text), name="Nombre", root=lecture))
            save(self.folder / f"Nombre_{k}_assignsubmission_file" / "t.ipynb", book)

        def type(self, **points):
            """Type points for students n1, n2 or n3, and also reverse the order of the rows."""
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
            return [row["total"] for row in read_workbook(self.folder)]

    write(tmp_path / "hoja.csv", HEADER + "".join(map(worksheet_row, (1, 2, 3))))
    marking = Marking()
    for k, text in enumerate(["Una idea.", "Otra idea.", "..."], start=1):
        marking.hand_in(k, text)
    return marking


def uploaded_grades(marking):
    return [row["Calificación"] for row in read_csv(marking.folder / "notas-moodle.csv")]


def test_typed_points_reach_the_total_and_moodle_and_no_partial_total_does(marking):
    assert "until you mark their written answers: 2." in marking.grade()
    assert (marking.totals(), uploaded_grades(marking)) == ([None, None, 2], ["", "", "13,33"])
    marking.type(n1="0,5", n2=0)
    for _ in range(2):
        assert (marking.totals(), uploaded_grades(marking)) == (
            [2.5, 2, 2],
            ["16,67", "13,33", "13,33"],
        )
    rows = read_workbook(marking.folder)
    assert [row["puntos A (de 1)"] for row in rows] == [0.5, 0, None]
    assert [row["comentario"].split("A: ")[1] for row in rows] == [
        "0,5 de 1.",
        "0 de 1.",
        "sin respuesta.",
    ]
    marking.type(n1=1, n2=None)
    assert marking.totals() == [3, None, 2]


def test_typed_points_outlast_a_missing_student_and_a_new_weight(marking, private_source):
    marking.grade()
    marking.type(n1=0.5, n2=1)
    file = next(marking.folder.glob("*_1_*/t.ipynb"))
    aside = file.rename(private_source.with_name("t"))
    assert marking.totals() == [3, 2]
    aside.rename(file)
    assert marking.totals() == [2.5, 3, 2]
    edit(private_source, "WEIGHT = 1", "WEIGHT = 4")
    assert marking.totals() == [2, 3, 1]


def test_a_changed_answer_waits_for_points_again(marking):
    marking.grade()
    marking.type(n1=0.25, n2=1)
    marking.hand_in(1, "Una idea mejor.")
    assert marking.totals() == [None, 3, 2]
    assert "a la anterior le diste 0,25" in read_workbook(marking.folder)[0]["aviso"]
    marking.type(n1=1)
    assert marking.totals() == [3, 3, 2]


def test_invalid_points_are_named_and_the_workbook_stays(marking):
    marking.grade()
    for invalid in 5, -1, "bien":
        marking.type(n2=invalid)
        before = (marking.folder / "notas.xlsx").read_bytes()
        assert f"cell J3: '{invalid}' is not a number from 0 to 1" in marking.grade(fails=True)
        assert (marking.folder / "notas.xlsx").read_bytes() == before


def test_points_count_on_any_copy_of_the_sheet_unless_two_disagree(marking):
    def type_on_two_sheets(first, second):
        book = openpyxl.load_workbook(marking.folder / "notas.xlsx")
        duplicate = book.copy_worksheet(book.active)
        book.active["J2"], book.active["J3"] = first
        duplicate["J2"], duplicate["J3"] = second
        book.save(marking.folder / "notas.xlsx")

    marking.grade()
    type_on_two_sheets((0.5, None), (None, 1))
    assert marking.totals() == [2.5, 3, 2]
    type_on_two_sheets((0.5, 1), ("0,5", 0.25))
    report = marking.grade(fails=True)
    assert "sheet 'Notas', cell J3 gives 1" in report
    assert "sheet 'Notas Copy', cell J3 gives 0.25" in report
