"""Find authoring errors in the marks of a rendered page, such as `::: anwser`.

An error that is certain, or that would show what the lecturer hid, stops the build. A guess gets a
warning.
"""

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from bs4 import Tag

from gru_lecture.site.marks import BOX_MARKS, HIDING, KEYS, TITLE_MARKS
from gru_lecture.site.places import DECK_SOURCE, EXTENSION
from gru_lecture.site.sources import Sources
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import read_text

# These are near a mark that hides, but a lecturer may well mean them.
ORDINARY_WORDS = [
    "note",
    "nodes",
    "votes",
    "answers",
    "clue",
    "cube",
    "cure",
    "cute",
    "rose",
    "pose",
]
STYLESHEETS = "*.*css", "[!_.]*/*.*css", "slides/*/*.*css"

MARK = "|".join(BOX_MARKS + TITLE_MARKS + KEYS)
# Markup that Pandoc took for text. A bare {answer} is prose.
UNREAD_MARKUP = re.compile(
    rf""":::                                            # a box's fence
    | \]\{{\ *({MARK})\b                                # a span's class with no dot
    | \{{[^{{}}]*?(\.({MARK})\b|\b({MARK})=)            # a list of marks""",
    re.X,
)
CLASS_WITH_NO_DOT = re.compile(rf"\{{ *({MARK}) *\}} *$")  # at the end of a title


@dataclass(frozen=True)
class AuthoringError:
    tag: Tag
    problem: str
    typed: str  # the text to look for in the sources
    stops: bool = True


def check_authoring(root: Path, page: Tag, warned: set[str]) -> None:
    """`warned` holds the guesses already reported, since several pages show one slide."""
    for error in find_errors(root, page):
        if error.problem in warned:
            continue
        message = f"{describe_place(root, error)}: {error.problem}"
        if error.stops:
            raise LectureError(message)
        warned.add(error.problem)
        print(f"warning: {message}", file=sys.stderr)


def find_errors(root: Path, page: Tag) -> Iterator[AuthoringError]:
    yield from errors_from_filters(page)
    yield from markup_shown_as_text(page)
    slides: dict[str, Tag] = {}
    for slide in page.find_all("section", id=True):
        slides.setdefault(str(slide["id"]), slide)
    for tag in page.find_all(["section", "div", "span", "h3", "h4"]):
        yield from misspelt_classes(root, page, tag)
        yield from wrong_attributes(root, tag)
        yield from absent_slide(root, tag, slides)
        yield from repeated_id(tag, slides)


def errors_from_filters(page: Tag) -> Iterator[AuthoringError]:
    """A filter reports an error by leaving an empty span in the page; see filters/shared.lua."""
    for tag in page.find_all("span", {"data-slip": True}):
        yield AuthoringError(tag, str(tag["data-slip"]), str(tag["data-typed"]))


def markup_shown_as_text(page: Tag) -> Iterator[AuthoringError]:
    for text in page.find_all(string=UNREAD_MARKUP):
        parent = text.parent
        found = UNREAD_MARKUP.search(text)
        if not parent or not found or parent.css.closest("code, pre, script, style, svg, .math"):
            continue
        rest_of_line = text[found.start() :].partition("\n")[0]
        shown = rest_of_line[:30].strip("] ")
        advice = "A box needs a blank line above it, and a class a dot: {.cue}"
        problem = f"`{shown}` would show as text. {advice}"
        yield AuthoringError(parent, problem, found[0].strip("] "))
    for heading in page.find_all(["h1", "h2"]):
        found = CLASS_WITH_NO_DOT.search(heading.get_text())
        if found and not heading.find("code"):
            problem = f"`{found[0]}` would show as text. A class needs a dot"
            yield AuthoringError(heading, problem, found[0])


def misspelt_classes(root: Path, page: Tag, tag: Tag) -> Iterator[AuthoringError]:
    for name in tag.get_attribute_list("class"):
        mark = guess_mark(name, on_title=tag.name == "section")
        if mark and not is_styled(root, page, name):
            problem = f"`{name}` is not a mark. Did you mean `{mark}`? If not, give it a style"
            stops = mark in HIDING and name not in ORDINARY_WORDS
            yield AuthoringError(tag, problem, name, stops)


def wrong_attributes(root: Path, tag: Tag) -> Iterator[AuthoringError]:
    """Pandoc puts data- before a key that HTML lacks. The filters remove those that they use."""
    for attribute, value in tag.attrs.items():
        if not attribute.startswith("data-"):
            continue
        key = attribute.removeprefix("data-")
        if key == "visibility" and value != "uncounted":
            problem = f'{key}="{value}" hides nothing. Put {key}="hidden" on a title'
            yield AuthoringError(tag, problem, key)
        elif key == "widget" and value not in widget_names(root):
            known = ", ".join(widget_names(root))
            problem = f"there is no widget `{value}`. Use one of {known}"
            yield AuthoringError(tag, problem, str(value))
        elif key in ("needs", "unless"):
            yield AuthoringError(tag, f"{key} works on a [span] or a ::: box, one at a time", key)
        elif key not in KEYS and (meant := guess_name(key, KEYS)):
            problem = f"`{key}` is not a mark. Did you mean `{meant}`?"
            yield AuthoringError(tag, problem, key, stops=meant in HIDING)


def absent_slide(root: Path, tag: Tag, ids: Iterable[str]) -> Iterator[AuthoringError]:
    """filters/needs.lua marks a link or a `needs` that names no slide of the deck."""
    if not tag.has_attr("data-absent"):
        return
    name = str(tag["data-absent"])
    if len(re.findall(r"[^\s,;]+", name)) != 1:
        yield AuthoringError(tag, f'"{name}" should be the id of one slide', name)
        return
    if not tag.find_parent(class_="slide"):
        return  # the deck has reported it
    if any(slide.id == name for _, slide in Sources(root).slides()):
        return  # the lecturer left its file out of the deck
    meant = guess_name(name, ids)
    if meant:
        problem = f"no slide has the id `{name}`. Did you mean `{meant}`?"
        yield AuthoringError(tag, problem, name, stops=False)
    elif tag.has_attr("hidden"):
        problem = f"there is no slide {name}: what needs it is left out"
        yield AuthoringError(tag, problem, name, stops=False)


def repeated_id(tag: Tag, slides: dict[str, Tag]) -> Iterator[AuthoringError]:
    name = str(tag.get("id"))
    first = slides.get(name, tag)
    if first is not tag and "slide" in first.get_attribute_list("class"):
        problem = f"«{title_of(first)}» has the id #{name} too. Rename one"
        yield AuthoringError(tag, problem, f"#{name}")


def describe_place(root: Path, error: AuthoringError) -> str:
    """As `slides/_2-gru.qmd:40, «The slide's title»`."""
    slide = error.tag.css.closest("section[id]") or error.tag
    slide_id = str(slide.get("id", ""))
    title = title_of(slide).partition("{")[0].strip()
    places = Sources(root).find(error.typed, slide_id, title)
    where = " and ".join(places[:2]) or DECK_SOURCE
    if title and ".bib:" not in where:
        return f"{where}, «{title}»"
    return where


def title_of(slide: Tag) -> str:
    heading = slide.find(["h1", "h2"], recursive=False)
    return heading.get_text().strip() if heading else str(slide.get("id", ""))


def guess_name(typed: str, names: Iterable[str]) -> str | None:
    """The name that `typed` misses by its case, its signs or a letter or two. Digits must agree."""
    word = re.sub(r"^\W+|\W+$", "", typed.lower())
    candidates = [name for name in names if re.findall(r"\d", name) == re.findall(r"\d", word)]
    about_as_long = [name for name in candidates if abs(len(name) - len(word)) < 2]
    similar = get_close_matches(word, about_as_long, cutoff=0.8)
    same_letters = [name for name in candidates if sorted(name) == sorted(word)]
    guesses = similar + same_letters
    return guesses[0] if guesses else None


@cache
def guess_mark(name: str, on_title: bool) -> str | None:
    """None for a class that is a mark, or is like none."""
    if name in BOX_MARKS or name in TITLE_MARKS:
        return None
    if on_title:
        return guess_name(name, BOX_MARKS + TITLE_MARKS)
    return guess_name(name, BOX_MARKS)


def is_styled(root: Path, page: Tag, name: str) -> bool:
    """Whether a stylesheet of the lecturer's, or a <style> in the page, defines this class."""
    styles = [tag.get_text() for tag in page.find_all("style")]
    for pattern in STYLESHEETS:
        styles += [read_text(file) for file in root.glob(pattern)]
    return any(re.search(rf"\.{re.escape(name)}(?![\w-])", style) for style in styles)


def widget_names(root: Path) -> list[str]:
    return sorted(view.parent.name for view in (root / EXTENSION).glob("widgets/*/view.js"))
