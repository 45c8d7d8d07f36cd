"""A deck as a list of slides: their ids, their files, and which of them show."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from gru_lecture.store.markdown import TITLE, Block, parse

DECK = "slides/index.qmd"
INCLUDE = re.compile(r"""\{\{< *include +["']?(.+?)["']? *>\}\}""")
MARKS = re.compile(r"(?<!\])\{([^{}]*)\}\s*$")
MARK = re.compile(r"""(?:[^\s"']|"[^"]*"|'[^']*')+""")
RULE = re.compile(r"[-*_]{3,} *")
# Slides that she put out of sight in a comment or a box are no part of the slide above them.
WRAPPED = re.compile(r"(<!--|:::.*\n)\s*##? .*\{.*#")
HIDDEN = 'visibility="hidden"'


@dataclass(frozen=True)
class Slide:
    """Or else the top of a file, before its first title, which has level 0."""

    file: str
    level: int  # 1 starts a block of the lecture
    title: str  # its whole line, if it has one
    body: list[Block]
    text: str

    @property
    def heading(self) -> str:
        return " ".join(MARKS.sub("", self.title).split())

    @property
    def marks(self) -> dict[str, str]:
        """Each as typed, by its name: `#`, `.optional` or `minutes`."""
        typed = MARK.findall("".join(MARKS.findall(self.title)))
        return {"#" if mark[0] == "#" else mark.partition("=")[0]: mark for mark in typed}

    @property
    def id(self) -> str:
        return self.marks.get("#", "")[1:]

    @property
    def key(self) -> str:
        return self.id or self.text.partition("\n")[0] if self.level else self.file

    @property
    def words(self) -> list[str]:
        return [self.heading, *(block.words for block in self.body)]

    @property
    def hidden(self) -> bool:
        return any(re.fullmatch(r"(data-)?visibility=.?hidden.?", m) for m in self.marks.values())

    def retitled(self, heading: str, marks: Mapping[str, str]) -> "Slide":
        if (heading, marks) == (self.heading, self.marks):
            return self
        title = f"{heading} {{{' '.join(marks.values())}}}" if marks else heading
        return replace(self, title=title, text=title + self.text.removeprefix(self.title))

    def hide(self) -> "Slide":
        """One that starts with a rule has no title to mark, so it gets an empty one."""
        titled = (
            self if self.title else replace(self, title="##", text=RULE.sub("##", self.text, 1))
        )
        return titled.retitled(titled.heading, titled.marks | {"visibility": HIDDEN})


def included(block: Block, page: str = DECK) -> str:
    """The file that it includes, if any. Quarto looks for it from the page that it renders."""
    if not (found := INCLUDE.match(block.text)):
        return ""
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(page), found[1]))[1:]


def level_of(block: Block, texts: Mapping[str, str]) -> int:
    """0 unless it starts a slide. A file of slides goes as a slide does, or as a block."""
    if title := TITLE.match(block.text):
        return len(title[0])
    if (name := included(block)) in texts:
        levels = [level_of(inner, {}) for inner in parse(name, texts[name])]
        return min(filter(None, levels), default=0)
    return 2 if RULE.fullmatch(block.text) or WRAPPED.match(block.text) else 0


def cut(name: str, texts: Mapping[str, str]) -> list[Slide]:
    groups: list[tuple[int, list[Block]]] = [(0, [])]
    for block in parse(name, texts[name]):
        if level := level_of(block, texts):
            groups.append((level, []))
        groups[-1][1].append(block)
    slides = []
    for level, blocks in groups:
        end = blocks[-1].start + len(blocks[-1].text) if blocks else 0
        text = texts[name][blocks[0].start : end] if blocks else ""
        title = blocks.pop(0).text if TITLE.match(text) else ""
        slides.append(Slide(name, level, title, blocks, text))
    return slides


def join(slides: Iterable[str]) -> str:
    return "\n\n".join(filter(None, slides)) + "\n"


def in_order(files: Mapping[str, list[Slide]], name: str, *above: str) -> Iterator[Slide]:
    """The slides of a file, with those of the files that it includes."""
    for slide in files.get(name, ()) if name not in above else ():
        yield slide
        for inner in filter(None, map(included, slide.body)):
            yield from in_order(files, inner, name, *above)


def in_sight(deck: Mapping[str, Slide]) -> set[str]:
    """The keys of the slides that the deck includes, outside the blocks that are hidden."""
    files: dict[str, list[Slide]] = {}
    for slide in deck.values():
        files.setdefault(slide.file, []).append(slide)
    seen, block_hidden = set(), False
    for slide in in_order(files, DECK):
        if slide.level == 1 and slide.title:
            block_hidden = slide.hidden
        if not block_hidden:
            seen.add(id(slide))
    return {key for key, slide in deck.items() if id(slide) in seen}


def files_of_deck(texts: Mapping[str, str]) -> list[str]:
    """Also those that it includes from inside a box or a comment."""
    names = [DECK] * (DECK in texts)
    for name in names:  # it grows
        inner = (included(Block(found[0], 0)) for found in INCLUDE.finditer(texts[name]))
        names += [new for new in dict.fromkeys(inner) if new in texts and new not in names]
    return names
