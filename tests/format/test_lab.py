"""The laboratory: its JavaScript against autograd, and its slides as a lecturer uses them."""

import pytest
import torch

from browsing import PHONE
from gru_lecture.deck.spanish import number
from gru_lecture.experiments.agreement.findings import walk
from gru_lecture.experiments.agreement.grammar import EXAMPLES, encode, is_held_out
from gru_lecture.experiments.agreement.model import Agreement
from gru_lecture.experiments.agreement.plan import LADDER
from gru_lecture.experiments.agreement.train import to_examples

STEPS = """cell => {
    const { create, generator, gradients, adam } = Lecture.lab;
    const net = create(cell, 3, generator(1));
    const lists = (W) => Object.entries(W).map(([name, w]) => [name, [...w]]);
    const sentences = Lecture.grammar.draw(6, 3, false, generator(2));
    const step = adam(net, 0.1, 0.2);
    const [before, first] = [lists(net.W), lists(gradients(net, sentences))];
    for (let k = 0; k < 3; k++) step(gradients(net, sentences));
    return { tokens: sentences.map(({ tokens }) => tokens), before, first, after: lists(net.W) };
}"""
WEIGHTS = "cell => Object.entries(Lecture.labSession.runs[cell].net.W).map(([k, w]) => [k, [...w]])"
STATE = "[Reveal.getCurrentSlide().id, Lecture.labSession.state]"
SHOWN = [f"en la casa , {text} de la abuela" for text in reversed(EXAMPLES)]


@pytest.fixture(scope="module")
def lecturer(sketch):
    return sketch


def layer_of(model, name):
    if name == "output":
        return model.output
    known = {"share": "update", "show": "output"}.get(name, name)
    return getattr(model.cell, known, None) or model.cell.hidden


def twin(cell, D_h, weights):
    """The page's network in PyTorch. There, a layer is a matrix whose last column is its bias."""
    model = Agreement(cell, D_h).double()
    for name, values in weights:
        layer = layer_of(model, name)
        W = torch.tensor(values, dtype=torch.float64).view(len(layer.bias), -1)
        layer.bias.data = W[:, -1].clone()
        if name != "share":
            layer.weight.data = W[:, :-1].clone()
    assert sum(len(values) for _, values in weights) == sum(
        p.numel() for p in model.parameters() if p.requires_grad
    )
    return model


def address(site, rest):
    return (site / "slides" / "index.html").as_uri() + rest


def lines(lab, cell):
    """After each word, the probability of «están» with the plural subject and with the singular."""
    words = lab.locator(f"[data-model={cell}] [data-token]")
    return words.evaluate_all("all => all.map(word => word.dataset.plural.split(' ').map(Number))")


@pytest.mark.parametrize("cell", LADDER.values())
def test_gradients_and_adam_equal_pytorchs(same_deck, cell):
    def agrees(found, part):
        for name, values in found:
            ours = torch.column_stack([*map(part, layer_of(model, name).parameters())])
            assert values == pytest.approx(ours.flatten().tolist(), abs=1e-8, rel=0)

    page = same_deck.page.evaluate(STEPS, cell)
    model = twin(cell, 3, page["before"])
    assert cell != "lstm" or (model.cell.forget.bias == 1).all()
    optimizer = torch.optim.Adam(model.parameters(), 0.1)
    for step in range(3):
        optimizer.zero_grad()
        model.loss(to_examples(page["tokens"])).backward()
        if step == 0:
            agrees(page["first"], lambda weight: weight.grad)
        torch.nn.utils.clip_grad_norm_(model.parameters(), 0.2)
        optimizer.step()
    agrees(page["after"], lambda weight: weight.data)


def test_the_lines_are_what_pytorch_says_of_the_two_sentences(same_deck):
    deck, lab = same_deck, same_deck.show("laboratorio")
    for cell in "rnn", "fixed", "update", "lstm", "gru":
        if cell != "gru":
            lab.locator("[name=rival]").select_option(cell)
        deck.page.evaluate("Lecture.labSession.set({ until: 20, paced: false }, Infinity)")
        model = twin(cell, 4, deck.page.evaluate(WEIGHTS, cell))
        _, h = model.read(to_examples([*map(encode, SHOWN)]))
        expected = model.output(h)[..., 0].sigmoid().T
        torch.testing.assert_close(torch.tensor(lines(lab, cell), dtype=h.dtype), expected)
        subject = lab.locator(f"[data-model={cell}] [data-subject] span").all_text_contents()
        assert subject == ["las", "la", "llaves", "llave"]
    for distance in 1, 8:
        lab.locator("[name=distance]").fill(str(distance))
        assert len(lines(lab, "gru")) == {1: 9, 8: 26}[distance]
        assert deck.measure("overflow") == deck.measure("smallText") == []


def test_scored_sentences_are_never_trained_on(same_deck):
    for held_out in False, True:
        drawn = same_deck.page.evaluate(
            "out => Lecture.grammar.draw(200, 1, out, Lecture.lab.generator(0))", held_out
        )
        assert {is_held_out(sentence["tokens"]) for sentence in drawn} == {held_out}


def test_the_pages_own_networks_tell_the_ladders_story(same_deck):
    learnt = """([cell, distance]) => Array.from({ length: 10 }, (_, k) => {
        const { steps, solved } = Lecture.data.lab.settings;
        const run = Lecture.lab.start(cell, { seed: k + 1, distance });
        for (let step = 0; step < steps; step++) run.train();
        return run.score() >= solved;
    }).filter(Boolean).length"""
    cases = ["rnn", 4], ["fixed", 4], ["gru", 4], ["fixed", 8], ["update", 8]
    rnn, fixed, gru, fixed_far, update_far = (same_deck.page.evaluate(learnt, c) for c in cases)
    assert rnn <= 1 < 4 <= fixed
    assert fixed_far <= 5 < 9 <= min(gru, update_far)


def test_a_clicker_trains_and_never_leaves_the_slide_unanswered(visit, lecturer):
    deck = visit(address(lecturer, "?ruta=60#/laboratorio"))
    lab = deck.page.locator("[data-widget=lab]")
    assert lab.locator("[data-accuracy]").count() == 0
    assert max(abs(a - b) for cell in ("rnn", "gru") for a, b in lines(lab, cell)[-3:]) < 0.01
    deck.press("PageDown")
    assert deck.page.evaluate(STATE) == ["laboratorio", "running"]
    assert not lab.locator(".takeaway").is_visible()
    deck.press("PageDown")
    assert deck.page.evaluate(STATE) == ["laboratorio", "done"]
    rnn, gru = (lab.locator(f"[data-model={cell}]") for cell in ("rnn", "gru"))
    assert float(rnn.get_attribute("data-accuracy")) < 0.8
    assert float(gru.get_attribute("data-accuracy")) > 0.95
    assert "No aprendió" in rnn.inner_text()
    assert all(a == b for a, b in lines(lab, "gru")[:4])  # up to the subject they are one sentence
    assert lines(lab, "gru")[-1] == pytest.approx([1, 0], abs=0.05)
    assert lines(lab, "rnn")[-1] == pytest.approx([0.5, 0.5], abs=0.3)
    assert deck.measure("overflow") == deck.measure("smallText") == deck.accessibility() == []
    for _ in range(2):
        deck.press("PageUp")
    assert deck.page.evaluate(STATE) == ["laboratorio", "idle"]


def test_jumping_over_the_laboratory_trains_nothing(deck):
    deck.show("elegir")
    assert deck.page.evaluate(STATE) == ["elegir", "idle"]


@pytest.mark.parametrize("typed", ["", "0", "2.5", "10000"])
def test_an_invalid_seed_is_refused(same_deck, typed):
    lab = same_deck.show("laboratorio")
    same_deck.page.evaluate("Reveal.navigateFragment(-1)")
    lab.locator("[name=seed]").fill(typed)
    lab.locator("[data-action=train]").click(force=True)
    same_deck.press("PageDown")
    assert same_deck.page.evaluate(STATE) == ["laboratorio", "idle"]
    assert lab.locator("[name=seed]").input_value() == typed
    assert "La semilla debe" in lab.locator(".progress-note").inner_text()
    assert same_deck.measure("overflow") == []


def test_stopping_is_no_failure_and_a_reload_keeps_the_seed(visit, lecturer):
    deck = visit(address(lecturer, "#/laboratorio"))
    lab = deck.page.locator("[data-widget=lab]")
    lab.locator("[name=seed]").fill("3")
    lab.locator("[data-action=train]").click()
    deck.page.wait_for_function("Lecture.labSession.step > 0")
    lab.locator("[data-action=stop]").click()
    assert "Continuar" in lab.inner_text()
    assert ("aprendió" in lab.inner_text(), lab.locator("[data-accuracy]").count()) == (False, 0)
    weights = deck.page.evaluate(WEIGHTS, "gru")
    deck.page.reload()
    deck.page.wait_for_function("Lecture.labSession.state === 'stopped'")
    assert (lab.locator("[name=seed]").input_value(), deck.page.evaluate(WEIGHTS, "gru")) == (
        "3",
        weights,
    )
    lab.locator("[data-action=reset]").click()
    assert lab.locator("[name=seed]").input_value() == "1"
    assert "Sin entrenar" in lab.inner_text()


def test_the_article_trains_when_asked_and_a_phone_shows_the_whole_sentence(visit, lecturer):
    page = visit(lecturer / "apuntes.html", **PHONE).page
    lab = page.locator("[data-widget=lab]")
    lab.scroll_into_view_if_needed()
    assert page.evaluate("Lecture.labSession.state") == "idle"
    lab.get_by_role("button", name="Entrenar").press("Enter")
    lab.locator("[data-model=gru][data-accuracy]").wait_for()
    assert lab.locator("button:focus").count() == 1
    assert "Aciertos en oraciones nuevas" in lab.get_by_role("status").inner_text()
    edges = page.locator(".strip .place").evaluate_all(
        "all => all.map(c => c.getBoundingClientRect()).flatMap(box => [box.left, box.right])"
    )
    assert 0 <= min(edges) < max(edges) <= PHONE["size"][0]


def test_paper_gets_the_trained_networks(visit, lecturer):
    page = visit(address(lecturer, "?print-pdf")).page
    assert page.locator("[data-widget=lab] [data-accuracy]").count() == 2
    assert page.locator("[data-action=silence]").get_attribute("aria-pressed") == "false"


def test_the_speaker_window_and_the_projector_end_with_one_network(visit, lecturer):
    deck = visit(address(lecturer, "#/laboratorio"))
    deck.page.locator("[name=seed]").fill("5")  # before the other window exists
    deck.press("Escape")
    with deck.page.expect_popup() as opened:
        deck.press("s")
    copy = opened.value.wait_for_selector("#current-slide iframe").content_frame()
    copy.wait_for_function("window.Lecture?.labSession?.choices.seed === 5")
    assert deck.page.evaluate(STATE) == ["laboratorio", "idle"]  # though it shows the next stage
    copy.locator("#laboratorio [data-action=train]").click()
    deck.page.wait_for_function("Lecture.labSession.step > 5")
    copy.locator("[data-action=stop]").dispatch_event("click")
    for window in copy, deck.page:
        window.wait_for_function("Lecture.labSession.state === 'stopped'")
    assert copy.evaluate(WEIGHTS, "gru") == deck.page.evaluate(WEIGHTS, "gru")


def test_a_clicker_takes_a_sentence_through_the_cell_and_silences_a_unit(visit, lecturer, results):
    stored, deck = walk(results), visit(address(lecturer, "?ruta=sesion-1#/paso-a-paso"))
    slide, before = deck.page.locator("#paso-a-paso"), [0, 0]
    for t, word in enumerate(EXAMPLES[1].split()[: stored["walked"]]):
        r, z, h_tilde, h = (stored[name][1][t] for name in ("r", "z", "h_tilde", "h"))
        assert word in slide.locator(".value-word").text_content()
        for name, vector in {"h": before, "r": r, "z": z, "candidate": h_tilde, "next": h}.items():
            drawn = [slide.locator(f".value-{name}-{k}").text_content().strip() for k in (0, 1)]
            assert drawn == [number(value, 2) for value in vector]
        mixed = [(1 - z[k]) * before[k] + z[k] * h_tilde[k] for k in (0, 1)]
        assert h == pytest.approx(mixed, abs=0.005)
        assert ("z lo frena" in slide.inner_text()) == (t in stored["stopped"])
        before = h
        deck.press("PageDown")

    inside, scores = deck.page.locator("#laboratorio-dentro"), []
    gates = [float(text.replace(",", ".")) for text in inside.locator(".gate").all_inner_texts()]
    assert gates == pytest.approx([z[stored["unit"]] for z in stored["z"][1]], abs=0.051)
    for _ in range(2):
        scores.append(float(inside.locator("[data-score]").get_attribute("data-score")))
        deck.press("PageDown")
    assert scores == [stored["accuracy"], stored["silenced"][stored["unit"]]["accuracy"]]
    inside.get_by_role("button", name="Cambiar el sujeto").click()
    assert "La red elige «está»." in inside.inner_text()
    inside.get_by_role("button", name="Silenciar").click()
    assert "con los dos sujetos" in inside.inner_text()

    article = visit(lecturer / "apuntes.html").page.locator("[data-widget=pass]")
    article.get_by_role("button", name="Siguiente").click()
    assert "llaves" in article.locator(".value-word").text_content()


def test_turning_other_slides_redraws_no_widget(deck):
    deck.show("gradiente")
    deck.page.evaluate(
        """window.redrawn = 0;
        for (const root of document.querySelectorAll("[data-widget]"))
            new MutationObserver(() => redrawn++).observe(root, { childList: true, subtree: true });
        0"""
    )
    deck.show("reset")
    assert deck.page.evaluate("redrawn") == 0
