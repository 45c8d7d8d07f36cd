"""Notebooks as students hand them in, run by a real kernel; and the benchmark of the marking."""

import csv
import io
import tempfile
import time
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from gru_lecture.homework.build import build_homework
from gru_lecture.homework.source import read_homework
from gru_lecture.store.brand import Brand
from gru_lecture.store.variables import Variables
from support import ROOT, run, write

FIXTURES = Path(__file__).with_name("fixtures")
HEADER = (
    '\ufeffIdentificador,"Nombre completo","Dirección de correo",Estado,Calificación,'
    '"Calificación máxima","La calificación puede ser cambiada","Última modificación (entrega)",'
    '"Texto en línea","Última modificación (calificación)","Comentarios de retroalimentación"\n'
)


def worksheet_row(number, grade="", comment="", modified="-"):
    return (
        f'"Participante {number}","Nombre, {number}",e{number}@example.org,Enviado,"{grade}",'
        f'"20,00",Sí,"lunes, 2 de marzo de 2026, 10:00","<p>a;\nb ""c""</p>","{modified}",'
        f'"{comment}"\n'
    )


def save(path, book):
    path.parent.mkdir(parents=True, exist_ok=True)
    write(path, book if isinstance(book, str) else nbformat.writes(book))


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def answer(question, text):
    """Return the change that a student makes to a notebook by typing that answer."""
    return f"%%respuesta {question}\n...", f"%%respuesta {question}\n{text}"


def with_cell(book, position, source):
    book.cells.insert(position, new_code_cell(source, metadata={"tags": ["raises-exception"]}))
    return book


def outputs(book):
    return [out for cell in book.cells for out in cell.get("outputs", [])]


def output_text(book):
    texts = [out.get("text") or out.get("data", {}).get("text/html", "") for out in outputs(book)]
    return "".join(texts)


def errors(book):
    return [out.ename for out in outputs(book) if "ename" in out]


def homework(student_id, *changes, name="Estudiante", solved=True, root=ROOT, training=False):
    """Return a student's notebook, not yet run. Each change replaces a piece of its code."""
    with redirect_stdout(io.StringIO()):
        book = nbformat.reads(build_homework(root, Variables(), Brand(), solved), as_version=4)
    identity = ('name="", student_id=""', f"name={name!r}, student_id={student_id!r}")
    for old, new in (identity, *changes):
        code = (c for c in book.cells if c.cell_type == "code" and "@title" not in c.source)
        cell = next(c for c in code if old in c.source)
        cell.source = cell.source.replace(old, new)
    titles = [cell.source.split("\n")[0] for cell in book.cells]
    if not training and any(title.startswith("## Experimento") for title in titles):
        start = next(k for k, title in enumerate(titles) if title.startswith("## Experimento"))
        del book.cells[start : titles.index("## Pregunta A")]
    return book


@contextmanager
def kernel():
    """Yield Run All, which stops at an error unless its cell is tagged. One kernel serves all."""
    client = NotebookClient(nbformat.v4.new_notebook())

    def run_all(book):
        client.kc.execute("%reset -f")
        client.nb = book
        for k, cell in enumerate(book.cells):
            client.execute_cell(cell, k)
        return book

    with client.setup_kernel():
        yield run_all


def moodle_zip(path, files):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            is_book = isinstance(content, nbformat.NotebookNode)
            archive.writestr(name, nbformat.writes(content) if is_book else content)
    return path


def seconds_to_mark(students=300):
    """Time the command on Moodle's zip. Student k gets every third exercise wrong, from k on."""
    changes = []  # the last typical mistake of each exercise, which takes the longest to find
    for exercise in read_homework(ROOT).exercises.values():
        old, new = list(exercise.mistakes.values())[-1]
        line = next(line for line in exercise.code.split("\n") if old in line)
        changes.append((line, line.replace(old, new)))
    files = {}
    with kernel() as run_all:
        for k in range(students):
            answers = [answer(question, f"{k} " * 150) for question in "AB"]
            book = run_all(homework(str(k), *changes[k % 3 :: 3], *answers))
            files[f"Estudiante {k}_{k}_assignsubmission_file/tarea.ipynb"] = book
    with tempfile.TemporaryDirectory() as folder:
        archive = moodle_zip(Path(folder) / "entregas.zip", files)
        start = time.perf_counter()
        report = run("gru-lecture", "grade", archive, cwd=ROOT)
        assert f"Marked {students} of {students}" in report
        return time.perf_counter() - start
