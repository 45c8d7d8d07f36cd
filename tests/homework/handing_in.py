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


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [*csv.DictReader(file)]


def answer(question, text):
    """The change that a student makes by typing it."""
    return f"%%respuesta {question}\n...", f"%%respuesta {question}\n{text}"


def with_cell(book, position, source):
    book.cells.insert(position, new_code_cell(source, metadata={"tags": ["raises-exception"]}))
    return book


def said_by(book):
    outputs = [out for cell in book.cells for out in cell.get("outputs", [])]
    return "".join(out.get("text") or out.get("data", {}).get("text/html", "") for out in outputs)


def homework(student_id, *changes, name="Estudiante", solved=True, root=ROOT, training=False):
    """Each change replaces a piece of the notebook's code."""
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
    """Gives Run All, which stops at an error unless its cell is tagged. One kernel serves all."""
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
    """The whole command on Moodle's zip. Student k gets every third exercise wrong, from k on."""
    changes = []  # the last typical mistake of each exercise, which takes the longest to find
    for exercise in read_homework(ROOT).exercises.values():
        old, new = [*exercise.mistakes.values()][-1]
        line = next(line for line in exercise.code.split("\n") if old in line)
        changes.append((line, line.replace(old, new)))
    with tempfile.TemporaryDirectory() as folder:
        with kernel() as run_all:
            files = {
                f"Estudiante {k}_{k}_assignsubmission_file/tarea.ipynb": run_all(
                    homework(
                        str(k), *changes[k % 3 :: 3], *(answer(q, f"{k} " * 150) for q in "AB")
                    )
                )
                for k in range(students)
            }
        archive, start = moodle_zip(Path(folder) / "entregas.zip", files), time.perf_counter()
        said = run("gru-lecture", "grade", archive, cwd=ROOT)
        assert f"Marked {students} of {students}" in said
        return time.perf_counter() - start
