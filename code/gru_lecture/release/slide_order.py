"""Decide which file holds each slide after an upgrade, and in what order.

The new release's order holds, with two exceptions. A slide that the lecturer added or moved still
follows the slide that it followed. And no slide enters or leaves a block that the lecturer hid,
deleted or stopped including, since that would hide it or show it.
"""

from gru_lecture.release.slides import BLOCK_TITLE, FILE_TOP, Deck, keys_in_shown_blocks
from gru_lecture.release.three_way import added_or_moved, place_after, place_before


def keys_in_file(deck: Deck, file: str) -> list[str]:
    return [key for key, slide in deck.items() if slide.file == file]


def find_blocks(deck: Deck) -> dict[str, str]:
    """For each slide, the key of its block: that of the title above it, or of its file's top."""
    block_of = {}
    current_block = ""
    for key, slide in deck.items():
        if slide.level in (FILE_TOP, BLOCK_TITLE):
            current_block = key
        block_of[key] = current_block
    return block_of


def keys_in_deleted_blocks(base: Deck, user: Deck, upstream: Deck) -> set[str]:
    """The slides that the new release puts in a block or a file that the lecturer deleted."""
    surviving_blocks = set()
    for key, block in find_blocks(base).items():
        if key in user and user[key].file == base[key].file:
            surviving_blocks.add(block)
    # Only the keys of blocks and of files are looked up in it. A file's key is its name.
    deleted = base.keys() - surviving_blocks

    return {
        key
        for key, block in find_blocks(upstream).items()
        if block in deleted or upstream[key].file in deleted
    }


def keys_that_must_not_move(base: Deck, user: Deck, upstream: Deck) -> set[str]:
    """The slides that the new release moves into or out of a block that the lecturer omits."""
    shown = keys_in_shown_blocks(user)
    base_blocks = find_blocks(base)
    must_stay = keys_in_deleted_blocks(base, user, upstream) & user.keys()
    for key, block in find_blocks(upstream).items():
        if key not in base or key not in user:
            continue
        file = upstream[key].file
        if file == base[key].file and block == base_blocks[key]:
            continue  # it does not move
        # It would show if its new block does. If it is that block's title, or the lecturer has no
        # such block, its new file decides; and a file that the lecturer does not have yet shows.
        destination = block if block in user and block != key else file
        would_show = destination in shown or destination not in user
        if would_show != (key in shown):
            must_stay.add(key)
    return must_stay


def keys_placed_by_user(base: Deck, user: Deck, upstream: Deck, files: list[str]) -> set[str]:
    """The slides whose place is taken from the lecturer's deck."""
    keys = keys_that_must_not_move(base, user, upstream)
    keys |= user.keys() - upstream.keys()
    for file in files:
        keys |= added_or_moved(keys_in_file(base, file), keys_in_file(user, file))
    return keys - set(files)


def flatten(deck: Deck, files: list[str]) -> list[str]:
    """One list for the whole deck: each file's name, and then the keys of its slides."""
    keys = []
    for file in files:
        keys.append(file)  # it is also the key of what comes before the file's first title
        keys += [key for key in keys_in_file(deck, file) if key != file]
    return keys


def arrange_slides(base: Deck, user: Deck, upstream: Deck, kept: set[str]) -> dict[str, list[str]]:
    """The keys of the slides in each file, in order. Only those in `kept` are listed."""
    files = list(dict.fromkeys(slide.file for slide in [*upstream.values(), *user.values()]))
    user_order = flatten(user, files)
    upstream_order = flatten(upstream, files)
    placed_by_user = keys_placed_by_user(base, user, upstream, files)

    # A whole block of the lecturer's goes between two blocks. If it followed a slide that moves,
    # it would split that slide's new block in two. So it is left out at first.
    in_user_blocks = {key for key, block in find_blocks(user).items() if block in placed_by_user}
    order = place_after(
        [key for key in upstream_order if key not in in_user_blocks],
        [key for key in user_order if key not in in_user_blocks],
        placed_by_user,
    )
    outline = [
        key
        for key in user_order
        if key in files or key in in_user_blocks or user[key].level == BLOCK_TITLE
    ]
    order = place_before(order, outline, in_user_blocks)

    layout: dict[str, list[str]] = {}
    current_file = ""
    for key in order:
        if key in files:
            current_file = key
        if key in kept:
            layout.setdefault(current_file, []).append(key)
    return layout
