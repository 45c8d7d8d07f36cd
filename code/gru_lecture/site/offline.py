"""Keep a page from loading anything from the network, unless the lecturer asked for it."""

from pathlib import Path

from bs4 import Tag

# Where a lecturer may link a script or a stylesheet.
SETTINGS = "*.qmd", "*.yml", "*.html", "[!_]*/*.qmd", "[!_]*/*.yml", "[!_]*/*.html"


def unrequested_downloads(root: Path, tree: Tag) -> list[Tag]:
    """The scripts and stylesheets that Quarto or Pandoc would fetch, and that no source names."""
    tags = (tree.head or tree).select("script[src*='//'], link[rel=stylesheet][href*='//']")
    if not tags:
        return []
    sources = b""
    for pattern in SETTINGS:
        sources += b"".join(file.read_bytes() for file in root.glob(pattern))
    return [tag for tag in tags if str(tag.get("src") or tag["href"]).encode() not in sources]


def needs_the_network(root: Path, tree: Tag) -> bool:
    """An interactive plot may need the scripts that Quarto adds for it."""
    return bool(unrequested_downloads(root, tree) and tree.select_one(".cell-output script"))


def remove_unrequested_downloads(root: Path, tree: Tag) -> bool:
    """Returns whether the page changed."""
    tags = unrequested_downloads(root, tree)
    if not tags or needs_the_network(root, tree):
        return False
    if any("require" in str(tag) for tag in tags):  # Quarto's call to RequireJS goes with it
        tags += tree.select("head script:-soup-contains(\"define('jquery'\")")
    for tag in tags:
        tag.extract()
    return True
