"""The networks in the page against the same weights in PyTorch."""

import unicodedata

import pytest
import torch

from gru_lecture.data.treebank import load_sentences
from gru_lecture.data.words import encode_words, tokenize
from gru_lecture.experiments.tagging.quantize import dequantize
from gru_lecture.models import Tagger

MODELS = {"forward": "GRU", "bidirectional": "BiGRU"}
every_model = pytest.mark.parametrize("model", MODELS)
TYPED = {
    "¿Vas al cine?": "¿ Vas a el cine ?",
    "  Del   río, DEL MAR ": "De el río , DE EL MAR",
    unicodedata.normalize("NFD", "El niño comió"): "El niño comió",
    "Dijo “sí” y «no»…": "Dijo “ sí ” y « no » …",
    "Son 1.234,50 € a las 10:30...": "Son 1.234,50 € a las 10:30 ...",
    "hola👩‍🔬👍🏽❤️ya": "hola 👩‍🔬 👍🏽 ❤️ ya",
    "<b>xyzzy</b> constructor": "< b > xyzzy < / b > constructor",
    "a\u00a0b\tc\u200bd İ ß 𝒜 中文": "a b cd İ ß 𝒜 中文",
    "🇧🇴🇲🇽 ya": "🇧🇴 🇲🇽 ya",
    "": "",
}


@pytest.fixture
def deck(same_deck):
    return same_deck


def shipped(results, model):
    stored = results.first("tagging", MODELS[model])["shipped"]
    weights = {name: dequantize(w) for name, w in stored["weights"].items()}
    shapes = [weights[f"embeddings.{k}.weight"].shape for k in range(len(stored["tables"]))]
    D_h = weights["rnn.weight_hh_l0"].shape[1]
    tagger = Tagger(MODELS[model], shapes, D_h, len(stored["tags"])).requires_grad_(False)
    tagger.load_state_dict(weights)
    tables = {k: {v: row for row, v in enumerate(vs, 1)} for k, vs in stored["tables"].items()}
    return tagger, tables


def test_both_sides_split_and_encode_alike(deck, results):
    _, tables = shipped(results, "forward")
    for text, expected in TYPED.items():
        words = deck.page.evaluate("text => Lecture.text.tokenize(text)", text)
        assert words == tokenize(text) == expected.split()
        rows = deck.page.evaluate("words => Lecture.text.encode(words)", words)
        assert rows == encode_words(words, tables)


@every_model
def test_logits_and_gates_agree(deck, results, model):
    tagger, tables = shipped(results, model)
    rows = encode_words(tokenize(" ".join(TYPED)), tables)
    page = deck.page.evaluate(
        """([model, rows]) => {
            const { words, gates } = Lecture.network[model].run(rows);
            return { logits: words.map(word => [...word.logits]),
                     gates: gates.map(steps => steps.map(({ r, z }) => [[...r], [...z]])) };
        }""",
        [model, rows],
    )
    features = torch.tensor(rows)
    logits = tagger(features[None], torch.tensor([len(rows)]))[0]
    torch.testing.assert_close(torch.tensor(page["logits"]), logits, rtol=0, atol=1e-4)

    x = torch.cat([table(features[:, k]) for k, table in enumerate(tagger.embeddings)], dim=-1)
    states = tagger.rnn(x)[0].split(tagger.rnn.hidden_size, dim=-1)
    assert len(page["gates"]) == len(states)
    for backward, (h, (V, U, b_ih, b_hh)) in enumerate(
        zip(states, tagger.rnn.all_weights, strict=True)
    ):
        zero = torch.zeros_like(h[:1])
        before = torch.cat([h[1:], zero] if backward else [zero, h[:-1]])
        r, z_torch, _ = torch.sigmoid(x @ V.T + b_ih + before @ U.T + b_hh).chunk(3, dim=-1)
        expected = torch.stack([r, 1 - z_torch], dim=1)
        torch.testing.assert_close(
            torch.tensor(page["gates"][backward]), expected, rtol=0, atol=1e-4
        )


@every_model
def test_influence_is_the_effect_of_zeroing_a_word(deck, results, model):
    tagger, tables = shipped(results, model)
    rows = encode_words(tokenize("Ella la tiene en casa"), tables)
    x = torch.cat(
        [table(torch.tensor(rows)[:, k]) for k, table in enumerate(tagger.embeddings)], -1
    )
    without = x * (1 - torch.eye(len(x)))[..., None]
    whole, parts = (tagger.linear(tagger.rnn(x)[0])[..., 1, :].softmax(-1) for x in (x, without))
    found = deck.page.evaluate(
        "([model, rows]) => rows.map((_, j) => Lecture.network[model].run(rows).influence(1, j))",
        [model, rows],
    )
    assert found == pytest.approx((whole - parts)[:, whole.argmax()].tolist(), abs=1e-4)


@every_model
def test_the_page_loses_no_accuracy(deck, results, corpora, model):
    sentences = load_sentences("test")
    found = deck.page.evaluate(
        """([model, sentences]) => sentences.flatMap(words =>
            Lecture.network[model].run(Lecture.text.encode(words)).words.map(word => word.tag))""",
        [model, [[word for word, _ in sentence] for sentence in sentences]],
    )
    right = [tag for sentence in sentences for _, tag in sentence]
    accuracy = sum(a == b for a, b in zip(found, right, strict=True)) / len(right)
    assert accuracy >= results.first("tagging", MODELS[model])["all"] - 0.002
