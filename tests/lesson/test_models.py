"""The networks on PyTorch's own layers, and the formulas that count their parameters."""

import pytest
import torch

from gru_lecture.counts import VARIANTS, recurrent_parameters
from gru_lecture.models import GRUClassifier, Tagger, TextClassifier, count_parameters, recurrent

every_variant = pytest.mark.parametrize("variant", VARIANTS)
every_depth = pytest.mark.parametrize("layers", [1, 2, 3])


@every_variant
@every_depth
def test_formulas_equal_pytorchs_counts(variant, layers):
    counted = count_parameters(recurrent(variant, 7, 5, layers))
    assert recurrent_parameters(variant, 7, 5, layers) == counted


@every_variant
@every_depth
@pytest.mark.parametrize("merge", ["concat", "sum"])
@pytest.mark.parametrize("readout", ["last", "mean"])
def test_classifier_ignores_padding_and_trains_every_layer(variant, layers, merge, readout):
    torch.manual_seed(0)
    model = TextClassifier(variant, 9, 4, 3, 2, layers=layers, merge=merge, readout=readout).eval()
    logits = model(torch.tensor([[3, 4, 5, 0, 0], [1, 2, 3, 4, 5]]), torch.tensor([3, 5]))
    torch.testing.assert_close(logits[:1], model(torch.tensor([[3, 4, 5]]), torch.tensor([3])))
    logits.sum().backward()
    assert all(p.grad.any() for p in model.parameters())


@pytest.mark.parametrize("options", [{"merge": "mean"}, {"readout": "max"}, {"variant": "GUR"}])
def test_unknown_options_are_refused(options):
    with pytest.raises(ValueError, match="must be|unknown variant"):
        TextClassifier(**{"variant": "GRU"} | options, vocabulary=5, d=2, D_h=2, classes=2)


@pytest.mark.parametrize("readout", ["last", "mean"])
def test_lengths_may_be_a_list(readout):
    model = TextClassifier("GRU", 5, 2, 2, 2, readout=readout).eval()
    tokens = torch.ones(2, 3).long()
    assert torch.equal(model(tokens, [3, 1]), model(tokens, torch.tensor([3, 1])))


@pytest.mark.parametrize(
    "lengths, said",
    [([3] * 5, "must be 20 numbers"), ([3] * 19 + [0], "text 19 has length 0; drop")],
)
def test_wrong_lengths_are_named(lengths, said):
    with pytest.raises(ValueError, match=said):
        TextClassifier("GRU", 5, 2, 2, 2)(torch.ones(20, 3).long(), lengths)


def test_the_formula_counts_one_bias_where_pytorch_has_two():
    assert recurrent_parameters("GRU", d=100, D_h=128, biases=1) == 3 * 128 * (100 + 128 + 1)


def test_the_first_classifier_is_the_general_one_but_reads_padding():
    torch.manual_seed(0)
    first = GRUClassifier(9, 4, 3, 2).eval()
    general = TextClassifier("GRU", 9, 4, 3, 2).eval()
    general.load_state_dict(first.state_dict())
    expected = general(torch.tensor([[3, 4, 5]]), [3])
    torch.testing.assert_close(first(torch.tensor([[3, 4, 5]])), expected)
    assert not torch.allclose(first(torch.tensor([[3, 4, 5, 0]])), expected)


@every_variant
def test_a_tagger_sees_later_words_only_if_it_is_bidirectional(variant):
    torch.manual_seed(0)
    model = Tagger(variant, [(9, 4), (9, 2)], D_h=3, tags=5)
    features = torch.tensor([[[1, 2], [3, 4]], [[1, 2], [5, 6]], [[1, 2], [5, 6]]])
    logits = model(features, torch.tensor([2, 2, 1]))
    assert logits.shape == (3, 2, 5)
    assert torch.allclose(logits[0, 0], logits[1, 0]) != variant.startswith("Bi")
    torch.testing.assert_close(logits[2:, :1], model(features[2:, :1], torch.tensor([1])))
