"""Notebooks that are already out are marked, or she is told what changed and what to do.

The fixtures are notebooks that release 2.0.0 built, run and cut down to the cells with outputs.
"""

import re
import shlex

import pytest

from gru_lecture.cli import main
from gru_lecture.homework.source import OURS
from gru_lecture.homework.trials import same_trial, spelling
from gru_lecture.store.files import SHIPPED
from homework.handing_in import FIXTURES, homework, rows_of, save
from support import edit, read, unpack, write

pytestmark = pytest.mark.slow


def totals(folder):
    return [row["total"] for row in rows_of(folder / "notas.csv")]


def test_the_id_does_not_depend_on_the_python():
    by_311 = """def trial(f, draw):\n    return {f"a {d['k']}": f'''"{x}" {'b'}'''}"""
    by_313 = """def trial(f, draw):\n    return {f'a {d['k']}': f'"{x}" {'b'}'}"""
    assert spelling(by_311) == spelling(by_313)


def test_notebooks_built_under_any_python_are_marked_from_the_same_source(grade, hers, tmp_path):
    write(hers, read(FIXTURES / "hers-2.0.0.txt"))
    for file in FIXTURES.glob("hers-*.json"):
        save(tmp_path / "e" / file.name, read(file))
    assert "Marked 2 of 2, out of 2." in grade(tmp_path / "e")
    assert totals(tmp_path / "e") == ["2.0", "2.0"]


@pytest.mark.parametrize(
    "one, other, same",
    [
        ("{'a': f(1), 'b': f(2)}", "{'x': f(1), f'y {n}': f(2)}", True),
        ("{'a': f(1), 'b': f(2)}", "{'b': f(2), 'a': f(1)}", False),
        ("{'a': f(1), 'b': f(2)}", "{'a': f(1), 'a': f(2)}", False),
        ("{'a': f(1)}", "{f'a {draw.integer(1, 2)}': f(1)}", False),
        ("{'a': f({'k': 1})}", "{'a': f({'q': 1})}", False),
        ("{'a': f(1)}", "{'a': f(1", False),
    ],
)
def test_only_labels_may_differ(one, other, same):
    assert same_trial(*(f"def trial(f, draw):\n    return {r}" for r in (one, other))) == same


@pytest.fixture
def out(run_all, lecture, hers, tmp_path):
    """Two notebooks of hers. One student has deleted the cell that holds the trials."""
    edit(hers, "el recuento", r"el \'recuento\' \\ '''")
    for k in 1, 2:
        book = run_all(homework(str(k), root=lecture))
        book.cells = [cell for cell in book.cells if k == 1 or "@title" not in cell.source]
        save(tmp_path / "e" / f"{k}.ipynb", book)
    return tmp_path / "e"


def test_a_reworded_label_changes_no_mark(grade, hers, out):
    edit(hers, '{"el ', '{"el nuevo ')
    grade(out)
    assert totals(out) == ["2.0", "2.0"]


def test_a_changed_trial_is_shown_with_the_way_to_mark_them(grade, hers, out):
    write(before := hers.with_name("antes.py"), read(hers))
    edit(hers, "integer(20, 30)", "integer(20, 40)")
    said = grade(out)
    assert totals(out) == ["", ""]
    assert re.search(
        r"exercise 1 differs.*\n  -.*\(20, 30\).*\n  \+.*\(20, 40\).*\n.*--homework", said
    )
    write(hers, read(before).replace("record(1", "record(2"))
    assert re.search("Exercise 2 is not in them.\n  Exercise 1 is only in them", grade(out))
    grade(out, "--homework", before)
    assert totals(out) == ["2.0", "2.0"]


@pytest.fixture
def earlier(tmp_path):
    """Our homework of 2.0.0, wrong in its exercise 3."""
    save(tmp_path / "e" / "t.ipynb", read(FIXTURES / "ours-2.0.0.json"))
    return tmp_path / "e"


def test_our_earlier_homework_is_recognised(grade, earlier):
    assert "The class got an earlier homework of ours" in grade(earlier)
    [row] = rows_of(earlier / "notas.csv")
    assert (row["total"], row["8"]) == ("9.0", "1")
    assert "PyTorch guarda dos" in row["3: motivo"]


def test_beside_her_own_homework_she_is_told_how_to_mark_ours(grade, hers, earlier):
    option = re.search("To mark them, add (.*)", grade(earlier))[1]
    assert totals(earlier) == [""]
    grade(earlier, *shlex.split(option))
    assert totals(earlier) == ["9.0"]


def test_a_few_of_the_earlier_do_not_displace_todays(grade, solved, earlier):
    save(earlier / "hoy.ipynb", solved)
    assert "2.0.0.txt" in re.search("To mark them, add (.*)", grade(earlier))[1]
    assert totals(earlier) == ["8.0", ""]


def test_after_upgrading_a_released_folder_her_own_weights_count(
    grade, earlier, tmp_path, monkeypatch
):
    monkeypatch.chdir(folder := unpack("96c4bd2", tmp_path))
    edit(folder / OURS, "WEIGHT = 2", "WEIGHT = 12")
    main(["upgrade"])
    write(folder / OURS, read(SHIPPED / OURS))  # she settles any conflict by taking ours
    assert "_backups" in grade(earlier)
    assert totals(earlier) == ["19.0"]
