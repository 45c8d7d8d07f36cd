"""Learn the verb's number. In a gated cell, then follow two sentences and swap a unit."""

from random import Random
from typing import Any

import torch

from gru_lecture.experiments.agreement.grammar import SUBJECT, example
from gru_lecture.experiments.agreement.model import Agreement
from gru_lecture.grammar import draw_text, encode_phrase
from gru_lecture.lab import LabSettings, to_examples, train_and_test


@torch.no_grad()
def follow(model: Agreement, distance: int) -> dict[str, Any]:
    """Record what the cell computes along the two examples, by sentence, word and unit."""
    sentences = [encode_phrase(example(plural, distance)) for plural in (0, 1)]
    x, h = model.read(to_examples(sentences))
    values = model.gates(x, h) | {"h": h}
    votes = model.output.weight[0] * (h[1, -1] - h[0, -1])  # what each unit adds to the plural
    unit = int(votes.argmax())
    z_after_subject = values["z"][:, SUBJECT + 1 :, unit]  # (2, words)
    later_z = z_after_subject.mean(dim=1).max().item()
    rounded = {name: value.double().round(decimals=2).tolist() for name, value in values.items()}
    return rounded | {"unit": unit, "later_z": round(later_z, 4)}


@torch.no_grad()
def swap_units(model: Agreement, distance: int, opening_share: float, pairs: int) -> list[float]:
    """Let two sentences that differ in the subject's number exchange one unit just after it.

    Return, for each unit, the share of sentences that then take the other sentence's verb.
    """
    D_h = model.cell.hidden_size
    takes_the_other = torch.zeros(D_h)
    is_swapped = torch.eye(D_h, dtype=torch.bool)[:, None]  # (unit swapped, 1, D_h)
    for seed in range(pairs):
        texts = [draw_text(plural, distance, opening_share, Random(seed)) for plural in (0, 1)]
        x, states = model.read(to_examples([encode_phrase(text) for text in texts]))
        differs = (x[0] != x[1]).any(dim=1)  # (T,)
        noun = int(differs.nonzero()[-1])
        own = states[:, noun]  # (2, D_h)
        h = torch.where(is_swapped, own.flip(0), own)  # (unit swapped, 2, D_h)
        for x_t in x[:, noun + 1 :].unbind(dim=1):
            h = model.cell(x_t.expand(D_h, -1, -1), h)
        says_plural = model.output(h)[..., 0] > 0  # (unit swapped, 2)
        takes_the_other += (says_plural == torch.tensor([True, False])).float().mean(dim=1)
    return (takes_the_other / pairs).tolist()


def run(cell: str, inside: bool = False, **lab_settings: Any) -> dict[str, Any]:
    settings = LabSettings(**lab_settings)
    model = Agreement(cell, settings.hidden)
    metrics: dict[str, Any] = {"accuracy": train_and_test(model, settings, torch.initial_seed())}
    if inside:
        pairs = settings.test_sentences // 2
        metrics |= follow(model, settings.distance)
        metrics["swapped"] = swap_units(model, settings.distance, settings.opening_share, pairs)
    return metrics
