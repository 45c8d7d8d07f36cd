"""From notebooks that a real kernel ran to the marks: each earns its own, and none is run again."""

import copy
import csv
import io
import json
import re
from pathlib import Path
from zipfile import ZipFile

import nbformat
import openpyxl
import pytest

from gru_lecture.homework.build import build_notebook
from gru_lecture.homework.grade import grade_submissions
from gru_lecture.store.brand import Brand
from gru_lecture.store.variables import Variables
from homework.handing_in import (
    HEADER,
    answer,
    errors,
    homework,
    moodle_zip,
    output_text,
    read_csv,
    save,
    with_cell,
    worksheet_row,
)
from support import ROOT, commit_all, edit, read, run, write

pytestmark = pytest.mark.slow

NUMBERS = [*"123456"]
HALF = [  # wrong in 2, 3, 4 and 5, which weigh 4.5 of the exercises' 8
    ("1 - kept **", "kept **"),
    ("[z * h, x]", "[z * h]"),
    ("size + 2", "size + 1"),
    ("torch.cat([rightward", "torch.stack([rightward"),
]
DIFFERENTLY = """
import math
import numpy as np

def largest_z(kept, steps):
    return np.float64(-math.expm1(math.log(kept) / steps))

def word_weights(gates):
    left = 1
    for t in reversed(range(len(gates))):
        gates[t], left = gates[t] * left, left * (1 - gates[t])
    return torch.tensor(gates)

def widest(d, budget, bidirectional):
    return (math.sqrt((d + 2) ** 2 + 4 * budget / (6 if bidirectional else 3)) - d - 2 + 1e-9) // 2

def one_gate(x, h, gate, candidate):
    z = torch.sigmoid(nn.functional.linear(torch.hstack((h, x)), gate.weight, gate.bias))
    U, V = candidate.weight.double().split([h.shape[1], x.shape[1]], 1)
    return (1 - z) * h + z * torch.tanh((z * h).double() @ U.T + x.double() @ V.T + candidate.bias)

def name_vector(output, first, last):
    n = output.shape[1] // 2
    output[last, n:] = output[first, n:]
    return output[last].tolist()

class PairClassifier(nn.Module):
    def __init__(self, vocabulary, d, D_h, classes):
        super().__init__()
        self.salida = nn.Sequential(nn.Dropout(0.3), nn.Linear(2 * D_h, classes))
        self.sin_usar = nn.Linear(1, 1)
        self.red = nn.GRU(d, D_h, bidirectional=True)
        self.tabla = nn.Embedding(vocabulary, d)

    def summary(self, rows, lengths):
        finals = [self.red(self.tabla(row[:n]))[1] for row, n in zip(rows, lengths)]
        return torch.stack([h_n.sum(0) for h_n in finals])

answers = word_weights, largest_z, one_gate, widest, name_vector, PairClassifier
for k, answer in enumerate(answers, start=1):
    record(k, answer)
"""


def as_colab_saves(book):
    book = json.loads(nbformat.writes(book))
    book.update(nbformat_minor=0, metadata={"colab": {"provenance": []}})
    for cell in book["cells"]:
        cell["metadata"] = {"id": cell.pop("id"), "colab": {"base_uri": "https://localhost:8080/"}}
    return json.dumps(book)


@pytest.fixture(scope="module")
def books(run_all):
    trap = "open(__import__('os').environ['TRAP'], 'w')"  # fails here, and would work in `grade`
    mount = "from google.colab import drive\ndrive.mount('/content/drive')"
    names = "random = json = html = time = sum = list = round = gradient = attempt = student = None"
    reused = homework("5", ("record(4, widest)", "record(4, widest)\nlargest_z = 0.5"))
    books = {
        "right": with_cell(homework("1.001-k"), 5, trap),
        "written": homework("11", answer("A", "=1+1;=2\n-¿Y?")),
        "differently": with_cell(homework("2", solved=False), -1, DIFFERENTLY),
        "half": homework("3", *HALF, name='=HYPERLINK("x");@A1,-1'),
        "colab": with_cell(homework("4"), 1, mount),
        "reused": with_cell(reused, 8, names),
        "syntax": homework("6", ("def largest_z(", "def largest_z((")),
        "untouched": homework("7", solved=False),
        "nameless": homework(""),
    }
    books = {name: run_all(book) for name, book in books.items()}
    books["cleared"] = homework("8")
    books["copy"] = copy.deepcopy(books["right"])
    # Two more copies: one with only its first cells run under a new id, one with the id edited.
    own = run_all(homework("9"))
    books["renamed"] = copy.deepcopy(books["colab"])
    books["renamed"].cells[5] = own.cells[4]
    books["forged"] = nbformat.writes(own).replace(r"\"id\": \"9\"", r"\"id\": \"10\"")
    books["colab"] = as_colab_saves(books["colab"])
    books["practice"] = build_notebook(ROOT, Variables(), Brand(), solved=True)
    books["broken"] = nbformat.writes(books["half"])[:-200]
    return books


@pytest.fixture(scope="module")
def marked(books, tmp_path_factory):
    """The folder, the command's report, and each notebook's row."""
    folder = tmp_path_factory.mktemp("entregas")
    for name, book in books.items():
        save(folder / f"{name}.ipynb", book)
    save(folder / ".ipynb_checkpoints" / "right-checkpoint.ipynb", books["right"])
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TRAP", str(folder / "trap"))
        report = grade_submissions(ROOT, folder, None, None, None, replace=False)
    return (
        folder,
        report,
        {Path(row["archivo"]).stem: row for row in read_csv(folder / "notas.csv")},
    )


def test_each_notebook_earns_its_own_mark_and_none_is_run(marked):
    folder, _, rows = marked
    marks = {}
    for name, row in rows.items():
        wrong = [number for number in NUMBERS if row[number] == "0"]
        marks[name] = row["total"], wrong
    assert marks == {
        **dict.fromkeys(["right", "differently", "colab", "reused", "copy"], ("8.0", [])),
        "written": ("", []),
        "half": ("3.5", ["2", "3", "4", "5"]),
        "syntax": ("7.0", ["2"]),
        **dict.fromkeys(["untouched", "forged"], ("0.0", NUMBERS)),
        **dict.fromkeys(["nameless", "cleared", "renamed", "practice", "broken"], ("", [])),
    }
    assert not (folder / "trap").exists()


def test_a_blank_has_its_reason_and_the_terminal_counts_them(marked):
    _, report, rows = marked
    assert "Marked 10 of 15, out of 10." in report
    counts = dict(re.findall(r"Left blank, (.*): (\d+)", report))
    assert counts == {
        "unreadable": "1",
        "never run": "2",
        "of another homework": "1",
        "run with another id": "1",
    }
    for name, why in [("broken", "legible"), ("cleared", "salidas"), ("practice", "esta tarea")]:
        assert why in rows[name]["comentario"]


def test_a_wrong_answer_is_explained(marked):
    row = marked[2]["half"]
    assert "Se pide z" in row["2: motivo"]
    assert "PyTorch guarda dos" in row["4: motivo"]
    assert "lanza un error. RuntimeError" in row["3: motivo"]
    assert re.search(r"su forma es \(2, \d\) y debería ser \(\d,\)", row["5: motivo"])
    assert row["comentario"].startswith("Ejercicios correctos: 2 de 6. Ejercicio 2: Eso es")
    assert "Falta sustituir" in marked[2]["untouched"]["comentario"]


def test_copies_are_flagged(marked):
    _, report, rows = marked
    assert {name: row["aviso"] for name, row in rows.items() if row["aviso"]} == {
        "right": "Mismo identificador que copy.ipynb.",
        "copy": "Mismo identificador que right.ipynb.",
        "renamed": "Tiene respuestas de otro identificador: 4.",
    }
    assert rows["copy"]["id"] == "1001K"
    assert report.count("Flagged") == 3


def test_the_student_is_told_what_was_recorded_and_what_is_missing(books):
    assert output_text(books["written"]).count("✓ Respuesta registrada") == 7
    assert output_text(books["written"]).endswith("Falta: experimento, B.\n")
    assert output_text(books["syntax"]).endswith("Falta: 2, experimento, A, B.\n")
    assert "✗ Tu código lanza un error" in output_text(books["half"])
    assert output_text(books["untouched"]).count("✗ Falta sustituir") == 6
    assert "✓" not in output_text(books["nameless"])


def test_the_workbook_has_numbers_and_text_but_no_formula(marked):
    folder, _, rows = marked
    sheet = openpyxl.load_workbook(folder / "notas.xlsx").active
    header, *others = sheet.values
    assert [name for name in header if not name.startswith("puntos")] == [*rows["right"]]
    found = {row[0]: dict(zip(header, row, strict=True)) for row in others}
    assert [found["half.ipynb"][key] for key in ("total", "id", "1", "2")] == [3.5, "3", 1, 0]
    assert found["half.ipynb"]["nombre"] == '=HYPERLINK("x");@A1,-1'
    assert found["written.ipynb"]["respuesta A"] == "=1+1;=2\n-¿Y?"
    assert found["broken.ipynb"]["total"] is None
    assert "f" not in {cell.data_type for row in sheet.rows for cell in row}


def test_the_columns_of_the_csv(marked):
    assert [*marked[2]["right"]] == [
        *("archivo", "total", "nombre", "id", "aviso", "comentario"),
        *(number + end for number in NUMBERS for end in ("", ": motivo")),
        *("respuesta experimento", "respuesta A", "respuesta B"),
    ]


@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_of_the_csv_is_a_formula(marked, separator):
    text = (marked[0] / "notas.csv").read_text(encoding="utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert "HYPERLINK" in text
    assert [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@"))] == []


@pytest.fixture
def download(books, tmp_path):
    """Moodle's zip, with the folders of its versions and the flat layout."""
    inner = moodle_zip(
        io.BytesIO(), {"__MACOSX/._t.ipynb": "", "./mi tarea/t.ipynb": books["half"], "a.txt": ""}
    )
    files = {
        "Begoña Núñez_11_assignsubmission_file/tarea.ipynb": books["right"],
        "Begoña Núñez_11_assignsubmission_file/practica.ipynb": books["practice"],
        "Begoña Núñez_11_assignsubmission_onlinetext/onlinetext.html": "<p>Hola</p>",
        "Nombre Dos_12_assignsubmission_file_/entrega.zip": inner.getvalue(),
        "Nombre Tres_13_assignsubmission_file_tarea.ipynb": books["syntax"],
        "Nombre Tres_13_assignsubmission_file_tarea vieja.ipynb": books["untouched"],
        "Nombre Cuatro_14_assignsubmission_onlinetext/onlinetext.html": "<p>Un enlace</p>",
        "Nombre Cinco_15_assignsubmission_file/tarea.ipynb": books["cleared"],
        "Nombre Seis_16_assignsubmission_file/tarea.ipynb": books["colab"],
    }
    return moodle_zip(tmp_path / "PLN-Tarea [3]-77.zip", files)


@pytest.mark.parametrize("how", ["zip", "unpacked", "in a folder", "unpacked beside it"])
def test_moodles_zip_gives_one_row_a_student(grade, download, tmp_path, how):
    source = {"zip": download, "unpacked": tmp_path / "todas"}.get(how, tmp_path)
    if "unpacked" in how:
        ZipFile(download).extractall(source)
    marks = Path(re.search(r"Wrote (.*notas.csv)", grade(source, "--scale", 7))[1])
    assert {row["nombre"]: (row["total"], "varios" in row["aviso"]) for row in read_csv(marks)} == {
        "Begoña Núñez": ("5.6", False),
        "Nombre Dos": ("2.45", False),
        "Nombre Tres": ("4.9", True),
        "Nombre Cuatro": ("", False),
        "Nombre Cinco": ("", False),
        "Nombre Seis": ("5.6", False),
    }


@pytest.mark.parametrize(
    "encoding, separator", [("utf-8-sig", ","), ("cp1252", ";"), ("utf-16", "\t")]
)
def test_the_worksheet_gets_grades_and_comments_and_keeps_the_rest(
    grade, download, tmp_path, encoding, separator
):
    lines = [*map(worksheet_row, (13, 12, 11, 14, 99)), worksheet_row(15, "12,00", "Vista a mano")]
    sheet = tmp_path / "hoja.csv"
    write(sheet, HEADER + "".join(lines))
    before = read_csv(sheet)
    with sheet.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator).writerows([before[0], *map(dict.values, before)])
    report = grade(download, "--worksheet", sheet)
    assert "out of 20." in report
    assert re.findall(r"Not in the worksheet: '(.*?)_", report) == ["Nombre Seis"]
    after = read_csv(next(tmp_path.glob("*/notas-moodle.csv")))
    assert [row.pop("Calificación") for row in after] == [
        "14,00",
        "7,00",
        "16,00",
        "",
        "",
        "12,00",
    ]
    comments = [row.pop("Comentarios de retroalimentación") for row in after]
    assert "Ejercicio 2: Sin respuesta" in comments[0]
    assert "no contiene un cuaderno" in comments[3]
    assert comments[4:] == ["", "Vista a mano"]
    dates = {row.pop("Última modificación (calificación)") for row in after}
    assert dates == {"2026-03-02 10:00"}
    assert after == [{key: row[key] for key in after[0]} for row in before]


def test_no_earlier_marking_is_lost_and_an_open_file_stops_it(grade, books, tmp_path):
    save(tmp_path / "t.ipynb", books["right"])
    for text in "una", "dos":
        for name in "notas.csv", "notas.xlsx":
            write(tmp_path / name, text)
        assert "Marked 1 of 1" in grade(tmp_path)
    assert sorted(map(read, tmp_path.glob("notas-*"))) == ["dos", "dos", "una", "una"]
    for sign in "~$notas.xlsx", ".~lock.notas.csv#":
        write(tmp_path / sign, "")
        assert "open in a spreadsheet" in grade(tmp_path, fails=True)
        (tmp_path / sign).unlink()
    assert len([*tmp_path.glob("notas*")]) == 6


def test_git_ignores_the_submissions_the_worksheet_and_the_marks(grade, books, download, lecture):
    commit_all(lecture)
    save(lecture / "grupo b" / "t.ipynb", books["right"])
    write(lecture / "Calificaciones #1.csv", HEADER + worksheet_row(11))
    grade(lecture / "grupo b")
    grade(
        download.rename(lecture / download.name), "--worksheet", lecture / "Calificaciones #1.csv"
    )
    assert run("git", "status", "--porcelain", "-uall", cwd=lecture) == " M .gitignore\n"
    for folder in lecture, lecture / "slides", lecture.parent:
        assert "holds the lecture" in grade(folder, fails=True)


@pytest.mark.parametrize(
    "arguments, report",
    [
        (["none"], "not a folder"),
        (["t.zip"], "Moodle's zip"),
        (["t.zip", "--scale", "0"], "scale"),
        (["t.zip", "--replace"], "needs --worksheet"),
        (["t.zip", "--homework", "none.py"], "no such file"),
    ],
)
def test_nothing_to_mark_gets_one_line(grade, tmp_path, arguments, report):
    write(tmp_path / "t.zip", "half a download")
    assert report in grade(tmp_path / arguments[0], *arguments[1:], fails=True)


def test_a_private_homework_is_marked_and_a_fault_in_it_is_no_students_zero(
    grade, run_all, books, lecture, private_source, tmp_path
):
    save(tmp_path / "e" / "private.ipynb", run_all(homework("1", root=lecture)))
    save(tmp_path / "e" / "with-built-in.ipynb", books["right"])
    assert "of another homework: 1" in grade(tmp_path / "e")
    assert [row["total"] for row in read_csv(tmp_path / "e" / "notas.csv")] == ["2.0", ""]
    edit(private_source, ".sum(dim=-1)", ".sum(dim=9)")
    assert "exercise 1" in grade(tmp_path / "e", fails=True)
    assert [row["total"] for row in read_csv(tmp_path / "e" / "notas.csv")] == ["2.0", ""]


def test_the_experiment_shows_what_its_questions_ask(grade, run_all, corpora, tmp_path):
    written = [answer(question, f"Vi {question.lower()}.") for question in "AB"]
    book = run_all(homework("1", ("epochs: int = 10", "epochs=1"), *written, training=True))
    assert "✓ No falta nada" in output_text(book)
    assert not errors(book)
    save(tmp_path / "t.ipynb", book)
    grade(tmp_path)
    [row] = read_csv(tmp_path / "notas.csv")
    assert (row["respuesta A"], row["respuesta B"]) == ("Vi a.", "Vi b.")
    found = re.findall(
        r"(\d+) parámetros; falla el (\S+) .*? y el (\S+) ", row["respuesta experimento"]
    )
    gru, bigru, wide = ([*map(float, three)] for three in found)
    assert 0.97 * bigru[0] < wide[0] <= bigru[0]
    assert bigru[1] + 3 < min(gru[1], wide[1], bigru[2])
    assert (gru[1], wide[1]) == (gru[2], wide[2])
