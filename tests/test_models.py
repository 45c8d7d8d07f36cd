import pytest
import torch

from gru_lecture.counts import VARIANTS, recurrent_parameters
from gru_lecture.experiments.memory.train import chrono_init
from gru_lecture.models import (
    TextClassifier,
    count_parameters,
    read_packed,
    recurrent,
)
from gru_lecture.training.fast import read_masked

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


@every_variant
@every_depth
@pytest.mark.parametrize("lengths", [[5, 7, 1], [7, 7, 7]])
def test_the_fast_path_equals_packing(variant, layers, lengths):
    torch.manual_seed(0)
    rnn = recurrent(variant, 3, 4, layers).double()
    x, lengths = torch.randn(3, 7, 3).double().requires_grad_(), torch.tensor(lengths)
    fast, packed = read_masked(rnn, x, lengths), read_packed(rnn, x, lengths)
    probes = [torch.randn_like(part) for part in packed]
    gradients = [torch.autograd.grad(y, [x, *rnn.parameters()], probes) for y in (fast, packed)]
    torch.testing.assert_close((fast, gradients[0]), (packed, gradients[1]), rtol=0, atol=1e-10)


@pytest.mark.parametrize("cell", ["GRU", "LSTM"])
def test_chrono_biases_keep_the_state(cell):
    def influence(chrono):
        torch.manual_seed(0)
        rnn, x = recurrent(cell, 4, 16).double(), torch.randn(8, 100, 4).double().requires_grad_()
        if chrono:
            chrono_init(rnn, 100)
        (grad,) = torch.autograd.grad(rnn(x)[0][:, -1].sum(), x)
        return grad[:, 0].norm() / grad[:, -1].norm()

    assert influence(chrono=False) < 1e-10 < 1e-3 < influence(chrono=True)


@pytest.mark.parametrize("options", [{"merge": "mean"}, {"readout": "max"}, {"variant": "GUR"}])
def test_unknown_options_are_refused(options):
    with pytest.raises(ValueError, match="must be|unknown variant"):
        TextClassifier(**{"variant": "GRU"} | options, vocabulary=5, d=2, D_h=2, classes=2)


@pytest.mark.parametrize("readout", ["last", "mean"])
def test_lengths_may_be_a_list(readout):
    model, tokens = (
        TextClassifier("GRU", 5, 2, 2, 2, readout=readout).eval(),
        torch.ones(2, 3).long(),
    )
    assert torch.equal(model(tokens, [3, 1]), model(tokens, torch.tensor([3, 1])))


@pytest.mark.parametrize(
    "lengths, said",
    [([3] * 5, "must be 20 numbers"), ([3] * 19 + [0], "text 19 has length 0; drop")],
)
def test_wrong_lengths_are_named(lengths, said):
    with pytest.raises(ValueError, match=said):
        TextClassifier("GRU", 5, 2, 2, 2)(torch.ones(20, 3).long(), lengths)


@pytest.mark.parametrize("variant", ["BiGRU", "BiLSTM"])
def test_chrono_reaches_every_layer_and_direction(variant):
    chrono_init(rnn := recurrent(variant, 3, 50, layers=2), 1000)
    for _, _, bias, second in rnn.all_weights:
        assert (bias + second)[50:100].mean() > 4  # the mean of log U(1, 999) is 5.9
