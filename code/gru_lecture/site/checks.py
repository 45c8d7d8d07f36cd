"""Find in the rendered pages the mistakes that Quarto lets pass, and name their source line."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from bs4 import Tag

from gru_lecture.site.pages import local_paths
from gru_lecture.site.slips import check_slips, places
from gru_lecture.site.tools import call
from gru_lecture.store.errors import LectureError

Fault = tuple[str, list[str]]  # what is wrong, and texts to look for in the sources, best first

EMBEDDING_TAGS = ["img", "script", "link", "video", "source", "section", "iframe"]
SETTINGS = ("*.qmd", "*.yml", "*.html")  # where she may link a script or a stylesheet
KATEX = """
const katex = require("katex");
const faults = [];
for (const [displayMode, tex] of JSON.parse(require("fs").readFileSync(0, "utf8"))) {
  try { katex.renderToString(tex, { displayMode, strict: "ignore" }); }
  catch (error) { faults.push([tex, error.rawMessage, tex.substr(error.position, error.length)]); }
}
console.log(JSON.stringify(faults));
"""


def bad_tex(root: Path, trees: Iterable[Tag]) -> Iterator[Fault]:
    """Only what Pandoc took for maths: a dollar anywhere else is a dollar."""
    spans = (span for tree in trees for span in tree.find_all("span", class_="math"))
    formulas = json.dumps([("display" in span["class"], span.get_text()) for span in spans])
    for tex, problem, token in json.loads(call("node", "-e", KATEX, cwd=root, given=formulas)):
        clues = [*sorted(tex.split("\n"), key=lambda line: token not in line)[:1], token]
        yield f"bad TeX: {problem}", clues


def undefined_names(tree: Tag) -> Iterator[Fault]:
    """Quarto writes ?var:name, even in an attribute; and in bold, `key?` or `?@key`."""
    values = (str(value) for tag in tree.find_all() for value in tag.attrs.values())
    for name in re.findall(r"\?(?:var|meta):([\w.-]+)", " ".join([*tree.strings, *values])):
        yield f"undefined variable {name!r}", [f"var {name}", f"meta {name}", f"[{name}]", name]
    for bold in tree.find_all("strong"):
        text, cite = bold.get_text(), bold.find_parent(attrs={"data-cites": True})
        if cite and text.endswith("?") and (key := text[:-1]) in str(cite["data-cites"]).split():
            yield f"undefined citation @{key}; add it to slides/references.bib", [f"@{key}"]
        if text.startswith("?@"):
            yield f"undefined reference {text[1:]}", [text[1:]]


def missing_files(page: Path, tags: list[Tag]) -> Iterator[Fault]:
    for path in local_paths(tags):
        if not (page.parent / path).exists():
            yield f"missing file {path}", [path, Path(path).name]


def raise_first(root: Path, faults: Iterable[Fault]) -> None:
    for problem, clues in faults:
        found = (place for clue in clues if clue.strip() for place in places(root, clue.strip()))
        raise LectureError(f"{next(found, 'slides/index.qmd')}: {problem}")


def keep_offline(root: Path, name: Path, tree: Tag, warn: bool) -> bool:
    """Drop what Quarto or Pandoc would have a page fetch, unless a source names it. True if any."""
    tags = (tree.head or tree).select("script[src*='//'], link[rel=stylesheet][href*='//']")
    hers = (
        path for folder in ("", "[!_]*/") for kind in SETTINGS for path in root.glob(folder + kind)
    )
    written = b"".join(path.read_bytes() for path in hers) if tags else b""
    unasked = [tag for tag in tags if str(tag.get("src") or tag["href"]).encode() not in written]
    if unasked and tree.select_one(".cell-output script"):  # an interactive plot may need them
        if warn:
            said = f"warning: a cell's output makes {name.as_posix()} need the network."
            print(said, file=sys.stderr)
        return False
    if any("require" in str(tag) for tag in unasked):  # Quarto's call to it goes with it
        unasked += tree.select("head script:-soup-contains(\"define('jquery'\")")
    for tag in unasked:
        tag.extract()
    return bool(unasked)


def check_pages(root: Path, trees: Mapping[Path, Tag]) -> None:
    ours = [tree for tree in trees.values() if tree.select_one("head script[src$='katex.min.js']")]
    warned = set[str]()
    for tree in sorted(ours, key=lambda tree: not tree.find(class_="reveal")):  # decks first
        check_slips(root, tree, warned)
    raise_first(root, bad_tex(root, ours))
    for page, tree in trees.items():
        raise_first(root, undefined_names(tree))
        raise_first(root, missing_files(page, tree.find_all(EMBEDDING_TAGS)))


def check_links(root: Path, trees: Mapping[Path, Tag]) -> None:
    """Their targets exist only once the whole site is built."""
    for page, tree in trees.items():
        raise_first(root, missing_files(page, tree.find_all("a")))
