"""The one training loop, and the batches that feed it."""

import copy
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.optim.lr_scheduler import ExponentialLR
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from gru_lecture.store.settings import Training

IGNORE = -100  # the target of a padded word; cross_entropy skips it


class Examples(NamedTuple):
    inputs: Tensor  # (N, T) or (N, T, features)
    lengths: Tensor  # (N,)
    targets: Tensor  # (N,) or (N, T)

    def take(self, rows: Tensor) -> "Examples":
        """These rows, without the columns that hold only padding."""
        lengths = self.lengths[rows]
        T = int(lengths.max())
        targets = self.targets[rows]
        if targets.ndim > 1:
            targets = targets[:, :T]
        return Examples(self.inputs[rows, :T], lengths, targets)


Epoch = Callable[[], Iterable[Examples]]  # each call gives one epoch's batches
Score = Callable[[nn.Module, Examples], float]  # higher is better, and 1 is perfect


def shuffled(examples: Examples, size: int) -> Iterator[Examples]:
    for rows in torch.randperm(len(examples.lengths)).split(size):
        yield examples.take(rows)


def bucketed(examples: Examples, size: int) -> Iterator[Examples]:
    """Random batches of similar length, so that little time goes into padding."""
    batches: list[Tensor] = []
    for pool in torch.randperm(len(examples.lengths)).split(8 * size):
        by_length = pool[examples.lengths[pool].argsort(stable=True)]
        batches += by_length.split(size)
    for k in torch.randperm(len(batches)):
        yield examples.take(batches[k])


@torch.no_grad()
def hits(model: nn.Module, examples: Examples) -> Tensor:
    """Whether each target is predicted, as one flat vector."""
    model.eval()
    found = []
    for rows in torch.arange(len(examples.lengths)).split(64):
        inputs, lengths, targets = examples.take(rows)
        is_right = model(inputs, lengths).argmax(dim=-1) == targets
        found.append(is_right[targets != IGNORE])
    return torch.cat(found)


def accuracy(model: nn.Module, examples: Examples) -> float:
    return hits(model, examples).double().mean().item()


def descend(
    model: nn.Module,
    epoch: Epoch,
    validation: Examples,
    training: Training,
    rate: float,
    score: Score | None = None,
) -> list[float]:
    """Train, leave the model at its best epoch, and return each epoch's validation score."""
    score = score or accuracy
    optimizer = torch.optim.Adam(model.parameters(), rate, fused=True)
    schedule = ExponentialLR(optimizer, training.decay)
    judged = model  # what is validated and kept: the model, or a running mean of it
    mean = None
    if training.average:
        mean = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(training.average))
        mean.update_parameters(model)  # the first update only copies
        judged = mean.module
    curve: list[float] = []
    best_epoch = 0
    best_weights = model.state_dict()
    for number in range(training.epochs):
        model.train()
        for inputs, lengths, targets in epoch():
            logits = model(inputs, lengths)
            loss = nn.functional.cross_entropy(logits.flatten(0, -2), targets.flatten())
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), training.clip)
            optimizer.step()
            if mean is not None:
                mean.update_parameters(model)
        schedule.step()
        curve.append(score(judged, validation))
        if number == 0 or curve[-1] > curve[best_epoch]:
            best_epoch = number
            best_weights = copy.deepcopy(judged.state_dict())
        if curve[-1] == 1 or number - best_epoch >= training.patience:
            break
    model.load_state_dict(best_weights)
    return curve


def fit(
    model: nn.Module,
    epoch: Epoch,
    validation: Examples,
    training: Training,
    score: Score | None = None,
) -> list[float]:
    """Descend from the same weights at each learning rate, and keep the best on validation."""
    attempts = []
    for rate in training.learning_rate:
        candidate = copy.deepcopy(model)
        curve = descend(candidate, epoch, validation, training, rate, score)
        attempts.append((curve, candidate))
        if curve[-1] == 1:  # no other rate can do better
            break
    curve, winner = max(attempts, key=lambda attempt: max(attempt[0]))
    model.load_state_dict(winner.state_dict())
    return curve
