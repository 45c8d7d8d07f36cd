"""The preview's short cut: after an edit to one slide's prose, render that slide and swap it in.

Quarto's time grows with the words, so it renders a copy of the lecture whose other slides keep only
their titles. The copy holds the slide three times: as it was, as it is, and as it was again. If an
old one differs from the deck's, the slide depends on others, as on their random numbers, variables
or numbered figures, and the edit takes a whole render.
"""

import re
import shutil
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import yaml
from bs4 import BeautifulSoup, Tag

from gru_lecture.site.finish import finish, rendered
from gru_lecture.site.kernel import run_quarto
from gru_lecture.site.pages import parse
from gru_lecture.site.pipeline import DECK_SOURCE, FOR_FILTERS
from gru_lecture.site.places import DECK, LECTURER, STAGING, STUDENTS, WITHHELD
from gru_lecture.site.public import prepare_output
from gru_lecture.store.brand import load_brand
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import exclusive, read_text, write_atomically
from gru_lecture.store.variables import load_variables

Sources = Mapping[Path, list[str]]  # each file of slides, cut at every title that has an id
REFUSALS = LectureError, OSError, yaml.YAMLError  # a whole render then works, or says what is wrong
DRAFT = Path("_build/draft")
TITLE = re.compile(r"^(?=##? .*\{#)", re.M)
CONFLICT = re.compile(r"^[<|>]{7}", re.M)
DEFINES = re.compile(r"^ *\[[^][]*\]:|\\(\w*command|def|Declare)", re.M)  # links, notes, macros
# What other slides or the page's head may depend on: code, attributes, boxes, images, works, HTML.
MARKUP = re.compile(
    r"```.*?```|~~~.*?~~~|`.*?`|\{[#.{].*?\}|^:::.*?$|!\[.*?\]\(.*?\)|@\w+|<[a-z!].*?>", re.M | re.S
)


def read_sources(root: Path) -> Sources:
    return {path: TITLE.split(read_text(path)) for path in root.glob("slides/*.qmd")}


def title_alone(slide: str) -> str:
    """A block's divider stays whole, since the agenda and the summary are made from it."""
    whole = not slide.startswith("## ") or DEFINES.search(slide)
    return slide if whole else re.sub(r"`.*?`", "…", slide.partition("\n")[0]) + "\n\n"


def prose_edit(shown: Sources, now: Sources) -> tuple[str, str] | None:
    """The slide before and after, if only its prose has changed."""
    if {p: len(s) for p, s in shown.items()} != {p: len(s) for p, s in now.items()}:
        return None
    pairs = (pair for path in now for pair in zip(shown[path], now[path], strict=True))
    match [(old, new) for old, new in pairs if old != new]:
        case [(old, new)] if old[:3] == new[:3] == "## " and not DEFINES.search(old + new):
            return (old, new) if MARKUP.findall(old) == MARKUP.findall(new) else None
    return None


def write_draft(root: Path, sources: Sources, old: str = "", new: str = "") -> None:
    def copy(source: str | Path, target: str | Path) -> None:
        write_atomically(Path(target), Path(source).read_bytes())

    draft = root / DRAFT
    for folder in filter(Path.exists, (root / "slides", root / "figures", root / "_extensions")):
        shutil.copytree(folder, draft / folder.name, copy_function=copy, dirs_exist_ok=True)
    for file in filter(Path.is_file, [*root.glob("_*"), root / FOR_FILTERS]):
        copy(file, draft / file.relative_to(root))
    settings = yaml.safe_load(read_text(root / "_quarto.yml"))
    settings["project"] |= {"pre-render": [], "post-render": []}  # they are for the real folder
    write_atomically(draft / "_quarto.yml", yaml.safe_dump(settings))
    for path, slides in sources.items():
        kept = ("\n\n".join([old, new, old]) if s == new else title_alone(s) for s in slides)
        write_atomically(draft / path.relative_to(root), "".join(kept))


def render_draft(root: Path) -> list[Tag]:
    """The students' deck, and hers."""
    (root / DRAFT / WITHHELD).mkdir(parents=True, exist_ok=True)
    run_quarto(draft := root / DRAFT, DECK_SOURCE, "--execute-dir", str(root / "slides"))
    return [BeautifulSoup(t[DECK], "html.parser") for t in rendered(draft, draft / STAGING, [DECK])]


def warm_up(root: Path, sources: Sources) -> None:
    """The draft has a kernel of its own, which the first edit should not wait for."""
    with suppress(*REFUSALS), exclusive(root):
        write_draft(root, sources)
        render_draft(root)


def swap_slide(root: Path, shown: Sources, now: Sources) -> bool:
    """Whether the deck, which showed `shown`, now holds what a render of `now` would give."""
    if not (edit := prose_edit(shown, now)):
        return False
    if CONFLICT.search(edit[1]):  # a whole render names its line
        return False
    name = re.findall(r"\{#([^\s}]*)", edit[0])[0]
    with exclusive(root), ThreadPoolExecutor() as pool:
        write_draft(root, now, *edit)
        decks = pool.map(parse, [root / STUDENTS / DECK, root / LECTURER / DECK])
        texts = []
        for draft, deck in zip(render_draft(root), decks, strict=True):
            copies, old = draft.find_all("section", id=name), deck.find("section", id=name)
            # Side by side: the source may go on into a slide that has no id.
            if not (old and copies and copies[1:] == copies[0].find_next_siblings(limit=2)):
                return False
            if copies[::2] != [old, old]:
                return False
            old.replace_with(copies[1])
            texts.append({DECK: str(deck)})
        site, variables = root / STAGING, load_variables(root)
        prepare_output(root, site, variables, whole=False)
        finish(root, site, variables, load_brand(root), (texts[0], texts[1]), whole=False)
    return True
