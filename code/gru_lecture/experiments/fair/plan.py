"""The section `fair` of experiments.yml, and the runs that it calls for."""

from collections.abc import Iterator

from pydantic import model_validator

from gru_lecture.experiments.classification import Classification, Groups, Newsgroups
from gru_lecture.store.runs import Job
from gru_lecture.store.settings import OwnFile

REVISION = 1
CORPUS = "20 Newsgroups"
EPOCH_SECONDS = 0.45
READOUTS = ("last", "mean")


class Corpus(Newsgroups):
    """Newsgroups, or the lecturer's CSV file, which then takes their place."""

    newsgroups: Groups | None = None  # type: ignore[assignment]
    file: OwnFile | None = None
    text: str | None = None  # the names of its columns
    label: str | None = None

    @model_validator(mode="after")
    def has_a_source(self) -> "Corpus":
        if not (self.file or self.newsgroups):
            raise ValueError("needs `newsgroups`, or `file`, `text` and `label`")
        if (self.text or self.label) and not self.file:
            raise ValueError("`text` and `label` name the columns of a `file`, which is missing")
        return self


class Settings(Classification):
    corpus: Corpus


def jobs(settings: Settings) -> Iterator[Job]:
    shared = {"corpus": settings.corpus, "network": settings.network, "training": settings.training}
    files = (settings.corpus.file,) if settings.corpus.file else ()
    for seed in settings.all_seeds:
        yield Job("fair", "baselines", seed, "baselines", {"corpus": settings.corpus}, files)
        for variant in settings.variants:
            for readout in READOUTS:
                arguments = {"variant": variant, "readout": readout, **shared}
                yield Job("fair", f"{variant}-{readout}", seed, "run", arguments, files)
