"""What reaches the students' site, and git."""

import zipfile

import pytest

from gru_lecture.site.finish import after
from gru_lecture.site.pages import parse
from gru_lecture.site.places import DECK, LECTURER, STAGING, STUDENTS
from gru_lecture.site.private import withdraw_what_is_now_secret
from gru_lecture.store.brand import Brand
from gru_lecture.store.errors import LectureError
from gru_lecture.store.variables import Variables
from support import ROOT, lend_packages, read, run, snapshot, write

HERS = {"guia.html", "preguntas.txt", "tarea.ipynb"}
CUE = '<div class="fragment cue">PISTA <img src="pista.png"> <img src="ambos.png"></div>'
ANSWER = '<!--private--><div class="answer">RESPUESTA <img src="clave.png"></div><!--/private-->'


def unzipped(site):
    with zipfile.ZipFile(site / "clase-gru.zip") as archive:
        return {name.removeprefix("clase-gru/"): archive.read(name) for name in archive.namelist()}


def test_each_copy_and_its_zip_hold_what_is_theirs(rendered, site, lecturer):
    for copy in site, lecturer:
        zipped, files = unzipped(copy), {n.as_posix(): d for n, d in snapshot(copy).items()}
        differing = {name for name, data in files.items() if zipped.get(name) != data}
        assert differing == {"clase-gru.zip", "index.html"}  # which links to no zip
    assert unzipped(lecturer).keys() - unzipped(site).keys() == HERS
    assert snapshot(rendered / STAGING) == snapshot(site)  # what `quarto publish` takes

    hers, theirs = parse(lecturer / DECK), parse(site / DECK)
    cues = [cue.extract().get_text().strip() for cue in hers.select(".cue")]
    assert cues and hers.get_text().split() == theirs.get_text().split()
    assert theirs.select(".notes") and theirs.select(".answer")
    public = " ".join(parse(page).get_text() for page in site.glob("*.html"))
    assert [cue for cue in cues if cue in public] == []
    for name in HERS:
        assert (name in read(lecturer / "index.html"), name in read(site / "index.html")) == (1, 0)


@pytest.fixture
def finish(tmp_path):
    """Finishes one page, as after a render of it alone."""
    lend_packages(tmp_path)

    def finish(name, body, **settings):
        withdraw_what_is_now_secret(tmp_path, variables := Variables(**settings))
        (page := tmp_path / STAGING / name).parent.mkdir(parents=True, exist_ok=True)
        write(page, f'<head><meta name="generator" content="quarto-1"></head><body>{body}</body>')
        for image in parse(page).select("img:not([src*=missing])"):
            (page.parent / image["src"]).parent.mkdir(exist_ok=True)
            (page.parent / image["src"]).touch()
        after(tmp_path, variables, Brand(), [page])
        return {path.name for path in snapshot(tmp_path / STUDENTS)}

    return finish


def test_a_file_goes_with_the_cue_that_shows_it(finish, tmp_path, capsys):
    finish("apuntes.html", '<img src="slides/ambos.png">')
    assert "pista.png" in finish(DECK, '<img src="pista.png">')
    assert finish(DECK, CUE + ANSWER) == {"index.html", "apuntes.html", "ambos.png", "clave.png"}
    assert "pista.png" not in finish("apuntes.html", "")
    assert parse(tmp_path / STUDENTS / DECK).get_text().split() == ["RESPUESTA"]
    assert "PISTA" in read(tmp_path / LECTURER / DECK)
    assert (tmp_path / LECTURER / "slides" / "pista.png").exists()
    students, hers = capsys.readouterr().out.splitlines()[-2:]
    assert students.startswith("For students") and str(STUDENTS) in students
    assert hers.startswith("For you alone") and str(LECTURER) in hers


def test_a_failed_render_leaves_nothing_for_the_next_to_publish(finish):
    with pytest.raises(LectureError, match="missing"):
        finish(DECK, CUE + '<img src="missing.png">')
    assert finish("apuntes.html", "") == {"apuntes.html"}
    assert finish("guia.html", '<img src="plan.png">') == {"apuntes.html"}


def test_stricter_settings_reach_the_pages_that_are_not_rendered(finish, tmp_path):
    finish(DECK, ANSWER)
    assert finish("apuntes.html", ANSWER, publish_solutions=False) == {"apuntes.html"}
    assert "RESPUESTA" not in read(tmp_path / STUDENTS / "apuntes.html")


@pytest.mark.parametrize("folder", ["datos", "Privado", "entregas-2"])
def test_a_private_file_may_show_in_a_cue_and_nowhere_else(finish, folder):
    image = f'<img src="../{folder}/a.png">'
    assert finish(DECK, f'<p class="cue">{image}</p>') == {"index.html"}
    with pytest.raises(LectureError, match=f"^{folder}/a.png is private"):
        finish(DECK, image)
    assert finish("apuntes.html", "") == {"index.html", "apuntes.html"}


def test_git_ignores_her_corpora_her_homework_and_what_is_handed_in():
    names = ["datos/a.csv", "privado/tarea.py", "Entregas 2/a.ipynb", "PLN-Tarea 1-7.zip"]
    names += ["otra/Alumna_12_assignsubmission_file/a.ipynb"]
    assert run("git", "check-ignore", *names, cwd=ROOT).splitlines() == names
