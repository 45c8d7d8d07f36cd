"""The practice notebook: the solution runs, and each check knows a wrong answer."""

import re
from functools import cache

import nbformat
import pytest
from nbclient import NotebookClient

from gru_lecture.homework.build import build_notebook
from gru_lecture.store.brand import Brand
from gru_lecture.store.variables import Variables
from support import ROOT

TYPICAL = {  # exercise: a piece of the solution, the usual mistake, and what the check says
    "lstm": ("+ i *", "+ (1 - f) *", "independientes"),
    "mezcla": ("(1 - z) * h + z *", "z * h + (1 - z) *", "al revés"),
    "compuerta": ("0.18", "-1.5", "sigmoide"),
    "unidad": ("gap.abs()", "gap", "valor absoluto"),
    "celda": ("[r * h, x]", "[h, x]", "r * h"),
    "parámetros": ("+ 2", "+ 1", "guarda dos"),
    "secuencia": ("t], h)", "t], 0 * h)", "empieza de cero"),
    "bidireccional": (")).flip(1)", "))", "orden inverso"),
    "etiquetador": (
        "self.linear(output)",
        "self.linear(h_n[-1].repeat(1, 2)[:, :48])",
        "por palabra",
    ),
    "resumen": ("h_n[-2], h_n[-1]", "h_n[0], h_n[1]", "capa inferior"),
    "capas": ("h_n[-1]", "h_n[1]", "si hay 2 capas"),
    "relleno": (", enforce_sorted=False", "", "enforce_sorted"),
    "clasificador": ("self.rnn(packed)", "self.rnn(x)", "lee el relleno"),
    "entrenamiento": ("optimizer.zero_grad()", "pass", "se acumulan"),
    "mingru": ("a2 * b1 + b2", "a1 * b2 + b1", "al revés"),
}
OTHERS = [  # exercise, a piece of the solution, what replaces it, and whether that is right too
    ("compuerta", "0.18", "torch.tensor([[-1.5]]).sigmoid()", True),
    ("compuerta", "0.18", "[0.18]", True),
    ("mezcla", "+ z * h_tilde", "+ z.detach() * h_tilde", False),
    ("celda", "self.update(torch", "self.reset(torch", False),
    ("secuencia", "t], h)", "t], h.detach())", False),
    ("bidireccional", ")).flip(1)", ")).flip(1).detach()", False),
    ("resumen", "h_n[-2], h_n[-1]", "h_n[2], h_n[3]", False),
    ("resumen", "h_n[-2], h_n[-1]", "h_n[-2], h_n[-2]", False),
    ("resumen", "dim=-1)", "dim=-1).detach()", False),
    ("resumen", "torch.cat([h_n[-2], h_n[-1]], dim=-1)", "output[:, 2]", False),
    ("resumen", "torch.cat([h_n[-2], h_n[-1]], dim=-1)", "h_n[-2:].reshape(len(x), -1)", False),
    ("resumen", "torch.cat([h_n[-2], h_n[-1]], dim=-1)", "output.mean(dim=1)", True),
    ("resumen", "h_n[-2], h_n[-1]", "h_n[-1], h_n[-2]", True),
    ("relleno", "squeeze(0)", "squeeze(0).detach()", False),
    ("parámetros", "3 * D_h * (d + D_h + 2)", "{100: 88320, 7: 210}.get(d, 0)", False),
    ("unidad", "int(gap.abs().argmax())", "{4: 2, 3: 0, 6: 5}.get(h.shape[1], 0)", False),
    ("capas", "h_n[-1]", "h_n[2]", False),
    ("capas", "h_n[-1]", "h_n[-1].detach()", False),
    ("capas", "h_n[-1]", "gru(x)[0][:, -1]", True),
    ("etiquetador", "2 * D_h if bidirectional else D_h", "96 if bidirectional else 48", False),
    ("etiquetador", "self.linear(output)", "self.linear(output.detach())", False),
    ("entrenamiento", "1.0)", "100.0)", False),
    ("entrenamiento", "model.train()", "pass", False),
]


def notebook(solved):
    return nbformat.reads(build_notebook(ROOT, Variables(), Brand(), solved), as_version=4)


@cache
def exercises(solved):
    """The set-up code, and each exercise's cell by the name of its check."""
    cells = [cell.source for cell in notebook(solved).cells if cell.cell_type == "code"]
    named = {
        found[1]: cell for cell in cells if (found := re.search(r'^check\("(\w+)"', cell, re.M))
    }
    return "\n".join(cells[:2]), named


@pytest.fixture(scope="module")
def solution():
    (setup, solved), scope = exercises(True), {}
    assert list(solved) == list(TYPICAL)
    exec("\n".join([setup, *solved.values()]), scope)
    assert scope["passed"] == set(TYPICAL)
    return scope


@pytest.fixture
def scope(solution):
    solution["passed"].update(TYPICAL)
    return dict(solution)


@pytest.mark.parametrize("name, old, new, right", OTHERS)
def test_a_check_judges_behaviour(scope, name, old, new, right):
    source = exercises(True)[1][name]
    assert old in source
    exec(source.replace(old, new), scope)
    assert (name in scope["passed"]) == right


@pytest.mark.parametrize("name", TYPICAL)
def test_each_check_rejects_the_blank_and_explains_a_typical_mistake(scope, capsys, name):
    (_, solved), (_, blank) = exercises(True), exercises(False)
    old, new, explanation = TYPICAL[name]
    assert old in solved[name]
    for source, said in (blank[name], "✗"), (solved[name].replace(old, new), explanation):
        capsys.readouterr()
        exec(source, scope)
        assert said in capsys.readouterr().out
        assert name not in scope["passed"]


@pytest.mark.parametrize(
    "solved, said",
    [
        (True, r"(?s)nada: (9\d|100) %.*unidad \d: \d %.*BiGRU: (8[89]|9\d)\.\d %"),
        (False, "Completa el"),
    ],
)
def test_it_runs_alone_from_top_to_bottom(corpora, tmp_path, solved, said):
    book = notebook(solved)
    nbformat.validate(book)
    assert not re.search("gru_lecture|# blank|import check", nbformat.writes(book))
    NotebookClient(book, resources={"metadata": {"path": tmp_path}}).execute()
    text = "".join(out.get("text", "") for cell in book.cells for out in cell.get("outputs", []))
    assert re.search(said, text)
    assert text.count("✓") == len(TYPICAL) * solved
