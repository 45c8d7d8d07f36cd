"""What the filters make of a lecturer's Markdown, in the deck and in the pages."""

import pytest
from snippets import Snippets

OPTIONS = "::: options\nA. uno\nB. dos\nC. tres\n:::\n\n"
STAGES = "".join(f'<g class="{name}"/>' for name in ("stage-0", "stage-2", "only-0", "only-2"))


@pytest.fixture
def snippets(tmp_path):
    return Snippets(tmp_path)


@pytest.mark.parametrize(
    ("answer", "right"),
    [
        ("**B.** Porque sí.", "B"),
        ("**A y C.** Las dos.", "A C"),
        ("**A, B y C**: todas.", "A B C"),
        ("Lo que sale.\n\n**C)** Por eso.", "C"),
        ("A veces. Y otras no.", None),
        ("**GRU.** Es la menor.", None),
    ],
)
def test_an_answer_names_its_options_on_its_own_box(snippets, answer, right):
    deck = snippets.deck(f"## ¿Cuál?\n\n{OPTIONS}::: answer\n{answer}\n:::")
    for page in deck, snippets.page("lecture"), snippets.page("answers"):
        assert page.select_one(".answer").get("data-right") == right
        assert page.select("[data-right]:not(.answer)") == []


def test_cues_come_first_in_the_notes_wherever_they_were_typed(snippets):
    notes = "::: notes\nProsa.\n\n::: cue\nDentro.\n:::\n:::"
    deck = snippets.deck(f"## Una\n\nTexto. [Suelta.]{{.cue}}\n\n{notes}")
    parts = deck.select(".notes > *")
    assert [part.get("class") for part in parts] == [["cue"], ["cue"], None, None]
    assert [parts[k].text.strip() for k in (0, 1, 3)] == ["Dentro.", "Suelta.", "Prosa."]
    assert snippets.page("lecture").text.split() == ["Una", "Texto.", "Prosa."]


def test_a_group_shows_from_its_stage_on_or_at_that_stage_alone(snippets):
    snippets.write("figures/a.svg", f'<svg data-smallest-text="32">{STAGES}</svg>')
    deck = snippets.deck(
        "## Una\n\n![Por pasos.](/figures/a.svg){.staged}\n\n![Ya.](/figures/a.svg)"
    )
    staged, *whole = deck.select("svg") + snippets.page("lecture").select("svg")
    assert [(g["class"][1:], g.get("data-fragment-index")) for g in staged.select("g g")] == [
        ([], None),
        (["fragment"], "2"),
        (["fragment", "fade-out"], "1"),
        (["fragment", "current-visible"], "2"),
    ]
    for svg in whole:
        assert [g.get("display") for g in svg.select("g g")] == [None, None, "none", "none"]
        assert svg.select(".fragment") == []


def test_citations_keep_their_page_their_editors_and_what_tells_two_works_apart(snippets):
    works = ["author={Paz, Ana}, title={A}", "author={Paz, Ana}, title={B}", "editor={Sol, Eva}"]
    works.append("author={Rey, Teo}")
    snippets.write("a.bib", "".join(f"@book{{w{k}, {w}, year=2020}}" for k, w in enumerate(works)))
    slides = "## Según @w3 {#a}\n\n[@w0, p. 45] [@w1] [@w2]\n\n## Obras\n\n::: {#refs}\n:::"
    deck = snippets.deck(f"---\nbibliography: a.bib\n---\n\n{slides}")
    assert deck.select_one("#a p").text == "(Paz 2020a, 45) (Paz 2020b) (Sol 2020)"
    entries = [" ".join(entry.text.split()[:3]) for entry in deck.select("#obras .csl-entry")]
    assert entries == ["Paz, Ana. 2020a.", "Paz, Ana. 2020b.", "Rey, Teo. 2020.", "Sol, Eva, ed."]


@pytest.mark.parametrize(("words", "counts"), [(1, [18, 2]), (30, [10, 10]), (60, [7, 7, 6])])
def test_references_take_the_slides_that_their_length_needs(snippets, words, counts):
    works = (f"@book{{w{k}, author={{Paz{k}}}, title={{{'texto ' * words}}}}}" for k in range(20))
    snippets.write("a.bib", "\n".join(works))
    deck = snippets.deck("---\nbibliography: a.bib\nnocite: '@*'\n---\n## R\n\n::: {#refs}\n:::")
    assert [len(slide.select(".csl-entry")) for slide in deck.select("section")] == counts


def test_text_follows_the_routes_that_hold_a_slide_or_skip_it(snippets):
    text = '[Visto.]{needs="a"} [Nuevo.]{unless="a"} [Dilo.]{.cue needs="a"}'
    deck = snippets.deck(f"## A {{#a .optional}}\n\n## B\n\n{text}")
    with_the_slide = deck.select("#b [data-with-slide=a]:not([hidden])")
    without_it = deck.select("#b [data-without-slide=a][hidden]")
    assert [part.text.strip() for part in with_the_slide] == ["Visto.", "Dilo."]
    assert [part.text.strip() for part in without_it] == ["Nuevo."]


def test_each_route_says_what_it_covers(snippets):
    snippets.configure(routes={"Mitad": ["b"]})
    blocks = "# Uno\n\n## A {minutes=4}\n\n# Dos {#b}\n\n## B {minutes=2}\n\n## C {.optional}"
    snippets.deck(blocks + "\n\n# Fin {.unnumbered .closing}")
    assert [item.text for item in snippets.page("routes").select("li")] == [  # as the counter's
        "90 minutos 7 diapositivas, 7 min. Todos los bloques.",
        "60 minutos 6 diapositivas, 6 min. Todos los bloques.",
        "Mitad 5 diapositivas, 3 min. Dos.",
    ]


@pytest.mark.parametrize(
    "marks, body, minutes",
    [
        ("", "Texto.", 2),
        ("", "| a |\n|---|\n| b |", 3),
        ("", "::: prose\n```python\nx\n```\n:::", 2),  # which the slide does not show
        (".question", "```python\nx\n```\n\n::: answer\nSí.\n:::", 5.5),
        ("", '::: {data-widget="cell"}\n:::', 5.5),
        ('minutes="1,5"', "```python\nx\n```", 1.5),
    ],
)
def test_a_slide_that_states_no_minutes_gets_the_guides_rule(snippets, marks, body, minutes):
    notes = f"::: notes\n{'palabra ' * 260}\n\n::: cue\n{'no cuenta ' * 99}\n:::\n:::"
    deck = snippets.deck(f"## Una {{#una {marks}}}\n\n{body}\n\n{notes}")
    assert float(deck.select_one("#una")["data-minutes"]) == minutes


def test_prose_is_for_the_article_and_stands_where_it_was_typed(snippets):
    slide = "## Una\n\n::: prose\nAntes.\n:::\n\nTexto.\n\n::: notes\nDespués.\n:::"
    assert "Antes" not in snippets.deck(slide).text
    assert snippets.page("lecture").text.split() == ["Una", "Antes.", "Texto.", "Después."]


def test_an_empty_field_takes_its_paragraph_and_its_box(snippets):
    snippets.configure(contact="*Yo*: yo@example.org")
    slides = "## Una\n\n[contact]{.field}\n\n::: fields\nEn [colab]{.field}.\n:::"
    body = snippets.deck(slides).select_one(".slide-body")
    assert body.text.strip() == "*Yo*: yo@example.org"
    assert [tag.name for tag in body.find_all()] == ["p", "a"]


def test_the_cover_and_a_divider_have_pictures_that_the_article_leaves_out(snippets):
    snippets.write("figures/a.svg", '<svg data-smallest-text="32"><text>dibujo</text></svg>')
    snippets.write("cover.html", "<header>$cover-picture$</header>$body$")
    slides = "---\ncover: /figures/a.svg\n---\n# Tema\n\n::: picture\n![Uno.](/figures/a.svg)\n:::"
    deck = snippets.deck(slides, "--template=../cover.html")
    assert deck.select_one("header svg[aria-hidden]").text == "dibujo"
    assert deck.select_one(".divider .picture svg").text == "dibujo"
    assert snippets.page("lecture").select("svg") == []
