"""The section `original` of experiments.yml, and the runs that it calls for."""

from collections.abc import Iterator

from gru_lecture.experiments.classification import Classification
from gru_lecture.store.runs import Job

REVISION = 1
CORPUS = "20 Newsgroups"
EPOCH_SECONDS = 0.8
Settings = Classification


def jobs(settings: Settings) -> Iterator[Job]:
    shared = {"corpus": settings.corpus, "network": settings.network, "training": settings.training}
    yield Job("original", "audit", 0, "audit", {"corpus": settings.corpus})
    yield Job("original", "same-tokens", 0, "same_tokens", {"corpus": settings.corpus})
    for variant in settings.variants:
        for seed in settings.all_seeds:
            yield Job("original", variant, seed, "run", {"variant": variant, **shared})
