"""The class among her others: a second deck, more of Quarto's guide, and what is published."""

import re
import shutil
import wave
import zipfile
from pathlib import Path

import pytest
from pypdf import PdfReader

from browsing import PHONE
from support import configure, copy_lecture, edit, parse_gift, read, recipe, run, write

FILES = {
    "slides/medios/pagina.html": "<p>Incrustada</p>",
    "soluciones/clave.csv": "a,b",
    "atencion/index.qmd": recipe("teaching", "Your other classes", "markdown")
    + "\n::: answer\nRESPUESTA de la otra clase\n:::\n",
}


def published(folder):
    """The name and the text of all that is in _site, in its zip too."""
    texts = [*map(str, (folder / "_site").rglob("*")), *map(read, folder.glob("_site/**/*.html"))]
    for pdf in folder.glob("_site/*.pdf"):
        texts += [page.extract_text() for page in PdfReader(pdf).pages]
    for file in folder.glob("_site/*.zip"):
        with zipfile.ZipFile(file) as archive:
            texts += [n + archive.read(n).decode(errors="ignore") for n in archive.namelist()]
    return " ".join(texts)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = copy_lecture(tmp_path_factory.mktemp("course") / "lecture")
    shutil.copy(Path(__file__).with_name("fixtures") / "_guide.qmd", folder / "slides/_lecture.qmd")
    for name, text in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        write(folder / name, text)
    with wave.open(str(folder / "slides/medios/corto.wav"), "wb") as clip:  # a player takes it too
        clip.setparams((1, 1, 8000, 0, "NONE", ""))
        clip.writeframes(bytes(800))
    edit(folder / "_quarto.yml", "    - apuntes.qmd", "    - atencion/index.qmd\n    - apuntes.qmd")
    hers = {"routes": {"Mía": ["aparte"]}, "repository": "github.com/docente/clase"}
    configure(folder / "_variables.yml", hers)
    return folder, run("gru-lecture", "render", cwd=folder)


@pytest.fixture
def site(built):
    return built[0] / "_site"


def test_a_second_deck_has_our_look_and_its_own_title_and_leaves_our_pages_alone(site, visit):
    other = visit(site / "atencion" / "index.html")
    assert other.page.title() == other.page.inner_text(".cover h1") == "La atención"
    assert not re.search("GRU|Recurrentes|Suárez", other.page.inner_text(".cover"))
    assert other.on_every_slide("badTeX", "smallText") == {}
    assert other.page.locator(".katex").count() > 0
    for name in "apuntes.html", "guia.html", "preguntas.txt":
        assert ("de las veces" in read(site / name), "otra clase" in read(site / name)) == (1, 0)


def test_what_paper_loses_is_named_and_every_tab_prints(built, site):
    warnings = [line for line in built[1].splitlines() if line.startswith("warning")]
    lost = [re.match("warning: «(.*)» is not whole in the PDFs", line)[1] for line in warnings]
    assert lost == ["Vídeo", "Larga", "Plegada"]
    text = " ".join(page.extract_text() for page in PdfReader(site / "diapositivas.pdf").pages)
    assert all(word in text for word in ("PRIMERA", "SEGUNDA", "SALIDA42", "Desaparece"))
    assert "PISTA" not in text


def test_pasted_tex_and_macros_are_drawn_offline_on_every_page(deck, visit, site):
    for page in deck, visit(site / "apuntes.html"), visit(site / "guia.html"):
        assert page.measure("badTeX") == []
    assert deck.show("alineado").locator(".katex-display").count() == 1
    assert "Estados" not in read(site / "guia.html")


def test_an_output_on_its_own_slide_keeps_the_margin_and_the_routes(deck):
    code, output = (deck.page.locator(f"#{name}") for name in ("aparte", "aparte-salida"))
    assert code.get_attribute("data-routes") == output.get_attribute("data-routes") == "mia"
    assert "SALIDA42" in deck.show("aparte-salida").locator(".slide-body").inner_text()
    deck.show("video")
    assert deck.page.locator("#video .slide-body").evaluate("b => b.scrollHeight <= b.clientHeight")


def test_the_article_shows_it_all_on_a_phone(visit, site):
    page = visit(site / "apuntes.html", **PHONE).page
    assert page.evaluate("Math.max(innerWidth, document.documentElement.scrollWidth)") == 390
    assert page.frame_locator("iframe").get_by_text("Incrustada").is_visible()
    assert page.get_attribute("video source", "src") == "slides/medios/corto.wav"
    weights = page.get_by_role("tab").evaluate_all(
        "t => t.map(e => getComputedStyle(e).fontWeight)"
    )
    assert weights == ["700", "400"]
    marker, code = (
        page.locator(f"#anotado pre {part}").first.bounding_box()
        for part in (".code-annotation-anchor", "code > span[id]")
    )
    assert marker["x"] + marker["width"] < code["x"] or marker["x"] > code["x"] + 100


@pytest.mark.slow
def test_moodle_gets_a_txt_whose_options_stay_text(site):
    assert read(site / "preguntas.txt") == read(site / "preguntas.gift")
    assert 'preguntas.txt"' in read(site / "index.html")
    assert "\n=[html]%50% de las veces\n~[html][html] es un" in read(site / "preguntas.txt")
    (question,) = parse_gift(site / "preguntas.txt")
    assert [(c["text"]["text"], c["isCorrect"]) for c in question["choices"]] == [
        ("%50% de las veces", True),
        ("[html] es un formato", False),
    ]


@pytest.mark.slow
def test_the_colab_link_waits_for_the_commit(built, site):
    assert "once slides/practice/practica.ipynb is committed" in built[1]
    assert "colab.research" not in read(site / "index.html")


@pytest.mark.slow
def test_each_step_towards_privacy_leaves_nothing_behind(built, tmp_path):
    folder = shutil.copytree(built[0], tmp_path / "lecture", symlinks=True)
    secrets = ["RESPUESTA", "PISTA", "DELATA", "clave.csv", "preguntas.", "guia.html", "solucion."]
    assert all(secret in published(folder) for secret in secrets)
    for prose, options in (True, ["--slides"]), (True, []), (False, ["--slides"]):
        configure(folder / "_variables.yml", {"publish_solutions": False, "publish_prose": prose})
        run("gru-lecture", "render", *options, cwd=folder)
        text = published(folder)
        assert [secret for secret in secrets if secret in text] == []
        assert ("PROSA-UNO" in text, "de las veces" in text) == (not options, True)


@pytest.mark.slow
def test_the_recipe_for_an_existing_quarto_site_copies_every_file(site, tmp_path):
    with zipfile.ZipFile(site / "clase-gru.zip") as archive:
        archive.extractall(tmp_path)
        names = archive.namelist()
    write(tmp_path / "_quarto.yml", recipe("publishing", "A Quarto site of yours", "yaml"))
    write(tmp_path / "index.qmd", "# Mi curso\n\n[La GRU](clase-gru/index.html)\n")
    run("quarto", "render", cwd=tmp_path)
    copies = {name: tmp_path / "_site" / name for name in names}
    assert [n for n, c in copies.items() if c.read_bytes() != (tmp_path / n).read_bytes()] == []
