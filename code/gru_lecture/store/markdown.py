"""The one reader of the slides' Markdown in Python. The filters use Pandoc's tree.

It cuts a text into titles, boxes and paragraphs, and keeps each as it was typed. Pandoc's tree
cannot serve here, since it has no line numbers and cannot be written back unchanged.
"""

import re
from dataclasses import dataclass
from itertools import pairwise

from gru_lecture.store.errors import LectureError

# Inside these, a blank line, a # or a ::: means nothing.
VERBATIM = re.compile(
    r"""\A---\ *\n\S.*?^---                                 # the front matter
    | ^\ *(?:[-*+]\ +|\d+[.)]\ +)?(?P<fence>`{3,}|~{3,})    # a listing or a cell,
      [^`\n]*\n.*?^\ *(?P=fence)[`~]*[ \t]*$                # up to its closing fence
    | (?P<ticks>`+)(?!`)[^\n]*?(?<!`)(?P=ticks)(?!`)        # code in a sentence
    | (?<!\\)<!--.*?-->                                     # a comment""",
    re.M | re.S | re.X,
)
HORIZONTAL_RULE = re.compile(r"(?:[-*_] *){3,}")  # it starts a slide with no title
TITLE = re.compile(r"##?(?=[ \t]|$)", re.M)
BOX_START = re.compile(r":{3,} *[^\s:]")
ALONE = rf":{{3,}}|{TITLE.pattern}|\{{\{{< *include "  # the starts of lines that end a paragraph
PART = re.compile(rf"^(?:{ALONE}).*|(?:\n?^(?!{ALONE})[ \t]*\S.*)+", re.M)
ITEM = r"(?:[-*+]|\d+[.)]|[A-Z]\.) "  # of a list
SOFT_BREAK = re.compile(rf"(?<!\\)(?<!  )\n(?! *{ITEM})")
# Code, tables, macros and the front matter, whose line ends matter.
BY_LINES = re.compile(r"^ *(```|~~~|\||\\(re)?newcommand)|\A(---|    )", re.M)
ID = re.compile(r"\{(?:[^{}]* )?#([^\s}]+)[^{}]*\}\s*$")
# A cell, or an inline expression. Quarto runs them even inside a comment.
PYTHON = re.compile(
    r"""^\ *(?P<fence>`{3,})\ *\{python\b[^\n]*\n(?P<cell>.*?)^\ *(?P=fence)[ \t]*$
    | (?<!`)`\{python\}[ \t](?P<expression>[^`]+)`""",
    re.M | re.S | re.X,
)
CELL_OPTIONS = re.compile(r"(?:#\s*\|.*\n)*")


@dataclass(frozen=True)
class Block:
    """A title, a paragraph, a listing or a `:::` box."""

    text: str
    start: int  # in its file
    inner: "list[Block] | None" = None  # of a box

    @property
    def fence(self) -> str:
        """Which box it is, however it is spelt: `::: notes` or `:::: {.notes}`."""
        first_line = self.text.partition("\n")[0]
        return " ".join(re.findall(r"[^\s:{}.]+", first_line))

    @property
    def words(self) -> str:
        """Its text, which is the same however its paragraphs are wrapped."""
        if self.inner is not None:
            content = [block.words for block in self.inner]
            return "\n\n".join([f"::: {self.fence}", *content, ":::"])
        if BY_LINES.search(self.text):
            return re.sub(r"(?m)[ \t]+$", "", self.text)
        unwrapped = SOFT_BREAK.sub(" ", self.text)
        return re.sub(r"(?<=\S)[ \t]+", " ", unwrapped).rstrip()


@dataclass(frozen=True)
class Section:
    """A title and all that follows it, up to the next. The top of a file has no title."""

    text: str
    start: int  # in its file

    @property
    def title_line(self) -> str:
        if TITLE.match(self.text):
            return self.text.partition("\n")[0]
        return ""

    @property
    def title(self) -> str:
        """Without its # and its marks."""
        return re.sub(r"\{[^{}]*\}\s*$", "", self.title_line).strip("# \t\r")

    @property
    def id(self) -> str:
        found = ID.search(self.title_line)
        return found[1] if found else ""


@dataclass(frozen=True)
class Code:
    """A Python cell or an inline expression."""

    source: str
    start: int  # in its file
    options: str = ""  # the #| lines above a cell's source


def masked(text: str) -> str:
    """The text with its code and comments crossed out, so that positions in it stay the same."""
    return VERBATIM.sub(lambda found: "×" * len(found[0]), text)


def line_number(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def read_blocks(text: str) -> tuple[list[Block], int | None]:
    """The blocks that are in no box, and where a box starts if it is never closed."""
    blocks: list[Block] = []
    open_boxes: list[tuple[int, list[Block]]] = []  # where each starts, and the blocks before it
    for part in PART.finditer(masked(text)):
        start = part.end() - len(part[0].lstrip("\n"))
        if BOX_START.match(part[0]):
            open_boxes.append((start, blocks))
            blocks = []
        elif part[0].startswith(":::") and open_boxes:
            inner = blocks
            start, blocks = open_boxes.pop()
            blocks.append(Block(text[start : part.end()], start, inner))
        else:
            blocks.append(Block(text[start : part.end()], start))
    if open_boxes:
        start, blocks = open_boxes[0]
        return blocks, start
    return blocks, None


def parse(name: str, text: str) -> list[Block]:
    """Refuses a box that is never closed, since the slides after it would seem deleted."""
    blocks, unclosed = read_blocks(text)
    if unclosed is not None:
        line = line_number(text, unclosed)
        raise LectureError(f"{name}:{line}: this box, or one inside it, is never closed.")
    return blocks


def split_at_titles(text: str, inside_boxes: bool = False) -> list[Section]:
    """Joined again, the sections are the text. A horizontal rule starts one too."""
    blocks, _ = read_blocks(text)
    starts = []
    for block in blocks:
        if TITLE.match(block.text) or HORIZONTAL_RULE.fullmatch(block.text):
            starts.append(block.start)
        elif inside_boxes:
            starts += slide_titles_in(block)
    limits = [0, *starts, len(text)]
    return [Section(text[start:end], start) for start, end in pairwise(limits)]


def slide_titles_in(box: Block) -> list[int]:
    """Where each starts. A title with no id is rather that of a callout or a tab."""
    starts = []
    for block in box.inner or []:
        if Section(block.text, block.start).id:
            starts.append(block.start)
        starts += slide_titles_in(block)
    return starts


def find_python(text: str) -> list[Code]:
    """The code that Quarto sends to the kernel, in order."""
    found = []
    for match in PYTHON.finditer(text):
        if match["expression"]:
            found.append(Code(match["expression"], match.start("expression")))
            continue
        source = CELL_OPTIONS.sub("", match["cell"], count=1)
        options = match["cell"].removesuffix(source)
        found.append(Code(source, match.start("cell") + len(options), options))
    return found
