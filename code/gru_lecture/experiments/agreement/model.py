"""The laboratory's network: one-hot words, one of the lesson's cells, and one output."""

from typing import Any

import torch
from torch import Tensor, nn

from gru_lecture.cells import GRUCell, RNNCell, UpdateCell
from gru_lecture.experiments.agreement.grammar import WORDS
from gru_lecture.sequence import last, unroll
from gru_lecture.training.loop import Examples


class Constant(nn.Module):
    """In place of a gate's layer, a bias alone: the gate is then the same at every word."""

    def __init__(self, D_h: int, learnt: bool) -> None:
        super().__init__()
        self.bias = nn.Parameter(torch.full((D_h,), 50.0), requires_grad=learnt)  # σ(50) = 1

    def forward(self, _: Tensor) -> Tensor:
        return self.bias


class WordAlone(nn.Linear):
    """In place of a gate's layer, one that is given [h, x] and reads only x."""

    def forward(self, h_and_x: Tensor) -> Tensor:
        return super().forward(h_and_x[..., -self.in_features :])


class Agreement(nn.Module):
    """`cell` is ours, rnn or gru; or ours with another z: overwrite, fixed or word."""

    def __init__(self, cell: str, D_h: int) -> None:
        super().__init__()
        self.cell: Any = {"rnn": RNNCell, "gru": GRUCell}.get(cell, UpdateCell)(len(WORDS), D_h)
        if cell in ("overwrite", "fixed"):
            self.cell.add_module("update", Constant(D_h, learnt=cell == "fixed"))
        if cell == "word":
            self.cell.add_module("update", WordAlone(len(WORDS), D_h))
        self.output = nn.Linear(D_h, 1)
        for parameter in self.parameters():
            if parameter.requires_grad:  # as nn.RNN and nn.GRU start
                nn.init.uniform_(parameter, -(D_h**-0.5), D_h**-0.5)

    def read(self, batch: Examples) -> tuple[Tensor, Tensor]:
        """The words (B, T, d), and the state after each (B, T, D_h)."""
        x = nn.functional.one_hot(batch.inputs, len(WORDS)).to(self.output.weight.dtype)
        return x, unroll(self.cell, x, batch.lengths)[0]

    def gates(self, x: Tensor, h: Tensor) -> dict[str, Tensor]:
        """The gates and the candidate at each word, which sees the state before it."""
        return self.cell.gates(x, nn.functional.pad(h, (0, 0, 1, -1)))._asdict()

    def forward(self, batch: Examples) -> Tensor:
        """(B,): above 0 means plural."""
        return self.output(last(self.read(batch)[1], batch.lengths))[:, 0]

    def loss(self, batch: Examples) -> Tensor:
        logits = self(batch)
        return nn.functional.binary_cross_entropy_with_logits(logits, batch.targets.to(logits))

    @torch.no_grad()
    def accuracy(self, test: Examples) -> float:
        return ((self(test) > 0) == test.targets).double().mean().item()
