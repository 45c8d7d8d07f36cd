"""Imports run one way, and a render loads no training code."""

import ast
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest

from gru_lecture.store.files import PACKAGE
from support import read, run

# A module imports only from its own layer and from those before it. The root is the lesson.
LAYERS = [
    "",
    "store",
    "deck data",
    "figures training",
    "experiments",
    "homework",
    "site",
    "release",
    "cli",
]
# These alone may compute a module's name: an experiment's parts, a run and a figure.
COMPUTED = {"experiments/__init__.py", "training/runner.py", "site/figures.py"}
IMPORTERS = {"import_module", "__import__", "run_module"}


def imports(source, package):
    """Full names. One that is computed ends where its fixed part does."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in IMPORTERS:
            name = [*node.args, *(keyword.value for keyword in node.keywords)][0]
            start = name.values[0] if isinstance(name, ast.JoinedStr) else name
            yield resolve_name(start.value, package) if isinstance(start, ast.Constant) else ""


def layer(name):
    return next((k for k, names in enumerate(LAYERS) if name in names.split()), 0)


def breaches(file, source):
    parts = file.removesuffix(".py").split("/")
    own = layer(parts[0])
    for name in imports(source, ".".join(["gru_lecture", *parts[:-1]])):
        package, _, module = name.partition(".")
        if not name or name == "gru_lecture.":
            allowed = file in COMPUTED
        elif package == "gru_lecture":
            allowed = layer(module.split(".")[0]) <= own
        else:
            allowed = own > 0 or package in {"torch", *sys.stdlib_module_names}
        if not allowed:
            yield name


def module_imports():
    """The modules of the package that each one imports."""
    files = {}
    for path in PACKAGE.rglob("*.py"):
        parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
        files[".".join(parts)] = path
    graph = {}
    for module, path in files.items():
        names = set(imports(read(path), module.rpartition(".")[0]))
        parents = {name.rpartition(".")[0] for name in names}  # of `from module import function`
        graph[module] = (names | parents) & files.keys()
    return graph


def test_no_modules_import_each_other():
    graph = module_imports()
    assert "gru_lecture.site.finish" in graph["gru_lecture.site.pipeline"]
    TopologicalSorter(graph).prepare()  # raises CycleError, which names the cycle


def test_the_site_may_not_import_the_upgrade_nor_the_homework_the_site():
    assert [*breaches("site/draft.py", "import gru_lecture.release.record")]
    assert [*breaches("homework/grade.py", "import gru_lecture.site.pages")]


def test_imports_run_one_way():
    for path in PACKAGE.rglob("*.py"):
        assert [*breaches(path.relative_to(PACKAGE).as_posix(), read(path))] == [], path


@pytest.mark.parametrize(
    "source",
    [
        "import gru_lecture.release.new as new",
        "from gru_lecture import cells, site",
        "from .. import cli",
        "def f():\n    from ..release.new import new_lecture",
        "importlib.import_module('gru_lecture.cli')",
        "import_module(f'gru_lecture.site.{name}')",
        "import_module(f'gru_lecture.{name}')",
        "import_module(name='..site', package=__package__)",
        "__import__(name)",
    ],
)
def test_every_form_of_import_is_seen(source):
    assert [*breaches("store/files.py", source)]


@pytest.mark.slow
def test_a_render_imports_no_training_code(lecture):
    setup = read(lecture / "slides" / "_setup.qmd").split("```")[1].removeprefix("{python}")
    draw = "from gru_lecture.cli import main; import gru_lecture.site.pipeline; main(['figures'])"
    script = f"{setup}\n{draw}\nimport sys; print(*sys.modules)"
    loaded = [
        name for name in run(sys.executable, "-c", script, cwd=lecture).split() if "gru_" in name
    ]
    assert "gru_lecture.experiments.fair.plots" in loaded
    assert [name for name in loaded if {"training", "train", "data"} & set(name.split("."))] == []
