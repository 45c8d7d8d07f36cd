"""The deck and the article on a phone."""

import pytest

from browsing import PHONE, Visit
from gru_lecture.site.pages import parse

IN_VIEW = """id => {
    const { top, bottom } = document.getElementById(id).getBoundingClientRect();
    const inside = top >= -1 && bottom <= innerHeight + 1 && bottom > top;
    return inside && Reveal.getCurrentSlide().id === id;
}"""


def turn(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.wait_for_selector(".scroll-page", state="attached" if width < height else "detached")


def choose_in_menu(page, slide):
    page.locator(".slide-menu-button a").tap()
    page.locator(".slide-menu li", has_text=page.text_content(f"#{slide} h2")).tap()
    page.wait_for_function(IN_VIEW, arg=slide)


@pytest.fixture(scope="module")
def on_a_phone(browser, sketch):
    visit = Visit(browser, sketch / "apuntes.html", **PHONE)
    visit.page.locator("details.further").evaluate_all("all => all.forEach(d => d.open = true)")
    return visit


@pytest.fixture
def article(on_a_phone):
    on_a_phone.page.set_viewport_size({"width": 390, "height": 844})
    yield from on_a_phone.lend()


@pytest.mark.parametrize("width", [390, 480])
def test_upright_the_address_follows_a_link_the_menu_and_the_scroll(visit, sketch, width):
    address = f"{(sketch / 'slides/index.html').as_uri()}#/pregunta-cuando"
    page = visit(address, **PHONE | {"size": (width, 844)}).page
    page.wait_for_function(IN_VIEW, arg="pregunta-cuando")
    assert page.evaluate("location.href") == address
    choose_in_menu(page, "trampa")
    page.locator(".scroll-page:has(#trampa) .to-article").tap()
    page.wait_for_url("**/apuntes.html#trampa")
    page.go_back()
    page.wait_for_function(IN_VIEW, arg="trampa")
    page.locator(".scroll-page:has(#elegir)").evaluate("page => page.scrollIntoView()")
    page.wait_for_url("**#/elegir")
    page.reload()
    page.wait_for_function(IN_VIEW, arg="elegir")


def test_turning_it_keeps_the_place_the_sentence_and_the_route(visit, sketch):
    deck = visit(f"{(sketch / 'slides/index.html').as_uri()}?ruta=60#/etiquetador", **PHONE)
    page, route = deck.page, ["title-slide", *deck.ids("section[data-routes~='60']")]
    page.wait_for_function(IN_VIEW, arg="etiquetador")
    page.locator("#etiquetador").get_by_role("textbox").fill("Te lo dije")
    for width, height in (390, 844), (844, 390), (390, 844), (844, 390), (390, 844):
        turn(page, width, height)
        page.wait_for_function(IN_VIEW, arg="etiquetador")
        assert page.locator("#etiquetador").get_by_role("textbox").input_value() == "Te lo dije"
        assert page.locator("#etiquetador [data-token=dije]").count() == 2
        assert page.evaluate("location.hash") == "#/etiquetador"
        if width < height:
            assert deck.ids(".slides > :visible section") == route
        else:
            assert page.evaluate("Reveal.getTotalSlides()") == len(route)
            number = f"{route.index('etiquetador') + 1} / {len(route)}"
            assert page.inner_text(".slide-number").split() == number.split()


def test_every_way_to_the_article_leads_to_a_section(visit, sketch):
    page = visit(sketch / "slides" / "index.html", **PHONE).page
    page.wait_for_selector(".to-article", state="attached")
    targets = page.locator(".to-article").evaluate_all("all => all.map(a => a.hash.slice(1))")
    assert targets.count("referencias") > 1
    ids = {part["id"] for part in parse(sketch / "apuntes.html").select("[id]")}
    assert set(targets) - {""} <= ids


@pytest.mark.chromium
def test_sideways_a_swipe_on_a_widget_turns_the_page(visit, sketch):
    address = f"{(sketch / 'slides/index.html').as_uri()}#/etiquetador"
    deck = visit(address, **PHONE | {"size": (844, 390)})
    box = deck.page.locator("[data-model=forward]").bounding_box()
    touch = deck.page.context.new_cdp_session(deck.page)
    for kind, x in ("Start", 600), ("Move", 500), ("Move", 300), ("End", None):
        points = [{"x": x, "y": box["y"] + box["height"] / 2}] if x else []
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    deck.page.wait_for_selector("[data-model=forward] [data-token=ayer]")


def test_the_article_shows_what_it_cuts_and_enlarges_charts(article):
    page = article.page
    page.wait_for_selector(".goes-on")
    cut = page.locator("pre, .math.display, .table-box").evaluate_all(
        """all => all.filter(box => box.checkVisibility() && box.scrollWidth > box.clientWidth + 2)
            .map(box => box.className)"""
    )
    assert cut
    assert all("goes-on" in classes for classes in cut)
    outputs = page.locator(".cell-output pre:not(.sourceCode):visible")
    fits = outputs.evaluate_all("all => all.map(p => p.scrollWidth <= p.clientWidth)")
    assert set(fits) == {True}
    for figure in page.locator(":is(#celda, #experimento) .drawing").all():
        figure.tap()
        assert figure.locator("svg").bounding_box()["width"] > 1000
    colors = page.locator("#codigo pre span").evaluate_all(
        "all => all.map(s => getComputedStyle(s).color)"
    )
    assert len(set(colors)) > 3


@pytest.mark.parametrize("width", [360, 390, 740, 844])
def test_tags_and_totals_keep_apart_in_the_article(article, width):
    page = article.page
    page.set_viewport_size({"width": width, "height": 844})
    for box in page.locator("[name=sentence]").all():
        box.fill("Creo que la casa que vi y el libro que leí son de mi hermana")
    fit = "all => all.every(text => text.scrollWidth <= text.parentElement.clientWidth + 1)"
    assert page.locator(".token:visible > span").evaluate_all(fit)
    page.locator("[name=vocabulary]").fill("10000000")
    gaps = page.locator("[data-part=total] td").evaluate_all(
        """cells => cells.map(cell => { const range = new Range(); range.selectNodeContents(cell);
            const [text, box] = [range, cell].map(part => part.getBoundingClientRect().left);
            return text - box; })"""
    )
    assert min(gaps) >= 7
    table = page.locator("table:has([data-part=total])").bounding_box()
    assert table["x"] + table["width"] <= width


def test_the_contents_list_every_topic_and_can_be_searched(article):
    page = article.page
    assert page.locator("#TOC a").count() >= page.locator("section.level2").count() > 40
    page.get_by_role("searchbox").fill("PERPLEJIDAD bert")
    page.locator("#TOC a:visible").tap()
    page.wait_for_url("**#enmascarar")
    page.locator(".to-contents").tap()
    assert page.get_by_role("searchbox").bounding_box()["y"] > 0
