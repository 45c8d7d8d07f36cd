"""Reading and changing the rendered pages."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag

from gru_lecture.store.files import read_text

DOCUMENTS = (".html", ".pdf", ".zip", ".ipynb")  # the site's other files are what pages load
BACKGROUNDS = [f"data-background-{kind}" for kind in ("image", "video", "iframe")]
ADDRESSES = ["src", "data-src", "href", "poster", "data", *BACKGROUNDS]


def pages_of(site: Path) -> list[Path]:
    """Those that Quarto wrote, and not an HTML file that one of them links or embeds."""
    files = sorted(site.rglob("*.html"))
    return [file for file in files if b'content="quarto-' in file.read_bytes()[:2000]]


def read_page(page: Path) -> str:
    return read_text(page, limit=500_000_000)


def parse(page: Path) -> BeautifulSoup:
    return BeautifulSoup(read_page(page), "html.parser")


def local_paths(tags: list[Tag], names: list[str] = ADDRESSES) -> Iterator[str]:
    """The files of the site that these tags name, each relative to their page."""
    for address in (
        urlsplit(str(tag[name])) for tag in tags for name in names if name in tag.attrs
    ):
        if address.path and not address.scheme and not address.netloc:
            yield unquote(address.path)


def files_used(page: Path, tree: Tag) -> set[Path]:
    return {(page.parent / path).resolve() for path in local_paths(tree.find_all())}


def drop_links(tree: Tag, names: tuple[str, ...]) -> bool:
    """A list item that starts with such a link goes with it. Elsewhere, the link's text stays."""
    links = [
        a for a in tree.find_all("a") if any(p.lstrip("./") in names for p in local_paths([a]))
    ]
    for link in links:
        item = link.find_parent("li")
        if item and item.get_text().strip().startswith(link.get_text().strip()):
            item.extract()
        else:
            link.unwrap()
    return bool(links)


def follow_the_deck(page: Path, tree: Tag) -> bool:
    """Raw HTML and shortcodes name files from slides/, also in the article. True if it had any."""
    moved = False
    for tag in tree.find_all() if (page.parent / "slides").is_dir() else ():
        for name in tag.attrs.keys() & ADDRESSES:
            for path in local_paths([tag], [name]):
                if not (page.parent / path).exists() and (page.parent / "slides" / path).is_file():
                    tag[name], moved = f"slides/{tag[name]}", True
    return moved
