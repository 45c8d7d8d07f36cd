"""Whether the notebooks are of her homework as it stands, and what to do when they are not.

Each notebook carries the trials that it was given out with, so they can be compared with hers.
"""

import difflib
import shlex
from collections import Counter
from pathlib import Path

from gru_lecture.homework.handout import Edition
from gru_lecture.homework.notebooks import File
from gru_lecture.homework.source import EARLIER, OURS, Homework, read_source
from gru_lecture.homework.trials import same_trial, tidied
from gru_lecture.store.errors import LectureError

MAX_LINES = 12  # of the changes that the terminal shows


def changed(homework: Homework, edition: Edition) -> list[str]:
    """The exercises whose results cannot be compared."""
    hers, theirs = homework.exercises, edition.trials
    same = {n for n in hers if n in theirs and same_trial(hers[n].trial, theirs[n])}
    return [number for number in dict.fromkeys([*hers, *theirs]) if number not in same]


def ids_of(homework: Homework, files: list[File]) -> set[str]:
    """The ids under which this homework was given out."""
    editions = (file.edition for file in files if file.edition)
    return {homework.id} | {edition.id for edition in editions if not changed(homework, edition)}


def source_of(root: Path, edition: Edition) -> Homework | None:
    """Her own copy, which `upgrade` kept, goes before ours: she may have mended a weight."""
    backups = sorted(root.glob(f"_backups/*/{OURS.as_posix()}"), reverse=True)
    for file in (root / OURS, *backups, *sorted(EARLIER.glob("*.txt"), reverse=True)):
        try:
            if not changed(homework := read_source(file), edition):
                return homework
        except LectureError:
            continue
    return None


def strangers(homework: Homework, files: list[File]) -> list[tuple[Edition, int]]:
    """The other homeworks among the files, the commonest first, each with its count."""
    ids = ids_of(homework, files)
    editions = [file.edition for file in files if file.edition and file.edition.id not in ids]
    by_id = {edition.id: edition for edition in editions}
    return [(by_id[code], n) for code, n in Counter(e.id for e in editions).most_common(3)]


def given_out(root: Path, homework: Homework, files: list[File]) -> Homework:
    """An upgrade may have replaced ours since most of the class got it."""
    if homework.file == root / OURS and (others := strangers(homework, files)):
        (edition, count), ids = others[0], ids_of(homework, files)
        if count > sum(bool(file.edition and file.edition.id in ids) for file in files):
            return source_of(root, edition) or homework
    return homework


def changes(homework: Homework, edition: Edition) -> list[str]:
    said = []
    for number in changed(homework, edition):
        if number not in edition.trials:
            said.append(f"Exercise {number} is not in them.")
        elif number not in homework.exercises:
            said.append(f"Exercise {number} is only in them. To withdraw one, set its WEIGHT to 0.")
        else:
            said.append(f"The trial of exercise {number} differs (- theirs, + yours):")
            old, new = tidied(edition.trials[number]), tidied(homework.exercises[number].trial)
            lines = difflib.unified_diff(old.split("\n"), new.split("\n"), n=0, lineterm="")
            said += [line for line in [*lines][2:] if not line.startswith("@@")]
    said = said[:MAX_LINES] + ["…"] * (len(said) > MAX_LINES)
    return ["  " + "".join(filter(str.isprintable, line[:200])) for line in said]


def report_editions(root: Path, homework: Homework, files: list[File]) -> list[str]:
    said = []
    for edition, count in strangers(homework, files):
        said.append(f"Notebooks that were not made from {homework.file} as it stands: {count}.")
        source = source_of(root, edition)
        if not source or set(edition.trials) - set(changed(homework, edition)):  # a near miss
            said += changes(homework, edition)
        if source:
            said.append(f"  To mark them, add --homework {shlex.quote(str(source.file))}")
        else:
            said.append("  To mark them, undo that change, or give their source with --homework.")
    return said
