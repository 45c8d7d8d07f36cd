"""Learn the verb's number. Then silence each unit, follow the gradient and add distractors."""

from math import log10
from random import Random
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from gru_lecture.cells import GRUCell
from gru_lecture.experiments.agreement.grammar import (
    EXAMPLES,
    SHOWN,
    SUBJECT_FIRST,
    WALKED,
    WITH_OPENINGS,
)
from gru_lecture.experiments.agreement.model import Agreement
from gru_lecture.experiments.agreement.plan import DISTRACTORS, Lesson
from gru_lecture.sequence import last
from gru_lecture.training.loop import Examples


def to_examples(sentences: list[list[int]]) -> Examples:
    """Singular and plural alternate, so chance is exactly a half."""
    tokens = pad_sequence([torch.tensor(s) for s in sentences], batch_first=True)
    return Examples(tokens, torch.tensor([*map(len, sentences)]), torch.arange(len(tokens)) % 2)


def rounded(values: Tensor) -> list[Any]:
    return values.double().round(decimals=2).tolist()


def log_gradients(model: Agreement) -> list[float]:
    norms = model.input_gradients(WITH_OPENINGS.encode(SHOWN))
    return [round(log10(max(norm, 1e-30)), 2) for norm in norms]


def trials(model: Agreement, distance: int, count: int, random: Random) -> dict[str, Any]:
    """Accuracy on kinds of sentence. A distractor's number is the opposite of the subject's."""
    g = WITH_OPENINGS

    def held_out(share: float) -> float:
        sentences = [g.sentence(k % 2, distance, share, True, random) for k in range(count)]
        return model.accuracy(to_examples(sentences))

    def distracted(before: int, after: int) -> float:
        numbers = ((k % 2, [1 - k % 2]) for k in range(count))
        texts = (g.text(plural, other * before, other * after, random) for plural, other in numbers)
        return model.accuracy(to_examples([*map(g.encode, texts)]))

    return {
        "by_opening": [held_out(0), held_out(1)],
        "distractors_after": [distracted(0, n) for n in DISTRACTORS],
        "distractors_before": [distracted(n, 1) for n in DISTRACTORS],
    }


def walk(model: Agreement, cell: GRUCell) -> dict[str, Any]:
    """All that the cell computes along one sentence."""
    x = model.one_hot(torch.tensor([WITH_OPENINGS.encode(WALKED)]))
    h = model.read(x)[0][0]  # (T, D_h)
    gates = cell.gates(x[0], nn.functional.pad(h, (0, 0, 1, -1)))  # each word sees the h before it
    found = {name: rounded(values) for name, values in (gates._asdict() | {"h": h}).items()}
    return found | {"plural": model.output(h[-1]).sigmoid().item()}


def run(
    cell: str,
    costs: bool,
    distance: int,
    lesson: Lesson,
    opening_share: float = 0,
    forget_bias: float = 0,
    warm_up: int = 0,
) -> dict[str, Any]:
    random = Random(torch.initial_seed())
    grammar = WITH_OPENINGS if opening_share else SUBJECT_FIRST

    def draw(count: int, held_out: bool) -> Examples:
        kind = distance, opening_share, held_out, random
        return to_examples([grammar.sentence(k % 2, *kind) for k in range(count)])

    model = Agreement(cell, len(grammar.words), lesson.hidden, forget_bias)
    test = draw(lesson.test_sentences, held_out=True)
    untrained = log_gradients(model) if opening_share else []
    optimizer = torch.optim.Adam(model.parameters(), lesson.learning_rate, fused=True)
    curve = [model.accuracy(test)]  # only reported: the last weights are kept, whatever it says
    for step in range(1, lesson.steps + 1):
        prices = (lesson.write_cost, lesson.read_cost) if costs and step > warm_up else (0, 0)
        optimizer.zero_grad()
        model.loss(draw(lesson.batch, held_out=False), *prices).backward()
        nn.utils.clip_grad_norm_(model.parameters(), lesson.clip)
        optimizer.step()
        if step % lesson.stride == 0:
            curve.append(model.accuracy(test))

    z = model.read(model.one_hot(torch.tensor([*map(grammar.encode, EXAMPLES)])))[1]
    silenced = [model.accuracy(test, unit) for unit in range(lesson.hidden)]
    metrics: dict[str, Any] = {"accuracy": model.accuracy(test), "curve": curve}
    if opening_share:
        unit = silenced.index(min(silenced))
        metrics |= trials(model, distance, lesson.test_sentences, random)
        metrics["log10_gradient"] = [untrained, log_gradients(model)]
        if isinstance(model.cell, GRUCell) and lesson.hidden == 2:
            metrics["walk"] = walk(model, model.cell)
    else:  # the one whose last state differs most between plural and singular
        final = last(model.read(model.one_hot(test.inputs))[0], test.lengths)
        unit = int((final[1::2].mean(dim=0) - final[::2].mean(dim=0)).abs().argmax())
    return metrics | {"silenced": silenced, "unit": unit, "z": rounded(z[..., unit])}
