"""The networks that the lecture trains, on PyTorch's own layers, from the simplest up.

Each is an embedding, a recurrent layer and a linear one. tokens is (B, T), with 0 as padding.
Comments in the steps are shapes: the slides show them.
"""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from gru_lecture.counts import split_variant
from gru_lecture.sequence import Lengths, check_lengths

LAYERS = {"RNN": nn.RNN, "GRU": nn.GRU, "LSTM": nn.LSTM}


class GRUClassifier(nn.Module):
    """Many to one. It reads padding too, so its texts should be equally long."""

    def __init__(self, vocabulary: int, d: int, D_h: int, classes: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary, d, padding_idx=0)
        self.rnn = nn.GRU(d, D_h, batch_first=True)
        self.dropout = nn.Dropout(0.3)
        self.linear = nn.Linear(D_h, classes)

    def forward(self, tokens: Tensor) -> Tensor:
        x = self.embedding(tokens)  # (B, T, d)
        output, h_n = self.rnn(x)
        h = h_n[-1]  # (B, D_h)
        return self.linear(self.dropout(h))  # (B, C)


class TextClassifier(nn.Module):
    """Many to one, with any of the six variants, and unaffected by padding.

    merge: how two directions are joined, "concat" or "sum".
    readout: what stands for the text, its "last" state or the "mean" of its states.
    """

    def __init__(
        self,
        variant: str,
        vocabulary: int,
        d: int,
        D_h: int,
        classes: int,
        *,
        layers: int = 1,
        merge: str = "concat",
        readout: str = "last",
        dropout: float = 0.3,
    ) -> None:
        super().__init__()
        if merge not in ("concat", "sum") or readout not in ("last", "mean"):
            raise ValueError("merge must be 'concat' or 'sum', and readout 'last' or 'mean'")
        self.merge = merge
        self.readout = readout
        self.embedding = nn.Embedding(vocabulary, d, padding_idx=0)
        self.rnn = recurrent(variant, d, D_h, layers)
        self.dropout = nn.Dropout(dropout)
        doubled = self.rnn.bidirectional and merge == "concat"
        self.linear = nn.Linear(2 * D_h if doubled else D_h, classes)

    def forward(self, tokens: Tensor, lengths: Lengths) -> Tensor:
        x = self.embedding(tokens)  # (B, T, d)
        output, h_n = self.read(x, lengths)
        directions = 2 if self.rnn.bidirectional else 1
        if self.readout == "last":
            parts = h_n[-directions:].unbind()  # directions × (B, D_h)
        else:
            mean = output.sum(dim=1) / torch.as_tensor(lengths, device=x.device)[:, None]
            parts = mean.chunk(directions, dim=-1)  # directions × (B, D_h)
        h = torch.cat(parts, dim=-1) if self.merge == "concat" else sum(parts)
        return self.linear(self.dropout(h))  # (B, C)

    def read(self, x: Tensor, lengths: Lengths) -> tuple[Tensor, Tensor]:
        return read_packed(self.rnn, x, lengths)


class Tagger(nn.Module):
    """Many to many: a tag for each word, from one embedding for each of its features."""

    def __init__(
        self, variant: str, tables: list[tuple[int, int]], D_h: int, tags: int, dropout: float = 0
    ) -> None:
        super().__init__()
        self.embeddings = nn.ModuleList(nn.Embedding(rows, width) for rows, width in tables)
        self.rnn = recurrent(variant, sum(width for _, width in tables), D_h)
        self.dropout = nn.Dropout(dropout)
        self.linear = nn.Linear(2 * D_h if self.rnn.bidirectional else D_h, tags)

    def forward(self, features: Tensor, lengths: Tensor) -> Tensor:
        parts = [table(features[..., k]) for k, table in enumerate(self.embeddings)]
        x = self.dropout(torch.cat(parts, dim=-1))  # (B, T, d)
        output, _ = self.read(x, lengths)
        return self.linear(self.dropout(output))  # (B, T, tags)

    def read(self, x: Tensor, lengths: Lengths) -> tuple[Tensor, Tensor]:
        return read_packed(self.rnn, x, lengths)


def recurrent(variant: str, d: int, D_h: int, layers: int = 1) -> nn.RNNBase:
    """PyTorch's layer for one of the six variants: 'GRU', 'BiLSTM', ..."""
    cell, bidirectional = split_variant(variant)
    return LAYERS[cell](d, D_h, layers, batch_first=True, bidirectional=bidirectional)


def count_parameters(module: nn.Module) -> int:
    return sum(p.numel() for p in module.parameters())


def read_packed(rnn: nn.RNNBase, x: Tensor, lengths: Lengths) -> tuple[Tensor, Tensor]:
    """Run the layer over the real tokens only: its output, 0 at padding, and h_n."""
    lengths = check_lengths(lengths, *x.shape[:2]).cpu()
    packed = pack_padded_sequence(x, lengths, batch_first=True, enforce_sorted=False)
    output, state = rnn(packed)
    output, _ = pad_packed_sequence(output, batch_first=True, total_length=x.shape[1])
    h_n = state[0] if isinstance(rnn, nn.LSTM) else state  # the LSTM's state is (h_n, c_n)
    return output, h_n
