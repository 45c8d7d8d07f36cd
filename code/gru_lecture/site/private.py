"""Her copy is the students' plus what filters/private.lua withheld from it."""

import os
import re
from functools import cache
from hashlib import sha1
from pathlib import Path

from bs4 import Tag

from gru_lecture.site.pages import ADDRESSES, files_used, parse
from gru_lecture.site.places import WITHHELD
from gru_lecture.store.files import write_atomically

GAP = re.compile(r"<!--(withheld-(\w+)-\d+)-->")


def without_gaps(page: str) -> str:
    return GAP.sub("", page)


def filled(root: Path, name: Path, page: str) -> str:
    """`page` is what Quarto wrote as `name`."""

    @cache
    def parts(key: str) -> dict[str, str]:
        tree = parse(root / WITHHELD / f"{key}.html")
        for tag in tree.find_all():
            for attribute in tag.attrs.keys() & ADDRESSES:
                tag[attribute] = resolved(str(tag[attribute]), name)
        boxes = tree.find_all(id=re.compile(f"^withheld-{key}"))
        return {str(b["id"]): b.decode_contents().replace("<!-- -->", "", 1).strip() for b in boxes}

    return GAP.sub(lambda gap: parts(gap[2])[gap[1]], page)


def resolved(address: str, page: Path) -> str:
    """As Quarto does in a page: an address may start at the site's root, or name a source."""
    if re.match(r"//|[a-z][\w+.-]*:", address):
        return address
    if address.startswith("/"):
        address = ("../" * len(page.parent.parts) or "./") + address[1:]
    return re.sub(r"\.qmd(?=$|[#?])", ".html", address)


def bring_files(root: Path, site: Path, page: Path, tree: Tag, sources: bool) -> None:
    """What a page shows and Quarto did not copy: a withheld plot and, with `sources`, any file."""
    for file in files_used(page, tree):
        if not file.exists() and file.is_relative_to(site.resolve()):
            name = file.relative_to(site.resolve())
            plot = root / WITHHELD / sha1(os.fsencode(name.as_posix())).hexdigest()
            source = root / name if sources and name.suffix != ".qmd" else plot
            if found := next(filter(Path.is_file, (plot, source)), None):
                write_atomically(file, found.read_bytes())
