"""Tell whether two trials are the same, whichever Python wrote them and whatever their labels."""

import ast
import io
import re
import tokenize
from functools import cache

NOT_PYTHON = SyntaxError, ValueError, RecursionError, MemoryError


def trial_source(cell: str, function: ast.FunctionDef) -> str:
    """Return a trial as typed, which any Python reads, less comments that may give it away."""
    lines = cell.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(cell).readline):
        if token.type == tokenize.COMMENT:
            row, column = token.start
            lines[row - 1] = lines[row - 1][:column].rstrip()
    first = function.decorator_list[0].lineno if function.decorator_list else function.lineno
    source = "\n".join(lines[first - 1 : function.end_lineno])
    return re.sub(r"(?m)^def \w+", "def trial", source)


def reformat(trial: str) -> str:
    """Lay the trial out as Python does, if this Python can read it."""
    try:
        return ast.unparse(ast.parse(trial))
    except NOT_PYTHON:
        return trial


def normalize(trial: str) -> str:
    """Remove the spaces and unify the quotes: Python's versions disagree on those in f-strings."""
    squeezed = "".join(reformat(trial).split())
    return re.sub(r"""(\\?["'])+""", "'", squeezed)


def number_labels(results: ast.Dict) -> None:
    labels = [key and ast.dump(key) for key in results.keys]
    for k, key in enumerate(results.keys):
        # A label with a call stays, since the call might use `draw`.
        if key and not any(isinstance(node, ast.Call) for node in ast.walk(key)):
            results.keys[k] = ast.Constant(labels.index(labels[k]))


def dump_without_labels(trial: str) -> str:
    """Return the trial's tree with numbers for labels, since rewording one changes no result."""
    tree = ast.parse(trial)
    if tree.body and isinstance(tree.body[0], ast.FunctionDef):
        for node in tree.body[0].body:
            if isinstance(node, ast.Return) and isinstance(node.value, ast.Dict):
                number_labels(node.value)
    return ast.dump(tree)


@cache
def same_trial(current: str, handed_in: str) -> bool:
    """`handed_in` comes from a student's file, so it is parsed and never run."""
    if normalize(handed_in) == normalize(current):
        return True
    try:
        return dump_without_labels(handed_in) == dump_without_labels(current)
    except NOT_PYTHON:
        return False
