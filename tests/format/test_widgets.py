"""The widgets as a lecturer uses them."""

import pytest
import torch

from browsing import PHONE, PREPARED
from gru_lecture.cells import GRUCell
from gru_lecture.deck.spanish import number
from gru_lecture.models import TextClassifier, count_parameters
from support import wait_for

SLIDES = ("mezcla", "laboratorio", "celda-viva", "etiquetador", "calculadora")
PLACE = "[Reveal.getCurrentSlide().id, document.querySelectorAll('.fragment.visible').length]"
LONG = "Los INTERNACIONALMENTE conocidos músicos del barrio, que la vieron ayer, llegaron. " * 15


@pytest.fixture(scope="module")
def lecturer(sketch):
    return sketch


@pytest.fixture
def deck(same_deck):
    return same_deck


def tags(slide, model=None):
    words = slide.locator(f"[data-model={model}] [data-token]" if model else "[data-token]")
    return words.evaluate_all("words => words.map(w => [w.dataset.token, w.dataset.tag])")


def value(slide, name):
    return slide.locator(f".value-{name}:visible").text_content().strip()


def test_the_cell_computes_the_lectures_step(deck):
    slide = deck.show("celda-viva")
    x, h, r, z = 0.5, -0.6, 0.25, 0.8
    for name, given in zip("xhrz", (x, h, r, z), strict=True):
        slide.locator(f"input[name={name}]").fill(str(given))
    cell = GRUCell(1, 1).requires_grad_(False)
    for layer, weight, gate in (cell.reset, 0, r), (cell.update, 0, z), (cell.candidate, 1, 0.5):
        layer.weight.fill_(weight)
        layer.bias.fill_(torch.tensor(gate).logit())
    expected = number(cell(torch.tensor([x]), torch.tensor([h])).item(), 2)
    assert (value(slide, "next"), value(slide, "z")) == (expected, "0,80")
    slide.get_by_label("Convención de PyTorch", exact=True).check()
    assert (value(slide, "next"), value(slide, "z")) == (expected, "0,20")
    assert slide.locator(".slider.z b").inner_text() == "0,20"


def test_the_cells_rounded_parts_add_up(deck):
    misses = deck.show("celda-viva").evaluate(
        """slide => Array.from({ length: 21 }, (_, k) => {
            const z = Object.assign(slide.querySelector("[name=z]"), { value: k / 20 });
            z.dispatchEvent(new Event("input", { bubbles: true }));
            const [kept, written, next] = ["kept", "written", "next"].map((name) =>
                slide.querySelector(`.value-${name}`).textContent)
                .map((text) => Number(text.replace(",", ".").replace("−", "-")));
            return Math.abs(kept + written - next);
        })"""
    )
    assert max(misses) < 1e-9


def test_the_tagger_shows_long_words_whole(deck, visit, lecturer):
    article = visit(lecturer / "apuntes.html", **PHONE).page.locator("[data-widget=tagger]")
    for widget in deck.show("etiquetador"), article:
        widget.get_by_role("textbox").fill("La administración internacionalmente conocida de " * 3)
        cut = widget.locator(".word").evaluate_all(
            "all => all.filter(word => word.scrollWidth > word.clientWidth).length"
        )
        assert (cut, widget.locator(".word:visible").count() > 10) == (0, True)


def test_a_clicker_builds_the_cell_and_a_mouse_changes_its_values(visit, lecturer):
    deck = visit(f"{(lecturer / 'slides' / 'index.html').as_uri()}?ruta=60#/mezcla")
    slide = deck.page.locator("#mezcla")
    said = slide.locator(".message")
    assert not slide.locator(".mixing").first.is_visible()
    for step, end in ("Primer", "−1,00"), ("Segundo", "−0,65"), ("Segundo", "−0,20"):
        deck.press("PageDown")
        assert f"{step} intento" in slide.locator(".steps").inner_text()
        assert f"{end} y elige «está»" in said.inner_text()
        assert deck.measure("overflow") == deck.measure("smallText") == []
    assert slide.locator(".mixing").first.is_visible()
    for z in range(21):
        slide.locator("[name=z]").fill(f"{z / 20:g}")
        assert ("«está»" if z else "no quedó escrito nada") in said.inner_text()
    deck.page.reload()
    deck.page.wait_for_function(PREPARED)
    assert slide.locator("[name=z]").input_value() == "1"  # as in the other window
    deck.press("PageDown")
    assert "+1,00 y elige «están»" in said.inner_text()
    for outcome in (
        "acaba en 0: lo que se escribió se anuló",
        "−1,00",
        "+1,00",
    ):  # z is a half, 1, and 0 again
        slide.locator("[data-word=vecino]").click()
        assert outcome in said.inner_text()
    deck.press("PageDown")
    assert deck.current() == "actualizacion"


@pytest.mark.parametrize(
    "text, right", [("La vi ayer", "PRON VERB ADV"), ("La casa tiene jardín", "DET NOUN VERB NOUN")]
)
def test_the_bigru_gets_the_lectures_examples_right(deck, text, right):
    slide = deck.show("etiquetador")
    slide.get_by_role("textbox").fill(text)
    assert [tag for _, tag in tags(slide, "bidirectional")] == right.split()


@pytest.mark.parametrize(
    "preset, needs_h, needs_x",
    [("Copiar", 1, 0), ("Mezclar", 1, 1), ("Reemplazar", 1, 1), ("Empezar de cero", 0, 1)],
)
def test_the_cells_presets(deck, preset, needs_h, needs_x):
    slide = deck.show("celda-viva")
    slide.get_by_role("button", name=preset).click()
    for name, matters in ("h", needs_h), ("x", needs_x):
        before = value(slide, "next")
        slide.locator(f"input[name={name}]").fill("0.2")
        assert (value(slide, "next") != before) == matters


@pytest.mark.parametrize("cell, both, layers", [("GRU", 0, 1), ("LSTM", 1, 3), ("RNN", 1, 2)])
def test_the_calculator_counts_as_pytorch(deck, cell, both, layers):
    slide = deck.show("calculadora")
    slide.locator("[name=cell]").select_option(cell)
    slide.locator("[name=directions]").select_option(str(1 + both))
    sizes = {"layers": layers, "d": 7, "hidden": 11, "vocabulary": "2.000", "classes": " 5 "}
    for name, size in sizes.items():
        slide.locator(f"[name={name}]").fill(str(size))
    model = TextClassifier("Bi" * both + cell, 2000, 7, 11, 5, layers=layers)
    parts = (model.embedding, model.rnn, model.linear, model)
    expected = [number(count_parameters(part)) for part in parts]
    assert slide.locator("td:nth-child(3)").all_text_contents() == expected


@pytest.mark.parametrize("text", ["", "0", "-3", "2,5", "1e3", "999999999999", "<b>"])
def test_the_calculator_refuses_what_is_not_a_size(deck, text):
    slide = deck.show("calculadora")
    slide.locator("[name=hidden]").fill(text)
    assert "escribe un número entero" in slide.locator(".message").inner_text()
    assert set(slide.locator("td").all_text_contents()) == {"—"}


def test_only_the_bigru_tells_a_pair_of_presets_apart(deck):
    slide, first = deck.show("etiquetador"), []
    deck.press("PageUp")
    deck.press("PageDown")
    assert slide.locator(".differs").count() > 0  # its click brings a disagreement
    for button in slide.locator(".bar > button").all()[:4]:
        button.click()
        first.append([tags(slide, model)[0] for model in ("forward", "bidirectional")])
    for (ahead, both), (ahead_too, both_too) in first[:2], first[2:]:
        assert ahead == ahead_too
        assert {both[1], both_too[1]} == {"DET", "PRON"}
    slide.get_by_role("button", name="Ver un error").click()
    message = slide.locator(".message").inner_text()
    word = message.split("«")[1].split("»")[0]
    ahead, both = (dict(tags(slide, model))[word] for model in ("forward", "bidirectional"))
    right = deck.page.evaluate("Lecture.sentence.NAMES")[ahead] in message
    assert message.startswith("La BiGRU falla" if right else "Las dos redes fallan")
    assert deck.page.evaluate("Lecture.sentence.NAMES")[both] not in message


def test_text_as_people_type_it(deck):
    slide = deck.show("etiquetador")
    box, message = slide.get_by_role("textbox"), slide.locator(".message")
    box.fill("<img src=x> constructor")
    assert slide.locator("img").count() == 0
    assert list(dict(tags(slide))) == ["<", "img", "src", "=", "x", ">", "constructor"]
    for text, said in ("  ", "Escribe"), ("a " * 401, "demasiado"), ("a" * 10**6, "demasiado"):
        box.fill(text)
        assert said in message.inner_text()
        assert tags(slide) == []
    for text in LONG, "Yo la vi " * 6, "W" * 300, "Determinante, subordinante 👩‍🔬 que":
        box.fill(text)
        assert tags(slide)
        assert deck.measure("overflow") == deck.measure("smallText") == []
    box.fill(LONG)
    assert deck.accessibility() == []


def test_a_long_sentence_is_paged(deck):
    slide = deck.show("etiquetador")
    slide.get_by_role("textbox").fill(" ".join(map(str, range(200))))
    showing = slide.locator("[data-model=forward] .word:visible")
    assert len(tags(slide, "forward")) == 200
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
    for control in (
        deck.show(name).locator(":is(input, select, button):enabled:visible").element_handles()
    ):
        for key in "PageDown", "PageUp":
            deck.show(name)
            before = control.evaluate("control => control.value")
            place = deck.page.evaluate(PLACE)
            control.press(key)
            assert deck.page.evaluate(PLACE) != place
            assert control.evaluate("control => control.value") == before


def test_they_answer_to_touch_in_the_article(visit, lecturer):
    page = visit(f"{(lecturer / 'apuntes.html').as_uri()}#celda-viva", **PHONE).page
    page.get_by_role("button", name="Copiar").tap()
    assert value(page, "next") == value(page, "h")
    build = page.locator("[data-widget=build]")
    for _ in range(4):
        build.get_by_role("button", name="Siguiente").tap()
    build.locator("[data-word=llaves]").tap()
    assert "no quedó escrito nada" in build.locator(".message").text_content()


def test_the_forward_gru_takes_an_opening_la_for_an_article_and_verbs_keep_their_pronouns(deck):
    slide = deck.show("etiquetador")
    for text in "La vi ayer", "La casa tiene jardín":
        slide.get_by_role("textbox").fill(text)
        assert tags(slide, "forward")[0] == ["La", "DET"]
    for text in "Dámelo ahora", "Explícamelo otra vez", "Devuélvemelo mañana":
        slide.get_by_role("textbox").fill(text)
        assert tags(slide, "bidirectional")[0][1] == "VERB"


def test_every_widget_has_a_way_back_to_its_start(visit, lecturer):
    deck = visit(lecturer / "slides" / "index.html")
    for name in "celda-viva", "etiquetador", "calculadora":
        widget = deck.go(name).locator("[data-widget]")
        first = widget.text_content()
        widget.locator("input").first.fill("2")
        assert widget.text_content() != first
        widget.get_by_role("button", name="Reiniciar").click()
        wait_for(lambda widget=widget, first=first: widget.text_content() == first, seconds=5)


def test_the_widgets_load_in_a_lecture_that_dropped_their_experiments(visit, lecturer):
    page = visit(lecturer / "formulario.html").page  # it has no widget of its own
    page.add_script_tag(content="window.Lecture = { data: {} };")
    page.add_script_tag(path=lecturer / "site_libs" / "quarto-contrib" / "gru" / "widgets.js")
    assert page.evaluate("Object.keys(Lecture.views)")[-1] == "tagger"  # the bundle's last
