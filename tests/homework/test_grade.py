"""The homework holds no solution, and each notebook earns its own marks and no other's."""

import csv
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from gru_lecture.cli import main
from gru_lecture.site.notebook import (
    BLANK,
    CHECK,
    PRACTICE,
    build_homework,
    exercises,
    fill,
    imports,
    read_cells,
)
from support import ROOT, read, run, write

SOLVED = [fill(CHECK.sub("", c.source), True) for c in read_cells(ROOT) if CHECK.search(c.source)]
NAMES = [*exercises(ROOT)]


def hand_in(path, cells):
    path.parent.mkdir(exist_ok=True)
    write(path, nbformat.writes(nbformat.v4.new_notebook(cells=[*map(new_code_cell, cells)])))


def changed(*pairs):
    cells = SOLVED
    for old, new in pairs:
        assert any(old in cell for cell in cells)
        cells = [cell.replace(old, new) for cell in cells]
    return cells


def test_the_homework_holds_every_exercise_and_no_line_of_a_solution():
    nbformat.validate(book := nbformat.reads(build_homework(ROOT), as_version=4))
    text = "\n".join(cell.source for cell in book.cells)
    assert len(re.findall(r"^## \d+\. ", text, re.MULTILINE)) == len(NAMES) == 15
    solutions = [line for _, line, _ in BLANK.findall(read(ROOT / PRACTICE / "exercises.py"))]
    assert [line for line in solutions if line in text] == []
    assert not re.search(r"Mistake|check\(|blank|h_n\[-", text)


@pytest.mark.slow
def test_marks(tmp_path):
    blend, count = "return (1 - z) * h + z * h_tilde", "return 3 * D_h * (d + D_h + 2)"
    hand_in(tmp_path / "Grupo ñ" / "bien.ipynb", [imports(ROOT), *SOLVED])
    hand_in(tmp_path / "borrada.ipynb", [*SOLVED[1:], "z = 0.18", "print('✓ Correcto')", "''"])
    hand_in(tmp_path / "bucle.ipynb", changed((count, "while True: print(d)")))
    hand_in(tmp_path / "cierre.ipynb", ["exit()", "os._exit(1)", *changed((count, "os._exit(1)"))])
    hand_in(tmp_path / "=tabla.ipynb", changed((count, "return {100: 88320, 7: 210}[d]")))
    hand_in(tmp_path / "sintaxis.ipynb", [*SOLVED[:1], SOLVED[1].replace(blend, "("), *SOLVED[2:]])
    write(tmp_path / "vacia.ipynb", build_homework(ROOT))
    write(tmp_path / "rota.ipynb", '{"cells": [')
    hand_in(tmp_path / ".ipynb_checkpoints" / "copia.ipynb", SOLVED)
    write(tmp_path / "notas.csv", "a mano")

    said = run("gru-lecture", "grade", tmp_path, cwd=ROOT)
    assert all(text in said for text in ("with your rights", "8/8"))
    assert "Traceback" not in said
    with (tmp_path / "notas.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["archivo"]: row for row in csv.DictReader(file)}
    assert {name: [n for n in NAMES if row[n] == "0"] for name, row in rows.items()} == {
        "Grupo ñ/bien.ipynb": [],
        "borrada.ipynb": ["compuerta"],
        "bucle.ipynb": ["parámetros"],
        "cierre.ipynb": ["parámetros"],
        "'=tabla.ipynb": ["parámetros"],
        "sintaxis.ipynb": ["mezcla"],
        "vacia.ipynb": NAMES,
        "rota.ipynb": NAMES,
    }
    assert rows["bucle.ipynb"]["total"] == "14"
    assert "No terminó" in rows["bucle.ipynb"]["parámetros: motivo"]
    assert [read(path) for path in tmp_path.glob("notas-*.csv")] == ["a mano"]


def test_a_folder_with_nothing_to_mark_gets_one_line(tmp_path, capsys):
    assert main(["grade", str(tmp_path / "entregas.zip")]) == 1
    assert "Unpack the zip" in capsys.readouterr().err
