"""The section `tagging` of experiments.yml, and the runs that it calls for."""

from collections.abc import Iterable, Iterator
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
OWN = "own"  # the folder of the runs on the lecturer's corpus, so that the built-in ones stay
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
    # Whether these taggers run in the page, which puts the corpus's words in results/.
    # False becomes None, so that writing `publish: false` makes no run stale.
    publish: Annotated[bool | None, AfterValidator(lambda yes: yes or None)] = None


class Settings(Experiment):
    validation: Share
    corpus: Treebank | None = None
    everyday: Everyday | None = None
    network: TaggerNetwork
    training: TaggerTraining
    compared_rates: Rates | None = None  # in place of training's, for COMPARED


def without_words(metrics: dict[str, Any]) -> dict[str, Any]:
    """Remove the words that a tagger got wrong, and its vocabulary and weights."""
    return {name: value for name, value in metrics.items() if name not in ("errors", "shipped")}


def group_jobs(settings: Settings, baseline: str, taggers: Iterable[str]) -> Iterator[Job]:
    """The jobs of a baseline and of some taggers, which all train on the same sentences."""
    corpus = settings.corpus
    files = (corpus.train, corpus.test) if corpus else ()
    folder = OWN if corpus else ""
    data = {"validation": settings.validation, "corpus": corpus, "everyday": settings.everyday}
    yield Job("tagging", baseline, 0, "baseline", data, files, folder)
    for name in taggers:
        for seed in settings.all_seeds:
            arguments = {
                "variant": name.split("-")[0],
                "wide": "-wide" in name,
                "ship": name in SHIPPED and seed == settings.first_seed,
                **data,
                "network": settings.network,
                "training": settings.training,
            }
            yield Job("tagging", name, seed, "run", arguments, files, folder)


def comparison_settings(settings: Settings) -> Settings:
    """The settings of the COMPARED runs: no generated sentence, and their own learning rates."""
    everyday = settings.everyday
    if everyday:
        everyday = everyday.model_copy(update={"generated": 0})
    rates = settings.compared_rates or settings.training.learning_rate
    training = settings.training.model_copy(update={"learning_rate": rates})
    return settings.model_copy(update={"everyday": everyday, "training": training})


def jobs(settings: Settings) -> Iterator[Job]:
    yield from group_jobs(settings, "baseline", TAGGERS)
    yield from group_jobs(comparison_settings(settings), "baseline-real", COMPARED.values())
