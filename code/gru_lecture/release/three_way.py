"""Three versions of a value or of a list: as her release had it (the base), hers and ours."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import TypeVar

T = TypeVar("T")
ALIKE = 0.5  # the share of words from which a text counts as an edit of another


def pick(base: T, hers: T, ours: T) -> T:
    """Ours, unless she changed it."""
    return ours if hers == base else hers


def likeness(old: str, new: str) -> float:
    return SequenceMatcher(None, old.split(), new.split(), autojunk=False).ratio()


def identify(
    base: Mapping[str, T], side: Mapping[str, T], score: Callable[[T, T], float]
) -> dict[str, T]:
    """`side`, where an item with a new key takes the key of the lost item most like it."""
    lost, found = base.keys() - side.keys(), side.keys() - base.keys()
    pairs = [(score(base[old], side[new]), old, new) for old in lost for new in found]
    renamed: dict[str, str] = {}
    for alike, old, new in sorted(pairs, reverse=True):
        if alike >= ALIKE and new not in renamed and old not in renamed.values():
            renamed[new] = old
    return {renamed.get(key, key): item for key, item in side.items()}


def keyed(items: Iterable[T], key: Callable[[T], str]) -> dict[str, T]:
    """A key that is taken gets a prime."""
    found: dict[str, T] = {}
    for item in items:
        name = key(item)
        while name in found:
            name += "′"
        found[name] = item
    return found


def displaced(base: Sequence[str], hers: Sequence[str]) -> set[str]:
    """What she added or moved."""
    runs = SequenceMatcher(None, base, hers, autojunk=False).get_matching_blocks()
    return set(hers).difference(*(hers[run.b : run.b + run.size] for run in runs))


def weave(ours: Sequence[str], hers: Sequence[str], placed: Container[str]) -> list[str]:
    """Our order, but each of `placed` comes after the item that it follows in hers."""
    order, at = [key for key in ours if key not in placed], 0
    for key in hers:
        if key in placed:
            order.insert(at, key)
        if key in order:
            at = order.index(key) + 1
    return order


def merge_lists(base: Sequence[str], hers: Sequence[str], ours: Sequence[str]) -> list[str]:
    """With what either side added, and without what either removed."""
    order = weave(ours, hers, displaced(base, hers))
    return [key for key in order if key not in base or key in hers and key in ours]
