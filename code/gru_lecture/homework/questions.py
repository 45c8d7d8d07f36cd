"""Written answers. Python would read `\\tilde` in a string as a tab, so each has a cell of text."""

import re

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

CELL_MAGIC = "respuesta"
REPLY = re.compile(r"""^ *reply\(\s*["'](.+?)["']""", re.MULTILINE)
TEXT = "r?(?P<text>" + "|".join(['""".*?"""', "'''.*?'''", '"[^"\n]*"', "'[^'\n]*'"]) + ")"
CALL = r"""reply\(\s*["'](?P<key>[^"'\n]+)["'],\s*"""
END = r",?\s*\) *(?:#(?P<note>[^\n]*))?$"
LITERALS = [  # reply("A", "..."); or answer = "..." and then reply("A", answer)
    re.compile(pattern, re.MULTILINE | re.DOTALL)
    for pattern in (f"^{CALL}{TEXT}{END}", rf"^(?P<name>\w+) *= *{TEXT}\s*{CALL}(?P=name){END}")
]
TEXT_CELL = re.compile(rf"\s*%%{CELL_MAGIC} +(?P<key>[^\n]+)\n?(?P<text>.*)", re.DOTALL)


def literals(source: str) -> list[re.Match[str]]:
    found = [match for pattern in LITERALS for match in pattern.finditer(source)]
    return sorted(found, key=lambda match: match.start())


def unquoted(text: str) -> str:
    width = 3 if text.startswith(('"""', "'''")) else 1
    return text[width:-width].strip()


def typed_in(source: str) -> dict[str, str]:
    """The answers in a cell's source, to the letter."""
    if cell := TEXT_CELL.match(source):
        return {cell["key"].strip(): cell["text"].strip()}
    return {match["key"]: unquoted(match["text"]) for match in literals(source)}


def with_text_cells(source: str) -> list[NotebookNode]:
    """A code cell of hers, with each `reply` of a plain string made a cell of text."""
    cells, position = [], 0
    for match in literals(source):
        name = match.groupdict().get("name")
        if name and re.search(rf"\b{name}\b(?! *= )", source[match.end() :].split("reply(")[0]):
            continue  # her code goes on to use that variable
        cells += [
            new_code_cell(source[position : match.start()].strip("\n")),
            new_markdown_cell((match["note"] or "").strip()),
            new_code_cell(f"%%{CELL_MAGIC} {match['key']}\n{unquoted(match['text']) or '...'}"),
        ]
        position = match.end()
    cells.append(new_code_cell(source[position:].strip("\n")))
    return [cell for cell in cells if cell.source.strip()]
