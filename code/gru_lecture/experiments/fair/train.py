"""Classification done properly: a later test set, no quotes, no padding in the state."""

from functools import cache
from math import ceil
from pathlib import Path
from typing import Any
from warnings import catch_warnings

from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import MultinomialNB
from torch import initial_seed

from gru_lecture.data.newsgroups import load_posts, require_newsgroups
from gru_lecture.data.table import describe_table, load_table
from gru_lecture.data.texts import Texts, build_vocabulary, tokens
from gru_lecture.experiments.fair.plan import Corpus, Settings
from gru_lecture.models import count_parameters
from gru_lecture.store.settings import Network, Training
from gru_lecture.training.classifier import build_classifier, to_examples
from gru_lecture.training.loop import accuracy, bucketed, fit

TEST_SHARE = 0.2
REMOVED = ("headers", "footers", "quotes")  # from each post
BASELINES = {
    "majority": [DummyClassifier()],
    "naive_bayes": [MultinomialNB(alpha=alpha) for alpha in (1, 0.3, 0.1, 0.03, 0.01)],
    "logistic": [LogisticRegression(C=C, max_iter=1000) for C in (1, 10, 100, 1000)],
}


def table_arguments(corpus: Corpus) -> tuple[Path, str, str, int]:
    """The lecturer's file, the names of its two columns, and the tokens to read from a text."""
    return Path(corpus.file or ""), corpus.text or "text", corpus.label or "label", corpus.length


def hold_out(texts: Texts, share: float, seed: int) -> tuple[Texts, Texts]:
    """Split off a share of each class. Return the rest, and then that share."""
    count = max(ceil(share * len(texts.labels)), len(set(texts.labels)))
    kept_texts, held_texts, kept_labels, held_labels = train_test_split(
        texts.texts, texts.labels, test_size=count, stratify=texts.labels, random_state=seed
    )
    return Texts(kept_texts, kept_labels), Texts(held_texts, held_labels)


@cache
def split(corpus: Corpus, seed: int) -> tuple[list[Texts], list[list[list[str]]]]:
    """Training, validation and test: their texts, and the tokens that every model is given.

    The seed draws the validation texts. The test is the newsgroups' later part, or a fixed share
    of the lecturer's file.
    """
    if corpus.file:
        texts, _ = load_table(*table_arguments(corpus))
        known, test = hold_out(texts, TEST_SHARE, 0)
    else:
        known = load_posts(corpus.newsgroups, "train", REMOVED)
        test = load_posts(corpus.newsgroups, "test", REMOVED)
    train, validation = hold_out(known, corpus.validation, seed)
    parts = [train, validation, test]
    documents = []
    for part in parts:
        documents.append([tokens(text, corpus.length) for text in part.texts])
    return parts, documents


def run(
    variant: str, readout: str, corpus: Corpus, network: Network, training: Training
) -> dict[str, Any]:
    parts, documents = split(corpus, initial_seed())
    vocabulary = build_vocabulary(documents[0], corpus.vocabulary)
    train, validation, test = (
        to_examples(words, part, vocabulary, corpus.length)
        for words, part in zip(documents, parts, strict=True)
    )
    classes = len(set(parts[0].labels))
    model = build_classifier(variant, readout, vocabulary, classes, network)
    model.embedding.weight.data *= 0.1  # N(0, 1) would drown what a small corpus can teach
    curve = fit(model, lambda: bucketed(train, training.batch), validation, training)
    return {
        "accuracy": accuracy(model, test),
        "curve": curve,
        "parameters": count_parameters(model),
    }


def baselines(corpus: Corpus) -> dict[str, Any]:
    """TF-IDF over the same tokens and vocabulary; each model's setting is chosen on validation."""
    parts, documents = split(corpus, initial_seed())
    vocabulary = list(build_vocabulary(documents[0], corpus.vocabulary))
    tfidf = TfidfVectorizer(analyzer=list, vocabulary=vocabulary).fit(documents[0])
    train, validation, test = (
        (tfidf.transform(words), part.labels) for words, part in zip(documents, parts, strict=True)
    )
    metrics: dict[str, Any] = {"posts": [len(part.texts) for part in parts]}
    if corpus.file:
        metrics["classes"] = load_table(*table_arguments(corpus))[1]
    for name, candidates in BASELINES.items():
        with catch_warnings(action="ignore", category=FutureWarning):  # of C; see pyproject.toml
            fitted = [clone(candidate).fit(*train) for candidate in candidates]
        best = max(fitted, key=lambda model: model.score(*validation))
        metrics[name] = float(best.score(*test))
    return metrics


def require(settings: Settings) -> None:
    if settings.corpus.file:
        print(describe_table(*table_arguments(settings.corpus)))
    else:
        require_newsgroups()
