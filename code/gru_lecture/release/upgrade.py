"""Bring a lecturer's folder to the installed release, and tell her what to do next.

A file has three versions: as her release shipped it (the base), hers, and today's (ours).
"""

from pathlib import Path

from gru_lecture.experiments.results import PLANS, Results
from gru_lecture.experiments.update import to_train, withhold_words
from gru_lecture.release import record
from gru_lecture.release.changelog import steps_since
from gru_lecture.release.plan import Plan
from gru_lecture.release.record import CHANGELOG, Release
from gru_lecture.release.writing import digest_of, undo_unfinished, write_changes
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import read_text
from gru_lecture.store.runs import read_run


def report_training(results: Results) -> None:
    reasons: dict[str, list[str]] = {}
    for job in (stale := results.stale()):
        path, why = results.path(job), "no run has its settings"
        if path.exists() and read_run(path).revision != PLANS[job.experiment].REVISION:
            why = "its method has changed"
        reasons.setdefault(f"{job.experiment} needs training, since {why}", []).append(job.name)
    for reason, names in reasons.items():
        print(f"{reason}: {', '.join(dict.fromkeys(names))}")
    print(to_train(stale) if stale else "Nothing needs training.")


def report_steps(root: Path, base: Release, today: Release, remarks: list[str]) -> None:
    for steps in steps_since(base.version, read_text(record.source(CHANGELOG))):
        print(f"\n{steps}")
    has_ours = digest_of(root / CHANGELOG) == today.digests[CHANGELOG]
    changelog = CHANGELOG if has_ours else record.source(CHANGELOG)
    print(f"\nAll that has changed since {base.version} is in {changelog}.\n")
    if remarks:
        print("In your folder:", *(f"- {remark}" for remark in remarks), "", sep="\n")


def bring_to(today: Release, root: Path, base: Release) -> None:
    base = undo_unfinished(root, base, today)
    record.refuse_conflicts(root)  # of an earlier upgrade, which a merge would take for her text
    plan = Plan(root, base, today)
    write_changes(root, plan.changes, base, today)
    report_steps(root, base, today, plan.remarks)


def upgrade(root: Path) -> None:
    if record.is_checkout(root):
        raise LectureError("This is a checkout, which upgrades with `git pull` or `git merge`.")
    base = record.release_of(root, today := record.shipped())
    if base != today:
        bring_to(today, root, base)
    print(f"This folder has the files of release {today.version}.")
    try:
        withhold_words(Results(root))
        report_training(Results(root))
    finally:
        record.refuse_conflicts(root)
    print("Next, run `gru-lecture render`.")
