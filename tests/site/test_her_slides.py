"""A lecturer's own block, written from Quarto's guide, with her look and her routes."""

import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from matplotlib.image import imsave
from pypdf import PdfReader

from browsing import PHONE
from support import commit_all, configure, copy_lecture, edit, parse_gift, read, run, write

FIELDS = {
    "title": "Mi *clase*",
    "subtitle": "Tema 4",
    "lecturer": "Docente A",
    "course": "Mi curso",
    "contact": "docente@example.org",
    "repository": "https://github.com/docente/clase.git",
    "routes": {"Mía ñ": ["agenda", "pausa", "ya-no-existe", "bloque-1"]},
    "publish_solutions": False,
}
SECRETS = ["RESPUESTA-", "PIE-DE-", "Lo que digo", "12321", "Error habitual"]
QUESTIONS = ["en-columna", "expresion", "abierta"]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = copy_lecture(tmp_path_factory.mktemp("hers") / "lecture")
    slides = folder / "slides"
    shutil.copy(Path(__file__).with_name("fixtures") / "_her.qmd", slides)
    blocks = ["_equations", "_0-opening", "_her", "_1-lstm"]
    write(
        slides / "_lecture.qmd", "".join(f"{{{{< include /slides/{b}.qmd >}}}}\n\n" for b in blocks)
    )
    (slides / "img").mkdir()
    for name in "cuadro", "secreta", "logo":
        imsave(slides / "img" / f"{name}.png", [[[0, 0.3, 0.6]] * 900] * 900)
    write(slides / "mia.bib", "@book{mia2020, author={Autora, Una}, title={Libro}, year={2020}}\n")
    edit(folder / "_quarto.yml", "slides/references.bib", "[slides/references.bib, slides/mia.bib]")
    configure(folder / "_variables.yml", FIELDS)
    brand = 'color: {palette: {azul: "#036"}, primary: azul}\nlogo: {medium: slides/img/logo.png}\n'
    write(folder / "_brand.yml", brand)
    write(slides / "practice" / "practica.ipynb", "{}")  # as from an earlier render
    commit_all(folder)
    return folder, run("gru-lecture", "render", cwd=folder)


@pytest.fixture
def site(built):
    """Her full copy."""
    return built[0] / "_build" / "lecturer"


def test_the_build_warns_by_title_and_of_nothing_else(built):
    warnings = [line for line in built[1].splitlines() if line.startswith("warning")]
    assert len(warnings) == 3, warnings
    for said in (
        "«Demasiado texto» does not fit",
        '«Lista y pausa»: minutes="mucho"',
        "ya-no-existe",
    ):
        assert any(said in line for line in warnings)


def test_her_slides_pass_the_checks_that_ours_do(deck):
    assert list(deck.on_every_slide("overflow")) == ["desborda"]
    assert deck.on_every_slide("smallText", "badTeX") == {}
    assert deck.page.inner_text("#pasos h2") == "Código por pasos"  # a title right after a cell
    assert deck.page.evaluate("[...document.images].every(image => image.naturalWidth)")


def test_a_rule_starts_a_slide_and_a_pause_waits(deck):
    assert "sin título" not in deck.show("imagen").inner_text()
    assert deck.press("PageDown").inner_text().strip() == "Una diapositiva sin título."
    shown = [deck.press("PageDown").locator(".fragment.visible").count() for _ in range(4)]
    assert (shown, deck.current()) == ([0, 1, 2, 3], "pausa")


def test_tabs_footnotes_and_references(deck, visit, site):
    article = visit(site / "apuntes.html", **PHONE).page
    for page in deck.show("pestanas"), article.locator("#pestanas"):
        assert "la segunda" not in page.inner_text()
        page.get_by_text("Otra", exact=True).click()
        assert "la segunda" in page.inner_text()
    remarks = deck.show("avisos").inner_text()
    assert ("Su nota al pie" in remarks, "PIE-DE-NOTA" in remarks) == (True, False)
    assert "Véase la Tabla\xa01." in deck.page.locator("#avisos .notes").text_content()
    for text in deck.show("tabla").inner_text(), article.locator("#tabla").inner_text():
        assert "La Tabla 1 y la Figura 1 siguen a Autora (2020)" in text.replace("\xa0", " ")
    assert article.evaluate("[...document.images].every(image => image.naturalWidth)")
    assert article.evaluate("document.documentElement.scrollWidth") == 390
    assert ". . ." not in article.content()


def test_a_hidden_slide_is_nowhere(site):
    assert [
        page for page in site.rglob("*.html") if "EXAMEN" in read(page) or "#/examen" in read(page)
    ] == []
    assert len(list(site.glob("slides/*_files/figure-*/*"))) == 1


def test_an_answer_waits_whatever_the_layout(deck):
    for slide in QUESTIONS:
        deck.page.evaluate("id => { location.hash = `#/${id}`; }", slide)
        deck.page.wait_for_selector(f"#{slide}.present")
        assert not any(secret in deck.page.inner_text(f"#{slide}") for secret in SECRETS)
        assert "RESPUESTA-" in deck.press("PageDown").inner_text()
    counts = [
        deck.page.locator(f"#{slide} .options ol > li").count()
        for slide in [*QUESTIONS, "encuesta"]
    ]
    assert counts == [3, 2, 0, 2]


def test_the_guide_has_every_question_whole_and_every_slide_timed(visit, site):
    guide = visit(site / "guia.html").page
    asked = guide.locator(".asked").all_inner_texts()
    for text, parts in zip(
        asked,
        [
            ("Cho et\xa0al. (2014)", "PIE-DE-RESPUESTA"),
            ("111 * 111", "12321"),
            ("Explícalo", "-TRES"),
            ("LSTM",),
        ],
        strict=True,
    ):
        assert all(part in text for part in parts), text
        assert "nil" not in text
    rows = dict(row.split("\t")[:2] for row in guide.locator(".plan tr:has(a)").all_inner_texts())
    assert (rows["Una imagen sola"], rows["Lista y pausa"], rows["(sin título)"]) == (
        "2,5",
        "1",
        "1",
    )
    assert "Lee la oración" in guide.locator(".cue").first.inner_text()


def test_blocks_are_numbered_as_they_come_and_her_route_is_offered(deck, visit, site):
    assert deck.show("bloque-1").locator("h1").inner_text() == "Bloque 2: De LSTM a GRU"
    assert deck.show("agenda").locator(".entry strong").all_inner_texts() == [
        "1. Mi propio tema",
        "2. De LSTM a GRU",
    ]
    link = visit(site / "index.html").page.get_by_role("link", name="Mía ñ").evaluate("a => a.href")
    assert link.endswith("?ruta=mia-n")
    route = ["title-slide", "agenda", "mi-propio-tema", "pausa", "bloque-1", "celda-lstm"]
    route += ["lstm", "mapa"]
    assert visit(link).page_through() == route


def test_her_look_reaches_everything(visit, site, deck):
    pages = [
        visit(site / f"{name}.html").page for name in ("index", "apuntes", "guia", "formulario")
    ]
    for page in deck.page, *pages:
        top = page.locator(".masthead, .cover")
        assert all(
            FIELDS[key] in top.inner_text() for key in ("title", "subtitle", "lecturer", "course")
        )
        assert FIELDS["title"] in page.title()
        assert top.locator(".logo").evaluate("logo => logo.naturalWidth") == 900
        assert (
            top.evaluate("top => getComputedStyle(top).getPropertyValue('--accent')") == "#003366"
        )
    assert deck.accessibility() == []  # her dark colour is lightened on the dark cover
    assert pages[0].locator("a[href='mailto:docente@example.org']").count() == 1
    for pdf in site.glob("*.pdf"):
        assert "DocenteA" in "".join(PdfReader(pdf).pages[0].extract_text().split())
    head = "".join(json.loads(read(site / "practica.ipynb"))["cells"][0]["source"])
    assert all(part in head for part in ("Mi &#42;clase&#42;", "Docente A", "#003366", "image/png"))


def test_the_colab_link_names_a_file_of_her_repository(visit, site, built):
    link = (
        visit(site / "index.html").page.get_by_role("link", name="en Colab").get_attribute("href")
    )
    name = link.removeprefix("https://colab.research.google.com/github/docente/clase/blob/main/")
    assert read(built[0] / name) == read(site / "practica.ipynb")


def pdf_text(file):
    return "".join(page.extract_text() for page in PdfReader(file).pages)


@pytest.mark.slow
def test_nothing_published_holds_an_answer_or_a_note(built, site, tmp_path):
    assert "RESPUESTA-UNO" in pdf_text(site / "diapositivas.pdf")
    assert "PIE-DE-NOTA" not in pdf_text(site / "diapositivas.pdf")
    with zipfile.ZipFile(built[0] / "_site" / "clase-gru.zip") as archive:
        archive.extractall(tmp_path)
    assert "«Demasiado texto»" in run("gru-lecture", "render", "--slides", cwd=built[0])
    published = [
        *(built[0] / "_site").rglob("*.*"),
        *(built[0] / "_build/site").rglob("*.*"),
        *tmp_path.rglob("*.*"),
    ]
    assert {"secreta.png", "guia.html", "preguntas.gift", "preguntas.txt"}.isdisjoint(
        file.name for file in published
    )
    assert "cuadro.png" in {file.name for file in published}
    for file in published:
        if file.suffix in (".html", ".pdf", ".json", ".xml"):
            text = pdf_text(file) if file.suffix == ".pdf" else read(file)
            assert [secret for secret in SECRETS if secret in text] == [], file
    assert "RESPUESTA-UNO" in read(site / "slides" / "index.html")


@pytest.mark.slow
def test_another_parser_reads_the_quiz(site):
    first, second, *essays = parse_gift(site / "preguntas.gift")
    choices = [(re.sub("<.*?>", "", c["text"]["text"]), c["isCorrect"]) for c in first["choices"]]
    assert choices == [("uno", False), ("dos", True), ("tres = {3}", False)]
    assert "Cho et\xa0al. (2014)" in first["globalFeedback"]["text"]
    assert "111 * 111" in second["stem"]["text"]
    assert "12321" not in second["stem"]["text"]
    assert [essay["type"] for essay in essays] == ["Essay", "Essay"]
