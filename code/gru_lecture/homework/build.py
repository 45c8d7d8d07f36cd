"""The practice notebook, its solution and the homework. Each needs no other file."""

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
from gru_lecture.homework.handout import handout
from gru_lecture.homework.source import OURS, PRACTICE, read_cells, read_homework
from gru_lecture.store.brand import Brand
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import read_text
from gru_lecture.store.variables import Variables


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


def written(v: Variables, brand: Brand, cells: list[NotebookNode], **metadata: list[str]) -> str:
    point, corpus = v.decimal_point, f"URL = {URL!r}\nCHECKSUMS = {CHECKSUMS!r}"
    for cell in cells:
        source = re.sub(r"(?m)^from gru_lecture\.homework\.recorder import .*", "", cell.source)
        source = source.replace("from gru_lecture.data.treebank import CHECKSUMS, URL", corpus)
        cell.source = source.replace("{,}", ".").rstrip() if point else source.rstrip()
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
        try:
            cell.source = fill(cell.source, solved)
        except (ValueError, SyntaxError) as error:
            raise LectureError(f"{root / PRACTICE / 'exercises.py'}: {error}.") from error
    return written(variables, brand, cells)


def build_homework(root: Path, variables: Variables, brand: Brand, solved: bool = False) -> str:
    """Also says which exercises have a public solution."""
    homework = read_homework(root)
    if homework.file == root / OURS:  # the tests try ours, which spares a render loading torch
        print(f"The homework is {OURS.as_posix()}: the solution of every exercise is public.")
    else:
        from gru_lecture.homework.public import report_public  # loads torch

        print(report_public(homework))
    # With this tag, Run All goes past an error.
    return written(variables, brand, handout(homework, solved), tags=["raises-exception"])
