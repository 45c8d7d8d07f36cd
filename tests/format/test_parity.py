"""The networks in the page against the same weights in PyTorch."""

import unicodedata

import pytest
import torch

from gru_lecture.data.treebank import load_sentences
from gru_lecture.data.words import encode_words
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


def load_shipped_tagger(results, model):
    """Return the tagger whose weights the page has, and the row of each value in its tables."""
    stored = results.first("tagging", MODELS[model])["shipped"]
    weights = {name: dequantize(tensor) for name, tensor in stored["weights"].items()}
    shapes = [weights[f"embeddings.{k}.weight"].shape for k in range(len(stored["tables"]))]
    D_h = weights["rnn.weight_hh_l0"].shape[1]
    tagger = Tagger(MODELS[model], shapes, D_h, len(stored["tags"])).requires_grad_(False)
    tagger.load_state_dict(weights)
    tables = {}
    for feature, values in stored["tables"].items():
        tables[feature] = {value: row for row, value in enumerate(values, start=1)}
    return tagger, tables


def test_the_page_and_python_split_and_encode_alike(deck, results):
    _, tables = load_shipped_tagger(results, "forward")
    for text, expected in TYPED.items():
        words = deck.page.evaluate("text => Lecture.text.tokenize(text)", text)
        assert words == expected.split()
        rows = deck.page.evaluate("words => Lecture.text.encode(words)", words)
        assert rows == encode_words(words, tables)


@every_model
def test_the_logits_agree(deck, results, model):
    tagger, tables = load_shipped_tagger(results, model)
    rows = encode_words(" ".join(TYPED.values()).split(), tables)
    found = deck.page.evaluate(
        "([model, rows]) => Lecture.network[model].run(rows).words.map(word => [...word.logits])",
        [model, rows],
    )
    logits = tagger(torch.tensor([rows]), torch.tensor([len(rows)]))[0]
    torch.testing.assert_close(torch.tensor(found), logits, rtol=0, atol=1e-4)


@every_model
def test_the_page_loses_no_accuracy(deck, results, corpora, model):
    sentences = []
    expected = []
    for sentence in load_sentences("test"):
        sentences.append([word for word, _ in sentence])
        expected.extend(tag for _, tag in sentence)
    found = deck.page.evaluate(
        """([model, sentences]) => sentences.flatMap(words =>
            Lecture.network[model].run(Lecture.text.encode(words)).words.map(word => word.tag))""",
        [model, sentences],
    )
    hits = sum(tag == right for tag, right in zip(found, expected, strict=True))
    accuracy = hits / len(expected)
    assert accuracy >= results.first("tagging", MODELS[model])["all"] - 0.002
