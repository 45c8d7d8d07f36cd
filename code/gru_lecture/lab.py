"""The laboratory: train a cell to tell whether a sentence's verb will be singular or plural.

    race({"GRU": GRUCell, "Mi celda": MiCelda}, seeds=3)

A cell is any class like those in cells.py. It is built as `Cell(input_size, hidden_size)`, and
`cell(x, state)` returns the new state: h, or a pair (h, c) as in the LSTM.
"""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from gru_lecture.grammar import WORDS, draw_tokens

CellClass = Callable[[int, int], nn.Module]


class LabSettings(NamedTuple):
    distance: int = 4  # modifiers between the subject and the verb
    opening_share: float = 0.5  # of sentences with a phrase before the subject
    hidden: int = 2
    learning_rate: float = 0.1
    clip: float = 1.0
    batch: int = 16
    steps: int = 600
    test_sentences: int = 200


class LabExamples(NamedTuple):
    tokens: Tensor  # (B, T)
    lengths: Tensor  # (B,)
    plural: Tensor  # (B,)


def to_examples(sentences: list[list[int]]) -> LabExamples:
    """Pad sentences that are singular and plural in turn, so that guessing gets exactly half."""
    rows = [torch.tensor(tokens) for tokens in sentences]
    lengths = torch.tensor([len(row) for row in rows])
    plural = torch.arange(len(rows)) % 2
    return LabExamples(pad_sequence(rows, batch_first=True), lengths, plural)


def draw_examples(count: int, held_out: bool, settings: LabSettings, random: Random) -> LabExamples:
    sentences = [
        draw_tokens(k % 2, settings.distance, settings.opening_share, held_out, random)
        for k in range(count)
    ]
    return to_examples(sentences)


def keeps_a_pair(cell: nn.Module, x: Tensor, h: Tensor) -> bool:
    """Whether the cell takes and returns a state (h, c), as the LSTM does."""
    try:
        return isinstance(cell(x, (h, h)), tuple)
    except Exception:  # a real fault shows again when the cell is called with h alone
        return False


def check_state(cell: nn.Module, state: object, shape: torch.Size) -> None:
    if isinstance(state, Tensor) and state.shape == shape:
        return
    if isinstance(state, Tensor):
        found = f"a tensor of shape {tuple(state.shape)}"
    elif state is None:
        found = "nothing"
    else:
        found = f"a {type(state).__name__}"
    raise ValueError(
        f"{type(cell).__name__}.forward returned {found}. It must return the new state, "
        f"a tensor of shape (B, hidden_size) = {tuple(shape)}."
    )


class LabNetwork(nn.Module):
    """One-hot words, a cell, and a linear layer that reads the last state."""

    def __init__(self, cell_class: CellClass, D_h: int) -> None:
        super().__init__()
        self.cell: Any = cell_class(len(WORDS), D_h)
        self.output = nn.Linear(D_h, 1)
        # Every cell starts alike, with the weights that nn.RNN and nn.GRU would draw.
        for parameter in self.parameters():
            if parameter.requires_grad:
                nn.init.uniform_(parameter, -(D_h**-0.5), D_h**-0.5)
        self.has_pair = keeps_a_pair(self.cell, torch.zeros(1, len(WORDS)), torch.zeros(1, D_h))

    def read(self, batch: LabExamples) -> tuple[Tensor, Tensor]:
        """Return the words (B, T, d) and the state after each of them (B, T, D_h)."""
        x = nn.functional.one_hot(batch.tokens, len(WORDS)).to(self.output.weight.dtype)
        h = c = x.new_zeros(len(x), self.output.in_features)
        shape = h.shape
        states = []
        for x_t in x.unbind(dim=1):
            if self.has_pair:
                h, c = self.cell(x_t, (h, c))
            else:
                h = self.cell(x_t, h)
            check_state(self.cell, h, shape)
            states.append(h)
        return x, torch.stack(states, dim=1)

    def forward(self, batch: LabExamples) -> Tensor:
        """Return one number for each sentence (B,). Above 0 means plural."""
        _, states = self.read(batch)
        h = states[torch.arange(len(states)), batch.lengths - 1]  # (B, D_h)
        return self.output(h)[:, 0]

    def loss(self, batch: LabExamples) -> Tensor:
        logits = self(batch)
        return nn.functional.binary_cross_entropy_with_logits(logits, batch.plural.to(logits))

    @torch.no_grad()
    def accuracy(self, batch: LabExamples) -> float:
        says_plural = self(batch) > 0
        return (says_plural == batch.plural).double().mean().item()


def train_and_test(network: LabNetwork, settings: LabSettings, seed: int) -> float:
    """Train on fresh sentences at every step, and return the accuracy on held-out ones."""
    random = Random(seed)
    test = draw_examples(settings.test_sentences, True, settings, random)
    optimizer = torch.optim.Adam(network.parameters(), settings.learning_rate, fused=True)
    for _ in range(settings.steps):
        batch = draw_examples(settings.batch, False, settings, random)
        optimizer.zero_grad()
        network.loss(batch).backward()
        nn.utils.clip_grad_norm_(network.parameters(), settings.clip)
        optimizer.step()
    network.eval()
    return network.accuracy(test)


def race(cells: Mapping[str, CellClass], seeds: int = 3, **changes: Any) -> dict[str, list[float]]:
    """Train each cell once for each seed, and return its accuracies. Guessing gets 0.5.

    `changes` replace fields of LabSettings, as in `race(cells, distance=8, hidden=4)`.
    """
    settings = LabSettings(**changes)
    counts = {"seeds": seeds, **settings._asdict()}
    for name in "seeds", "distance", "hidden", "batch", "steps", "test_sentences":
        if counts[name] < 1:
            raise ValueError(f"{name} must be at least 1, not {counts[name]}.")
    for name, cell_class in cells.items():
        if isinstance(cell_class, nn.Module):
            raise TypeError(f"Give {name!r} as a class: {type(cell_class).__name__}, with no ().")
    scores: dict[str, list[float]] = {name: [] for name in cells}
    # One seed of every cell comes first, so that a faulty cell stops the race early.
    for seed in range(seeds):
        for name, cell_class in cells.items():
            with torch.random.fork_rng(devices=[]):  # leaves the caller's random numbers alone
                torch.manual_seed(seed)
                network = LabNetwork(cell_class, settings.hidden)
                score = train_and_test(network, settings, seed)
            scores[name].append(score)
            print(f"{seed + 1}/{seeds}  {name}: {score:.0%}", flush=True)
    return scores
