"""Merge one slide: its title mark by mark, and its body paragraph by paragraph.

A box is merged only with the same box, so her words stay in the boxes where she typed them.
"""

from dataclasses import replace

from gru_lecture.release.lines import has_conflict, merge_lines
from gru_lecture.release.markdown import Block
from gru_lecture.release.slides import Slide
from gru_lecture.release.three_way import displaced, identify, keyed, likeness, pick, weave


class Clash(Exception):
    """She and we changed the same thing."""


def alike(old: Block, new: Block) -> float:
    if old.inner is None and new.inner is None:
        return likeness(old.text, new.text) + (old.text[:3] == new.text[:3] == "```")
    same_box = old.inner is not None and new.inner is not None and old.fence == new.fence
    return same_box * (1 + likeness(old.text, new.text))


def merge_block(base: Block, hers: Block, ours: Block) -> str:
    if ours.words in (base.words, hers.words):
        return hers.text
    if hers.words == base.words:
        return ours.text
    if hers.inner is not None:
        opening, *_, closing = ours.text.split("\n")
        inside = merge_blocks(base.inner or [], hers.inner, ours.inner or [])
        return "\n".join([opening, "\n\n".join(inside), closing])
    if hers.is_prose or has_conflict(lines := merge_lines(base.text, hers.text, ours.text)):
        raise Clash
    return lines.rstrip("\n")


def merge_blocks(*versions: list[Block]) -> list[str]:
    base, hers, ours = (keyed(blocks, lambda block: block.words) for blocks in versions)
    hers, ours = identify(base, hers, alike), identify(base, ours, alike)
    texts = {key: block.text for key, block in (ours | hers).items() if key not in base}
    for key, old in base.items():
        left = [side[key] for side in (hers, ours) if key in side]
        if len(left) == 2:
            texts[key] = merge_block(old, *left)
        elif not left or left[0].words != old.words:  # gone from both: rewritten, or made a cue
            raise Clash
    # Backwards, so that hers stays before what came next: a cue at the end, a remark above notes.
    order = weave([*ours][::-1], [*hers][::-1], displaced([*base], [*hers]))[::-1]
    return [texts[key] for key in order if key in texts]


def with_her_marks(base: Slide, hers: Slide, ours: Slide, heading: str) -> Slide:
    old, her, new = base.marks, hers.marks, ours.marks
    marks = {name: pick(old.get(name), her.get(name), new.get(name)) for name in new | her}
    return ours.retitled(heading, {name: mark for name, mark in marks.items() if mark})


def merge_slide(base: Slide, hers: Slide, ours: Slide) -> Slide:
    if ours.text == base.text:
        return hers
    if len({base.heading, hers.heading, ours.heading}) == 3:
        raise Clash
    merged = with_her_marks(base, hers, ours, pick(base.heading, hers.heading, ours.heading))
    if hers.words[1:] == base.words[1:]:
        return merged
    body = merge_blocks(base.body, hers.body, ours.body)
    return replace(merged, text="\n\n".join(filter(None, [merged.title, *body])))
