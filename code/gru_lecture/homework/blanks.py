"""The marks that turn a solution into an exercise.

A line that ends in `# blank: X` is X for students, and a bare `# blank` drops the line.
`# blank body` in a function drops the rest of that function.
"""

import ast
import io
import re
import tokenize
from difflib import SequenceMatcher
from functools import cache

from gru_lecture.homework.errors import CellError

FLAGS = re.MULTILINE | re.IGNORECASE
BLANK = re.compile(
    r"^(?P<margin>[ \t]*)(?P<solution>\S.*?)[ \t]*# *blank\b(?: *: *(?P<shown>.*))?.*\n?", FLAGS
)
BODY = re.compile(r"[ \t]*# *blank[ _-]*body\b.*", FLAGS)
MAGIC = re.compile(r"^[!%].*", FLAGS)  # !pip and %time are a notebook's, and not Python
# A comment in the shape of a mark, with any first word.
MARK_SHAPE = re.compile(r"#\s*(?P<word>[a-z]+)(?:[\s_-]*body|\s*:.*)?\s*$", re.IGNORECASE)
HOW_TO_MARK = (
    "Write `# blank body` on a function, or end a line of code with `# blank` or `# blank: CODE`"
)


def has_marks(source: str) -> bool:
    return bool(BLANK.search(source) or BODY.search(source))


def parse_cell(source: str) -> ast.Module:
    return ast.parse(MAGIC.sub("", source))


def margin_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def last_line(node: ast.stmt) -> int:
    return node.end_lineno or node.lineno


def end_of_block(lines: list[str], start: int, margin: str) -> int:
    """Return the row after the last one, from `start` on, that is indented by at least `margin`."""
    end = start
    for row in range(start, len(lines)):
        if not lines[row].strip():
            continue
        if not lines[row].startswith(margin):
            break
        end = row + 1
    return end


def statements_below(source: str, line: int) -> list[ast.stmt]:
    """Return what a `# blank body` on that line hides. A docstring is not among it."""
    around = [
        node
        for node in ast.walk(parse_cell(source))
        if isinstance(node, ast.FunctionDef) and node.lineno <= line <= last_line(node)
    ]
    if not around or around[-1].body[0].lineno == around[-1].lineno:
        raise CellError(
            line - 1, "`# blank body` goes on a `def` whose body starts on the next line"
        )
    function = around[-1]  # the innermost, since `walk` goes by levels
    body = function.body[1:] if ast.get_docstring(function) else function.body
    statements = [node for node in body if last_line(node) >= line]
    if not statements:
        raise CellError(line - 1, "`# blank body` has no code below it")
    return statements


def hide_body(source: str, mark: re.Match[str]) -> str:
    """Replace the rest of the marked function with `return ...`, or with `...`."""
    mark_line = source.count("\n", 0, mark.start()) + 1
    hidden = statements_below(source, mark_line)
    lines = (source[: mark.start()] + source[mark.end() :]).split("\n")
    start = hidden[0].lineno - 1
    margin = margin_of(lines[start])
    # A comment above the first statement, or below the last, may explain the solution.
    while start >= mark_line and lines[start - 1].lstrip()[:1] in ("", "#", "@"):
        start -= 1
    end = end_of_block(lines, last_line(hidden[-1]), margin)

    placeholder = "..."
    for statement in hidden:
        if any(isinstance(node, ast.Return) for node in ast.walk(statement)):
            placeholder = "return ..."
    lines[start:end] = [margin + placeholder]
    return "\n".join(lines)


def hide_bodies(source: str) -> str:
    while mark := BODY.search(source):
        source = hide_body(source, mark)
    return source


@cache
def fill(source: str, solved: bool) -> str:
    """Apply a cell's marks, to give its solution or what students get."""

    def replace_line(mark: re.Match[str]) -> str:
        code = mark["solution"] if solved else mark["shown"]
        return f"{mark['margin']}{code}\n" if code else ""

    if "blank" not in source.lower():  # most cells
        return source.rstrip()
    source = BODY.sub("", source) if solved else hide_bodies(source)
    return BLANK.sub(replace_line, source).rstrip()


def is_faulty_mark(line: str) -> bool:
    """Whether the line has something that was meant as a mark, and would not work as one."""
    if BODY.search(line):
        return False
    typed = re.search(r"# *blank\b(?P<rest>.*)", line, re.IGNORECASE)
    if not typed:
        shape = MARK_SHAPE.search(line)
        return bool(shape and SequenceMatcher(None, shape["word"].lower(), "blank").ratio() >= 0.8)
    rest = typed["rest"].strip().lower()
    if not BLANK.match(line):  # no code comes before it
        return True
    if rest.startswith(":"):
        return rest[1:].strip() == "body"
    return bool(rest)


def logical_lines(source: str) -> list[tuple[range, bool]]:
    """Return the rows of each statement or header, and whether it opens an indented block."""
    found = []
    tokens: list[tokenize.TokenInfo] = []
    for token in tokenize.generate_tokens(io.StringIO(MAGIC.sub("", source)).readline):
        if token.type == tokenize.NEWLINE and tokens:
            found.append((range(tokens[0].start[0] - 1, token.end[0]), tokens[-1].string == ":"))
            tokens = []
        elif token.string.strip() and token.type != tokenize.COMMENT:
            tokens.append(token)
    return found


def open_brackets(code: str) -> int:
    return sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))


def rows_to_hide(lines: list[str], row: int, statement: range, opens_block: bool) -> range:
    """Return the rows that make no sense once the mark on `row` has been applied."""
    solution = fill(lines[row], solved=True)
    shown = fill(lines[row], solved=False)
    is_header = opens_block and row == statement[-1]
    keeps_colon = shown.partition("#")[0].rstrip().endswith(":")
    if is_header and not keeps_colon:
        below = next((line for line in lines[row + 1 :] if is_code(line)), "")
        return range(statement.start, end_of_block(lines, row + 1, margin_of(below)))
    if open_brackets(shown) != open_brackets(solution):
        return statement
    return range(0)


def is_code(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


def check_marks(source: str) -> None:
    """Refuse a code cell whose marks would give students a solution that they were to hide."""
    typed_lines = source.split("\n")
    for row, line in enumerate(typed_lines):
        if is_faulty_mark(line):
            raise CellError(row, f"this is no valid mark. {HOW_TO_MARK}")
    for mark in BODY.finditer(source):
        statements_below(source, source.count("\n", 0, mark.start()) + 1)
    if not BLANK.search(BODY.sub("", source)):
        return

    source = hide_bodies(source)
    lines = source.split("\n")
    unmarked = {row for row, line in enumerate(lines) if is_code(line) and not BLANK.match(line)}
    for statement, opens_block in logical_lines(source):
        for row in statement:
            if row in unmarked:
                continue
            if unmarked.intersection(rows_to_hide(lines, row, statement, opens_block)):
                typed_row = [line.startswith(lines[row]) for line in typed_lines].index(True)
                raise CellError(
                    typed_row,
                    "this mark hides one line of a statement, and students would get the rest. "
                    "Mark every line of it, or write `# blank body` on its function",
                )
