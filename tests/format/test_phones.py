"""The deck and the article on a phone."""

import pytest

from browsing import PHONE

IN_VIEW = """id => {
    const { top, bottom } = document.getElementById(id).getBoundingClientRect();
    const inside = top >= -1 && bottom <= innerHeight + 1 && bottom > top;
    return inside && Reveal.getCurrentSlide().id === id;
}"""


@pytest.mark.parametrize("width", [390, 480])
def test_upright_a_link_and_the_menu_land_on_their_slide(visit, site, width):
    deck = visit(
        f"{(site / 'slides/index.html').as_uri()}#/gradiente", **PHONE | {"size": (width, 844)}
    )
    page = deck.page
    page.wait_for_selector(".scroll-page")
    page.wait_for_function(IN_VIEW, arg="gradiente")
    page.locator(".slide-menu-button a").tap()
    page.locator(".slide-menu li", has_text="hace trampa").tap()
    page.wait_for_function(IN_VIEW, arg="trampa")
    page.locator(".scroll-page:has(#trampa) .to-article").tap()
    page.wait_for_url("**/apuntes.html#trampa")


def test_turning_it_keeps_the_place_and_the_sentence(visit, site):
    deck = visit(f"{(site / 'slides/index.html').as_uri()}#/etiquetador", **PHONE)
    page = deck.page
    page.wait_for_function(IN_VIEW, arg="etiquetador")
    page.locator("#etiquetador").get_by_role("textbox").fill("Te lo dije")
    for width, height in (844, 390), (390, 844), (844, 390):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_selector(".scroll-page", state="attached" if width < height else "detached")
        page.wait_for_function(IN_VIEW, arg="etiquetador")
        assert page.locator("#etiquetador").get_by_role("textbox").input_value() == "Te lo dije"
        assert page.locator("#etiquetador [data-token=dije]").count() == 2


def test_the_article_shows_what_it_cuts_and_enlarges_charts(visit, site):
    page = visit(site / "apuntes.html", **PHONE).page
    page.wait_for_selector(".goes-on")
    cut = page.locator("pre, .math.display, .table-box").evaluate_all(
        """all => all.filter(box => box.checkVisibility() && box.scrollWidth > box.clientWidth + 2)
            .map(box => box.className)"""
    )
    assert cut
    assert all("goes-on" in classes for classes in cut)
    assert page.locator("#comprobacion .cell-output pre").evaluate(
        "p => p.scrollWidth <= p.clientWidth"
    )
    for figure in "#memoria .picture", "#experimento .drawing":
        page.locator(figure).tap()
        assert page.locator(f"{figure} svg").bounding_box()["width"] > 1000
    page.locator("#mezcla summary").tap()
    page.wait_for_selector("#mezcla pre.goes-on")
    colors = page.locator("#codigo pre span").evaluate_all(
        "all => all.map(s => getComputedStyle(s).color)"
    )
    assert len(set(colors)) > 3


@pytest.mark.parametrize("width", [390, 740, 844])
def test_tags_and_totals_keep_apart_in_the_article(visit, site, width):
    page = visit(site / "apuntes.html", **PHONE | {"size": (width, 844)}).page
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


def test_the_contents_list_every_topic_and_can_be_searched(visit, site):
    page = visit(site / "apuntes.html", **PHONE).page
    assert page.locator("#TOC a").count() >= page.locator("section.level2").count() > 50
    page.get_by_role("searchbox").fill("PERPLEJIDAD bert")
    page.locator("#TOC li li a:visible").tap()
    page.wait_for_url("**#enmascarar")
    page.locator(".to-contents").tap()
    assert page.get_by_role("searchbox").bounding_box()["y"] > 0


def test_turning_it_keeps_the_route(visit, site):
    address = f"{(site / 'slides/index.html').as_uri()}?ruta=60#/pregunta-formas"
    expected = visit(address).page.inner_text(".slide-number").split()
    page = visit(address, **PHONE).page
    for width, height in (390, 844), (844, 390), (390, 844), (844, 390):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_selector(".scroll-page", state="attached" if width < height else "detached")
        page.wait_for_function(IN_VIEW, arg="pregunta-formas")
        assert page.evaluate("Reveal.getTotalSlides()") == int(expected[-1])
        assert width < height or page.inner_text(".slide-number").split() == expected
