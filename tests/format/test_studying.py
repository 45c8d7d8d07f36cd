"""The article for a student with a screen reader, a keyboard, a tablet, zoom or a printer."""

import io
import re

import pytest
from PIL import Image, ImageStat
from pypdf import PdfReader

from browsing import PHONE
from gru_lecture.experiments.charts import describe_charts
from gru_lecture.experiments.tagging.findings import lead
from gru_lecture.site.figures import read_manifest
from support import ROOT

CHARTS = """parametros experimento exactitud-parametros comparacion-justa alcance etiquetado
    velocidad normas compuerta-aprendida laboratorio-distancia laboratorio-distractores"""


@pytest.fixture
def article(visit, site):
    return visit(site / "apuntes.html", size=(1024, 768)).page


def test_every_plot_has_a_finding_and_a_table(results):
    plots = {
        name.removesuffix(".svg")
        for group, entry in read_manifest(ROOT / "figures" / "manifest.json").items()
        for name in entry["files"]
        if group.endswith(".plots")
    }
    assert plots < set(describe_charts(results))


def test_a_chart_says_what_was_found_and_offers_its_numbers(article, results):
    for name in CHARTS.split():
        section = article.locator(f"#{name}")
        assert re.search(r"\. .*\d", section.locator("svg[role=img]").get_attribute("aria-label"))
        section.get_by_text("Datos del gráfico").press("Enter")
        assert section.locator("details").get_by_role("cell").count() >= 6
    assert lead(results) in article.get_attribute("#etiquetado svg", "aria-label")
    assert article.locator(".drawing > svg > :not(g[aria-hidden])").count() == 0


@pytest.mark.parametrize(
    "widget, value, said, header",
    [
        ("cell", "0", "El estado nuevo es 0,77", "Estado nuevo"),
        ("memory", "0", "queda el 100,0", "GRU, con z fijada a mano"),
        ("parameters", "2", "1\xa0187\xa0650 parámetros", "Embedding"),
        ("tagger", "La quiero mucho", "«La» es determinante para la GRU", "quiero"),
        ("tagger-gates", "Ayer llovió", "«llovió» es", "Reset hacia atrás"),
    ],
)
def test_a_widget_announces_its_result_beside_its_controls(
    visit, site, widget, value, said, header
):
    page = visit(site / "apuntes.html", size=(640, 360)).page  # a laptop at 200%
    root = page.locator(f"[data-widget={widget}]")
    (control := root.locator("input").first).fill(value)
    control.scroll_into_view_if_needed()
    (result := root.get_by_role("status").filter(has_text=said)).wait_for()
    for box in result.bounding_box(), control.bounding_box():
        assert -1 <= box["y"] <= 361 - box["height"]
    assert root.get_by_role("table").locator("th", has_text=header).count() > 0


def test_an_enlarged_figure_keeps_the_point_and_opens_by_keyboard(visit, site):
    for size in (390, 844), (1180, 820):
        page = visit(site / "apuntes.html", **PHONE | {"size": size}).page
        label = page.locator("#mapa svg text", has_text="reset")
        label.evaluate("label => label.scrollIntoView({block: 'center'})")
        small = label.bounding_box()
        x, y = small["x"] + small["width"] / 2, small["y"] + small["height"] / 2
        page.touchscreen.tap(x, y)
        page.wait_for_selector("#mapa .large")
        large = label.bounding_box()
        assert large["width"] > 1.5 * small["width"]
        assert large["x"] < x < large["x"] + large["width"]
        assert large["y"] < y < large["y"] + large["height"]
    page.locator("#mapa").get_by_role("button", name="Ampliar").press("Enter")
    assert page.locator(".large").count() == 0


def test_the_search_finds_what_a_section_shows_and_nothing_else(article):
    def found(text):
        article.get_by_role("searchbox").fill(text)
        links = article.locator("#TOC li li a:visible")
        return set(links.evaluate_all("all => all.map(a => a.hash.slice(1))"))

    assert found("ÉPOCA") == found("epoca") > {"entrenamiento", "experimento"}
    assert found("tamano") == found("tamaño") > {"parametros"}
    assert "una-direccion" not in found("GRU") > {"mapa", "dos-direcciones"}
    assert "parametros" not in found("reset") > {"reset", "celda"}
    assert "ecuaciones" not in found("h_n") > {"pregunta-formas", "capas"}
    assert "ecuaciones" in found("z_t")
    assert found("canvas") == found("textcolor") == set()  # in a figure's code, and in TeX
    assert "Ninguna sección" in article.inner_text("#TOC")


@pytest.mark.chromium
def test_the_printed_article_holds_the_answers_and_whole_lines(article):
    pages = PdfReader(io.BytesIO(article.pdf(prefer_css_page_size=True))).pages
    text = "".join("".join(page.extract_text().split()) for page in pages)
    for part in "llegapordoscaminos", "lengths),labels)", "medianadelasejecuciones":
        assert part in text
    assert article.locator("details[open]").count() == 0


def test_mentions_are_links_and_the_guide_keeps_its_header(article, visit, site):
    guide = visit(site / "guia.html", size=(1024, 768)).page
    article.locator("#gradiente").get_by_role("link", name="el apéndice").click()
    assert article.url.endswith("#jacobiano")
    assert guide.locator("a[href='apuntes.html#jacobiano']").count() == 1
    broken = "all => all.filter(a => !document.getElementById(decodeURI(a.hash.slice(1)))).length"
    for page in article, guide:
        assert page.locator("a[href^='#']").evaluate_all(broken) == 0
    for page in guide, visit(site / "guia.html", **PHONE).page:
        page.locator(".plan tr").last.evaluate("row => row.scrollIntoView({block: 'end'})")
        assert page.locator(".plan thead th").first.bounding_box()["y"] >= -1


@pytest.mark.chromium
def test_the_pdfs_are_tagged_and_have_no_dark_page(site, visit):
    for pdf in site.glob("*.pdf"):
        assert PdfReader(pdf).root_object["/MarkInfo"]["/Marked"]
    assert (site / "diapositivas.pdf").read_bytes().count(b"/Alt ") > 30  # each figure's text
    page = visit(f"{(site / 'slides' / 'index.html').as_uri()}?ruta=60&print-pdf").page
    page.wait_for_selector(".pdf-page")
    page.emulate_media(media="print")
    for name in "title-slide", "bloque-1", "cierre":
        picture = Image.open(io.BytesIO(page.locator(f".pdf-page:has(#{name})").screenshot()))
        assert 230 < ImageStat.Stat(picture.convert("L")).mean[0] < 254
