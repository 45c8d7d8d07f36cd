"""A whole tagger and its training loop, to copy. The slides show this file as it is.

A batch is (tokens, lengths, tags): tokens (B, T), with 0 as padding; lengths (B,); and tags
(B, T), with NO_TAG as padding. `valid` holds the validation batches.
"""

# fmt: off
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

NO_TAG = -100  # la etiqueta del relleno


class BiGRUTagger(nn.Module):
    def __init__(self, vocabulary: int, d: int, D_h: int, tags: int):
        super().__init__()
        self.embedding = nn.Embedding(vocabulary, d, padding_idx=0)
        self.rnn = nn.GRU(
            input_size=d, hidden_size=D_h,
            batch_first=True, bidirectional=True,
        )
        self.linear = nn.Linear(in_features=2 * D_h, out_features=tags)

    def forward(self, tokens: Tensor, lengths: Tensor) -> Tensor:
        x = self.embedding(tokens)  # (B, T, d)
        packed = pack_padded_sequence(
            x, lengths.cpu(), batch_first=True, enforce_sorted=False
        )
        output, _ = self.rnn(packed)
        h, _ = pad_packed_sequence(
            output, batch_first=True, total_length=tokens.shape[1]
        )  # (B, T, 2·D_h)
        return self.linear(h)  # (B, T, tags)


def tagging_loss(logits: Tensor, tags: Tensor) -> Tensor:
    logits = logits.flatten(0, 1)  # (B·T, tags)
    tags = tags.flatten()  # (B·T,)
    return nn.functional.cross_entropy(logits, tags, ignore_index=NO_TAG)


def accuracy(model: nn.Module, batches: list) -> float:
    model.eval()
    hits = []
    with torch.no_grad():
        for tokens, lengths, tags in batches:
            predicted = model(tokens, lengths).argmax(dim=-1)  # (B, T)
            is_word = tags != NO_TAG  # (B, T)
            hits.append(predicted[is_word] == tags[is_word])
    return torch.cat(hits).float().mean().item()


def train(model: nn.Module, batches: list, valid: list, epochs: int) -> None:
    optimizer = torch.optim.Adam(model.parameters(), lr=0.005)
    for epoch in range(epochs):
        model.train()
        for tokens, lengths, tags in batches:
            loss = tagging_loss(model(tokens, lengths), tags)
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), max_norm=1.0)
            optimizer.step()
        print(epoch, accuracy(model, valid))
