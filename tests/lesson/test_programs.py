"""The classifier and the tagger that students copy, and the programs that train them."""

import runpy
from importlib.util import find_spec
from unicodedata import normalize

import pytest
import torch
from torch import nn

from gru_lecture import tagger
from gru_lecture.classifier import BiGRUClassifier
from gru_lecture.models import TextClassifier
from gru_lecture.tagger import NO_TAG, BiGRUTagger
from gru_lecture.text import tokenize

TOKENS = torch.tensor([[3, 4, 0, 0], [3, 5, 6, 0]])  # with a column that is all padding
LENGTHS = torch.tensor([2, 3])


@pytest.fixture(autouse=True)
def same_weights_every_time():
    torch.manual_seed(0)


@pytest.mark.parametrize(
    "text, tokens",
    [
        ("¡No es bueno!", ["¡", "no", "es", "bueno", "!"]),
        ("«Sí»,\tdijo…", ["«", "sí", "»", ",", "dijo", "…"]),
        (normalize("NFD", "El año"), ["el", "año"]),
        ("", ["<vacío>"]),
        (" \n", ["<vacío>"]),
    ],
)
def test_the_tokenizer_splits_punctuation_and_always_gives_a_token(text, tokens):
    assert tokenize(text) == tokens


def test_the_classifier_is_the_one_that_the_experiments_train():
    model = BiGRUClassifier(9, d=4, D_h=3, classes=2).eval()
    general = TextClassifier("BiGRU", 9, d=4, D_h=3, classes=2).eval()
    general.load_state_dict(model.state_dict())
    torch.testing.assert_close(model(TOKENS, LENGTHS), general(TOKENS, LENGTHS))


def test_the_tagger_scores_every_position_and_ignores_padding():
    model = BiGRUTagger(9, d=4, D_h=3, tags=5)
    logits = model(TOKENS, LENGTHS)
    assert logits.shape == (2, 4, 5)
    torch.testing.assert_close(logits[:1, :2], model(TOKENS[:1, :2], LENGTHS[:1]))


def test_the_tag_of_a_word_depends_on_the_words_after_it():
    logits = BiGRUTagger(9, d=4, D_h=3, tags=5)(TOKENS, LENGTHS)
    assert not torch.allclose(logits[0, 0], logits[1, 0])


def test_the_taggers_loss_and_accuracy_leave_out_the_padding():
    class Echo(nn.Module):
        def forward(self, tokens, lengths):
            return nn.functional.one_hot(tokens, 9).float()

    tags = torch.tensor([[3, 4, NO_TAG, NO_TAG], [3, 5, 1, NO_TAG]])
    assert tagger.accuracy(Echo(), [(TOKENS, LENGTHS, tags)]) == pytest.approx(4 / 5)
    logits = Echo()(TOKENS, LENGTHS)
    of_words = nn.functional.cross_entropy(logits[TOKENS > 0], tags[TOKENS > 0])
    torch.testing.assert_close(tagger.tagging_loss(logits, tags), of_words)


@pytest.mark.parametrize("name", ["opinions", "tagged_sentences"])
def test_each_program_learns_and_ends_with_a_prediction(name, capsys):
    runpy.run_path(find_spec(f"gru_lecture.{name}").origin, run_name="__main__")
    lines = capsys.readouterr().out.splitlines()
    epochs = [line for line in lines if line[0].isdigit()]
    accuracies = [float(line.split()[1]) for line in epochs]
    assert accuracies[0] < 0.95 < accuracies[-1]
    assert lines[-1] not in epochs
