"""Unroll a cell over a batch of right-padded sequences, in one direction or two."""

import torch
from torch import Tensor

from gru_lecture.cells import Cell, LSTMCell

Lengths = Tensor | list[int]


def unroll(cell: Cell, x: Tensor, lengths: Lengths) -> tuple[Tensor, Tensor]:
    """Read x (B, T, d) left to right: all states (B, T, D_h), 0 at padding, and the last one."""
    B, T, _ = x.shape
    lengths = check_lengths(lengths, B, T)
    h = c = x.new_zeros(B, cell.hidden_size)
    steps = []
    for x_t in x.unbind(dim=1):
        if isinstance(cell, LSTMCell):
            h, c = cell(x_t, (h, c))
        else:
            h = cell(x_t, h)
        steps.append(h)
    states = torch.stack(steps, dim=1) * is_real(lengths, T)
    return states, last_state(states, lengths)


def unroll_both(
    forward: Cell, backward: Cell, x: Tensor, lengths: Lengths
) -> tuple[Tensor, Tensor]:
    """As `unroll`, with a second cell that reads right to left.

    →h_t = forward(x_t, →h_{t-1})      ←h_t = backward(x_t, ←h_{t+1})      h_t = [→h_t ; ←h_t]
    """
    lengths = check_lengths(lengths, *x.shape[:2])
    ahead, h_ahead = unroll(forward, x, lengths)
    back, h_back = unroll(backward, reverse(x, lengths), lengths)
    states = torch.cat([ahead, reverse(back, lengths)], dim=-1)
    return states, torch.cat([h_ahead, h_back], dim=-1)


def is_real(lengths: Tensor, T: int) -> Tensor:
    """(B, T, 1): true at a token, false at padding."""
    return (torch.arange(T, device=lengths.device) < lengths[:, None])[..., None]


def reverse(x: Tensor, lengths: Tensor) -> Tensor:
    """Reverse each sequence of x (B, T, d) within its own length; padding stays at the end."""
    t = torch.arange(x.shape[1], device=x.device)
    source = torch.where(t < lengths[:, None], lengths[:, None] - 1 - t, t)  # (B, T)
    return x.gather(1, source[..., None].expand_as(x))


def last_state(states: Tensor, lengths: Tensor) -> Tensor:
    """The state after each sequence's last real token: (B, T, D_h) -> (B, D_h)."""
    return states[torch.arange(len(states)), lengths - 1]


def check_lengths(lengths: Lengths, B: int, T: int) -> Tensor:
    """Return the lengths as a tensor, if there are B of them and each is from 1 to T."""
    lengths = torch.as_tensor(lengths)
    if lengths.shape != (B,):
        raise ValueError(f"lengths must be {B} numbers, one for each text, not {lengths.tolist()}")
    is_wrong = (lengths < 1) | (lengths > T)
    if is_wrong.any():
        k = int(is_wrong.nonzero()[0])
        message = f"lengths must be from 1 to {T}, but text {k} has length {lengths[k]}"
        if lengths[k] == 0:
            message += "; drop the empty text, or give it one token"
        raise ValueError(message)
    return lengths
