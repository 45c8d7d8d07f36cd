"""Tables, formulas and listings for the slides."""

import ast
import inspect
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Mapping
from types import ModuleType
from typing import Any

from gru_lecture.deck.spanish import SPACE, short

# What Markdown or Quarto would act on: these signs, and the second of two hyphens or dots.
MARKUP = re.compile(r"""[][\\`*_{}<>#|$~^&@"']|(?<=[-.])[-.]""")
ALIGNMENTS = {"l": ":--", "c": ":-:", "r": "--:"}


def plain(text: str) -> str:
    """Escape a user's text, so that it shows as it was typed, on one line."""
    one_line = " ".join(text.split())
    return MARKUP.sub(lambda sign: f"&#{ord(sign[0])};", one_line)


def tex(value: float, decimals: int = 2) -> str:
    """A number inside a formula, where a bare comma would be spaced as punctuation."""
    text = short(value, decimals)
    return text.replace(",", "{,}").replace("−", "-").replace(SPACE, r"\,")


def tex_scientific(value: float) -> str:
    """A number inside a formula, as one digit and a power of ten."""
    if value == 0:
        return "0"
    digit, exponent = f"{value:.0e}".split("e")
    return rf"{digit} \cdot 10^{{{int(exponent)}}}"


def table(header: Iterable[str], rows: Iterable[Iterable[object]], align: str = "r") -> str:
    """The first column is aligned left, and the others as `align` says: "l", "c" or "r"."""
    header = list(header)
    rule = [ALIGNMENTS["l"]] + [ALIGNMENTS[align]] * (len(header) - 1)
    lines = []
    for row in [header, rule, *rows]:
        cells = " | ".join(str(cell) for cell in row)
        lines.append(f"| {cells} |")
    return "\n".join(lines)


def table_of_columns(
    corner: str, row_names: Iterable[object], columns: Mapping[str, Iterable[str]]
) -> str:
    rows = zip(row_names, *columns.values(), strict=True)
    return table([corner, *columns], rows)


def listing(*definitions: Any, highlight: tuple[str, ...] = ()) -> str:
    """Show the real source of these functions or classes, without decorators or docstrings.

    Lines to highlight are named by a piece of their text, so that an edit cannot shift them.
    """
    sources = []
    for definition in definitions:
        source = textwrap.dedent(inspect.getsource(definition))
        tree = ast.parse(source).body[0]
        skipped = docstring_lines(tree)
        lines = [
            line
            for number, line in enumerate(source.splitlines(), start=1)
            if number >= tree.lineno and number not in skipped
        ]
        first, *rest = lines
        sources.append(first + "\n" + "\n".join(rest).lstrip("\n"))  # no gap where a docstring was
    return code_block("\n\n".join(sources), highlight)


def docstring_lines(tree: ast.AST) -> set[int]:
    """The numbers of the lines that hold a docstring. Docstrings are in English."""
    numbers: set[int] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
            numbers.update(line_numbers(node.body[0]))
    return numbers


def line_numbers(statement: ast.stmt) -> range:
    last = statement.end_lineno or statement.lineno
    return range(statement.lineno, last + 1)


def excerpt(module: ModuleType, start: str, end: str = "", highlight: tuple[str, ...] = ()) -> str:
    """Show a file from the line that holds `start` to just before the one that holds `end`."""
    lines = inspect.getsource(module).splitlines()
    first = find_lines(lines, start)[0]
    last = find_lines(lines, end)[0] if end else len(lines)
    return code_block("\n".join(lines[first:last]), highlight)


def line_of(definition: Any, start: str) -> str:
    """Show the one line of a class or a function that starts like this."""
    lines = [line.strip() for line in inspect.getsource(definition).splitlines()]
    (line,) = [line for line in lines if line.startswith(start)]
    return code_block(line)


def program(*modules: ModuleType) -> str:
    """Show these files as one program that runs without this package."""
    imports = []
    body = []
    for module in modules:
        source = inspect.getsource(module)
        docstring, *statements = ast.parse(source).body
        skipped = set(line_numbers(docstring))
        for statement in statements:
            if isinstance(statement, ast.Import | ast.ImportFrom):
                imports.append(statement)
                skipped.update(line_numbers(statement))
        for number, line in enumerate(source.splitlines(), start=1):
            if number not in skipped and not line.startswith("# fmt"):
                body.append(line)
    return code_block("\n".join(merge_imports(imports) + body))


def merge_imports(statements: list[ast.Import | ast.ImportFrom]) -> list[str]:
    """One line for each module that these statements import, other than this package's."""
    whole_modules = set()
    names_by_module = defaultdict(set)
    for statement in statements:
        names = {ast.unparse(name) for name in statement.names}
        if isinstance(statement, ast.Import):
            whole_modules.update(names)
        elif not str(statement.module).startswith("gru_lecture"):
            names_by_module[str(statement.module)].update(names)
    lines = [f"import {module}" for module in sorted(whole_modules)]
    for module, names in sorted(names_by_module.items()):
        lines.append(f"from {module} import {', '.join(sorted(names))}")
    return lines


def find_lines(lines: list[str], text: str) -> list[int]:
    """The positions of the lines that hold the text. There must be at least one."""
    found = [position for position, line in enumerate(lines) if text in line]
    if not found:
        raise ValueError(f"no line of the listing holds {text!r}")
    return found


def code_block(code: str, highlight: tuple[str, ...] = ()) -> str:
    code = re.sub(r"\n{3,}", "\n\n", code).rstrip()  # a slide has no room for two blank lines
    marked = []
    for text in highlight:
        marked += [str(position + 1) for position in find_lines(code.splitlines(), text)]
    return f'```{{.python highlight="{",".join(marked)}"}}\n{code}\n```'
