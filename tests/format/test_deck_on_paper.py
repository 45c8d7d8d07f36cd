"""The deck in the browser's own printing, and in reveal.js's print view."""

import io

import pytest
from PIL import Image, ImageStat

from browsing import deck_address, printed, squeezed
from gru_lecture.site.pages import parse
from gru_lecture.site.places import DECK

pytestmark = pytest.mark.chromium


def open_print_view(visit, site, query):
    """Give the page, and the slides in it. Some take several pages."""
    paper = visit(deck_address(site, f"?print-pdf&{query}"))
    paper.page.wait_for_selector(".pdf-page")
    return paper.page, list(dict.fromkeys(paper.ids(".pdf-page > section")))


def test_the_browsers_own_printing_gives_a_page_a_slide(visit, sketch):
    deck = visit(deck_address(sketch))
    titles = deck.page.evaluate(
        "Reveal.getSlides().map(slide => slide.querySelector('h1, h2').textContent)"
    )
    answer = deck.an_answer()
    deck.show("pregunta-formas")
    deck.press("Home")
    # reveal.js goes to a slide once more when it hears the new address, which may be after a print.
    deck.page.evaluate("addEventListener('hashchange', (event) => (window.heard = event.newURL))")
    deck.press("End")
    deck.page.wait_for_function("window.heard?.endsWith('#/cierre')")
    pages = printed(io.BytesIO(deck.page.pdf(prefer_css_page_size=True)))
    for title, text in zip(titles, pages, strict=True):
        assert all(squeezed(word) in text for word in title.split()), title
        assert answer not in text
    assert deck.page.locator(".answer.visible").count() == 0


def test_a_printed_route_has_its_slides_and_no_dark_page(visit, sketch):
    page, slides = open_print_view(visit, sketch, "ruta=60")
    route = parse(sketch / DECK).select("#title-slide, section[data-routes~='60']")
    assert slides == [slide["id"] for slide in route]
    page.emulate_media(media="print")
    for name in "title-slide", "bloque-1", "cierre":
        picture = Image.open(io.BytesIO(page.locator(f".pdf-page:has(#{name})").screenshot()))
        assert 230 < ImageStat.Stat(picture.convert("L")).mean[0] < 254
    inks = page.locator(".divider :is(h1, p), #title-slide p").evaluate_all(
        "all => all.map(text => getComputedStyle(text).color)"
    )
    assert "rgb(255, 255, 255)" not in inks


def test_without_answers_it_ends_before_the_summary(visit, sketch):
    _, slides = open_print_view(visit, sketch, "sin-respuestas")
    whole = [slide["id"] for slide in parse(sketch / DECK).select("#title-slide, section.slide")]
    assert slides == whole[: whole.index("resumen")]
