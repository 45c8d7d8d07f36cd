"""The marks that turn a solution into an exercise.

A line that ends in `# blank: X` is X for students, and a bare `# blank` drops the line.
`# blank body` in a function drops the rest of that function.
"""

import ast
import re
from functools import cache

FLAGS = re.MULTILINE | re.IGNORECASE
BLANK = re.compile(r"^([ \t]*)(\S.*?)[ \t]*# *blank\b(?: *: *(.*))?.*\n?", FLAGS)
BODY = re.compile(r"[ \t]*# *blank[ _-]*body\b.*", FLAGS)
MAGIC = re.compile(r"^[!%].*", FLAGS)  # !pip and %time are a notebook's, and not Python


def indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def hide_body(source: str, mark: re.Match[str]) -> str:
    """The signature and the docstring stay, with whatever is above the mark."""
    at = source.count("\n", 0, mark.start()) + 1
    lines = (source[: mark.start()] + source[mark.end() :]).split("\n")
    nodes = ast.walk(ast.parse(MAGIC.sub("", source)))
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    around = [node for node in functions if node.lineno <= at <= (node.end_lineno or 0)]
    if not around or around[-1].body[0].lineno == around[-1].lineno:
        raise ValueError("`# blank body` goes on a `def` whose body starts on the next line")
    function = around[-1]  # the innermost, since `walk` goes by levels
    body = function.body[1:] if ast.get_docstring(function) else function.body
    hidden = [node for node in body if (node.end_lineno or 0) >= at]
    if not hidden:
        raise ValueError("`# blank body` has no code below it")
    margin = indent(lines[hidden[0].lineno - 1])
    start, end = hidden[0].lineno - 1, function.end_lineno or 0
    # A comment above the first line, or below the last, may explain the solution.
    while start >= at and lines[start - 1].lstrip()[:1] in ("", "#", "@"):
        start -= 1
    for k in range(end, len(lines)):
        if lines[k].strip():
            if not lines[k].startswith(margin):
                break
            end = k + 1
    returns = any(isinstance(node, ast.Return) for part in hidden for node in ast.walk(part))
    lines[start:end] = [f"{margin}return ..." if returns else f"{margin}..."]
    return "\n".join(lines)


@cache
def fill(source: str, solved: bool) -> str:
    def line(match: re.Match[str]) -> str:
        code = match[2] if solved else match[3]
        return f"{match[1]}{code}\n" if code else ""

    if "blank" not in source.lower():  # most cells
        return source.rstrip()
    while not solved and (mark := BODY.search(source)):
        source = hide_body(source, mark)
    return BLANK.sub(line, BODY.sub("", source)).rstrip()
