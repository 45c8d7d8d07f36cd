"""The laboratory's sentences, and a race between cells."""

from random import Random

import pytest
import torch
from torch import nn

from gru_lecture.cells import GRUCell, LSTMCell, MinGRUCell, RNNCell, UpdateCell
from gru_lecture.grammar import WORDS, draw_text
from gru_lecture.lab import LabNetwork, LabSettings, draw_examples, race
from gru_lecture.sequence import unroll

QUICK = {"steps": 2, "test_sentences": 20}


def test_an_opening_phrase_says_nothing_of_the_verb():
    random = Random(0)
    texts = [draw_text(1, 4, 0.5, random).split() for _ in range(1000)]
    opened = [words for words in texts if "," in words]
    assert len(opened) == pytest.approx(500, abs=50)
    assert all(words[words.index(",") + 1] in ("las", "los") for words in opened)
    assert sum(words[1] in ("las", "los") for words in opened) == pytest.approx(250, abs=50)


def test_the_label_is_the_number_of_the_subject():
    batch = draw_examples(20, False, LabSettings(opening_share=0), Random(0))
    articles = [WORDS[token] for token in batch.tokens[:, 0]]
    assert [article in ("las", "los") for article in articles] == batch.plural.bool().tolist()
    assert batch.plural.sum() == 10


def test_no_test_sentence_is_trained_on():
    def draw(held_out):
        batch = draw_examples(500, held_out, LabSettings(distance=1, opening_share=0), Random(0))
        return {tuple(row) for row in batch.tokens.tolist()}

    assert draw(held_out=True).isdisjoint(draw(held_out=False))


@pytest.mark.parametrize("kind", [GRUCell, LSTMCell])
def test_the_network_decides_from_the_state_after_the_last_word(kind):
    network = LabNetwork(kind, 3)
    batch = draw_examples(6, False, LabSettings(), Random(0))
    x, _ = network.read(batch)
    _, h = unroll(network.cell, x, batch.lengths)
    torch.testing.assert_close(network(batch), network.output(h)[:, 0])


def test_the_update_gate_learns_the_rule_and_the_simple_rnn_does_not(capsys):
    scores = race({"Compuerta": UpdateCell, "RNN": RNNCell}, seeds=1)
    assert scores["Compuerta"][0] > 0.95
    assert scores["RNN"][0] < 0.7
    progress = capsys.readouterr().out.splitlines()
    assert progress == [f"1/1  {name}: {score:.0%}" for name, (score,) in scores.items()]


def test_any_class_with_the_interface_can_race():
    class CopiedLSTM(nn.Module):
        def __init__(self, d, D_h):
            super().__init__()
            self.inner = LSTMCell(d, D_h)

        def forward(self, x, state):
            return self.inner(x, state)

    cells = {"LSTM": LSTMCell, "copy": CopiedLSTM, "min": MinGRUCell, "torch": nn.GRUCell}
    scores = race(cells, seeds=2, **QUICK)
    assert list(scores) == list(cells)
    assert all(len(accuracies) == 2 for accuracies in scores.values())
    assert scores["copy"] == scores["LSTM"]


def test_a_race_neither_uses_nor_moves_the_callers_random_numbers():
    torch.manual_seed(1)
    before = torch.get_rng_state()
    first = race({"GRU": GRUCell}, **QUICK)
    assert torch.equal(torch.get_rng_state(), before)
    torch.manual_seed(2)
    assert race({"GRU": GRUCell}, **QUICK) == first


@pytest.mark.parametrize(
    "spoil, said",
    [
        (lambda h: h[:, :1], r"a tensor of shape \(16, 1\)"),
        (lambda h: h[0], r"a tensor of shape \(2,\)"),
        (lambda h: (h, h), "a tuple"),
        (lambda h: None, "nothing"),
    ],
)
def test_a_wrong_state_is_named(spoil, said):
    class MiCelda(GRUCell):
        def forward(self, x, h):
            return spoil(super().forward(x, h))

    with pytest.raises(ValueError, match=rf"MiCelda.forward returned {said}.* = \(16, 2\)"):
        race({"Mi celda": MiCelda}, **QUICK)


def test_a_cells_own_error_is_not_hidden():
    class MiCelda(GRUCell):
        def forward(self, x, h):
            return self.misspelt(x)

    with pytest.raises(AttributeError, match="misspelt"):
        race({"Mi celda": MiCelda}, **QUICK)


def test_a_cell_in_place_of_its_class_is_named():
    with pytest.raises(TypeError, match="as a class: GRUCell"):
        race({"GRU": GRUCell(3, 2)})


@pytest.mark.parametrize(
    "name, value",
    [("seeds", 0), ("batch", 0), ("test_sentences", 0), ("hidden", 0), ("distance", -1)],
)
def test_an_impossible_setting_is_named(name, value):
    with pytest.raises(ValueError, match=f"{name} must be at least"):
        race({"GRU": GRUCell}, **{name: value})
