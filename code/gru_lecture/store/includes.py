"""A page's source with its includes in place, and the file and line of each part of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from gru_lecture.store.files import read_text
from gru_lecture.store.markdown import line_number

INCLUDE = re.compile(r"""\{\{< *include +["']?(.+?)["']? *>\}\}""")


@dataclass(frozen=True)
class Line:
    text: str
    file: Path
    number: int


class PageSource:
    """As Quarto does, it follows an include even inside a comment or a listing."""

    def __init__(self, root: Path, page: Path) -> None:
        self.root = root
        self.page = page
        self.lines = list(self.read_lines(page, including=[]))
        self.text = "\n".join(line.text for line in self.lines)

    def read_lines(self, file: Path, including: list[Path]) -> Iterator[Line]:
        for number, text in enumerate(read_text(file).split("\n"), start=1):
            included = self.included_file(text)
            # Quarto reports a file that is missing or that includes itself.
            if included and included.is_file() and included not in including:
                yield from self.read_lines(included, [*including, included])
            else:
                yield Line(text, file, number)

    def included_file(self, line: str) -> Path | None:
        found = INCLUDE.fullmatch(line.strip())
        if not found:
            return None
        if found[1].startswith("/"):
            return self.root / found[1].lstrip("/")
        return self.page.parent / found[1]

    def line_at(self, position: int) -> Line:
        return self.lines[line_number(self.text, position) - 1]

    def place(self, position: int, lines_below: int = 0, title: str = "") -> str:
        """For a message, as `slides/_2-gru.qmd:40, «The slide's title»`."""
        line = self.line_at(position)
        place = f"{line.file.relative_to(self.root).as_posix()}:{line.number + lines_below}"
        return f"{place}, «{title}»" if title else place
