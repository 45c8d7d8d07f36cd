"""No word of the lecturer's corpus stays in results/, which git and the site publish."""

from pathlib import Path

from gru_lecture.experiments.results import Results
from gru_lecture.experiments.tagging.plan import without_words
from gru_lecture.store.files import digest, write_atomically
from gru_lecture.store.runs import read_run, write_run


def withhold(results: Results) -> None:
    """Of runs stored while she published them. Their scores stay current."""
    root, s = results.root, results.sections.get("tagging")
    if s and s.corpus and s.corpus.publish:
        return
    kept, found = Path("privado", "tagging"), False
    for path in root.glob("results/tagging/**/*.json"):
        run = read_run(path)
        if run.corpus == "own" and (scores := without_words(run.metrics)) != run.metrics:
            write_atomically(root / kept / f"{path.stem}-{run.checksum}.json", path.read_bytes())
            run.settings["corpus"].pop("publish", None)
            run.metrics, run.checksum, found = scores, digest(scores), True
            write_run(path, run)
    if found:
        print(
            f"results/tagging held words of your corpus. They are now in {kept} alone. "
            "If you have committed them, git's history keeps them until you rewrite it."
        )
