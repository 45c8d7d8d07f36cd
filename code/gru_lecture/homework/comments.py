"""Remove HTML comments from a Markdown cell, since anyone who opens the cell can read them."""

import re

from markdown_it import MarkdownIt

from gru_lecture.homework.errors import CellError

OPENING = "<!--"
DELIMITER = re.compile(rf"(?<!\\){OPENING}|-->")  # a backslash makes the opening plain text


def delimiters_in_code(text: str) -> set[int]:
    """Return the position of each `<!--` and `-->` that is inside code, and so is plain text."""
    # The parser gives no positions within a paragraph, so each delimiter carries its own.
    numbered = DELIMITER.sub(lambda found: f"{found[0]}\ue000{found.start()}\ue000", text)
    code = []
    for block in MarkdownIt().parse(numbered):
        for token in block, *(block.children or []):
            if token.type in ("fence", "code_block", "code_inline"):
                code.append(token.content)
    return {int(position) for position in re.findall(r"\ue000(\d+)\ue000", "".join(code))}


def remove_comments(text: str) -> str:
    """Raise a CellError where it is not certain how far a comment goes."""

    def error_at(position: int, message: str) -> CellError:
        return CellError(text.count("\n", 0, position), message)

    if OPENING not in text:
        return text
    in_code = delimiters_in_code(text)
    kept: list[str] = []
    opened_at = None
    closed_at = 0
    for found in DELIMITER.finditer(text):
        if opened_at is not None:
            if found[0] == OPENING:
                raise error_at(found.start(), "a comment starts inside another. Delete this `<!--`")
            kept.append(text[closed_at:opened_at])
            opened_at, closed_at = None, found.end()
        elif found.start() in in_code:
            continue
        elif found[0] == OPENING:
            opened_at = found.start()
        elif kept:
            raise error_at(
                found.start(),
                "this `-->` closes no comment, since an earlier one did. Write an arrow as →",
            )
    if opened_at is not None:
        raise error_at(opened_at, "this comment is not closed with `-->` in its own cell")
    return "".join([*kept, text[closed_at:]]).strip("\n")
