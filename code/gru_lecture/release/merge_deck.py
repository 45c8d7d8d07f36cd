"""Merge a deck slide by slide, whichever files hold them. A page is a deck of one file."""

from dataclasses import replace
from typing import NamedTuple

from gru_lecture.release.conflicts import format_conflict
from gru_lecture.release.merge_slide import merge_slide
from gru_lecture.release.slide_order import (
    arrange_slides,
    keys_in_deleted_blocks,
    keys_that_must_not_move,
)
from gru_lecture.release.slides import (
    BLOCK_TITLE,
    FILE_TOP,
    Deck,
    Slide,
    Texts,
    all_slides,
    join_slides,
    keys_in_shown_blocks,
    split_slides,
)
from gru_lecture.release.three_way import (
    BASE,
    UPSTREAM,
    USER,
    index_by,
    restore_keys,
    word_similarity,
)
from gru_lecture.store.markdown import HORIZONTAL_RULE


class Conflict(NamedTuple):
    """Three versions of a slide, for the lecturer to choose. None is a side that lacks it."""

    base: Slide | None
    user: Slide
    upstream: Slide | None


class MergedDeck(NamedTuple):
    texts: dict[str, str]  # a file that is not here is to be removed
    remarks: list[str]  # for the lecturer


def find_renamed_files(base: Texts, user: Texts) -> dict[str, str]:
    """The lecturer's name for each file. A renamed one is recognised by the ids of its slides."""

    def shared_ids(old_file: str, new_file: str) -> float:
        old_ids = {slide.id for slide in split_slides(old_file, base) if slide.id}
        new_ids = {slide.id for slide in split_slides(new_file, user) if slide.id}
        fewest = min(len(old_ids), len(new_ids))
        return len(old_ids & new_ids) / max(1, fewest)

    return restore_keys({file: file for file in base}, {file: file for file in user}, shared_ids)


def read_deck(texts: Texts, file_names: dict[str, str]) -> dict[str, Slide]:
    """The slides by key, each in the file that `file_names` gives for its own."""
    slides = []
    for slide in all_slides(texts):
        slides.append(replace(slide, file=file_names.get(slide.file, slide.file)))
    deck = index_by(slides, lambda slide: slide.key)

    # Of two slides with one id, the one that shows gets the plain key, and so is the one merged.
    in_shown_blocks = keys_in_shown_blocks(deck)
    shown_first = sorted(deck, key=lambda key: key not in in_shown_blocks or deck[key].is_hidden)
    old_keys = index_by(shown_first, lambda key: deck[key].key)
    new_keys = {old_key: new_key for new_key, old_key in old_keys.items()}
    return {new_keys[key]: slide for key, slide in deck.items()}


def slide_similarity(old: Slide, new: Slide) -> float:
    """Score how surely `new` is `old` under another id or title."""
    if not old.title or not new.title or old.level != new.level:
        return 0
    if not old.id:  # a page's section, known by its title alone
        return word_similarity(old.text, new.text)
    same_block = old.level == BLOCK_TITLE and old.file == new.file
    same_body = bool(old.body) and old.body_words == new.body_words
    if same_block or same_body or old.heading == new.heading:
        return 1 + word_similarity(old.text, new.text)
    return 0


def settle_dropped_slide(base: Slide, user: Slide) -> Slide | Conflict | None:
    """Decide what remains of a slide that the new release no longer has."""
    if user.id != base.id or not user.reads_like(base):
        if user.level == FILE_TOP:
            return user
        return Conflict(base, user, None)
    if user.level == BLOCK_TITLE and user.is_hidden:
        return user  # it also hides the slides that the lecturer added to its block
    return None


def settle_slide(
    base: Slide | None, user: Slide | None, upstream: Slide | None
) -> Slide | Conflict | None:
    """Decide what the three versions of a slide become. None means that it goes."""
    if base and user and upstream:
        versions = [base, user, upstream]
        user_side = merge_slide(versions, USER)
        upstream_side = merge_slide(versions, UPSTREAM)
        if user_side.text == upstream_side.text:
            return user_side
        return Conflict(merge_slide(versions, BASE), user_side, upstream_side)
    if user and upstream:  # the new release uses an id that the lecturer was using
        if user.reads_like(upstream):
            return user
        return Conflict(None, user, upstream.as_hidden() if user.is_hidden else upstream)
    if base and user:
        return settle_dropped_slide(base, user)
    if base:  # the lecturer deleted it
        return None
    return user or upstream  # one side added it


def hide_outcome(outcome: Slide | Conflict) -> Slide | Conflict:
    if isinstance(outcome, Slide):
        return outcome.as_hidden()
    base, user, upstream = outcome
    return Conflict(base and base.as_hidden(), user.as_hidden(), upstream and upstream.as_hidden())


def find_uncovered_slides(
    user: Deck, outcomes: dict[str, Slide | Conflict], layout: dict[str, list[str]]
) -> list[str]:
    """The slides that were in a hidden block, and would show now that the blocks have changed."""
    merged = {}
    for file, keys in layout.items():
        for key in keys:
            outcome = outcomes[key]
            slide = outcome.user if isinstance(outcome, Conflict) else outcome
            merged[key] = replace(slide, file=file)
    out_of_sight = user.keys() - keys_in_shown_blocks(user)
    uncovered = out_of_sight & keys_in_shown_blocks(merged)
    return [key for key in uncovered if user[key].title or HORIZONTAL_RULE.match(user[key].text)]


def format_outcome(outcome: Slide | Conflict) -> str:
    if isinstance(outcome, Slide):
        return outcome.text
    return format_conflict(*(slide.text if slide else "" for slide in outcome))


def restore_spacing(merged: dict[str, str], original: Texts, file_names: dict[str, str]) -> None:
    """Where a merged file has the same slides as the original, take the original to the letter."""
    for file, text in original.items():
        name = file_names.get(file, file)
        if merged.get(name) == join_slides(slide.text for slide in split_slides(file, original)):
            merged[name] = text


def describe_omitted_blocks(base: Deck, user: Deck, upstream: Deck) -> list[str]:
    """Tell the lecturer which slides were affected by a block that they hid or deleted."""

    def list_ids(keys: set[str]) -> str:
        return ", ".join(slide.id for key, slide in upstream.items() if key in keys and slide.id)

    remarks = []
    unmoved = list_ids(keys_that_must_not_move(base, user, upstream))
    if unmoved:
        remarks.append(
            "These slides stay where you had them, since the new release moves them to or from "
            f"a block that you leave out: {unmoved}."
        )
    left_out = list_ids(keys_in_deleted_blocks(base, user, upstream) - base.keys() - user.keys())
    if left_out:
        remarks.append(
            f"These slides are new, and left out with the block that you deleted: {left_out}."
        )
    return remarks


def merge_deck(base_texts: Texts, user_texts: Texts, upstream_texts: Texts) -> MergedDeck:
    file_names = find_renamed_files(base_texts, user_texts)
    base = read_deck(base_texts, file_names)
    user = restore_keys(base, read_deck(user_texts, {}), slide_similarity)
    upstream = restore_keys(base, read_deck(upstream_texts, file_names), slide_similarity)

    outcomes = {}
    wanted = upstream.keys() - keys_in_deleted_blocks(base, user, upstream)
    for key in user.keys() | wanted:
        outcome = settle_slide(base.get(key), user.get(key), upstream.get(key))
        if outcome is not None:
            outcomes[key] = outcome

    layout = arrange_slides(base, user, upstream, kept=set(outcomes))
    for key in find_uncovered_slides(user, outcomes, layout):
        outcomes[key] = hide_outcome(outcomes[key])

    texts = {}
    for file, keys in layout.items():
        texts[file] = join_slides(format_outcome(outcomes[key]) for key in keys)
    restore_spacing(texts, upstream_texts, file_names)
    restore_spacing(texts, user_texts, {})
    return MergedDeck(texts, describe_omitted_blocks(base, user, upstream))
