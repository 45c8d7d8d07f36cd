"""Our cells against PyTorch, a published vector and their own properties, in float64."""

import json

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch import nn

from gru_lecture.cells import (
    GRUCell,
    GRUCellResetAfter,
    LSTMCell,
    MinGRUCell,
    RNNCell,
    gru_jacobian,
)
from gru_lecture.convert import to_torch, torch_weights
from gru_lecture.data.folder import corpus_folder
from gru_lecture.models import read_packed
from gru_lecture.sequence import unroll, unroll_both
from support import missing

seeds, sizes = st.integers(0, 10**6), st.integers(1, 6)
kinds = st.sampled_from([RNNCell, LSTMCell, GRUCell, GRUCellResetAfter])


def random_cell(kind, d, D_h, scale=0.7):
    cell = kind(d, D_h).double()
    for parameter in cell.parameters():
        nn.init.normal_(parameter, std=scale)
    return cell


def close(a, b, tolerance=1e-10):
    torch.testing.assert_close(a, b, rtol=0, atol=tolerance)


@pytest.mark.parametrize("directions", [1, 2])
@pytest.mark.parametrize("kind", [RNNCell, LSTMCell, GRUCellResetAfter])
def test_values_and_gradients_equal_pytorchs(kind, directions):
    torch.manual_seed(0)
    cells = [random_cell(kind, 3, 4) for _ in range(directions)]
    layer = to_torch(*cells)
    x, lengths = torch.randn(3, 6, 3).double().requires_grad_(), torch.tensor([4, 6, 1])
    states, final = (unroll if directions == 1 else unroll_both)(*cells, x, lengths)
    output, h_n = read_packed(layer, x, lengths)
    close(states, output)
    close(final, torch.cat(list(h_n), dim=-1))

    probe = torch.randn_like(states)
    ours = [x, *(p for cell in cells for p in cell.parameters())]
    x_grad, *layer_grads = torch.autograd.grad(output, [x, *layer.parameters()], probe)
    mapped = [w for cell in cells for w in torch_weights(cell).values()]
    pulled_back = sum((w * g).sum() for w, g in zip(mapped, layer_grads, strict=True))
    expected = [x_grad, *torch.autograd.grad(pulled_back, ours[1:])]
    for a, b in zip(torch.autograd.grad(states, ours, probe), expected, strict=True):
        close(a, b)


@pytest.mark.parametrize("kind, key", [(GRUCell, "before"), (GRUCellResetAfter, "after")])
def test_both_grus_match_the_published_vector(kind, key):
    path = corpus_folder() / "gru-published-vector.json"
    if not path.exists():
        missing(f"ONNX Runtime's GRU vector is not at {path}")
    vector = json.loads(path.read_text(encoding="utf-8"))
    X, W, R, B, Y = (torch.tensor(vector[k]).double() for k in (*"XWRB", f"Y_reset_{key}"))
    weights, (b_input, b_state) = torch.cat([R, W], dim=1).chunk(3), B.view(2, 3, 3)
    cell = kind(1, 3).double()
    for k, (layer, sign) in enumerate([(cell.update, -1), (cell.reset, 1), (cell.candidate, 1)]):
        layer.weight.data, layer.bias.data = sign * weights[k], sign * (b_input[k] + b_state[k])
    if key == "after":
        cell.candidate.bias.data, cell.b_hn.data = b_input[2], b_state[2]
    states, _ = unroll(cell, X.transpose(0, 1), torch.tensor([2, 2]))
    close(states.transpose(0, 1), Y, 1e-6)  # published in float32


def test_the_lectures_gru_has_no_pytorch_twin():
    with pytest.raises(TypeError, match="resets after"):
        to_torch(GRUCell(2, 2))


@given(seeds, kinds, sizes, sizes, st.sampled_from([0.1, 1, 30]))
def test_state_stays_within_one(seed, kind, d, D_h, scale):
    torch.manual_seed(seed)
    x = 10 * torch.randn(2, 20, d).double()
    states, _ = unroll(random_cell(kind, d, D_h, scale), x, torch.tensor([20, 20]))
    assert states.abs().max() <= 1


@given(seeds, kinds, sizes, sizes)
def test_padding_changes_nothing(seed, kind, T, extra):
    torch.manual_seed(seed)
    cells = random_cell(kind, 2, 3), random_cell(kind, 2, 3)
    x, lengths = torch.randn(1, T + extra, 2).double(), torch.tensor([T])
    padded, tight = unroll_both(*cells, x, lengths), unroll_both(*cells, x[:, :T], lengths)
    close(padded[0][:, :T], tight[0])
    close(padded[1], tight[1])
    assert not padded[0][:, T:].any()


@given(seeds, kinds, sizes)
def test_only_the_backward_state_sees_the_future(seed, kind, t):
    torch.manual_seed(seed)
    cells = random_cell(kind, 2, 3), random_cell(kind, 2, 3)
    x = torch.randn(2, 7, 2).double()
    x[1, :t] = x[0, :t]
    (first, second), _ = unroll_both(*cells, x, torch.tensor([7, 7]))
    close(first[:t, :3], second[:t, :3])
    assert not torch.allclose(first[t - 1, 3:], second[t - 1, 3:])


@given(seeds, sizes, sizes)
def test_jacobian_equals_autograds(seed, d, D_h):
    torch.manual_seed(seed)
    cell, x, h = random_cell(GRUCell, d, D_h), torch.randn(d).double(), torch.rand(D_h).double()
    expected = torch.autograd.functional.jacobian(lambda h: cell(x, h), h)
    close(gru_jacobian(cell, x, h), expected, 1e-14)


@pytest.mark.parametrize("lengths", [[0, 2], [2, 4], [2]])
def test_impossible_lengths_are_refused(lengths):
    with pytest.raises(ValueError, match="lengths must be"):
        unroll(GRUCell(1, 1), torch.zeros(2, 3, 1), torch.tensor(lengths))


def test_the_jacobian_of_the_cell_that_resets_after():
    torch.manual_seed(0)
    cell, x, h = GRUCellResetAfter(3, 5).double(), torch.randn(3).double(), torch.rand(5).double()
    torch.nn.init.normal_(cell.b_hn)
    expected = torch.autograd.functional.jacobian(lambda h: cell(x, h), h)
    torch.testing.assert_close(gru_jacobian(cell, x, h), expected, atol=1e-14, rtol=0)


def test_lengths_may_be_a_list():
    cells, x = (GRUCell(3, 4), GRUCell(3, 4)), torch.randn(2, 5, 3)
    as_list, as_tensor = (unroll_both(*cells, x, n) for n in ([5, 2], torch.tensor([5, 2])))
    torch.testing.assert_close(as_list, as_tensor)


@pytest.mark.parametrize("T", [1, 2, 7, 64, 300])
def test_the_min_grus_scan_equals_its_loop(T):
    torch.manual_seed(0)
    cell, x = MinGRUCell(3, 4).double(), torch.randn(2, T, 3).double().requires_grad_()
    both = cell.scan(x), unroll(cell, x, [T, T])[0]
    torch.testing.assert_close(*both)
    torch.testing.assert_close(*(torch.autograd.grad(h.sin().sum(), x) for h in both))
