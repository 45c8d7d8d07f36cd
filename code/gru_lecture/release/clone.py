"""Upgrade a clone, in the middle of `git merge --no-commit`.

Git merges file by file and line by line, so it loses track of a slide that moves. Here the slides,
settings, figures and results are merged again as in any other folder, from the merge's three
commits. The result is staged in the place of git's, so `git commit` and `git merge --abort` work
as they always do. Every other file stays as git left it.
"""

import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from gru_lecture.experiments.results import Results
from gru_lecture.release import report
from gru_lecture.release.conflicts import START, keep_side
from gru_lecture.release.git import (
    ask_git,
    export_commit,
    git,
    mark_unmerged,
    read_status,
    update_index,
)
from gru_lecture.release.plan import Plan, plan_upgrade
from gru_lecture.release.record import (
    CHANGELOG,
    EXTENSION,
    OUTPUTS,
    SOURCES,
    Release,
    describe_release,
    digest_if_present,
    generated_files,
    list_files,
    refuse_conflicts,
)
from gru_lecture.release.writing import Changes, copy_files, start_backup, write_files
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import read_text, write_atomically

MERGE_COMMAND = "git merge --no-commit --no-ff upstream/main"
START_AGAIN = "Run `git merge --abort`, commit your files as you want them, and merge again."
# It goes in the merge's message, which git discards when the merge is committed or aborted.
DONE = "The slides, settings, figures and results were merged by `gru-lecture upgrade`."


def version_in(root: Path, commit: str) -> str:
    return tomllib.loads(git(root, "show", f"{commit}:pyproject.toml"))["project"]["version"]


def export_release(root: Path, commit: str, folder: Path) -> Release:
    export_commit(root, commit, folder)
    names = list_files(folder, SOURCES + OUTPUTS)
    return describe_release(version_in(root, commit), names, folder.joinpath)


def plan_merge(root: Path, scratch: Path) -> Plan:
    """Plan the upgrade of a copy of the lecturer's last commit."""
    base_commit = ask_git(root, "merge-base", "HEAD", "MERGE_HEAD")
    if not base_commit:
        raise LectureError(
            "git finds no commit that your branch shares with the release. If this clone is "
            "shallow, run `git merge --abort` and `git fetch --unshallow`, and merge again."
        )
    base = export_release(root, base_commit, scratch / "base")
    upstream = export_release(root, "MERGE_HEAD", scratch / "upstream")
    user_folder = export_commit(root, "HEAD", scratch / "user")
    try:
        refuse_conflicts(user_folder)
        return plan_upgrade(user_folder, base, upstream, (scratch / "upstream").joinpath)
    except LectureError as error:
        cause = str(error).replace(str(user_folder), ".")
        raise LectureError(f"{cause}\nThat is in your last commit. {START_AGAIN}") from error


def find_unwanted_runs(plan: Plan) -> list[str]:
    """The old release's runs that the new one lacks, and that a clone should not go on tracking.

    They stay only if the lecturer's own settings may call for them, and even then not if a new run
    has the same name in another case, since Windows and macOS cannot check out both.
    """

    def is_untouched(name: str) -> bool:
        return digest_if_present(plan.root / name) == plan.base.digests.get(name)

    has_own_settings = not is_untouched("experiments.yml")
    new_names = {name.lower() for name in plan.upstream.digests}
    unwanted = []
    for name in sorted(plan.base.digests.keys() - plan.upstream.digests.keys()):
        may_stay = has_own_settings and name.lower() not in new_names
        if name.startswith("results/") and is_untouched(name) and not may_stay:
            unwanted.append(name)
    return unwanted


def read_if_present(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def find_changes(root: Path, plan: Plan) -> dict[str, bytes | None]:
    """What to write over git's merge: the plan, and the lecturer's version of what it spares."""
    planned = plan.changes | dict.fromkeys(find_unwanted_runs(plan), None)
    changes = {}
    for name, content in planned.items():
        if content != read_if_present(plan.root / name):
            changes[name] = content

    status = read_status(root)
    changed_by_git = status.staged | status.unmerged
    user_files = list_files(plan.root, SOURCES + OUTPUTS)
    for name in sorted(changed_by_git & {*plan.base.digests, *plan.upstream.digests, *user_files}):
        changes.setdefault(name, read_if_present(plan.root / name))

    # Git merges no file that has uncommitted changes, so any from before the merge are in these.
    edited = (status.unstaged - changed_by_git) & changes.keys()
    uncommitted = [name for name in sorted(edited) if changes[name] != read_if_present(root / name)]
    if uncommitted:
        raise LectureError(
            f"{', '.join(uncommitted)}: you have changes that are not committed, and the upgrade "
            f"would write over them. {START_AGAIN}"
        )
    return changes


def stage_changes(root: Path, changes: Changes) -> None:
    removed = [name for name, content in changes.items() if content is None]
    update_index(root, "--force-remove", removed)
    update_index(root, "--add", [name for name in changes if name not in removed])
    for name, content in changes.items():
        if content and START.encode() in content:
            text = read_text(root / name)
            sides = [keep_side(side, text) for side in ("base", "user", "upstream")]
            mark_unmerged(root, name, *sides)


def remove_generated_files(root: Path, old_version: str) -> None:
    """Remove what old renders left in the extension and the new release lacks.

    Git no longer ignores that folder, so it would offer to commit them.
    """
    tracked = git(root, "ls-files", "--", EXTENSION).splitlines()
    for name in generated_files(old_version):
        if name not in tracked:
            (root / name).unlink(missing_ok=True)


def redo_merge(root: Path) -> None:
    with TemporaryDirectory() as scratch:
        plan = plan_merge(root, Path(scratch))
        changes = find_changes(root, plan)

        backup = start_backup(root)
        copy_files(changes, plan.root, backup)  # where `grade` looks for an earlier homework
        copy_files(changes, root, backup / "git-merge")  # it may hold conflicts resolved by hand
        print(f"A copy of each file that changes is in {backup}", flush=True)

        write_files(root, changes)
        stage_changes(root, changes)
    remove_generated_files(root, plan.base.version)

    report.report_changes(plan.changes)
    report.report_steps(plan.base.version, git(root, "show", f"MERGE_HEAD:{CHANGELOG}"))
    report.report_remarks(plan.remarks)


def finish_fast_forward(root: Path) -> None:
    """With no commit of the lecturer's, git takes the release whole unless given --no-ff."""
    last_action = ask_git(root, "reflog", "-1", "--format=%gs")
    if not last_action.endswith(": Fast-forward"):
        raise LectureError(
            "A clone is upgraded during a merge, and none is in progress. Commit your work, run "
            f"`git fetch upstream` and `{MERGE_COMMAND}`, and then run this again."
        )
    old_version = version_in(root, "HEAD@{1}")
    remove_generated_files(root, old_version)
    report.report_steps(old_version, read_text(root / CHANGELOG))
    print("You had no commits of your own, so git has done the whole upgrade.")


def upgrade_clone(root: Path) -> None:
    if not ask_git(root, "rev-parse", "--quiet", "--verify", "MERGE_HEAD"):
        finish_fast_forward(root)
        return

    message_file = root / git(root, "rev-parse", "--git-path", "MERGE_MSG")
    message = read_text(message_file)
    if DONE not in message:  # a second run must not undo the conflicts that were resolved since
        redo_merge(root)
        subject = message.partition("\n")[0]  # below it, git lists conflicts that are now gone
        write_atomically(message_file, f"{subject}\n\n{DONE}\n")

    unmerged = sorted(read_status(root).unmerged)
    if not any(name.startswith("code/") for name in unmerged):  # it decides which runs are stale
        report.report_training(Results(root))
    if unmerged:
        print("\nResolve the conflicts in these files, and `git add` each:", *unmerged, sep="\n  ")
    print("\nNext, run `make site` and look at the class. Then `git add --all` and `git commit`.")
    print("Until then, `git merge --abort` undoes the whole upgrade.")
    refuse_conflicts(root)
    if unmerged:
        raise LectureError("The merge still has conflicts.")
