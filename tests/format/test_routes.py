"""A route is a deck of its own slides, and any other slide opens over it."""

from itertools import pairwise

import pytest

from browsing import PHONE, READY, Visit, deck_address, wait_for_deck
from gru_lecture.site.pages import parse
from gru_lecture.site.places import DECK
from support import recipe, run, write

OFF_ROUTE = ":not([data-routes~='60'])"
SLIDE_IDS = "Reveal.getSlides().map(slide => slide.id)"


@pytest.fixture(scope="module")
def find(sketch):
    """Lists the ids of the whole deck's slides that match a selector."""
    page = parse(sketch / DECK)
    return lambda selector: [slide["id"] for slide in page.select(f"section.slide{selector}")]


@pytest.fixture(scope="module")
def question(find):
    """A slide off the route, with an answer to reveal."""
    return find(f".question{OFF_ROUTE}:not(:has(.r-stack))")[-1]


@pytest.fixture(scope="module")
def short_route(browser, sketch):
    return Visit(browser, deck_address(sketch, "?ruta=60"), size=(1280, 720))


@pytest.fixture
def route(short_route):
    """The route of 60 minutes, at its cover."""
    short_route.page.evaluate(
        "Reveal.toggleOverview(false); Reveal.slide(0); slideOverlay.follow('#/title-slide')"
    )
    yield from short_route.lend()


def start_class(deck):
    """Go to the second stage of a slide, and give reveal.js's state there."""
    deck.go("mezcla")
    deck.press("PageDown")
    return deck.page.evaluate("Reveal.getState()")


def assert_back_in_class(deck, state):
    deck.page.wait_for_selector(".slide-overlay", state="detached")
    assert deck.page.evaluate("Reveal.getState()") == state
    assert deck.page.is_visible(".slide-number")
    deck.press("PageDown")  # the class has the keys again
    assert deck.page.evaluate("Reveal.getState().indexf") == state["indexf"] + 1


def test_a_route_pages_through_its_own_slides_with_its_own_numbers(route, find):
    slides = ["title-slide", *find("[data-routes~='60']")]
    assert route.ids(".slides section:not(.stack)") == slides
    assert route.page_through() == slides
    last = str(len(slides))
    assert route.page.inner_text(".slide-number").split() == [last, "/", last]
    assert route.page_through("ArrowLeft") == slides[::-1]
    assert route.press("End").get_attribute("id") == "cierre"


def test_the_menu_numbers_the_route_and_lists_the_other_slides_too(route, find):
    slides = route.page.evaluate(SLIDE_IDS)
    menu = route.page.locator(".slide-menu-item-title").all_text_contents()
    assert menu[1].startswith(f"2. {route.page.text_content(f'#{slides[1]} h2')}")
    others = [title for title in menu if "fuera de esta ruta" in title]
    assert len(others) == len(menu) - len(slides) == len(find(OFF_ROUTE))
    for slide in slides[-2], slides[5]:
        route.choose_in_menu(slide)
        assert route.current() == slide
        marked = route.page.text_content("[data-panel=Slides] li.active")
        assert marked.startswith(f"{slides.index(slide) + 1}. ")


def test_a_routes_card_and_its_counter_agree(route, visit, sketch):
    card = visit(sketch / "index.html").page.locator(".routes li", has_text="60 minutos")
    assert f"{route.page.inner_text('.slide-number-b')} diapositivas" in card.inner_text()


def test_the_overview_of_a_route_holds_its_slides_alone_with_no_gap(route, find):
    column = route.ids(".stack:has(#mezcla) > section")
    assert len(column) < len(find(":is(section:has(> #mezcla) > *)"))
    route.go(column[0])
    route.press("o")
    assert set(route.ids("section:visible")).isdisjoint(find(OFF_ROUTE))
    centre = route.page.locator(f"#{column[0]}").bounding_box()
    for above, name in pairwise(column):
        slide = route.press("ArrowDown")
        assert (route.current(), slide.bounding_box()) == (name, pytest.approx(centre, abs=1))
        gap = centre["y"] - route.page.locator(f"#{above}").bounding_box()["y"] - centre["height"]
        assert 0 < gap < 20
    assert route.press("ArrowDown").get_attribute("id") == column[-1]
    route.press("ArrowRight")
    assert route.current() in route.ids(".stack:has(#mezcla) + .stack > section")
    route.page.locator(f"#{column[1]}").click()
    assert route.current() == column[1]
    assert route.page.locator(f"#{column[1]}").bounding_box()["y"] == pytest.approx(0, abs=1)


def test_a_clicker_reveals_the_stages_of_another_slide_and_then_closes_it(route, question):
    state = start_class(route)
    route.choose_in_menu(question)
    frame = route.wait_for_overlay()
    assert frame.locator(f"#{question}").bounding_box()["width"] == pytest.approx(1280)
    assert not frame.is_visible(".slide-number")
    assert frame.locator(".answer.visible").count() == 0
    while frame.evaluate("Reveal.availableFragments().next"):
        route.page.keyboard.press("PageDown")
    assert frame.locator(".answer.visible").count() > 0
    route.page.keyboard.press("PageDown")
    assert_back_in_class(route, state)


@pytest.mark.parametrize("way", ["Space", "PageUp", "Escape", "button", "reload"])
def test_one_step_leaves_a_slide_of_the_appendix(route, find, way):
    state = start_class(route)
    route.choose_in_menu(find(".level2.appendix-slide:not(:has(.fragment))")[0])
    route.wait_for_overlay()
    if way == "button":
        route.page.get_by_role("button", name="Volver a la clase").click()
    elif way == "reload":
        route.reload()
    else:
        route.page.keyboard.press(way)
    assert_back_in_class(route, state)


def test_links_lead_off_the_route_to_another_such_slide_and_back_to_the_route(route, question):
    def click_link(window, slide):
        window.evaluate(
            """id => { const link = Object.assign(document.createElement("a"), { href: `#/${id}` });
                Reveal.getCurrentSlide().append(link); link.click(); }""",
            slide,
        )

    route.go("mezcla")
    click_link(route.page, "jacobiano")
    click_link(route.wait_for_overlay(), question)
    frame = wait_for_deck(route.page, f"iframe[src$={question}]")
    assert (route.current(), frame.evaluate("Reveal.getCurrentSlide().id")) == ("mezcla", question)
    click_link(frame, "celda")
    route.page.wait_for_selector("#celda.present")
    assert route.page.locator(".slide-overlay").count() == 0


def test_an_address_that_names_a_slide_off_its_route_opens_the_whole_deck(visit, sketch, find):
    def assert_whole_deck():
        deck.page.wait_for_url(deck_address(sketch, "#/jacobiano"))
        deck.page.wait_for_function(READY)
        assert deck.current() == "jacobiano"
        assert deck.ids("section.slide") == find("")

    deck = visit(deck_address(sketch, "?ruta=60#/jacobiano"), **PHONE)
    assert_whole_deck()
    deck.page.set_viewport_size({"width": 844, "height": 390})
    deck.page.wait_for_selector(".scroll-page", state="detached")
    assert_whole_deck()
    deck.page.goto(deck_address(sketch, "?ruta=60"))
    deck.page.wait_for_function(READY)
    deck.page.evaluate("location.hash = '#/jacobiano'")  # as when it is typed
    assert_whole_deck()


def test_a_phone_keeps_the_open_slide_when_turned_and_then_returns(visit, sketch, question):
    deck = visit(deck_address(sketch, "?ruta=60#/celda"), **PHONE)
    deck.choose_in_menu(question)
    frame = deck.wait_for_overlay()
    assert frame.locator(f"#{question}").bounding_box()["width"] == pytest.approx(390)
    frame.locator(".controls .navigate-right").tap()
    frame.wait_for_selector(".answer.visible")
    for width, height, scrolling in (844, 390, "detached"), (390, 844, "attached"):
        deck.page.set_viewport_size({"width": width, "height": height})
        deck.page.wait_for_selector(".scroll-page", state=scrolling)
        assert frame.is_visible(".answer.visible")
    deck.page.get_by_role("button", name="Volver a la clase").tap()
    deck.page.wait_for_function("Reveal.getCurrentSlide().id === 'celda'")
    assert deck.page.locator(".slide-overlay").count() == 0


@pytest.mark.parametrize("name", ["sesion-1", "aprendido,actualizacion,agenda,no-existe"])
def test_text_the_agenda_and_the_summary_follow_the_route(visit, sketch, name):
    deck = visit(deck_address(sketch, f"?ruta={name}"))
    slides = deck.page.evaluate(SLIDE_IDS)
    if "," in name:
        assert slides == ["agenda", "actualizacion", "aprendido"]
    taught = {*slides, "bloque-1"}  # the block of `actualizacion`
    whole = parse(sketch / DECK)
    for slide in "agenda", "actualizacion", "aprendido":
        for mark, holds in ("data-with-slide", True), ("data-without-slide", False):
            expected = []
            for text in whole.select(f"#{slide} [{mark}]"):
                owner = text.find_parent(attrs={"data-with-slide": True})
                in_shown_entry = owner is None or owner["data-with-slide"] in taught
                if in_shown_entry and (text[mark] in taught) == holds:
                    expected.append(text[mark])
            shown = deck.page.locator(f"#{slide} [{mark}]:not([hidden])").all()
            assert [text.get_attribute(mark) for text in shown] == expected
    for slide in "agenda", "aprendido":
        entries = deck.page.locator(f"#{slide} .entry").count()
        assert 0 < entries < len(whole.select(f"#{slide} .entry"))
        assert deck.page.locator(f"#{slide} .card").count() == 1


def test_a_name_that_is_no_route_and_no_slide_gives_the_whole_deck(visit, sketch, find):
    deck = visit(deck_address(sketch, "?ruta=no-existe#/jacobiano"))
    assert deck.current() == "jacobiano"
    assert deck.page.evaluate(SLIDE_IDS) == ["title-slide", *find("")]


@pytest.mark.parametrize("host", ["page", "deck"])
def test_the_manuals_frame_shows_two_slides_in_another_class(visit, sketch, tmp_path, host):
    frame_tag = recipe("presenting", "A few slides in a class of your own", "html")
    frame_tag = frame_tag.replace("https://example.org/clase", sketch.as_uri())
    if host == "page":
        write(tmp_path / "host.html", f"<meta charset='utf-8'><h2>Mi clase</h2>{frame_tag}")
    else:
        settings = "---\nformat: revealjs\nhtml-math-method: mathml\n---"  # MathJax is online
        write(tmp_path / "host.qmd", f"{settings}\n\n## Mi clase\n\n{frame_tag}\n## Fin {{#fin}}\n")
        run("quarto", "render", "host.qmd", cwd=tmp_path)
    page = visit(tmp_path / "host.html", size=(1280, 720)).page
    frame = wait_for_deck(page, "iframe")
    assert frame.evaluate(SLIDE_IDS) == ["mezcla", "laboratorio"]

    history_length = page.evaluate("history.length")
    frame.click("#mezcla h2")
    while frame.evaluate("Reveal.getCurrentSlide().id") == "mezcla":
        page.keyboard.press("PageDown")
    frame.click("#laboratorio [data-action=train]")
    frame.wait_for_selector("#laboratorio [data-action=stop]")
    assert page.evaluate("history.length") == history_length
    if host == "deck":
        page.click("h2")
        page.keyboard.press("PageDown")
        page.wait_for_selector("#fin.present")
