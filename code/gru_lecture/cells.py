"""Recurrent cells, written from their equations.

Each is called as `cell(x, state)` and returns the new state. x is (B, d) and h is (B, D_h);
the LSTM's state is the pair (h, c). z = 1 writes the candidate, and z = 0 copies the state.
Comments in the steps are shapes: the slides show them.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn


class UpdateGates(NamedTuple):
    z: Tensor
    h_tilde: Tensor


class GRUGates(NamedTuple):
    r: Tensor
    z: Tensor
    h_tilde: Tensor


class LSTMGates(NamedTuple):
    f: Tensor
    i: Tensor
    o: Tensor
    c_tilde: Tensor


def join(h: Tensor, x: Tensor) -> Tensor:
    """The concatenation [h, x]."""
    return torch.cat([h, x], dim=-1)


class RNNCell(nn.Module):
    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.hidden_size = hidden_size
        self.hidden = nn.Linear(hidden_size + input_size, hidden_size)

    def forward(self, x: Tensor, h: Tensor) -> Tensor:
        """h_t = tanh(W [h_{t-1}, x_t] + b)"""
        return torch.tanh(self.hidden(join(h, x)))


class LSTMCell(nn.Module):
    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.hidden_size = hidden_size
        self.forget = nn.Linear(hidden_size + input_size, hidden_size)
        self.input = nn.Linear(hidden_size + input_size, hidden_size)
        self.output = nn.Linear(hidden_size + input_size, hidden_size)
        self.candidate = nn.Linear(hidden_size + input_size, hidden_size)

    def gates(self, x: Tensor, h: Tensor) -> LSTMGates:
        """f_t, i_t, o_t = σ(W [h_{t-1}, x_t] + b), each with its own W and b
        c̃_t = tanh(W_c [h_{t-1}, x_t] + b_c)
        """
        f = torch.sigmoid(self.forget(join(h, x)))
        i = torch.sigmoid(self.input(join(h, x)))
        o = torch.sigmoid(self.output(join(h, x)))
        c_tilde = torch.tanh(self.candidate(join(h, x)))
        return LSTMGates(f, i, o, c_tilde)

    def forward(self, x: Tensor, state: tuple[Tensor, Tensor]) -> tuple[Tensor, Tensor]:
        """c_t = f_t ⊙ c_{t-1} + i_t ⊙ c̃_t
        h_t = o_t ⊙ tanh(c_t)
        """
        h, c = state
        f, i, o, c_tilde = self.gates(x, h)
        c = f * c + i * c_tilde
        return o * torch.tanh(c), c


class UpdateCell(nn.Module):
    """The update-gate cell: a GRU with r = 0, so that its candidate sees only x."""

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.hidden_size = hidden_size
        self.update = nn.Linear(hidden_size + input_size, hidden_size)
        self.candidate = nn.Linear(input_size, hidden_size)

    def gates(self, x: Tensor, h: Tensor) -> UpdateGates:
        """z_t = σ(W_z [h_{t-1}, x_t] + b_z)
        h̃_t = tanh(W_h x_t + b_h)
        """
        z = torch.sigmoid(self.update(join(h, x)))  # (B, D_h)
        h_tilde = torch.tanh(self.candidate(x))  # (B, D_h)
        return UpdateGates(z, h_tilde)

    def forward(self, x: Tensor, h: Tensor) -> Tensor:
        """h_t = (1 − z_t) ⊙ h_{t-1} + z_t ⊙ h̃_t"""
        z, h_tilde = self.gates(x, h)
        return (1 - z) * h + z * h_tilde


class GRUCell(nn.Module):
    """The GRU. Its candidate also sees the previous state, scaled by the reset gate r."""

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.hidden_size = hidden_size
        self.reset = nn.Linear(hidden_size + input_size, hidden_size)
        self.update = nn.Linear(hidden_size + input_size, hidden_size)
        self.candidate = nn.Linear(hidden_size + input_size, hidden_size)

    def gates(self, x: Tensor, h: Tensor) -> GRUGates:
        """r_t = σ(W_r [h_{t-1}, x_t] + b_r)
        z_t = σ(W_z [h_{t-1}, x_t] + b_z)
        h̃_t = tanh(W_h [r_t ⊙ h_{t-1}, x_t] + b_h)
        """
        r = torch.sigmoid(self.reset(join(h, x)))  # (B, D_h)
        z = torch.sigmoid(self.update(join(h, x)))  # (B, D_h)
        h_tilde = torch.tanh(self.candidate(join(r * h, x)))
        return GRUGates(r, z, h_tilde)

    def forward(self, x: Tensor, h: Tensor) -> Tensor:
        """h_t = (1 − z_t) ⊙ h_{t-1} + z_t ⊙ h̃_t"""
        _, z, h_tilde = self.gates(x, h)
        return (1 - z) * h + z * h_tilde


class GRUCellResetAfter(GRUCell):
    """The function that nn.GRU computes, with the lecture's z: the reset follows the product."""

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__(input_size, hidden_size)
        self.b_hn = nn.Parameter(torch.zeros(hidden_size))

    def gates(self, x: Tensor, h: Tensor) -> GRUGates:
        """h̃_t = tanh(r_t ⊙ (U_h h_{t-1} + b_hn) + V_h x_t + b_h), with W_h = [U_h | V_h]"""
        r = torch.sigmoid(self.reset(join(h, x)))
        z = torch.sigmoid(self.update(join(h, x)))
        U_h, V_h = self.candidate.weight.tensor_split([self.hidden_size], dim=1)
        h_tilde = torch.tanh(r * (h @ U_h.T + self.b_hn) + x @ V_h.T + self.candidate.bias)
        return GRUGates(r, z, h_tilde)


class MinGRUCell(nn.Module):
    """The minGRU of Feng et al. (2024): no reset, no tanh, and gates that read only the input."""

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.hidden_size = hidden_size
        self.update = nn.Linear(input_size, hidden_size)
        self.candidate = nn.Linear(input_size, hidden_size)

    def forward(self, x: Tensor, h: Tensor) -> Tensor:
        """z_t = σ(W_z x_t + b_z)      h̃_t = W_h x_t + b_h
        h_t = (1 − z_t) ⊙ h_{t-1} + z_t ⊙ h̃_t
        """
        z = torch.sigmoid(self.update(x))
        return (1 - z) * h + z * self.candidate(x)

    def scan(self, x: Tensor) -> Tensor:
        """All the states of x (B, T, d), in log₂ T rounds instead of T steps.

        A step is h ↦ a h + b, and so are two steps in a row. Each round joins twice as many.
        """
        z = torch.sigmoid(self.update(x))  # (B, T, D_h)
        a = 1 - z
        b = z * self.candidate(x)
        span = 1
        while span < x.shape[1]:
            joined_a = a[:, span:] * a[:, :-span]  # (B, T − span, D_h)
            joined_b = a[:, span:] * b[:, :-span] + b[:, span:]
            a = torch.cat([a[:, :span], joined_a], dim=1)
            b = torch.cat([b[:, :span], joined_b], dim=1)
            span *= 2
        return b


Cell = RNNCell | LSTMCell | UpdateCell | GRUCell | MinGRUCell


def gru_jacobian(cell: GRUCell, x: Tensor, h: Tensor) -> Tensor:
    """∂h_t/∂h_{t-1} in closed form, for x (d,) and h (D_h,)."""
    r, z, h_tilde = cell.gates(x, h)
    # Each W is [U | V] over [h, x], so U is its first D_h columns.
    U_r = cell.reset.weight[:, : len(h)]
    U_z = cell.update.weight[:, : len(h)]
    U_h = cell.candidate.weight[:, : len(h)]
    D = torch.diag
    direct = D(1 - z)
    through_z = D((h_tilde - h) * z * (1 - z)) @ U_z
    if isinstance(cell, GRUCellResetAfter):  # the derivative of r ⊙ (U_h h + b_hn)
        past = D(r) @ U_h + D((U_h @ h + cell.b_hn) * r * (1 - r)) @ U_r
    else:  # and of U_h (r ⊙ h)
        past = U_h @ (D(r) + D(h * r * (1 - r)) @ U_r)
    return direct + through_z + D(z * (1 - h_tilde**2)) @ past
