"""The classifier as the experiments train it."""

import torch

from gru_lecture.data.texts import Texts, encode
from gru_lecture.models import TextClassifier
from gru_lecture.store.settings import Network
from gru_lecture.training.fast import Masking
from gru_lecture.training.loop import Examples


class FastClassifier(Masking, TextClassifier):
    pass


def build_classifier(
    variant: str, readout: str, vocabulary: dict[str, int], classes: int, network: Network
) -> TextClassifier:
    sizes = len(vocabulary) + 2, network.embedding, network.hidden, classes
    return FastClassifier(variant, *sizes, readout=readout, dropout=network.dropout)


def to_examples(
    documents: list[list[str]], texts: Texts, vocabulary: dict[str, int], T: int
) -> Examples:
    return Examples(*encode(documents, vocabulary, T), torch.tensor(texts.labels))
