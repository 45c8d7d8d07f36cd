"""A digest of each definition that a run uses, found without importing any of them.

A definition is a function, a class or a constant at the top of a module, and is named as in
"cells.py: GRUCell". A run uses its function in train.py, and everything that this names, directly
or not. released.json holds the digests of the code as it was released.
"""

import ast
import json
from collections import defaultdict
from functools import cache
from pathlib import Path

from gru_lecture.experiments import syntax
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import PACKAGE, digest, read_text
from gru_lecture.store.runs import Job

RELEASED = PACKAGE / "experiments" / "released.json"
RUNNER = "gru_lecture.training.runner.execute"
COMPUTE_NOTHING = ("store", "deck", "figures")
WORD_LISTS = (".yml", ".txt")
# The statements of a module that define no name. They count if anything in the module is used.
TOP_LEVEL = "(top level)"


def short_name(path: Path) -> str:
    return path.relative_to(PACKAGE).as_posix()


def word_list_digest(path: Path) -> str:
    lines = read_text(path).splitlines()
    return digest([line for line in lines if line.strip() and not line.lstrip().startswith("#")])


class Module:
    """A source file of the package, as its definitions and its imports."""

    def __init__(self, name: str, path: Path) -> None:
        self.name = name
        self.path = path
        self.file = short_name(path)
        self.package = ".".join(path.parent.relative_to(PACKAGE.parent).parts)
        self.definitions: dict[str, list[ast.stmt]] = defaultdict(list, {TOP_LEVEL: []})
        self.imports: dict[str, list[str]] = defaultdict(list)
        try:
            tree = ast.parse(read_text(path))
        except SyntaxError as error:
            raise LectureError(f"{path}:{error.lineno}: {error.msg}.") from error
        for statement in tree.body:
            self.add(statement)

    def add(self, statement: ast.stmt) -> None:
        if syntax.is_skipped_on_import(statement):
            return
        if isinstance(statement, ast.Import | ast.ImportFrom) and statement.names[0].name != "*":
            for name, origin in syntax.imported_names(statement, self.package):
                self.imports[name].append(origin)
            return
        for name in syntax.defined_names(statement) or [TOP_LEVEL]:
            self.definitions[name].append(statement)

    def origins(self, name: str) -> list[str]:
        """The full names that a name stands for here."""
        own = [f"{self.name}.{name}"] if name in self.definitions else []
        return own + sorted(self.imports.get(name, []))


@cache
def load_module(name: str) -> Module | None:
    """Return None for a library, for a part that computes nothing, and for what is no module."""
    package, *parts = name.split(".")
    if package != PACKAGE.name or (parts and parts[0] in COMPUTE_NOTHING):
        return None
    stem = PACKAGE.joinpath(*parts)
    for path in stem.with_suffix(".py"), stem / "__init__.py":
        if path.is_file():
            return Module(name, path)
    return None


@cache
def read_definition(module: Module, name: str) -> tuple[dict[str, str], list[str]]:
    """Return the digests of a definition and of its word lists, and the full names that it uses."""
    statements = module.definitions[name]
    nodes: list[ast.AST] = []
    outline = syntax.outline(statements, nodes)

    read, assigned = syntax.names_in(nodes)
    outer = {word for word in read if word in module.definitions or word in module.imports}
    if outer & assigned:  # a local variable may hide a name of the module
        outer &= syntax.global_names(statements)
    # With these in the digest, it also changes if an import gives a name another meaning.
    origins = {word: module.origins(word) for word in outer}
    digests = {f"{module.file}: {name}": digest([outline, origins])}

    used = [origin for found in origins.values() for origin in found]
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            used += [origin for _, origin in syntax.imported_names(node, module.package)]
        elif isinstance(node, ast.Constant) and str(node.value).endswith(WORD_LISTS):
            path = module.path.parent / Path(str(node.value)).name
            if path.is_file():
                digests[short_name(path)] = word_list_digest(path)
    return digests, used


@cache
def follow(full_name: str) -> tuple[dict[str, str], list[str]]:
    """As `read_definition`, for any full name. To name a module is to use all that it holds."""
    whole = load_module(full_name.removesuffix(".*"))
    if whole:
        return {}, [f"{whole.name}.{name}" for name in [*whole.definitions, *whole.imports]]
    module_name, _, name = full_name.rpartition(".")
    module = load_module(module_name)
    if module is None:
        return {}, []
    used = [f"{module_name}.{TOP_LEVEL}", *module.imports.get(name, [])]
    if name not in module.definitions:
        return {}, used
    digests, used_by_definition = read_definition(module, name)
    return digests, used + used_by_definition


@cache
def digests_from(*full_names: str) -> dict[str, str]:
    """Computed once in a process, which goes on running the code that it has imported."""
    digests: dict[str, str] = {}
    visited = set()
    pending = list(full_names)
    while pending:
        full_name = pending.pop()
        if full_name not in visited:
            visited.add(full_name)
            found, used = follow(full_name)
            digests |= found
            pending += used
    return dict(sorted(digests.items()))


def code_digests(job: Job) -> dict[str, str]:
    return digests_from(f"{job.module}.{job.function}", RUNNER)


@cache
def released_digests() -> dict[str, str]:
    try:
        return json.loads(read_text(RELEASED))
    except json.JSONDecodeError as error:
        raise LectureError(f"{RELEASED}: damaged. Restore it from the release.") from error


def code_edits(job: Job) -> dict[str, str]:
    """The digests of the job's definitions that differ from the release's. Its run stores these."""
    released = released_digests()
    return {name: now for name, now in code_digests(job).items() if released.get(name) != now}


def changed_definitions(job: Job, edits: dict[str, str]) -> list[str]:
    """The definitions that differ between today's code and the code that had these edits."""
    now = code_digests(job)
    if not edits and now.items() <= released_digests().items():
        return []  # the usual case, checked quickly because every render asks for every run
    then = released_digests() | edits
    return [name for name in now | edits if now.get(name) != then.get(name)]
