"""What a lecturer hides is in no page, and what follows it still shows."""

import pytest
from snippets import DECK, Snippets

from gru_lecture.release.slides import split_slides


@pytest.fixture
def snippets(tmp_path):
    return Snippets(tmp_path)


@pytest.mark.parametrize(
    "hidden",
    [
        '## Examen {visibility="hidden"}\n\nSECRETO\n\n### Parte\n\nSECRETO\n\n---\n\nSECRETO',
        "## SECRETO {#examen .hidden}\n\nSECRETO",
        "### Solución {.hidden}\n\nSECRETO",
        "::: {.hidden}\nSECRETO: da $0{,}25$.\n:::",
        "::: card\n::: hidden\nSECRETO\n:::\n:::",
        "## Examen {.hidden}\n\n::: {#quarto-demo}\nSECRETO\n:::",
        "::: hidden\n```{=html}\n<style></style><p>SECRETO</p>\n```\n:::",
        "Da [SECRETO]{.hidden}.",
        '<p class="hidden">SECRETO</p>',
    ],
)
def test_it_is_in_no_page_of_either_copy(snippets, hidden):
    deck = snippets.deck(f"## Una\n\nAntes.\n\n{hidden}\n\n## Otra\n\nDespués.")
    for page in deck, snippets.page("lecture"):
        assert "SECRETO" not in str(page)
        assert "Antes." in page.text
        assert "Después." in page.text
    assert "SECRETO" not in str(snippets.page("script"))


def test_a_hidden_block_takes_its_slides(snippets):
    deck = snippets.deck("# Uno {.hidden}\n\n## SECRETO\n\n# Dos\n\n## Visible")
    assert "SECRETO" not in str(deck)
    assert [title.text for title in deck.select("h1, h2")] == ["Bloque 1: Dos", "Visible"]


def test_a_hidden_box_still_defines_macros_and_styles(snippets):
    macros = "::: hidden\n$$\\def\\R{\\mathbb{R}}$$\n:::"
    style = "::: hidden\n<style>p { color: red }</style>\n\nSECRETO\n:::"
    deck = snippets.deck(f"## Una\n\n{macros}\n\n{style}\n\n$\\R$")
    assert deck.select_one(".math").text == r"\mathbb{R}"
    assert deck.select("style")
    assert "SECRETO" not in str(deck)


@pytest.mark.parametrize(
    "settings, is_public",
    [
        ({}, True),
        ({"publish_solutions": False}, False),
        ({"publish_solutions": False, "publish_prose": True}, True),
    ],
)
def test_prose_typed_in_a_page_follows_the_settings(snippets, settings, is_public):
    snippets.configure(**settings)
    lecturer_page = snippets.convert("page.qmd", "::: prose\nPROSA\n:::", "html")
    assert "PROSA" in lecturer_page.text
    assert ("PROSA" in snippets.public) == is_public


def test_an_upgrade_takes_the_same_slides_for_hidden(snippets):
    marks = ['visibility="hidden"', "visibility=hidden", "data-visibility='hidden'", ".hidden"]
    marks += ['visibility="uncounted"', ".hidden-title", ".extra"]
    text = "".join(f"## Una {{#s{k} {mark}}}\n\nTexto.\n\n" for k, mark in enumerate(marks))
    in_the_deck = [slide["id"] for slide in snippets.deck(text).select("section")]
    _, *slides = split_slides(DECK, {DECK: text})
    assert [slide.id for slide in slides if not slide.is_hidden] == in_the_deck
    assert in_the_deck == ["s4", "s5", "s6"]
