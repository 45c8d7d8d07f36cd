"""The pen and the board: where their drawings stay, and what their buttons cover."""

import pytest

from browsing import READY, deck_address

# Where the pen's first pixel is, as a share of the slide; false if it has drawn nothing.
INK = """() => {
    const canvas = document.querySelector("#notescanvas canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const first = data.findIndex((value, k) => k % 4 === 3 && value) >> 2;
    const frame = document.querySelector(".slides").getBoundingClientRect();
    const [x, y] = [first % canvas.width, first / canvas.width];
    return first >= 0 && [(x - frame.x) / frame.width, (y - frame.y) / frame.height];
}"""
RESIZED = "document.querySelector('#notescanvas canvas').width === innerWidth"


def open_afresh(page, address):
    """As a new tab does, this starts with nothing in the session's storage."""
    page.goto(address.split("slides/index.html")[0] + "formulario.html")
    page.evaluate("sessionStorage.clear()")
    page.goto(address)
    page.wait_for_function(READY)


def draw(page, tool="c"):
    page.keyboard.press(tool)
    page.mouse.move(400, 400)
    page.mouse.down()
    page.mouse.move(420, 460, steps=3)
    page.mouse.up()
    page.keyboard.press(tool)


def test_a_drawing_stays_on_its_spot_until_it_is_erased(visit, sketch):
    def assert_on_its_spot():
        assert page.evaluate(INK) == pytest.approx(spot, abs=0.01)

    deck = visit(deck_address(sketch, "#/pregunta-cuando"), size=(1280, 900))
    page = deck.page
    draw(page)
    spot = page.wait_for_function(INK).json_value()
    deck.press("PageDown")
    assert_on_its_spot()
    page.set_viewport_size({"width": 900, "height": 500})
    page.wait_for_function(RESIZED)
    assert_on_its_spot()
    deck.reload()
    assert_on_its_spot()
    open_afresh(page, deck_address(sketch, "?ruta=90#/pregunta-cuando"))  # at another place
    assert_on_its_spot()
    deck.press("Home")
    assert not page.evaluate(INK)
    deck.reload()
    deck.go("pregunta-cuando")
    assert_on_its_spot()
    deck.press("Backspace")  # Playwright answers no
    assert_on_its_spot()

    deck.press("Delete")
    assert not page.evaluate(INK)
    draw(page)
    assert page.evaluate(INK)
    page.on("dialog", lambda question: "los dibujos" in question.message and question.accept())
    deck.press("Backspace")
    assert not page.evaluate(INK)
    open_afresh(page, page.url)
    assert not page.evaluate(INK)


def test_two_tabs_keep_each_others_drawings_and_the_print_view_has_none(visit, sketch):
    deck = visit(deck_address(sketch, "?ruta=60#/celda"), size=(1280, 720))
    second_tab = deck.page.context.new_page()
    second_tab.goto(deck_address(sketch, "?ruta=60#/agenda"))
    second_tab.wait_for_function(READY)
    draw(deck.page)
    draw(deck.page, tool="b")
    draw(second_tab)
    second_tab.goto("about:blank")
    open_afresh(deck.page, deck.page.url)
    for slide in "celda", "agenda":
        deck.go(slide)
        assert deck.page.evaluate(INK)

    deck.page.keyboard.press("e")
    deck.page.wait_for_selector(".pdf-page")
    assert deck.page.locator(".pdf-page canvas, .pdf-page:not(:has(section))").count() == 0


def test_the_palette_and_the_buttons_cover_nothing_of_the_slide(visit, sketch):
    deck = visit(deck_address(sketch, "?ruta=laboratorio"))
    deck.press("c")
    for width, height in (1024, 768), (1920, 1080), (844, 390), (667, 375):
        deck.page.set_viewport_size({"width": width, "height": height})
        deck.page.wait_for_function(RESIZED)
        body = deck.page.locator("[data-widget]").bounding_box()
        for tool in "#notescanvas .palette", ".slide-chalkboard-buttons", ".slide-menu-button":
            box = deck.page.locator(tool).bounding_box()
            beside = box["x"] + box["width"] <= body["x"]
            below = box["y"] >= body["y"] + body["height"]
            assert beside or below, (tool, width)
