"""Publishing to a bare repository that stands in for GitHub."""

import shutil

from browsing import follow_links
from gru_lecture.cli import main
from gru_lecture.site import publish
from gru_lecture.site.build import load_build
from gru_lecture.site.places import DECK, SHEET, STAGING
from support import GIT_IDENTITY, commit_all, edit, read, run, serve, short_lecture, write

# One of each thing that makes a page load a file.
SLIDES = """## Título {#uno}

$x^2$, @cho2014 y ![un dibujo](/figures/two-way.svg) en línea.

::: cue
PISTA
:::

::: answer
RESPUESTA
:::

::: {data-widget="parameters"}
:::
"""


def test_first_and_second_publication(tmp_path, request, monkeypatch, capsys):
    folder, origin = short_lecture(tmp_path / "lecture", SLIDES), tmp_path / "origin.git"
    commit_all(folder)
    assert "no remote named origin" in run("gru-lecture", "publish", cwd=folder, fails=True)
    run("git", "init", "--bare", origin, cwd=tmp_path)
    run("git", "remote", "add", "origin", origin, cwd=folder)
    (folder / "trabajos").mkdir()
    write(folder / "trabajos" / "notas.csv", "Alumna,7")
    run("gru-lecture", "publish", cwd=folder)
    assert run("git", "status", "--porcelain", cwd=folder) == "?? trabajos/\n"

    served = tmp_path / "www" / "curso"
    run("git", "clone", "--branch=gh-pages", origin, served, cwd=tmp_path)
    assert (served / ".nojekyll").exists()
    shutil.copytree(served, tmp_path / "first" / "curso")
    assert ("RESPUESTA" in read(served / DECK), "PISTA" in read(served / DECK)) == (True, False)
    assert [name for name in ("guia.html", "trabajos") if (served / name).exists()] == []

    edit(folder / "slides" / "_lecture.qmd", "Título", "Otra clase")
    run("git", "commit", "--all", "--message=Otra", cwd=folder)
    monkeypatch.chdir(folder)
    for name, value in GIT_IDENTITY.items():
        monkeypatch.setenv(name, value)
    edit(folder / "_variables.yml", "publish_solutions:", "publish_solutions: false #")
    assert main(["publish"]) == 1
    assert capsys.readouterr().err.endswith("would go public:\n M _variables.yml\n")
    run("git", "commit", "--all", "--message=Sin respuestas", cwd=folder)
    with monkeypatch.context() as patch:
        (folder / STAGING / SHEET).unlink()
        patch.setattr(publish, "render", lambda *_, **__: load_build(folder, whole=True))
        assert main(["publish"]) == 1
    assert "Nothing was published" in capsys.readouterr().err
    assert "up to date" in run("git", "pull", cwd=served, LC_ALL="C")
    assert main(["publish"]) == 0
    run("git", "fetch", cwd=served)
    run("git", "reset", "--hard", "origin/gh-pages", cwd=served)
    assert ("Otra clase" in read(served / DECK), "RESPUESTA" in read(served / DECK)) == (1, 0)
    assert not (served / "practica-solucion.ipynb").exists()
    assert "RESPUESTA" not in run(
        "git", "log", "--patch", "--text", "gh-pages", "--", DECK, cwd=origin
    )

    visit = request.getfixturevalue("visit")  # last, since Playwright cannot run inside itself
    with serve(tmp_path / "first") as address:
        reached = follow_links(visit, f"{address}/curso/index.html")
    assert reached >= {"slides/index.html", "apuntes.html", "diapositivas.pdf", "clase-gru.zip"}
