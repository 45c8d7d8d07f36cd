"""The worked examples that slides, figures and widgets share."""

from math import prod, tanh
from typing import NamedTuple

d, D_h = 100, 128  # the sizes behind every parameter count
VOCABULARY, CLASSES = 10_000, 2

# The running sentence, with what each word proposes: +1 for a plural noun, -1 for a singular one.
SENTENCE = [
    ("las", 0),
    ("llaves", 1),
    ("de", 0),
    ("la", 0),
    ("puerta", -1),
    ("del", 0),
    ("garaje", -1),
    ("del", 0),
    ("vecino", -1),
]
SUBJECT = 1  # the position of the subject's noun
RNN_WEIGHT = 3  # set by hand, so that h = tanh(3h + x) keeps the subject's sign


class GradientPath(NamedTuple):
    states: list[float]  # h at the subject, and at each word after it
    factors: list[float]  # ∂h_t/∂h_{t-1} at each word after the subject

    @property
    def product(self) -> float:
        """The share of the verb's gradient that reaches the subject."""
        return prod(self.factors)


def rnn_path() -> GradientPath:
    """The running sentence through the simple RNN that is set by hand."""
    h = 0.0
    states = []
    for _, x in SENTENCE:
        h = tanh(RNN_WEIGHT * h + x)
        states.append(h)
    factors = [RNN_WEIGHT * (1 - h**2) for h in states[SUBJECT + 1 :]]
    return GradientPath(states[SUBJECT:], factors)


def gated_path(z: float = 0) -> GradientPath:
    """The running sentence through a gate that writes the subject, and then stays at this z."""
    _, subject = SENTENCE[SUBJECT]
    states = [float(subject)]
    factors = []
    for _, proposal in SENTENCE[SUBJECT + 1 :]:
        states.append((1 - z) * states[-1] + z * proposal)
        factors.append(1 - z)
    return GradientPath(states, factors)
