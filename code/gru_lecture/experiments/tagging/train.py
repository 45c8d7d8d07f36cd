"""Spanish part-of-speech tagging, in one direction and in two."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

import torch
from torch.nn.utils.rnn import pad_sequence

from gru_lecture.data.treebank import UPOS, Sentence
from gru_lecture.data.words import Tables, build_tables, encode_words
from gru_lecture.experiments.tagging.corpus import split
from gru_lecture.experiments.tagging.plan import (
    AMBIGUOUS_BELOW,
    Everyday,
    Settings,
    TaggerNetwork,
    Treebank,
    without_words,
)
from gru_lecture.experiments.tagging.quantize import dequantize, quantize
from gru_lecture.models import Tagger, count_parameters
from gru_lecture.store.settings import Training
from gru_lecture.training.fast import Masking
from gru_lecture.training.loop import IGNORE, Examples, accuracy, bucketed, fit, hits


class FastTagger(Masking, Tagger):
    """A Tagger that masks its padding instead of packing."""


def to_examples(sentences: list[Sentence], tables: Tables) -> Examples:
    features = []
    tags = []
    for sentence in sentences:
        words = [word for word, _ in sentence]
        features.append(torch.tensor(encode_words(words, tables)))
        tags.append(torch.tensor([UPOS.index(tag) for _, tag in sentence]))
    return Examples(
        pad_sequence(features, batch_first=True),
        torch.tensor([len(sentence) for sentence in sentences]),
        pad_sequence(tags, batch_first=True, padding_value=IGNORE),
    )


def count_tags(train: list[Sentence]) -> dict[str, Counter[str]]:
    """How often each word, in lower case, has each tag."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in train:
        for word, tag in sentence:
            counts[word.lower()][tag] += 1
    return dict(counts)


def group_test_words(train: list[Sentence], test: list[Sentence]) -> dict[str, list[int]]:
    """Positions of test words: all, those that training leaves ambiguous, and those never seen."""
    shares = {word: max(tags.values()) / tags.total() for word, tags in count_tags(train).items()}
    words = [word.lower() for sentence in test for word, _ in sentence]
    return {
        "all": list(range(len(words))),
        "ambiguous": [k for k, word in enumerate(words) if shares.get(word, 1) < AMBIGUOUS_BELOW],
        "unseen": [k for k, word in enumerate(words) if word not in shares],
    }


def score(right: list[bool], train: list[Sentence], test: list[Sentence]) -> dict[str, Any]:
    """The accuracy in each group of test words, and the errors on words with several tags."""
    metrics: dict[str, Any] = {}
    for group, positions in group_test_words(train, test).items():
        metrics[group] = sum(right[k] for k in positions) / max(len(positions), 1)

    counts = count_tags(train)
    words = [word.lower() for sentence in test for word, _ in sentence]
    errors = Counter[str]()
    for word, is_right in zip(words, right, strict=True):
        if not is_right and len(counts.get(word, ())) > 1:
            errors[word] += 1
    metrics["errors"] = dict(errors.most_common())
    return metrics


def keep_public(metrics: dict[str, Any], corpus: Treebank | None) -> dict[str, Any]:
    """Leave out the words of the lecturer's corpus, unless the settings publish them."""
    if corpus and not corpus.publish:
        return without_words(metrics)
    return metrics


def baseline(
    validation: float, corpus: Treebank | None, everyday: Everyday | None
) -> dict[str, Any]:
    """Each word's most frequent tag; an unseen word is a proper noun if capitalised, or a noun."""
    parts = split(validation, corpus, everyday)
    train, test = parts.all_training, parts.test
    commonest = {word: tags.most_common(1)[0][0] for word, tags in count_tags(train).items()}
    right = []
    for sentence in test:
        for word, tag in sentence:
            if_unseen = "PROPN" if word[0].isupper() else "NOUN"
            right.append(commonest.get(word.lower(), if_unseen) == tag)
    metrics = score(right, train, test)
    metrics["sentences"] = [len(part) for part in parts]
    groups = group_test_words(train, test)
    metrics["words"] = {group: len(positions) for group, positions in groups.items()}
    return keep_public(metrics, corpus)


def build(variant: str, wide: bool, tables: Tables, network: TaggerNetwork) -> Tagger:
    """`wide` grows the state until the model has as many parameters as the BiGRU."""
    shapes = [
        (len(table) + 1, network.word_embedding if name == "word" else network.feature_embedding)
        for name, table in tables.items()
    ]

    def size(variant: str, D_h: int) -> int:
        with torch.device("meta"):
            return count_parameters(Tagger(variant, shapes, D_h, len(UPOS)))

    target = size("BiGRU", network.hidden)
    D_h = network.hidden
    while wide and size(variant, D_h) < target:
        D_h += 1
    return FastTagger(variant, shapes, D_h, len(UPOS), network.dropout)


def run(
    variant: str,
    wide: bool,
    ship: bool,
    validation: float,
    corpus: Treebank | None,
    everyday: Everyday | None,
    network: TaggerNetwork,
    training: Training,
) -> dict[str, Any]:
    parts = split(validation, corpus, everyday)
    words = [word for sentence in parts.all_training for word, _ in sentence]
    tables = build_tables(words, network.min_count)
    train = to_examples(parts.all_training, tables)
    held = to_examples(parts.validation + parts.everyday, tables)
    test = to_examples(parts.test, tables)
    model = build(variant, wide, tables, network)
    for table in model.embeddings.parameters():
        table.data *= 0.3  # a rare word's row hardly moves, so it should start near zero

    def epoch() -> Iterator[Examples]:
        # Hiding features teaches the network what to do with words that it has not seen.
        for batch in bucketed(train, training.batch):
            kept = torch.rand(batch.inputs.shape) >= network.word_dropout
            kept[..., -1] = True  # the shape is always known
            yield batch._replace(inputs=batch.inputs * kept)

    curve = fit(model, epoch, held, training)
    metrics = score(hits(model, test).tolist(), parts.all_training, parts.test)
    metrics |= {
        "curve": curve,
        "parameters": count_parameters(model),
        "hidden": model.rnn.hidden_size,
    }
    if parts.everyday:
        metrics["everyday"] = accuracy(model, to_examples(parts.everyday, tables))
    if ship:
        weights = {name: quantize(tensor) for name, tensor in model.state_dict().items()}
        model.load_state_dict({name: dequantize(stored) for name, stored in weights.items()})
        metrics["shipped_accuracy"] = accuracy(model, test)
        lists = {name: list(table) for name, table in tables.items()}
        metrics["shipped"] = {"tags": UPOS, "tables": lists, "weights": weights}
    return keep_public(metrics, corpus)


def require(settings: Settings) -> None:
    split(settings.validation, settings.corpus, settings.everyday)
