"""Each factual claim of the deck that is not derived from a result, by the id of its slide.

Claims about papers rest on slides/references.bib. The Jacobian and the mapping of weights are in
tests/test_cells.py, and what the widgets' notes predict is in tests/format/.
"""

import re
import sys
from functools import partial
from itertools import product
from statistics import fmean

import pytest
import torch
from reading import one_line, sources, spoken
from torch import nn

from gru_lecture.cells import GRUCell, GRUCellResetAfter, LSTMCell, RNNCell, UpdateCell, join
from gru_lecture.counts import VARIANTS, recurrent_parameters
from gru_lecture.deck.ideas import gains
from gru_lecture.experiments.agreement import findings as agreement
from gru_lecture.experiments.agreement.model import Agreement
from gru_lecture.experiments.agreement.plan import LIVE
from gru_lecture.experiments.agreement.train import to_examples
from gru_lecture.experiments.fair import findings as fair
from gru_lecture.experiments.memory.findings import log_gradient
from gru_lecture.experiments.original.findings import PUBLISHED, original_scores
from gru_lecture.experiments.tagging import findings as tagging
from gru_lecture.experiments.tagging.plan import COMPARED
from gru_lecture.models import (
    GRUClassifier,
    TextClassifier,
    count_parameters,
    read_packed,
    recurrent,
)
from gru_lecture.sequence import unroll
from support import ROOT, read, run, write

CLAIMED = set()
TRY_THE_LISTINGS = """
import sys
assert "gru_lecture" not in sys.modules
torch.manual_seed(0)
def batch():  # the class is the parity of the first token
    tokens, lengths = torch.randint(1, 10, (32, 6)), torch.randint(1, 7, (32,))
    return tokens * (torch.arange(6) < lengths[:, None]), lengths, tokens[:, 0] % 2
model, held = BiGRUClassifier(10, 8, 8, 2), batch()
train(model, [batch() for _ in range(30)], [held], epochs=4)
torch.save((model.state_dict(), held, model(*held[:2])), "trained.pt")
"""


def claim(sentences):
    """What the test shows to be true, by slide. It fails if a slide no longer says just that."""
    CLAIMED.update(sentences)
    return pytest.mark.claim.with_args(sentences)


def unsaid(sentences, slides):
    listed = {slide: [said] if isinstance(said, str) else said for slide, said in sentences.items()}
    return [s for slide, said in listed.items() for s in said if s not in one_line(slides[slide])]


@pytest.fixture(autouse=True)
def the_slides_say_it(request):
    for mark in request.node.iter_markers("claim"):
        assert unsaid(*mark.args, sources()) == [], "The slide changed: is its claim still true?"


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def pinned(cell, **gates):
    """The cell with these gates held at 0 or 1."""
    for name, value in gates.items():
        nn.init.zeros_(getattr(cell, name).weight)
        nn.init.constant_(getattr(cell, name).bias, 1000 * (2 * value - 1))
    return cell


def uses_the_past(function):
    x, (h, other) = torch.randn(3), torch.rand(2, 4)
    return not torch.equal(function(x, h), function(x, other))


def printed(site, slide):
    section = read(site / "slides" / "index.html").split(f' id="{slide}"')[1]
    return re.search(r"cell-output-stdout.*?<code>(.*?)</code>", section, re.DOTALL)[1]


@claim(
    {
        "lstm": [
            "La LSTM recuerda con tres compuertas y dos estados {",
            "Son **cuatro bloques de pesos**, cada uno con su matriz $W$ y su sesgo $b$.",
            r"eso suma $4\,\blockSize$ parámetros.",
        ],
        "mapa": r"Quedan tres bloques de pesos, $3\,\blockSize$: un `{python} percent(saving)`",
        "gru-lstm": [
            "compuertas, 1 estado",
            "compuertas, 2 estados",
            "guarda dos sesgos por bloque",
        ],
    }
)
def test_four_blocks_against_three():
    lstm, gru = LSTMCell(100, 128), GRUCell(100, 128)
    assert [p.ndim for p in lstm.parameters()] == [2, 1] * 4
    assert (count_parameters(lstm), count_parameters(gru)) == (117_248, 87_936)
    assert recurrent_parameters("LSTM", 100, 128, biases=1) == 4 * 128 * (100 + 128 + 1) == 117_248
    assert [count_parameters(kind(100, 128)) for kind in (nn.GRU, nn.LSTM)] == [88_320, 117_760]


@claim({"mezcla": "los tres singulares son más recientes y siempre pesan más."})
def test_no_fixed_share_keeps_the_plural():
    z, h = torch.linspace(0, 1, 1001, dtype=torch.float64), 0
    for proposed in 0, 1, 0, 0, -1, 0, -1, 0, -1:
        h = (1 - z) * h + z * proposed
    assert h[0] == 0 > h[1:].max()


@claim({"mezcla": r"$h = \tanh(3h + x)$ funciona a mano."})
@pytest.mark.parametrize("subject", [1, -1])
def test_a_simple_rnn_can_be_set_by_hand(subject):
    h = torch.zeros(1)
    for proposed in 0, subject, *[0, 0, -subject] * 3:
        h = torch.tanh(3 * h + proposed)
    assert h.sign() == subject


@claim(
    {"reset": "Un número no puede tener los dos signos: aquí la propuesta necesita ver el pasado."}
)
def test_no_z_negates_both_adjectives():
    z = torch.linspace(0, 1, 101)
    for h in torch.linspace(-1, 1, 201):  # whatever «no es» leaves
        good, bad = ((1 - z) * h + z * proposed for proposed in (1, -1))
        assert not ((good < 0).any() and (bad > 0).any())


@claim(
    {
        "celda": r"Con $\rt = 0$ recuperamos la celda del laboratorio, y con las dos compuertas "
        "en 1, la RNN simple.",
    }
)
def test_the_gru_holds_the_two_simpler_cells():
    gru, ours, rnn, x, h = (
        GRUCell(3, 4),
        UpdateCell(3, 4),
        RNNCell(3, 4),
        *torch.rand(7).split([3, 4]),
    )
    ours.update, rnn.hidden = gru.update, gru.candidate
    ours.candidate.load_state_dict(
        {"weight": gru.candidate.weight[:, 4:], "bias": gru.candidate.bias}
    )
    torch.testing.assert_close(pinned(gru, reset=0)(x, h), ours(x, h))
    torch.testing.assert_close(pinned(gru, reset=1, update=1)(x, h), rnn(x, h))


@claim(
    {
        "gradiente": [
            r"\oneStep = (1-\zt) + (\cand - \hold)\,\frac{\partial \zt}{\partial \hold}",
            r"la pendiente de la sigmoide, $\zt\,(1-\zt)$,",
            r"\oneStep = \tanh' \cdot\, U",
        ]
    }
)
def test_the_derivative_of_one_step():
    ours, rnn, x, h = (
        UpdateCell(3, 1),
        RNNCell(3, 1),
        torch.randn(3),
        torch.rand(1).requires_grad_(),
    )
    z, h_tilde = ours.gates(x, h)
    by_hand = {
        ours: (1 - z) + (h_tilde - h) * z * (1 - z) * ours.update.weight[0, 0],
        rnn: (1 - rnn(x, h) ** 2) * rnn.hidden.weight[0, 0],
    }
    for cell, derivative in by_hand.items():
        torch.testing.assert_close(torch.autograd.grad(cell(x, h), h)[0], derivative)


@claim(
    {
        "celda": "**Estado:** la mezcla, siempre en $[-1, 1]$",
        "actualizacion": "Cuanto más se escribe, menos se conserva.",
        "reset": "la mezcla siempre cae entre el estado anterior y la propuesta",
        "paso-a-paso": r"Donde $\zt$ está cerca de 1, la unidad toma el valor del candidato; "
        "donde está cerca de 0, se queda como estaba.",
    }
)
def test_the_state_lies_between_the_old_one_and_the_candidate():
    cell, x, h = GRUCell(3, 4), torch.randn(50, 3), torch.rand(50, 4)
    h_tilde, new = cell.gates(x, h).h_tilde, cell(x, h)
    assert ((new - h) * (new - h_tilde) <= 0).all()
    assert torch.equal(pinned(cell, update=0)(x, h), h)
    assert torch.equal(pinned(cell, update=1)(x, h), h_tilde)


@claim(
    {
        "reset": [
            "decide si el candidato usa el pasado o lo ignora.",
            r"Para empezar de cero también hace falta $\zt \approx 1$.",
        ],
        "pregunta-borrar": [
            r"B. $\rt = 0$ y $\zt = 1$",
            r"**B.** El pasado llega por dos caminos: $\zt = 1$ corta el directo, y "
            r"$\rt = 0$ corta el que pasa por el candidato.",
        ],
    }
)
@pytest.mark.parametrize("r", [0, 1])
@pytest.mark.parametrize("z", [0, 1])
def test_only_r_0_with_z_1_erases_the_past(r, z):
    cell = pinned(GRUCell(3, 4), reset=r, update=z)
    assert uses_the_past(lambda x, h: cell.gates(x, h).h_tilde) == (r == 1)
    assert uses_the_past(cell) == ((r, z) != (0, 1))


@claim(
    {
        "gradiente": [
            "esta vía alivia el desvanecimiento, pero no lo elimina.",
            "mientras la celda copia, es casi 1",
        ],
        "jacobiano": r"Cuando $\zt$ tiende a 0, los dos últimos términos se anulan y queda la "
        "identidad.",
    }
)
@pytest.mark.parametrize("z, left", [(0.01, 0.37), (0.1, 2.7e-5), (0.5, 0.5**100)])
def test_the_direct_path_carries_one_minus_z(z, left):
    cell = pinned(GRUCell(1, 1).double(), reset=0, update=0)
    nn.init.constant_(cell.update.bias, torch.tensor(z).logit().item())
    h = start = torch.zeros(1).double().requires_grad_()
    for _ in range(100):
        h = cell(torch.randn(1).double(), h)
    assert torch.autograd.grad(h, start)[0].item() == pytest.approx(left, rel=0.02, abs=0)


@claim(
    {
        "alcance": "Con los sesgos iniciales de PyTorch, las compuertas empiezan cerca de $0{,}5$.",
        "normas": "Tener compuertas no basta para que llegue: depende del valor que tomen.",
    }
)
def test_untrained_gates_stand_near_a_half_and_the_gradient_fades(results):
    assert GRUCell(16, 32).gates(
        torch.randn(99, 16), torch.zeros(99, 32)
    ).z.mean().item() == pytest.approx(0.5, abs=0.05)
    for cell in set(results.settings.memory.cells) - {"RNN"}:
        plain, chrono = (fmean(log_gradient(results, m)[-1]) for m in (cell, f"{cell}-chrono"))
        assert plain < -10 < chrono


@claim(
    {
        "elegir": "con precisión finita, la LSTM puede contar sin límite, y la GRU no.",
    }
)
def test_an_lstm_can_count():
    cell, state = pinned(LSTMCell(1, 1), forget=1, input=1, candidate=1), (torch.zeros(1),) * 2
    for _ in range(50):
        state = cell(torch.zeros(1), state)
    assert state[1].item() == 50


@claim(
    {
        "diferencias": "La primera se arregla cambiando signos. La segunda no se arregla "
        "copiando pesos.",
        "pesos": "Vale solo para la variante con el reset después de la matriz.",
        "celda-viva": "Esta celda tiene una unidad, pesos iguales a 1 y ningún sesgo,",
    }
)
@pytest.mark.parametrize("units, same", [(1, True), (4, False)])
def test_the_place_of_the_reset_shows_with_more_than_one_unit(units, same):
    after, before = GRUCellResetAfter(3, units), GRUCell(3, units)
    before.load_state_dict(after.state_dict(), strict=False)
    x, lengths = torch.randn(1, 9, 3), torch.tensor([9])
    assert torch.allclose(*(unroll(c, x, lengths)[0] for c in (after, before)), atol=1e-6) == same


@claim({"diferencias": "por el redondeo."})
def test_only_reset_after_is_within_rounding_of_pytorch():
    said = spoken(ROOT)["diferencias"].split("Con los mismos pesos")[1]
    before, after = map(int, re.findall(r"10\^\{(-?\d+)\}", said))
    assert after < -6 < -3 < before


@claim(
    {
        "pregunta-formas": [
            "A. `(1, 3, 128)`",
            "**A.** Una capa, tres textos y 128 unidades:",
        ],
        "formas-birnn": "`bidirectional=True` duplica el ancho de la salida {",
        "error-ultimo": ["C. Solo uno", "**C.** En la última posición"],
        "error-capas": ["B. Solo la inferior", "**B.** `h_n[0]` es la capa inferior"],
    }
)
@pytest.mark.parametrize(
    "slide, output",
    [
        ("pregunta-formas", "([3, 10, 128]) torch.Size([1, 3, 128])"),
        ("formas-birnn", "([3, 10, 256]) torch.Size([2, 3, 128])"),
        ("error-ultimo", "[0, 0, 0, 0, 0, 0, 0, 0, 0, 1]"),
        ("error-capas", "True\nrecibe gradiente: False"),
    ],
)
def test_the_code_prints_what_the_answer_says(site, slide, output):
    assert output in printed(site, slide)


@claim(
    {
        "pregunta-formas": "`h_n[-1]` es el último paso de `output`.",
        "error-relleno": [
            "A. Sí B.",
            "**A.** Los sesgos y el estado siguen actuando",
            "con `pack_padded_sequence`, que marca dónde acaba cada texto.",
        ],
    }
)
def test_the_last_output_is_the_final_state_and_packing_hides_padding():
    gru, x = recurrent("GRU", 3, 4), torch.cat([torch.randn(1, 3, 3), torch.zeros(1, 3, 3)], dim=1)
    output, h_n = gru(x[:, :3])
    assert not torch.allclose(gru(x)[1], h_n, atol=0.01)
    assert torch.equal(output[:, -1], h_n[0])
    torch.testing.assert_close(read_packed(gru, x, [3])[1], h_n)


@claim(
    {
        "clasificador": "Un clasificador resume el texto en su último estado {",
        "clasificador-birnn": "El embedding es común a las dos direcciones.",
        "estado-final": "la capa lineal necesita el doble de entradas.",
        "calculadora": "el embedding es casi todo el modelo.",
    }
)
def test_the_classifiers_sizes():
    models = [TextClassifier(v, 10_000, 100, 128, 2) for v in ("GRU", "BiGRU", "BiLSTM")]
    assert [count_parameters(model) for model in models] == [1_088_578, 1_177_154, 1_236_034]
    assert count_parameters(GRUClassifier(10_000, 100, 128, 2)) == 1_088_578


@claim(
    {
        "una-direccion": "así que falla al menos en una.",
        "dos-direcciones": "hacia delante y otra hacia atrás, sin comunicarse.",
        "pregunta-cuando": [
            "D. Al generar texto palabra por palabra",
            "**D.** Para predecir «casa», la celda que va hacia atrás tendría que haberla leído",
        ],
        "formas-birnn": "`h_n` tiene una fila por dirección, y cada una termina en un extremo",
        "capas": "`h_n[-2]` y `h_n[-1]` sirven con cualquier número de capas.",
        "modelo-forward": "concatenamos dos estados, y la capa lineal recibe el doble.",
    }
)
def test_each_direction_ends_at_its_own_end_and_reads_alone():
    rnn, x = recurrent("BiGRU", 3, 4, layers=2), torch.randn(2, 5, 3)
    output, h_n = read_packed(rnn, x, torch.tensor([5, 5]))
    assert torch.equal(h_n[-2], output[:, -1, :4])
    assert torch.equal(h_n[-1], output[:, 0, 4:])
    bottom = recurrent("BiGRU", 3, 4)
    bottom.load_state_dict(rnn.state_dict(), strict=False)
    torch.testing.assert_close(h_n[:2], bottom(x)[1])
    single = recurrent("BiGRU", 3, 4)
    single(x.requires_grad_())[0][:, 0, :4].sum().backward()
    assert not single.weight_hh_l0_reverse.grad.any()
    assert not x.grad[:, 1:].any()


@claim(
    {
        "dos-direcciones": "En una capa, los parámetros recurrentes se duplican;",
        "parametros": "la GRU tiene el triple y la LSTM el cuádruple; cada versión bidireccional "
        "duplica la suya.",
        "formas-birnn": "devuelve además su memoria `c_n`, con la forma de `h_n`.",
        "variantes": "En las tres últimas, las cifras suman las dos direcciones.",
    }
)
def test_sizes_of_the_six_variants():
    counts = [count_parameters(recurrent(variant, 100, 128)) for variant in VARIANTS]
    assert counts == [29_440, 88_320, 117_760, 58_880, 176_640, 235_520]
    assert [t.shape for t in recurrent("BiLSTM", 3, 4)(torch.ones(5, 2, 3))[1]] == [(2, 5, 4)] * 2
    both, one = (count_parameters(recurrent(variant, 100, 128, 2)) for variant in ("BiGRU", "GRU"))
    assert round(both / one, 2) == 2.52


@claim(
    {
        "experimento": "Repetimos el experimento de la clase del Prof. Suárez.",
        "exactitud-parametros": "corresponde solo a la capa recurrente.",
        "protocolo-original": "Seguimos su protocolo:",
        "pregunta-evidencia": [
            "B. Apartarlos al azar",
            "**B.** En un foro, las respuestas citan el mensaje anterior.",
            "de los mensajes acaba en relleno, que la red lee como si fuera texto.",
        ],
    }
)
def test_the_original_experiment_is_reproduced(results):
    s, scores = results.settings.original, original_scores(results)
    if (s.corpus.newsgroups, s.corpus.length, s.network.hidden) != (
        ("sci.space", "talk.politics.misc"),
        100,
        64,
    ):
        pytest.skip("experiments.yml no longer holds the original's protocol")
    counts = {variant: results.first("original", variant)["parameters"] for variant in scores}
    assert counts == {"RNN": 328_578, "LSTM": 353_538, "GRU": 345_218, "BiLSTM": 386_946}
    assert {v: fmean(values) for v, values in scores.items()} == pytest.approx(PUBLISHED, abs=0.04)
    audit = results.first("original", "audit")
    assert (audit["posts"], audit["leaked_posts"], audit["validation_posts"]) == (1762, 216, 353)


@claim(
    {
        "etiquetado": "hasta que tengan los parámetros de la BiGRU.",
        "etiquetador": "¿Distinguen los dos «La» estas redes entrenadas? {",
    }
)
def test_the_taggers_that_are_compared_are_alike_in_size_and_training(results):
    runs = [results.runs("tagging", name)[0] for name in COMPARED.values()]
    for run_ in runs:
        assert run_.metrics["parameters"] == pytest.approx(runs[-1].metrics["parameters"], rel=0.01)
        assert run_.settings["training"] == runs[-1].settings["training"]
    assert results.first("tagging", "BiGRU")["shipped_accuracy"] >= 0.935
    assert min(results.first("tagging", name)["everyday"] for name in ("GRU", "BiGRU")) >= 0.92
    assert results.first("tagging", "baseline-real")["sentences"][-2:] == [0, 0]  # none made up


def test_the_generated_sentences_do_not_mislead_the_forward_gru(results):
    def mistakes(name):
        errors = results.values("tagging", name, "errors")
        return fmean(sum(seed.get(word, 0) for word in ("la", "los", "las")) for seed in errors)

    assert mistakes("GRU") <= 1.25 * mistakes("baseline")


@claim(
    {
        "laboratorio": "Nada en la pérdida premia copiar:",
        "actualizacion": "solo el estado sabe si ya hubo un sujeto.",
        "laboratorio-distancia": "tienen las mismas unidades y ven los mismos lotes.",
        "mingru": "El precio, con una capa, lo vimos en [el laboratorio](#laboratorio)",
    }
)
def test_the_rooms_cell_learns_where_its_rivals_do_not(results):
    s = results.settings.agreement
    *rivals, ours = (agreement.learnt(results, cell) for cell in LIVE)
    assert s.seeds >= 8
    assert ours[s.opening] >= 0.9 * s.seeds
    assert ours[s.distances[-1]] > s.seeds / 2
    assert max(rival[s.opening] for rival in rivals) <= 0.1 * s.seeds
    assert agreement.learnt(results, "rnn")[s.distances[0]] > s.seeds / 2  # it is no straw man
    runs = [results.runs("agreement", f"{cell}-D{s.opening}")[0].settings for cell in LIVE]
    assert {k for k in runs[0] if any(run[k] != runs[0][k] for run in runs)} <= {
        "cell",
        "learning_rate",
        "inside",  # whether the trained network is then looked into
    }
    model, batch = Agreement("ours", 2), to_examples([[1, 2, 3], [4, 5]])
    plural = model(batch).sigmoid()
    torch.testing.assert_close(model.loss(batch), -((1 - plural[0]) * plural[1]).log() / 2)


@claim(
    {
        "laboratorio": "las demás aciertan reescribiendo el estado.",
        "celda": "y entonces no necesita copiar:",
        "laboratorio-dentro": "Es [la misma red](#paso-a-paso),",
    }
)
def test_the_rooms_cell_mostly_copies_and_a_gru_mostly_does_not(results):
    def share(cell):
        return len(agreement.copying(results, cell)) / len(agreement.solved(results, cell))

    assert share("gru") < 0.5 < share("ours")
    steps = agreement.walk(results)
    assert [step["word"] for step in steps] == ["las", "llaves", "de", "la", "puerta"]
    for step, unit in product(steps, (0, 1)):  # the figure's numbers add up, but for their rounding
        z, h, h_tilde = (step[name][unit] for name in ("z", "h", "candidate"))
        assert step["next"][unit] == pytest.approx((1 - z) * h + z * h_tilde, abs=0.02)
    assert steps[-1]["z"][0] < 0.1
    assert steps[-1]["next"][0] > 0
    assert agreement.swaps(results)[0] >= results.settings.agreement.solved


@claim({"codigo": ['line_of(GRUCell, "r = ")', "Cada ecuación es una línea de código {"]})
@pytest.mark.parametrize(
    "name, cell", [("gru", GRUCell), ("ours", UpdateCell), ("word", UpdateCell)]
)
def test_the_laboratory_trains_the_cells_that_students_read(monkeypatch, name, cell):
    monkeypatch.setattr(cell, "forward", lambda self, x, h: h + 1)
    _, h = Agreement(name, 2).read(to_examples([[1, 2, 3]]))
    assert h[0, :, 0].tolist() == [1, 2, 3]


@claim(
    {
        "comparacion-justa": [
            "La pista puede quedar lejos, y",
            "contar palabras es un rival serio.",
        ],
        "etiquetado": "La pista puede llegar después, y",
        "aprendido": "Si queda lejos, usa compuertas.",
        "proxima": "Toda la oración tiene que caber en el último estado.",
    }
)
def test_gates_help_with_a_far_clue_and_a_second_direction_with_a_later_one(results):
    def points(scores, idea):
        return [gain.points for gain in gains(scores, idea)]

    topics, tags = fair.compared(results), tagging.compared(results)
    assert min(points(topics, "gates")) > max(points(topics, "direction"))
    assert min(points(tags, "direction")) > 2 > 1 > max(points(tags, "gates"))
    mean = {name: fmean(scores) for name, scores in fair.fair_scores(results, "mean").items()}
    assert fmean(topics["GRU"]) - fmean(topics["RNN"]) > 0.2 > 0.02 > abs(mean["GRU"] - mean["RNN"])
    assert fmean(topics["Naive Bayes"]) > max(mean.values())


@claim(
    {
        "trampa": [
            "Al predecir la palabra siguiente, una BiGRU hace trampa {",
            "El estado hacia atrás ya había leído la respuesta, y al escribir no tiene",
        ],
        "pregunta-cuando": "Aprendió a hacer trampa: leía la respuesta,",
        "enmascarar": "Ahora la tarea es rellenar un hueco, no continuar el texto.",
    }
)
def test_the_bigru_copies_the_answer_and_cannot_write(results):
    cheats, honest = (partial(results.values, "language", name) for name in ("cheating", "forward"))
    assert max(cheats("perplexity")) < 1.5 < 10 < min(honest("perplexity"))
    assert min(cheats("writing")) > 10 * max(honest("writing"))
    assert honest("writing") == pytest.approx(honest("perplexity"), rel=1e-4)


@claim(
    {
        "modelo-capas": "forman [un programa](/apuntes.qmd#programa) que solo necesita PyTorch.",
        "modelo-forward": "Al empaquetar, el clasificador ya no lee el relleno {",
        "entrenamiento": "Entrenamos con cada lote y medimos al final de cada época {",
    }
)
def test_the_listings_run_in_a_bare_python_and_equal_our_classifier(deck, tmp_path):
    slides = ["modelo-capas", "modelo-forward", "entrenamiento"]
    assert " ".join(slides) in " ".join(deck.page.evaluate("Reveal.getSlides().map(s => s.id)"))
    pasted = "\n".join(deck.show(slide).locator("pre").inner_text() for slide in slides)
    write(tmp_path / "copied.py", pasted + TRY_THE_LISTINGS)
    assert float(run(sys.executable, "-I", "copied.py", cwd=tmp_path).split()[-1]) > 0.95
    weights, (tokens, lengths, _), logits = torch.load(tmp_path / "trained.pt")
    ours = TextClassifier("BiGRU", 10, 8, 8, 2).eval()
    ours.load_state_dict(weights)
    torch.testing.assert_close(ours(tokens, lengths), logits)


@claim({"modelo-forward": "al principio no supera el azar, y luego sube. Cópialo tal cual,"})
def test_the_articles_program_runs_as_it_is_copied(visit, site, tmp_path):
    listing = visit(site / "apuntes.html").page.locator("#programa pre").inner_text()
    assert "gru_lecture" not in listing
    write(tmp_path / "copied.py", listing)
    lines = run(sys.executable, "-I", "copied.py", cwd=tmp_path).splitlines()
    first, *_, final = (float(line.split()[1]) for line in lines)
    assert first <= 0.5 < 0.95 < final


@claim(
    {
        "gru-lstm": "en una CPU solo tiene una rutina optimizada para la LSTM.",
        "velocidad": "el tiempo depende también de si existe una rutina que fusione las "
        "operaciones de cada paso.",
    }
)
@pytest.mark.skipif(not torch.backends.mkldnn.is_available(), reason="this PyTorch has no oneDNN")
@pytest.mark.parametrize("cell, fused", [("LSTM", True), ("GRU", False)])
def test_only_the_lstm_has_a_fused_cpu_kernel(cell, fused):
    with torch.profiler.profile() as profile:
        recurrent(cell, 4, 4)(torch.randn(2, 3, 4))
    assert any("mkldnn_rnn" in event.name for event in profile.events()) == fused


@claim(
    {
        "hoy": r"Si $\zt$ y $\cand$ no dependen de $\hold$, la mezcla que vimos se calcula "
        "en paralelo.",
        "mingru": r"calcula entonces los $T$ estados a la vez, en unas $\log_2 T$ rondas.",
    }
)
def test_gates_that_ignore_the_state_need_no_loop():
    cell, x = GRUCell(3, 4).double(), torch.randn(1, 9, 3).double()
    for layer in cell.update, cell.candidate:
        layer.weight.data[:, :4] = 0
    inputs = join(x.new_zeros(1, 9, 4), x)
    z, h_tilde = cell.update(inputs).sigmoid(), cell.candidate(inputs).tanh()
    kept = (1 - z).cumprod(1)
    torch.testing.assert_close(
        kept * (z * h_tilde / kept).cumsum(1), unroll(cell, x, torch.tensor([9]))[0]
    )


def test_every_slide_is_accounted_for():
    no_claim = {"agenda", "concordancia", "ecuaciones-clave", "referencias"}
    derived = {"protocolo-justo"}
    assert set(sources()) == CLAIMED | no_claim | derived


def test_a_changed_sentence_is_noticed():
    sentence = {"actualizacion": "Cuanto más se escribe, menos se conserva."}
    changed = {"actualizacion": sources()["actualizacion"].replace("menos se", "más se")}
    assert (unsaid(sentence, sources()), unsaid(sentence, changed)) == ([], [*sentence.values()])
