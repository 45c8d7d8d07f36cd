"""Merge a deck slide by slide, whichever files hold them. A page is a deck of one file."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from gru_lecture.release.arrange import Deck, arrange, held_back, homeless
from gru_lecture.release.lines import conflict
from gru_lecture.release.merge_slide import BASE, HERS, OURS, merge_slide
from gru_lecture.release.three_way import identify, keyed, likeness
from gru_lecture.store.slides import RULE, Slide, cut, in_sight, join

Texts = Mapping[str, str]  # by file
Outcome = list[Slide | None]  # no slide, one, or the three sides of a conflict


class Merged(NamedTuple):
    texts: dict[str, str]  # a file that is not here goes
    remarks: list[str]


def read_deck(texts: Texts, names: Texts) -> dict[str, Slide]:
    """`names` are hers for the files that she renamed."""
    slides = [replace(s, file=names.get(file, file)) for file in texts for s in cut(file, texts)]
    as_typed = keyed(slides, lambda slide: slide.key)
    seen = in_sight(as_typed)
    # Of two slides with one id, the one that shows is the one to bring up to date.
    first = sorted(as_typed, key=lambda key: key not in seen or as_typed[key].hidden)
    keys = {old: new for new, old in keyed(first, lambda key: as_typed[key].key).items()}
    return {keys[key]: slide for key, slide in as_typed.items()}


def renamed_files(base: Texts, hers: Texts) -> dict[str, str]:
    def ids(texts: Texts) -> dict[str, tuple[str, set[str]]]:
        return {file: (file, {slide.id for slide in cut(file, texts)} - {""}) for file in texts}

    def shared(old: tuple[str, set[str]], new: tuple[str, set[str]]) -> float:
        return len(old[1] & new[1]) / max(1, min(len(old[1]), len(new[1])))

    return {old: new for old, (new, _) in identify(ids(base), ids(hers), shared).items()}


def alike(old: Slide, new: Slide) -> float:
    """Whether it is the same slide under another key."""
    if not (old.title and new.title and old.level == new.level):
        return 0
    if not old.id:  # a page's section, known by its title alone
        return likeness(old.text, new.text)
    same_block = old.level == 1 and old.file == new.file
    same_part = old.heading == new.heading or bool(old.body) and old.words[1:] == new.words[1:]
    return (same_block or same_part) * (1 + likeness(old.text, new.text))


def outcome(base: Slide | None, hers: Slide | None, ours: Slide | None) -> Outcome:
    if base and hers and ours:
        sides = [merge_slide([base, hers, ours], side) for side in (BASE, HERS, OURS)]
        return [sides[HERS]] if sides[HERS].text == sides[OURS].text else [*sides]
    if hers and ours:  # we now use an id of hers
        ours = ours.hide() if hers.hidden else ours
        return [hers] if hers.words == ours.words else [None, hers, ours]
    if not base:
        return [hers or ours]
    if not hers:  # she deleted it
        return []
    if (hers.id, hers.words) != (base.id, base.words):  # we dropped what she had edited
        return [base, hers, None] if hers.level else [hers]
    return [hers] if hers.level == 1 and hers.hidden else []  # such a title hides her slides too


def written(sides: Outcome) -> str:
    texts = [slide.text if slide else "" for slide in sides]
    return texts[0] if len(texts) == 1 else conflict(*texts)


def keep_hidden(hers: Deck, outcomes: dict[str, Outcome], layout: dict[str, list[str]]) -> None:
    """Whatever we did to the blocks, a slide that was out of sight stays so."""
    deck = {
        key: replace(slide, file=file)
        for file, keys in layout.items()
        for key in keys
        if (slide := outcomes[key][HERS if len(outcomes[key]) > 1 else 0])
    }
    for key in in_sight(deck) & hers.keys() - in_sight(hers):
        if hers[key].title or RULE.match(hers[key].text):
            outcomes[key] = [side and side.hide() for side in outcomes[key]]


def remarks(base: Deck, hers: Deck, ours: Deck) -> list[str]:
    said = {
        "stay where you had them, since we moved them to or from a block that you do without": (
            held_back(base, hers, ours)
        ),
        "are new, and left out with the block that you deleted": (
            homeless(base, hers, ours) - base.keys() - hers.keys()
        ),
    }
    ids = {why: [s.id for key, s in ours.items() if key in said[why] and s.id] for why in said}
    return [f"These slides {why}: {', '.join(found)}." for why, found in ids.items() if found]


def merge_deck(old: Texts, her: Texts, new: Texts) -> Merged:
    names = renamed_files(old, her)
    base = read_deck(old, names)
    hers, ours = (
        identify(base, side, alike) for side in (read_deck(her, {}), read_deck(new, names))
    )
    left_out = homeless(base, hers, ours) - hers.keys()
    outcomes = {
        key: outcome(base.get(key), hers.get(key), ours.get(key))
        for key in (hers.keys() | ours.keys()) - left_out
    }
    layout = arrange(base, hers, ours, {key for key in outcomes if outcomes[key]})
    keep_hidden(hers, outcomes, layout)
    texts = {file: join(written(outcomes[key]) for key in keys) for file, keys in layout.items()}
    for side, files in (new, names), (her, {}):  # a file with nothing merged keeps its blank lines
        for name, text in side.items():
            if texts.get(file := files.get(name, name)) == join(s.text for s in cut(name, side)):
                texts[file] = text
    return Merged(texts, remarks(base, hers, ours))
