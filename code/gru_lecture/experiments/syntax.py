"""What a Python statement computes and which names it needs, as Python's own parser sees it.

Comments, docstrings, annotations and formatting are left out. `ast.dump` and `ast.unparse` differ
between versions of Python, so `outline` writes the tree in a form of its own.
"""

import ast
import symtable
from importlib.util import resolve_name
from typing import Any

IGNORED_FIELDS = {"annotation", "returns", "type_params", "type_comment", "simple", "ctx"}


def computes_nothing(node: Any) -> bool:
    """Whether this is a docstring, `pass`, or an annotation with no value."""
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant)
    if isinstance(node, ast.AnnAssign):
        return node.value is None
    return isinstance(node, ast.Pass)


def declared_fields(node: ast.ClassDef) -> list[str]:
    """The annotated names of a named tuple or a dataclass, where an annotation makes a field."""
    is_named_tuple = any(ast.unparse(base).endswith("NamedTuple") for base in node.bases)
    if not is_named_tuple and not node.decorator_list:
        return []
    return [ast.unparse(line.target) for line in node.body if isinstance(line, ast.AnnAssign)]


def outline(node: Any, seen: list[ast.AST]) -> Any:
    """Return a syntax tree as plain lists and dicts. Each node that counts is added to `seen`."""
    if isinstance(node, list):
        return [outline(item, seen) for item in node if not computes_nothing(item)]
    if not isinstance(node, ast.AST):
        return node
    seen.append(node)
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.Constant):
        return [ascii(node.value)]
    if isinstance(node, ast.JoinedStr):
        # Some versions of Python put empty strings among the parts of an f-string.
        parts = [part for part in outline(node.values, seen) if part != [ascii("")]]
        return parts[0] if len(parts) == 1 else parts
    if isinstance(node, ast.AnnAssign) and node.value:
        return outline(ast.Assign([node.target], node.value), seen)

    fields: dict[str, Any] = {"node": type(node).__name__}
    if isinstance(node, ast.ClassDef):
        fields["declared"] = declared_fields(node)
    for name, value in ast.iter_fields(node):
        # Empty fields are skipped, because each version of Python adds some.
        if value and name not in IGNORED_FIELDS:
            fields[name] = outline(value, seen)
    return fields


def names_in(nodes: list[ast.AST]) -> tuple[set[str], set[str]]:
    """Return the names that these nodes read, and the variables and parameters that they assign."""
    read, assigned = set(), set()
    for node in nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            read.add(node.id)
        elif isinstance(node, ast.Name):
            assigned.add(node.id)
        elif isinstance(node, ast.arg):
            assigned.add(node.arg)
    return read, assigned


def global_names(statements: list[ast.stmt]) -> set[str]:
    """The names that top-level statements may look up in their module, and not among locals."""
    source = "\n".join(ast.unparse(statement) for statement in statements)
    names = set()
    scopes = [symtable.symtable(source, "<statements>", "exec")]
    while scopes:
        scope = scopes.pop()
        scopes += scope.get_children()
        for symbol in scope.get_symbols():
            if symbol.is_global() or not isinstance(scope, symtable.Function):
                names.add(symbol.get_name())
    return names


def defined_names(statement: ast.stmt) -> list[str]:
    """The names that a function, a class or a plain assignment defines."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Assign):
        targets = statement.targets
    elif isinstance(statement, ast.AnnAssign):
        targets = [statement.target]
    else:
        return []
    nodes = [node for target in targets for node in ast.walk(target)]
    if any(isinstance(node, ast.Attribute | ast.Subscript) for node in nodes):
        return []  # it changes something that exists
    return [node.id for node in nodes if isinstance(node, ast.Name)]


def imported_names(node: ast.Import | ast.ImportFrom, package: str) -> list[tuple[str, str]]:
    """Each name that an import binds, with its origin: ("nn", "torch.nn")."""
    if isinstance(node, ast.Import):
        return [(alias.asname or alias.name.split(".")[0], alias.name) for alias in node.names]
    module = resolve_name("." * node.level + (node.module or ""), package)
    return [(alias.asname or alias.name, f"{module}.{alias.name}") for alias in node.names]


def is_skipped_on_import(statement: ast.stmt) -> bool:
    if not isinstance(statement, ast.If) or statement.orelse:
        return False
    return ast.unparse(statement.test) in ("__name__ == '__main__'", "TYPE_CHECKING")
