"""Slips in the marks of a slide.

One that is certain, or would show what she hid, stops the build. A guess gets a warning.
"""

import re
import sys
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bs4 import Tag

from gru_lecture.site.places import EXTENSION
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import read_text


class Slip(NamedTuple):
    tag: Tag
    problem: str
    typed: str  # to look for in the sources
    stops: bool = True


HIDING = ["notes", "cue", "answer", "prose", "visibility"]
ALSO_WORDS = "note nodes votes answers clue cube cure cute rose pose"  # and so no misspelling
ON_BOXES = [
    "notes",
    "cue",
    "answer",
    "prose",
    "options",
    "goal",
    "learnt",
    "practice",
    "takeaway",
]
ON_TITLES = [
    "optional",
    "extra",
    "original",
    "spare",
    "question",
    "predict",
    "unnumbered",
    "appendix-slide",
]
KEYS = ["visibility", "needs", "unless", "minutes", "part"]
# A fence, or a list with one of our marks, that Pandoc took for text. A bare {answer} is prose.
MARKS = "|".join(ON_BOXES + ON_TITLES + KEYS)
UNREAD = re.compile(rf":::|\]\{{ *({MARKS})\b|\{{[^{{}}]*?(\.({MARKS})\b|\b({MARKS})=)")
DOTLESS = re.compile(rf"\{{ *({MARKS}) *\}} *$")  # at the end of a title


def widgets(root: Path) -> list[str]:
    return sorted(view.parent.name for view in (root / EXTENSION).glob("widgets/*/view.js"))


def places(root: Path, typed: str, below: str = r"\A") -> list[str]:
    """As file:line, where the sources first have these words after each match of `below`."""
    words = re.compile(
        r"\b" * typed[:1].isalnum() + re.escape(typed) + r"\b" * typed[-1:].isalnum()
    )
    patterns, found = ("*.qmd", "slides/**/*.qmd", "[!_]*/*.qmd", "[!_]*/*.bib"), []
    for source in sorted({path for pattern in patterns for path in root.glob(pattern)}):
        for start in re.finditer(below, text := read_text(source), re.M):
            if match := words.search(text, start.start()):
                line = text.count("\n", 0, match.start()) + 1
                found.append(f"{source.relative_to(root).as_posix()}:{line}")
    return found


def meant(typed: str, names: Iterable[str]) -> str | None:
    """The name that `typed` misses by its case, its signs or a letter or two. Digits must agree."""
    word = re.sub(r"^\W+|\W+$", "", typed.lower())
    alike = [name for name in names if re.findall(r"\d", name) == re.findall(r"\d", word)]
    close = get_close_matches(word, [n for n in alike if abs(len(n) - len(word)) < 2], cutoff=0.8)
    return next(iter(close + [name for name in alike if sorted(name) == sorted(word)]), None)


@cache
def mark_meant(name: str, on_title: bool) -> str | None:
    marks = ON_BOXES + ON_TITLES * on_title
    return None if name in ON_BOXES + ON_TITLES else meant(name, marks)


def is_styled(root: Path, tree: Tag, name: str) -> bool:
    """Whether a stylesheet of hers, or a <style> in the page, defines this class."""
    folders = "", "[!_.]*/", "slides/*/"
    sheets = (file for folder in folders for file in root.glob(f"{folder}*.*css"))
    styles = [*map(read_text, sheets), *(tag.get_text() for tag in tree.find_all("style"))]
    return any(re.search(rf"\.{re.escape(name)}(?![\w-])", style) for style in styles)


def misspelt_marks(root: Path, tree: Tag, tag: Tag) -> Iterator[Slip]:
    for name in tag.get_attribute_list("class"):
        if (mark := mark_meant(name, tag.name == "section")) and not is_styled(root, tree, name):
            problem = f"`{name}` is not a mark. Did you mean `{mark}`? If not, give it a style"
            yield Slip(tag, problem, name, mark in HIDING and name not in ALSO_WORDS.split())
    # Pandoc puts data- before a key that HTML lacks. The filters take away those that they use.
    for key in (name.removeprefix("data-") for name in tag.attrs if name.startswith("data-")):
        value = str(tag[f"data-{key}"])
        if key == "visibility" and value != "uncounted":
            yield Slip(tag, f'{key}="{value}" hides nothing. Put {key}="hidden" on a title', key)
        elif key == "widget" and value not in widgets(root):
            known = ", ".join(widgets(root))
            yield Slip(tag, f"there is no widget `{value}`. Use one of {known}", value)
        elif key in ("needs", "unless"):
            yield Slip(tag, f"{key} works on a [span] or a ::: box, one at a time", key)
        elif key not in KEYS and (right := meant(key, KEYS)):
            yield Slip(tag, f"`{key}` is not a mark. Did you mean `{right}`?", key, right in HIDING)


def absent_slide(root: Path, tag: Tag, ids: Iterable[str]) -> Iterator[Slip]:
    """What names a slide that she took out is no slip."""
    name = str(tag["data-absent"])
    if len(re.findall(r"[^\s,;]+", name)) != 1:
        yield Slip(tag, f'"{name}" should be the id of one slide', name)
    elif not places(root, name, rf"\{{#{re.escape(name)}[ }}]") and tag.find_parent(class_="slide"):
        if right := meant(name, ids):
            yield Slip(tag, f"no slide has the id `{name}`. Did you mean `{right}`?", name, False)
        elif tag.has_attr("hidden"):
            yield Slip(tag, f"there is no slide {name}: what needs it is left out", name, False)


def title(slide: Tag) -> str:
    heading = slide.find(["h1", "h2"], recursive=False)
    return heading.get_text().strip() if heading else str(slide.get("id", ""))


def slips(root: Path, tree: Tag) -> Iterator[Slip]:
    for tag in tree.find_all("span", {"data-slip": True}):  # left by the filters
        yield Slip(tag, str(tag["data-slip"]), str(tag["data-typed"]))
    for text in tree.find_all(string=UNREAD):
        box, found = text.parent, UNREAD.search(text)
        if box and found and not box.css.closest("code, pre, script, style, svg, .math"):
            typed = text[found.start() :].partition("\n")[0][:30].strip("] ")
            advice = "A box needs a blank line above it, and a class a dot: {.cue}"
            yield Slip(box, f"`{typed}` would show as text. {advice}", found[0].strip("] "))
    for heading in tree.find_all(["h1", "h2"]):
        if (found := DOTLESS.search(heading.get_text())) and not heading.find("code"):
            yield Slip(heading, f"`{found[0]}` would show as text. A class needs a dot", found[0])
    slides = {str(slide["id"]): slide for slide in tree.find_all("section", id=True)[::-1]}
    for tag in tree.find_all(["section", "div", "span", "h3", "h4"]):
        yield from misspelt_marks(root, tree, tag)
        if tag.has_attr("data-absent"):
            yield from absent_slide(root, tag, slides)
        first = slides.get(name := str(tag.get("id")), tag)
        if first is not tag and "slide" in first.get_attribute_list("class"):
            yield Slip(tag, f"«{title(first)}» has the id #{name} too. Rename one", f"#{name}")


def check_slips(root: Path, tree: Tag, warned: set[str]) -> None:
    """`warned` holds the guesses already made, since several pages show one slide."""
    for tag, problem, typed, stops in slips(root, tree):
        if problem in warned:
            continue
        slide = tag if tag.name == "section" else tag.find_parent("section", id=True) or tag
        heading = str(tag.get("data-title", f"{title(slide)} {{#{slide.get('id')}}}"))
        name = heading.partition("{")[0].strip("# ")
        by_id = [rf"^#.*#{re.escape(id)}[ }}]" for id in re.findall(r"\{#([^\s}]+)", heading)]
        starts = *by_id, rf"^#+ +{re.escape(name)} *(\{{|\r?$)", r"\A"
        found = next(filter(None, (places(root, typed, start) for start in starts)), [])
        where = " and ".join(found[:2]) or "slides/index.qmd"
        said = f"{where}{name and f', «{name}»'}: {problem}"
        if stops:
            raise LectureError(said)
        warned.add(problem)
        print(f"warning: {said}", file=sys.stderr)
