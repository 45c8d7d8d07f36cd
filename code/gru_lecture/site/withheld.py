"""Make the lecturer's pages from the students' pages and what was withheld from them.

filters/private.lua writes each private part, such as a cue, to _build/private, and leaves a
numbered comment, a gap, in its place.
"""

import os
import re
from hashlib import sha1
from pathlib import Path

from gru_lecture.site.pages import ADDRESSES, Page, parse
from gru_lecture.site.places import WITHHELD
from gru_lecture.store.files import write_atomically

GAP = re.compile(r"<!--(?P<part>withheld-(?P<source>\w+)-\d+)-->")


def remove_gaps(text: str) -> str:
    return GAP.sub("", text)


def fill_gaps(root: Path, name: Path, text: str) -> str:
    """`text` is what Quarto wrote as the page `name`."""
    parts: dict[str, str] = {}
    for source in {gap["source"] for gap in GAP.finditer(text)}:
        parts |= read_parts(root, source, name)
    return GAP.sub(lambda gap: parts[gap["part"]], text)


def read_parts(root: Path, source: str, page: Path) -> dict[str, str]:
    """The HTML of each part that was withheld from a source, by the name of its gap."""
    tree = parse(root / WITHHELD / f"{source}.html")
    for tag in tree.find_all():
        for attribute in tag.attrs.keys() & ADDRESSES:
            tag[attribute] = resolve_address(str(tag[attribute]), page)
    parts = {}
    for box in tree.find_all(id=re.compile(f"^withheld-{source}")):
        html = box.decode_contents().replace("<!-- -->", "", 1)  # the filter's first block
        parts[str(box["id"])] = html.strip()
    return parts


def resolve_address(address: str, page: Path) -> str:
    """As Quarto does in a page: an address may start at the site's root, or name a source."""
    if re.match(r"//|[a-z][\w+.-]*:", address):
        return address
    if address.startswith("/"):
        way_to_root = "../" * len(page.parent.parts) or "./"
        address = way_to_root + address[1:]
    return re.sub(r"\.qmd(?=$|[#?])", ".html", address)


def copy_missing_files(root: Path, page: Page, from_sources: bool) -> None:
    """Copy what a page shows and Quarto did not copy, since it saw no public use of it.

    That is a plot that the filter set aside and, for the lecturer, any file of the lecture.
    """
    for name in page.files_used():
        if (page.site / name).exists():
            continue
        plot = root / WITHHELD / sha1(os.fsencode(name)).hexdigest()
        if plot.is_file():
            write_atomically(page.site / name, plot.read_bytes())
        elif from_sources and (root / name).is_file() and not name.endswith(".qmd"):
            write_atomically(page.site / name, (root / name).read_bytes())
