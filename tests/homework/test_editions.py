"""Notebooks that are already out are marked, or the lecturer is told what changed and what to do.

The fixtures are notebooks that earlier releases built, run and cut down.
"""

import re
import shlex

import pytest

from gru_lecture.cli import main
from gru_lecture.homework.source import BUILT_IN
from gru_lecture.homework.trials import normalize, same_trial
from gru_lecture.store.files import SHIPPED
from homework.handing_in import FIXTURES, homework, read_csv, save
from support import edit, read, unpack, write

pytestmark = pytest.mark.slow


def read_totals(folder):
    return [row["total"] for row in read_csv(folder / "notas.csv")]


def test_the_id_does_not_depend_on_the_python():
    by_311 = """def trial(f, draw):\n    return {f"a {d['k']}": f'''"{x}" {'b'}'''}"""
    by_313 = """def trial(f, draw):\n    return {f'a {d['k']}': f'"{x}" {'b'}'}"""
    assert normalize(by_311) == normalize(by_313)


def test_notebooks_built_under_any_python_are_marked_from_the_same_source(
    grade, private_source, tmp_path
):
    write(private_source, read(FIXTURES / "private-2.0.0.txt"))
    for file in FIXTURES.glob("private-*.json"):
        save(tmp_path / "e" / file.name, read(file))
    assert "Marked 2 of 2, out of 2." in grade(tmp_path / "e")
    assert read_totals(tmp_path / "e") == ["2.0", "2.0"]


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
def handed_in(run_all, lecture, private_source, tmp_path):
    """Two notebooks of the private homework. One lacks the cell that holds the trials."""
    edit(private_source, "el recuento", r"el \'recuento\' \\ '''")
    for k in 1, 2:
        book = run_all(homework(str(k), root=lecture))
        book.cells = [cell for cell in book.cells if k == 1 or "@title" not in cell.source]
        save(tmp_path / "e" / f"{k}.ipynb", book)
    return tmp_path / "e"


def test_a_reworded_label_changes_no_mark(grade, private_source, handed_in):
    edit(private_source, '{"el ', '{"el nuevo ')
    grade(handed_in)
    assert read_totals(handed_in) == ["2.0", "2.0"]


def test_a_changed_trial_is_shown_with_the_way_to_mark_them(grade, private_source, handed_in):
    before = private_source.with_name("antes.py")
    write(before, read(private_source))
    edit(private_source, "integer(20, 30)", "integer(20, 40)")
    report = grade(handed_in)
    assert read_totals(handed_in) == ["", ""]
    assert re.search(
        r"exercise 1 differs.*\n  -.*\(20, 30\).*\n  \+.*\(20, 40\).*\n.*--homework", report
    )
    write(private_source, read(before).replace("record(1", "record(2"))
    assert re.search("Exercise 2 is not in them.\n  Exercise 1 is only in them", grade(handed_in))
    grade(handed_in, "--homework", before)
    assert read_totals(handed_in) == ["2.0", "2.0"]


NEW_QUESTION = '\n# %%\nreply("C", """...""")\n\n# %%\nWEIGHT = {}\n'


def test_a_renamed_or_added_question_is_reported_and_lowers_no_total(
    grade, private_source, handed_in
):
    given_out = read(private_source)
    for source, changes in [
        (given_out.replace('reply("A"', 'reply("C"'), ["C is not in", "A is only in"]),
        (given_out + NEW_QUESTION.format(1), ["C is not in"]),
        (given_out[: given_out.index("# %%\nreply")], ["A is only in"]),
    ]:
        write(private_source, source)
        assert re.findall("Question (.*) them\\.", grade(handed_in)) == changes
        assert read_totals(handed_in) == ["", ""]
    write(private_source, given_out + NEW_QUESTION.format(0))
    grade(handed_in)
    assert read_totals(handed_in) == ["2.0", "2.0"]


def test_a_notebook_of_release_3_is_marked_with_todays_homework(grade, tmp_path):
    save(tmp_path / "t.ipynb", read(FIXTURES / "built-in-3.0.0.json"))
    assert "earlier" not in grade(tmp_path)
    assert read_totals(tmp_path) == ["8.0"]


@pytest.fixture
def earlier(tmp_path):
    """The built-in homework of 2.0.0, wrong in its exercise 3."""
    save(tmp_path / "e" / "t.ipynb", read(FIXTURES / "built-in-2.0.0.json"))
    return tmp_path / "e"


def test_an_earlier_built_in_homework_is_recognised(grade, earlier):
    assert "The class got an earlier built-in homework" in grade(earlier)
    [row] = read_csv(earlier / "notas.csv")
    assert (row["total"], row["8"]) == ("9.0", "1")
    assert "PyTorch guarda dos" in row["3: motivo"]


def test_with_a_private_homework_the_report_says_how_to_mark_the_built_in_one(
    grade, private_source, earlier
):
    option = re.search("To mark them, add (.*)", grade(earlier))[1]
    assert read_totals(earlier) == [""]
    grade(earlier, *shlex.split(option))
    assert read_totals(earlier) == ["9.0"]


def test_a_few_of_the_earlier_do_not_displace_todays(grade, solved, earlier):
    save(earlier / "hoy.ipynb", solved)
    assert "2.0.0.txt" in re.search("To mark them, add (.*)", grade(earlier))[1]
    assert read_totals(earlier) == ["8.0", ""]


def test_after_upgrading_a_released_folder_the_lecturers_weights_count(
    grade, earlier, tmp_path, monkeypatch
):
    folder = unpack("96c4bd2", tmp_path)
    monkeypatch.chdir(folder)
    edit(folder / BUILT_IN, "WEIGHT = 2", "WEIGHT = 12")
    main(["upgrade"])
    write(
        folder / BUILT_IN, read(SHIPPED / BUILT_IN)
    )  # settles any conflict in favour of the release
    assert "_backups" in grade(earlier)
    assert read_totals(earlier) == ["19.0"]
