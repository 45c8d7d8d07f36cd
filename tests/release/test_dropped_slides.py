"""A link or a route to a dropped slide follows its subject, and nothing else does."""

import pytest

from gru_lecture.release import dropped_slides
from gru_lecture.release.dropped_slides import find_successors, redirect_links, redirect_routes
from support import write

MOVED = {"memoria": "M", "palabras": "P"}
DECK, PAGE, OTHER = "slides/_mias.qmd", "index.qmd", "atencion/index.qmd"


@pytest.mark.parametrize(
    "name, text",
    [
        (DECK, "[a](#memoria) [b](#/memoria) [c]{unless=memoria}"),
        (DECK, '::: {needs="memoria"}'),
        (DECK, '[a]: #memoria\n<a href="#/memoria">a</a>'),
        (DECK, "[a](?ruta=60#/memoria) [b](index.html#/memoria) [c](/apuntes.qmd#memoria)"),
        (PAGE, "[a](slides/index.html?ruta=60#/memoria) [b](apuntes.html#memoria)"),
        (OTHER, "[a](../slides/index.qmd#/memoria) [b](/slides/#/memoria)"),
    ],
)
def test_a_link_to_a_dropped_slide_is_redirected(name, text):
    assert redirect_links(name, text, MOVED, name == DECK) == text.replace("memoria", "M")


@pytest.mark.parametrize(
    "name, text",
    [
        (OTHER, '[a](#memoria) [b](index.html#/memoria) [c]{needs="memoria"}'),
        ("slides/otra.qmd", "[a](#memoria)"),
        (PAGE, "[a](#memoria) [b](programa.html#memoria) [c](silabo.pdf#memoria)"),
        (DECK, "[a](programa.html#memoria) [b](/index.qmd#memoria) [c](/silabo.pdf#memoria)"),
        (DECK, "[a](https://example.org/slides/index.html#memoria) [b](//[x#memoria)"),
        (DECK, "needs=memoria-b, la memoria, `[a](#memoria)`\n\n```\nneeds=memoria\n```"),
    ],
)
def test_the_same_id_in_another_page_stays(name, text):
    assert redirect_links(name, text, MOVED, name == DECK) == text


def test_routes_are_redirected_and_other_words_are_not():
    text = (
        'reminder: "memoria, palabras"\nroutes:\n  memoria: [a, "#memoria", memoria-b]  # memoria\n'
        "  Otra:\n    - palabras\n    - -memoria\n"
    )
    followed = (
        text.replace('"#memoria"', '"M"').replace("- palabras", "- P").replace("-memoria", "-M")
    )
    assert redirect_routes(text, MOVED).split() == followed.split()
    assert redirect_routes(text, {"otra": "O"}) == text


def test_a_subject_that_moves_twice_is_followed_to_the_end(tmp_path, monkeypatch):
    write(tmp_path / "moved.yml", "a: b\nb: c\nd: e\n")
    monkeypatch.setattr(dropped_slides, "EARLIER", tmp_path)
    assert find_successors({"a", "b"}) == {"a": "c", "b": "c"}
