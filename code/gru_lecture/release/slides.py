"""A deck's source as a list of slides: their ids, their files, and which of them are hidden."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from gru_lecture.store.includes import INCLUDE
from gru_lecture.store.markdown import HORIZONTAL_RULE, TITLE, Block, parse

DECK = "slides/index.qmd"
MARKS = re.compile(r"(?<!\])\{([^{}]*)\}\s*$")  # the braces that end a title
MARK = re.compile(r"""(?:[^\s"']|"[^"]*"|'[^']*')+""")  # #id, .class or key="value"
HIDING_MARK = re.compile(r"(data-)?visibility=.?hidden.?|\.hidden")
# A comment or a box around whole slides. It is no part of the slide above it.
WRAPPED_SLIDES = re.compile(r"(<!--|:::.*\n)\s*##? .*\{.*#")

FILE_TOP, BLOCK_TITLE, SLIDE = range(3)  # the levels; the last two are those of # and ##


@dataclass(frozen=True)
class Slide:
    """A slide, the title of a block of the lecture, or what a file holds before its first title."""

    file: str
    level: int
    title: str  # the whole line, or "" if it has none
    body: list[Block]
    text: str  # the title and the body, as typed

    @property
    def heading(self) -> str:
        """The title without its marks."""
        return " ".join(MARKS.sub("", self.title).split())

    @property
    def marks(self) -> dict[str, str]:
        """The title's marks as typed, each by its name: `#`, `.optional` or `minutes`."""
        braces = MARKS.search(self.title)
        if not braces:
            return {}
        marks = {}
        for mark in MARK.findall(braces[1]):
            name = "#" if mark.startswith("#") else mark.partition("=")[0]
            marks[name] = mark
        return marks

    @property
    def id(self) -> str:
        return self.marks.get("#", "").removeprefix("#")

    @property
    def key(self) -> str:
        """What identifies it in another version of the deck."""
        if self.level == FILE_TOP:
            return self.file
        first_line = self.text.partition("\n")[0]
        return self.id or first_line

    @property
    def body_words(self) -> list[str]:
        """The body, in a form that rewrapping a paragraph does not change."""
        return [block.words for block in self.body]

    @property
    def is_hidden(self) -> bool:
        """Whether a mark on the title hides it.

        The filters apply the same rule to Pandoc's tree. An upgrade cannot ask them, since it
        reads slides that no longer render, and files that the deck does not include.
        """
        return any(HIDING_MARK.fullmatch(mark) for mark in self.marks.values())

    def reads_like(self, other: "Slide") -> bool:
        """Whether the two differ at most in their marks and line breaks."""
        return self.heading == other.heading and self.body_words == other.body_words

    def with_title(self, heading: str, marks: Mapping[str, str]) -> "Slide":
        if heading == self.heading and marks == self.marks:
            return self
        title = heading
        if marks:
            title += " {" + " ".join(marks.values()) + "}"
        return replace(self, title=title, text=title + self.text.removeprefix(self.title))

    def as_hidden(self) -> "Slide":
        slide = self
        if not self.title:  # it starts with a rule, which takes no mark
            slide = replace(self, title="##", text=HORIZONTAL_RULE.sub("##", self.text, count=1))
        return slide.with_title(slide.heading, slide.marks | {"visibility": 'visibility="hidden"'})


Texts = Mapping[str, str]  # the text of each file, by its path in the lecture's folder
Deck = Mapping[str, Slide]  # slides by key, file after file


def included_file(text: str) -> str:
    """The file that a line includes, or "". Quarto looks for it from the deck's own folder."""
    include = INCLUDE.match(text)
    if not include:
        return ""
    path = posixpath.join("/", posixpath.dirname(DECK), include[1])
    return posixpath.normpath(path).removeprefix("/")


def starting_level(block: Block, texts: Texts) -> int | None:
    """The level of the slide that this block starts, if it starts one."""
    title = TITLE.match(block.text)
    if title:
        return len(title[0])
    file = included_file(block.text)
    if file in texts:  # the line that includes a file of slides is placed as those slides would be
        levels = [starting_level(inner, {}) for inner in parse(file, texts[file])]
        return min((level for level in levels if level is not None), default=None)
    if HORIZONTAL_RULE.fullmatch(block.text) or WRAPPED_SLIDES.match(block.text):
        return SLIDE
    return None


def make_slide(file: str, file_text: str, level: int, blocks: list[Block]) -> Slide:
    if not blocks:
        return Slide(file, level, title="", body=[], text="")
    first, last = blocks[0], blocks[-1]
    text = file_text[first.start : last.start + len(last.text)]
    if TITLE.match(text):
        return Slide(file, level, title=first.text, body=blocks[1:], text=text)
    return Slide(file, level, title="", body=blocks, text=text)


def split_slides(file: str, texts: Texts) -> list[Slide]:
    """The slides of one file. The first is always the file's top, which may be empty."""
    levels = [FILE_TOP]
    groups: list[list[Block]] = [[]]
    for block in parse(file, texts[file]):
        level = starting_level(block, texts)
        if level is not None:
            levels.append(level)
            groups.append([])
        groups[-1].append(block)
    return [
        make_slide(file, texts[file], level, blocks)
        for level, blocks in zip(levels, groups, strict=True)
    ]


def all_slides(texts: Texts) -> list[Slide]:
    slides = []
    for file in texts:
        slides += split_slides(file, texts)
    return slides


def join_slides(slides: Iterable[str]) -> str:
    return "\n\n".join(text for text in slides if text) + "\n"


def keys_in_order(deck: Deck, file: str = DECK, parents: tuple[str, ...] = ()) -> Iterator[str]:
    """The keys of a file's slides and of those that it includes, as Quarto strings them."""
    if file in parents:  # a file that includes itself
        return
    for key, slide in deck.items():
        if slide.file != file:
            continue
        yield key
        for block in slide.body:
            inner_file = included_file(block.text)
            if inner_file:
                yield from keys_in_order(deck, inner_file, (*parents, file))


def keys_in_shown_blocks(deck: Deck) -> set[str]:
    """The slides that the deck includes, less those of a block whose title is hidden."""
    keys = set()
    block_is_hidden = False
    for key in keys_in_order(deck):
        slide = deck[key]
        if slide.level == BLOCK_TITLE and slide.title:
            block_is_hidden = slide.is_hidden
        if not block_is_hidden:
            keys.add(key)
    return keys


def files_of_deck(texts: Texts) -> set[str]:
    """The deck's page and all that it includes, even from inside a box or a comment."""
    found = set()
    pending = [DECK]
    while pending:
        file = pending.pop()
        if file in texts and file not in found:
            found.add(file)
            pending += [included_file(include[0]) for include in INCLUDE.finditer(texts[file])]
    return found
