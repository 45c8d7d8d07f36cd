"""Keep the words of the lecturer's corpus out of results/, which git and the site publish."""

from pathlib import Path

from gru_lecture.experiments.results import Results
from gru_lecture.experiments.tagging.plan import without_words
from gru_lecture.store.files import digest, write_atomically
from gru_lecture.store.runs import read_run, write_run

PRIVATE = Path("privado", "tagging")


def withhold(results: Results) -> None:
    """Remove the words from runs that were stored with `publish: true`, once that is unset.

    The whole runs are first copied to privado/. Their scores stay current.
    """
    settings = results.sections.get("tagging")
    if settings and settings.corpus and settings.corpus.publish:
        return
    found = False
    for path in results.root.glob("results/tagging/**/*.json"):
        run = read_run(path)
        scores = without_words(run.metrics)
        if run.corpus != "own" or scores == run.metrics:
            continue
        copy = results.root / PRIVATE / f"{path.stem}-{run.checksum}.json"
        write_atomically(copy, path.read_bytes())
        run.settings["corpus"].pop("publish", None)
        run.metrics = scores
        run.checksum = digest(scores)
        write_run(path, run)
        found = True
    if found:
        print(
            f"results/tagging held words of your corpus. They are now in {PRIVATE} alone. "
            "If you have committed them, git's history keeps them until you rewrite it."
        )
