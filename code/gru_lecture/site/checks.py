"""Find in the rendered pages the mistakes that Quarto lets pass, and name their source line."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from bs4 import Tag

from gru_lecture.site.authoring import check_authoring
from gru_lecture.site.pages import Page, local_paths
from gru_lecture.site.places import DECK_SOURCE
from gru_lecture.site.sources import Sources
from gru_lecture.site.tools import call
from gru_lecture.store.errors import LectureError

PRIVATE_FOLDERS = "[Dd]atos", "[Pp]rivado", "[Ee]ntregas*"  # as in .gitignore
EMBEDDING_TAGS = ["img", "script", "link", "video", "source", "section", "iframe"]
# It reads [is display, TeX] pairs, and prints [TeX, message, token] for each that KaTeX refuses.
KATEX = """
const katex = require("katex");
const faults = [];
for (const [displayMode, tex] of JSON.parse(require("fs").readFileSync(0, "utf8"))) {
  try { katex.renderToString(tex, { displayMode, strict: "ignore" }); }
  catch (error) { faults.push([tex, error.rawMessage, tex.substr(error.position, error.length)]); }
}
console.log(JSON.stringify(faults));
"""


@dataclass(frozen=True)
class Fault:
    problem: str
    clues: list[str]  # texts to look for in the sources, the best first


def check_pages(root: Path, pages: list[Page]) -> None:
    # A lecturer's page in a stock format has neither this extension's marks nor its maths.
    trees = [page.tree for page in pages if uses_the_extension(page.tree)]
    decks_first = sorted(trees, key=lambda tree: tree.find(class_="reveal") is None)
    warned: set[str] = set()
    for tree in decks_first:
        check_authoring(root, tree, warned)
    raise_first(root, bad_tex(root, trees))
    for page in pages:
        raise_first(root, undefined_variables(page.tree))
        raise_first(root, undefined_references(page.tree))
        raise_first(root, missing_files(page, page.tree.find_all(EMBEDDING_TAGS)))


def check_links(root: Path, pages: list[Page]) -> None:
    """Their targets exist only once the whole site is built."""
    for page in pages:
        raise_first(root, missing_files(page, page.tree.find_all("a")))


def refuse_private_files(site: Path) -> None:
    files = private_files(site)
    if files:
        raise LectureError(
            f"{files[0].as_posix()} is private, but a page would publish it. "
            f"If students may have it, move it out of {files[0].parts[0]}/."
        )


def private_files(site: Path) -> list[Path]:
    found = []
    for folder in PRIVATE_FOLDERS:
        found += [file for file in site.glob(f"{folder}/**/*") if file.is_file()]
    return [file.relative_to(site) for file in found]


def uses_the_extension(tree: Tag) -> bool:
    scripts = tree.head.find_all("script", src=True) if tree.head else []
    return any(str(script["src"]).endswith("katex.min.js") for script in scripts)


def bad_tex(root: Path, trees: Iterable[Tag]) -> Iterator[Fault]:
    """Only what Pandoc took for maths: a dollar anywhere else is a dollar."""
    formulas = []
    for tree in trees:
        for span in tree.find_all("span", class_="math"):
            formulas.append(("display" in span["class"], span.get_text()))
    distinct = list(dict.fromkeys(formulas))
    answer = call("node", "-e", KATEX, cwd=root, given=json.dumps(distinct))
    for tex, problem, token in json.loads(answer):
        lines = tex.split("\n")
        with_token = [line for line in lines if token in line] or lines
        yield Fault(f"bad TeX: {problem}", [with_token[0], token])


def undefined_variables(tree: Tag) -> Iterator[Fault]:
    """Quarto writes ?var:name in their place, even in an attribute."""
    texts = list(tree.strings)
    for tag in tree.find_all():
        texts += map(str, tag.attrs.values())
    for name in re.findall(r"\?(?:var|meta):([\w.-]+)", " ".join(texts)):
        clues = [f"var {name}", f"meta {name}", f"[{name}]", name]
        yield Fault(f"undefined variable {name!r}", clues)


def undefined_references(tree: Tag) -> Iterator[Fault]:
    """Quarto writes them in bold: `key?` for a citation, and `?@key` for a cross-reference."""
    for bold in tree.find_all("strong"):
        text = bold.get_text()
        if text.startswith("?@"):
            yield Fault(f"undefined reference {text[1:]}", [text[1:]])
        elif text.endswith("?"):
            key = text[:-1]
            citation = bold.find_parent(attrs={"data-cites": True})
            if citation and key in str(citation["data-cites"]).split():
                problem = f"undefined citation @{key}; add it to slides/references.bib"
                yield Fault(problem, [f"@{key}"])


def missing_files(page: Page, tags: list[Tag]) -> Iterator[Fault]:
    for path in local_paths(tags):
        if not (page.file.parent / path).exists():
            yield Fault(f"missing file {path}", [path, Path(path).name])


def raise_first(root: Path, faults: Iterator[Fault]) -> None:
    fault = next(faults, None)
    if fault is None:
        return
    sources = Sources(root)
    places = []
    for clue in fault.clues:
        if clue.strip():
            places += sources.find(clue.strip())
    raise LectureError(f"{places[0] if places else DECK_SOURCE}: {fault.problem}")
