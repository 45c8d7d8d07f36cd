"""Masking the padding gives what packing gives."""

import pytest
import torch

from gru_lecture.counts import VARIANTS
from gru_lecture.models import read_packed, recurrent
from gru_lecture.training.fast import read_masked


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("layers", [1, 2, 3])
@pytest.mark.parametrize("lengths", [[5, 7, 1], [7, 7, 7]])
def test_the_fast_path_equals_packing(variant, layers, lengths):
    torch.manual_seed(0)
    rnn = recurrent(variant, 3, 4, layers).double()
    x = torch.randn(3, 7, 3).double().requires_grad_()
    fast = read_masked(rnn, x, lengths)
    packed = read_packed(rnn, x, lengths)
    torch.testing.assert_close(fast, packed, rtol=0, atol=1e-10)

    probes = [torch.randn_like(part) for part in packed]
    fast_gradients = torch.autograd.grad(fast, [x, *rnn.parameters()], probes)
    packed_gradients = torch.autograd.grad(packed, [x, *rnn.parameters()], probes)
    torch.testing.assert_close(fast_gradients, packed_gradients, rtol=0, atol=1e-10)
