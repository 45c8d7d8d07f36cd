"""The cells against their equations, PyTorch's layers and their own properties, in float64."""

from math import exp, tanh

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from torch import nn

from gru_lecture.cells import (
    GRUCell,
    GRUCellResetAfter,
    LSTMCell,
    MinGRUCell,
    RNNCell,
    UpdateCell,
    gru_jacobian,
)
from gru_lecture.convert import to_torch, torch_weights
from gru_lecture.models import read_packed
from gru_lecture.sequence import unroll, unroll_both

seeded = settings(derandomize=True, max_examples=30, deadline=None, database=None)
seeds = st.integers(0, 10**6)
sizes = st.integers(1, 6)
kinds = st.sampled_from([RNNCell, LSTMCell, UpdateCell, GRUCell, GRUCellResetAfter])

# One step, to follow with plain numbers: an input of three and a state of two.
X = [0.5, -1.0, 2.0]
H = [0.8, -0.3]
C = [-1.5, 0.4]


@pytest.fixture(autouse=True)
def same_weights_every_time():
    torch.manual_seed(0)


def random_cell(kind, d, D_h, scale=0.7):
    cell = kind(d, D_h).double()
    for parameter in cell.parameters():
        nn.init.normal_(parameter, std=scale)
    return cell


def assert_close(a, b, tolerance=1e-10):
    torch.testing.assert_close(a, b, rtol=0, atol=tolerance)


def batch_of(values):
    return torch.tensor([values], dtype=torch.float64)


def sigmoid(a):
    return 1 / (1 + exp(-a))


def affine(layer, inputs):
    """W inputs + b, without torch."""
    outputs = []
    for row, bias in zip(layer.weight.tolist(), layer.bias.tolist(), strict=True):
        outputs.append(sum(w * value for w, value in zip(row, inputs, strict=True)) + bias)
    return outputs


def mix(z, h, h_tilde):
    return [(1 - z[k]) * h[k] + z[k] * h_tilde[k] for k in range(len(h))]


def test_the_simple_rnn_follows_its_equation():
    cell = random_cell(RNNCell, 3, 2)
    h = [tanh(a) for a in affine(cell.hidden, H + X)]
    assert cell(batch_of(X), batch_of(H))[0].tolist() == pytest.approx(h)


def test_the_lstm_follows_its_equations():
    cell = random_cell(LSTMCell, 3, 2)
    f = [sigmoid(a) for a in affine(cell.forget, H + X)]
    i = [sigmoid(a) for a in affine(cell.input, H + X)]
    o = [sigmoid(a) for a in affine(cell.output, H + X)]
    c_tilde = [tanh(a) for a in affine(cell.candidate, H + X)]
    c = [f[k] * C[k] + i[k] * c_tilde[k] for k in range(2)]
    h = [o[k] * tanh(c[k]) for k in range(2)]
    new_h, new_c = cell(batch_of(X), (batch_of(H), batch_of(C)))
    assert new_c[0].tolist() == pytest.approx(c)
    assert new_h[0].tolist() == pytest.approx(h)


def test_the_update_gate_cell_follows_its_equations():
    cell = random_cell(UpdateCell, 3, 2)
    z = [sigmoid(a) for a in affine(cell.update, H + X)]
    h_tilde = [tanh(a) for a in affine(cell.candidate, X)]
    assert cell(batch_of(X), batch_of(H))[0].tolist() == pytest.approx(mix(z, H, h_tilde))


def test_the_gru_follows_its_equations():
    cell = random_cell(GRUCell, 3, 2)
    r = [sigmoid(a) for a in affine(cell.reset, H + X)]
    z = [sigmoid(a) for a in affine(cell.update, H + X)]
    past = [r[k] * H[k] for k in range(2)]
    h_tilde = [tanh(a) for a in affine(cell.candidate, past + X)]
    gates = cell.gates(batch_of(X), batch_of(H))
    assert gates.r[0].tolist() == pytest.approx(r)
    assert gates.z[0].tolist() == pytest.approx(z)
    assert gates.h_tilde[0].tolist() == pytest.approx(h_tilde)
    assert cell(batch_of(X), batch_of(H))[0].tolist() == pytest.approx(mix(z, H, h_tilde))


def test_the_min_gru_follows_its_equations():
    cell = random_cell(MinGRUCell, 3, 2)
    z = [sigmoid(a) for a in affine(cell.update, X)]
    h_tilde = affine(cell.candidate, X)
    assert cell(batch_of(X), batch_of(H))[0].tolist() == pytest.approx(mix(z, H, h_tilde))


@pytest.mark.parametrize("kind", [UpdateCell, GRUCell, GRUCellResetAfter])
def test_a_closed_update_gate_copies_and_an_open_one_writes(kind):
    cell = random_cell(kind, 3, 2)
    x, h = batch_of(X), batch_of(H)
    nn.init.constant_(cell.update.bias, -100)
    assert_close(cell(x, h), h)
    nn.init.constant_(cell.update.bias, 100)
    assert_close(cell(x, h), cell.gates(x, h).h_tilde)


@pytest.mark.parametrize("kind", [GRUCell, GRUCellResetAfter])
def test_a_closed_reset_gate_hides_the_past_from_the_candidate(kind):
    cell = random_cell(kind, 3, 2)
    x, h = batch_of(X), batch_of(H)
    nn.init.constant_(cell.reset.bias, -100)
    assert_close(cell.gates(x, h).h_tilde, cell.gates(x, -h).h_tilde)
    nn.init.constant_(cell.reset.bias, 100)
    assert not torch.allclose(cell.gates(x, h).h_tilde, cell.gates(x, -h).h_tilde)


@pytest.mark.parametrize("kind", [RNNCell, LSTMCell, UpdateCell, GRUCell, MinGRUCell])
def test_the_gradient_reaches_every_weight(kind):
    cell = random_cell(kind, 3, 2)
    _, h = unroll(cell, torch.randn(2, 4, 3).double(), [4, 4])
    h.sum().backward()
    for name, parameter in cell.named_parameters():
        assert parameter.grad is not None and parameter.grad.all(), name


@pytest.mark.parametrize("directions", [1, 2])
@pytest.mark.parametrize("kind", [RNNCell, LSTMCell, GRUCellResetAfter])
def test_values_and_gradients_equal_pytorchs(kind, directions):
    cells = [random_cell(kind, 3, 4) for _ in range(directions)]
    layer = to_torch(*cells)
    x = torch.randn(3, 6, 3).double().requires_grad_()
    lengths = torch.tensor([4, 6, 1])
    read = unroll if directions == 1 else unroll_both
    states, final = read(*cells, x, lengths)
    output, h_n = read_packed(layer, x, lengths)
    assert_close(states, output)
    assert_close(final, torch.cat(list(h_n), dim=-1))

    # The layer's gradients are carried back to the cells' parameters through `torch_weights`.
    probe = torch.randn_like(states)
    parameters = [p for cell in cells for p in cell.parameters()]
    x_gradient, *layer_gradients = torch.autograd.grad(output, [x, *layer.parameters()], probe)
    mapped = [w for cell in cells for w in torch_weights(cell).values()]
    total = sum((w * g).sum() for w, g in zip(mapped, layer_gradients, strict=True))
    expected = (x_gradient, *torch.autograd.grad(total, parameters))
    assert_close(torch.autograd.grad(states, [x, *parameters], probe), expected)


def test_pytorch_has_no_layer_that_resets_before_the_product():
    with pytest.raises(TypeError, match="resets after"):
        to_torch(GRUCell(2, 2))


@seeded
@given(seeds, kinds, sizes, sizes, st.sampled_from([0.1, 1, 30]))
def test_the_state_stays_within_one(seed, kind, d, D_h, scale):
    torch.manual_seed(seed)
    x = 10 * torch.randn(2, 20, d).double()
    states, _ = unroll(random_cell(kind, d, D_h, scale), x, [20, 20])
    assert states.abs().max() <= 1


@seeded
@given(seeds, kinds, sizes, sizes)
def test_padding_changes_nothing(seed, kind, T, extra):
    torch.manual_seed(seed)
    cells = [random_cell(kind, 2, 3), random_cell(kind, 2, 3)]
    x = torch.randn(1, T + extra, 2).double()
    padded_states, padded_final = unroll_both(*cells, x, [T])
    states, final = unroll_both(*cells, x[:, :T], [T])
    assert_close(padded_states[:, :T], states)
    assert_close(padded_final, final)
    assert not padded_states[:, T:].any()


@seeded
@given(seeds, kinds, sizes)
def test_only_the_backward_state_sees_the_future(seed, kind, t):
    torch.manual_seed(seed)
    cells = [random_cell(kind, 2, 3), random_cell(kind, 2, 3)]
    x = torch.randn(2, 7, 2).double()
    x[1, :t] = x[0, :t]
    (first, second), _ = unroll_both(*cells, x, [7, 7])
    assert_close(first[:t, :3], second[:t, :3])
    assert not torch.allclose(first[t - 1, 3:], second[t - 1, 3:])


@seeded
@given(seeds, sizes, sizes)
@pytest.mark.parametrize("kind", [GRUCell, GRUCellResetAfter])
def test_the_jacobian_equals_autograds(kind, seed, d, D_h):
    torch.manual_seed(seed)
    cell = random_cell(kind, d, D_h)
    x = torch.randn(d).double()
    h = torch.rand(D_h).double()
    expected = torch.autograd.functional.jacobian(lambda h: cell(x, h), h)
    assert_close(gru_jacobian(cell, x, h), expected, 1e-14)


@pytest.mark.parametrize("lengths", [[0, 2], [2, 4], [2]])
def test_impossible_lengths_are_refused(lengths):
    with pytest.raises(ValueError, match="lengths must be"):
        unroll(GRUCell(1, 1), torch.zeros(2, 3, 1), torch.tensor(lengths))


def test_lengths_may_be_a_list():
    cells = [GRUCell(3, 4), GRUCell(3, 4)]
    x = torch.randn(2, 5, 3)
    assert_close(unroll_both(*cells, x, [5, 2]), unroll_both(*cells, x, torch.tensor([5, 2])))


@pytest.mark.parametrize("T", [1, 2, 7, 64, 300])
def test_the_min_grus_scan_equals_its_loop(T):
    cell = MinGRUCell(3, 4).double()
    x = torch.randn(2, T, 3).double().requires_grad_()
    scanned = cell.scan(x)
    looped, _ = unroll(cell, x, [T, T])
    assert_close(scanned, looped)
    assert_close(
        torch.autograd.grad(scanned.sin().sum(), x), torch.autograd.grad(looped.sin().sum(), x)
    )
