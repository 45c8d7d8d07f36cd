"""Copy the weights of the lecture's cells into PyTorch's layers."""

import torch
from torch import Tensor, nn

from gru_lecture.cells import Cell, GRUCellResetAfter, LSTMCell, RNNCell


def torch_weights(cell: Cell) -> dict[str, Tensor]:
    """With W = [U | V] over [h, x], PyTorch stacks the V in weight_ih and the U in weight_hh."""
    if isinstance(cell, GRUCellResetAfter):
        # PyTorch's z is the lecture's 1 - z, and 1 - σ(a) = σ(-a).
        blocks = [(1, cell.reset), (-1, cell.update), (1, cell.candidate)]
    elif isinstance(cell, LSTMCell):
        blocks = [(1, cell.input), (1, cell.forget), (1, cell.candidate), (1, cell.output)]
    elif isinstance(cell, RNNCell):
        blocks = [(1, cell.hidden)]
    else:
        raise TypeError("nn.GRU resets after the product: only GRUCellResetAfter maps onto it")
    W = torch.cat([sign * layer.weight for sign, layer in blocks])
    b = torch.cat([sign * layer.bias for sign, layer in blocks])
    U, V = W.tensor_split([cell.hidden_size], dim=1)
    b_hh = torch.zeros_like(b)
    if isinstance(cell, GRUCellResetAfter):
        b_hh[-cell.hidden_size :] = cell.b_hn
    return {"weight_ih": V, "weight_hh": U, "bias_ih": b, "bias_hh": b_hh}


def to_torch(cell: Cell, backward: Cell | None = None) -> nn.RNNBase:
    """The one-layer, batch-first PyTorch layer that computes the same as these cells."""
    bidirectional = backward is not None
    weights = {f"{name}_l0": w for name, w in torch_weights(cell).items()}
    if backward is not None:
        weights |= {f"{name}_l0_reverse": w for name, w in torch_weights(backward).items()}
    kind = {RNNCell: nn.RNN, LSTMCell: nn.LSTM, GRUCellResetAfter: nn.GRU}[type(cell)]
    V = weights["weight_ih_l0"]
    layer = kind(V.shape[1], cell.hidden_size, batch_first=True, bidirectional=bidirectional)
    layer.to(V.dtype).load_state_dict(weights)
    return layer
