"""In the room: routes, stages, drawings, the menu, the speaker window and printing."""

import io
import re
from itertools import pairwise, product

import pytest
from PIL import Image, ImageStat

from browsing import READY, STILL, Visit, printed, squeezed
from support import wait_for

INK = """() => {
    const canvas = document.querySelector("#notescanvas canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const first = data.findIndex((value, k) => k % 4 === 3 && value) >> 2;
    const frame = document.querySelector(".slides").getBoundingClientRect();
    const [x, y] = [first % canvas.width, first / canvas.width];
    return first >= 0 && [(x - frame.x) / frame.width, (y - frame.y) / frame.height];
}"""


@pytest.fixture(scope="module")
def lecturer(sketch):
    return sketch


def address(site, rest):
    return (site / "slides" / "index.html").as_uri() + rest


@pytest.fixture(scope="module")
def short_route(browser, lecturer):
    return Visit(browser, address(lecturer, "?ruta=60"))


@pytest.fixture
def route(short_route):
    """The route of 60 minutes, at its cover."""
    short_route.page.evaluate("Reveal.toggleOverview(false); Reveal.slide(0)")
    yield from short_route.lend()


@pytest.fixture
def deck(opened):
    opened.page.evaluate("Reveal.toggleOverview(false); Reveal.slide(0)")
    yield from opened.lend()


def choose_in_menu(deck, slide):
    title = deck.page.text_content(f"#{slide} > :is(h1, h2)")
    deck.page.locator(".slide-menu-button a").click()
    deck.page.locator(".slide-menu li", has_text=title).first.dispatch_event("click")


def reload(deck):
    deck.page.reload()
    deck.page.wait_for_function(READY)
    deck.page.add_style_tag(content=STILL)


def reopen(deck):
    """As closing the tab does, this empties the session's storage."""
    here = deck.page.url
    deck.page.goto(here.replace("slides/index.html", "formulario.html"))
    deck.page.evaluate("sessionStorage.clear()")
    deck.page.goto(here)
    deck.page.wait_for_function(READY)


def open_speaker(deck):
    """The window, and its copy of the present slide."""
    with deck.page.expect_popup() as opened:
        deck.press("s")
    opened.value.get_by_text("Siguiente", exact=True).wait_for()
    return opened.value, opened.value.wait_for_selector("#current-slide iframe").content_frame()


def draw(deck):
    deck.press("c")
    deck.page.mouse.move(400, 400)
    deck.page.mouse.down()
    deck.page.mouse.move(420, 460, steps=3)
    deck.page.mouse.up()
    return deck.page.wait_for_function(INK).json_value()


def test_a_route_pages_through_its_own_slides_with_its_own_numbers(route):
    slides = ["title-slide", *route.ids("section[data-routes~='60']")]
    assert route.page_through() == slides
    assert (
        route.page.inner_text(".slide-number").split() == f"{len(slides)} / {len(slides)}".split()
    )
    assert route.page_through("ArrowLeft") == slides[::-1]
    menu = route.page.locator(".slide-menu-item-title").all_text_contents()
    assert menu[1].startswith(f"2. {route.page.text_content(f'#{slides[1]} h2')}")
    assert sum("fuera de esta ruta" in title for title in menu) == len(menu) - len(slides)


def test_a_routes_card_and_its_counter_agree(route, visit, lecturer):
    card = visit(lecturer / "index.html").page.locator(".routes li", has_text="60 minutos")
    assert f"{route.page.inner_text('.slide-number-b')} diapositivas" in card.inner_text()


@pytest.mark.parametrize("key", ["Space", "PageUp"])
def test_a_detour_has_no_number_and_ends_where_she_left(route, key):
    route.go("gradiente")
    detour = route.ids("section.off-route.level2:not(:has(.fragment, h2 .math))")[0]
    choose_in_menu(route, detour)
    assert (route.current(), route.page.is_visible(".slide-number")) == (detour, False)
    assert route.press(key).get_attribute("id") == "gradiente"
    assert route.page.is_visible(".slide-number")


def test_on_a_route_the_appendix_pages_both_ways_and_end_is_the_last_slide(route):
    appendix = route.ids("section.appendix-slide")
    assert route.press("End").get_attribute("id") == "cierre"
    for key, slides in ("PageDown", appendix), ("PageUp", appendix[::-1]):
        route.go("cierre")
        route.go(slides[0])
        assert route.page_through(key)[: len(slides) + 1] == [*slides, "cierre"]


def test_a_link_reaches_any_slide(visit, lecturer):
    for query, on_route in ("?ruta=60", 1), ("?ruta=no-existe", 0):
        deck = visit(address(lecturer, f"{query}#/jacobiano"))
        assert (deck.current(), deck.page.locator(".on-route").count()) == ("jacobiano", on_route)


def test_the_overview_shows_the_slides_around(deck):
    deck.go("mezcla")
    deck.press("o")
    for name in "celda", "mapa", "bloque-3":
        assert deck.page.locator(f"#{name} :is(h1, h2)").is_visible()


def test_the_overview_of_a_route_holds_its_slides_alone_with_no_gap(route):
    column = route.ids(".stack:has(#mezcla) > section:not(.off-route)")
    assert len(column) < len(route.ids(".stack:has(#mezcla) > section"))
    route.go(column[0])
    route.press("o")
    assert route.ids("section.off-route:visible") == []
    centre = route.page.locator(f"#{column[0]}").bounding_box()
    for above, name in pairwise(column):
        slide = route.press("ArrowDown")
        assert (route.current(), slide.bounding_box()) == (name, pytest.approx(centre, abs=1))
        gap = centre["y"] - route.page.locator(f"#{above}").bounding_box()["y"] - centre["height"]
        assert 0 < gap < 20
    assert route.press("ArrowDown").get_attribute("id") == column[-1]
    heads = route.ids(".stack > section:first-child:not(.off-route)")
    route.press("ArrowRight")
    assert route.current() == heads[heads.index(column[0]) + 1]
    route.page.locator(f"#{column[1]}").click()
    assert route.current() == column[1]
    assert route.page.locator(f"#{column[1]}").bounding_box()["y"] == pytest.approx(0, abs=1)


def test_only_the_present_slide_takes_the_focus(deck):
    def reached():
        holder = "document.activeElement.closest('section, .slide-menu')"
        found = set()
        for _ in range(30):
            deck.page.keyboard.press("Tab")
            found.add(deck.page.evaluate(f"{holder}?.id"))
        deck.page.evaluate("document.activeElement.blur()")
        return found - {None}

    deck.go("laboratorio")
    assert reached() == {"laboratorio"}
    deck.go("gradiente")
    assert reached() <= {"gradiente"}
    deck.press("o")
    assert reached() == set()


def test_no_jump_reveals_an_answer(deck):
    answer = deck.page.locator("#pregunta-borrar .answer")
    deck.go("laboratorio")
    deck.press("o")
    assert answer.evaluate("box => getComputedStyle(box).visibility") == "hidden"
    assert deck.page.locator(".answer.visible").count() == 0  # which would mark the right option
    deck.press("o")
    choose_in_menu(deck, "pregunta-borrar")
    assert (deck.current(), answer.is_visible()) == ("pregunta-borrar", False)


def test_a_reload_keeps_the_class_and_the_cover_or_a_new_visit_restarts_it(visit, lecturer):
    deck = visit(address(lecturer, "#/pregunta-borrar"), size=(1280, 720))
    answer = deck.page.locator("#pregunta-borrar .answer")
    sentence = deck.page.locator("#etiquetador [name=sentence]")
    first = sentence.input_value()

    def rehearse():
        deck.go("etiquetador")
        sentence.fill("Te lo dije")
        deck.press("Escape")
        deck.go("pregunta-borrar")
        deck.press("PageDown")

    def state():
        deck.go("etiquetador")
        deck.go("pregunta-borrar")
        return answer.is_visible(), sentence.input_value()

    rehearse()
    reload(deck)
    assert (deck.current(), *state()) == ("pregunta-borrar", True, "Te lo dije")
    deck.press("Home")
    assert state() == (False, first)
    rehearse()
    deck.press("Home")
    reload(deck)
    assert state() == (False, first)
    rehearse()
    deck.page.goto((lecturer / "index.html").as_uri())
    deck.page.goto(address(lecturer, "?ruta=90#/celda"))
    deck.page.wait_for_function(READY)
    assert state() == (False, first)


def test_a_drawing_stays_on_its_spot_until_she_erases_it(visit, lecturer):
    deck = visit(address(lecturer, "#/pregunta-borrar"), size=(1280, 900))
    page, spot = deck.page, draw(deck)
    for change in (
        lambda: deck.press("PageDown"),
        lambda: page.set_viewport_size({"width": 900, "height": 500}),
        page.reload,
        lambda: reopen(deck),
        lambda: (deck.press("Home"), reload(deck), deck.go("pregunta-borrar")),
        lambda: deck.press("Backspace"),  # Playwright answers no
    ):
        change()
        page.wait_for_function(READY)
        page.wait_for_timeout(300)
        assert page.wait_for_function(INK).json_value() == pytest.approx(spot, abs=0.01)
    deck.press("Delete")
    assert not page.evaluate(INK)
    draw(deck)
    page.on("dialog", lambda question: "los dibujos" in question.message and question.accept())
    deck.press("Backspace")
    assert not page.evaluate(INK)
    reopen(deck)
    page.wait_for_timeout(300)
    assert not page.evaluate(INK)


def test_the_board_stays_open_after_a_turn_and_a_click_only_closes_it(deck):
    deck.page.evaluate(  # on a busy machine, her next key comes before any timer
        """goTo(document.getElementById("pregunta-borrar")); Reveal.triggerKey(66)"""
    )
    deck.page.wait_for_timeout(1000)
    assert deck.page.is_visible("#chalkboard")
    answer = deck.press("PageDown").locator(".answer")
    assert (deck.page.is_visible("#chalkboard"), answer.is_visible()) == (False, False)
    deck.press("PageDown")
    assert answer.is_visible()


def test_a_clicker_blanks_the_screen_from_a_widget(deck):
    deck.go("celda-viva").get_by_role("button", name="Copiar").click()
    for blank in True, False:
        deck.press(".")
        assert deck.page.evaluate("Reveal.isPaused()") == blank


def test_escape_puts_away_the_board_or_the_pen_before_it_opens_the_overview(deck):
    for key, tool in ("b", "#chalkboard"), ("c", "#notescanvas .palette"):
        deck.press(key)
        assert deck.page.is_visible(tool)
        deck.press("Escape")
        assert not deck.page.is_visible(tool)
        assert not deck.page.evaluate("Reveal.isOverview()")
    for shown in True, False:
        deck.press("Escape")
        assert deck.page.evaluate("Reveal.isOverview()") == shown


def test_the_clicker_turns_the_slide_with_a_list_open(deck):
    cell = deck.go("calculadora").locator("select[name=cell]")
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


@pytest.mark.chromium
def test_a_printed_route_has_its_slides_and_no_dark_page(route, visit, lecturer):
    paper = visit(address(lecturer, "?ruta=60&print-pdf"))
    paper.page.wait_for_selector(".pdf-page")
    slides = route.page.evaluate("Reveal.getSlides().map(slide => slide.id)")
    assert [*dict.fromkeys(paper.ids(".pdf-page > section"))] == slides  # some take several pages
    paper.page.emulate_media(media="print")
    for name in "title-slide", "bloque-1", "cierre":
        picture = paper.page.locator(f".pdf-page:has(#{name})").screenshot()
        assert 230 < ImageStat.Stat(Image.open(io.BytesIO(picture)).convert("L")).mean[0] < 254
    inks = paper.page.locator(".divider :is(h1, p), #title-slide p").evaluate_all(
        "all => all.map(text => getComputedStyle(text).color)"
    )
    assert "rgb(255, 255, 255)" not in inks


def test_the_room_sees_no_planning_label_and_no_english(deck, route):
    for page in deck.page, route.page:
        marks = page.locator(".slides h2").evaluate_all(
            "all => all.map(title => getComputedStyle(title, '::after').content)"
        )
        assert set(marks) == {"none"}
        titles = page.locator("body [title]").evaluate_all("all => all.map(part => part.title)")
        assert not re.search("Toggle|board", " ".join(titles))


def test_the_speaker_window_paces_the_route_and_shares_the_widgets(visit, lecturer):
    deck = visit(address(lecturer, "?ruta=60#/etiquetador"), size=(1280, 720))
    speaker, copy = open_speaker(deck)
    copy.locator("#etiquetador.present").get_by_role("textbox").fill("Te lo dije")
    deck.page.wait_for_selector("#etiquetador [data-token=dije]")
    copy.get_by_role("button", name="Ver un error").click()
    deck.page.get_by_text(re.compile("falla.?: aquí")).wait_for()

    minutes = speaker.locator(".pacing .minutes-value")
    planned = deck.page.locator("section[data-routes~='60']").evaluate_all(
        "all => all.slice(0, all.indexOf(etiquetador) + 1).map(s => +s.dataset.minutes)"
    )
    assert int(minutes.inner_text().strip(":")) == pytest.approx(sum(planned), abs=2)
    label = speaker.get_by_text("Siguiente", exact=True).bounding_box()
    frame = speaker.locator("#upcoming-slide").bounding_box()
    assert label["y"] > frame["y"] + 0.8 * frame["height"]
    speaker.locator(".speaker-controls-notes .label").click()
    speaker.keyboard.press("b")
    assert not copy.locator(".slide-chalkboard-buttons").is_visible()
    assert not copy.locator("#chalkboard").is_visible()

    reload(deck)
    deck.page.locator("#etiquetador [name=sentence]").focus()
    copy.locator("#etiquetador [name=sentence]").fill(" ".join(map(str, range(1, 21))))
    for window in copy, deck.page:
        window.locator("#etiquetador").get_by_text(re.compile("–20 de 20")).wait_for()
    before = int(minutes.inner_text().strip(":"))
    deck.show("proxima")
    wait_for(lambda: int(minutes.inner_text().strip(":")) % 60 not in (before, before - 1), 20)


def test_the_notes_start_at_their_cue_and_their_links_work(visit, lecturer):
    deck = visit(address(lecturer, "#/mezcla"), size=(1280, 720))
    speaker, copy = open_speaker(deck)
    reload(deck)  # after which, from a file, the deck cannot reach into the window
    panel, notes = speaker.locator("#speaker-controls"), speaker.locator(".value")
    notes.locator("math").first.wait_for()
    assert notes.locator(".katex-html").count() == 0
    speaker.set_viewport_size({"width": 900, "height": 400})
    assert panel.evaluate("panel => { panel.scrollTop = 60; return panel.scrollTop }") == 60
    deck.go(deck.ids("section.question:has(.notes .cue)")[0])
    copy.wait_for_selector(f"#{deck.current()}.present")
    assert panel.evaluate("panel => panel.scrollTop") == 0
    paint = "part => getComputedStyle(part).backgroundColor"
    assert notes.locator(".cue").first.evaluate(paint) != notes.evaluate(paint)

    link = deck.page.locator("section.slide .notes a[href^='#/']").first
    deck.go(link.evaluate("link => link.closest('section').id"))
    target = link.get_attribute("href")
    notes.locator(f"a[href='{target}']").first.click()
    copy.wait_for_selector(f"#{target[2:]}.present")
    assert deck.current() == target[2:]


def test_the_speaker_window_ignores_the_reload_keys_and_s_brings_it_back(visit, lecturer):
    deck = visit(address(lecturer, "#/mezcla"), size=(1280, 720))
    speaker, copy = open_speaker(deck)
    press = "key => document.body.dispatchEvent(new KeyboardEvent('keydown', key))"
    keys = {"key": "F5", "keyCode": 116}, {"key": "r", "keyCode": 82, "ctrlKey": True}
    for window, key in product((speaker, copy), keys):  # a headless browser ignores the real keys
        assert not window.evaluate(press, key | {"bubbles": True, "cancelable": True})
    deck.page.evaluate("void (window.notes = open('', 'reveal.js - Notes'))")
    speaker.evaluate("setTimeout(() => location.reload())")
    deck.page.wait_for_function("notes.closed")
    speaker, copy = open_speaker(deck)
    copy.wait_for_selector("#mezcla.present")


def test_the_projector_follows_her_keys_and_never_a_lagging_copy(visit, lecturer):
    deck = visit(address(lecturer, "#/variantes"), size=(1280, 720))
    speaker, copy = open_speaker(deck)
    copy.wait_for_selector("#variantes.present")
    copy.wait_for_function("!Reveal.getConfig().postMessageEvents")
    copy.evaluate("goTo(agenda)")  # as when it catches up with a turn of long ago
    speaker.wait_for_timeout(300)
    assert deck.current() == "variantes"
    speaker.keyboard.press("PageDown")
    for window in deck.page, copy:
        window.wait_for_selector("#hoy.present")

    speaker.set_viewport_size({"width": 390, "height": 844})
    layout, notes = (speaker.locator(s).bounding_box() for s in ("#speaker-layout", ".value"))
    assert layout["y"] >= notes["y"] + notes["height"]
