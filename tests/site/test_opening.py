"""What the deck leaves for after its first slide is ready when it is needed."""

import pytest

from browsing import READY, deck_address

# Timers that reveal.js does not need never fire, so only what is asked for gets prepared.
NO_SPARE_TIME = """const later = setTimeout;
window.setTimeout = (action, delay) => delay === undefined ? 0 : later(action, delay);"""
COUNT_BACKGROUNDS = """window.backgrounds = 0;
new MutationObserver((changes) => {
    const added = changes.flatMap((change) => [...change.addedNodes]);
    backgrounds += added.filter((node) => node.matches?.(".slide-background")).length;
}).observe(document, { childList: true, subtree: true });"""
LEFT = "{0} .math:not(:has(.katex)), {0} [data-widget]:not(:has([data-built]))"


@pytest.fixture
def page(browser, site):
    with browser.new_page() as page:
        page.add_init_script(NO_SPARE_TIME)
        page.goto(deck_address(site))
        page.wait_for_function(READY)
        yield page


def test_the_deck_is_laid_out_once_as_it_opens(browser, sketch):
    """Each Reveal.sync or late Reveal.configure would make every slide's background again."""
    with browser.new_page() as page:
        page.add_init_script(COUNT_BACKGROUNDS)
        page.goto(deck_address(sketch))
        page.wait_for_function(READY)
        assert page.evaluate("backgrounds") == page.locator(".slide-background").count()


def test_a_slide_is_prepared_as_it_is_reached_and_all_before_printing(page):
    for part in ".slide-body .math", "[data-widget]":
        slide = page.locator(f"section.slide:has({part})").last.get_attribute("id")
        assert page.locator(LEFT.format(f"#{slide}")).count() > 0
        page.evaluate("id => goTo(document.getElementById(id))", slide)
        assert page.locator(LEFT.format(f"#{slide}")).count() == 0
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator(LEFT.format("body")).count() == 0
