"""In the room: routes, stages, drawings, the menu, the speaker window and printing."""

import io
import re

import pytest
from pypdf import PdfReader

from browsing import READY
from support import wait_for

INK = """() => {
    const canvas = document.querySelector("#notescanvas canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const first = data.findIndex((value, k) => k % 4 === 3 && value) >> 2;
    const frame = document.querySelector(".slides").getBoundingClientRect();
    const [x, y] = [first % canvas.width, first / canvas.width];
    return first >= 0 && [(x - frame.x) / frame.width, (y - frame.y) / frame.height];
}"""


def address(site, rest):
    return (site / "slides" / "index.html").as_uri() + rest


def choose_in_menu(deck, title):
    deck.page.locator(".slide-menu-button a").click()
    deck.page.locator(".slide-menu li", has_text=title).first.dispatch_event("click")


def test_a_route_pages_through_its_own_slides_with_its_own_numbers(visit, site):
    deck = visit(address(site, "?ruta=60"))
    listed = deck.page.locator("section[data-routes~='60']").evaluate_all(
        "all => all.map(s => s.id)"
    )
    route = ["title-slide", *listed]
    assert deck.page_through() == route
    assert deck.page.inner_text(".slide-number").split() == [str(len(route)), "/", str(len(route))]
    assert deck.page_through("ArrowLeft") == route[::-1]
    choose_in_menu(deck, "Para llegar lejos")
    assert deck.current() == "memoria"
    assert deck.press("Space").get_attribute("id") == "laboratorio"
    menu = deck.page.locator(".slide-menu-item-title").all_text_contents()
    assert menu[1].startswith("2. Hoy")
    assert sum("fuera de esta ruta" in title for title in menu) == len(menu) - len(route)


@pytest.mark.parametrize("query", ["?ruta=60", "?ruta=no-existe"])
def test_a_link_reaches_any_slide(visit, site, query):
    deck = visit(address(site, f"{query}#/memoria"))
    assert deck.current() == "memoria"
    assert (deck.page.locator(".on-route").count() == 1) == (query == "?ruta=60")


def test_no_jump_reveals_an_answer_and_a_reload_keeps_the_stage(visit, site):
    deck = visit(address(site, "#/laboratorio"))
    answer = deck.page.locator("#pregunta-borrar .answer")
    deck.press("o")
    assert answer.evaluate("box => getComputedStyle(box).visibility") == "hidden"
    deck.press("o")
    choose_in_menu(deck, "todo su pasado")
    assert (deck.current(), answer.is_visible()) == ("pregunta-borrar", False)
    deck.press("PageDown")
    deck.page.reload()
    answer.wait_for()
    assert deck.current() == "pregunta-borrar"


def test_a_drawing_stays_on_its_spot(visit, site):
    deck = visit(address(site, "#/pregunta-borrar"), size=(1280, 900))
    page = deck.page
    deck.press("c")
    page.mouse.move(400, 400)
    page.mouse.down()
    page.mouse.move(420, 460, steps=3)
    page.mouse.up()
    spot = page.wait_for_function(INK).json_value()
    for change in (
        lambda: deck.press("PageDown"),
        lambda: page.set_viewport_size({"width": 900, "height": 500}),
        page.reload,
    ):
        change()
        page.wait_for_function(READY)
        page.wait_for_timeout(300)
        assert page.wait_for_function(INK).json_value() == pytest.approx(spot, abs=0.01)


def test_the_speaker_window(visit, site):
    deck = visit(address(site, "?ruta=60#/etiquetador"))
    with deck.page.expect_popup() as opened:
        deck.press("s")
    speaker = opened.value
    current = speaker.frame_locator("#current-slide iframe")
    current.locator("#etiquetador.present").get_by_role("textbox").fill("Te lo dije")
    deck.page.wait_for_selector("#etiquetador [data-token=dije]")
    current.get_by_role("button", name="Un fallo").click()
    deck.page.get_by_text("La BiGRU falla").wait_for()

    pace = speaker.locator(".pacing")
    pace.wait_for()
    minutes = deck.page.locator("section[data-routes~='60']").evaluate_all(
        "all => all.slice(0, all.indexOf(etiquetador) + 1).map(s => +s.dataset.minutes)"
    )
    assert int(pace.locator(".minutes-value").inner_text().strip(":")) == pytest.approx(
        sum(minutes), abs=2
    )
    deck.show("mezcla")
    speaker.wait_for_selector(".speaker-controls-notes math")
    assert speaker.locator(".speaker-controls-notes .katex-html").count() == 0


def test_the_clicker_turns_the_slide_with_a_list_open(deck):
    cell = deck.show("calculadora").locator("select[name=cell]")
    cell.click()
    cell.get_by_text("LSTM").click()
    assert (cell.input_value(), cell.get_attribute("size")) == ("LSTM", None)
    cell.click()
    assert cell.get_attribute("size") == "3"
    deck.press("PageUp")
    assert (cell.input_value(), deck.current() != "calculadora") == ("LSTM", True)


@pytest.mark.chromium
def test_the_browsers_own_printing_gives_a_page_a_slide(deck):
    titles = deck.page.evaluate(
        "Reveal.getSlides().map(s => s.querySelector('h1, h2').textContent)"
    )
    pages = PdfReader(io.BytesIO(deck.page.pdf(prefer_css_page_size=True))).pages
    for title, page in zip(titles, pages, strict=True):
        text = "".join(page.extract_text().split())
        assert all(word in text for word in title.split() if "f" not in word), title
        assert "llegapordoscaminos" not in text  # an answer that was not shown


def test_the_room_sees_no_planning_label(visit, site):
    for query in "", "?ruta=60":
        marks = (
            visit(address(site, query))
            .page.locator(".slides h2")
            .evaluate_all("all => all.map(title => getComputedStyle(title, '::after').content)")
        )
        assert set(marks) == {"none"}


def test_printing_a_route_prints_that_route(visit, site):
    route = visit(address(site, "?ruta=60")).page.evaluate("Reveal.getSlides().map(s => s.id)")
    page = visit(address(site, "?ruta=60&print-pdf")).page
    page.wait_for_selector(".pdf-page")
    assert page.locator(".pdf-page > section").evaluate_all("all => all.map(s => s.id)") == route


def test_a_rehearsal_leaves_no_answer_showing(visit, site):
    deck = visit(address(site, "#/pregunta-borrar"))
    assert deck.press("PageDown").locator(".answer").is_visible()
    deck.page.goto((site / "index.html").as_uri())
    deck.page.goto(address(site, "?ruta=90#/celda"))
    deck.page.wait_for_function(READY)
    while deck.current() != "pregunta-borrar":
        deck.press("PageDown")
    assert not deck.page.locator("#pregunta-borrar .answer").is_visible()


def test_the_overview_shows_the_slides_around(visit, site):
    deck = visit(address(site, "#/mezcla"))
    deck.press("o")
    for name in "ecuaciones", "mapa", "bloque-3":
        assert deck.page.locator(f"#{name} :is(h1, h2)").is_visible()


def test_on_a_route_the_appendix_pages_and_end_is_the_last_slide(visit, site):
    deck = visit(address(site, "?ruta=60"))
    assert deck.press("End").get_attribute("id") == "cierre"
    choose_in_menu(deck, "La derivada completa")
    assert deck.press("PageDown").get_attribute("id") == "pesos"
    titles = deck.page.locator("body [title]").evaluate_all("all => all.map(part => part.title)")
    assert not re.search("Toggle|board", " ".join(titles))


def test_the_speaker_window_outlives_a_reload_and_agrees_with_the_room(visit, site):
    deck = visit(address(site, "?ruta=90#/etiquetador"))
    with deck.page.expect_popup() as opened:
        deck.press("s")
    speaker = opened.value
    copy = speaker.wait_for_selector("#current-slide iframe").content_frame()
    label = speaker.get_by_text("Siguiente", exact=True).bounding_box()
    frame = speaker.locator("#upcoming-slide").bounding_box()
    assert label["y"] > frame["y"] + 0.8 * frame["height"]
    speaker.keyboard.press("b")
    assert not copy.locator(".slide-chalkboard-buttons").is_visible()
    assert not copy.locator("#chalkboard").is_visible()

    deck.page.reload()
    deck.page.wait_for_function(READY)
    deck.page.locator("#etiquetador [name=sentence]").focus()
    copy.locator("#etiquetador [name=sentence]").fill(" ".join(map(str, range(1, 21))))
    for window in copy, deck.page:
        window.locator("#etiquetador").get_by_text("3–20 de 20").wait_for()
    minutes = speaker.locator(".pacing .minutes-value")
    before = int(minutes.inner_text().strip(":"))
    deck.show("proxima")
    wait_for(lambda: int(minutes.inner_text().strip(":")) % 60 not in (before, before - 1), 20)
