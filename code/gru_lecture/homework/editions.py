"""Tell whether the notebooks were made from the homework as it stands, and what to do if not.

Each notebook carries the trials and the names of the questions that it was given out with.
"""

import difflib
import shlex
from collections import defaultdict
from pathlib import Path

from gru_lecture.homework.handout import Edition
from gru_lecture.homework.notebooks import File
from gru_lecture.homework.problems import Problem
from gru_lecture.homework.source import BUILT_IN, EARLIER, Homework, read_source
from gru_lecture.homework.trials import reformat, same_trial
from gru_lecture.store.errors import LectureError

MAX_LINES = 12  # of the changes that the terminal shows
MAX_EDITIONS = 3  # that it reports


def changed_exercises(homework: Homework, edition: Edition) -> list[str]:
    """Return the exercises whose results cannot be compared."""
    changed = []
    for number, exercise in homework.exercises.items():
        if number not in edition.trials or not same_trial(exercise.trial, edition.trials[number]):
            changed.append(number)
    return changed + [number for number in edition.trials if number not in homework.exercises]


def changed_questions(homework: Homework, edition: Edition) -> list[str]:
    """Return the questions that count and were never asked, and those that were asked and went."""
    if edition.questions is None:
        return []
    counting = [key for key, question in homework.questions.items() if question.weight]
    added = [key for key in counting if key not in edition.questions]
    return added + [key for key in edition.questions if key not in homework.questions]


def is_edition_of(homework: Homework, edition: Edition) -> bool:
    return not changed_exercises(homework, edition) and not changed_questions(homework, edition)


def accepted_ids(homework: Homework, files: list[File]) -> set[str]:
    """Return the ids under which this homework was given out.

    They vouch for a notebook whose student deleted or changed the cell that holds its edition.
    """
    editions = [file.edition for file in files if file.edition]
    # An id says nothing of the questions, so the homework's own may be that of another edition.
    doubtful = {edition.id for edition in editions if changed_questions(homework, edition)}
    matching = {edition.id for edition in editions if is_edition_of(homework, edition)}
    return matching | ({homework.id} - doubtful)


def is_accepted(homework: Homework, edition: Edition, ids: set[str]) -> bool:
    return edition.id in ids and not changed_questions(homework, edition)


def keep_own_records(homework: Homework, file: File, ids: set[str]) -> File:
    """Return the file without anything that belongs to another homework."""
    if file.edition and changed_questions(homework, file.edition):
        return File(file.path, file.problem)
    records = [record for record in file.records if record.homework in ids]
    if records or (file.edition and file.edition.id in ids):
        return file._replace(problem=Problem.NEVER_RUN, records=records)
    return File(file.path, file.problem)


def find_source(root: Path, edition: Edition) -> Homework | None:
    """Find the built-in homework, of this release or an earlier one, that an edition comes from.

    The copies that `upgrade` kept go first, since the lecturer may have mended a weight in them.
    """
    backups = sorted(root.glob(f"_backups/*/{BUILT_IN.as_posix()}"), reverse=True)
    released = sorted(EARLIER.glob("*.txt"), reverse=True)
    for file in (root / BUILT_IN, *backups, *released):
        try:
            homework = read_source(file)
        except LectureError:
            continue
        if is_edition_of(homework, edition):
            return homework
    return None


def other_editions(homework: Homework, files: list[File]) -> list[tuple[Edition, int]]:
    """Return the other homeworks among the files, the commonest first, each with its count."""
    ids = accepted_ids(homework, files)
    groups = defaultdict(list)
    for file in files:
        if file.edition and not is_accepted(homework, file.edition, ids):
            groups[file.edition.id, file.edition.questions].append(file.edition)
    commonest = sorted(groups.values(), key=len, reverse=True)[:MAX_EDITIONS]
    return [(group[-1], len(group)) for group in commonest]


def find_given_out(root: Path, homework: Homework, files: list[File]) -> Homework:
    """Return what most of the class got: an upgrade may have replaced the built-in homework."""
    others = other_editions(homework, files)
    if homework.file != root / BUILT_IN or not others:
        return homework
    edition, count = others[0]
    ids = accepted_ids(homework, files)
    current = [file for file in files if file.edition and is_accepted(homework, file.edition, ids)]
    if count <= len(current):
        return homework
    return find_source(root, edition) or homework


def diff_trials(handed_in: str, current: str) -> list[str]:
    old = reformat(handed_in).split("\n")
    new = reformat(current).split("\n")
    lines = list(difflib.unified_diff(old, new, n=0, lineterm=""))
    return [line for line in lines[2:] if not line.startswith("@@")]  # without its headers


def describe_changes(homework: Homework, edition: Edition) -> list[str]:
    withdraw = "To withdraw one, set its WEIGHT to 0."
    lines = []
    for number in changed_exercises(homework, edition):
        if number not in edition.trials:
            lines.append(f"Exercise {number} is not in them.")
        elif number not in homework.exercises:
            lines.append(f"Exercise {number} is only in them. {withdraw}")
        else:
            lines.append(f"The trial of exercise {number} differs (- given out, + now):")
            lines += diff_trials(edition.trials[number], homework.exercises[number].trial)
    for key in changed_questions(homework, edition):
        if key in homework.questions:
            lines.append(f"Question {key} is not in them.")
        else:
            lines.append(f"Question {key} is only in them. {withdraw}")
    if len(lines) > MAX_LINES:
        lines[MAX_LINES:] = ["…"]
    # Some of this text comes from students' files.
    return ["  " + "".join(filter(str.isprintable, line[:200])) for line in lines]


def report_editions(root: Path, homework: Homework, files: list[File]) -> list[str]:
    lines = []
    for edition, count in other_editions(homework, files):
        lines.append(f"Notebooks that were not made from {homework.file} as it stands: {count}.")
        source = find_source(root, edition)
        shares_an_exercise = set(edition.trials) - set(changed_exercises(homework, edition))
        if shares_an_exercise or not source:
            lines += describe_changes(homework, edition)
        if source:
            lines.append(f"  To mark them, add --homework {shlex.quote(str(source.file))}")
        else:
            lines.append("  To mark them, undo that change, or give their source with --homework.")
    return lines
