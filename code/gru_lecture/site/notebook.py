"""The practice notebook, its solution and the homework, from one jupytext source.

A line that ends in `# blank: X` becomes X in the exercise, with the same indentation; a bare
`# blank` drops the line. The cell that imports the checks is replaced by their source, so that
the notebook needs no other file.
"""

import base64
import mimetypes
import re
from itertools import pairwise
from pathlib import Path

import jupytext
import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from gru_lecture.data.treebank import CHECKSUMS, URL
from gru_lecture.deck.markdown import plain
from gru_lecture.store.brand import load_brand
from gru_lecture.store.files import read_text
from gru_lecture.store.variables import load_variables

BLANK = re.compile(r"^( *)(\S.*?)  # blank(?:: (.*))?$\n?", re.MULTILINE)
CHECK = re.compile(r"""^check\(["'](.+?)["'], (.+)\)$""", re.MULTILINE)
PRACTICE = Path("slides/practice")
HOMEWORK = """# Tarea: GRU y RNN bidireccionales

En cada ejercicio, sustituye los `...` por tu código o corrige la línea indicada, y entrega este
archivo. No cambies los nombres de las funciones, las clases ni las variables: la corrección los
usa, con datos y tamaños que no has visto. Puedes añadir celdas para hacer tus pruebas; se descarta
la que tarde más de unos segundos."""


def fill(source: str, solved: bool) -> str:
    def line(match: re.Match[str]) -> str:
        code = match[2] if solved else match[3]
        return f"{match[1]}{code}\n" if code else ""

    return BLANK.sub(line, source).rstrip()


def masthead(root: Path) -> str:
    """Whose class this is, as the pages say it."""
    v, brand = load_variables(root), load_brand(root)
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


def read_cells(root: Path) -> list[NotebookNode]:
    source = read_text(root / PRACTICE / "exercises.py")
    if load_variables(root).decimal_point:
        source = source.replace("{,}", ".")
    return jupytext.reads(source, fmt="py:percent").cells


def written(root: Path, cells: list[NotebookNode]) -> str:
    cells = [new_markdown_cell(masthead(root)), *cells]
    for k, cell in enumerate(cells):
        cell.id = f"cell-{k}"
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return nbformat.writes(new_notebook(cells=cells, metadata={"kernelspec": kernel}))


def build_notebook(root: Path, solved: bool) -> str:
    cells = read_cells(root)
    for cell in cells:
        cell.metadata = {}
        if cell.source == "from checks import check, passed":
            cell.source = read_text(root / PRACTICE / "checks.py").rstrip()
            cell.metadata = {"cellView": "form", "jupyter": {"source_hidden": True}}
        cell.source = fill(cell.source, solved).replace(
            "from gru_lecture.data.treebank import CHECKSUMS, URL",
            f"URL = {URL!r}\nCHECKSUMS = {CHECKSUMS!r}",
        )
    return written(root, cells)


def imports(root: Path) -> str:
    return next(cell.source for cell in read_cells(root) if cell.cell_type == "code")


def exercises(root: Path) -> dict[str, str]:
    """The name of each check, and the expression that it is given."""
    return dict(found for cell in read_cells(root) for found in CHECK.findall(cell.source))


def build_homework(root: Path) -> str:
    """The exercises alone: the checks and the worked examples would give their answers away."""
    cells = [new_markdown_cell(HOMEWORK), new_code_cell(imports(root))]
    for before, cell in pairwise(read_cells(root)):
        if CHECK.search(cell.source):
            cells += [new_markdown_cell(before.source)] * (before.cell_type == "markdown")
            cells.append(new_code_cell(fill(CHECK.sub("", cell.source), solved=False)))
    return written(root, cells)
