import pytest

from gru_lecture.cli import main
from gru_lecture.homework.source import PRIVATE
from homework.handing_in import homework, kernel
from support import ROOT, recipe, write


@pytest.fixture(scope="session")
def run_all():
    with kernel() as run_all:
        yield run_all


@pytest.fixture(scope="session")
def solved(run_all):
    """Right in every exercise, with no written answer: 8 points of 10."""
    return run_all(homework("1", name="Nombre"))


@pytest.fixture
def grade(capsys, monkeypatch):
    monkeypatch.chdir(ROOT)

    def grade(*arguments, fails=False):
        capsys.readouterr()
        assert main(["grade", *map(str, arguments)]) == fails
        return "".join(capsys.readouterr())

    return grade


@pytest.fixture
def private_source(lecture):
    """The docs' example, as the lecturer's own homework."""
    (lecture / "privado").mkdir(exist_ok=True)
    write(lecture / PRIVATE, recipe("homework", "Write your own", "python"))
    return lecture / PRIVATE
