"""From notebooks that a real kernel ran to the marks: each earns its own, and none is run again."""

import copy
import csv
import io
import json
import re
from pathlib import Path
from zipfile import ZIP_BZIP2, ZipFile

import nbformat
import openpyxl
import pytest
from nbformat.v4 import new_code_cell

from gru_lecture.cli import main
from gru_lecture.homework.recorder import PREFIX
from gru_lecture.homework.source import PRIVATE
from gru_lecture.site.notebook import build_notebook
from gru_lecture.store.brand import Brand
from gru_lecture.store.variables import Variables
from homework.handing_in import homework, kernel, moodle_zip
from support import ROOT, commit_all, read, recipe, run, write

pytestmark = pytest.mark.slow

NUMBERS = [*"12345678"]
REPLY = 'answer_a = """\n...'
HALF = [  # wrong in 1, 3, 5 and 7, which weigh 5 of 10
    ("1 - kept **", "kept **"),
    ("size + 2", "size + 1"),
    ("cell(word, state * ~first[:, None])", "cell(word, state[:1, :2])"),
    (".amax(1)", ".amax(2)"),
]
DIFFERENTLY = """
import math
import numpy as np

def largest_z(kept, steps):
    return np.float64(-math.expm1(math.log(kept) / steps))

def word_weights(z):
    left = torch.ones(len(z))
    for t in reversed(range(z.size(1))):
        z[:, t], left = z[:, t] * left, left * (1 - z[:, t])
    return z

def widest(d, budget, bidirectional):
    return (math.sqrt((d + 2) ** 2 + 4 * budget / (6 if bidirectional else 3)) - d - 2 + 1e-9) // 2

def one_gate(x, h, W_z, b_z, W_h, b_h):
    z = torch.sigmoid(nn.functional.linear(torch.cat((h, x), 1), W_z, b_z))
    U, V = W_h.double().split([h.shape[1], x.shape[1]], 1)
    return (1 - z) * h + z * torch.tanh((z * h).double() @ U.T + x.double() @ V.T + b_h)

def read_sentences(cell, x, starts):
    out = torch.zeros(*starts.shape, cell.hidden_size)
    for b in range(len(x)):
        for t in range(x.shape[1]):
            h = cell(x[b, t], None if starts[b, t] else h)
            out[b, t] = h
    return out

def name_vector(output, first, last):
    n = output.shape[2] // 2
    return torch.stack([torch.cat([o[j, :n], o[i, n:]]) for o, i, j in zip(output, first, last)])

def highest(output, lengths):
    for b, n in enumerate(lengths):
        output[b, n:] = -1e9
    return output.max(dim=1).values

class PairClassifier(nn.Module):
    def __init__(self, vocabulary, d, D_h, classes):
        super().__init__()
        self.salida = nn.Sequential(nn.Dropout(0.3), nn.Linear(2 * D_h, classes))
        self.sin_usar = nn.Linear(1, 1)
        self.red = nn.GRU(d, D_h, batch_first=True, bidirectional=True)
        self.embedding = nn.Embedding(vocabulary, d)

    def one(self, rows, lengths):
        finals = [self.red(self.embedding(row[None, :n]))[1] for row, n in zip(rows, lengths)]
        return torch.cat([h_n[0] + h_n[1] for h_n in finals])

    def forward(self, a, lengths_a, b, lengths_b):
        u, v = self.one(a, lengths_a), self.one(b, lengths_b)
        return self.salida(torch.cat([u * v, torch.abs(v - u)], dim=-1))

answers = largest_z, word_weights, widest, one_gate, read_sentences, name_vector, highest
for k, answer in enumerate([*answers, PairClassifier], start=1):
    record(k, answer)
"""
HEADER = (
    '\ufeffIdentificador,"Nombre completo","Dirección de correo",Estado,Calificación,'
    '"Calificación máxima","La calificación puede ser cambiada","Última modificación (entrega)",'
    '"Texto en línea","Última modificación (calificación)","Comentarios de retroalimentación"\n'
)


def worksheet_row(number, grade="", comment=""):
    return (
        f'"Participante {number}","Ñandú, {number}",e{number}@example.org,Enviado,"{grade}",'
        f'"20,00",Sí,"lunes, 2 de marzo de 2026, 10:00","<p>a;\nb ""c""</p>",-,"{comment}"\n'
    )


def with_cell(book, position, source):
    book.cells.insert(position, new_code_cell(source, metadata={"tags": ["raises-exception"]}))
    return book


def said_by(book):
    outputs = [out for cell in book.cells for out in cell.get("outputs", [])]
    return "".join(out.get("text") or out.get("data", {}).get("text/html", "") for out in outputs)


def as_colab_saves(book):
    book = json.loads(nbformat.writes(book))
    book.update(nbformat_minor=0, metadata={"colab": {"provenance": []}})
    for cell in book["cells"]:
        cell["metadata"] = {"id": cell.pop("id"), "colab": {"base_uri": "https://localhost:8080/"}}
    return json.dumps(book)


@pytest.fixture(scope="module")
def run_all():
    with kernel() as run_all:
        yield run_all


@pytest.fixture(scope="module")
def books(run_all):
    trap = "open(__import__('os').environ['TRAP'], 'w')"  # fails here, and would work in `grade`
    mount = "from google.colab import drive\ndrive.mount('/content/drive')"
    names = "random = json = html = time = sum = list = round = gradient = attempt = student = None"
    reused = homework("5", ("record(2, word_weights)", "record(2, word_weights)\nlargest_z = 0.5"))
    books = {
        "right": with_cell(homework("1.001-k", (REPLY, 'answer_a = """=1+1;=2\n¿Y?')), 4, trap),
        "differently": with_cell(homework("2", solved=False), -1, DIFFERENTLY),
        "half": homework("3", *HALF, name='=HYPERLINK("x");@A1,-1'),
        "colab": with_cell(homework("4"), 1, mount),
        "reused": with_cell(reused, 5, names),
        "syntax": homework("6", ("def word_weights(z", "def word_weights((z")),
        "untouched": homework("7", solved=False),
        "nameless": homework(""),
    }
    books = {name: run_all(book) for name, book in books.items()}
    books["cleared"] = homework("8")
    books["copy"] = copy.deepcopy(books["right"])
    # Two more copies: one with only its first cells run under a new id, one with the id edited.
    books["renamed"], own = copy.deepcopy(books["colab"]), run_all(homework("9"))
    books["renamed"].cells[4] = own.cells[3]
    books["forged"] = nbformat.writes(own).replace(r"\"id\": \"9\"", r"\"id\": \"10\"")
    books["colab"] = as_colab_saves(books["colab"])
    books["practice"] = build_notebook(ROOT, Variables(), Brand(), solved=True)
    books["broken"] = nbformat.writes(books["half"])[:-200]
    return books


def save(path, book):
    path.parent.mkdir(parents=True, exist_ok=True)
    write(path, book if isinstance(book, str) else nbformat.writes(book))


def rows_of(path, **dialect):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [*csv.DictReader(file, **dialect)]


@pytest.fixture
def grade(capsys, monkeypatch):
    monkeypatch.chdir(ROOT)

    def grade(*arguments, fails=False):
        assert main(["grade", *map(str, arguments)]) == fails
        return "".join(capsys.readouterr())

    return grade


@pytest.fixture(scope="module")
def marked(books, tmp_path_factory):
    """The folder, what the command said, and each notebook's row."""
    folder = tmp_path_factory.mktemp("entregas")
    for name, book in books.items():
        save(folder / f"{name}.ipynb", book)
    save(folder / ".ipynb_checkpoints" / "right-checkpoint.ipynb", books["right"])
    said = run("gru-lecture", "grade", folder, cwd=ROOT, TRAP=folder / "trap")
    return folder, said, {Path(row["archivo"]).stem: row for row in rows_of(folder / "notas.csv")}


def test_each_notebook_earns_its_own_mark_and_none_is_run(marked):
    folder, _, rows = marked
    assert {
        name: (row["total"], [n for n in NUMBERS if row[n] == "0"]) for name, row in rows.items()
    } == {
        **dict.fromkeys(["right", "differently", "colab", "reused", "copy"], ("10.0", [])),
        "half": ("5.0", ["1", "3", "5", "7"]),
        "syntax": ("9.0", ["2"]),
        **dict.fromkeys(["untouched", "forged"], ("0.0", NUMBERS)),
        **dict.fromkeys(["nameless", "cleared", "renamed", "practice", "broken"], ("", [])),
    }
    assert not (folder / "trap").exists()


def test_a_blank_has_its_reason_and_the_terminal_counts_them(marked):
    _, said, rows = marked
    assert "Marked 9 of 14, out of 10." in said
    counts = dict(re.findall(r"Left blank, (.*): (\d+)", said))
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
    assert "Se pide z" in row["1: motivo"]
    assert "PyTorch guarda dos" in row["3: motivo"]
    assert "lanza un error. RuntimeError" in row["5: motivo"]
    assert "su forma es (4, 6) y debería ser" in row["7: motivo"]
    assert row["comentario"].startswith("Ejercicios correctos: 4 de 8. Ejercicio 1: Eso es")
    assert "Falta sustituir" in marked[2]["untouched"]["comentario"]


def test_copies_are_flagged(marked):
    _, said, rows = marked
    assert {name: row["aviso"] for name, row in rows.items() if row["aviso"]} == {
        "right": "Mismo identificador que copy.ipynb.",
        "copy": "Mismo identificador que right.ipynb.",
        "renamed": "Tiene respuestas de otro identificador: 4.",
    }
    assert rows["copy"]["id"] == "1001K"
    assert said.count("Flagged") == 3


def test_the_student_is_told_what_was_recorded_and_what_is_missing(books):
    assert said_by(books["right"]).count("✓ Respuesta registrada") == 9
    assert said_by(books["right"]).endswith("Falta: experimento, B.\n")
    assert said_by(books["syntax"]).endswith("Falta: 2, experimento, A, B.\n")
    assert "✗ Tu código lanza un error" in said_by(books["half"])
    assert said_by(books["untouched"]).count("✗ Falta sustituir") == 8
    assert "✓" not in said_by(books["nameless"])


def test_the_workbook_has_numbers_and_text_but_no_formula(marked):
    folder, _, rows = marked
    sheet = openpyxl.load_workbook(folder / "notas.xlsx").active
    header, *others = sheet.values
    assert [*header] == [*rows["right"]]
    found = {row[0]: dict(zip(header, row, strict=True)) for row in others}
    assert [found["half.ipynb"][key] for key in ("total", "id", "1", "2")] == [5, "3", 0, 1]
    assert found["half.ipynb"]["nombre"] == '=HYPERLINK("x");@A1,-1'
    assert found["right.ipynb"]["respuesta A"] == "=1+1;=2\n¿Y?"
    assert found["broken.ipynb"]["total"] is None
    assert "f" not in {cell.data_type for row in sheet.rows for cell in row}


@pytest.mark.parametrize("separator", ",;")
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
    assert {row["nombre"]: (row["total"], row["aviso"][:14]) for row in rows_of(marks)} == {
        "Begoña Núñez": ("7.0", ""),
        "Nombre Dos": ("3.5", ""),
        "Nombre Tres": ("6.3", "Entregó varios"),
        "Nombre Cuatro": ("", ""),
        "Nombre Cinco": ("", ""),
        "Nombre Seis": ("7.0", ""),
    }


@pytest.mark.parametrize(
    "encoding, separator", [("utf-8-sig", ","), ("cp1252", ";"), ("utf-16", "\t")]
)
def test_the_worksheet_gets_grades_and_comments_and_keeps_the_rest(
    grade, download, tmp_path, encoding, separator
):
    lines = [*map(worksheet_row, (13, 12, 11, 14, 99)), worksheet_row(15, "12,00", "Vista a mano")]
    write(sheet := tmp_path / "hoja.csv", HEADER + "".join(lines))
    before = rows_of(sheet)
    with sheet.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator).writerows([before[0], *map(dict.values, before)])
    said = grade(download, "--worksheet", sheet)
    assert "out of 20." in said
    assert re.findall(r"Not in the worksheet: '(.*?)_", said) == ["Nombre Seis"]
    after = rows_of(next(tmp_path.glob("*/notas-moodle.csv")))
    assert [row.pop("Calificación") for row in after] == [
        "18,00",
        "10,00",
        "20,00",
        "",
        "",
        "12,00",
    ]
    comments = [row.pop("Comentarios de retroalimentación") for row in after]
    assert "Ejercicio 2: Sin respuesta" in comments[0]
    assert "legible" in comments[3]
    assert comments[4:] == ["", "Vista a mano"]
    assert after == [{key: row[key] for key in after[0]} for row in before]


def test_an_english_worksheet_and_a_comment_that_stays_text(grade, run_all, tmp_path):
    book = run_all(homework("1", ("return size - 1", "raise ValueError('<b>;=1')")))
    save(tmp_path / "A B_5_assignsubmission_file" / "t.ipynb", book)
    header = 'Identifier,Grade,"Maximum Grade","Last modified (grade)","Feedback comments"'
    write(tmp_path / "sheet.csv", f'{header}\n"Participant 5",,100.00,-,\n')
    assert "Marked 1 of 1" in grade(tmp_path, "--worksheet", tmp_path / "sheet.csv")
    [row] = rows_of(tmp_path / "notas-moodle.csv")
    assert row["Grade"] == "90.00"
    assert row["Feedback comments"].endswith("&lt;b&gt;;'=1")


@pytest.mark.parametrize(
    "text, said",
    [
        ("", "no column"),
        (HEADER.replace("Calificación máxima", "Escala") + worksheet_row(11), "maximum grade"),
        (HEADER.replace("Estado", "Grupo") + worksheet_row(11), "by groups"),
        (HEADER + worksheet_row(11)[:40], "every column"),
        (HEADER + worksheet_row(11)[:-30], "end of data"),
    ],
)
def test_a_wrong_worksheet_is_refused_before_any_marking(grade, download, tmp_path, text, said):
    write(tmp_path / "hoja.csv", text)
    assert said in grade(download, "--worksheet", tmp_path / "hoja.csv", fails=True)
    assert not [*tmp_path.rglob("notas*.*")]


def test_no_earlier_marking_is_lost_and_an_open_file_stops_it(grade, books, tmp_path):
    save(tmp_path / "t.ipynb", books["right"])
    for edit in "una", "dos":
        for name in "notas.csv", "notas.xlsx":
            write(tmp_path / name, edit)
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


def test_files_past_a_limit_are_blank_and_cost_no_one_else(grade, books, tmp_path):
    good = nbformat.writes(books["right"])
    with ZipFile(bzip := io.BytesIO(), "w", ZIP_BZIP2) as archive:
        archive.writestr("t.ipynb", good)
    deeper = moodle_zip(io.BytesIO(), {"t.ipynb": good}).getvalue()
    zips = [
        {"t.ipynb": good, "zeros": bytes(100_000_001)},
        {"t.ipynb": good} | {f"{k}": "" for k in range(5000)},
        {"deeper.zip": deeper},
    ]
    bad = {
        "long.ipynb": good + " " * 20_000_000,
        "deep.ipynb": "[" * 100_000,
        "list.ipynb": '{"cells": [[]]}',
        "record.ipynb": good.replace(PREFIX + "{", PREFIX + " " * 100_000 + "{", 1),
        "nan.ipynb": re.sub(r'(\\"time\\": )[\d.]+', r"\1NaN", good),
        "bzip.zip": bzip.getvalue(),
        "torn.zip": deeper[:-30],
        **{f"{k}.zip": moodle_zip(io.BytesIO(), files).getvalue() for k, files in enumerate(zips)},
    }
    files = {"t.ipynb": good, **bad}.items()
    files = {f"N_{k}_assignsubmission_file/{name}": data for k, (name, data) in enumerate(files)}
    said = grade(moodle_zip(tmp_path / "e.zip", files))
    assert "Marked 1 of 11" in said
    assert "unreadable: 10" in said


@pytest.mark.parametrize(
    "arguments, said",
    [(["none"], "not a folder"), (["t.zip"], "Moodle's zip"), (["t.zip", "--scale", "0"], "scale")],
)
def test_nothing_to_mark_gets_one_line(grade, tmp_path, arguments, said):
    write(tmp_path / "t.zip", "half a download")
    assert said in grade(tmp_path / arguments[0], *arguments[1:], fails=True)


def test_her_own_homework_is_marked_and_a_failure_of_hers_is_no_ones_zero(
    grade, run_all, books, lecture, tmp_path
):
    (lecture / "privado").mkdir(exist_ok=True)
    write(lecture / PRIVATE, source := recipe("homework", "Write your own", "python"))
    save(tmp_path / "e" / "hers.ipynb", run_all(homework("1", root=lecture)))
    save(tmp_path / "e" / "ours.ipynb", books["right"])
    assert "of another homework: 1" in grade(tmp_path / "e")
    assert [row["total"] for row in rows_of(tmp_path / "e" / "notas.csv")] == ["2.0", ""]
    write(lecture / PRIVATE, source.replace(".sum(dim=-1)", ".sum(dim=9)"))
    assert "exercise 1" in grade(tmp_path / "e", fails=True)
    assert [row["total"] for row in rows_of(tmp_path / "e" / "notas.csv")] == ["2.0", ""]


def test_the_experiment_shows_what_its_questions_ask(grade, run_all, corpora, tmp_path):
    written = [(f'answer_{q} = """\n...', f'answer_{q} = """Vi {q}.') for q in "ab"]
    book = run_all(homework("1", ("epochs: int = 10", "epochs=1"), *written, training=True))
    assert "✓ No falta nada" in said_by(book)
    assert not [out for c in book.cells for out in c.get("outputs", []) if "ename" in out]
    save(tmp_path / "t.ipynb", book)
    grade(tmp_path)
    [row] = rows_of(tmp_path / "notas.csv")
    assert (row["respuesta A"], row["respuesta B"]) == ("Vi a.", "Vi b.")
    found = re.findall(
        r"(\d+) parámetros; falla el (\S+) .*? y el (\S+) ", row["respuesta experimento"]
    )
    gru, bigru, wide = ([*map(float, three)] for three in found)
    assert 0.97 * bigru[0] < wide[0] <= bigru[0]
    assert bigru[1] + 3 < min(gru[1], wide[1], bigru[2])
    assert (gru[1], wide[1]) == (gru[2], wide[2])
