"""The article is a chapter for a reader who missed the class."""

import re

import pytest
from bs4 import BeautifulSoup

from support import read


@pytest.fixture(scope="module")
def text(site):
    """With its folds, tables, listings and references. A formula counts as one word."""
    page = BeautifulSoup(read(site / "apuntes.html"), "html.parser")
    for part in page.select("head, script, style, svg, #TOC, [hidden]"):
        part.extract()
    for formula in page.select(".math"):
        formula.string = "fórmula"
    return page.get_text()


def test_it_is_short_enough_to_read(text):
    words = re.findall(r"[^ \n]+", text)  # a no-break space joins a number such as «10 000»
    assert 5_000 < len(words) <= 9_500


def test_it_speaks_of_no_click_and_no_classroom(text):
    assert re.findall(r"\b(?:clics?|sala|diapositivas?|votación)\b", text) == []
