"""Learn the verb's number. In a gated cell, then follow two sentences and swap a unit."""

from random import Random
from typing import Any

import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence

from gru_lecture.experiments.agreement.grammar import SUBJECT, any_text, encode, example, sentence
from gru_lecture.experiments.agreement.model import Agreement
from gru_lecture.training.loop import Examples


def to_examples(sentences: list[list[int]]) -> Examples:
    """Singular and plural alternate, so chance is exactly a half."""
    tokens = pad_sequence([torch.tensor(s) for s in sentences], batch_first=True)
    return Examples(tokens, torch.tensor([*map(len, sentences)]), torch.arange(len(tokens)) % 2)


@torch.no_grad()
def follow(model: Agreement, distance: int) -> dict[str, Any]:
    """What the cell computes along the two examples, by sentence, word and unit."""
    x, h = model.read(to_examples([encode(example(n, distance)) for n in (0, 1)]))
    found = model.gates(x, h) | {"h": h}
    votes = model.output.weight[0] * (h[1, -1] - h[0, -1])  # what each unit adds to the plural
    unit = int(votes.argmax())
    later_z = found["z"][:, SUBJECT + 1 :, unit].mean(dim=1).max().item()
    rounded = {name: value.double().round(decimals=2).tolist() for name, value in found.items()}
    return rounded | {"unit": unit, "later_z": round(later_z, 4)}


@torch.no_grad()
def swapped(model: Agreement, distance: int, opening_share: float, pairs: int) -> list[float]:
    """Two sentences that differ in the subject's number exchange one unit's state just after it.

    For each unit, the share of them that then take the other one's verb.
    """
    D_h = model.cell.hidden_size
    takes_the_other = torch.zeros(D_h)
    swap = torch.eye(D_h, dtype=torch.bool)[:, None]  # (unit swapped, 1, D_h)
    for seed in range(pairs):
        texts = [encode(any_text(n, distance, opening_share, Random(seed))) for n in (0, 1)]
        x, states = model.read(to_examples(texts))
        noun = int((x[0] != x[1]).any(dim=1).nonzero()[-1])
        h = torch.where(swap, states[:, noun].flip(0), states[:, noun])  # (unit swapped, 2, D_h)
        for x_t in x[:, noun + 1 :].unbind(dim=1):
            h = model.cell(x_t.expand(D_h, -1, -1), h)
        plural = model.output(h)[..., 0] > 0
        takes_the_other += (plural == torch.tensor([True, False])).float().mean(dim=1)
    return (takes_the_other / pairs).tolist()


def run(
    cell: str,
    hidden: int,
    distance: int,
    opening_share: float,
    learning_rate: float,
    clip: float,
    batch: int,
    steps: int,
    test_sentences: int,
    inside: bool = False,
) -> dict[str, Any]:
    random = Random(torch.initial_seed())

    def draw(count: int, held_out: bool) -> Examples:
        kind = distance, opening_share, held_out, random
        return to_examples([sentence(k % 2, *kind) for k in range(count)])

    model, test = Agreement(cell, hidden), draw(test_sentences, held_out=True)
    optimizer = torch.optim.Adam(model.parameters(), learning_rate, fused=True)
    for _ in range(steps):
        optimizer.zero_grad()
        model.loss(draw(batch, held_out=False)).backward()
        nn.utils.clip_grad_norm_(model.parameters(), clip)
        optimizer.step()
    metrics: dict[str, Any] = {"accuracy": model.accuracy(test)}
    if inside:
        metrics |= follow(model, distance)
        metrics["swapped"] = swapped(model, distance, opening_share, test_sentences // 2)
    return metrics
