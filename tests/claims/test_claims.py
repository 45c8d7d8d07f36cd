"""Each factual claim of the deck that is not derived from a result, by the id of its slide.

Claims about papers rest on slides/references.bib. The Jacobian and the mapping of weights are in
tests/lesson/, and what the widgets' notes predict is in tests/format/.
"""

import re
import sys
from ast import literal_eval
from itertools import product
from statistics import fmean

import pytest
import torch
from bs4 import BeautifulSoup
from reading import evaluate, one_line, run_setup, sources
from torch import nn

from gru_lecture.cells import GRUCell, GRUCellResetAfter, LSTMCell, RNNCell, UpdateCell, join
from gru_lecture.counts import VARIANTS, recurrent_parameters
from gru_lecture.deck.examples import SENTENCE, SUBJECT, gated_path, rnn_path
from gru_lecture.deck.ideas import measure_gains
from gru_lecture.experiments.agreement import findings as agreement
from gru_lecture.experiments.agreement.model import Agreement
from gru_lecture.experiments.agreement.plan import LIVE
from gru_lecture.experiments.fair import findings as fair
from gru_lecture.experiments.memory.findings import log_gradient
from gru_lecture.experiments.original.findings import PUBLISHED, original_scores
from gru_lecture.experiments.tagging import findings as tagging
from gru_lecture.experiments.tagging.plan import COMPARED
from gru_lecture.lab import to_examples
from gru_lecture.models import (
    GRUClassifier,
    TextClassifier,
    count_parameters,
    read_packed,
    recurrent,
)
from gru_lecture.sequence import unroll
from gru_lecture.tagger import NO_TAG, BiGRUTagger, tagging_loss
from support import ROOT, read, run, write

CLAIMED = set()
SOURCES = sources()
PROPOSALS = [proposal for _, proposal in SENTENCE]
TRY_THE_LISTINGS = """
import sys
assert "gru_lecture" not in sys.modules
torch.manual_seed(0)
def batch():  # the class is the parity of the first token
    tokens = torch.randint(1, 10, (32, 6))
    lengths = torch.randint(1, 7, (32,))
    tokens[torch.arange(6) >= lengths[:, None]] = 0
    return tokens, lengths, tokens[:, 0] % 2
model = BiGRUClassifier(10, 8, 8, 2)
held = batch()
train(model, [batch() for _ in range(30)], [held], epochs=4)
torch.save((model.state_dict(), held, model(*held[:2])), "trained.pt")
"""


def claim(sentences):
    """What the test shows to be true, by slide. It fails if a slide no longer says just that."""
    CLAIMED.update(sentences)
    return pytest.mark.claim.with_args(sentences)


def find_missing(sentences, slides):
    """The sentences that their slides do not say. Each slide has one sentence, or a list."""
    missing = []
    for slide, expected in sentences.items():
        if isinstance(expected, str):
            expected = [expected]
        missing += [sentence for sentence in expected if sentence not in one_line(slides[slide])]
    return missing


@pytest.fixture(autouse=True)
def check_that_the_slides_say_it(request):
    for mark in request.node.iter_markers("claim"):
        (sentences,) = mark.args
        assert find_missing(sentences, SOURCES) == [], "The slide changed: is its claim still true?"


@pytest.fixture(autouse=True)
def seed_torch():
    torch.manual_seed(0)


@pytest.fixture(scope="module")
def setup_names():
    return run_setup(ROOT)


def pin_gates(cell, **gates):
    """Hold these gates of the cell at 0 or 1, and return it."""
    for name, value in gates.items():
        nn.init.zeros_(getattr(cell, name).weight)
        nn.init.constant_(getattr(cell, name).bias, 1000 * (2 * value - 1))
    return cell


def uses_the_past(function):
    x = torch.randn(3)
    return not torch.equal(function(x, torch.rand(4)), function(x, torch.rand(4)))


def read_cell_output(site, slide):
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
            "En PyTorch: dos sesgos por bloque",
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
    z = torch.linspace(0, 1, 1001, dtype=torch.float64)
    h = torch.zeros_like(z)
    for proposal in PROPOSALS:
        h = (1 - z) * h + z * proposal
    assert h[0] == 0
    assert h[1:].max() < 0


@claim({"mezcla": r"$h = \tanh(3h + x)$ funciona a mano."})
@pytest.mark.parametrize("subject", [1, -1])
def test_a_simple_rnn_can_be_set_by_hand(subject):
    h = torch.zeros(1)
    for proposed in 0, subject, *[0, 0, -subject] * 3:
        h = torch.tanh(3 * h + proposed)
    assert h.sign() == subject


@claim({"negacion": "un número no puede tener los dos signos. La propuesta necesita ver el pasado"})
def test_no_z_negates_both_adjectives():
    z = torch.linspace(0, 1, 101)
    for h in torch.linspace(-1, 1, 201):  # whatever «no es» leaves
        after_good = (1 - z) * h + z
        after_bad = (1 - z) * h - z
        assert not ((after_good < 0).any() and (after_bad > 0).any())


OPINIONS = {
    "bueno": 1,
    "malo": -1,
    "no es bueno": -1,
    "no es malo": 1,
    "no es caro": 1,
    "no es caro . es malo": -1,
}


def learns_the_opinions(cell):
    """Whether training makes the sign of the cell's one unit right for all of OPINIONS."""
    words = sorted(set(" ".join(OPINIONS).split()))
    batch = to_examples([[words.index(word) for word in text.split()] for text in OPINIONS])
    x = nn.functional.one_hot(batch.tokens, len(words)).float()
    signs = torch.tensor(list(OPINIONS.values()))
    optimizer = torch.optim.Adam(cell.parameters(), lr=0.1)
    for _ in range(200):
        _, h = unroll(cell, x, batch.lengths)
        margins = signs * h[:, 0]
        if margins.min() > 0.05:
            return True
        optimizer.zero_grad()
        nn.functional.softplus(-5 * margins).mean().backward()
        optimizer.step()
    return False


@claim({"reset": r"con $\textcolor{reset}{r} = 1$ fijo también se aprenden las dos."})
def test_one_unit_learns_the_opinions_with_its_reset_held_at_one():
    cells = [pin_gates(GRUCell(6, 1), reset=1) for _ in range(10)]
    assert any(learns_the_opinions(cell) for cell in cells)


@claim(
    {
        "celda": r"Con $\rt = 0$ recuperamos la celda del laboratorio, y con las dos compuertas "
        "en 1, la RNN simple.",
    }
)
def test_the_gru_holds_the_two_simpler_cells():
    x, h = torch.rand(3), torch.rand(4)
    gru = GRUCell(3, 4)
    update_cell = UpdateCell(3, 4)
    update_cell.update = gru.update
    word_columns = {"weight": gru.candidate.weight[:, 4:], "bias": gru.candidate.bias}
    update_cell.candidate.load_state_dict(word_columns)
    rnn = RNNCell(3, 4)
    rnn.hidden = gru.candidate
    torch.testing.assert_close(pin_gates(gru, reset=0)(x, h), update_cell(x, h))
    torch.testing.assert_close(pin_gates(gru, reset=1, update=1)(x, h), rnn(x, h))


def differentiate_along_the_sentence(step, start):
    """The last state and, by autograd, its derivative with respect to the subject's state."""
    first = torch.tensor([start], dtype=torch.float64, requires_grad=True)
    h = first
    for proposal in PROPOSALS[SUBJECT + 1 :]:
        h = step(torch.tensor([proposal], dtype=torch.float64), h)
    (gradient,) = torch.autograd.grad(h, first)
    return h.item(), gradient.item()


@claim(
    {
        "gradiente": [
            r"basta $h_t = \tanh(3h_{t-1} + x_t)$",
            "lo mismo que sostiene el estado frena el gradiente.",
        ]
    }
)
def test_the_rnn_keeps_the_plural_and_loses_the_gradient():
    rnn = RNNCell(1, 1).double()
    rnn.hidden.load_state_dict({"weight": torch.tensor([[3, 1]]), "bias": torch.zeros(1)})
    path = rnn_path()
    by_autograd = differentiate_along_the_sentence(rnn, path.states[0])
    assert (path.states[-1], path.product) == pytest.approx(by_autograd, rel=1e-9, abs=0)
    assert min(path.states) > 0.75
    assert path.factors == pytest.approx([0.12, 0.03, 0.22, 0.04, 0.22, 0.04, 0.22], abs=0.005)
    assert path.product == pytest.approx(5.9e-8, rel=0.01)


@claim({"gradiente": "Con la compuerta, el factor es $1 - z$, y guardar es precisamente tener"})
@pytest.mark.parametrize("z, arrives", [(0, 1), (0.01, 0.93)])
def test_the_gate_keeps_the_plural_and_the_gradient(z, arrives):
    path = gated_path(z)
    by_autograd = differentiate_along_the_sentence(lambda x, h: (1 - z) * h + z * x, 1)
    assert (path.states[-1], path.product) == pytest.approx(by_autograd)
    assert min(path.states) > 0.9
    assert round(path.product, 2) == arrives


@claim(
    {
        "celda": "**Estado:** la mezcla, siempre en $[-1, 1]$",
        "actualizacion": "Cuanto más se escribe, menos se conserva.",
        "negacion": "la mezcla siempre cae entre el estado anterior y la propuesta",
        "paso-a-paso": r"Donde $\zt$ está cerca de 1, la unidad toma el valor propuesto; "
        "donde está cerca de 0, se queda como estaba.",
    }
)
def test_the_state_lies_between_the_old_one_and_the_candidate():
    cell = GRUCell(3, 4)
    x, h = torch.randn(50, 3), torch.rand(50, 4)
    h_tilde = cell.gates(x, h).h_tilde
    new = cell(x, h)
    assert ((new - h) * (new - h_tilde) <= 0).all()
    assert torch.equal(pin_gates(cell, update=0)(x, h), h)
    assert torch.equal(pin_gates(cell, update=1)(x, h), h_tilde)


@claim(
    {
        "reset": [
            "ignora el pasado cuando vale 0, no 1.",
            r"para empezar de cero también hace falta $\zt \approx 1$.",
        ],
        "pregunta-borrar": [
            r"B. $\rt = 0,\ \zt = 1$",
            r"**B.** $\zt = 1$ corta el camino directo, y $\rt = 0$, el que pasa por el candidato.",
        ],
    }
)
@pytest.mark.parametrize("r", [0, 1])
@pytest.mark.parametrize("z", [0, 1])
def test_only_r_0_with_z_1_erases_the_past(r, z):
    cell = pin_gates(GRUCell(3, 4), reset=r, update=z)
    assert uses_the_past(lambda x, h: cell.gates(x, h).h_tilde) == (r == 1)
    assert uses_the_past(cell) == ((r, z) != (0, 1))


def step_with_gates(r, z):
    """The step on paper, computed by the lesson's cell."""
    cell = pin_gates(GRUCell(1, 1), reset=0, update=0)
    nn.init.constant_(cell.reset.bias, torch.tensor(r).logit().item())
    nn.init.constant_(cell.update.bias, torch.tensor(z).logit().item())
    cell.candidate.load_state_dict({"weight": torch.tensor([[5, -3]]), "bias": torch.zeros(1)})
    return cell(torch.tensor([1.0]), torch.tensor([0.8])).item()


@claim({"pregunta-borrar": "Quien haya intercambiado $z$ y $r$ obtendrá un estado negativo."})
def test_the_step_on_paper_is_the_grus_and_tells_z_from_r(setup_names):
    slide = evaluate(SOURCES["pregunta-borrar"], dict(setup_names))
    assert r"$\hold = 0{,}8$, $x_t = 1$,\ $\rt = 0{,}5$, $\zt = 0{,}25$" in slide
    assert r"\tanh(5\,\rt\,\hold -3\,x_t)" in slide
    assert r"\mathbf{0{,}41}" in slide
    assert step_with_gates(r=0.5, z=0.25) == pytest.approx(0.41, abs=0.005)
    assert step_with_gates(r=0.25, z=0.5) < 0


@claim(
    {
        "gradiente": "Alivia el desvanecimiento, no lo elimina:",
        "jacobiano": r"Cuando $\zt$ tiende a 0, los dos últimos términos se anulan y queda la "
        "identidad.",
    }
)
@pytest.mark.parametrize("z, left", [(0.01, 0.37), (0.1, 2.7e-5), (0.5, 0.5**100)])
def test_the_direct_path_carries_one_minus_z(z, left):
    cell = pin_gates(GRUCell(1, 1).double(), reset=0, update=0)
    nn.init.constant_(cell.update.bias, torch.tensor(z).logit().item())
    start = torch.zeros(1).double().requires_grad_()
    h = start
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
    gates = GRUCell(16, 32).gates(torch.randn(99, 16), torch.zeros(99, 32))
    assert gates.z.mean().item() == pytest.approx(0.5, abs=0.05)
    for cell in set(results.settings.memory.cells) - {"RNN"}:
        assert fmean(log_gradient(results, cell)[-1]) < -10
        assert fmean(log_gradient(results, f"{cell}-chrono")[-1]) > -10


@claim(
    {
        "elegir": "con precisión finita, la LSTM puede contar sin límite, y la GRU no.",
    }
)
def test_an_lstm_can_count():
    cell = pin_gates(LSTMCell(1, 1), forget=1, input=1, candidate=1)
    state = torch.zeros(1), torch.zeros(1)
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
    x = torch.randn(1, 9, 3)
    states_after, _ = unroll(after, x, [9])
    states_before, _ = unroll(before, x, [9])
    assert torch.allclose(states_after, states_before, atol=1e-6) == same


@claim({"diferencias": "por el redondeo."})
def test_only_reset_after_is_within_rounding_of_pytorch(setup_names):
    _, said = evaluate(SOURCES["diferencias"], dict(setup_names)).split("Con los mismos pesos")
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
    assert output in read_cell_output(site, slide)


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
    gru = recurrent("GRU", 3, 4)
    x = torch.cat([torch.randn(1, 3, 3), torch.zeros(1, 3, 3)], dim=1)  # three words, and padding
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
        "dos-direcciones": "su estado es el mismo en las dos oraciones.",
        "bidireccional": "hacia delante y otra hacia atrás, sin comunicarse.",
        "pregunta-cuando": [
            "D. Al generar texto palabra por palabra",
            "**D.** Para predecir «casa», la celda que va hacia atrás tendría que haberla leído",
        ],
        "formas-birnn": "`h_n` tiene una fila por dirección, y cada una termina en un extremo",
        "capas": "`h_n[-2]` y `h_n[-1]` sirven con cualquier número de capas.",
        "modelo-forward": "la unión de los dos estados finales.",
    }
)
def test_each_direction_ends_at_its_own_end_and_reads_alone():
    rnn = recurrent("BiGRU", 3, 4, layers=2)
    x = torch.randn(2, 5, 3)
    output, h_n = read_packed(rnn, x, torch.tensor([5, 5]))
    assert torch.equal(h_n[-2], output[:, -1, :4])
    assert torch.equal(h_n[-1], output[:, 0, 4:])
    bottom = recurrent("BiGRU", 3, 4)
    bottom.load_state_dict(rnn.state_dict(), strict=False)
    torch.testing.assert_close(h_n[:2], bottom(x)[1])
    single = recurrent("BiGRU", 3, 4)
    output, _ = single(x.requires_grad_())
    (by_last_backward,) = torch.autograd.grad(output[:, -1, 4:].sum(), x, retain_graph=True)
    assert not by_last_backward[:, :-1].any()
    output[:, 0, :4].sum().backward()  # the first forward state
    assert not single.weight_hh_l0_reverse.grad.any()
    assert not x.grad[:, 1:].any()


@claim(
    {
        "bidireccional": "En una capa, los parámetros recurrentes se duplican;",
        "parametros": "la GRU tiene el triple y la LSTM el cuádruple; cada versión bidireccional "
        "duplica la suya.",
        "formas-birnn": "devuelve además su memoria `c_n`, con la forma de `h_n`.",
        "variantes": "En las tres últimas, las cifras suman las dos direcciones.",
    }
)
def test_sizes_of_the_six_variants():
    counts = [count_parameters(recurrent(variant, 100, 128)) for variant in VARIANTS]
    assert counts == [29_440, 88_320, 117_760, 58_880, 176_640, 235_520]
    _, (h_n, c_n) = recurrent("BiLSTM", 3, 4)(torch.ones(5, 2, 3))
    assert h_n.shape == c_n.shape == (2, 5, 4)
    both = count_parameters(recurrent("BiGRU", 100, 128, layers=2))
    one = count_parameters(recurrent("GRU", 100, 128, layers=2))
    assert round(both / one, 2) == 2.52


@claim(
    {
        "experimento": "Repetimos el experimento de la clase del Prof. Suárez.",
        "exactitud-parametros": "corresponde solo a la capa recurrente.",
        "protocolo-original": "Seguimos su protocolo:",
        "pregunta-evidencia": [
            "B. Apartar mensajes al azar",
            "**B.** En un foro, las respuestas citan el mensaje anterior.",
            "de los mensajes acaba en relleno, que la red lee como si fuera texto.",
        ],
    }
)
def test_the_original_experiment_is_reproduced(results):
    settings = results.settings.original
    protocol = settings.corpus.newsgroups, settings.corpus.length, settings.network.hidden
    if protocol != (("sci.space", "talk.politics.misc"), 100, 64):
        pytest.skip("experiments.yml no longer holds the original's protocol")
    scores = original_scores(results)
    counts = {variant: results.first("original", variant)["parameters"] for variant in scores}
    assert counts == {"RNN": 328_578, "LSTM": 353_538, "GRU": 345_218, "BiLSTM": 386_946}
    assert {v: fmean(values) for v, values in scores.items()} == pytest.approx(PUBLISHED, abs=0.04)
    audit = results.first("original", "audit")
    assert (audit["posts"], audit["leaked_posts"], audit["validation_posts"]) == (1762, 216, 353)


@claim(
    {
        "etiquetado": "hasta que tengan los parámetros de la BiGRU.",
        "etiquetador": "¿Saben estas redes entrenadas qué es «La» en cada oración? {",
    }
)
def test_the_taggers_that_are_compared_are_alike_in_size_and_training(results):
    runs = [results.runs("tagging", name)[0] for name in COMPARED.values()]
    bigru = results.runs("tagging", COMPARED["BiGRU"])[0]
    for other in runs:
        assert other.metrics["parameters"] == pytest.approx(bigru.metrics["parameters"], rel=0.01)
        assert other.settings["training"] == bigru.settings["training"]
    assert results.first("tagging", "BiGRU")["shipped_accuracy"] >= 0.935
    assert min(results.first("tagging", name)["everyday"] for name in ("GRU", "BiGRU")) >= 0.92
    assert results.first("tagging", "baseline-real")["sentences"][-2:] == [0, 0]  # none made up


def test_the_generated_sentences_do_not_mislead_the_forward_gru(results):
    def count_mistakes(name):
        by_seed = []
        for errors in results.values("tagging", name, "errors"):
            by_seed.append(sum(errors.get(word, 0) for word in ("la", "los", "las")))
        return fmean(by_seed)

    assert count_mistakes("GRU") <= 1.25 * count_mistakes("baseline")


@claim(
    {
        "laboratorio": "Nada en la pérdida premia copiar:",
        "actualizacion": "solo el estado sabe si ya hubo un sujeto.",
        "laboratorio-distancia": "tienen las mismas unidades y ven los mismos lotes.",
        "mingru": "El precio, con una capa, lo vimos en [el laboratorio](#laboratorio)",
    }
)
def test_the_update_cell_learns_where_its_rivals_do_not(results):
    settings = results.settings.agreement
    seeds, opening = settings.seeds, settings.opening
    successes = {cell: agreement.count_successes(results, cell) for cell in LIVE}
    update_cell = successes.pop("ours")
    assert seeds >= 8
    assert update_cell[opening] >= 0.9 * seeds
    assert update_cell[settings.distances[-1]] > seeds / 2
    assert max(rival[opening] for rival in successes.values()) <= 0.1 * seeds
    assert successes["rnn"][settings.distances[0]] > seeds / 2  # it has a fair chance

    first, *others = [results.runs("agreement", f"{cell}-D{opening}")[0].settings for cell in LIVE]
    may_differ = {"cell", "learning_rate", "inside"}  # inside: whether its states are stored
    for other in others:
        assert {key for key in first if other[key] != first[key]} <= may_differ

    model = Agreement("ours", 2)
    batch = to_examples([[1, 2, 3], [4, 5]])
    plural = model(batch).sigmoid()
    torch.testing.assert_close(model.loss(batch), -((1 - plural[0]) * plural[1]).log() / 2)


@claim(
    {
        "laboratorio": "Algunas guardan el singular en una unidad y el plural en la otra.",
        "celda": "y entonces no necesita copiar:",
    }
)
def test_the_update_cell_mostly_copies_and_a_gru_mostly_does_not(results):
    def share_that_copies(cell):
        copying = agreement.copying_runs(results, cell)
        return len(copying) / len(agreement.successful_runs(results, cell))

    assert share_that_copies("gru") < 0.5
    assert share_that_copies("ours") > 0.9
    copying = agreement.copying_runs(results, "ours")
    assert any(network["later_z"] > 0.5 for network in copying)  # no one unit copies in both


@claim({"laboratorio-dentro": "Es [la misma red](#paso-a-paso),"})
def test_the_example_network_carries_the_plural_in_its_first_unit(results):
    steps = agreement.walk(results)
    assert [step["word"] for step in steps] == ["las", "llaves", "de", "la", "puerta"]
    for step, unit in product(steps, (0, 1)):  # the figure's numbers add up, but for their rounding
        z = step["z"][unit]
        mixed = (1 - z) * step["h"][unit] + z * step["candidate"][unit]
        assert step["next"][unit] == pytest.approx(mixed, abs=0.02)
    assert steps[-1]["z"][0] < 0.1
    assert steps[-1]["next"][0] > 0
    assert agreement.swap_shares(results)[0] >= results.settings.agreement.solved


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
        "proxima": "y por el camino se puede olvidar.",
    }
)
def test_gates_help_with_a_far_clue_and_a_second_direction_with_a_later_one(results):
    def points(scores, idea):
        return [gain.points for gain in measure_gains(scores, idea)]

    topics = fair.compared(results)
    assert min(points(topics, "gates")) > max(points(topics, "direction"))
    tags = tagging.compared(results)
    assert min(points(tags, "direction")) > 2
    assert max(points(tags, "gates")) < 1
    by_mean = {name: fmean(scores) for name, scores in fair.fair_scores(results, "mean").items()}
    assert fmean(topics["GRU"]) - fmean(topics["RNN"]) > 0.2
    assert abs(by_mean["GRU"] - by_mean["RNN"]) < 0.02
    assert fmean(fair.baseline_scores(results, "naive_bayes")) > max(by_mean.values())


@claim(
    {
        "trampa": "La BiGRU hace trampa: su estado hacia atrás ya había leído la respuesta,",
        "pregunta-cuando": "Aprendió a hacer trampa: leía la respuesta,",
        "enmascarar": "Ahora la tarea es rellenar un hueco, no continuar el texto.",
    }
)
def test_the_bigru_copies_the_answer_and_cannot_write(results):
    gru_reading = results.values("language", "forward", "perplexity")
    gru_writing = results.values("language", "forward", "writing")
    assert max(results.values("language", "cheating", "perplexity")) < 1.5
    assert min(gru_reading) > 10
    assert min(results.values("language", "cheating", "writing")) > 10 * max(gru_writing)
    assert gru_writing == pytest.approx(gru_reading, rel=1e-4)


@claim(
    {
        "modelo-capas": "son parte de [un programa](/apuntes.qmd#programa) "
        "que solo necesita PyTorch.",
        "modelo-forward": "Este clasificador lee en dos direcciones y se salta el relleno {",
        "entrenamiento": "Entrenamos con cada lote y medimos al final de cada época {",
    }
)
def test_the_listings_run_in_a_bare_python_and_equal_the_trained_classifier(same_deck, tmp_path):
    slides = ["modelo-capas", "modelo-forward", "entrenamiento"]
    assert " ".join(slides) in " ".join(SOURCES)
    pasted = "\n".join(same_deck.show(slide).locator("pre").inner_text() for slide in slides)
    write(tmp_path / "copied.py", pasted + TRY_THE_LISTINGS)
    assert float(run(sys.executable, "-I", "copied.py", cwd=tmp_path).split()[-1]) > 0.95
    weights, (tokens, lengths, _), logits = torch.load(tmp_path / "trained.pt")
    model = TextClassifier("BiGRU", 10, 8, 8, 2).eval()
    model.load_state_dict(weights)
    torch.testing.assert_close(model(tokens, lengths), logits)


@pytest.fixture(scope="module")
def article(site):
    return BeautifulSoup(read(site / "apuntes.html"), "html.parser")


def run_program(article, section, capsys):
    """Run the listing of a section of the article. Returns its names and its printed lines."""
    listing = article.select_one(f"#{section} pre").get_text()
    assert "gru_lecture" not in listing
    names = {"__name__": "__main__"}
    exec(listing, names)
    return names, capsys.readouterr().out.splitlines()


def read_accuracy(line):
    _, accuracy = line.split()
    return float(accuracy)


@claim({"modelo-forward": ["al principio no supera el azar, y luego sube.", "una frase nueva."]})
def test_the_articles_classifier_runs_as_it_is_copied(article, capsys):
    names, (first, *_, last, prediction) = run_program(article, "programa", capsys)
    assert read_accuracy(first) <= 0.5
    assert read_accuracy(last) > 0.95
    assert prediction == "negativa"
    assert "¡Creo que no es bueno!" not in dict(names["pairs"])
    assert 1 not in names["encode"]("¡No es bueno!", names["index"])  # no word is unknown
    assert names["predict"](names["model"], "", names["index"]) in ("positiva", "negativa")


@claim({"modelo-forward": "de distinta longitud, y al final etiqueta una nueva, con un «la» de"})
def test_the_articles_tagger_runs_as_it_is_copied(article, capsys):
    names, (*_, last, prediction) = run_program(article, "programa-etiquetador", capsys)
    assert read_accuracy(last) > 0.95
    tags = [tag for _, tag in literal_eval(prediction)]
    assert tags == ["DET", "NOUN", "PUNCT", "PUNCT", "PRON", "VERB", "PUNCT"]
    assert "La carta, ¡la perdí!" not in dict(names["pairs"])
    _, lengths, _ = names["batches"][0]
    assert len(lengths.unique()) > 1
    assert len(names["predict"](names["model"], "", names["index"])) == 1


@claim({"modelo-etiquetador": "repone el relleno, y la pérdida se salta su etiqueta, `NO_TAG`."})
def test_padding_does_not_change_the_taggers_loss():
    model = BiGRUTagger(9, 4, 4, 3)
    lengths = torch.tensor([2])
    bare = model(torch.tensor([[5, 6]]), lengths)
    padded = model(torch.tensor([[5, 6, 0, 0]]), lengths)
    assert padded.shape == (1, 4, 3)
    torch.testing.assert_close(
        tagging_loss(padded, torch.tensor([[1, 2, NO_TAG, NO_TAG]])),
        tagging_loss(bare, torch.tensor([[1, 2]])),
    )


@claim(
    {
        "gru-lstm": "En CPU, solo su LSTM tiene una rutina optimizada,",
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
    cell = GRUCell(3, 4).double()
    for layer in cell.update, cell.candidate:
        layer.weight.data[:, :4] = 0  # the columns that multiply the state
    x = torch.randn(1, 9, 3).double()
    inputs = join(x.new_zeros(1, 9, 4), x)
    z = cell.update(inputs).sigmoid()
    h_tilde = cell.candidate(inputs).tanh()
    kept = (1 - z).cumprod(dim=1)
    all_at_once = kept * (z * h_tilde / kept).cumsum(dim=1)
    step_by_step, _ = unroll(cell, x, [9])
    torch.testing.assert_close(all_at_once, step_by_step)


def test_every_slide_is_accounted_for():
    no_claim = {"agenda", "concordancia", "ecuaciones-clave", "referencias"}
    derived = {"protocolo-justo"}
    assert set(SOURCES) == CLAIMED | no_claim | derived


def test_a_changed_sentence_is_noticed():
    sentence = "Cuanto más se escribe, menos se conserva."
    changed = {"actualizacion": SOURCES["actualizacion"].replace("menos se", "más se")}
    assert find_missing({"actualizacion": sentence}, SOURCES) == []
    assert find_missing({"actualizacion": sentence}, changed) == [sentence]
