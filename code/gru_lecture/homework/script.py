"""Read the cells of a notebook's source, a script in jupytext's percent format."""

import ast
from pathlib import Path
from tokenize import TokenError

import jupytext
from nbformat import NotebookNode

from gru_lecture.homework.blanks import check_marks, fill
from gru_lecture.homework.comments import remove_comments
from gru_lecture.homework.errors import CellError
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import read_text


def line_number(script: str, earlier: list[NotebookNode], cell: NotebookNode, row: int) -> int:
    """Find a cell's row in the script. Jupytext keeps no numbers, so follow its lines in order."""
    wanted = [line for other in earlier for line in other.source.split("\n")]
    wanted += cell.source.split("\n")[: row + 1]
    lines = script.split("\n")
    number = 0
    for text in filter(None, map(str.strip, wanted)):
        matches = (k + 1 for k in range(number, len(lines)) if lines[k].rstrip().endswith(text))
        number = next(matches, number)
    return number


def public_text(cell: NotebookNode) -> str:
    """Check that the cell hides what it was meant to hide, and return it with no HTML comment."""
    try:
        if cell.cell_type == "code":
            check_marks(cell.source)
            return cell.source
        text = remove_comments(cell.source)
        fill(text, solved=False)  # a `# blank body` here is an error too
    except (SyntaxError, TokenError) as error:
        raise CellError(0, f"a cell with a `# blank` must be Python ({error.args[0]})") from error
    return text


def read_cells(file: Path) -> list[NotebookNode]:
    script = read_text(file)
    try:
        ast.parse(script)
    except SyntaxError as error:
        raise LectureError(f"{file}:{error.lineno}: {error.msg}.") from error
    typed_cells = jupytext.reads(script, fmt="py:percent").cells
    cells = []
    for k, cell in enumerate(typed_cells):
        try:
            source = public_text(cell)
        except CellError as error:
            line = line_number(script, typed_cells[:k], cell, error.row)
            raise LectureError(f"{file}:{line}: {error}.") from error
        if source.strip() or not cell.source.strip():  # not a cell that held only a comment
            cells.append(NotebookNode(cell, source=source))
    return cells
