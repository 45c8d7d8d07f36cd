"""The original lecture's experiment, flaws included, and a measurement of those flaws."""

from functools import cache
from typing import Any

import torch
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from gru_lecture.data.newsgroups import load_posts, require_newsgroups
from gru_lecture.data.texts import UNKNOWN, Texts, build_vocabulary
from gru_lecture.experiments.classification import Classification, Newsgroups
from gru_lecture.models import count_parameters
from gru_lecture.store.settings import Network, Training
from gru_lecture.training.classifier import build_classifier, to_examples
from gru_lecture.training.loop import Examples, fit, shuffled

NGRAM = 10


def split_words(posts: Texts) -> list[list[str]]:
    return [text.lower().split() for text in posts.texts]


def split(corpus: Newsgroups) -> tuple[Texts, Texts, Texts]:
    """All posts, training and validation. Quoted replies stay in."""
    posts = load_posts(corpus.newsgroups, "all", ("headers", "footers"))
    train_texts, held_texts, train_labels, held_labels = train_test_split(
        posts.texts, posts.labels, test_size=corpus.validation, random_state=42
    )
    return posts, Texts(train_texts, train_labels), Texts(held_texts, held_labels)


@cache
def prepare(corpus: Newsgroups) -> tuple[dict[str, int], list[Examples]]:
    """Return the vocabulary, and the examples for training and for validation."""
    everything, train, validation = split(corpus)
    vocabulary = build_vocabulary(split_words(everything), corpus.vocabulary)
    examples = []
    for posts in train, validation:
        part = to_examples(split_words(posts), posts, vocabulary, corpus.length)
        # Every post claims the full length, so the network reads its padding as text.
        examples.append(part._replace(lengths=torch.full_like(part.lengths, corpus.length)))
    return vocabulary, examples


def run(variant: str, corpus: Newsgroups, network: Network, training: Training) -> dict[str, Any]:
    vocabulary, (train, validation) = prepare(corpus)
    model = build_classifier(variant, "last", vocabulary, len(corpus.newsgroups), network)
    curve = fit(model, lambda: shuffled(train, training.batch), validation, training)
    return {
        "accuracy": max(curve),
        "curve": curve,
        "parameters": count_parameters(model),
        "embedding_parameters": count_parameters(model.embedding),
    }


def ngrams(document: list[str]) -> set[tuple[str, ...]]:
    return {tuple(document[k : k + NGRAM]) for k in range(len(document) - NGRAM + 1)}


def audit(corpus: Newsgroups) -> dict[str, Any]:
    """Count the padded posts and those that quote a training post, and score naive Bayes."""
    everything, train, validation = split(corpus)
    trained_on = set()
    for document in split_words(train):
        trained_on |= ngrams(document[: corpus.length])
    leaked = 0
    for document in split_words(validation):
        if ngrams(document[: corpus.length]) & trained_on:
            leaked += 1
    bayes = make_pipeline(TfidfVectorizer(), MultinomialNB()).fit(*train)
    return {
        "posts": len(everything.texts),
        "validation_posts": len(validation.texts),
        "padded_posts": sum(len(document) < corpus.length for document in split_words(everything)),
        "ngram": NGRAM,
        "leaked_posts": leaked,
        "naive_bayes": float(bayes.score(*validation)),
    }


def known_tokens(examples: Examples) -> tuple[list[list[int]], list[int]]:
    """Return each post's tokens, without padding or unknown words, and the labels."""
    documents = [row[row > UNKNOWN].tolist() for row in examples.inputs]
    return documents, examples.targets.tolist()


def same_tokens(corpus: Newsgroups) -> dict[str, Any]:
    """The audit's naive Bayes, on the very tokens that the networks are given."""
    _, (train, validation) = prepare(corpus)
    bayes = make_pipeline(TfidfVectorizer(analyzer=list), MultinomialNB())
    bayes.fit(*known_tokens(train))
    return {"naive_bayes": float(bayes.score(*known_tokens(validation)))}


def require(_: Classification) -> None:
    require_newsgroups()
