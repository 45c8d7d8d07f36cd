"""Every slide, measured in a real browser."""

import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from browsing import PHONE
from gru_lecture.figures.accents import accents, contrast
from gru_lecture.site.pages import parse
from support import ROOT, read, serve

MARKED = """slide => [...slide.querySelectorAll(".options li")]
    .map((option, k) => getComputedStyle(option).boxShadow === "none" ? "" : "ABCD"[k]).join("")"""
SHOWING = """() => {
    const slide = Reveal.getCurrentSlide();
    const shows = (part) => part.checkVisibility({ visibilityProperty: true });
    const shapes = [...slide.querySelectorAll(".drawing svg :is(path, text)")].map(shows);
    return [slide.id, slide.innerText, shapes.map(Number).join("")];
}"""


def test_the_cover_has_a_picture_and_each_block_asks_on_a_sentence(same_deck):
    assert same_deck.page.locator("#title-slide .picture svg").count() == 1
    blocks = same_deck.page.locator("section.divider[id^=bloque]").all()
    assert len(blocks) == 6
    for slide in blocks:
        assert "¿" in slide.text_content()
        assert slide.locator(".sentences").count() == 1


@pytest.mark.parametrize("primary", ["#7a0019", "#e9c46a", "#fff3b0", "#0077b6", "#ff8200"])
def test_the_cover_has_the_institutions_own_colour(primary):
    assert accents(primary)["title-band"] == primary


@given(st.binary(min_size=3, max_size=3))
@example(bytes.fromhex("00a651"))  # too dark to read on ink, and too light for white text
def test_the_cover_is_legible_in_any_colour(channels):
    shades = accents(f"#{channels.hex()}")
    assert contrast("#ffffff", shades["cover"]) >= 4.5
    assert contrast(shades["subtitle"], shades["cover"]) >= 4.5
    assert contrast(shades["title"], shades["title-band"]) >= 4.5


def test_a_clicker_walks_the_real_route_and_each_click_shows_something(visit, site):
    deck = visit(f"{(site / 'slides' / 'index.html').as_uri()}?ruta=90")
    route = deck.ids("section[data-routes~='90']")
    previous, drawn = None, {}
    while deck.current() != route[-1]:
        deck.press("PageDown")
        slide, text, shapes = deck.page.evaluate(SHOWING)
        assert (slide, text, shapes) != previous, f"a click does nothing in {slide}"
        previous = (slide, text, shapes)
        drawn.setdefault(slide, set()).add(shapes)
    assert [*drawn] == route
    staged = deck.ids("section[data-routes~='90']:has(svg .fragment)")
    assert len(staged) >= 8
    assert [slide for slide in staged if len(drawn[slide]) < 2] == []


def test_nothing_overflows_and_all_reads_from_the_back_row(same_deck):
    assert same_deck.on_every_slide("overflow", "smallText") == {}


def test_nothing_overflows_on_an_old_projector(visit, site):
    assert visit(site / "slides" / "index.html", size=(1024, 768)).on_every_slide("overflow") == {}


def test_the_measurements_notice_faults(deck):
    deck.show("clasificador").locator("pre code").evaluate("code => code.append('x'.repeat(200))")
    assert deck.measure("overflow")
    body = deck.show("agenda").locator(".slide-body")
    body.evaluate("body => body.innerHTML += '<p style=\"font-size: 30px; height: 900px\">$x$</p>'")
    assert all(map(deck.measure, ["overflow", "smallText", "badTeX"]))


@pytest.mark.chromium  # Firefox does not report what it loads from file://
def test_it_works_from_a_file_and_is_light(same_deck):
    assert same_deck.on_every_slide("badTeX") == {}
    files = {Path(url2pathname(urlsplit(address).path)) for address in same_deck.loaded}
    assert {"index.html", "katex.min.js", "widget-data.js"} <= {file.name for file in files}
    assert sum(file.stat().st_size for file in files) <= 3_000_000


def test_it_works_under_a_sub_path(visit, site):
    with serve(site.parent) as address:
        deck = visit(f"{address}/_site/slides/index.html")
        assert deck.on_every_slide("badTeX") == {}
    assert all(url.startswith(f"{address}/_site/") for url in deck.loaded)


def test_it_is_accessible(deck, visit):
    assert deck.page.get_attribute("html", "lang") == "es"
    figures = deck.page.locator(".slides :is(img, .drawing > svg, [data-widget] > svg)").all()
    assert len(figures) > 20
    for figure in figures:
        alt = figure.get_attribute("aria-label") or figure.get_attribute("alt")
        assert re.search(r"\b(el|la|los|las|de|un|una)\b", alt, re.IGNORECASE)
    assert deck.accessibility() == []

    # The print view lays out every slide at once. A planted fault shows that axe reads them.
    whole = visit(deck.page.url.split("#")[0] + "?print-pdf")
    whole.page.wait_for_selector(".pdf-page")
    whole.page.locator("section").evaluate_all(
        "all => all.forEach(slide => { slide.hidden = false; slide.ariaHidden = null; })"
    )
    # Under the chalkboard's transparent canvas, axe would measure no contrast at all.
    whole.page.locator("#notescanvas, #chalkboard").evaluate_all("all => all.map(e => e.remove())")
    whole.page.locator("#jacobiano h2").evaluate("title => title.style.color = '#eee'")
    (planted,) = whole.accessibility()
    assert "La derivada completa" in planted


def test_menu_and_chalkboard_open(deck):
    deck.page.keyboard.press("b")
    deck.page.wait_for_selector("#chalkboard", state="visible")
    deck.page.keyboard.press("b")
    deck.page.keyboard.press("m")
    menu = deck.page.locator(".slide-menu.active").text_content()
    assert all(text in menu for text in ("Copiar el estado", "Herramientas", "Pizarra"))
    assert not re.search("Slide|View|Toggle|Help", menu)


def test_a_phone_keeps_the_figures_also_when_turned(visit, site, same_deck):
    deck = visit(site / "slides" / "index.html", **PHONE)
    page = deck.page
    page.wait_for_selector(".scroll-page")
    for slide, widths in same_deck.on_every_slide("figureWidths").items():  # on a projector
        page.locator(f".scroll-page:has(#{slide})").evaluate("page => page.scrollIntoView()")
        figures = page.locator(f"#{slide} .drawing svg")
        assert figures.evaluate_all("all => all.map(svg => svg.clientWidth)") == widths, slide
    page.set_viewport_size({"width": 844, "height": 390})
    page.wait_for_selector(".scroll-page", state="detached")
    deck.show("etiquetador").get_by_role("textbox").fill("Hola")
    assert page.locator("[data-model=forward] [data-token]").count() == 1
    assert deck.measure("badTeX") == []


def test_answers_wait_for_a_click(deck):
    for question in deck.page.locator("section.question").all():
        deck.show(question.get_attribute("id"))
        deck.page.evaluate("Reveal.navigateFragment(-1)")
        assert question.locator(".options li").count() >= 3
        assert question.locator(".answer:visible").count() == 0
        assert not question.locator(".cell-output-stdout").is_visible()
        assert question.evaluate(MARKED) == ""
        deck.page.keyboard.press("PageDown")
        assert question.locator(".answer:visible").count() == 1
        while not question.locator(".answer[data-right]").is_visible():  # one worked in steps
            assert question.evaluate(MARKED) == ""
            assert deck.press("PageDown").get_attribute("id") == question.get_attribute("id")
        bold = question.locator(".answer strong").all_inner_texts()
        assert f"{question.evaluate(MARKED)}." in bold


def test_every_work_that_is_cited_is_listed(site):
    pages = [parse(site / name) for name in ("slides/index.html", "apuntes.html")]
    cited = set()
    for page in pages:
        for citation in page.select("[data-cites]"):
            cited.update(citation["data-cites"].split())
    assert cited == set(re.findall(r"@\w+\{(\w+),", read(ROOT / "slides" / "references.bib")))
    for page in pages:
        listed = [entry["id"].removeprefix("ref-") for entry in page.select(".csl-entry")]
        assert sorted(listed) == sorted(cited)
