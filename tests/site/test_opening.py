"""What the deck leaves for after its first slide is ready when it is needed."""

import pytest

from browsing import READY

# Timers that reveal.js does not need never fire, so only what is asked for gets prepared.
NO_SPARE_TIME = """const later = setTimeout;
window.setTimeout = (action, delay) => delay === undefined ? 0 : later(action, delay);"""
LEFT = "{0} .math:not(:has(.katex)), {0} [data-widget]:not(:has([data-built]))"


@pytest.fixture
def page(browser, site):
    with browser.new_page() as page:
        page.add_init_script(NO_SPARE_TIME)
        page.goto((site / "slides" / "index.html").as_uri())
        page.wait_for_function(READY)
        yield page


def test_a_slide_is_prepared_as_it_is_reached_and_all_before_printing(page):
    for part in ".slide-body .math", "[data-widget]":
        slide = page.locator(f"section.slide:has({part})").last.get_attribute("id")
        assert page.locator(LEFT.format(f"#{slide}")).count() > 0
        page.evaluate("id => goTo(document.getElementById(id))", slide)
        assert page.locator(LEFT.format(f"#{slide}")).count() == 0
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator(LEFT.format("body")).count() == 0
