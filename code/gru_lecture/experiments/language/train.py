"""Predict the words of the treebank's sentences, and then write."""

import random
from collections.abc import Iterator
from math import exp
from typing import Any

import torch
from torch import Tensor, nn

from gru_lecture.data.texts import UNKNOWN, build_vocabulary, encode
from gru_lecture.data.treebank import load_sentences
from gru_lecture.experiments.language.plan import Settings
from gru_lecture.models import recurrent
from gru_lecture.store.settings import Network, Training
from gru_lecture.training.fast import read_masked
from gru_lecture.training.loop import IGNORE, Examples, bucketed, fit

EDGE = "<s>"
MASK = "<mask>"
STRIDE = 7  # one word in seven is masked
WRITTEN = 12  # words in a sample


class LanguageModel(nn.Module):
    def __init__(self, reader: str, vocabulary: int, network: Network) -> None:
        super().__init__()
        self.reader = reader
        one_way = reader == "forward"
        self.embedding = nn.Embedding(vocabulary, network.embedding)
        self.rnn = recurrent("GRU" if one_way else "BiGRU", network.embedding, network.hidden)
        self.dropout = nn.Dropout(network.dropout)
        self.linear = nn.Linear(network.hidden * (1 if one_way else 2), vocabulary)

    def states(self, tokens: Tensor, lengths: Tensor) -> Tensor:
        return read_masked(self.rnn, self.dropout(self.embedding(tokens)), lengths)[0]

    def forward(self, tokens: Tensor, lengths: Tensor) -> Tensor:
        """Scores for the word at each position. Both ends of a sentence are EDGE, not scored."""
        h = self.states(tokens, lengths)  # (B, T, D_h or 2·D_h)
        if self.reader == "apart":
            ahead, back = h.chunk(2, dim=-1)
            h = torch.cat([ahead.roll(1, dims=1), back.roll(-1, dims=1)], dim=-1)
        elif self.reader != "masked":
            h = h.roll(1, dims=1)
        return self.linear(self.dropout(h))


def to_examples(sentences: list[list[str]], index: dict[str, int]) -> Examples:
    framed = [[EDGE, *sentence, EDGE] for sentence in sentences]
    tokens, lengths = encode(framed, index, max(map(len, framed)))
    t = torch.arange(tokens.shape[1])
    is_word = (t > 0) & (t < lengths[:, None] - 1)  # neither an edge nor padding
    return Examples(tokens, lengths, tokens.where(is_word, IGNORE))


def hide(batch: Examples, hidden: Tensor, mask: int) -> Examples:
    """Replace the hidden words with the mask, and make them the only ones that are scored."""
    hidden = hidden & (batch.targets != IGNORE)
    inputs = batch.inputs.masked_fill(hidden, mask)
    targets = batch.targets.where(hidden, IGNORE)
    return Examples(inputs, batch.lengths, targets)


@torch.no_grad()
def perplexity(model: Any, examples: Examples, mask: int) -> float:
    """The perplexity over all words. The masked reader needs STRIDE passes to score them all."""
    model.eval()
    loss = 0.0
    for rows in examples.lengths.argsort(stable=True).split(64):
        batch = examples.take(rows)
        passes = [batch]
        if model.reader == "masked":
            turn = torch.arange(batch.inputs.shape[1]) % STRIDE
            passes = [hide(batch, turn == k, mask) for k in range(STRIDE)]
        for inputs, lengths, targets in passes:
            logits = model(inputs, lengths).flatten(0, 1)
            loss += nn.functional.cross_entropy(logits, targets.flatten(), reduction="sum").item()
    return exp(loss / (examples.targets != IGNORE).sum().item())


@torch.no_grad()
def next_word(model: LanguageModel, prefixes: Tensor) -> Tensor:
    """Scores for what follows, given only what came before, as when writing."""
    lengths = torch.full((len(prefixes),), prefixes.shape[1])
    return model.linear(model.states(prefixes, lengths)[:, -1])


def writing_perplexity(model: LanguageModel, examples: Examples) -> float:
    """The perplexity when the model is given only the words before each one."""
    losses = []
    for t in range(1, int(examples.lengths.max()) - 1):
        tokens = examples.inputs[examples.targets[:, t] != IGNORE]
        logits = next_word(model, tokens[:, :t])
        losses.append(nn.functional.cross_entropy(logits, tokens[:, t], reduction="none"))
    return torch.cat(losses).mean().exp().item()


def write(model: LanguageModel, index: dict[str, int]) -> str:
    """One sample, each word drawn from the model's probabilities over real words."""
    words = {k: word for word, k in index.items()}
    tokens = [index[EDGE]]
    for _ in range(WRITTEN):
        logits = next_word(model, torch.tensor([tokens]))[0]
        logits[[0, UNKNOWN, index[EDGE], index[MASK]]] = -torch.inf
        cumulative = logits.double().softmax(dim=0).cumsum(dim=0)
        tokens.append(int(torch.searchsorted(cumulative, torch.rand(()).double(), right=True)))
    return " ".join(words[k] for k in tokens[1:])


def load_words(part: str) -> list[list[str]]:
    sentences = []
    for sentence in load_sentences(part):
        sentences.append([word.lower() for word, _ in sentence])
    return sentences


def run(
    reader: str, vocabulary: int, validation: float, network: Network, training: Training
) -> dict[str, Any]:
    known = load_words("dev")
    random.Random(0).shuffle(known)
    cut = round(len(known) * validation)
    index = build_vocabulary(known[cut:], vocabulary)
    index |= {EDGE: len(index) + 2, MASK: len(index) + 3}
    train = to_examples(known[cut:], index)
    held = to_examples(known[:cut], index)
    test = to_examples(load_words("test"), index)
    model = LanguageModel(reader, len(index) + 2, network)
    mask = index[MASK]

    def epoch() -> Iterator[Examples]:
        for batch in bucketed(train, training.batch):
            hidden = torch.rand(batch.inputs.shape) < 1 / STRIDE
            yield hide(batch, hidden, mask) if reader == "masked" else batch

    def inverse_perplexity(candidate: nn.Module, examples: Examples) -> float:
        return 1 / perplexity(candidate, examples, mask)  # `fit` keeps the highest score

    curve = fit(model, epoch, held, training, inverse_perplexity)
    metrics = {"perplexity": perplexity(model, test, mask), "curve": [1 / score for score in curve]}
    if reader in ("forward", "cheating"):
        return metrics | {"writing": writing_perplexity(model, test), "sample": write(model, index)}
    return metrics


def require(_: Settings) -> None:
    load_sentences("dev")
    load_sentences("test")
