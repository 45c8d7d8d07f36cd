"""The widgets as a lecturer uses them."""

import re
from itertools import pairwise

import pytest
import torch
from playwright.sync_api import expect

from browsing import PHONE, deck_address
from gru_lecture.cells import GRUCell
from gru_lecture.deck.spanish import number
from gru_lecture.models import TextClassifier, count_parameters

SLIDES = ("mezcla", "laboratorio", "celda-viva", "etiquetador", "calculadora")
SLIDE_AND_STAGE = (
    "[Reveal.getCurrentSlide().id, document.querySelectorAll('.fragment.visible').length]"
)
LONG_TEXT = (
    "Los INTERNACIONALMENTE conocidos músicos del barrio, que la vieron ayer, llegaron. " * 15
)


@pytest.fixture(scope="module")
def lecturer(sketch):
    return sketch


@pytest.fixture
def deck(same_deck):
    return same_deck


def read_tags(slide, model):
    """Return each word with the tag that one model gives it."""
    words = slide.locator(f"[data-model={model}] [data-token]")
    return words.evaluate_all("words => words.map(w => [w.dataset.token, w.dataset.tag])")


def read_value(slide, name):
    return slide.locator(f".value-{name}:visible").text_content().strip()


def test_the_cell_computes_the_lectures_step(deck):
    slide = deck.show("celda-viva")
    x, h, r, z = 0.5, -0.6, 0.25, 0.8
    for name, given in zip("xhrz", (x, h, r, z), strict=True):
        slide.locator(f"input[name={name}]").fill(str(given))
    cell = GRUCell(1, 1).requires_grad_(False)
    for layer, gate in (cell.reset, r), (cell.update, z):
        layer.weight.zero_()
        layer.bias.fill_(torch.tensor(gate).logit())
    cell.candidate.weight.fill_(1)
    cell.candidate.bias.zero_()
    expected = number(cell(torch.tensor([x]), torch.tensor([h])).item(), 2)
    assert (read_value(slide, "next"), read_value(slide, "z")) == (expected, "0,80")
    slide.get_by_label("Convención de PyTorch", exact=True).check()
    assert (read_value(slide, "next"), read_value(slide, "z")) == (expected, "0,20")
    assert slide.locator(".slider.z b").inner_text() == "0,20"


def test_the_cells_rounded_parts_add_up(deck):
    sums = deck.show("celda-viva").evaluate(
        """slide => {
            const slider = slide.querySelector("[name=z]");
            function read(name) {
                const text = slide.querySelector(`.value-${name}`).textContent;
                return Number(text.replace(",", ".").replace("−", "-"));
            }
            const sums = [];
            for (let k = 0; k <= 20; k++) {
                slider.value = k / 20;
                slider.dispatchEvent(new Event("input", { bubbles: true }));
                sums.push([read("kept"), read("written"), read("next")]);
            }
            return sums;
        }"""
    )
    for kept, written, total in sums:
        assert kept + written == pytest.approx(total, abs=1e-9)


def test_the_tagger_shows_long_words_whole(deck, visit, lecturer):
    article = visit(lecturer / "apuntes.html", **PHONE).page.locator("[data-widget=tagger]")
    for widget in deck.show("etiquetador"), article:
        widget.get_by_role("textbox").fill("La administración internacionalmente conocida de " * 3)
        cut = widget.locator(".word").evaluate_all(
            "all => all.filter(word => word.scrollWidth > word.clientWidth).length"
        )
        assert cut == 0
        assert widget.locator(".word:visible").count() > 10


def test_a_clicker_builds_the_cell_and_a_mouse_changes_its_values(visit, lecturer):
    deck = visit(deck_address(lecturer, "?ruta=mezcla,actualizacion"))
    slide = deck.page.locator("#mezcla")
    message = slide.locator(".message")
    assert not slide.locator(".mixing").first.is_visible()
    assert not slide.get_by_text("Pulsa una z").is_visible()
    for step, end in ("Primer", "−1,00"), ("Segundo", "−0,65"), ("Segundo", "−0,20"):
        deck.press("PageDown")
        assert f"{step} intento" in slide.locator(".steps").inner_text()
        assert f"{end} y elige «está»" in message.inner_text()
        assert deck.measure("overflow") == deck.measure("smallText") == []
    assert slide.locator(".mixing").first.is_visible()
    for z in range(21):
        slide.locator("[name=z]").fill(f"{z / 20:g}")
        expected = "no quedó escrito nada" if z == 0 else "«está»"
        assert expected in message.inner_text()
    deck.reload()
    assert slide.locator("[name=z]").input_value() == "1"  # as in the other window
    deck.press("PageDown")
    assert "+1,00 y elige «están»" in message.inner_text()
    assert slide.get_by_text("Pulsa una z").is_visible()
    # z becomes a half, 1, and 0 again.
    for outcome in "acaba en 0: lo que se escribió se anuló", "−1,00", "+1,00":
        slide.locator("[data-word=vecino]").click()
        assert outcome in message.inner_text()
    deck.press("PageDown")
    assert deck.current() == "actualizacion"


@pytest.mark.parametrize(
    "text, right", [("La vi ayer", "PRON VERB ADV"), ("La casa tiene jardín", "DET NOUN VERB NOUN")]
)
def test_the_bigru_gets_the_lectures_examples_right(deck, text, right):
    slide = deck.show("etiquetador")
    slide.get_by_role("textbox").fill(text)
    assert [tag for _, tag in read_tags(slide, "bidirectional")] == right.split()


@pytest.mark.parametrize(
    "preset, needs_h, needs_x",
    [("Copiar", 1, 0), ("Mezclar", 1, 1), ("Reemplazar", 1, 1), ("Empezar de cero", 0, 1)],
)
def test_each_preset_of_the_cell_uses_only_what_its_name_says(deck, preset, needs_h, needs_x):
    slide = deck.show("celda-viva")
    slide.get_by_role("button", name=preset).click()
    for name, matters in ("h", needs_h), ("x", needs_x):
        before = read_value(slide, "next")
        slide.locator(f"input[name={name}]").fill("0.2")
        assert (read_value(slide, "next") != before) == matters


@pytest.mark.parametrize(
    "variant, directions, layers", [("GRU", 1, 1), ("BiLSTM", 2, 3), ("BiRNN", 2, 2)]
)
def test_the_calculator_counts_as_pytorch(deck, variant, directions, layers):
    slide = deck.show("calculadora")
    slide.locator("[name=cell]").select_option(variant.removeprefix("Bi"))
    slide.locator("[name=directions]").select_option(str(directions))
    sizes = {"layers": layers, "d": 7, "hidden": 11, "vocabulary": "2.000", "classes": " 5 "}
    for name, size in sizes.items():
        slide.locator(f"[name={name}]").fill(str(size))
    model = TextClassifier(variant, 2000, 7, 11, 5, layers=layers)
    parts = (model.embedding, model.rnn, model.linear, model)
    expected = [number(count_parameters(part)) for part in parts]
    assert slide.locator("td:nth-child(3)").all_text_contents() == expected


@pytest.mark.parametrize("text", ["", "0", "-3", "2,5", "1e3", "999999999999", "<b>"])
def test_the_calculator_refuses_what_is_not_a_size(deck, text):
    slide = deck.show("calculadora")
    slide.locator("[name=hidden]").fill(text)
    assert "escribe un número entero" in slide.locator(".message").inner_text()
    assert set(slide.locator("td").all_text_contents()) == {"—"}


def test_only_the_bigru_tells_a_pair_of_examples_apart(deck):
    slide = deck.show("etiquetador")
    deck.press("PageUp")
    deck.press("PageDown")
    assert slide.locator(".differs").count() > 0  # its click brings a disagreement
    buttons = slide.locator(".bar > button").all()
    for pair in buttons[0:2], buttons[2:4]:
        forward_tags = set()
        bidirectional_tags = set()
        for button in pair:
            button.click()
            forward_tags.add(tuple(read_tags(slide, "forward")[0]))
            bidirectional_tags.add(read_tags(slide, "bidirectional")[0][1])
        assert len(forward_tags) == 1
        assert bidirectional_tags == {"DET", "PRON"}


def test_the_taggers_error_reads_as_a_failure(deck):
    slide = deck.show("etiquetador")
    slide.get_by_role("button", name="Ver un error").click()
    message = slide.locator(".message").inner_text()
    word, right_name = re.search(r"aquí «(.+?)» es (.+?)\.", message).groups()
    names = deck.page.evaluate("Lecture.sentence.NAMES")
    assert names[dict(read_tags(slide, "bidirectional"))[word]] != right_name
    if names[dict(read_tags(slide, "forward"))[word]] == right_name:
        assert message.startswith("La BiGRU falla")
        assert slide.locator(".wrong .word").all_text_contents() == [word]
    else:
        assert message.startswith("Las dos redes fallan")
        assert slide.locator(".wrong .word").all_text_contents() == [word, word]
    expect(slide.get_by_role("status")).to_have_text(message)  # the article highlights this


def test_a_click_keeps_a_sentence_that_was_typed(deck):
    box = deck.show("etiquetador").get_by_role("textbox")
    deck.press("PageUp")
    box.fill("Bajo la escalera")
    for key in "PageDown", "PageUp":
        deck.press(key)
        assert deck.current() == "etiquetador"
        assert box.input_value() == "Bajo la escalera"


def test_a_screen_reader_hears_the_taggers_result_and_not_its_legend(deck):
    slide = deck.show("etiquetador")
    slide.get_by_role("textbox").fill("Los quiero mucho")
    expect(slide.get_by_role("status")).to_have_text([re.compile("«Los» es determinante")])
    assert "probabilidad de la etiqueta" in slide.locator(".message").inner_text()


def test_the_tagger_takes_any_text(deck):
    slide = deck.show("etiquetador")
    box, message = slide.get_by_role("textbox"), slide.locator(".message")
    box.fill("<img src=x> constructor")
    assert slide.locator("img").count() == 0
    assert list(dict(read_tags(slide, "forward"))) == [
        "<",
        "img",
        "src",
        "=",
        "x",
        ">",
        "constructor",
    ]
    for text, refusal in ("  ", "Escribe"), ("a " * 401, "demasiado"), ("a" * 10**6, "demasiado"):
        box.fill(text)
        assert refusal in message.inner_text()
        assert read_tags(slide, "forward") == []
    for text in LONG_TEXT, "Yo la vi " * 6, "W" * 300, "Determinante, subordinante 👩‍🔬 que":
        box.fill(text)
        assert read_tags(slide, "forward")
        assert deck.measure("overflow") == deck.measure("smallText") == []
    box.fill(LONG_TEXT)
    assert deck.accessibility() == []


def test_a_long_sentence_is_paged(deck):
    slide = deck.show("etiquetador")
    slide.get_by_role("textbox").fill(" ".join(map(str, range(200))))
    showing = slide.locator("[data-model=forward] .word:visible")
    assert len(read_tags(slide, "forward")) == 200
    assert showing.all_text_contents() == [str(k) for k in range(182, 200)]
    slide.get_by_label("Palabras anteriores").click()
    assert showing.first.text_content() == "164"


def test_typing_triggers_no_shortcut(deck):
    box = deck.show("etiquetador").get_by_role("textbox")
    text = "abcdefghijklmnopqrstuvwxyz .?/ BCM"
    box.clear()
    box.press_sequentially(text + "!")
    for key in "Backspace", "ArrowLeft", "Home", "End", "Delete":
        box.press(key)
    assert (box.input_value(), deck.current()) == (text, "etiquetador")
    assert deck.page.evaluate("Reveal.isPaused() || Reveal.isOverview()") is False
    assert not deck.page.locator("#chalkboard, .slide-menu.active").first.is_visible()
    assert deck.page.evaluate("getComputedStyle(notescanvas).pointerEvents") == "none"


@pytest.mark.parametrize("name", SLIDES)
def test_a_clicker_works_from_every_control(deck, name):
    controls = deck.show(name).locator(":is(input, select, button):enabled:visible")
    for control in controls.element_handles():
        for key in "PageDown", "PageUp":
            deck.show(name)
            before = control.evaluate("control => control.value")
            place = deck.page.evaluate(SLIDE_AND_STAGE)
            control.press(key)
            assert deck.page.evaluate(SLIDE_AND_STAGE) != place
            assert control.evaluate("control => control.value") == before


def test_the_widgets_answer_to_touch_in_the_article_and_fit_a_narrow_phone(visit, lecturer):
    narrow_phone = PHONE | {"size": (360, 740)}
    page = visit(f"{(lecturer / 'apuntes.html').as_uri()}#celda-viva", **narrow_phone).page
    page.get_by_role("button", name="Copiar").tap()
    assert read_value(page, "next") == read_value(page, "h")

    build = page.locator("[data-widget=build]")
    next_stage = build.get_by_role("button", name="Siguiente")
    next_stage.tap()
    next_stage.tap()
    build.locator("[name=z]").fill("0.75")
    edges = build.locator(".gate").evaluate_all(
        """gates => gates.map((gate) => {
            const text = new Range();
            text.selectNodeContents(gate);
            return text.getBoundingClientRect().toJSON();
        })"""
    )
    for before, after in pairwise(edges):
        assert after["left"] - before["right"] >= 5
    assert build.locator(".strip svg:not([aria-hidden=true])").count() == 0
    next_stage.tap()
    next_stage.tap()
    build.locator("[data-word=llaves]").tap()
    assert "no quedó escrito nada" in build.locator(".message").text_content()

    assert not build.locator(".proposals").is_visible()
    page.emulate_media(media="print")
    assert build.locator(".proposals").is_visible()  # it defines the state
    assert build.locator(".chosen").is_visible()


def test_the_pdf_without_answers_shows_no_result_of_a_network(visit, lecturer):
    query = "?ruta=laboratorio,etiquetador&print-pdf&sin-respuestas"
    page = visit(deck_address(lecturer, query)).page
    assert "Sin entrenar" in page.locator("[data-widget=lab]").inner_text()
    taggers = " ".join(page.locator("[data-widget=tagger]").all_inner_texts())
    assert "ayer" in taggers
    for result in "determinante", "pronombre", "%", "≠", "coinciden":
        assert result not in taggers


def test_the_forward_gru_takes_an_opening_la_for_an_article_and_verbs_keep_their_pronouns(deck):
    slide = deck.show("etiquetador")
    for text in "La vi ayer", "La casa tiene jardín":
        slide.get_by_role("textbox").fill(text)
        assert read_tags(slide, "forward")[0] == ["La", "DET"]
    for text in "Dámelo ahora", "Explícamelo otra vez", "Devuélvemelo mañana":
        slide.get_by_role("textbox").fill(text)
        assert read_tags(slide, "bidirectional")[0][1] == "VERB"


def test_every_widget_has_a_way_back_to_its_start(visit, lecturer):
    names = "celda-viva", "etiquetador", "calculadora"
    deck = visit(deck_address(lecturer, f"?ruta={','.join(names)}"))
    for name in names:
        widget = deck.go(name).locator("[data-widget]")
        first = widget.text_content()
        widget.locator("input").first.fill("2")
        assert widget.text_content() != first
        widget.get_by_role("button", name="Reiniciar").click()
        expect(widget).to_have_text(first)


def test_a_widget_that_opens_over_the_class_keeps_its_own_values(visit, lecturer):
    deck = visit(deck_address(lecturer, "?ruta=etiquetador"))
    deck.page.get_by_role("textbox").fill("Bajo la escalera")
    deck.choose_in_menu("calculadora")
    overlay = deck.wait_for_overlay()
    overlay.locator("[name=layers]").fill("7")
    deck.page.wait_for_function("Object.values(sessionStorage).join().includes('calculadora 1')")
    deck.page.get_by_role("button", name="Volver a la clase").click()
    deck.reload()
    assert deck.page.get_by_role("textbox").input_value() == "Bajo la escalera"
    deck.choose_in_menu("calculadora")
    expect(deck.wait_for_overlay().locator("[name=layers]")).to_have_value("7")


def test_the_widgets_load_in_a_lecture_that_dropped_their_experiments(visit, lecturer):
    page = visit(lecturer / "formulario.html").page  # it has no widget of its own
    page.add_script_tag(content="window.Lecture = { data: {} };")
    page.add_script_tag(path=lecturer / "site_libs" / "quarto-contrib" / "gru" / "widgets.js")
    assert page.evaluate("Object.keys(Lecture.views)")[-1] == "tagger"  # the bundle's last
