"""The taggers that she trained with an earlier release, stored as today's reads them."""

from collections.abc import Container, Iterator
from pathlib import Path

from gru_lecture.experiments.tagging.plan import OWN
from gru_lecture.release.record import Release, source
from gru_lecture.store.files import digest
from gru_lecture.store.runs import Run, read_run, run_text

# Revision 1 covered several methods. A run with these marks used the last, which is revision 2.
MARKS = {"network": "stems", "everyday": "natural"}


def with_its_revision(run: Run) -> Run:
    marked = {section: mark for section, mark in MARKS.items() if section in run.settings}
    if run.revision > 1 or not all(run.settings[s].get(mark) for s, mark in marked.items()):
        return run
    new = run.model_copy(update={"revision": 2}, deep=True)
    for section, mark in marked.items():
        del new.settings[section][mark]
    new.fingerprint = digest([new.seed, new.settings, new.revision])
    return new


def her_taggers(
    root: Path, today: Release, replaced: Container[str]
) -> Iterator[tuple[str, bytes | None]]:
    """The files to write. Runs on her corpus had taken the place of ours, which come back."""
    for path in sorted(root.glob("results/tagging/*.json")):
        if (name := f"results/tagging/{path.name}") in replaced:
            continue
        new = with_its_revision(run := read_run(path))
        if run.corpus == "own":
            yield f"results/tagging/{OWN}/{path.name}", run_text(new).encode()
            yield name, source(name).read_bytes() if name in today.digests else None
        elif new != run:
            yield name, run_text(new).encode()
