"""The practice notebook, its solution and the homework. Each needs no other file."""

import base64
import mimetypes
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from gru_lecture.data.treebank import CHECKSUMS, URL
from gru_lecture.deck.markdown import plain
from gru_lecture.homework.source import PRACTICE, PRIVATE, fill, read_cells, read_homework
from gru_lecture.store.brand import Brand
from gru_lecture.store.files import PACKAGE, read_text
from gru_lecture.store.variables import Variables

SET_UP = """# @title Registro de respuestas (ejecuta esta celda, sin modificarla)
# Tiene sus propios nombres, así que tus variables no le afectan.
_tools = {{}}
exec('''{}''', _tools)
identify, record, reply, pending = map(_tools.get, ("identify", "record", "reply", "pending"))"""
IDENTIFY = """# Tu nombre completo y tu identificador de estudiante (matrícula, código o carné)
identify(name="", student_id="")"""
LAST = """## Antes de entregar

Reinicia la sesión y ejecuta todas las celdas; si una falla, sigue con las demás. La última te dice
si falta algo. Guarda el cuaderno sin borrar las salidas (en Colab, **Archivo → Descargar**)."""


def masthead(v: Variables, brand: Brand) -> str:
    """Whose class this is, as the pages say it."""
    who = " · ".join(filter(None, (v.course, v.lecturer, v.institution, v.date, v.contact)))
    lines = [f"**{plain(v.title)}**", plain(v.subtitle), plain(who)]
    if brand.logo:
        picture = base64.b64encode(brand.logo.read_bytes()).decode()
        address = f"data:{mimetypes.guess_type(brand.logo)[0]};base64,{picture}"
        plate = ' style="background: #000"' * brand.logo_needs_dark
        lines.insert(
            0, f'<img alt="Logotipo de la institución" height="64" src="{address}"{plate}>'
        )
    return "\n\n".join([*filter(None, lines), f'<hr style="border-top: 6px solid {brand.accent}">'])


def written(
    v: Variables, brand: Brand, cells: list[NotebookNode], solved: bool, **metadata: list[str]
) -> str:
    point, corpus = v.decimal_point, f"URL = {URL!r}\nCHECKSUMS = {CHECKSUMS!r}"
    for cell in cells:
        source = re.sub(r"(?m)^from gru_lecture\.homework\.recorder import .*", "", cell.source)
        source = source.replace("from gru_lecture.data.treebank import CHECKSUMS, URL", corpus)
        cell.source = fill(source.replace("{,}", ".") if point else source, solved)
        cell.metadata = dict(metadata)
        if source.startswith("# @title"):
            cell.metadata.update(cellView="form", jupyter={"source_hidden": True})
    cells = [new_markdown_cell(masthead(v, brand)), *cells]
    for k, cell in enumerate(cells):
        cell.id = f"cell-{k}"
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return nbformat.writes(new_notebook(cells=cells, metadata={"kernelspec": kernel}))


def build_notebook(root: Path, variables: Variables, brand: Brand, solved: bool) -> str:
    for cell in (cells := read_cells(root / PRACTICE / "exercises.py")):
        if cell.source == "from checks import check, passed":
            cell.source = read_text(root / PRACTICE / "checks.py")
    return written(variables, brand, cells, solved)


def build_homework(root: Path, variables: Variables, brand: Brand, solved: bool = False) -> str:
    file, code, cells, exercises, questions = homework = read_homework(root)
    if file == root / PRIVATE:  # try hers before she gives it out; the tests try ours
        from gru_lecture.homework.marking import Marker  # loads torch

        Marker(homework)
    tools = read_text(PACKAGE / "homework" / "recorder.py")
    tools += f"\nID, QUESTIONS = {code!r}, {questions!r}\n"
    tools += "".join(f'{e.trial}\nTRIALS["{n}"] = trial\n' for n, e in exercises.items())
    quoted = tools.replace("\\", "\\\\").replace("'''", r"\'\'\'")
    first = [cell.cell_type for cell in cells].index("code")
    cells[first:first] = map(new_code_cell, [SET_UP.format(quoted), IDENTIFY])
    cells += [new_markdown_cell(LAST), new_code_cell("pending()")]
    # With this tag, Run All goes past an error.
    return written(variables, brand, cells, solved, tags=["raises-exception"])
