"""The widgets with examples that a lecturer wrote, in a page that has nothing else."""

import re

import pytest

from support import ROOT, write

STAGES = '<span class="fragment"></span>' * 4


@pytest.fixture
def mount(browser, site, tmp_path):
    """Return a function that opens a page with this HTML and the widgets' script and styles."""
    assets = (site / "site_libs" / "quarto-contrib" / "gru").as_uri()
    head = (
        f'<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="{assets}/widgets.css">'
    )
    for script in "common.js", "widget-data.js", "widgets.js":
        head += f'<script src="{assets}/{script}"></script>'

    with browser.new_page() as page:

        def open_page(html):
            write(tmp_path / "page.html", head + html)
            page.goto((tmp_path / "page.html").as_uri())
            return page

        yield open_page


def make_build(sentence, verbs='data-plural="llegan" data-singular="llega"'):
    """Return the HTML of `mezcla`'s widget. In the sentence, +noun is plural and -noun singular."""
    sentence = re.sub(r"\+(\w+)", r'<span class="plural">\1</span>', sentence)
    sentence = re.sub(r"-(\w+)", r'<span class="singular">\1</span>', sentence)
    example = f'<div class="example" {verbs}><p>{sentence}</p></div>'
    return f'<div data-widget="build">{example}{STAGES}</div>'


def make_tagger(box_class, content):
    return f'<div data-widget="tagger"><div class="{box_class}">{content}</div></div>'


def make_hard_example(item):
    return make_tagger("hard-examples", f"<ul><li>{item}</li></ul>")


@pytest.mark.parametrize(
    "sentence, messages",
    [
        (
            "el -micro de los +barrios de\nlas <em>+laderas</em>",
            [
                "¿Cómo harías llegar el −1 de «micro» hasta el verbo?",
                "+1,00 y elige «llegan»: el singular se borró en la palabra siguiente.",
                "elige «llegan»: los plurales pesan más.",
                "elige «llegan». Ninguna z fija sirve",
                "−1,00 y elige «llega»: el singular llegó hasta el verbo.",
            ],
        ),
        (
            "los +micros de los +barrios",
            [
                "el +1 de «micros»",
                "elige «llegan»: acierta, pero no gracias al sujeto.",
                "elige «llegan»: el plural llegó hasta el verbo.",
                "elige «llegan». Aquí sirve alguna z fija.",
                "elige «llegan»: el plural llegó hasta el verbo.",
            ],
        ),
        (
            "los +micros del -barrio que ya casi no se ve desde aquí",
            [
                "el +1 de «micros»",
                "acaba en 0: lo que se escribió se anuló después, y no hay verbo.",
                "acaba apenas por debajo de 0 y elige «llega»: el singular pesa más.",
                "elige «llega». Ninguna z fija sirve",
                "+1,00 y elige «llegan»",
            ],
        ),
    ],
)
def test_every_message_of_the_mix_follows_its_sentence(mount, sentence, messages):
    page = mount(make_build(sentence))
    words = page.locator(".strip .place > b").all_text_contents()[1:]
    assert words == page.locator(".example").text_content().split()
    assert page.locator("[data-subject] > b").text_content().startswith("micro")
    for message in messages:
        assert message in page.locator(".message").text_content()
        page.get_by_role("button", name="Siguiente").click()


def test_the_tagger_offers_the_slides_sentences_as_text(mount):
    items = "<li>El micro\nno <em>para</em>.</li><li>&lt;b&gt;Hola</li>"
    page = mount(make_tagger("examples", f"<ul>{items}</ul>"))
    assert page.get_by_role("textbox").input_value() == "El micro no para."
    assert page.locator(".bar > button").all_text_contents() == ["El micro no para.", "<b>Hola"]


def test_the_tagger_offers_the_first_hard_example_that_the_bigru_gets_wrong(mount):
    easy = '<li>La <span data-expected="NOUN">casa</span> tiene jardín.</li>'
    impossible = '<li>Vamos al <span data-expected="intj">cine</span>, ¿no?</li>'
    page = mount(make_tagger("hard-examples", f"<ul>{easy}{impossible}</ul>"))
    page.get_by_role("button", name="Ver un error").click()
    assert "aquí «cine» es interjección." in page.locator(".message").text_content()


def test_a_tagger_without_examples_asks_for_a_sentence(mount):
    page = mount('<div data-widget="tagger"></div>')
    assert page.get_by_role("status").text_content() == "Escribe una oración en español."
    page.get_by_role("textbox").fill("La vi ayer")
    assert page.locator("[data-model=bidirectional] [data-tag=PRON] .word").text_content() == "La"


@pytest.mark.parametrize(
    "html, advice",
    [
        ('<div data-widget="build"></div>', "::: {.example data-plural="),
        (make_build("los +micros", verbs='data-plural="llegan"'), "both forms of its verb"),
        (make_build("los micros"), "Mark each noun"),
        (make_tagger("examples", "<p>La vi ayer.</p>"), "Write ::: examples as a list"),
        (make_hard_example("Yo como pan."), "In «Yo como pan.», mark one whole word"),
        (make_hard_example('Yo <span data-expected="VERB">como pan</span>.'), "one whole word"),
        (make_hard_example('Yo <span data-expected="VERB">co</span>mo pan.'), "one whole word"),
        (make_hard_example('Yo <span data-expected="verbo">como</span>.'), "Use one of ADJ, "),
    ],
)
def test_a_malformed_example_says_how_to_write_it_and_spares_the_other_widgets(mount, html, advice):
    page = mount(html + '<div data-widget="parameters"></div>')
    assert advice in page.get_by_role("alert").inner_text()
    assert page.locator("[data-part=total]").is_visible()


def test_no_script_holds_a_word_of_the_built_in_examples():
    for script in (ROOT / "_extensions" / "gru" / "widgets").rglob("*.js"):
        code = script.read_text(encoding="utf-8")
        assert not re.search(r"\b(llaves|garaje|jardín|ayer|hermano)\b", code), script.name
