"""Recall the first token after T distractors."""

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
    layouts: (i, f, g, o) in the LSTM and (r, z, n) in the GRU, whose z is our 1 - z.
    """
    for weights in rnn.all_weights:  # of each layer and direction
        bias, second = (b.view(-1, rnn.hidden_size) for b in weights[2:4])
        bias[1] = torch.empty(rnn.hidden_size).uniform_(1, max(T - 1, 1)).log()
        second[1] = 0
        if isinstance(rnn, nn.LSTM):
            bias[0], second[0] = -bias[1], 0


def build(
    cell: str, chrono: bool, T: int, task: RecallTask, forget_bias: float | None = None
) -> TextClassifier:
    K = task.symbols
    model = FastClassifier(cell, 2 * K + 1, 2 * K, task.hidden, K, dropout=0)
    if chrono:
        chrono_init(model.rnn, T)
    if forget_bias is not None:  # block 1 of (i, f, g, o); PyTorch adds its two biases
        for name, value in ("bias_ih_l0", forget_bias), ("bias_hh_l0", 0):
            model.rnn.get_parameter(name).data.view(4, -1)[1] = value
    return model


def run(T: int, task: RecallTask, training: Training, **start: Any) -> dict[str, Any]:
    validation, test = draw(128, T, task.symbols), draw(512, T, task.symbols)
    model = build(T=T, task=task, **start)
    curve = fit(
        model,
        lambda: (draw(training.batch, T, task.symbols) for _ in range(BATCHES_PER_EPOCH)),
        validation,
        training,
    )
    return {"accuracy": accuracy(model, test), "curve": curve}


def gradient(T: int, task: RecallTask, **start: Any) -> dict[str, Any]:
    """Before training: log10 ‖∂loss/∂x‖ at 0..T steps from the end, relative to the last step."""
    tokens, lengths, targets = draw(64, T, task.symbols)
    model = build(T=T, task=task, **start).double()  # float32 would underflow
    x: Tensor = model.embedding(tokens)
    logits = model.linear(model.read(x, lengths)[1][-1])
    (grad,) = torch.autograd.grad(nn.functional.cross_entropy(logits, targets), x)
    norms = grad.norm(dim=(0, 2)).flip(0)
    return {"log10_norm": (norms / norms[0]).clamp_min(1e-300).log10().round(decimals=3).tolist()}
