"""The speaker window: its notes and clocks, and what it may do to the projector."""

import re
from itertools import product

import pytest

from browsing import Visit, deck_address, wait_for_deck
from support import wait_for

PLACE = "[Reveal.getCurrentSlide().id, Reveal.getIndices().f ?? -1, Reveal.isOverview()]"
RECORD_TURNS = """window.turns = [];
window.recordTurn ??= () => turns.push(Reveal.getCurrentSlide().id);
for (const name of ["slidechanged", "fragmentshown"]) Reveal.on(name, recordTurn);"""


class Lesson:
    """A projector on the route of 60 minutes, with its speaker window."""

    def __init__(self, browser, site):
        self.deck = Visit(browser, deck_address(site, "?ruta=60"), size=(1280, 720))
        self.speaker, self.copy = self.deck.open_speaker_window()
        self.upcoming = wait_for_deck(self.speaker, "#upcoming-slide iframe")

    def go(self, slide):
        self.deck.go(slide)
        self.copy.wait_for_selector(f"#{slide}.present")

    def read_pacing(self):
        return int(self.speaker.inner_text(".pacing .minutes-value").strip(":"))


@pytest.fixture(scope="module")
def open_windows(browser, sketch):
    return Lesson(browser, sketch)


@pytest.fixture
def lesson(open_windows):
    open_windows.speaker.set_viewport_size({"width": 1100, "height": 700})  # as it opens
    open_windows.go("title-slide")
    for _ in open_windows.deck.lend():
        yield open_windows


def test_it_paces_the_route_and_shares_the_widgets_also_after_a_reload(lesson):
    deck, speaker, copy = lesson.deck, lesson.speaker, lesson.copy
    lesson.go("etiquetador")
    copy.locator("#etiquetador").get_by_role("textbox").fill("Te lo dije")
    deck.page.wait_for_selector("#etiquetador [data-token=dije]")
    copy.get_by_role("button", name="Ver un error").click()
    deck.page.get_by_text(re.compile("falla.?: aquí")).wait_for()

    planned = deck.page.locator("section[data-minutes]").evaluate_all(
        "all => all.slice(0, all.indexOf(etiquetador) + 1).map(slide => +slide.dataset.minutes)"
    )
    wait_for(lambda: lesson.read_pacing() == pytest.approx(sum(planned), abs=2), 20)
    label = speaker.get_by_text("Siguiente", exact=True).bounding_box()
    frame = speaker.locator("#upcoming-slide").bounding_box()
    assert label["y"] > frame["y"] + 0.8 * frame["height"]

    deck.reload()
    deck.page.locator("#etiquetador [name=sentence]").focus()
    copy.locator("#etiquetador [name=sentence]").fill(" ".join(map(str, range(1, 21))))
    for window in copy, deck.page:
        window.locator("#etiquetador").get_by_text(re.compile("–20 de 20")).wait_for()
    copy.evaluate("document.activeElement.blur()")
    before = lesson.read_pacing()
    deck.show("aprendido")
    wait_for(lambda: lesson.read_pacing() not in (before, before - 1), 20)


def test_the_notes_of_a_long_slide_fit_and_the_layouts_list_covers_none(lesson):
    lesson.go("mezcla")
    notes = lesson.speaker.locator(".value")
    notes.locator("math").first.wait_for()
    assert notes.locator(".katex-html").count() == 0
    box = notes.bounding_box()
    assert box["y"] + box["height"] <= 700

    lesson.speaker.set_viewport_size({"width": 390, "height": 844})
    box = notes.bounding_box()
    assert lesson.speaker.locator("#speaker-layout").bounding_box()["y"] >= box["y"] + box["height"]


def test_the_notes_start_at_their_cue(lesson):
    lesson.deck.reload()  # after which, from a file, the deck cannot reach into the window
    lesson.go("mezcla")
    panel = lesson.speaker.locator("#speaker-controls")
    lesson.speaker.set_viewport_size({"width": 900, "height": 200})
    assert panel.evaluate("panel => { panel.scrollTop = 60; return panel.scrollTop }") == 60
    lesson.go("laboratorio")
    assert panel.evaluate("panel => panel.scrollTop") == 0
    notes = lesson.speaker.locator(".value")
    paint = "part => getComputedStyle(part).backgroundColor"
    assert notes.locator(".cue").first.evaluate(paint) != notes.evaluate(paint)


def test_it_only_turns_pages(lesson):
    deck, speaker, copy = lesson.deck, lesson.speaker, lesson.copy
    lesson.go("agenda")
    deck.page.evaluate(RECORD_TURNS)
    for has_the_keys in speaker.locator(".value"), copy.locator("#agenda h2"):
        has_the_keys.click()
        for key in "o", "Escape", "m", "g", "b", "c", "r", "e":
            speaker.keyboard.press(key)
    preview = speaker.locator("#upcoming-slide iframe").bounding_box()
    speaker.mouse.click(preview["x"] + preview["width"] - 30, preview["y"] + preview["height"] / 2)
    assert copy.evaluate(PLACE) == ["agenda", -1, False]
    for part in "#chalkboard", ".slide-chalkboard-buttons", ".slide-menu-button", ".jump-to-slide":
        assert not copy.is_visible(part)

    copy.click(".controls .navigate-right")
    copy.wait_for_selector("#concordancia.present")
    assert deck.page.evaluate("turns") == ["concordancia"]


def test_the_projector_follows_the_keys_and_never_a_lagging_copy(lesson):
    lesson.go("aprendido")
    lesson.copy.wait_for_function("!Reveal.getConfig().postMessageEvents")
    lesson.deck.page.evaluate(RECORD_TURNS)
    lesson.copy.evaluate("goTo(agenda)")  # as when it catches up with a turn of long ago
    lesson.speaker.keyboard.press("PageDown")
    for window in lesson.deck.page, lesson.copy:
        window.wait_for_selector("#cierre.present")
    assert lesson.deck.page.evaluate("turns") == ["cierre"]


def test_a_link_in_the_notes_leads_the_projector(lesson):
    link = lesson.deck.page.locator("section.slide .notes a[href^='#/']").first
    target = link.get_attribute("href")  # which is off the route
    lesson.go(link.evaluate("link => link.closest('section').id"))
    lesson.speaker.click(f".value a[href='{target}']")
    for window in lesson.deck.wait_for_overlay(), wait_for_deck(lesson.speaker, ".overlay-copy"):
        assert window.evaluate(PLACE) == [target.removeprefix("#/"), -1, False]

    notes = lesson.speaker.locator(".overlay-notes")
    notes.evaluate("notes => { notes.innerHTML = `<a href='#/celda'>Ver</a>` }")
    notes.locator("a").click()
    lesson.copy.wait_for_selector("#celda.present")
    assert lesson.deck.page.evaluate(PLACE) == ["celda", -1, False]


def test_it_shows_and_turns_a_slide_that_is_open_over_the_class(lesson):
    deck, speaker = lesson.deck, lesson.speaker
    lesson.go("mezcla")
    deck.press("PageDown")
    place = deck.page.evaluate(PLACE)
    lesson.upcoming.wait_for_function("Reveal.getIndices().f === 1")
    deck.choose_in_menu("error-ultimo")
    frame = deck.wait_for_overlay()
    copy = wait_for_deck(speaker, ".overlay-copy")
    assert speaker.inner_text(".overlay-notes").strip()
    assert not speaker.is_visible(".value")
    assert lesson.upcoming.evaluate(PLACE) == place  # where the class goes on
    assert deck.page.evaluate(PLACE) == place  # which the window keeps timing

    while frame.evaluate("Reveal.availableFragments().next"):
        stage = frame.evaluate("Reveal.getIndices().f")
        speaker.keyboard.press("PageDown")
        for window in frame, copy:
            window.wait_for_function(f"Reveal.getIndices().f === {stage + 1}")
    speaker.keyboard.press("PageDown")
    speaker.wait_for_selector(".overlay-copy", state="detached")
    assert speaker.is_visible(".value")
    assert deck.page.evaluate(PLACE) == lesson.copy.evaluate(PLACE) == place
    lesson.upcoming.wait_for_function("Reveal.getIndices().f === 1")


def test_it_works_the_widget_of_such_a_slide_until_a_reload_closes_it(lesson):
    lesson.go("celda")
    lesson.deck.choose_in_menu("calculadora")
    frame = lesson.deck.wait_for_overlay()
    copy = wait_for_deck(lesson.speaker, ".overlay-copy")
    copy.fill("[name=vocabulary]", "12345")
    frame.wait_for_function("document.querySelector('[name=vocabulary]').value === '12345'")

    lesson.deck.reload()
    lesson.speaker.wait_for_selector(".overlay-copy", state="detached")
    lesson.speaker.keyboard.press("End")
    lesson.copy.wait_for_selector("#cierre.present")


def test_it_ignores_the_reload_keys_returns_with_s_and_closes_on_another_route(visit, sketch):
    deck = visit(deck_address(sketch, "?ruta=mezcla"), size=(1280, 720))
    speaker, copy = deck.open_speaker_window()
    press = "key => document.body.dispatchEvent(new KeyboardEvent('keydown', key))"
    keys = {"key": "F5", "keyCode": 116}, {"key": "r", "keyCode": 82, "ctrlKey": True}
    for window, key in product((speaker, copy), keys):  # a headless browser ignores the real keys
        assert not window.evaluate(press, key | {"bubbles": True, "cancelable": True})
    deck.page.evaluate("void (window.notes = open('', 'reveal.js - Notes'))")
    speaker.evaluate("setTimeout(() => location.reload())")
    deck.page.wait_for_function("notes.closed")
    speaker, copy = deck.open_speaker_window()
    copy.wait_for_selector("#mezcla.present")

    with speaker.expect_event("close"):  # its copies hold the slides of the earlier route
        deck.page.goto(deck_address(sketch, "?ruta=agenda"))
