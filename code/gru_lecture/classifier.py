"""A whole classifier and its training loop, to copy. The slides show this file as it is.

A batch is (tokens, lengths, labels): tokens (B, T), with 0 as padding; the others (B,).
`valid` holds the validation batches.
"""

# fmt: off
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence


class BiGRUClassifier(nn.Module):
    def __init__(self, vocabulary: int, d: int, D_h: int, classes: int):
        super().__init__()
        self.embedding = nn.Embedding(vocabulary, d, padding_idx=0)
        self.rnn = nn.GRU(
            input_size=d, hidden_size=D_h,
            batch_first=True, bidirectional=True,
        )
        self.dropout = nn.Dropout(p=0.3)
        self.linear = nn.Linear(in_features=2 * D_h, out_features=classes)

    def forward(self, tokens: Tensor, lengths: Tensor) -> Tensor:
        x = self.embedding(tokens)  # (B, T, d)
        packed = pack_padded_sequence(
            x, lengths.cpu(), batch_first=True, enforce_sorted=False
        )
        _, h_n = self.rnn(packed)  # (2, B, D_h)
        h = torch.cat([h_n[-2], h_n[-1]], dim=-1)  # (B, 2·D_h)
        return self.linear(self.dropout(h))  # (B, classes)


def train(model: nn.Module, batches: list, valid: list, epochs: int) -> None:
    optimizer = torch.optim.Adam(model.parameters(), lr=0.005)
    for epoch in range(epochs):
        model.train()
        for tokens, lengths, labels in batches:
            loss = nn.functional.cross_entropy(model(tokens, lengths), labels)
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), max_norm=1.0)
            optimizer.step()
        model.eval()
        with torch.no_grad():
            hits = [model(x, n).argmax(dim=-1) == y for x, n, y in valid]
        print(epoch, torch.cat(hits).float().mean().item())
