"""The cells that students get, and what a notebook that comes back says of its homework."""

import re
from typing import NamedTuple

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from gru_lecture.homework.blanks import fill
from gru_lecture.homework.questions import CELL_MAGIC, literals, with_text_cells
from gru_lecture.homework.source import ABSOLUTE, RELATIVE, Homework
from gru_lecture.store.files import PACKAGE, read_text

SET_UP = """# @title Registro de respuestas (ejecuta esta celda, sin modificarla)
# Tiene sus propios nombres, así que tus variables no le afectan.
_tools = {{}}
exec('''{}''', _tools)
identify, record, reply, pending = map(_tools.get, ("identify", "record", "reply", "pending"))"""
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
WRITTEN = f"""

Las respuestas escritas las lee tu docente. Escribe cada una en lugar de los `...` de su celda, sin
borrar la línea `%%{CELL_MAGIC}`, y ejecuta la celda. Puedes usar comillas y fórmulas."""
LAST = """## Antes de entregar

Reinicia la sesión y ejecuta todas las celdas; si una falla, sigue con las demás. La última te dice
si falta algo. Guarda el cuaderno sin borrar las salidas (en Colab, **Archivo → Descargar**)."""


class Edition(NamedTuple):
    """A homework as it was given out."""

    id: str
    trials: dict[str, str]


def set_up(homework: Homework) -> str:
    templates = {key: question.template for key, question in homework.questions.items()}
    tools = read_text(PACKAGE / "homework" / "recorder.py")
    tools += f"\nget_ipython().register_magic_function(reply, 'cell', {CELL_MAGIC!r})"
    tools += f"\nID, QUESTIONS = {homework.id!r}, {templates!r}\n"
    tools += "".join(f'{e.trial}\nTRIALS["{n}"] = trial\n' for n, e in homework.exercises.items())
    return SET_UP.format(tools.replace("\\", "\\\\").replace("'''", r"\'\'\'"))


def edition_in(source: str) -> Edition | None:
    """What `set_up` wrote, if this is its cell."""
    if not (line := re.search(r"(?m)^ID, QUESTIONS = '(\w+)'.*\n", source)):
        return None
    tools = re.sub(r"\\(.)", r"\1", source[line.end() :])
    parts = re.split(r'\nTRIALS\["(\d+)"\] = trial\n', tools)
    return Edition(line[1], dict(zip(parts[1::2], parts[::2], strict=False)))


def rules(homework: Homework) -> str:
    def number(value: float) -> str:  # as a formula, so that it follows `decimal_point`
        return f"${value:g}$".replace(".", "{,}")

    rows = [f"| Ejercicio {n} | {number(e.weight)} |" for n, e in homework.exercises.items()]
    typed = {key: q for key, q in homework.questions.items() if q.weight or q.template is not None}
    for key, question in typed.items():
        worth = number(question.weight) if question.weight else "no puntúa"
        rows.append(f"| Pregunta {key} | {worth} |")
    rows.append(f"| **Total** | {number(homework.points)} |")
    tolerance = {"relative": number(100 * RELATIVE), "absolute": number(ABSOLUTE)}
    return RULES.format(rows="\n".join(rows), **tolerance) + WRITTEN * bool(typed)


def handout(homework: Homework, solved: bool) -> list[NotebookNode]:
    cells = []
    for cell in homework.cells:
        source = fill(cell.source, solved)
        asks = cell.cell_type == "code" and literals(source)
        cells += with_text_cells(source) if asks else [NotebookNode(cell, source=source)]
    first = [cell.cell_type for cell in cells].index("code")
    opening = [new_code_cell(set_up(homework)), new_code_cell(IDENTIFY)]
    cells[first:first] = [new_markdown_cell(rules(homework)), *opening]
    return [*cells, new_markdown_cell(LAST), new_code_cell("pending()")]
