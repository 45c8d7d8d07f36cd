"""What makes two trials the same one, whichever Python wrote them and whatever their labels say."""

import ast
import io
import re
import tokenize
from functools import cache

NOT_PYTHON = SyntaxError, ValueError, RecursionError, MemoryError


def as_given_out(cell: str, function: ast.FunctionDef) -> str:
    """As she typed it, which any Python reads; but a comment may give the solution away."""
    lines = cell.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(cell).readline):
        if token.type == tokenize.COMMENT:
            row, column = token.start
            lines[row - 1] = lines[row - 1][:column].rstrip()
    first = min([function.lineno, *(decorator.lineno for decorator in function.decorator_list)])
    return re.sub(r"(?m)^def \w+", "def trial", "\n".join(lines[first - 1 : function.end_lineno]))


def squeezed(code: str) -> str:
    """Python's versions disagree on the quotes of an f-string."""
    return re.sub(r"""(\\?["'])+""", "'", "".join(code.split()))


def tidied(trial: str) -> str:
    """Laid out by Python, if this Python can read it."""
    try:
        return ast.unparse(ast.parse(trial))
    except NOT_PYTHON:
        return trial


def spelling(trial: str) -> str:
    return squeezed(tidied(trial))


def unlabelled(trial: str) -> str:
    """With the labels numbered, since rewording one changes no result."""
    tree = ast.parse(trial)
    function = next(iter(tree.body), None)
    for node in function.body if isinstance(function, ast.FunctionDef) else []:
        if isinstance(node, ast.Return) and isinstance(node.value, ast.Dict):
            keys = node.value.keys
            labels = [key and ast.dump(key) for key in keys]
            for k, key in enumerate(keys):
                if key and not any(isinstance(part, ast.Call) for part in ast.walk(key)):
                    keys[k] = ast.Constant(labels.index(labels[k]))  # a call might use `draw`
    return ast.dump(tree)


@cache
def same_trial(hers: str, handed_in: str) -> bool:
    """The second is a student's text: it is parsed, and never run."""
    try:
        return spelling(handed_in) == spelling(hers) or unlabelled(handed_in) == unlabelled(hers)
    except NOT_PYTHON:
        return False
