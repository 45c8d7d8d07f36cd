"""Labelled texts, and their tokens as padded tensors."""

import re
from collections import Counter
from typing import NamedTuple

import torch
from torch import Tensor

PAD = 0
UNKNOWN = 1


class Texts(NamedTuple):
    texts: list[str]
    labels: list[int]


def tokens(text: str, length: int) -> list[str]:
    return re.findall(r"\w+", text.lower())[:length]


def build_vocabulary(documents: list[list[str]], size: int) -> dict[str, int]:
    """The commonest tokens, numbered after padding and unknown."""
    counts = Counter(token for document in documents for token in document)
    return {token: k for k, (token, _) in enumerate(counts.most_common(size), start=UNKNOWN + 1)}


def encode(documents: list[list[str]], vocabulary: dict[str, int], T: int) -> tuple[Tensor, Tensor]:
    """The first T tokens, right-padded (N, T), and the true lengths (N,)."""
    rows = []
    for document in documents:
        rows.append([vocabulary.get(token, UNKNOWN) for token in document[:T]])
    padded = torch.tensor([row + [PAD] * (T - len(row)) for row in rows])
    return padded, torch.tensor([max(len(row), 1) for row in rows])  # an empty post is one PAD
