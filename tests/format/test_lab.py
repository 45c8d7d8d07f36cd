"""The laboratory: its JavaScript against autograd, and its slides as a lecturer uses them."""

import re
from statistics import mean

import pytest
import torch

from browsing import PHONE, deck_address
from gru_lecture.deck.spanish import number
from gru_lecture.experiments.agreement.findings import walk
from gru_lecture.experiments.agreement.grammar import SUBJECT, example
from gru_lecture.experiments.agreement.model import Agreement
from gru_lecture.experiments.agreement.plan import COPIES_BELOW, LIVE
from gru_lecture.experiments.agreement.train import follow
from gru_lecture.grammar import is_held_out
from gru_lecture.lab import to_examples

TO_LISTS = """(net) => {
    const text = JSON.stringify(net, (_, v) => v instanceof Float64Array ? [...v] : v);
    return JSON.parse(text);
}"""
TAKE_THREE_STEPS = f"""cell => {{
    const {{ create, generator, gradients, adam }} = Lecture.lab;
    const toLists = {TO_LISTS};
    const net = create(cell, 3, generator(1));
    const sentences = Lecture.grammar.draw(6, 3, false, generator(2));
    const before = toLists(net);
    const gradient = toLists(gradients(net, sentences));
    const step = adam(net, 0.1, 0.2);
    for (let k = 0; k < 3; k++) step(gradients(net, sentences));
    const tokens = sentences.map((sentence) => sentence.tokens);
    return {{ tokens, before, gradient, after: toLists(net) }};
}}"""
# The picture does not depend on the rivals, and training them would take five times as long.
TRAIN_ONE_CELL = """choices => {
    const session = Lecture.labSession;
    const run = Lecture.lab.start("ours", choices);
    for (let step = 0; step < Lecture.data.lab.settings.steps; step++) run.train();
    session.runs.ours = { ...run, accuracy: run.score() };
    session.choices = { ...session.choices, ...choices };
    document.dispatchEvent(new Event("labchange"));
}"""
# The heights of the bars, by unit and sentence.
READ_BARS = """lab => {
    const units = {};
    for (const bar of lab.querySelectorAll(".bars > i")) {
        const unit = (units[bar.parentNode.dataset.unit] ??= { singular: [], plural: [] });
        unit[bar.className].push(parseFloat(bar.style.getPropertyValue("--z")) / 100);
    }
    return units;
}"""
WEIGHTS = f"() => ({TO_LISTS})(Lecture.labSession.runs.ours.net)"
SLIDE_AND_STATE = "[Reveal.getCurrentSlide().id, Lecture.labSession.state]"
CONCLUSIONS = ".takeaway:visible, .on-scores:visible, .on-inside:visible, [data-accuracy]"
NUMBERS = "singular", "plural"
NARROW_PHONE = PHONE | {"size": (360, 740)}


@pytest.fixture(scope="module")
def lecturer(sketch):
    return sketch


@pytest.fixture
def untrained(same_deck):
    """The laboratory's slide, before its first click."""
    slide = same_deck.go("laboratorio")
    same_deck.page.evaluate("Reveal.navigateFragment(-1)")
    return slide


def pair_parameters(model, net):
    """Yield each parameter in PyTorch with the page's values for it. In PyTorch, W is [U | V]."""
    for name, layer in net.items():
        if name == "output":
            linear = model.output
        elif hasattr(model.cell, name):
            linear = getattr(model.cell, name)
        else:
            linear = model.cell.hidden  # the simple RNN's only layer
        bias = torch.tensor(layer["b"], dtype=torch.float64)
        yield linear.bias, bias
        matrices = [bias.new_tensor(layer[key]).view(len(bias), -1) for key in "UV" if key in layer]
        if matrices:
            yield linear.weight, torch.cat(matrices, dim=1)


def load_in_pytorch(cell, net):
    model = Agreement(cell, len(net["candidate"]["b"])).double()
    pairs = list(pair_parameters(model, net))
    trainable = {parameter for parameter in model.parameters() if parameter.requires_grad}
    assert {parameter for parameter, _ in pairs} == trainable
    with torch.no_grad():
        for parameter, values in pairs:
            parameter.copy_(values)
    return model


def read_scores(lab):
    scores = {}
    for row in lab.locator("[data-accuracy]").all():
        scores[row.get_attribute("data-model")] = float(row.get_attribute("data-accuracy"))
    return scores


def train_with(deck, seed, distance):
    """Choose the networks with the controls, and go to the last stage."""
    lab = deck.go("laboratorio")
    lab.locator("[name=seed]").fill(str(seed))
    lab.locator("[name=distance]").fill(str(distance))
    return deck.show("laboratorio")


def copies(bars):
    return mean(bars[SUBJECT + 1 :]) < COPIES_BELOW


def find_claims(message, units):
    """Return the unit that the message says copies, for each sentence in which it says one does."""
    only_unit = next(iter(units))
    both = re.search(r"La (\d) copia con el plural, y la (\d), con el singular", message)
    if both:
        assert not copies(units[both[1]]["singular"])  # it says that each writes in the other
        assert not copies(units[both[2]]["plural"])
        return {"plural": both[1], "singular": both[2]}
    one = re.search(r"(?:la unidad (\d) )?copia con el (\w+)", message)
    if one:
        return {one[2]: one[1] or only_unit}
    if "copia" in message:
        assert len(units) == 1
        return dict.fromkeys(NUMBERS, only_unit)
    return {}


def check_message_against_bars(lab):
    """Check what the picture's message says of its bars. Return how many units it draws."""
    message = lab.locator(".reading").text_content()
    units = lab.evaluate(READ_BARS)
    words = lab.locator("[data-token]").evaluate_all("all => all.map(w => w.dataset.token)")
    learnt = "aprendió" in lab.locator("[data-model=ours] .score").text_content()
    assert ("no aprendió" in message) == (not learnt)
    if not learnt:
        return len(units)

    claims = find_claims(message, units)
    for sentence in NUMBERS:
        if sentence in claims:
            assert copies(units[claims[sentence]][sentence]), message
        else:
            assert "sigue escribiendo" in message
            assert not any(copies(bars[sentence]) for bars in units.values()), message
    if not claims:
        (bars,) = units.values()
        for sentence in NUMBERS:
            assert f"{number(mean(bars[sentence][SUBJECT + 1 :]), 2)} con el {sentence}" in message
        return len(units)

    copying = [units[unit][sentence] for sentence, unit in claims.items()]
    tallest = [max(heights) for heights in zip(*copying, strict=True)]  # at each word
    later = range(SUBJECT + 1, len(words))
    highest = number(max(tallest[t] for t in later), 2)
    written = [words[t] for t in later if tallest[t] >= 0.25]
    if len(written) > 1:
        assert f"salvo en {len(written)} palabras, donde z llega a {highest}" in message
    elif written:
        assert f"salvo en «{written[0]}», donde z llega a {highest}" in message
    elif highest == number(0, 2):
        assert "z ≈ 0" in message
    else:
        assert f"z no pasa de {highest}" in message
    if "Escribe en el sujeto" in message:
        assert max(tallest[SUBJECT - 1 : SUBJECT + 1]) >= 0.25
    return len(units)


@pytest.mark.parametrize("cell", LIVE)
def test_gradients_and_adam_equal_pytorchs(same_deck, cell):
    in_page = same_deck.page.evaluate(TAKE_THREE_STEPS, cell)
    model = load_in_pytorch(cell, in_page["before"])
    optimizer = torch.optim.Adam(model.parameters(), 0.1)
    for step in range(3):
        optimizer.zero_grad()
        model.loss(to_examples(in_page["tokens"])).backward()
        if step == 0:
            for parameter, gradient in pair_parameters(model, in_page["gradient"]):
                torch.testing.assert_close(gradient, parameter.grad, atol=1e-8, rtol=0)
        torch.nn.utils.clip_grad_norm_(model.parameters(), 0.2)
        optimizer.step()
    for parameter, values in pair_parameters(model, in_page["after"]):
        torch.testing.assert_close(values, parameter.data, atol=1e-8, rtol=0)


@pytest.mark.parametrize("seed, distance", [(1, 4), (2, 1), (3, 8), (8, 4), (2, 8), (6, 6)])
def test_the_picture_is_pytorchs_and_fits_the_slide(same_deck, seed, distance):
    lab = train_with(same_deck, seed, distance)
    page = same_deck.page
    expected = follow(load_in_pytorch("ours", page.evaluate(WEIGHTS)), distance)
    units = page.evaluate("D => Lecture.lab.follow(Lecture.labSession.runs.ours.net, D)", distance)
    assert units[0]["index"] == expected["unit"]
    z = torch.tensor(expected["z"])  # (sentence, word, unit)
    h = torch.tensor(expected["h"])
    h *= (h[1, -1] - h[0, -1]).sign()  # the plural is drawn above
    rounding = {"atol": 0.0051, "rtol": 0}
    lines = {unit["index"]: unit["h"] for unit in units}
    for unit, bars in lab.evaluate(READ_BARS).items():
        index = int(unit) - 1
        heights = torch.tensor([bars["singular"], bars["plural"]])
        torch.testing.assert_close(heights, z[..., index], **rounding)
        torch.testing.assert_close(torch.tensor(lines[index]), h[..., index], **rounding)

    words = lab.locator("[data-token]").evaluate_all("all => all.map(w => w.dataset.token)")
    assert words == example(1, distance).split()
    subject = lab.locator("[data-subject] b span").all_text_contents()
    assert subject == ["las", "la", "llaves", "llave"]
    check_message_against_bars(lab)
    assert same_deck.measure("overflow") == []
    assert same_deck.measure("smallText") == []
    font_size = lab.locator(".strip").evaluate("s => parseFloat(getComputedStyle(s).fontSize)")
    assert font_size >= 34


def test_the_message_describes_the_bars_with_many_seeds_and_distances(same_deck):
    lab = same_deck.show("laboratorio")
    units_drawn = set()
    for distance, seeds in (1, 10), (2, 10), (4, 12), (8, 18):
        for seed in range(1, seeds + 1):
            same_deck.page.evaluate(TRAIN_ONE_CELL, {"seed": seed, "distance": distance})
            units_drawn.add(check_message_against_bars(lab))
    assert units_drawn == {1, 2}


@pytest.mark.parametrize(
    "singular, plural, expected",
    [
        (0.6, 0.8, "sigue escribiendo: la z media es 0,80 con el plural y 0,60 con el singular."),
        (0.02, 0.8, "copia con el singular: z no pasa de 0,02. Con el plural sigue escribiendo."),
    ],
)
def test_a_unit_that_copies_but_carries_no_number_is_not_shown(
    same_deck, singular, plural, expected
):
    words = example(1, 2).split()
    zeros, ones = [0] * len(words), [1] * len(words)
    z = [[singular] * len(words), [plural] * len(words)]
    deciding = {"index": 0, "z": z, "h": [zeros, ones]}
    frozen = {"index": 1, "z": [zeros, zeros], "h": [ones, ones]}
    message = same_deck.page.evaluate(
        "([units, words]) => Lecture.copying.describe(Lecture.copying.chooseUnits(units), words)",
        [[deciding, frozen], words],
    )
    assert message == f"Tras el sujeto, {expected}"


@pytest.mark.parametrize("goal", [0.95, 0.58, 0.975])
def test_every_score_reads_as_the_goal_only_if_it_learnt(same_deck, goal):
    same_deck.show("laboratorio")
    goal_text, scores = same_deck.page.evaluate(
        """goal => {
            const { settings } = Lecture.data.lab;
            const usualGoal = settings.solved;
            settings.solved = goal;
            const scores = [];
            for (let right = 0; right <= 400; right++) {
                Lecture.labSession.runs.ours.accuracy = right / 400;
                scores.push(Lecture.scoreboard.buildRows().at(-1).lastChild.textContent);
            }
            const [head] = Lecture.scoreboard.buildRows();
            settings.solved = usualGoal;
            return [head.querySelector(".marks").lastChild.textContent, scores];
        }""",
        goal,
    )

    def read_percentage(text):
        return float(re.search(r"[\d,]+", text)[0].replace(",", "."))

    assert read_percentage(goal_text) == pytest.approx(100 * goal)
    for score in scores:
        assert ("aprendió" in score) == (read_percentage(score) >= read_percentage(goal_text))


@pytest.mark.parametrize(
    "learnt, expected",
    [
        ("ours", "Solo nuestra celda aprendió la regla."),
        ("", "Esta vez ninguna red llegó a la meta."),
        ("ours rnn fixed", "Aprendió nuestra celda, y también «z fija» y «RNN simple»."),
        ("word", "Esta vez nuestra celda no llegó a la meta; «z según la palabra», sí."),
    ],
)
def test_the_outcome_is_whatever_the_scoreboard_shows(same_deck, learnt, expected):
    lab = train_with(same_deck, seed=1, distance=1)
    same_deck.page.evaluate(
        """learnt => {
            for (const [cell, run] of Object.entries(Lecture.labSession.runs))
                run.accuracy = learnt.includes(cell) ? 1 : 0.9;
            Reveal.prevFragment();
        }""",
        learnt.split(),
    )
    assert lab.locator(".outcome").inner_text() == expected
    assert lab.locator(".scoreboard").inner_text().count("aprendió") == len(learnt.split())
    assert same_deck.measure("overflow") == []
    check_message_against_bars(lab)


def test_scored_sentences_are_never_trained_on(same_deck):
    for held_out in False, True:
        drawn = same_deck.page.evaluate(
            "heldOut => Lecture.grammar.draw(200, 1, heldOut, Lecture.lab.generator(0))", held_out
        )
        assert {is_held_out(sentence["tokens"]) for sentence in drawn} == {held_out}


def test_in_the_page_too_only_the_update_gate_cell_learns_with_most_seeds(same_deck):
    count_successes = """cell => {
        const { steps, solved, opening } = Lecture.data.lab.settings;
        let successes = 0;
        for (let seed = 1; seed <= 10; seed++) {
            const run = Lecture.lab.start(cell, { seed, distance: opening });
            for (let step = 0; step < steps; step++) run.train();
            if (run.score() >= solved) successes += 1;
        }
        return successes;
    }"""
    successes = {cell: same_deck.page.evaluate(count_successes, cell) for cell in LIVE}
    assert successes.pop("ours") >= 9
    assert max(successes.values()) <= 1


def check_slide_is_readable(deck):
    assert deck.measure("overflow") == []
    assert deck.measure("smallText") == []
    assert deck.accessibility() == []


def test_a_clicker_trains_then_shows_who_won_and_then_the_inside(visit, lecturer):
    deck = visit(deck_address(lecturer, "?ruta=mezcla,laboratorio#/laboratorio"))
    lab = deck.page.locator("[data-widget=lab]")
    assert lab.locator(CONCLUSIONS).count() == 0
    deck.press("PageDown")
    assert deck.page.evaluate(SLIDE_AND_STATE) == ["laboratorio", "running"]
    assert lab.locator(CONCLUSIONS).count() == 0

    deck.press("PageDown")  # without waiting for the training to end
    assert deck.page.evaluate(SLIDE_AND_STATE) == ["laboratorio", "done"]
    scores = read_scores(lab)
    assert scores.pop("ours") > 0.95 > max(scores.values())
    assert scores["rnn"] < 0.8
    assert lab.locator(".takeaway:visible").inner_text() == "Solo nuestra celda aprendió la regla."
    check_slide_is_readable(deck)

    deck.press("PageDown")
    assert "y luego copia" in lab.locator(".takeaway:visible").inner_text()
    check_slide_is_readable(deck)
    deck.press("PageUp")
    assert lab.locator(".outcome").is_visible()
    deck.press("PageUp")
    assert deck.page.evaluate(SLIDE_AND_STATE) == ["laboratorio", "idle"]


def test_a_click_after_stopping_shows_who_won(same_deck, untrained):
    same_deck.press("PageDown")
    same_deck.page.wait_for_function("Lecture.labSession.step > 0")
    untrained.locator("[data-action=stop]").dispatch_event("click")
    same_deck.press("PageDown")
    assert untrained.locator(".outcome").is_visible()
    same_deck.press("PageDown")
    assert untrained.locator(".reading").is_visible()


def test_after_training_with_the_mouse_one_click_looks_inside(same_deck, untrained):
    for _ in range(2):  # the second time, it starts from the picture
        untrained.locator("[data-action=train]").click()
        same_deck.page.evaluate("Lecture.labSession.finish()")
        assert untrained.locator(".outcome").is_visible()
        same_deck.press("PageDown")
        assert untrained.locator(".reading").is_visible()


@pytest.mark.parametrize("control", ["seed", "distance"])
def test_after_a_change_of_networks_the_clicker_trains_them(same_deck, control):
    lab = same_deck.show("laboratorio")
    lab.locator(f"[name={control}]").fill("2")
    assert lab.locator(CONCLUSIONS).count() == 0
    same_deck.press("PageDown")
    assert same_deck.page.evaluate(SLIDE_AND_STATE) == ["laboratorio", "running"]


@pytest.mark.parametrize("typed", ["", "0", "2.5", "10000"])
def test_an_invalid_seed_is_refused_until_it_is_corrected(same_deck, untrained, typed):
    seed = untrained.locator("[name=seed]")
    seed.fill(typed)
    untrained.locator("[data-action=train]").click(force=True)
    same_deck.press("PageDown")
    assert same_deck.page.evaluate(SLIDE_AND_STATE) == ["laboratorio", "idle"]
    assert seed.input_value() == typed
    assert "La semilla debe" in untrained.locator(".progress-note").inner_text()
    assert same_deck.measure("overflow") == []
    seed.fill("2")
    same_deck.press("PageDown")
    assert same_deck.page.evaluate(SLIDE_AND_STATE) == ["laboratorio", "running"]


def test_stopping_is_no_failure_and_a_reload_keeps_the_seed(visit, lecturer):
    deck = visit(deck_address(lecturer, "?ruta=laboratorio#/laboratorio"))
    lab = deck.page.locator("[data-widget=lab]")
    lab.locator("[name=seed]").fill("3")
    lab.locator("[data-action=train]").click()
    deck.page.wait_for_function("Lecture.labSession.step > 0")
    lab.locator("[data-action=stop]").click()
    assert "Continuar" in lab.inner_text()
    assert "aprendió" not in lab.inner_text()
    assert lab.locator(CONCLUSIONS).count() == 0
    weights = deck.page.evaluate(WEIGHTS)
    deck.page.reload()
    deck.page.wait_for_function("Lecture.labSession.state === 'stopped'")
    assert lab.locator("[name=seed]").input_value() == "3"
    assert deck.page.evaluate(WEIGHTS) == weights
    lab.locator("[data-action=reset]").click()
    assert lab.locator("[name=seed]").input_value() == "1"
    assert "Sin entrenar" in lab.inner_text()


def test_the_article_trains_when_asked_and_a_phone_shows_the_whole_sentence(visit, lecturer):
    page = visit(lecturer / "apuntes.html", **NARROW_PHONE).page
    width, _ = NARROW_PHONE["size"]
    lab = page.locator("[data-widget=lab]")
    lab.scroll_into_view_if_needed()
    assert page.evaluate("Lecture.labSession.state") == "idle"
    assert lab.locator(CONCLUSIONS).count() == 0
    lab.get_by_role("button", name="Entrenar").press("Enter")
    lab.locator("[data-model=ours][data-accuracy]").wait_for()
    assert lab.locator("button:focus").count() == 1
    assert "Solo nuestra celda aprendió" in lab.get_by_role("status").inner_text()
    hidden_widths = page.locator(".strip-box").evaluate_all(
        "boxes => boxes.map(box => box.scrollWidth - box.clientWidth)"
    )
    assert hidden_widths == [0, 0]

    lab.locator("[name=distance]").fill("8")
    page.evaluate("Lecture.labSession.finish()")
    lab.locator(".strip-box.goes-on").wait_for()  # it scrolls, and shows that it does
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_paper_gets_the_scoreboard_and_then_the_inside(visit, lecturer):
    page = visit(deck_address(lecturer, "?ruta=laboratorio&print-pdf")).page
    board, inside = page.locator("[data-widget=lab]").all()
    assert board.locator("[data-accuracy]:visible").count() == len(LIVE)
    assert "y luego copia" in inside.locator(".takeaway:visible").inner_text()
    assert page.locator("[data-widget=lab] > .bar:visible").count() == 0


def test_the_speaker_window_and_the_projector_end_with_one_network(visit, lecturer):
    deck = visit(deck_address(lecturer, "?ruta=laboratorio#/laboratorio"))
    deck.page.locator("[name=seed]").fill("5")  # before the other window exists
    deck.press("Escape")
    _, copy = deck.open_speaker_window()
    copy.wait_for_function("window.Lecture?.labSession?.choices.seed === 5")
    # The window's preview shows the next stage, and that must train nothing.
    assert deck.page.evaluate(SLIDE_AND_STATE) == ["laboratorio", "idle"]
    copy.locator("#laboratorio [data-action=train]").click()
    deck.page.wait_for_function("Lecture.labSession.step > 5")
    copy.locator("[data-action=stop]").dispatch_event("click")
    for window in copy, deck.page:
        window.wait_for_function("Lecture.labSession.state === 'stopped'")
    assert copy.evaluate(WEIGHTS) == deck.page.evaluate(WEIGHTS)


def test_a_clicker_takes_a_sentence_through_the_trained_cell(same_deck, results):
    slide = same_deck.go("paso-a-paso")
    assert "ya ha leído «en la casa»" in slide.inner_text()
    assert "redondeados" in slide.inner_text()
    for step in walk(results):
        assert step["word"] in slide.locator(".value-word").text_content()
        for name in "h", "z", "candidate", "next":
            drawn = [slide.locator(f".value-{name}-{k}").text_content().strip() for k in (0, 1)]
            assert drawn == [number(value, 2) for value in step[name]]
        is_blocked = step["z"][0] < 0.1 and step["candidate"][0] < 0 < step["h"][0]
        assert ("z no lo deja entrar" in slide.inner_text()) == is_blocked
        assert same_deck.measure("overflow") == []
        same_deck.press("PageDown")
    assert same_deck.current() == "laboratorio-dentro"


def test_the_walks_buttons_stay_in_place_on_a_phone(visit, lecturer):
    page = visit(f"{(lecturer / 'apuntes.html').as_uri()}#paso-a-paso", **PHONE).page
    widget = page.locator("[data-widget=pass]")
    button = widget.get_by_role("button", name="Siguiente")
    tops = set()
    for word in "llaves", "de", "la", "puerta":
        button.tap()
        assert widget.locator(".value-word").text_content().strip() == f"«{word}»"
        tops.add(button.evaluate("b => Math.round(b.getBoundingClientRect().top + scrollY)"))
    assert len(tops) == 1


def test_jumping_over_a_widget_neither_trains_nor_redraws_it(deck):
    deck.page.evaluate(
        """() => {
            window.redrawn = 0;
            const changes = { childList: true, characterData: true, subtree: true };
            for (const root of document.querySelectorAll("[data-widget]"))
                new MutationObserver(() => (redrawn += 1)).observe(root, changes);
        }"""
    )
    for slide in "gradiente", "elegir":
        deck.show(slide)
        assert deck.page.evaluate(SLIDE_AND_STATE) == [slide, "idle"]
    assert deck.page.evaluate("redrawn") == 0
