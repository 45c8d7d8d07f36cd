"""Check the pages' sources before Quarto reads them, and find a text's place in them."""

import re
from codecs import BOM_UTF8
from pathlib import Path

from gru_lecture.site.build import project_settings
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import read_text, write_atomically
from gru_lecture.store.includes import PageSource
from gru_lecture.store.markdown import (
    VERBATIM,
    Section,
    line_number,
    masked,
    read_blocks,
    split_at_titles,
)

FENCE = re.compile(r"^ *(```|~~~)", re.M)
# In the middle of a sentence, it is an arrow.
COMMENT_END = re.compile(r"^[ \t]*-->|-->[ \t]*$", re.M)
OPEN_COMMENT = re.compile(r"(?<!\\)<!--")
NO_BREAK_SPACE = re.compile(
    r"""^(\#\#?|:{3,})\xa0                            # after a title's # or a box's :::
    | ^(\#\#?|:{3,}).*\{[#.]([^}"\n]|"[^"\n]*")*\xa0  # among their marks, outside quotes""",
    re.M | re.X,
)
SOURCE_PATTERNS = "*.qmd", "slides/**/*.qmd", "[!_]*/*.qmd", "[!_]*/*.bib"


def check_sources(root: Path) -> None:
    for page in pages_to_render(root):
        source = PageSource(root, page)
        for file in {line.file for line in source.lines} - {page}:
            remove_byte_order_mark(root, file)
        check_comments(source)
        check_spaces(source)
        check_boxes(source)


def pages_to_render(root: Path) -> list[Path]:
    """The Markdown pages that `render` lists in _quarto.yml."""
    patterns = project_settings(root).get("render") or ["[!_.]*.qmd", "[!_.]*/[!_.]*.qmd"]
    pages: set[Path] = set()
    left_out: set[Path] = set()
    for pattern in patterns:
        found = left_out if pattern.startswith("!") else pages
        for path in root.glob(pattern.lstrip("!./").rstrip("/") or "*"):
            found.update(path.rglob("*") if path.is_dir() else [path])
    markdown = [page for page in pages - left_out if page.suffix in (".qmd", ".md")]
    return sorted(page for page in markdown if not page.name.startswith("_"))


def remove_byte_order_mark(root: Path, file: Path) -> None:
    """Quarto includes a file with this invisible mark, and so misreads its first line."""
    data = file.read_bytes()
    if data.startswith(BOM_UTF8):
        write_atomically(file, data.removeprefix(BOM_UTF8))
        print(f"Removed the byte-order mark of {file.relative_to(root).as_posix()}.")


def check_comments(source: PageSource) -> None:
    """A comment ends at its first -->. Too early, it shows what it hid; too late, it hides more."""
    comments = [found for found in VERBATIM.finditer(source.text) if found[0].startswith("<!--")]
    outside = masked(source.text)

    for comment in comments:
        place = source.place(comment.start())
        inner = source.text.find("<!--", comment.start() + 1, comment.end())
        if inner != -1:
            raise LectureError(
                f"{place}: this comment is still open at the one in {source.place(inner)}. "
                'Close it before. To hide a slide that has comments, use visibility="hidden".'
            )
        if len(FENCE.findall(comment[0])) % 2 == 1:
            raise ends_early(source, comment, "in the middle of a listing")

    unclosed = OPEN_COMMENT.search(outside)
    if unclosed:
        place = source.place(unclosed.start())
        raise LectureError(f"{place}: this comment is never closed. End it with -->.")

    for end in COMMENT_END.finditer(outside):
        earlier = [comment for comment in comments if comment.end() <= end.start()]
        if earlier and source.line_at(earlier[-1].end()).file == source.line_at(end.start()).file:
            place = source.place(end.start())
            raise ends_early(source, earlier[-1], f"so it would show up to the --> of {place}")


def ends_early(source: PageSource, comment: re.Match[str], evidence: str) -> LectureError:
    return LectureError(
        f"{source.place(comment.end() - 1)}: this --> ends the comment of "
        f"{source.place(comment.start())}, {evidence}. Write an arrow as →."
    )


def check_spaces(source: PageSource) -> None:
    """With a pasted no-break space, Pandoc misreads a title or a box, and its marks."""
    found = NO_BREAK_SPACE.search(masked(source.text))
    if found:
        raise LectureError(f"{source.place(found.start())}: a no-break space; type a plain one")


def check_boxes(source: PageSource) -> None:
    """A box that is never closed swallows the slides after it."""
    _, start = read_blocks(source.text)
    if start is None:
        return
    fence = source.line_at(start).text.strip()
    slide = split_at_titles(source.text)[-1]  # the titles after the box are inside it
    place = source.place(start, title=slide.title)
    raise LectureError(f"{place}: `{fence}`, or a box inside it, is never closed")


class Sources:
    """The Markdown and the bibliographies, to name the line of a fault found in a page."""

    def __init__(self, root: Path) -> None:
        files = {file for pattern in SOURCE_PATTERNS for file in root.glob(pattern)}
        self.texts = {file.relative_to(root).as_posix(): read_text(file) for file in sorted(files)}

    def slides(self) -> list[tuple[str, Section]]:
        """Each with the name of its file."""
        found = []
        for name, text in self.texts.items():
            found += [(name, slide) for slide in split_at_titles(text)]
        return found

    def find(self, typed: str, slide_id: str = "", title: str = "") -> list[str]:
        """As file:line, the first use of these words from that slide on, or else in each file."""
        slides = self.slides()
        with_id = [(name, s.start) for name, s in slides if slide_id and s.id == slide_id]
        with_title = [(name, s.start) for name, s in slides if title and s.title == title]
        anywhere = [(name, 0) for name in self.texts]
        for starts in with_id, with_title, anywhere:
            places = self.find_from(typed, starts)
            if places:
                return places
        return []

    def find_from(self, typed: str, starts: list[tuple[str, int]]) -> list[str]:
        words = re.compile(whole_words(typed))
        places = []
        for name, start in starts:
            found = words.search(self.texts[name], start)
            if found:
                places.append(f"{name}:{line_number(self.texts[name], found.start())}")
        return places


def whole_words(text: str) -> str:
    """A pattern that finds `cue`, but not inside `cuerpo`."""
    pattern = re.escape(text)
    if text[:1].isalnum():
        pattern = rf"\b{pattern}"
    if text[-1:].isalnum():
        pattern = rf"{pattern}\b"
    return pattern
