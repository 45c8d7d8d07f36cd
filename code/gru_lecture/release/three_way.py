"""What every merge shares: choosing a value, matching renamed items, and ordering a list."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import TypeVar

T = TypeVar("T")

BASE, USER, UPSTREAM = range(3)  # positions in a list of the three versions
SIMILAR_ENOUGH = 0.5  # from this score on, a new item counts as an edit of a missing one


def pick(base: T, user: T, upstream: T) -> T:
    """Take the upstream value, unless the lecturer changed it."""
    if user == base:
        return upstream
    return user


def word_similarity(first: str, second: str) -> float:
    """The share of words that two texts have in common, from 0 to 1."""
    return SequenceMatcher(None, first.split(), second.split(), autojunk=False).ratio()


def index_by(items: Iterable[T], key_of: Callable[[T], str]) -> dict[str, T]:
    """Give each item a key of its own. Repeated keys become a, a′, a′′ and so on."""
    indexed: dict[str, T] = {}
    for item in items:
        key = key_of(item)
        while key in indexed:
            key += "′"
        indexed[key] = item
    return indexed


def restore_keys(
    base: Mapping[str, T], changed: Mapping[str, T], score: Callable[[T, T], float]
) -> dict[str, T]:
    """Return `changed`, with each renamed or reworded item under the key that it has in `base`.

    An item with a new key is paired with the missing item that scores highest against it.
    """
    candidates = []
    for old_key in base.keys() - changed.keys():
        for new_key in changed.keys() - base.keys():
            candidates.append((score(base[old_key], changed[new_key]), old_key, new_key))

    old_keys: dict[str, str] = {}  # by new key
    for similarity, old_key, new_key in sorted(candidates, reverse=True):
        is_paired = new_key in old_keys or old_key in old_keys.values()
        if similarity >= SIMILAR_ENOUGH and not is_paired:
            old_keys[new_key] = old_key
    return {old_keys.get(key, key): item for key, item in changed.items()}


def added_or_moved(base: Sequence[str], user: Sequence[str]) -> set[str]:
    """The keys that the lecturer added to a list, or moved inside it."""
    in_place: set[str] = set()
    for match in SequenceMatcher(None, base, user, autojunk=False).get_matching_blocks():
        in_place.update(user[match.b : match.b + match.size])
    return set(user) - in_place


def place_after(order: Sequence[str], guide: Sequence[str], keys: Container[str]) -> list[str]:
    """Return `order`, with each of `keys` right after the item that it follows in `guide`.

    >>> place_after(["b", "a"], ["a", "b", "mine"], {"mine"})
    ['b', 'mine', 'a']
    """
    placed = [key for key in order if key not in keys]
    position = 0
    for key in guide:
        if key in keys:
            placed.insert(position, key)
        if key in placed:
            position = placed.index(key) + 1
    return placed


def place_before(order: Sequence[str], guide: Sequence[str], keys: Container[str]) -> list[str]:
    """Return `order`, with each of `keys` right before the item that it precedes in `guide`."""
    backwards = place_after(order[::-1], guide[::-1], keys)
    return backwards[::-1]


def merge_order(base: Sequence[str], user: Sequence[str], upstream: Sequence[str]) -> list[str]:
    """All the keys of both sides: in the upstream order, but for those that the lecturer placed."""
    user_only = set(user) - set(upstream)
    return place_after(upstream, user, added_or_moved(base, user) | user_only)


def merge_lists(base: Sequence[str], user: Sequence[str], upstream: Sequence[str]) -> list[str]:
    """Keep what either side added, and drop what either side removed."""
    removed = set(base) - (set(user) & set(upstream))
    order = place_after(upstream, user, added_or_moved(base, user))
    return [key for key in order if key not in removed]
