"""Copy the package's code into a notebook, which must run where the package is not installed."""

import ast
from collections.abc import Iterator
from functools import cache

from gru_lecture.homework.blanks import last_line, parse_cell
from gru_lecture.store.files import PACKAGE, read_text

OWN_NAMESPACE = """# Este código tiene sus propios nombres, así que tus variables no le afectan.
_tools = {{}}
exec('''{code}''', _tools)
"""


def package_imports(source: str) -> Iterator[ast.ImportFrom]:
    for node in parse_cell(source).body:
        if isinstance(node, ast.ImportFrom) and str(node.module).startswith("gru_lecture."):
            yield node


def replace_statement(source: str, statement: ast.stmt, text: str) -> str:
    lines = source.split("\n")
    lines[statement.lineno - 1 : last_line(statement)] = [text]
    return "\n".join(lines)


def paste_imports(source: str) -> str:
    """Replace each `from gru_lecture.module import ...` with the whole of that module."""
    for node in reversed(list(package_imports(source))):
        source = replace_statement(source, node, module_source(str(node.module)))
    return source


@cache
def module_source(name: str) -> str:
    """Return a module's code with all that it imports from the package, less their docstrings."""
    source = read_text(PACKAGE.joinpath(*name.split(".")[1:]).with_suffix(".py"))
    tree = ast.parse(source)
    if ast.get_docstring(tree):
        source = replace_statement(source, tree.body[0], "")
    return paste_imports(source).strip() + "\n"


def in_own_namespace(code: str, names: list[str]) -> str:
    """Return code that runs `code` apart from the notebook's variables, and takes those names."""
    escaped = code.replace("\\", "\\\\").replace("'''", r"\'\'\'")
    taken = [f'{name} = _tools["{name}"]' for name in names]
    return OWN_NAMESPACE.format(code=escaped) + "\n".join(taken)
