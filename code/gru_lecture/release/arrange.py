"""Where each slide goes: our order, except for what she added, moved, hid or left out."""

from collections.abc import Mapping

from gru_lecture.release.three_way import displaced, weave
from gru_lecture.store.slides import Slide, in_sight

Deck = Mapping[str, Slide]  # by key, file after file


def keys_in(deck: Deck, file: str) -> list[str]:
    return [key for key, slide in deck.items() if slide.file == file]


def heads(deck: Deck) -> dict[str, str]:
    """For each slide, the title of its block, or else the top of its file."""
    found, head = {}, ""
    for key, slide in deck.items():
        found[key] = head = key if slide.level < 2 else head
    return found


def homeless(base: Deck, hers: Deck, ours: Deck) -> set[str]:
    """The slides that we put in a block or a file that she deleted."""
    was = heads(base)
    left = {was[key] for key in base if key in hers and hers[key].file == base[key].file}
    return {
        key
        for key, head in heads(ours).items()
        if any(place in base and place not in left for place in (head, ours[key].file))
    }


def held_back(base: Deck, hers: Deck, ours: Deck) -> set[str]:
    """Those that we would move into a block that she does without, or out of one."""
    seen, gone, held = in_sight(hers), homeless(base, hers, ours), set()
    for key, head in heads(ours).items():
        place = head if head in hers and head != key else ours[key].file
        would_show = place in seen or place not in hers
        moves = key in base and (base[key].file, heads(base)[key]) != (ours[key].file, head)
        if key in hers and (key in gone or moves and would_show != (key in seen)):
            held.add(key)
    return held


def arrange(base: Deck, hers: Deck, ours: Deck, kept: set[str]) -> dict[str, list[str]]:
    """The keys in each file, of those in `kept`."""
    files = [*dict.fromkeys(deck[key].file for deck in (ours, hers) for key in deck)]
    her_order = [key for file in files for key in [file, *keys_in(hers, file)[1:]]]
    our_order = [key for file in files for key in [file, *keys_in(ours, file)[1:]]]
    placed = held_back(base, hers, ours) | hers.keys() - ours.keys()
    for file in files:
        placed |= displaced(keys_in(base, file), keys_in(hers, file))
    placed.difference_update(files)

    # A block of her own stays between ours: after a slide that moved, it would split another.
    tops = {key for key in her_order if key in files or hers[key].level == 1}
    her_blocks = {key for key, head in heads(hers).items() if head in tops & placed}
    order = weave(
        [key for key in our_order if key not in her_blocks],
        [key for key in her_order if key not in her_blocks],
        placed,
    )
    between = [key for key in her_order if key in tops | her_blocks]
    order = weave(order[::-1], between[::-1], her_blocks)[::-1]

    layout: dict[str, list[str]] = {}
    for key in order:
        if key in files:
            layout[key] = here = []
        if key in kept:
            here.append(key)
    return {file: keys for file, keys in layout.items() if keys}
