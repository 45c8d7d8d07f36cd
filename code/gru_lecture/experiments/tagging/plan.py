"""Its section of experiments.yml, and the runs that it calls for."""

from collections.abc import Iterator
from itertools import product
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from gru_lecture.store.runs import Job
from gru_lecture.store.settings import (
    Experiment,
    Fraction,
    OwnFile,
    Rates,
    Share,
    Size,
    Training,
    Whole,
)
from gru_lecture.store.yaml_file import Section

REVISION = 2
CORPUS = "UD Spanish GSD r2.16"
EPOCH_SECONDS = 2
TAGGERS = ("GRU", "GRU-wide", "BiGRU", "BiLSTM")
SHIPPED = ("GRU", "BiGRU")  # the first seed of each runs in the page
# The runs that the slides compare: all as large as the BiGRU, and with no made-up sentence.
COMPARED = {
    "RNN": "RNN-wide-real",
    "BiRNN": "BiRNN-wide-real",
    "GRU": "GRU-wide-real",
    "BiGRU": "BiGRU-real",
}
OWN = "own"  # the folder of the runs on the lecturer's corpus, so that ours stay
# The share of a word's commonest tag in training. One stray tag does not make «de» ambiguous.
AMBIGUOUS_BELOW = 0.9


class TaggerNetwork(Section):
    word_embedding: Size
    feature_embedding: Size
    hidden: Size
    dropout: Fraction
    word_dropout: Fraction
    min_count: Size


class TaggerTraining(Training):
    average: Fraction


class Everyday(Section):
    """More to train on, for the Spanish that students dictate."""

    coser: bool
    generated: Whole = Field(ge=0, le=20_000)


class Treebank(Section):
    """The lecturer's own CoNLL-U files, in place of GSD."""

    train: OwnFile
    test: OwnFile
    # Her taggers in the page, and so her words in results/. Saying no is the same as not saying.
    publish: Annotated[bool | None, AfterValidator(lambda yes: yes or None)] = None


class Settings(Experiment):
    validation: Share
    corpus: Treebank | None = None
    everyday: Everyday | None = None
    network: TaggerNetwork
    training: TaggerTraining
    compared_rates: Rates | None = None  # in place of training's, for COMPARED


def without_words(metrics: dict[str, Any]) -> dict[str, Any]:
    """Less the words that a tagger got wrong, and its vocabulary and weights."""
    return {name: value for name, value in metrics.items() if name not in ("errors", "shipped")}


def jobs(s: Settings) -> Iterator[Job]:
    files, folder = ((s.corpus.train, s.corpus.test), OWN) if s.corpus else ((), "")
    real = s.everyday and s.everyday.model_copy(update={"generated": 0})
    rates = {"learning_rate": s.compared_rates or s.training.learning_rate}
    for baseline, names, everyday, training in [
        ("baseline", TAGGERS, s.everyday, s.training),
        ("baseline-real", COMPARED.values(), real, s.training.model_copy(update=rates)),
    ]:
        data = {"validation": s.validation, "corpus": s.corpus, "everyday": everyday}
        yield Job("tagging", baseline, 0, "baseline", data, files, folder)
        for name, seed in product(names, s.all_seeds):
            ship = name in SHIPPED and seed == s.first_seed
            model = {"variant": name.split("-")[0], "wide": "-wide" in name, "ship": ship}
            arguments = model | data | {"network": s.network, "training": training}
            yield Job("tagging", name, seed, "run", arguments, files, folder)
