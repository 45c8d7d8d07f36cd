"""The laboratory: its JavaScript against autograd, and its slides as a lecturer uses them."""

import pytest
import torch

from browsing import PHONE
from gru_lecture.deck.spanish import number
from gru_lecture.experiments.agreement.findings import walk
from gru_lecture.experiments.agreement.grammar import example, is_held_out
from gru_lecture.experiments.agreement.model import Agreement
from gru_lecture.experiments.agreement.plan import LIVE
from gru_lecture.experiments.agreement.train import follow, to_examples

LISTS = "(net) => JSON.parse(JSON.stringify(net, (_, v) => v instanceof Float64Array ? [...v] : v))"
STEPS = f"""cell => {{
    const [{{ create, generator, gradients, adam }}, lists] = [Lecture.lab, {LISTS}];
    const net = create(cell, 3, generator(1));
    const sentences = Lecture.grammar.draw(6, 3, false, generator(2));
    const step = adam(net, 0.1, 0.2);
    const [before, first] = [lists(net), lists(gradients(net, sentences))];
    for (let k = 0; k < 3; k++) step(gradients(net, sentences));
    return {{ tokens: sentences.map(({{ tokens }}) => tokens), before, first, after: lists(net) }};
}}"""
WEIGHTS = f"() => ({LISTS})(Lecture.labSession.runs.ours.net)"
STATE = "[Reveal.getCurrentSlide().id, Lecture.labSession.state]"
CONCLUSIONS = ".takeaway:visible, .on-scores:visible, .on-inside:visible, [data-accuracy]"


@pytest.fixture(scope="module")
def lecturer(sketch):
    return sketch


def paired(model, net):
    """Each parameter in PyTorch, with the page's values for it. There, W is [U | V]."""
    for name, layer in net.items():
        twin = model.output if name == "output" else getattr(model.cell, name, None)
        twin, b = twin or model.cell.hidden, torch.tensor(layer["b"], dtype=torch.float64)
        yield twin.bias, b
        if parts := [b.new_tensor(layer[k]).view(len(b), -1) for k in "UV" if k in layer]:
            yield twin.weight, torch.cat(parts, dim=1)


def in_pytorch(cell, net):
    model = Agreement(cell, len(net["candidate"]["b"])).double()
    pairs = [*paired(model, net)]
    assert {p for p, _ in pairs} == {p for p in model.parameters() if p.requires_grad}
    with torch.no_grad():
        for parameter, values in pairs:
            parameter.copy_(values)
    return model


def address(site, rest):
    return (site / "slides" / "index.html").as_uri() + rest


def scores(lab):
    rows = lab.locator("[data-accuracy]").all()
    return {r.get_attribute("data-model"): float(r.get_attribute("data-accuracy")) for r in rows}


@pytest.mark.parametrize("cell", LIVE)
def test_gradients_and_adam_equal_pytorchs(same_deck, cell):
    page = same_deck.page.evaluate(STEPS, cell)
    model = in_pytorch(cell, page["before"])
    optimizer = torch.optim.Adam(model.parameters(), 0.1)
    for step in range(3):
        optimizer.zero_grad()
        model.loss(to_examples(page["tokens"])).backward()
        for parameter, gradient in paired(model, page["first"]) if step == 0 else ():
            torch.testing.assert_close(gradient, parameter.grad, atol=1e-8, rtol=0)
        torch.nn.utils.clip_grad_norm_(model.parameters(), 0.2)
        optimizer.step()
    for parameter, values in paired(model, page["after"]):
        torch.testing.assert_close(values, parameter.data, atol=1e-8, rtol=0)


@pytest.mark.parametrize("seed, distance", [(1, 4), (2, 1), (3, 8), (4, 4), (5, 8), (6, 6)])
def test_the_picture_is_pytorchs_and_the_messages_are_true(same_deck, results, seed, distance):
    deck, lab = same_deck, same_deck.show("laboratorio")
    lab.locator("[name=seed]").fill(str(seed))
    lab.locator("[name=distance]").fill(str(distance))
    deck.show("laboratorio")
    true = follow(in_pytorch("ours", deck.page.evaluate(WEIGHTS)), distance)
    drawn = deck.page.evaluate(
        "D => Lecture.lab.follow(Lecture.labSession.runs.ours.net, D)", distance
    )
    z, h = (torch.tensor(true[name])[..., true["unit"]] for name in "zh")
    h *= (h[1, -1] - h[0, -1]).sign()  # the plural is drawn above
    for ours, theirs in (drawn["z"], z), (drawn["h"], h):
        torch.testing.assert_close(torch.tensor(ours), theirs, atol=0.0051, rtol=0)
    words = lab.locator("[data-token]").evaluate_all("all => all.map(w => w.dataset.token)")
    assert words == example(1, distance).split()
    assert lab.locator("[data-subject] b span").all_text_contents() == [
        "las",
        "la",
        "llaves",
        "llave",
    ]
    learnt = scores(lab)["ours"] >= results.settings.agreement.solved
    said = "copia el estado" if true["later_z"] < 0.1 else f"media de {number(true['later_z'], 2)}"
    assert (said if learnt else "no aprendió") in lab.locator(".reading").inner_text()
    assert deck.measure("overflow") == deck.measure("smallText") == []


@pytest.mark.parametrize(
    "learnt, said",
    [
        ("ours", "Solo nuestra celda aprendió la regla."),
        ("", "Esta vez ninguna red llegó a la meta."),
        ("ours rnn fixed", "Aprendió nuestra celda, y también «z fija» y «RNN simple»."),
        ("word", "Esta vez nuestra celda no llegó a la meta; «z según la palabra», sí."),
    ],
)
def test_the_outcome_is_whatever_the_scoreboard_shows(same_deck, learnt, said):
    lab = same_deck.show("laboratorio")
    same_deck.page.evaluate(
        """learnt => {
            for (const [cell, run] of Object.entries(Lecture.labSession.runs))
                run.accuracy = learnt.includes(cell) ? 1 : 0.9;
            Reveal.prevFragment();
        }""",
        learnt.split(),
    )
    assert lab.locator(".outcome").inner_text() == said
    assert lab.locator(".scoreboard").inner_text().count("aprendió") == len(learnt.split())
    assert same_deck.measure("overflow") == []


def test_scored_sentences_are_never_trained_on(same_deck):
    for held_out in False, True:
        drawn = same_deck.page.evaluate(
            "out => Lecture.grammar.draw(200, 1, out, Lecture.lab.generator(0))", held_out
        )
        assert {is_held_out(sentence["tokens"]) for sentence in drawn} == {held_out}


def test_in_the_page_too_only_the_rooms_cell_learns_with_most_seeds(same_deck):
    learnt = """cell => Array.from({ length: 10 }, (_, k) => {
        const { steps, solved, opening } = Lecture.data.lab.settings;
        const run = Lecture.lab.start(cell, { seed: k + 1, distance: opening });
        for (let step = 0; step < steps; step++) run.train();
        return run.score() >= solved;
    }).filter(Boolean).length"""
    *rivals, ours = (same_deck.page.evaluate(learnt, cell) for cell in LIVE)
    assert max(rivals) <= 1 < 9 <= ours


def test_a_clicker_trains_and_never_leaves_the_slide_unanswered(visit, lecturer):
    deck = visit(address(lecturer, "?ruta=60#/laboratorio"))
    lab = deck.page.locator("[data-widget=lab]")
    assert lab.locator(CONCLUSIONS).count() == 0
    deck.press("PageDown")
    assert deck.page.evaluate(STATE) == ["laboratorio", "running"]
    assert lab.locator(CONCLUSIONS).count() == 0
    deck.press("PageDown")  # she does not wait
    assert deck.page.evaluate(STATE) == ["laboratorio", "done"]
    assert "copia el estado" in lab.locator(".takeaway:visible").inner_text()
    assert deck.measure("overflow") == deck.measure("smallText") == deck.accessibility() == []
    deck.press("PageUp")
    *rivals, ours = scores(lab).values()
    assert max(rivals) < 0.95 < ours
    assert scores(lab)["rnn"] < 0.8
    assert lab.locator(".takeaway:visible").inner_text() == "Solo nuestra celda aprendió la regla."
    assert deck.measure("overflow") == deck.measure("smallText") == deck.accessibility() == []
    deck.press("PageUp")
    assert deck.page.evaluate(STATE) == ["laboratorio", "idle"]


@pytest.mark.parametrize("control", ["seed", "distance"])
def test_after_she_changes_the_networks_the_clicker_trains_them(same_deck, control):
    lab = same_deck.show("laboratorio")
    lab.locator(f"[name={control}]").fill("2")
    assert lab.locator(CONCLUSIONS).count() == 0
    same_deck.press("PageDown")
    assert same_deck.page.evaluate(STATE) == ["laboratorio", "running"]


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
    assert ("aprendió" in lab.inner_text(), lab.locator(CONCLUSIONS).count()) == (False, 0)
    weights = deck.page.evaluate(WEIGHTS)
    deck.page.reload()
    deck.page.wait_for_function("Lecture.labSession.state === 'stopped'")
    assert lab.locator("[name=seed]").input_value() == "3"
    assert deck.page.evaluate(WEIGHTS) == weights
    lab.locator("[data-action=reset]").click()
    assert lab.locator("[name=seed]").input_value() == "1"
    assert "Sin entrenar" in lab.inner_text()


def test_the_article_trains_when_asked_and_a_phone_shows_the_whole_sentence(visit, lecturer):
    page = visit(lecturer / "apuntes.html", **PHONE).page
    lab = page.locator("[data-widget=lab]")
    lab.scroll_into_view_if_needed()
    assert page.evaluate("Lecture.labSession.state") == "idle"
    assert lab.locator(CONCLUSIONS).count() == 0
    lab.get_by_role("button", name="Entrenar").press("Enter")
    lab.locator("[data-model=ours][data-accuracy]").wait_for()
    assert lab.locator("button:focus").count() == 1
    assert "Solo nuestra celda aprendió" in lab.get_by_role("status").inner_text()
    edges = page.locator(".strip .place").evaluate_all(
        "all => all.map(c => c.getBoundingClientRect()).flatMap(box => [box.left, box.right])"
    )
    assert 0 <= min(edges) < max(edges) <= PHONE["size"][0]


def test_paper_gets_the_scoreboard_and_then_the_inside(visit, lecturer):
    board, inside = visit(address(lecturer, "?print-pdf")).page.locator("[data-widget=lab]").all()
    assert board.locator("[data-accuracy]:visible").count() == len(LIVE)
    assert "copia el estado" in inside.locator(".takeaway:visible").inner_text()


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
    assert copy.evaluate(WEIGHTS) == deck.page.evaluate(WEIGHTS)


def test_a_clicker_takes_a_sentence_through_the_trained_cell(visit, lecturer, results):
    deck = visit(address(lecturer, "#/paso-a-paso"))
    slide = deck.page.locator("#paso-a-paso")
    for step in walk(results):
        assert step["word"] in slide.locator(".value-word").text_content()
        for name in "h", "z", "candidate", "next":
            drawn = [slide.locator(f".value-{name}-{k}").text_content().strip() for k in (0, 1)]
            assert drawn == [number(value, 2) for value in step[name]]
        stopped = step["z"][0] < 0.1 and step["candidate"][0] < 0 < step["h"][0]
        assert ("z no lo deja entrar" in slide.inner_text()) == stopped
        deck.press("PageDown")
    assert deck.current() == "laboratorio-dentro"


def test_its_buttons_stay_put_on_a_phone(visit, lecturer):
    page = visit(f"{(lecturer / 'apuntes.html').as_uri()}#paso-a-paso", **PHONE).page
    widget, places = page.locator("[data-widget=pass]"), set()
    for word in "llaves", "de", "la", "puerta":
        (button := widget.get_by_role("button", name="Siguiente")).tap()
        assert widget.locator(".value-word").text_content().strip() == f"«{word}»"
        places.add(button.evaluate("b => Math.round(b.getBoundingClientRect().top + scrollY)"))
    assert len(places) == 1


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
