"""Recall the first token after T distractors."""

from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor, nn

from gru_lecture.experiments.memory.plan import RecallTask
from gru_lecture.models import TextClassifier
from gru_lecture.store.settings import Training
from gru_lecture.training.classifier import FastClassifier
from gru_lecture.training.loop import Examples, accuracy, fit

BATCHES_PER_EPOCH = 20


def draw(n: int, T: int, symbols: int) -> Examples:
    """Tokens 1..symbols are the ones to recall; as many others are the distractors."""
    first = torch.randint(symbols, (n,))
    distractors = symbols + torch.randint(symbols, (n, T))
    tokens = 1 + torch.cat([first[:, None], distractors], dim=1)
    return Examples(tokens, torch.full((n,), T + 1), first)


@torch.no_grad()
def chrono_init(rnn: nn.RNNBase, T: int) -> None:
    """Set the gate biases so that each unit starts out keeping its state for 1 to T steps.

    After Tallec and Ollivier (2018). Block 1 is what keeps the state in both of PyTorch's
    layouts: (i, f, g, o) in the LSTM and (r, z, n) in the GRU, whose z is the lecture's 1 - z.
    """
    for weights in rnn.all_weights:  # of each layer and direction
        bias_ih = weights[2].view(-1, rnn.hidden_size)  # (blocks, D_h)
        bias_hh = weights[3].view(-1, rnn.hidden_size)
        bias_ih[1] = torch.empty(rnn.hidden_size).uniform_(1, max(T - 1, 1)).log()
        bias_hh[1] = 0
        if isinstance(rnn, nn.LSTM):  # its input gate starts as 1 - f
            bias_ih[0] = -bias_ih[1]
            bias_hh[0] = 0


def build(
    cell: str, chrono: bool, T: int, task: RecallTask, forget_bias: float | None = None
) -> TextClassifier:
    K = task.symbols
    model = FastClassifier(cell, 2 * K + 1, d=2 * K, D_h=task.hidden, classes=K, dropout=0)
    if chrono:
        chrono_init(model.rnn, T)
    if forget_bias is not None:  # block 1 of (i, f, g, o); PyTorch adds its two biases
        model.rnn.get_parameter("bias_ih_l0").data.view(4, -1)[1] = forget_bias
        model.rnn.get_parameter("bias_hh_l0").data.view(4, -1)[1] = 0
    return model


def run(T: int, task: RecallTask, training: Training, **start: Any) -> dict[str, Any]:
    validation = draw(128, T, task.symbols)
    test = draw(512, T, task.symbols)
    model = build(T=T, task=task, **start)

    def epoch() -> Iterator[Examples]:
        for _ in range(BATCHES_PER_EPOCH):
            yield draw(training.batch, T, task.symbols)

    curve = fit(model, epoch, validation, training)
    return {"accuracy": accuracy(model, test), "curve": curve}


def gradient(T: int, task: RecallTask, **start: Any) -> dict[str, Any]:
    """Before training: log10 ‖∂loss/∂x‖ at 0..T steps from the end, relative to the last step."""
    tokens, lengths, targets = draw(64, T, task.symbols)
    model = build(T=T, task=task, **start).double()  # float32 would underflow
    x: Tensor = model.embedding(tokens)
    _, h_n = model.read(x, lengths)
    loss = nn.functional.cross_entropy(model.linear(h_n[-1]), targets)
    (grad,) = torch.autograd.grad(loss, x)  # (B, T + 1, d)
    norms = grad.norm(dim=(0, 2)).flip(0)  # from the last step back
    relative = (norms / norms[0]).clamp_min(1e-300)
    return {"log10_norm": relative.log10().round(decimals=3).tolist()}
