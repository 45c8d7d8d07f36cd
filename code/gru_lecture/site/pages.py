"""Reading and changing the rendered pages."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag

from gru_lecture.store.files import read_text, write_atomically

DOCUMENTS = (".html", ".pdf", ".zip", ".ipynb")  # the site's other files are what pages load
ADDRESSES = ("src", "data-src", "href", "data-background-image")


def pages_of(site: Path) -> list[Path]:
    return [*site.glob("*.html"), *site.glob("slides/*.html")]


def parse(page: Path) -> BeautifulSoup:
    return BeautifulSoup(read_text(page, limit=500_000_000), "html.parser")


@contextmanager
def editing(page: Path) -> Iterator[BeautifulSoup]:
    yield (tree := parse(page))
    write_atomically(page, str(tree))


def local_paths(tags: list[Tag]) -> Iterator[str]:
    """The files of the site that these tags name, each relative to their page."""
    for address in (urlsplit(str(tag.get(name, ""))) for tag in tags for name in ADDRESSES):
        if address.path and not address.scheme and not address.netloc:
            yield unquote(address.path)


def files_used(page: Path, tree: Tag) -> set[Path]:
    return {(page.parent / path).resolve() for path in local_paths(tree.find_all())}


def drop_links(tree: Tag, names: tuple[str, ...]) -> None:
    """A download's list item goes with its link."""
    for link in tree.find_all("a"):
        named = any(path.lstrip("./") in names for path in local_paths([link]))
        if named and (item := link.find_parent("li")):
            item.extract()


def withdraw(site: Path, *names: str) -> None:
    for name in names:
        (site / name).unlink(missing_ok=True)
    for page in site.glob("*.html"):
        with editing(page) as tree:
            drop_links(tree, names)
