"""The cells that the experiment compares, and the laboratory's network around one of them."""

import torch
from torch import Tensor, nn

from gru_lecture.cells import GRUCell, RNNCell, UpdateCell
from gru_lecture.lab import CellClass, LabNetwork


class Constant(nn.Module):
    """A bias alone, in place of a gate's layer. The gate is then the same at every word."""

    def __init__(self, D_h: int, learnt: bool) -> None:
        super().__init__()
        self.bias = nn.Parameter(torch.full((D_h,), 50.0), requires_grad=learnt)  # σ(50) = 1

    def forward(self, _: Tensor) -> Tensor:
        return self.bias


class WordAlone(nn.Linear):
    """A gate's layer that is given [h, x] and reads only x."""

    def forward(self, h_and_x: Tensor) -> Tensor:
        return super().forward(h_and_x[..., -self.in_features :])


class OverwriteCell(UpdateCell):
    """The update-gate cell with z = 1: every word replaces the state."""

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__(input_size, hidden_size)
        self.add_module("update", Constant(hidden_size, learnt=False))


class FixedGateCell(UpdateCell):
    """The update-gate cell with a z that is learnt, and is the same at every word."""

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__(input_size, hidden_size)
        self.add_module("update", Constant(hidden_size, learnt=True))


class WordGateCell(UpdateCell):
    """The update-gate cell with a z that sees the word but not the state."""

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__(input_size, hidden_size)
        self.update = WordAlone(input_size, hidden_size)


# The keys are the names that stored runs and the widget use.
CELLS: dict[str, CellClass] = {
    "overwrite": OverwriteCell,
    "fixed": FixedGateCell,
    "word": WordGateCell,
    "rnn": RNNCell,
    "ours": UpdateCell,
    "gru": GRUCell,
}


class Agreement(LabNetwork):
    def __init__(self, cell: str, D_h: int) -> None:
        super().__init__(CELLS[cell], D_h)

    def gates(self, x: Tensor, h: Tensor) -> dict[str, Tensor]:
        """Return the gates and the candidate at each word, given the state after each word."""
        previous = nn.functional.pad(h, (0, 0, 1, -1))  # h shifted one word later, from zeros
        return self.cell.gates(x, previous)._asdict()
