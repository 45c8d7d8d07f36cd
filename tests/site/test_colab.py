"""The link to Colab shows only if students can follow it. A local server stands in for GitHub."""

import pytest

from gru_lecture.site import colab
from gru_lecture.site.build import Build
from gru_lecture.store.brand import Brand
from gru_lecture.store.files import write_atomically
from gru_lecture.store.variables import FOR_COLAB, Variables
from support import commit_all, run, serve

VARIABLES = Variables(repository="github.com/docente/clase")


@pytest.fixture
def build(tmp_path):
    write_atomically(tmp_path / "lecture" / FOR_COLAB, "{}")
    return Build(tmp_path / "lecture", tmp_path / "site", True, VARIABLES, Brand())


def test_it_waits_for_the_commit(build, capsys):
    assert colab.colab_link(build) == ""
    assert f"once {FOR_COLAB} is committed" in capsys.readouterr().out
    commit_all(build.root)
    assert colab.colab_link(build) == VARIABLES.colab


def test_a_private_repository_gets_none(build, tmp_path, monkeypatch, capsys):
    commit_all(build.root)
    run("git", "remote", "add", "origin", "git@github.com:Docente/clase.git", cwd=build.root)
    with serve(tmp_path / "github") as address:
        monkeypatch.setattr(colab, "PUBLIC_FILES", address)
        assert colab.colab_link(build) == ""
        assert "docente/clase is private" in capsys.readouterr().out
        write_atomically(tmp_path / "github/docente/clase/main" / FOR_COLAB, "{}")
        assert colab.colab_link(build) == VARIABLES.colab
    assert colab.colab_link(build) == VARIABLES.colab  # with no answer, as when offline
