"""What the two classification experiments share: their settings, and the sentence on them."""

from typing import Annotated

from pydantic import Field

from gru_lecture.deck.spanish import listed, number, percent, short
from gru_lecture.store.settings import (
    Experiment,
    Network,
    Share,
    Size,
    Training,
    Variants,
    Whole,
    some_of,
)
from gru_lecture.store.yaml_file import Section

NEWSGROUPS = """
    alt.atheism comp.graphics comp.os.ms-windows.misc comp.sys.ibm.pc.hardware
    comp.sys.mac.hardware comp.windows.x misc.forsale rec.autos rec.motorcycles rec.sport.baseball
    rec.sport.hockey sci.crypt sci.electronics sci.med sci.space soc.religion.christian
    talk.politics.guns talk.politics.mideast talk.politics.misc talk.religion.misc
""".split()  # noqa: SIM905


Groups = Annotated[tuple[str, ...], some_of("newsgroup", NEWSGROUPS)]


class Newsgroups(Section):
    newsgroups: Groups
    vocabulary: Whole = Field(ge=1, le=500_000)
    length: Size
    validation: Share


class Classification(Experiment):
    variants: Variants
    corpus: Newsgroups
    network: Network
    training: Training


def recipe(experiment: Classification) -> str:
    corpus, network, training = experiment.corpus, experiment.network, experiment.training
    return (
        f"Usamos {number(corpus.vocabulary)} palabras, {corpus.length} tokens por texto, "
        f"un {percent(corpus.validation)} para validación, $d = {network.embedding}$, "
        f"$D_h = {network.hidden}$ y dropout {short(network.dropout)}. Entrenamos con Adam, tasa "
        f"{listed(map(short, training.learning_rate), 'o')}, lotes de {training.batch}, recorte "
        f"del gradiente a {short(training.clip)} y hasta {training.epochs} épocas."
    )
