"""Build the practice notebook, its solution and the homework. Each needs no other file."""

import base64
import mimetypes
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from gru_lecture.data.treebank import CHECKSUMS, URL
from gru_lecture.deck.markdown import plain
from gru_lecture.homework.blanks import fill
from gru_lecture.homework.handout import MASTHEAD_RULE, make_cells
from gru_lecture.homework.script import read_cells
from gru_lecture.homework.source import BUILT_IN, PRACTICE, read_homework
from gru_lecture.homework.standalone import in_own_namespace, module_source, paste_imports
from gru_lecture.store.brand import Brand
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import read_text
from gru_lecture.store.variables import Variables

# A source is a script that runs, so it imports what its notebook must carry.
CHECKS_IMPORT = "from checks import check, passed"
LAB_IMPORT = "from gru_lecture.lab import race"
CORPUS_IMPORT = "from gru_lecture.data.treebank import CHECKSUMS, URL"
RECORDER_IMPORT = re.compile(r"(?m)^from gru_lecture\.homework\.recorder import .*")
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def write_logo(logo: Path, needs_dark: bool) -> str:
    picture = base64.b64encode(logo.read_bytes()).decode()
    address = f"data:{mimetypes.guess_type(logo)[0]};base64,{picture}"
    style = ' style="background: #000"' if needs_dark else ""
    return f'<img alt="Logotipo de la institución" height="64" src="{address}"{style}>'


def write_masthead(variables: Variables, brand: Brand) -> str:
    """Say whose class this is, as the pages do."""
    details = [
        variables.course,
        variables.lecturer,
        variables.institution,
        variables.date,
        variables.contact,
    ]
    paragraphs = [
        write_logo(brand.logo, brand.logo_needs_dark) if brand.logo else "",
        f"**{plain(variables.title)}**",
        plain(variables.subtitle),
        plain(" · ".join(filter(None, details))),
        f'{MASTHEAD_RULE} 6px solid {brand.accent}">',
    ]
    return "\n\n".join(filter(None, paragraphs))


def replace_imports(source: str) -> str:
    source = RECORDER_IMPORT.sub("", source)  # the homework's set-up cell defines those names
    source = source.replace(CORPUS_IMPORT, f"URL = {URL!r}\nCHECKSUMS = {CHECKSUMS!r}")
    if LAB_IMPORT in source:
        lab = in_own_namespace(module_source("gru_lecture.lab"), ["race"])
        source = source.replace(LAB_IMPORT, lab)
    return source.rstrip()


def write_notebook(
    variables: Variables, brand: Brand, cells: list[NotebookNode], **metadata: list[str]
) -> str:
    for cell in cells:
        cell.source = replace_imports(cell.source)
        if variables.decimal_point:
            cell.source = cell.source.replace("{,}", ".")
        cell.metadata = dict(metadata)
        if cell.source.startswith("# @title"):  # folded in Colab and in Jupyter
            cell.metadata.update(cellView="form", jupyter={"source_hidden": True})
    cells = [new_markdown_cell(write_masthead(variables, brand)), *cells]
    for k, cell in enumerate(cells):
        cell.id = f"cell-{k}"
    return nbformat.writes(new_notebook(cells=cells, metadata={"kernelspec": KERNEL}))


def build_notebook(root: Path, variables: Variables, brand: Brand, solved: bool) -> str:
    """Return the practice notebook, blank or solved."""
    cells = read_cells(root / PRACTICE / "exercises.py")
    for cell in cells:
        if cell.source == CHECKS_IMPORT:
            cell.source = read_checks(root / PRACTICE / "checks.py")
        else:
            cell.source = fill(cell.source, solved)
    return write_notebook(variables, brand, cells)


def read_checks(file: Path) -> str:
    try:
        return paste_imports(read_text(file))
    except SyntaxError as error:
        raise LectureError(f"{file}:{error.lineno}: {error.msg}.") from error


def build_homework(root: Path, variables: Variables, brand: Brand, solved: bool = False) -> str:
    """Return the homework's notebook, and print which exercises have a public solution."""
    homework = read_homework(root)
    if homework.file == root / BUILT_IN:  # the tests try it, which spares a render loading torch
        print(f"The homework is {BUILT_IN.as_posix()}: the solution of every exercise is public.")
    else:
        from gru_lecture.homework.public import report_public  # loads torch

        print(report_public(homework))
    cells = make_cells(homework, solved)
    # With this tag, Run All goes past an error.
    return write_notebook(variables, brand, cells, tags=["raises-exception"])
