"""The practice notebook: the solution runs, and each check knows a wrong answer."""

import ast
import re
from functools import cache

import nbformat
import pytest
from nbclient import NotebookClient

from gru_lecture.homework.build import build_notebook
from gru_lecture.store.brand import Brand
from gru_lecture.store.variables import Variables
from homework.handing_in import output_text
from support import ROOT, read

TYPICAL = {  # exercise: a piece of the solution, the usual mistake, and what the check says
    "lstm": ("+ i *", "+ (1 - f) *", "independientes"),
    "mezcla": ("(1 - z) * h + z *", "z * h + (1 - z) *", "al revés"),
    "compuerta": ("0.18", "-1.5", "sigmoide"),
    "unidad": ("gap.abs()", "gap", "valor absoluto"),
    "celda": ("[r * h, x]", "[h, x]", "r * h"),
    "parámetros": ("+ 2", "+ 1", "guarda dos"),
    "secuencia": ("t], h)", "t], 0 * h)", "empieza de cero"),
    "piezas": ("[r * h, x]", "[h, x]", "debe conservar el reset"),
    "bidireccional": (")).flip(1)", "))", "orden inverso"),
    "resumen": ("h_n[-2], h_n[-1]", "h_n[0], h_n[1]", "capa inferior"),
    "capas": ("h_n[-1]", "h_n[1]", "si hay 2 capas"),
    "relleno": (", enforce_sorted=False", "", "enforce_sorted"),
    "clasificador": ("self.rnn(packed)", "self.rnn(x)", "lee el relleno"),
    "entrenamiento": ("optimizer.zero_grad()", "pass", "se acumulan"),
    "etiquetador": (", total_length=x.shape[1]", "", "usa total_length"),
    "pérdida": (", ignore_index=no_tag", "", "El relleno cuenta"),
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
    ("unidad", "gap.abs()", "h.std(dim=0)", False),
    ("unidad", "gap.abs()", "h.mean(dim=0).abs()", False),
    ("unidad", "gap.abs()", "torch.corrcoef(torch.cat([plural[None], h.T]))[0, 1:].abs()", True),
    ("piezas", "(1 - z) * h + z * h_tilde", "super().forward(x, h)", False),
    ("clasificador", "h_n[-2], h_n[-1]", "h_n[-1], h_n[-2]", True),
    ("clasificador", "h_n[-2], h_n[-1]", "h_n[-1], h_n[-1]", False),
    ("capas", "h_n[-1]", "h_n[2]", False),
    ("capas", "h_n[-1]", "h_n[-1].detach()", False),
    ("capas", "h_n[-1]", "gru(x)[0][:, -1]", True),
    ("etiquetador", "2 * D_h if bidirectional else D_h", "96 if bidirectional else 48", False),
    ("etiquetador", "self.linear(h)", "self.linear(h.detach())", False),
    ("pérdida", "logits.flatten(0, 1), tags.flatten()", "logits.mT, tags", True),
    ("pérdida", "ignore_index=no_tag", "ignore_index=0", False),
    ("entrenamiento", "1.0)", "100.0)", False),
    ("entrenamiento", "model.train()", "pass", False),
]
HINTS = [  # exercise, a piece of the solution, what replaces it, and all that the check says
    ("parámetros", " + 2", "", "Faltan los sesgos."),
    ("parámetros", "3 * D_h", "4 * D_h", "Cuatro bloques son los de la LSTM."),
    (
        "parámetros",
        "3 * D_h * (d + D_h + 2)",
        "4 * D_h * (d + D_h)",
        "Cuatro bloques son los de la LSTM. Faltan los sesgos.",
    ),
    (
        "etiquetador",
        "self.linear(h)",
        "h",
        "Eso son los estados de la GRU: falta aplicarles la capa lineal.",
    ),
    (
        "etiquetador",
        "2 * D_h if bidirectional else D_h",
        "2 * D_h",
        "Con bidirectional=False y D_h=48, la capa lineal recibe 48 números por palabra, no 96.",
    ),
    (
        "etiquetador",
        "self.linear(h)",
        "self.linear(h[:, -1])",
        "La forma es (3, 5) y debería ser (3, 7, 5). Hace falta una salida por palabra.",
    ),
    (
        "etiquetador",
        "self.linear(h)",
        "self.linear(self.rnn(x)[0])",
        "La dirección hacia atrás empieza leyendo el relleno: empaqueta.",
    ),
]
# Makes the notebook's kernel like one that has PyTorch and none of this package.
WITHOUT_THE_PACKAGE = "import sys; sys.modules.update(gru_lecture=None, matplotlib=None)"


def notebook(solved):
    return nbformat.reads(build_notebook(ROOT, Variables(), Brand(), solved), as_version=4)


@cache
def exercises(solved):
    """Return the set-up code, and each exercise's cell by the name of its check."""
    cells = [cell.source for cell in notebook(solved).cells if cell.cell_type == "code"]
    named = {}
    for cell in cells:
        call = re.search(r'(?m)^check\("(\w+)"', cell)
        if call:
            named[call[1]] = cell
    return "\n".join(cells[:2]), named


@pytest.fixture(scope="module")
def solution():
    setup, solved = exercises(True)
    scope = {}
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
    _, solved = exercises(True)
    _, blank = exercises(False)
    old, new, explanation = TYPICAL[name]
    assert old in solved[name]
    for source, message in (blank[name], "✗"), (solved[name].replace(old, new), explanation):
        capsys.readouterr()
        exec(source, scope)
        assert message in capsys.readouterr().out
        assert name not in scope["passed"]


@pytest.mark.parametrize("name, old, new, hint", HINTS)
def test_a_hint_speaks_only_of_what_is_wrong(scope, capsys, name, old, new, hint):
    source = exercises(True)[1][name]
    assert old in source
    exec(source.replace(old, new), scope)
    assert capsys.readouterr().out == f"✗ {hint}\n"


def test_the_solved_notebook_has_its_own_title_and_instructions():
    blank, solved = (notebook(solved).cells[1].source for solved in (False, True))
    assert blank.startswith("# Práctica: ") and "sustituye" in blank
    assert solved.startswith("# Práctica resuelta: ") and "sustituye" not in solved


def test_the_slides_cite_every_exercise_once_and_in_order():
    titles = "\n".join(cell.source for cell in notebook(False).cells)
    numbers = [int(number) for number in re.findall(r"(?m)^## (\d+)\. ", titles)]
    slides = "".join(read(file) for file in sorted(ROOT.glob("slides/_[0-9]*.qmd")))
    cited = []
    for first, last in re.findall(r"ejercicios? (\d+)(?: [ay] (\d+))? del cuaderno", slides):
        cited += range(int(first), int(last or first) + 1)
    assert cited == numbers == list(range(1, len(TYPICAL) + 1))


def run_alone(book, folder):
    """Run the notebook from top to bottom, and return what it prints."""
    nbformat.validate(book)
    assert not re.search("gru_lecture|# blank|import check", nbformat.writes(book))
    book.cells.insert(0, nbformat.v4.new_code_cell(WITHOUT_THE_PACKAGE))
    NotebookClient(book, resources={"metadata": {"path": folder}}).execute()
    return output_text(book)


def test_the_blank_notebook_runs_alone_and_trains_nothing(corpora, tmp_path):
    text = run_alone(notebook(solved=False), tmp_path)
    assert "✓" not in text
    assert text.count("Completa los ejercicios") == 3


def test_the_solved_notebook_runs_alone_and_shows_what_it_says(corpora, tmp_path):
    book = notebook(solved=True)
    for cell in book.cells:  # the first two of its five seeds, for time
        cell.source = cell.source.replace("race(cells, seeds=5)", "race(cells, seeds=2)")
    text = run_alone(book, tmp_path)
    assert text.count("✓") == len(TYPICAL)
    assert re.search(r"(?s)nada: (9\d|100) %.*unidad \d: \d %.*BiGRU: (8[89]|9\d)\.\d %", text)

    learnt = dict(re.findall(r"(.*): aprende en (\d) de 2", text))
    assert learnt["Tu GRU"] == "2" and learnt["Sin reset"] != "0"
    without_update = [int(score) for score in re.findall(r"Sin actualización: (\d+)%", text)]
    assert len(without_update) == 2 and max(without_update) < 60

    assert text.count("La/DET vi/") == 2
    first_la = ast.literal_eval(re.search("al principio de una oración: (.*)", text)[1])
    assert first_la["DET"] > 0.95 * sum(first_la.values())
    assert "¿Está «vi» en el vocabulario? no" in text
