"""Convert the taggers that the lecturer trained with a release before 3.0, so they stay current."""

from collections.abc import Container
from pathlib import Path

from gru_lecture.experiments.tagging.plan import OWN
from gru_lecture.release.record import Locate
from gru_lecture.store.files import digest
from gru_lecture.store.runs import Run, read_run, run_text

# Revision 1 had a switch in each of these sections. Its method with both on is now revision 2.
SWITCHES = {"network": "stems", "everyday": "natural"}


def update_revision(run: Run) -> Run:
    """Return the run as revision 2 if that is the method that made it, and otherwise as it is."""
    switches = {section: key for section, key in SWITCHES.items() if section in run.settings}
    all_on = all(run.settings[section].get(key) for section, key in switches.items())
    if run.revision > 1 or not all_on:
        return run
    updated = run.model_copy(update={"revision": 2}, deep=True)
    for section, key in switches.items():
        del updated.settings[section][key]
    updated.fingerprint = digest([updated.seed, updated.settings, updated.revision])
    return updated


def convert_taggers(
    root: Path, upstream_file: Locate, replaced: Container[str]
) -> dict[str, bytes | None]:
    """The files to write, and None for those to remove. `replaced` names runs to pass over."""
    changes: dict[str, bytes | None] = {}
    for path in sorted(root.glob("results/tagging/*.json")):
        name = f"results/tagging/{path.name}"
        if name in replaced:
            continue
        run = read_run(path)
        updated = update_revision(run)
        if run.corpus == "own":  # it had taken the place of a built-in run, which now comes back
            built_in = upstream_file(name)
            changes[name] = built_in.read_bytes() if built_in.exists() else None
            changes[f"results/tagging/{OWN}/{path.name}"] = run_text(updated).encode()
        elif updated != run:
            changes[name] = run_text(updated).encode()
    return changes
