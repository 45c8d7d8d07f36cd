"""Bring a lecture to a new release, keeping the lecturer's work.

plan.py works out the changes, with the merge_*.py modules. A folder from `gru-lecture new` takes
the installed release, below. A clone takes the commit that git is merging, in clone.py.
"""

from pathlib import Path

from gru_lecture.experiments.results import Results
from gru_lecture.experiments.update import withhold_words
from gru_lecture.release import report
from gru_lecture.release.clone import upgrade_clone
from gru_lecture.release.plan import plan_upgrade
from gru_lecture.release.record import (
    CHANGELOG,
    Release,
    digest_if_present,
    generated_files,
    installed_file,
    installed_release,
    is_clone,
    refuse_conflicts,
    release_of_folder,
)
from gru_lecture.release.writing import undo_unfinished, write_to_folder
from gru_lecture.store.files import read_text


def include_generated_files(root: Path, base: Release) -> Release:
    """Count what old renders wrote as the old release's own, so that it is replaced or removed."""
    generated = {name: digest_if_present(root / name) for name in generated_files(base.version)}
    return base.model_copy(update={"digests": generated | base.digests})


def merge_release(root: Path, base: Release, upstream: Release) -> None:
    if base.merged:
        undo_unfinished(root, base, upstream)
        base = base.model_copy(update={"merged": {}})
    refuse_conflicts(root)  # the merge would take an earlier upgrade's markers for text
    base = include_generated_files(root, base)
    plan = plan_upgrade(root, base, upstream, installed_file)
    write_to_folder(root, plan.changes, base, upstream)

    report.report_changes(plan.changes)
    changelog = installed_file(CHANGELOG)
    is_in_folder = digest_if_present(root / CHANGELOG) == upstream.digests[CHANGELOG]
    changelog_path = CHANGELOG if is_in_folder else str(changelog)
    report.report_steps(base.version, read_text(changelog), changelog_path)
    report.report_remarks(plan.remarks)


def upgrade_folder(root: Path) -> None:
    base = release_of_folder(root)
    upstream = installed_release()
    if base != upstream:
        merge_release(root, base, upstream)
    print(f"This folder has the files of release {upstream.version}.")
    try:
        withhold_words(Results(root))
        report.report_training(Results(root))
    finally:
        refuse_conflicts(root)  # name them even if the settings have an error
    print("Next, run `gru-lecture render`.")


def upgrade(root: Path) -> None:
    if is_clone(root):
        upgrade_clone(root)
    else:
        upgrade_folder(root)
