"""Tell the lecturer what an upgrade did, and what is left to do."""

from collections import Counter

from gru_lecture.experiments.results import PLANS, Results
from gru_lecture.experiments.update import describe_code_changes, to_train
from gru_lecture.release.record import CHANGELOG, EXTENSION, parse_version
from gru_lecture.release.writing import Changes
from gru_lecture.store.markdown import parse
from gru_lecture.store.runs import Job, read_run

STEPS_TITLE = "### What you must do"


def report_changes(changes: Changes) -> None:
    """Name each file, but only count the runs and the extension's files."""
    counts: Counter[str] = Counter()
    for name, content in changes.items():
        if name.startswith("results/"):
            counts["results/. Every score that you trained is kept"] += 1
        elif name.startswith(EXTENSION):
            counts[EXTENSION] += 1
        elif content is None:
            print("removed ", name)
        else:
            print("updated ", name)
    for folder, count in counts.items():
        print(f"updated  {count} files in {folder}")


def steps_since(version: str, changelog: str) -> list[str]:
    """What the changelog asks of the lecturer for each later release, the oldest first."""
    steps: dict[str, list[str]] = {}  # the paragraphs, by release
    release = ""
    in_steps = False
    for block in parse(CHANGELOG, changelog):
        if block.text.startswith("## "):
            release = block.text.split()[1]
        if block.text.startswith("#"):
            in_steps = block.text.startswith(STEPS_TITLE)
        if in_steps and parse_version(release) > parse_version(version):
            steps.setdefault(release, []).append(block.text.removeprefix(STEPS_TITLE))

    texts = []
    for release in sorted(steps, key=parse_version):
        paragraphs = "\n\n".join(steps[release]).strip()
        texts.append(f"Release {release} asks this of you:\n{paragraphs}")
    return texts


def report_steps(version: str, changelog: str, changelog_path: str = CHANGELOG) -> None:
    for steps in steps_since(version, changelog):
        print(f"\n{steps}")
    print(f"\nAll that has changed since {version} is in {changelog_path}.\n")


def report_remarks(remarks: list[str]) -> None:
    if not remarks:
        return
    print("In your folder:")
    for remark in remarks:
        print(f"- {remark}")
    print()


def explain_stale(results: Results, job: Job) -> str:
    path = results.path(job)
    if path.exists() and read_run(path).revision != PLANS[job.experiment].REVISION:
        return f"{job.experiment} needs training, since its method has changed"
    return f"{job.experiment} needs training, since no run has its settings"


def report_training(results: Results) -> None:
    stale = results.stale()
    if not stale:
        print("Nothing needs training.")
        return

    untrained = [job for job in stale if not results.changed_code(job)]
    names_by_reason: dict[str, list[str]] = {}
    for job in untrained:
        names_by_reason.setdefault(explain_stale(results, job), []).append(job.name)
    for reason, names in names_by_reason.items():
        print(f"{reason}: {', '.join(dict.fromkeys(names))}")
    if untrained:
        print(to_train(untrained))
    if len(untrained) < len(stale):
        print(describe_code_changes(results))
