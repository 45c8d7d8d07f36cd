"""Renders that go wrong, overlap or repeat, on a deck of one slide."""

import re
import shutil
from pathlib import Path

import pytest
from PIL import Image

from gru_lecture.site import printing
from gru_lecture.site.build import load_build
from gru_lecture.site.finish import finish_render
from gru_lecture.site.pages import parse
from gru_lecture.site.places import DECK, LECTURER, STAGING
from gru_lecture.site.printing import warn_of_overflow
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import exclusive
from support import configure, edit, read, run, short_lecture, snapshot, start, write

pytestmark = pytest.mark.slow
SLIDE = "## Título {#uno minutes=1}\n\nTexto con $x^2$ y @cho2014.\n"


ODD = "\\$us 500 y «&#36;&#36;».\n\n![Celda](/figures/cell.svg)"
PHOTO = '<img src="foto.svg" style="max-height: none">'


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Its render starts while another holds the folder."""
    folder = short_lecture(
        tmp_path_factory.mktemp("build") / "lecture", f"{SLIDE}\n## Raro\n\n{ODD}\n"
    )
    edit(folder / "slides" / "_lecture.qmd", "Texto", f"{PHOTO} Texto")
    write(
        folder / "slides" / "foto.svg",
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="10"/>',
    )
    configure(folder / "_variables.yml", {"course": "R$D y US$"})
    edit(folder / "figures" / "cell.svg", "<svg", '<?xml version="1.0"?>\n<!-- <svg a> -->\n<svg')
    with exclusive(folder):
        render = start("gru-lecture", "render", "--slides", cwd=folder)
        said = render.stdout.readline()
        assert not (folder / "_extensions/gru/assets").exists()
    said += render.communicate()[0]
    write(folder.parent / "said", said)
    assert render.returncode == 0, said
    return folder


@pytest.fixture
def folder(built, tmp_path):
    """A copy of it to change."""
    return shutil.copytree(built, tmp_path / "lecture", symlinks=True)


MISTAKES = {
    r"$\fraq{a}{b}$": "bad TeX: Undefined control sequence: \\fraq",
    r"$$\frac{a}{b$$": "bad TeX",
    "![Una foto](foto.png)": "missing file foto.png",
    "![Una figura](/figures/gone.svg)": "gone.svg",
    "{{< var teacher >}}": "undefined variable 'teacher'",
    "[teacher]{.field}": "undefined variable 'teacher'",
    "Según @nadie2020.": "undefined citation @nadie2020",
    "Véase @fig-nada.": "undefined reference @fig-nada",
    "Se sabe [@cho2014; @nadie2020].": "undefined citation @nadie2020",
}


@pytest.fixture(scope="module")
def mistaken(built, tmp_path_factory):
    """The page that Quarto writes with each mistake on a slide of its own."""
    folder = shutil.copytree(built, tmp_path_factory.mktemp("mistakes") / "lecture", symlinks=True)
    slides = (f"## Error {{.mistake}}\n\n{mistake}\n\n" for mistake in MISTAKES)
    write(folder / "slides" / "_lecture.qmd", f"{''.join(slides)}{SLIDE}")
    run("quarto", "render", "slides/index.qmd", cwd=folder, GRU_LECTURE_HOOKS_OFF=1)
    page = shutil.copy(folder / STAGING / DECK, folder.parent)
    said = run("gru-lecture", "hook", "after", cwd=folder, fails=True, QUARTO_PROJECT_RENDER_ALL=1)
    assert "error: slides/_lecture.qmd:3: bad TeX" in said
    assert not re.search("Traceback|Stack trace", said)
    assert snapshot(folder / "_site") == snapshot(built / "_site")
    return Path(page)


@pytest.mark.parametrize("mistake", MISTAKES)
def test_what_quarto_lets_pass_is_named_and_the_site_is_kept(mistaken, folder, mistake):
    before = snapshot(folder / "_site")
    write(folder / "slides" / "_lecture.qmd", f"{SLIDE}\n{mistake}\n")
    page = parse(mistaken)
    for other, slide in zip(MISTAKES, page.select("section.mistake"), strict=True):
        if other != mistake:
            slide.extract()
    write(folder / STAGING / DECK, str(page))
    said = f"^slides/_lecture.qmd:5: .*{re.escape(MISTAKES[mistake])}"
    with pytest.raises(LectureError, match=said):
        finish_render(load_build(folder, whole=False), [DECK])
    assert snapshot(folder / "_site") == before


@pytest.mark.parametrize(
    "file, old, new, said",
    [
        ("experiments.yml", "seeds", "seds", "unknown key"),
        ("_variables.yml", "course:", "course: a\ncourse:", "course"),
    ],
)
def test_plain_quarto_render_fails_too(built, folder, file, old, new, said):
    edit(folder / file, old, new)
    output = run("quarto", "render", "slides/index.qmd", cwd=folder, fails=True)
    assert said in output
    assert file in output
    assert not re.search("Traceback|Stack trace", output)
    assert snapshot(folder / "_site") == snapshot(built / "_site")


def test_a_render_waits_for_another_and_then_finishes(built):
    assert read(built.parent / "said").startswith("Waiting for another build")
    assert read(built / "_site" / DECK).count("Texto con") == 1


def test_quarto_preview_names_the_command_and_trains_nothing(built, folder):
    configure(folder / "experiments.yml", {"memory.distances": [10, 15]})
    output = run("quarto", "preview", "slides/index.qmd", "--no-browser", cwd=folder, fails=True)
    assert "`gru-lecture train memory`" in output
    assert snapshot(folder / "results") == snapshot(built / "results")


def test_dollars_in_plain_text_and_an_editors_svg_are_no_mistakes(built):
    page = parse(built / "_site" / DECK)
    assert all(text in page.get_text() for text in ("R$D y US$", "$us 500", "«$$»"))
    assert page.select_one(".drawing > svg[aria-label=Celda][viewbox]")
    assert "xml version" not in str(page)


@pytest.mark.parametrize(
    "name, old, new",
    [
        (DECK, "</h2>", "</h2><p class='slide-body'>" + "<br>" * 30 + "</p>"),
        (DECK, "</head>", "<style>.reveal p { height: 2000px }</style></head>"),
        ("site_libs/quarto-contrib/gru/deck.css", "\n", "\n.reveal p { height: 2000px }"),
        ("slides/foto.svg", 'height="10"', 'height="2000"'),
    ],
    ids=["slide", "style", "stylesheet", "image"],
)
def test_a_slide_that_fitted_is_checked_again_after_a_change(folder, capsys, name, old, new):
    def fits():
        warn_of_overflow(deck, parse(deck), folder / "_build" / "fitted")
        return "does not fit" not in capsys.readouterr().err

    deck = folder / LECTURER / DECK
    assert fits()
    edit(folder / LECTURER / name, old, new)
    assert not fits()
    assert name != DECK or not fits()  # and it says so until it is mended


def test_only_a_slide_that_changed_or_did_not_fit_is_laid_out(folder, monkeypatch):
    def warn_of_misfits(tab):
        titles.append(tab.locator("h2").all_text_contents())
        return {"b"}

    titles = []
    monkeypatch.setattr(printing, "warn_of_misfits", warn_of_misfits)
    added = "".join(f"<section id='{k}' class='slide'><h2>Año {k}</h2></section>" for k in "ab")
    deck = folder / LECTURER / DECK
    edit(deck, "</section>", f"</section>{added}")
    for _ in range(2):
        warn_of_overflow(deck, parse(deck), folder / "_build" / "fitted")
    assert titles == [["Año a", "Año b"], ["Año b"]]


def test_a_check_that_times_out_warns_and_leaves_the_site(folder, monkeypatch, capsys):
    shutil.rmtree(folder / "_site")
    (folder / "_build" / "fitted").unlink()
    monkeypatch.setattr(printing, "PATIENCE", 0.001)
    finish_render(load_build(folder, whole=False), [DECK])
    (line,) = capsys.readouterr().err.splitlines()
    assert re.match("warning: The slides' size was not checked: .*Timeout", line)
    assert (folder / "_site" / DECK).exists()


def test_a_site_that_cannot_be_written_gets_one_line(folder):
    shutil.rmtree(folder / "_site" / "site_libs")
    (folder / "_site" / "site_libs").touch()  # a read-only folder would not stop root
    with pytest.raises(LectureError, match=r"^\S*_site/site_libs/\S*: cannot be written.{,30}$"):
        finish_render(load_build(folder, whole=False), [DECK])


def test_another_format_is_told_what_to_do(folder):
    said = run("quarto", "render", "slides/index.qmd", "--to", "pptx", cwd=folder, fails=True)
    assert "`gru-lecture figures --format png`" in said
    assert [*folder.rglob("*.pptx")] == []


def test_figures_come_out_as_png(folder):
    run("gru-lecture", "figures", "--format", "png", "para clase", cwd=folder)
    assert len([*folder.glob("para clase/*.png")]) == len([*folder.glob("figures/*.svg")])
    with Image.open(folder / "para clase" / "speed.png") as picture:
        assert (picture.width, picture.convert("L").getextrema()[0] < 99) == (1760, True)
