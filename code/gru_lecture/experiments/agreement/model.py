"""The laboratory's network: one-hot words, a recurrent cell, and one output for the number."""

import torch
from torch import Tensor, nn

from gru_lecture.cells import GRUCell, LSTMCell, RNNCell
from gru_lecture.sequence import is_real, last
from gru_lecture.training.loop import Examples

CELLS = {"RNN": RNNCell, "RNN-identity": RNNCell, "GRU": GRUCell, "LSTM": LSTMCell}


class Agreement(nn.Module):
    def __init__(self, cell: str, words: int, D_h: int, forget_bias: float = 0) -> None:
        super().__init__()
        self.words, self.D_h, self.cell = words, D_h, CELLS[cell](words, D_h)
        self.output = nn.Linear(D_h, 1)
        for parameter in self.parameters():  # as nn.RNN and nn.GRU start
            nn.init.uniform_(parameter, -(D_h**-0.5), D_h**-0.5)
        if isinstance(self.cell, RNNCell) and cell == "RNN-identity":
            self.cell.hidden.weight.data[:, :D_h] = torch.eye(D_h)
        if isinstance(self.cell, LSTMCell):
            nn.init.constant_(self.cell.forget.bias, forget_bias)

    def one_hot(self, tokens: Tensor) -> Tensor:
        return nn.functional.one_hot(tokens, self.words).to(self.output.weight.dtype)

    def read(self, x: Tensor, silenced: int = -1) -> tuple[Tensor, Tensor]:
        """h and z after each word, both (B, T, D_h). A cell with no z counts as always writing."""
        heard = torch.arange(self.D_h) != silenced
        h = c = x.new_zeros(len(x), self.D_h)
        z, states, gates = torch.ones_like(h), [], []
        for x_t in x.unbind(dim=1):
            if isinstance(self.cell, GRUCell):
                _, z, h_tilde = self.cell.gates(x_t, h)
                h = h.lerp(h_tilde, z)
            elif isinstance(self.cell, LSTMCell):
                h, c = self.cell(x_t, (h, c))
            else:
                h = self.cell(x_t, h)
            h = h if silenced < 0 else h * heard
            states.append(h)
            gates.append(z)
        return torch.stack(states, dim=1), torch.stack(gates, dim=1)

    def logits(self, states: Tensor, lengths: Tensor) -> Tensor:
        """(B,): above 0 means plural."""
        return self.output(last(states, lengths))[:, 0]

    def loss(self, batch: Examples, write_cost: float, read_cost: float) -> Tensor:
        """The costs make the GRU write seldom, and keep the number in few units."""
        h, z = self.read(self.one_hot(batch.inputs))
        logits = self.logits(h, batch.lengths)
        error = nn.functional.binary_cross_entropy_with_logits(logits, batch.targets.to(logits))
        written = (z * is_real(batch.lengths, z.shape[1])).sum(dim=1) / batch.lengths[:, None]
        return error + write_cost * written.mean() + read_cost * self.output.weight.abs().sum()

    @torch.no_grad()
    def accuracy(self, test: Examples, silenced: int = -1) -> float:
        logits = self.logits(self.read(self.one_hot(test.inputs), silenced)[0], test.lengths)
        return ((logits > 0) == test.targets).double().mean().item()

    def input_gradients(self, tokens: list[int]) -> list[float]:
        """‖∂logit/∂x_t‖ at each word: how much the answer depends on it."""
        x = self.one_hot(torch.tensor([tokens])).requires_grad_()
        (gradient,) = torch.autograd.grad(self.output(self.read(x)[0][0, -1]), x)
        return gradient[0].double().norm(dim=-1).tolist()
