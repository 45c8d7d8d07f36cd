"""The article for a student with a screen reader, a keyboard, a tablet, zoom or a printer."""

import io
import re

import pytest
from PIL import Image, ImageStat
from pypdf import PdfReader

from browsing import PHONE, Visit, squeezed
from gru_lecture.experiments.charts import describe_charts
from gru_lecture.site.figures import read_manifest
from support import ROOT

CHARTS = """parametros experimento exactitud-parametros comparacion-justa alcance etiquetado
    velocidad normas laboratorio-distancia laboratorio-dentro"""


@pytest.fixture(scope="module")
def on_a_tablet(browser, site):
    return Visit(browser, site / "apuntes.html", **PHONE | {"size": (1024, 768)})


@pytest.fixture
def article(on_a_tablet):
    on_a_tablet.page.set_viewport_size({"width": 1024, "height": 768})
    on_a_tablet.page.get_by_role("searchbox").fill("")
    on_a_tablet.page.locator("details").evaluate_all("all => all.forEach(box => box.open = false)")
    for visit in on_a_tablet.lend():
        yield visit.page


def unfold(article):
    """Open the further reading and the predictions' answers."""
    folds = article.locator("details.further, details.outcome")
    folds.evaluate_all("all => all.forEach(box => box.open = true)")


def describe_figure(section):
    """What a screen reader says of its figure: a prediction's is described with its answer."""
    label = section.locator("svg[role=img]").get_attribute("aria-label")
    return "".join(section.locator(".outcome > .visually-hidden").all_text_contents()) or label


def test_every_plot_has_a_finding_and_a_table(results):
    plots = set()
    for group, entry in read_manifest(ROOT / "figures" / "manifest.json").items():
        if group.endswith(".plots"):
            plots.update(name.removesuffix(".svg") for name in entry["files"])
    assert plots < set(describe_charts(results))


def test_a_chart_says_what_was_found_and_offers_its_numbers(article, results):
    unfold(article)
    for name in CHARTS.split():
        section = article.locator(f"#{name}")
        assert re.search(r"\. .*\d", describe_figure(section))
        section.get_by_text("Datos del gráfico").press("Enter")
        assert section.locator("details.folded").get_by_role("cell").count() >= 4
    finding = describe_charts(results)["tagging-accuracy"]["finding"]
    assert finding in describe_figure(article.locator("#etiquetado"))
    assert article.locator(".drawing > svg > :not(g[aria-hidden])").count() == 0


@pytest.mark.parametrize(
    "widget, value, said, header",
    [
        ("cell", "0", "El estado nuevo es 0,77", "Estado nuevo"),
        ("parameters", "2", "1\xa0187\xa0650 parámetros", "Embedding"),
        ("tagger", "Los quiero mucho", "«Los» es determinante para la GRU", "quiero"),
    ],
)
def test_a_widget_announces_its_result_beside_its_controls(article, widget, value, said, header):
    article.set_viewport_size({"width": 640, "height": 360})  # a laptop at 200%
    unfold(article)
    root = article.locator(f"[data-widget={widget}]")
    control = root.locator("input").first
    control.fill(value)
    control.scroll_into_view_if_needed()
    result = root.get_by_role("status").filter(has_text=said)
    result.wait_for()
    for box in result.bounding_box(), control.bounding_box():
        assert -1 <= box["y"] <= 361 - box["height"]
    assert root.get_by_role("table").locator("th", has_text=header).count() > 0


def test_a_reader_builds_the_cell_and_is_not_told_the_solution(article):
    article.set_viewport_size({"width": 390, "height": 844})
    build = article.locator("[data-widget=build]")
    assert build.get_by_role("columnheader").all_text_contents() == ["Palabra", "Propone"]
    button = build.get_by_role("button", name="Siguiente")
    for attempt in "Primer", "Segundo", "Segundo", "Tercer":
        button.tap()
        build.get_by_role("status").filter(has_text=f"{attempt} intento").wait_for()
        text, turn = build.locator(".steps").bounding_box(), button.bounding_box()
        assert abs(text["y"] - turn["y"]) < 400  # on one screen
    conclusion = article.locator("#mezcla").get_by_text("Hay que elegir en cada palabra")
    assert not conclusion.is_visible()
    article.locator("#mezcla").get_by_text("Ver la respuesta").tap()
    assert conclusion.bounding_box()["y"] > build.locator(".strip").bounding_box()["y"]


def test_a_link_unfolds_an_extra_section_but_not_its_answer(article):
    assert not article.is_visible("#error-ultimo .options")
    article.evaluate("location.hash = 'error-ultimo'")
    article.wait_for_selector("#error-ultimo .options")
    assert not article.is_visible("#error-ultimo .answer")


def test_the_right_option_is_marked_once_the_answer_is_unfolded(article):
    def marked(section):
        options = article.locator(f"#{section} .options li")
        shadows = options.evaluate_all("all => all.map(li => getComputedStyle(li).boxShadow)")
        return [letter for letter, shadow in zip("ABCD", shadows, strict=True) if shadow != "none"]

    assert marked("pregunta-borrar") == []
    article.locator("#pregunta-borrar summary").last.click()
    assert marked("pregunta-borrar") == ["B"]
    assert marked("pregunta-formas") == []


def test_a_prediction_shows_its_figure_unsolved_until_the_reader_asks(article):
    def showing():
        parts = section.get_by_text("¿está o están?"), section.locator(".after-answer text").first
        return [part.is_visible() for part in (*parts, section.locator(".takeaway"))]

    section = article.locator("#concordancia")
    assert showing() == [True, False, False]
    section.get_by_text("Ver la respuesta").click()
    assert showing() == [False, True, True]
    assert article.locator("details + details").count() == 0


def test_back_finds_the_folds_and_the_place_as_they_were_left(visit, site):
    page = visit(site / "apuntes.html", **PHONE).page
    unfold(page)
    link = page.locator("#ecuaciones-clave").get_by_role("link", name="formulario")
    link.scroll_into_view_if_needed()
    opened, top = page.locator("details[open]").count(), link.bounding_box()["y"]
    link.tap()
    page.wait_for_url("**/formulario.html")
    page.go_back()
    assert page.locator("details[open]").count() == opened
    is_back = "([link, top]) => Math.abs(link.getBoundingClientRect().top - top) < 30"
    page.wait_for_function(is_back, arg=[link.element_handle(), top])
    page.goto(f"{page.url}?otra-visita")
    assert page.locator("details[open]").count() == 0


@pytest.mark.chromium
def test_in_forced_colours_figures_and_widgets_keep_their_own_ground(article):
    article.emulate_media(forced_colors="active", color_scheme="dark")
    for part in "#celda .drawing > svg", "[data-widget=build]", "[data-widget=tagger]":
        grey = Image.open(io.BytesIO(article.locator(part).screenshot())).convert("L")
        assert ImageStat.Stat(grey).median[0] > 200
        assert grey.getextrema()[0] < 80
    article.emulate_media(forced_colors="none", color_scheme="light")


@pytest.mark.parametrize("name, text", [("mapa", "candidato"), ("lstm", "olvido")])
def test_an_enlarged_figure_keeps_the_point_and_opens_by_keyboard(article, name, text):
    page = article
    figure = page.locator(f"#{name} .drawing").first  # that of `lstm` has a height of its own
    for width, height in (390, 844), (1180, 820):
        page.set_viewport_size({"width": width, "height": height})
        label = figure.locator("text:visible", has_text=text).first
        label.evaluate("label => label.scrollIntoView({block: 'center'})")
        small = label.bounding_box()
        x, y = small["x"] + small["width"] / 2, small["y"] + small["height"] / 2
        page.touchscreen.tap(x, y)
        page.wait_for_selector(f"#{name} .large")
        large = label.bounding_box()
        assert large["width"] > 1.5 * small["width"]
        assert large["x"] < x < large["x"] + large["width"]
        assert large["y"] < y < large["y"] + large["height"]
        page.locator(f"#{name}").get_by_role("button", name="Ampliar").first.press("Enter")
        assert page.locator(".large").count() == 0


def search(article, text):
    article.get_by_role("searchbox").fill(text)
    return article.locator("#TOC a:visible").evaluate_all("all => all.map(a => a.hash.slice(1))")


def test_the_search_finds_what_a_section_shows_and_nothing_else(article):
    def found(text):
        return set(search(article, text))

    assert found("ÉPOCA") == found("epoca") > {"entrenamiento", "experimento"}
    assert found("tamano") == found("tamaño") > {"calculadora"}
    assert found("actualizacion") == found("actualizaciones") > {"actualizacion"}
    assert found("compu") >= found("las compuertas") > {"mapa"}
    assert "estado-final" not in found("GRU") > {"mapa", "bidireccional"}
    assert "parametros" not in found("reset") > {"reset", "celda"}
    assert "celda" not in found("h_n") > {"pregunta-formas", "capas"}
    assert "celda" in found("z_t")
    assert found("canvas") == found("textcolor") == found("qq:ww^ ~*+zzz") == set()
    assert "Ninguna sección" in article.inner_text("#TOC")
    assert len(found("")) == len(found("de la")) >= article.locator("section.level2").count()


@pytest.mark.parametrize(
    "words, section",
    [
        ("desvanecimiento del gradiente", "gradiente"),
        ("redes bidireccionales", "bidireccional"),
        ("estados ocultos", "concordancia"),
        ("embeddings", "clasificador"),
        ("GRUs", "celda"),
        ("concordancia", "concordancia"),
        ("GRU vs LSTM", "gru-lstm"),
        ("empaq", "modelo-forward"),
        ("fórmulas", "ecuaciones-clave"),  # a synonym
        ("puerta de olvido", "lstm"),
        ("vanishing gradient", "gradiente"),
        ("jacobiano", "jacobiano"),  # which only its id says
        ("actualización", "actualizacion"),
        ("diferencia entre GRU y LSTM", "gru-lstm"),  # a word that only asks
        ("diferencia entre GRU y LSTM", "mapa"),
        ("qué significa reset", "reset"),
        ("concordansia", "concordancia"),  # a misspelling
        ("perplejidad según mi profesora", "trampa"),  # words that no section holds
    ],
)
def test_the_search_puts_first_the_sections_that_teach_it(article, words, section):
    assert section in search(article, words)[:5]


@pytest.mark.chromium
def test_the_printed_article_holds_the_answers_and_leaves_no_heading_behind(article, on_a_tablet):
    pages = PdfReader(io.BytesIO(article.pdf(prefer_css_page_size=True))).pages
    texts = [page.extract_text() for page in pages]
    longest = max(article.locator("pre code > span").all_text_contents(), key=len)
    for part in on_a_tablet.an_answer(), longest, "Entrenamientos que aprenden", "Tercer intento":
        assert squeezed(part) in squeezed("".join(texts))
    assert squeezed("el plural llegó hasta el verbo") in squeezed("".join(texts))  # that stage's
    assert article.locator("details[open]").count() == 0
    headings = {*map(squeezed, article.locator("h1, h2, summary").all_text_contents())}
    after_the_contents = [text for text in texts[3:] if text]
    assert not headings & {squeezed(text.splitlines()[-1]) for text in after_the_contents}


def test_mentions_are_links_and_the_guide_keeps_its_header(article, visit, lecturer):
    guide = visit(lecturer / "guia.html", size=(1024, 768)).page
    unfold(article)
    article.locator("#gradiente").get_by_role("link", name="otros términos").click()
    assert article.url.endswith("#jacobiano")
    assert guide.locator("a[href='apuntes.html#jacobiano']").count() == 1
    assert search(guide, "discutirlo en parejas")  # which only a cue says
    broken = "all => all.filter(a => !document.getElementById(decodeURI(a.hash.slice(1)))).length"
    for page in article, guide:
        assert page.locator("a[href^='#']").evaluate_all(broken) == 0
    for width, height in (1024, 768), PHONE["size"]:
        guide.set_viewport_size({"width": width, "height": height})
        guide.locator(".plan tr").last.evaluate("row => row.scrollIntoView({block: 'end'})")
        assert guide.locator(".plan thead th").first.bounding_box()["y"] >= -1


def read_alternatives(pdf):
    """The texts that a PDF's tags give a screen reader in place of pictures and formulas."""
    root = PdfReader(pdf).root_object
    assert root["/MarkInfo"]["/Marked"]
    found, pending = [], [root["/StructTreeRoot"]]
    while pending:
        node = pending.pop().get_object()
        if isinstance(node, list):
            pending += node
        elif isinstance(node, dict):
            if "/Alt" in node:
                found.append(node["/Alt"])
            if "/K" in node:
                pending.append(node["/K"])
    return found


def test_the_pdfs_tags_say_each_figure_and_formula_in_spanish(site, visit):
    drawn = ":is(.katex, svg[role=img]):not([aria-hidden=true]:not(section) *):visible"
    sheet = visit(site / "formulario.html").page
    said = read_alternatives(site / "formulario.pdf")
    assert len(said) == sheet.locator(drawn).count()
    (gru,) = [text for text in said if text.startswith("r sub t base igual sigma")]
    assert len(gru.split(". ")) == 4
    assert "h tilde sub t base igual tangente hiperbólica" in gru

    slides = read_alternatives(site / "diapositivas.pdf")
    paper = visit(f"{(site / 'slides' / 'index.html').as_uri()}?print-pdf").page
    paper.wait_for_selector(".pdf-page")
    assert len(slides) == paper.locator(drawn).count()
    assert any("vía directa" in text for text in slides)
    assert [text for text in said + slides if re.search(r"^\W*$|\\|\bleft\b", text)] == []
    handout = read_alternatives(site / "diapositivas-sin-respuestas.pdf")
    paper = visit(f"{(site / 'slides' / 'index.html').as_uri()}?print-pdf&sin-respuestas").page
    paper.wait_for_selector(".pdf-page")
    assert len(slides) > len(handout) == paper.locator(drawn).count()
    assert not any("Naive Bayes" in text for text in handout)  # a chart's text gives its finding
