"""The keys and the clicker, and the stage at which each slide stays."""

import re

import pytest

from browsing import READY, Visit, deck_address


@pytest.fixture(scope="module")
def whole_deck(browser, sketch):
    return Visit(browser, deck_address(sketch))


@pytest.fixture
def deck(whole_deck):
    """The whole deck, at its cover."""
    whole_deck.page.evaluate("Reveal.toggleOverview(false); Reveal.slide(0)")
    yield from whole_deck.lend()


def test_the_overview_shows_the_slides_around(deck):
    deck.go("mezcla")
    deck.press("o")
    for name in "celda", "mapa", "bloque-3":
        assert deck.page.locator(f"#{name} :is(h1, h2)").is_visible()


def test_the_appendix_pages_both_ways_and_end_stops_before_it(deck):
    slides = ["cierre", *deck.ids("section.appendix-slide")]
    deck.press("End")
    assert deck.page_through() == slides
    for slide in slides[-2::-1]:
        while deck.page.evaluate("Reveal.availableFragments().prev"):
            deck.press("PageUp")
        assert deck.press("PageUp").get_attribute("id") == slide


def test_only_the_present_slide_takes_the_focus(deck):
    def tab_around():
        holder = "document.activeElement.closest('section, .slide-menu')"
        found = set()
        for _ in range(30):
            deck.page.keyboard.press("Tab")
            found.add(deck.page.evaluate(f"{holder}?.id"))
        deck.page.evaluate("document.activeElement.blur()")
        return found - {None}

    deck.go("laboratorio")
    assert tab_around() == {"laboratorio"}
    deck.go("gradiente")
    assert tab_around() <= {"gradiente"}
    deck.press("o")
    assert tab_around() == set()


def test_no_jump_reveals_an_answer(deck):
    answer = deck.page.locator("#pregunta-borrar .answer").first
    deck.go("laboratorio")
    deck.press("o")
    assert answer.evaluate("box => getComputedStyle(box).visibility") == "hidden"
    assert deck.page.locator(".answer.visible").count() == 0  # which would mark the right option
    deck.press("o")
    deck.choose_in_menu("pregunta-borrar")
    assert (deck.current(), answer.is_visible()) == ("pregunta-borrar", False)


def test_a_reload_keeps_the_class_and_the_cover_or_a_new_visit_restarts_it(visit, sketch):
    deck = visit(deck_address(sketch, "#/pregunta-borrar"), size=(1280, 720))
    answer = deck.page.locator("#pregunta-borrar .answer").first
    sentence = deck.page.locator("#etiquetador [name=sentence]")
    first = sentence.input_value()

    def rehearse():
        deck.go("etiquetador")
        sentence.fill("Te lo dije")
        deck.press("Escape")
        deck.go("pregunta-borrar")
        deck.press("PageDown")

    def read_state():
        deck.go("etiquetador")
        deck.go("pregunta-borrar")
        return answer.is_visible(), sentence.input_value()

    rehearse()
    deck.reload()
    assert (deck.current(), *read_state()) == ("pregunta-borrar", True, "Te lo dije")
    deck.press("Home")
    assert read_state() == (False, first)
    rehearse()
    deck.press("Home")
    deck.reload()
    assert read_state() == (False, first)
    rehearse()
    deck.page.goto((sketch / "index.html").as_uri())
    deck.page.goto(deck_address(sketch, "#/celda"))
    deck.page.wait_for_function(READY)
    assert read_state() == (False, first)


def test_the_board_stays_open_after_a_turn_and_a_click_only_closes_it(deck):
    # On a busy machine, the next key comes before the turn's timers. Here they do not wait.
    deck.page.evaluate(
        """async () => {
            const later = setTimeout;
            window.setTimeout = (action, delay, ...rest) => later(action, 0, ...rest);
            goTo(document.getElementById("pregunta-borrar"));
            Reveal.triggerKey(66);
            window.setTimeout = later;
            await new Promise((resume) => setTimeout(resume));
        }"""
    )
    assert deck.page.is_visible("#chalkboard")
    answer = deck.press("PageDown").locator(".answer").first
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
    assert cell.input_value() == "LSTM"
    assert deck.current() != "calculadora"


def test_the_class_sees_no_planning_label_and_no_english(deck, visit, sketch):
    for page in deck.page, visit(deck_address(sketch, "?ruta=60")).page:
        marks = page.locator(".slides h2").evaluate_all(
            "all => all.map(title => getComputedStyle(title, '::after').content)"
        )
        assert set(marks) == {"none"}
        titles = page.locator("body [title]").evaluate_all("all => all.map(part => part.title)")
        assert not re.search("Toggle|board", " ".join(titles))
