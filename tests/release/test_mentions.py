"""What names a slide that we dropped follows its subject, and nothing else does."""

import pytest

from gru_lecture.release import mentions
from gru_lecture.release.mentions import follow_links, follow_routes, successors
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
def test_a_link_to_our_slide_follows_it(name, text):
    assert follow_links(name, text, MOVED, name == DECK) == text.replace("memoria", "M")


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
def test_an_anchor_that_is_not_ours_stays(name, text):
    assert follow_links(name, text, MOVED, name == DECK) == text


def test_her_routes_follow_and_her_words_do_not():
    text = (
        'reminder: "memoria, palabras"\nroutes:\n  memoria: [a, "#memoria", memoria-b]  # memoria\n'
        "  Otra:\n    - palabras\n"
    )
    followed = text.replace('"#memoria"', '"M"').replace("- palabras", "- P")
    assert follow_routes(text, MOVED).split() == followed.split()
    assert follow_routes(text, {"otra": "O"}) == text


def test_a_subject_that_moves_twice_is_followed_to_the_end(tmp_path, monkeypatch):
    write(tmp_path / "moved.yml", "a: b\nb: c\nd: e\n")
    monkeypatch.setattr(mentions, "EARLIER", tmp_path)
    assert successors({"a", "b"}) == {"a": "c", "b": "c"}
