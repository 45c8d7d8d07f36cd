"""Merge one slide: its title mark by mark, and its body paragraph by paragraph.

A box is merged only with the same box, so her words stay in the boxes where she typed them. Where
she and we changed the same thing, `side` says whose version to take.
"""

import re
from dataclasses import replace

from gru_lecture.release.lines import has_conflict, merge_lines
from gru_lecture.release.three_way import displaced, identify, keyed, likeness, pick, weave
from gru_lecture.store.markdown import BY_LINES, ITEM, Block
from gru_lecture.store.slides import Slide

BASE, HERS, OURS = range(3)


class BothRemoved(Exception):
    """She may have made a cue of a paragraph that we moved, so no part of the body is merged."""


def alike(old: Block, new: Block) -> float:
    if old.inner is None and new.inner is None:
        return likeness(old.text, new.text) + (old.text[:3] == new.text[:3] == "```")
    same_box = old.inner is not None and new.inner is not None and old.fence == new.fence
    return same_box * (1 + likeness(old.text, new.text))


def merge_block(versions: list[Block], side: int) -> str:
    base, hers, ours = versions
    if ours.words in (base.words, hers.words):
        return hers.text
    if hers.words == base.words:
        return ours.text
    if hers.inner is not None:
        opening, *_, closing = ours.text.split("\n")
        inside = merge_blocks([box.inner or [] for box in versions], side)
        return "\n".join([opening, "\n\n".join(inside), closing])
    if all(BY_LINES.search(block.text) for block in versions):
        lines = merge_lines(base.text, hers.text, ours.text)
        return versions[side].text if has_conflict(lines) else lines.rstrip("\n")
    lists = [re.split(rf"\n(?={ITEM})", block.text) for block in versions]
    if all(len(items) > 1 and re.match(ITEM, items[0]) for items in lists):
        return "\n".join(merge_blocks([[Block(i, 0) for i in items] for items in lists], side))
    return versions[side].text


def merge_blocks(versions: list[list[Block]], side: int) -> list[str]:
    base, hers, ours = (keyed(blocks, lambda block: block.words) for blocks in versions)
    hers, ours = identify(base, hers, alike), identify(base, ours, alike)
    if base.keys() - hers.keys() - ours.keys():
        raise BothRemoved
    texts = {key: block.text for key, block in (ours | hers).items() if key not in base}
    for key in base.keys() & hers.keys() & ours.keys():
        texts[key] = merge_block([base[key], hers[key], ours[key]], side)
    removed = base.keys() - texts.keys()
    if any((hers | ours)[key].words != base[key].words for key in removed):  # and also edited
        return [block.text for block in versions[side]]
    # Backwards, so that hers stays before what came next: a cue at the end, a remark above notes.
    order = weave([*ours][::-1], [*hers][::-1], displaced([*base], [*hers]))[::-1]
    return [texts[key] for key in order if key in texts]


def merge_slide(versions: list[Slide], side: int) -> Slide:
    base, hers, ours = versions
    if ours.text == base.text:
        return hers
    headings = [slide.heading for slide in versions]
    heading = headings[side] if len(set(headings)) == 3 else pick(*headings)
    marks = {
        n: pick(*(slide.marks.get(n, "") for slide in versions)) for n in ours.marks | hers.marks
    }
    merged = ours.retitled(heading, {name: mark for name, mark in marks.items() if mark})
    if hers.words[1:] in (base.words[1:], ours.words[1:]):
        return merged
    try:
        body = merge_blocks([slide.body for slide in versions], side)
    except BothRemoved:
        body = [block.text for block in versions[side].body]
    return replace(merged, text="\n\n".join(filter(None, [merged.title, *body])))
