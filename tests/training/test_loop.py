"""The training loop: which weights it keeps, and when it stops."""

import copy

import pytest
import torch
from torch import nn

from gru_lecture.models import TextClassifier
from gru_lecture.store.settings import Training
from gru_lecture.training import loop
from gru_lecture.training.loop import IGNORE, Examples, accuracy, bucketed, descend, fit

DATA = Examples(
    torch.tensor([[1, 2], [2, 1], [1, 0]]), torch.tensor([2, 2, 1]), torch.tensor([0, 1, 0])
)


def training(**changes):
    return Training(**{"learning_rate": [0.1], "batch": 3, "epochs": 5, "clip": 1} | changes)


@pytest.fixture
def model():
    torch.manual_seed(0)
    return TextClassifier("GRU", 3, 4, 4, 2, dropout=0)


@pytest.fixture
def scripted(monkeypatch):
    """Validation gives these scores in turn. Returns the weights that each was given to."""

    def script(*scores):
        seen = []

        def score(model, _):
            seen.append(copy.deepcopy(model.state_dict()))
            return scores[len(seen) - 1]

        monkeypatch.setattr(loop, "accuracy", score)
        return seen

    return script


def test_it_learns_and_stops_when_perfect(model):
    curve = fit(model, lambda: [DATA], DATA, training(epochs=100))
    assert curve.index(1) == len(curve) - 1 < 99
    assert accuracy(model, DATA) == 1


def test_it_is_adam_with_clipping_and_decay(model, scripted):
    scripted(0.1, 0.2, 0.3)
    plain = copy.deepcopy(model)
    descend(model, lambda: [DATA], DATA, training(epochs=3, decay=0.5, clip=0.2), 0.1)
    optimizer = torch.optim.Adam(plain.parameters())
    for rate in 0.1, 0.05, 0.025:
        optimizer.param_groups[0]["lr"] = rate
        optimizer.zero_grad()
        nn.functional.cross_entropy(plain(DATA.inputs, DATA.lengths), DATA.targets).backward()
        nn.utils.clip_grad_norm_(plain.parameters(), 0.2)
        optimizer.step()
    torch.testing.assert_close(model.state_dict(), plain.state_dict())


def test_patience_ends_it_at_the_first_best_epoch(model, scripted):
    seen = scripted(0.5, 0.7, 0.7, 0.6, 0.9)
    assert descend(model, lambda: [DATA], DATA, training(patience=2), 0.1) == [0.5, 0.7, 0.7, 0.6]
    torch.testing.assert_close(model.state_dict(), seen[1], rtol=0, atol=0)


def test_each_rate_starts_afresh_and_validation_chooses(model, scripted):
    seen = scripted(0.5, 0.8, 0.6)
    curve = fit(model, lambda: [DATA], DATA, training(learning_rate=[0.1, 0.2, 0.1], epochs=1))
    assert curve == [0.8]
    torch.testing.assert_close(model.state_dict(), seen[1], rtol=0, atol=0)
    torch.testing.assert_close(seen[0], seen[2], rtol=0, atol=0)


def test_the_running_mean_of_the_weights_is_what_is_kept(model):
    start, plain = copy.deepcopy(model), copy.deepcopy(model)
    descend(plain, lambda: [DATA], DATA, training(epochs=1), 0.1)
    descend(model, lambda: [DATA], DATA, training(epochs=1, average=0.75), 0.1)
    torch.testing.assert_close(
        model.linear.bias, 0.75 * start.linear.bias + 0.25 * plain.linear.bias
    )


def test_padded_words_are_not_scored():
    class Echo(nn.Module):
        def forward(self, inputs, lengths):
            return nn.functional.one_hot(inputs, 3).float()

    targets = torch.tensor([[1, 2], [2, 0], [1, IGNORE]])
    assert accuracy(Echo(), DATA._replace(targets=targets)) == 4 / 5


def test_buckets_hold_every_example_once():
    torch.manual_seed(0)
    examples = Examples(torch.ones(100, 9), torch.randint(1, 10, (100,)), torch.arange(100))
    batches = list(bucketed(examples, 7))
    assert sorted(torch.cat([batch.targets for batch in batches]).tolist()) == list(range(100))
    assert all(batch.inputs.shape[1] == batch.lengths.max() for batch in batches)
