"""Reading and changing the rendered pages."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag

from gru_lecture.store.files import read_text, write_atomically

MAX_PAGE = 500_000_000  # bytes
DOCUMENTS = (".html", ".pdf", ".zip", ".ipynb")  # the site's other files are what pages load
BACKGROUNDS = [f"data-background-{kind}" for kind in ("image", "video", "iframe")]
ADDRESSES = ["src", "data-src", "href", "poster", "data", *BACKGROUNDS]  # attributes that hold one


@dataclass
class Page:
    """A page of a site. Whoever changes its tree calls `save`."""

    site: Path
    name: Path  # its path within the site
    text: str
    tree: Tag

    @property
    def file(self) -> Path:
        return self.site / self.name

    def save(self) -> None:
        self.text = str(self.tree)
        write_atomically(self.file, self.text)

    def files_used(self) -> set[str]:
        """What it loads or links within its site, by their paths there."""
        site = self.site.resolve()
        paths = set(local_paths(self.tree.find_all()))
        files = [(self.file.parent / path).resolve() for path in paths]
        return {file.relative_to(site).as_posix() for file in files if file.is_relative_to(site)}


def make_page(site: Path, name: Path, text: str) -> Page:
    return Page(site, name, text, BeautifulSoup(text, "html.parser"))


def load_page(site: Path, name: Path) -> Page:
    return make_page(site, name, read_page(site / name))


def read_page(file: Path) -> str:
    return read_text(file, MAX_PAGE)


def parse(file: Path) -> BeautifulSoup:
    return BeautifulSoup(read_page(file), "html.parser")


def page_names(site: Path) -> list[Path]:
    """The pages that Quarto wrote, and not an HTML file that one of them links or embeds."""
    files = sorted(site.rglob("*.html"))
    pages = [file for file in files if b'content="quarto-' in file.read_bytes()[:2000]]
    return [page.relative_to(site) for page in pages]


def local_paths(tags: Iterable[Tag]) -> Iterator[str]:
    """The files of the site that these tags name, each relative to their page."""
    for tag in tags:
        for attribute in tag.attrs.keys() & ADDRESSES:
            path = local_path(str(tag[attribute]))
            if path:
                yield path


def local_path(address: str) -> str:
    """Empty for an address on another site, or in the same page."""
    parts = urlsplit(address)
    if parts.scheme or parts.netloc:
        return ""
    return unquote(parts.path)


def drop_links(tree: Tag, names: Collection[str]) -> bool:
    """Remove the links to these files, and say whether there were any.

    A list item that starts with such a link goes with it. Elsewhere, the link's text stays.
    """
    links = []
    for link in tree.find_all("a", href=True):
        if local_path(str(link["href"])).lstrip("./") in names:
            links.append(link)
    for link in links:
        item = link.find_parent("li")
        if item and item.get_text().strip().startswith(link.get_text().strip()):
            item.extract()
        else:
            link.unwrap()
    return bool(links)


def rebase_slide_files(root: Path, page: Page) -> bool:
    """Mend the addresses that a page took from the slides, and say whether there were any.

    Raw HTML and shortcodes name their files from slides/, but the article is one folder above.
    """
    if page.name.parent != Path():
        return False
    changed = False
    for tag in page.tree.find_all():
        for attribute in tag.attrs.keys() & ADDRESSES:
            path = local_path(str(tag[attribute]))
            if not path or (page.site / path).exists():
                continue
            if (page.site / "slides" / path).is_file() or is_slide_file(root, path):
                tag[attribute] = f"slides/{tag[attribute]}"
                changed = True
    return changed


def is_slide_file(root: Path, path: str) -> bool:
    return (root / "slides" / path).is_file() and not (root / path).exists()
