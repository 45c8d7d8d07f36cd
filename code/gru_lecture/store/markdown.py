"""Cut Markdown into titles, boxes and paragraphs, each with its text as typed.

Pandoc's tree would do, but it cannot be written back as she typed it.
"""

import re
from dataclasses import dataclass

from gru_lecture.store.errors import LectureError

# Inside these, a blank line, a # or a ::: means nothing.
VERBATIM = re.compile(
    r"""\A---\ *\n\S.*?^---                             # the front matter
    | ^\ *(`{3,}|~{3,})[^`\n]*\n.*?^\ *\1[`~]*[ \t]*$   # a listing or a cell
    | `[^`\n]*`
    | <!--.*?-->""",
    re.M | re.S | re.X,
)
TITLE = re.compile(r"##?(?=[ \t]|$)", re.M)
ALONE = rf":{{3,}}|{TITLE.pattern}|\{{\{{< *include "  # lines that end a paragraph
PART = re.compile(rf"^(?:{ALONE}).*|(?:\n?^(?!{ALONE})[ \t]*\S.*)+", re.M)
ITEM = r"(?:[-*+]|\d+[.)]|[A-Z]\.) "  # of a list
SOFT_BREAK = re.compile(rf"(?<!\\)(?<!  )\n(?! *{ITEM})")
# Code, tables, macros and the front matter, whose line ends matter.
BY_LINES = re.compile(r"^ *(```|~~~|\||\\(re)?newcommand)|\A(---|    )", re.M)


@dataclass(frozen=True)
class Block:
    text: str
    start: int  # in its file
    inner: "list[Block] | None" = None  # of a box

    @property
    def fence(self) -> str:
        """Which box it is, however it is spelt: `::: notes` or `:::: {.notes}`."""
        return " ".join(re.findall(r"[^\s:{}.]+", self.text.partition("\n")[0]))

    @property
    def words(self) -> str:
        """The same however its paragraphs are wrapped."""
        if self.inner is not None:
            return "\n\n".join([f"::: {self.fence}", *(block.words for block in self.inner), ":::"])
        if BY_LINES.search(self.text):
            return re.sub(r"(?m)[ \t]+$", "", self.text)
        return re.sub(r"(?<=\S)[ \t]+", " ", SOFT_BREAK.sub(" ", self.text)).rstrip()


def masked(text: str) -> str:
    """As long as `text`, with its code and comments crossed out."""
    return VERBATIM.sub(lambda found: "×" * len(found[0]), text)


def parse(name: str, text: str) -> list[Block]:
    blocks: list[Block] = []
    outer: list[tuple[int, list[Block]]] = []  # where each open box starts, and what precedes it
    for part in PART.finditer(masked(text)):
        start = part.end() - len(part[0].lstrip("\n"))
        if re.match(r":{3,} *[^\s:]", part[0]):
            outer.append((start, blocks))
            blocks = []
        elif part[0].startswith(":::") and outer:
            inner, (start, blocks) = blocks, outer.pop()
            blocks.append(Block(text[start : part.end()], start, inner))
        else:
            blocks.append(Block(text[start : part.end()], start))
    if outer:  # the slides after it would seem deleted
        line = text.count("\n", 0, outer[0][0]) + 1
        raise LectureError(f"{name}:{line}: this box, or one inside it, is never closed.")
    return blocks
