"""The biases with which the memory experiment starts a gated cell."""

import pytest
import torch

from gru_lecture.experiments.memory.train import chrono_init
from gru_lecture.models import recurrent


@pytest.mark.parametrize("cell", ["GRU", "LSTM"])
def test_chrono_biases_keep_the_state(cell):
    def influence(chrono):
        torch.manual_seed(0)
        rnn = recurrent(cell, 4, 16).double()
        x = torch.randn(8, 100, 4).double().requires_grad_()
        if chrono:
            chrono_init(rnn, 100)
        (grad,) = torch.autograd.grad(rnn(x)[0][:, -1].sum(), x)
        return grad[:, 0].norm() / grad[:, -1].norm()

    assert influence(chrono=False) < 1e-10 < 1e-3 < influence(chrono=True)


@pytest.mark.parametrize("variant", ["BiGRU", "BiLSTM"])
def test_chrono_reaches_every_layer_and_direction(variant):
    rnn = recurrent(variant, 3, 50, layers=2)
    chrono_init(rnn, 1000)
    for _, _, bias, second in rnn.all_weights:
        assert (bias + second)[50:100].mean() > 4  # the mean of log U(1, 999) is 5.9
