"""The cells that students get, and which homework a notebook that comes back was made from."""

import ast
import re
from typing import NamedTuple

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from gru_lecture.homework.blanks import fill
from gru_lecture.homework.questions import CELL_MAGIC, LABEL, split_into_cells
from gru_lecture.homework.source import ABSOLUTE, RELATIVE, Homework
from gru_lecture.homework.standalone import in_own_namespace, module_source
from gru_lecture.homework.trials import NOT_PYTHON

SET_UP_TITLE = "# @title Registro de respuestas (ejecuta esta celda, sin modificarla)\n"
IDENTIFY = """# Tu nombre completo y tu identificador de estudiante (matrícula, código o carné),
# tal como aparecen en el aula virtual
identify(name="", student_id="")"""
RULES = """## Cómo se califica

| Parte | Puntos |
|:--|--:|
{rows}

Cada ejercicio vale todos sus puntos o ninguno. Tu código se prueba con datos distintos de los del
ejemplo, y cada resultado debe tener la forma que se pide. Los números enteros deben ser exactos; en
los demás se admite un error del {relative} % o de {absolute}, el que sea mayor."""
WRITTEN_RULES = f"""

Las respuestas escritas las lee tu docente. Escribe cada una en lugar de los `...` de su celda, sin
borrar la línea `{LABEL}`, y ejecuta la celda. Puedes usar comillas y fórmulas."""
BEFORE_HANDING_IN = """## Antes de entregar

Reinicia la sesión y ejecuta todas las celdas; si una falla, sigue con las demás. La última te dice
si falta algo. Guarda el cuaderno sin borrar las salidas (en Colab, **Archivo → Descargar**)."""
MASTHEAD_RULE = '<hr style="border-top:'  # how the first cell of every notebook ends


class Edition(NamedTuple):
    """A homework as it was given out."""

    id: str
    trials: dict[str, str]
    questions: tuple[str, ...] | None = None  # None if they cannot be read


def write_set_up(homework: Homework) -> str:
    """Return the cell that holds the recorder, the trials and the names of the questions."""
    code = module_source("gru_lecture.homework.recorder")
    code += f"\nget_ipython().register_magic_function(reply_in_cell, 'cell', {CELL_MAGIC!r})"
    code += f"\nID, QUESTIONS = {homework.id!r}, {homework.templates!r}\n"
    for number, exercise in homework.exercises.items():
        code += f'{exercise.trial}\nTRIALS["{number}"] = trial\n'
    return SET_UP_TITLE + in_own_namespace(code, ["identify", "record", "reply", "pending"])


def read_edition(source: str) -> Edition | None:
    """Read back what `write_set_up` wrote, in this or any release. None for any other cell."""
    start = re.search(r"(?m)^ID, QUESTIONS = '(?P<id>\w+)'(, )?", source)
    if not start:
        return None
    code = re.sub(r"\\(.)", r"\1", source[start.end() :])
    listed, _, code = code.partition("\n")
    parts = re.split(r'\nTRIALS\["(\d+)"\] = trial\n', code)  # a trial, its number, a trial…
    trials = dict(zip(parts[1::2], parts[::2], strict=False))
    try:
        questions = tuple(str(key) for key in ast.literal_eval(listed))
    except (*NOT_PYTHON, TypeError):
        return Edition(start["id"], trials)
    return Edition(start["id"], trials, questions)


def as_formula(number: float) -> str:
    """In a formula, the decimal comma follows the setting `decimal_point`."""
    return f"${number:g}$".replace(".", "{,}")


def write_rules(homework: Homework) -> str:
    rows = [
        f"| Ejercicio {number} | {as_formula(exercise.weight)} |"
        for number, exercise in homework.exercises.items()
    ]
    template = RULES
    for key, question in homework.questions.items():
        if question.weight or question.template is not None:
            worth = as_formula(question.weight) if question.weight else "no puntúa"
            rows.append(f"| Pregunta {key} | {worth} |")
            template = RULES + WRITTEN_RULES
    rows.append(f"| **Total** | {as_formula(homework.points)} |")
    return template.format(
        rows="\n".join(rows), relative=as_formula(100 * RELATIVE), absolute=as_formula(ABSOLUTE)
    )


def make_cells(homework: Homework, solved: bool) -> list[NotebookNode]:
    """Return the source's cells, with the rules before its first code and a check at the end."""
    cells = []
    for cell in homework.cells:
        source = fill(cell.source, solved)
        if cell.cell_type == "code" and "reply(" in source:
            cells += split_into_cells(source)
        else:
            cells.append(NotebookNode(cell, source=source))
    first_code = [cell.cell_type for cell in cells].index("code")
    return [
        *cells[:first_code],
        new_markdown_cell(write_rules(homework)),
        new_code_cell(write_set_up(homework)),
        new_code_cell(IDENTIFY),
        *cells[first_code:],
        new_markdown_cell(BEFORE_HANDING_IN),
        new_code_cell("pending()"),
    ]
