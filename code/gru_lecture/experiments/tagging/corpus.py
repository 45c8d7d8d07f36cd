"""The sentences that the taggers train on, are chosen on and are tested on."""

import random
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gru_lecture.data.everyday.grammar import bare_text, generate, validation_sentences
from gru_lecture.data.treebank import Sentence, load_sentences, read_conllu
from gru_lecture.experiments.tagging.plan import Everyday, Treebank
from gru_lecture.store.errors import LectureError

MIN_SENTENCES = 20
# The lecture's examples, which the grammar could produce by chance.
EXAMPLES = {
    "la vi ayer",
    "la casa es grande",
    "los compró ayer",
    "los libros son caros",
    "yo como pan con queso",
}


class Parts(NamedTuple):
    train: list[Sentence]
    validation: list[Sentence]
    test: list[Sentence]
    spoken: list[Sentence]  # more training, from COSER
    generated: list[Sentence]  # and from the grammar
    everyday: list[Sentence]  # more validation, model-labelled

    @property
    def all_training(self) -> list[Sentence]:
        return self.train + self.spoken + self.generated


def read_distinct(file: str) -> dict[tuple[str, ...], Sentence]:
    """The file's sentences by their words, so that a repeated one counts once."""
    distinct = {}
    for sentence in read_conllu(Path(file)):
        words = tuple(word for word, _ in sentence)
        distinct[words] = sentence
    return distinct


def read_own_corpus(corpus: Treebank) -> tuple[list[Sentence], list[Sentence]]:
    """The lecturer's sentences for training and for the test. None is in both."""
    train = read_distinct(corpus.train)
    test = read_distinct(corpus.test)
    kept = [sentence for words, sentence in train.items() if words not in test]
    if not test:
        raise LectureError(f"{corpus.test}: holds no sentence.")
    if len(kept) < MIN_SENTENCES:
        raise LectureError(
            f"{corpus.train}: {len(kept)} different sentences that are not in {corpus.test}; "
            f"training needs at least {MIN_SENTENCES}."
        )
    return kept, list(test.values())


@cache
def split(validation: float, corpus: Treebank | None, everyday: Everyday | None) -> Parts:
    """GSD's dev file gives training and validation, and its test file is the test."""
    if corpus:
        sentences, test = read_own_corpus(corpus)
    else:
        sentences = list(load_sentences("dev"))  # a copy, which may be shuffled
        test = load_sentences("test")
    random.Random(0).shuffle(sentences)
    held = round(len(sentences) * validation)
    parts = Parts(sentences[held:], sentences[:held], test, [], [], [])
    if everyday is None:
        return parts
    checks = validation_sentences() if everyday.generated else []
    never_generated = EXAMPLES | {bare_text(sentence) for sentence in checks}
    return parts._replace(
        spoken=load_sentences("coser") if everyday.coser else [],
        generated=generate(everyday.generated, never_generated),
        everyday=checks,
    )
