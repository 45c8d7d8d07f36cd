"""The benchmark's yardstick: the first experiment as one would first write it in PyTorch.

One run after another, default threads, default Adam and PyTorch's own layers.
"""

from pathlib import Path

import torch
from torch import nn

from gru_lecture.experiments.original.train import prepare
from gru_lecture.experiments.results import Results
from gru_lecture.models import recurrent

settings = Results(Path.cwd()).settings.original
vocabulary, (train, validation) = prepare(settings.corpus)


class Plain(nn.Module):
    def __init__(self, variant):
        super().__init__()
        self.embedding = nn.Embedding(
            len(vocabulary) + 2, settings.network.embedding, padding_idx=0
        )
        self.rnn = recurrent(variant, settings.network.embedding, settings.network.hidden)
        self.dropout = nn.Dropout(settings.network.dropout)
        directions = 2 if self.rnn.bidirectional else 1
        width = directions * settings.network.hidden
        self.linear = nn.Linear(width, len(settings.corpus.newsgroups))

    def forward(self, tokens):
        _, state = self.rnn(self.embedding(tokens))
        h_n = state[0] if isinstance(state, tuple) else state
        return self.linear(self.dropout(torch.cat(list(h_n), dim=-1)))


for variant in settings.variants:
    for seed in settings.all_seeds:
        torch.manual_seed(seed)
        model = Plain(variant)
        curve = []
        optimizer = torch.optim.Adam(model.parameters(), settings.training.learning_rate[0])
        for _ in range(settings.training.epochs):
            model.train()
            for rows in torch.randperm(len(train.targets)).split(settings.training.batch):
                optimizer.zero_grad()
                logits = model(train.inputs[rows])
                nn.functional.cross_entropy(logits, train.targets[rows]).backward()
                nn.utils.clip_grad_norm_(model.parameters(), settings.training.clip)
                optimizer.step()
            with torch.no_grad():
                predicted = model.eval()(validation.inputs).argmax(dim=-1)
            curve.append((predicted == validation.targets).float().mean().item())
        print(variant, seed, max(curve))
