"""Find the written questions in a cell of code, and give each a cell of plain text.

In a string, Python would read the `\\tilde` of a student's formula as a tab.
"""

import ast
import warnings
from typing import NamedTuple

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from gru_lecture.homework.blanks import last_line, parse_cell

CELL_MAGIC = "respuesta"
LABEL = f"%%{CELL_MAGIC}"


class Reply(NamedTuple):
    """A call of `reply`, with the assignment of its text if that comes just before it."""

    question: str
    text: str | None = None  # as typed; None if code computes it
    rows: range = range(0)  # empty unless a cell of text can take their place
    note: str = ""  # the comment after the call


def is_string(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def as_reply_call(node: ast.AST) -> ast.Call | None:
    if not isinstance(node, ast.Expr) or not isinstance(node.value, ast.Call):
        return None
    call = node.value
    is_reply = isinstance(call.func, ast.Name) and call.func.id == "reply"
    return call if is_reply and call.args and is_string(call.args[0]) else None


def text_as_typed(source: str, string: ast.expr) -> str:
    """Return what is between the string's quotes, with no escape applied."""
    typed = str(ast.get_source_segment(source, string)).lstrip("rR")
    width = 3 if typed.startswith(('"""', "'''")) else 1
    return typed[width:-width].strip()


def assigns_string(statement: ast.stmt, variable: ast.expr) -> bool:
    if not isinstance(statement, ast.Assign) or not is_string(statement.value):
        return False
    return ast.unparse(statement.targets[0]) == ast.unparse(variable)


def is_read_again(name: str, statements: list[ast.stmt]) -> bool:
    """Whether these statements read the variable before any of them assigns it."""
    for statement in statements:
        names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
        uses = [node.ctx for node in names if node.id == name]
        if uses:
            return any(isinstance(use, ast.Load) for use in uses)
    return False


def read_reply(source: str, body: list[ast.stmt], k: int, call: ast.Call) -> Reply:
    """Read the call that is statement `k` of the cell."""
    question = ast.literal_eval(call.args[0])
    argument = call.args[-1]
    end = last_line(body[k])
    after_call = source.split("\n")[end - 1].encode()[body[k].end_col_offset :].decode()
    note = after_call.partition("#")[2].strip()
    if len(call.args) != 2:
        return Reply(question)
    if is_string(argument):
        rows = range(body[k].lineno - 1, end)
        return Reply(question, text_as_typed(source, argument), rows, note)
    previous = body[k - 1]
    if k == 0 or not isinstance(previous, ast.Assign) or not assigns_string(previous, argument):
        return Reply(question)
    text = text_as_typed(source, previous.value)
    if is_read_again(ast.unparse(argument), body[k + 1 :]):
        return Reply(question, text)
    return Reply(question, text, range(previous.lineno - 1, end), note)


def find_replies(source: str) -> list[Reply]:
    """Return a cell's calls of `reply`, in order. Raise a SyntaxError if it is not Python."""
    if "reply(" not in source:
        return []
    with warnings.catch_warnings(action="ignore"):  # about the backslashes in a formula
        body = parse_cell(source).body
    replies = []
    for k, statement in enumerate(body):
        for node in ast.walk(statement):
            call = as_reply_call(node)
            if call and node is statement:
                replies.append(read_reply(source, body, k, call))
            elif call:  # inside an `if` or a function
                replies.append(Reply(ast.literal_eval(call.args[0])))
    return replies


def split_into_cells(source: str) -> list[NotebookNode]:
    """Split a cell of code so that each `reply` of a plain string becomes a cell of text."""
    lines = source.split("\n")
    cells = []
    start = 0
    for reply in find_replies(source):
        if not reply.rows:
            continue
        cells.append(new_code_cell("\n".join(lines[start : reply.rows.start]).strip("\n")))
        cells.append(new_markdown_cell(reply.note))
        cells.append(new_code_cell(f"{LABEL} {reply.question}\n{reply.text or '...'}"))
        start = reply.rows.stop
    cells.append(new_code_cell("\n".join(lines[start:]).strip("\n")))
    return [cell for cell in cells if cell.source.strip()]
