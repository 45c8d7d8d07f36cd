"""The classifier as the experiments train it."""

import torch

from gru_lecture.data.texts import Texts, encode
from gru_lecture.models import TextClassifier
from gru_lecture.store.settings import Network
from gru_lecture.training.fast import Masking
from gru_lecture.training.loop import Examples


class FastClassifier(Masking, TextClassifier):
    """A TextClassifier that masks its padding instead of packing."""


def build_classifier(
    variant: str, readout: str, vocabulary: dict[str, int], classes: int, network: Network
) -> TextClassifier:
    return FastClassifier(
        variant,
        vocabulary=len(vocabulary) + 2,  # with padding and the unknown word
        d=network.embedding,
        D_h=network.hidden,
        classes=classes,
        readout=readout,
        dropout=network.dropout,
    )


def to_examples(
    documents: list[list[str]], texts: Texts, vocabulary: dict[str, int], T: int
) -> Examples:
    tokens, lengths = encode(documents, vocabulary, T)
    return Examples(tokens, lengths, torch.tensor(texts.labels))
