"""The laboratory: its JavaScript against autograd, and its slides as a lecturer uses them."""

import pytest
import torch

from browsing import PHONE
from gru_lecture.deck.spanish import number
from gru_lecture.experiments.agreement.findings import IN_THE_PAGE, walk
from gru_lecture.experiments.agreement.grammar import SHOWN, WITH_OPENINGS, is_held_out
from gru_lecture.experiments.agreement.model import Agreement
from gru_lecture.experiments.agreement.train import to_examples
from gru_lecture.models import count_parameters

STEPS = """cell => {
    const { create, generator, gradients, adam } = Lecture.lab;
    const net = create(cell, 3, generator(1));
    const lists = (W) => Object.values(W).map((w) => [...w]);
    const sentences = Lecture.grammar.draw(6, 3, false, generator(2));
    const step = adam(net, 0.1, 0.2);
    const [before, first] = [lists(net.W), lists(gradients(net, sentences, 0.5, 0.01))];
    for (let k = 0; k < 3; k++) step(gradients(net, sentences, 0.5, 0.01));
    return { tokens: sentences.map(({ tokens }) => tokens), before, first, after: lists(net.W) };
}"""
WEIGHTS = "cell => Object.values(Lecture.labSession.runs[cell].net.W).map((w) => [...w])"
DONE = "Lecture.labSession.state === 'done'"


def twin(name, D_h, weights):
    """The page's network in PyTorch, and its layers in the page's order."""
    model = Agreement(name, len(WITH_OPENINGS.words), D_h).double()
    layers = [module for module in model.modules() if isinstance(module, torch.nn.Linear)]
    for layer, values in zip(layers, weights, strict=True):
        W = torch.tensor(values, dtype=torch.float64).view(layer.out_features, -1)
        layer.weight.data, layer.bias.data = W[:, :-1].clone(), W[:, -1].clone()
    return model, layers


def address(site, rest):
    return (site / "slides" / "index.html").as_uri() + rest


def test_gradients_and_adam_equal_pytorchs(deck):
    def agrees(layers, found, part):
        for layer, values in zip(layers, found, strict=True):
            ours = torch.cat([part(layer.weight), part(layer.bias)[:, None]], dim=1)
            assert values == pytest.approx(ours.flatten().tolist(), abs=1e-8, rel=0)

    for name, cell in IN_THE_PAGE.items():
        page = deck.page.evaluate(STEPS, cell)
        model, layers = twin(name, 3, page["before"])
        assert torch.equal(layers[0].weight[:, :3], torch.eye(3).double()) == (cell == "identity")
        assert (layers[0].bias == 1).all() == (cell == "lstm")
        optimizer = torch.optim.Adam(model.parameters(), 0.1)
        for step in range(3):
            optimizer.zero_grad()
            model.loss(to_examples(page["tokens"]), 0.5, 0.01).backward()
            if step == 0:
                agrees(layers, page["first"], lambda weight: weight.grad)
            torch.nn.utils.clip_grad_norm_(model.parameters(), 0.2)
            optimizer.step()
        agrees(layers, page["after"], lambda weight: weight.data)


def test_each_word_shows_autograds_gradient_and_each_rival_its_size(deck):
    lab = deck.show("laboratorio")
    for name, cell in IN_THE_PAGE.items():
        if cell != "gru":
            lab.locator("[name=rival]").select_option(cell)
        for steps in 0, 20:
            deck.page.evaluate("until => Lecture.labSession.set({ until, paced: false })", steps)
            deck.page.wait_for_function("Lecture.labSession.state !== 'running'")
            model, _ = twin(name, 4, deck.page.evaluate(WEIGHTS, cell))
            row = lab.locator(f"[data-model={cell}]")
            words = row.locator("[data-token]").evaluate_all(
                "all => all.map(w => ({...w.dataset}))"
            )
            assert " ".join(word["token"] for word in words) == SHOWN
            assert [word["token"] for word in words if "subject" in word] == ["las", "llaves"]
            expected = model.input_gradients(WITH_OPENINGS.encode(SHOWN))
            assert [float(word["gradient"]) for word in words] == pytest.approx(expected, rel=1e-6)
        assert f"{count_parameters(model)} parámetros" in row.inner_text()
        assert deck.measure("overflow") == []


def test_scored_sentences_are_never_trained_on(deck):
    for held_out in False, True:
        drawn = deck.page.evaluate(
            "out => Lecture.grammar.draw(200, 1, out, Lecture.lab.generator(0))", held_out
        )
        assert {is_held_out(sentence["tokens"]) for sentence in drawn} == {held_out}


def test_the_gru_learns_the_rule_for_nine_seeds_in_ten_and_the_rnn_does_not(deck):
    outcomes = deck.page.evaluate(
        """() => Array.from({ length: 10 }, (_, k) => ["rnn", "gru"].map((cell) => {
            const { start, accuracy, generator } = Lecture.lab;
            const { steps, solved, opening } = Lecture.data.lab.settings;
            const run = start(cell, { ...Lecture.labSession.FIRST, seed: k + 1 });
            for (let step = 0; step < steps; step++) run.train();
            const test = (share) => Lecture.grammar.draw(200, opening, true, generator(0), share);
            return [0, 1].every((share) => accuracy(run.net, test(share)) >= solved);
        }))"""
    )
    assert outcomes.count([False, True]) >= 9


def test_train_then_look_inside_silence_and_fool(deck):
    lab = deck.show("laboratorio").locator("[data-widget=lab]")

    def at_the_subject(cell):
        words = lab.locator(f"[data-model={cell}] [data-gradient]").evaluate_all(
            "all => all.map(({ dataset }) => [+dataset.gradient, 'subject' in dataset])"
        )
        return max(norm for norm, subject in words if subject) / words[-1][0]

    assert lab.locator("[data-accuracy]").count() == 0
    assert max(at_the_subject("gru"), at_the_subject("rnn")) < 0.1
    lab.locator("[data-action=train]").click()
    rnn, gru = (lab.locator(f"[data-model={cell}][data-accuracy]") for cell in ("rnn", "gru"))
    assert float(rnn.get_attribute("data-accuracy")) < 0.8
    assert float(gru.get_attribute("data-accuracy")) > 0.95
    assert "No aprendió" in rnn.inner_text()
    assert at_the_subject("gru") > 1

    inside = deck.show("laboratorio-dentro")

    def shown(name):
        return float(inside.locator(f"[data-{name}]").get_attribute(f"data-{name}"))

    def agrees():
        plural = inside.locator("[data-subject]").first.inner_text() == "las"
        return abs(shown("plural") - plural) < 0.1

    assert agrees()
    inside.get_by_role("button", name="Cambiar el sujeto").click()
    for _ in range(5):
        inside.get_by_role("button", name="Añadir un complemento").click()
    assert agrees()
    assert deck.measure("overflow") == deck.measure("smallText") == deck.accessibility() == []
    whole, scores = shown("score"), []
    for unit in inside.locator("[data-action=silence]").all():
        unit.click()
        scores.append(shown("score"))
        assert (unit.get_attribute("data-number-unit") is not None) == (scores[-1] < whole - 0.1)
    assert min(scores) < 0.6 < 0.9 < whole
    assert ("se reparten" in inside.inner_text()) == (
        inside.locator("[data-number-unit]").count() > 1
    )

    broken = deck.show("laboratorio-romper")
    assert (broken.locator("[data-lost]").count(), "Acierta" in broken.inner_text()) == (0, True)
    for name, most in ("before", "8"), ("after", "16"):
        broken.locator(f"[name={name}]").fill(most)
    fooled = []
    for _ in range(2):
        broken.get_by_role("button", name="Cambiar el sujeto").click()
        fooled.append(broken.locator("[data-lost]").count() > 0)
        assert ("La has engañado" in broken.inner_text()) == fooled[-1]
        assert deck.measure("overflow") == deck.measure("smallText") == []
    assert any(fooled)


def test_stopping_is_no_failure_and_the_clicker_answers_meanwhile(deck):
    lab = deck.show("laboratorio")
    lab.locator("input[name=distance]").fill("8")
    lab.locator("[name=seed]").fill("2")
    lab.locator("[data-action=train]").click()
    deck.page.wait_for_function("Lecture.labSession.step > 0")
    lab.locator("[data-action=stop]").click()
    assert "Detenido en el lote" in lab.inner_text()
    assert "aprendió" not in (lab.inner_text() + deck.show("laboratorio-dentro").inner_text())
    assert lab.locator("[data-accuracy]").count() == 0
    deck.show("laboratorio")
    assert deck.measure("overflow") == []
    lab.locator("[data-action=train]").click()
    deck.press("PageDown")
    assert deck.page.evaluate("[Reveal.getCurrentSlide().id, Lecture.labSession.state]") == [
        "laboratorio-dentro",
        "running",
    ]


def test_a_link_trains_and_a_reload_keeps_the_seed(visit, site):
    deck = visit(address(site, "#/laboratorio-dentro"))
    deck.page.wait_for_selector("#laboratorio-dentro [data-score]")
    deck.show("laboratorio").locator("[name=seed]").fill("3")
    deck.show("laboratorio-dentro")
    deck.page.wait_for_url("**/laboratorio-dentro")
    deck.page.reload()
    deck.page.wait_for_selector("#laboratorio-dentro [data-score]")
    lab = deck.show("laboratorio")
    assert lab.locator("[name=seed]").input_value() == "3"
    lab.locator("[data-action=reset]").click()
    assert (lab.locator("[name=seed]").input_value(), "Sin entrenar" in lab.inner_text()) == (
        "1",
        True,
    )


def test_the_article_trains_when_asked_with_the_result_in_sight(visit, site):
    page = visit(site / "apuntes.html", **PHONE).page
    inside = page.locator("[data-widget=lab-inside]")
    inside.scroll_into_view_if_needed()
    page.wait_for_timeout(200)
    assert page.evaluate("Lecture.labSession.state") == "idle"
    inside.get_by_role("button", name="Entrenar").tap()
    inside.locator("[data-score]").wait_for()
    for widget in "lab", "lab-inside":
        first, last = page.locator(
            f"[data-widget={widget}] > :is(.bar, .networks, .units):visible"
        ).all()
        bottom = last.bounding_box()["y"] + last.bounding_box()["height"]
        assert bottom - first.bounding_box()["y"] < PHONE["size"][1]


def test_the_speaker_window_and_the_projector_end_with_one_network(visit, site):
    deck = visit(address(site, "#/laboratorio"))
    deck.page.locator("[name=seed]").fill("5")  # before the other window exists
    deck.press("Escape")
    with deck.page.expect_popup() as opened:
        deck.press("s")
    copy = opened.value.wait_for_selector("#current-slide iframe").content_frame()
    copy.wait_for_function("window.Lecture?.labSession?.choices.seed === 5")
    copy.locator("#laboratorio [data-action=train]").click()
    deck.page.wait_for_function("Lecture.labSession.step > 5")
    copy.locator("[data-action=stop]").dispatch_event("click")
    for window in copy, deck.page:
        window.wait_for_function("Lecture.labSession.state === 'stopped'")
    assert copy.evaluate(WEIGHTS, "gru") == deck.page.evaluate(WEIGHTS, "gru")


def test_a_clicker_takes_a_sentence_through_the_cell(visit, site, results):
    stored, deck = walk(results), visit(address(site, "?ruta=90#/paso-a-paso"))
    slide, before = deck.page.locator("#paso-a-paso"), [0, 0]
    for t, word in enumerate(stored["words"]):
        r, z, h_tilde, h = (stored[name][t] for name in ("r", "z", "h_tilde", "h"))
        assert word in slide.locator(".value-word").text_content()
        for name, vector in {"h": before, "r": r, "z": z, "candidate": h_tilde, "next": h}.items():
            drawn = [slide.locator(f".value-{name}-{k}").text_content().strip() for k in (0, 1)]
            assert drawn == [number(value, 2) for value in vector]
        mixed = [(1 - z[k]) * before[k] + z[k] * h_tilde[k] for k in (0, 1)]
        assert h == pytest.approx(mixed, abs=0.02)
        before = h
        deck.press("PageDown")
    assert deck.current() == "gru-lstm"
    article = visit(site / "apuntes.html").page.locator("[data-widget=pass]")
    article.get_by_role("button", name="Siguiente").click()
    assert "llaves" in article.locator(".value-word").text_content()


def test_turning_other_slides_redraws_no_widget(deck):
    deck.show("mezcla")
    deck.page.evaluate(
        """window.redrawn = 0;
        for (const root of document.querySelectorAll("[data-widget]"))
            new MutationObserver(() => redrawn++).observe(root, { childList: true, subtree: true });
        0"""
    )
    deck.show("ecuaciones")
    assert deck.page.evaluate("redrawn") == 0
