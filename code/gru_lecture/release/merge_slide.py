"""Merge one slide: its title mark by mark, and its body paragraph by paragraph.

A slide is merged three times, once for each side. Where the lecturer and the new release changed
the same paragraph, each merge takes that side's version. If the lecturer's result and the
release's then differ, the three results are written as a conflict.

A box is merged only with the same kind of box, so the lecturer's words stay in the boxes where
they were typed. Here a block is a paragraph, a listing or a box, as in store/markdown.py.
"""

import re
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from gru_lecture.release.conflicts import has_conflict
from gru_lecture.release.merge_lines import merge_lines
from gru_lecture.release.slides import Slide
from gru_lecture.release.three_way import (
    BASE,
    UPSTREAM,
    USER,
    added_or_moved,
    index_by,
    pick,
    place_before,
    restore_keys,
    word_similarity,
)
from gru_lecture.store.markdown import BY_LINES, ITEM, Block

ATTRIBUTE = re.compile(r"""[\w-]+=(?:"[^"]*"|'[^']*'|\S*)""")

Blocks = dict[str, Block]  # by key: the words of the block, or of its version in the base


class CueAtRisk(Exception):
    """Merging this body could show students words that the lecturer keeps in a cue."""


def has_cue(block: Block) -> bool:
    return bool(re.search(r"\bcue\b", block.text))


def box_classes(box: Block) -> list[str]:
    """What kind of box it is, such as `notes` or `cue`, whatever its attributes."""
    return ATTRIBUTE.sub("", box.fence).split()


def block_similarity(old: Block, new: Block) -> float:
    """Score how surely `new` is an edit of `old`. Two listings or two equal boxes always may be."""
    similarity = word_similarity(old.text, new.text)
    if old.inner is None and new.inner is None:
        are_listings = old.text.startswith("```") and new.text.startswith("```")
        return similarity + 1 if are_listings else similarity
    if old.inner is None or new.inner is None or box_classes(old) != box_classes(new):
        return 0
    return similarity + 1 if old.fence == new.fence else similarity


def list_items(block: Block) -> list[Block]:
    """The items of a list, or none if the block is not a list of several."""
    items = re.split(rf"\n(?={ITEM})", block.text)
    if len(items) < 2 or not re.match(ITEM, items[0]):
        return []
    return [Block(item, 0) for item in items]


def find_disputed(base: Blocks, user: Blocks, upstream: Blocks) -> set[str]:
    """The blocks that one side removed and the other edited or removed too."""

    def is_untouched(key: str, side: Blocks) -> bool:
        return key in side and side[key].words == base[key].words

    removed = base.keys() - (user.keys() & upstream.keys())
    return {key for key in removed if not (is_untouched(key, user) or is_untouched(key, upstream))}


def find_rewrites(base: Blocks, side: Blocks) -> list[tuple[list[str], list[str]]]:
    """Each stretch of blocks that a side replaced: the keys that were there, and the new ones."""
    old_keys, new_keys = list(base), list(side)
    changes = SequenceMatcher(None, old_keys, new_keys, autojunk=False).get_opcodes()
    return [
        (old_keys[old_start:old_end], new_keys[new_start:new_end])
        for kind, old_start, old_end, new_start, new_end in changes
        if kind == "replace"
    ]


def find_replacements(base: Blocks, user: Blocks, upstream: Blocks, disputed: set[str]) -> set[str]:
    """The new blocks that one side wrote in the place of a disputed one."""
    replacements = set()
    for old_keys, new_keys in find_rewrites(base, user):
        if disputed.intersection(old_keys):
            replacements |= set(new_keys) - upstream.keys()
    for old_keys, new_keys in find_rewrites(base, upstream):
        # Only one for one: of a longer rewrite, the lecturer gets all, whichever side is kept.
        if len(old_keys) == len(new_keys) == 1 and old_keys[0] in disputed:
            replacements |= set(new_keys) - user.keys()
    return replacements - base.keys()


@dataclass
class BodyMerge:
    side: int  # whose version to take of what both changed: BASE, USER or UPSTREAM
    cues_changed: bool  # whether the lecturer added or edited a cue on this slide

    def merge_block(self, versions: list[Block]) -> str:
        base, user, upstream = versions
        if upstream.words in (base.words, user.words):
            return user.text
        if user.words == base.words:
            return upstream.text
        if user.inner is not None:
            return self.merge_box(versions)
        if all(BY_LINES.search(block.text) for block in versions):
            merged = merge_lines(base.text, user.text, upstream.text)
            if not has_conflict(merged):
                return merged.rstrip("\n")
        elif all(list_items(block) for block in versions):
            return "\n".join(self.merge_blocks([list_items(block) for block in versions]))
        return versions[self.side].text

    def merge_box(self, versions: list[Block]) -> str:
        fences = [box.fence for box in versions]
        if len(set(fences)) == 3:
            outer = versions[self.side]
        elif fences[USER] == fences[BASE]:
            outer = versions[UPSTREAM]
        else:
            outer = versions[USER]
        opening, *_, closing = outer.text.split("\n")
        inside = self.merge_blocks([box.inner or [] for box in versions])
        return "\n".join([opening, "\n\n".join(inside), closing])

    def merge_blocks(self, versions: list[list[Block]]) -> list[str]:
        """The text of each block of a body, a box or a list."""
        base, user, upstream = (index_by(blocks, lambda block: block.words) for blocks in versions)
        user = restore_keys(base, user, block_similarity)
        upstream = restore_keys(base, upstream, block_similarity)

        disputed = find_disputed(base, user, upstream)
        for key in disputed:
            # The lecturer may have moved it into a cue, or the release may have opened its cue.
            if self.cues_changed and (key not in user or has_cue(user[key])):
                raise CueAtRisk
        disputed |= find_replacements(base, user, upstream, disputed)

        # Before what came next, so that a cue stays at the end and a remark above the notes.
        placed_by_user = added_or_moved(list(base), list(user)) | (disputed - upstream.keys())
        order = place_before(list(upstream), list(user), placed_by_user)
        order = place_before(order, list(base), disputed - set(order))

        this_side = {BASE: base, USER: user, UPSTREAM: upstream}[self.side]
        texts = []
        for key in order:
            if key in disputed:
                if key in this_side:
                    texts.append(this_side[key].text)
            elif key not in base:
                texts.append((upstream | user)[key].text)
            elif key in user and key in upstream:
                texts.append(self.merge_block([base[key], user[key], upstream[key]]))
        return texts


def merge_body(versions: list[Slide], side: int) -> list[str]:
    base_cues = [block.words for block in versions[BASE].body if has_cue(block)]
    user_cues = [block.words for block in versions[USER].body if has_cue(block)]
    merge = BodyMerge(side, cues_changed=user_cues != base_cues)
    try:
        return merge.merge_blocks([slide.body for slide in versions])
    except CueAtRisk:
        return [block.text for block in versions[side].body]


def merge_marks(base: Slide, user: Slide, upstream: Slide) -> dict[str, str]:
    """The lecturer's mark wins, so marks never conflict."""
    marks = {}
    for name in upstream.marks | user.marks:
        mark = pick(base.marks.get(name), user.marks.get(name), upstream.marks.get(name))
        if mark:
            marks[name] = mark
    return marks


def merge_slide(versions: list[Slide], side: int) -> Slide:
    """Merge the three versions of a slide, taking that of `side` wherever they conflict."""
    base, user, upstream = versions
    if upstream.text == base.text:
        return user

    headings = [slide.heading for slide in versions]
    all_differ = len(set(headings)) == 3
    heading = headings[side] if all_differ else pick(*headings)
    merged = upstream.with_title(heading, merge_marks(base, user, upstream))
    if user.body_words in (base.body_words, upstream.body_words):
        return merged

    parts = [merged.title, *merge_body(versions, side)]
    return replace(merged, text="\n\n".join(part for part in parts if part))
