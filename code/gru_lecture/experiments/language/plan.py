"""The section `language` of experiments.yml, and the runs that it calls for."""

from collections.abc import Iterator

from pydantic import Field

from gru_lecture.store.runs import Job
from gru_lecture.store.settings import Experiment, Network, Share, Training, Whole

REVISION = 1
CORPUS = "UD Spanish GSD r2.16"
EPOCH_SECONDS = 1.2
# What each predicts word t from.
READERS = (
    "forward",  # →h_{t-1}
    "cheating",  # [→h_{t-1} ; ←h_{t-1}], whose second half has read word t
    "apart",  # [→h_{t-1} ; ←h_{t+1}]
    "masked",  # [→h_t ; ←h_t], with word t hidden
)


class Settings(Experiment):
    vocabulary: Whole = Field(ge=2, le=20_000)
    validation: Share
    network: Network
    training: Training


def jobs(settings: Settings) -> Iterator[Job]:
    shared = {
        "vocabulary": settings.vocabulary,
        "validation": settings.validation,
        "network": settings.network,
        "training": settings.training,
    }
    for reader in READERS:
        for seed in settings.all_seeds:
            yield Job("language", reader, seed, "run", {"reader": reader, **shared})
