"""Publishing to a bare repository that stands in for GitHub."""

from browsing import follow_links
from support import commit_all, edit, read, run, serve, short_lecture, write

# One of each thing that makes a page load a file.
SLIDES = """## Título {#uno}

$x^2$, @cho2014 y ![un dibujo](/figures/blend.svg) en línea.

::: {data-widget="parameters"}
:::
"""


def test_first_and_second_publication(tmp_path, visit):
    folder, origin = short_lecture(tmp_path / "lecture", SLIDES), tmp_path / "origin.git"
    commit_all(folder)
    assert "no remote named origin" in run("gru-lecture", "publish", cwd=folder, fails=True)
    run("git", "init", "--bare", origin, cwd=tmp_path)
    run("git", "remote", "add", "origin", origin, cwd=folder)
    run("gru-lecture", "publish", cwd=folder)
    assert run("git", "status", "--porcelain", cwd=folder) == ""

    served = tmp_path / "www" / "curso"
    run("git", "clone", "--branch=gh-pages", origin, served, cwd=tmp_path)
    assert (served / ".nojekyll").exists()
    with serve(served.parent) as address:
        reached = follow_links(visit, f"{address}/curso/index.html")
    assert reached >= {"slides/index.html", "apuntes.html", "diapositivas.pdf", "clase-gru.zip"}

    write(folder / "slides" / "_lecture.qmd", "## Otra clase {#otra minutes=1}\n")
    edit(folder / "_variables.yml", "publish_solutions:", "publish_solutions: false #")
    assert "uncommitted" in run("gru-lecture", "publish", cwd=folder, fails=True)
    commit_all(folder)
    run("gru-lecture", "publish", cwd=folder)
    run("git", "pull", cwd=served)
    assert "Otra clase" in read(served / "slides" / "index.html")
    assert not (served / "guia.html").exists()
