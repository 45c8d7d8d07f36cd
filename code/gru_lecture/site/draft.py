"""The preview's short cut: after an edit to one slide's prose, render that slide and swap it in.

Quarto's time grows with the words, so it renders a draft: a copy of the lecture whose other slides
keep only their titles. The draft holds the slide three times: as it was, as it is, and as it was
again. If an old one differs from the deck's, the slide depends on others, as on their random
numbers, variables or numbered figures, and the edit takes a whole render.
"""

import re
import shutil
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import yaml

from gru_lecture.site.build import load_build
from gru_lecture.site.copies import read_copies
from gru_lecture.site.finish import finish_pages
from gru_lecture.site.kernel import warm_kernel
from gru_lecture.site.outdated import clear_output, guard_output
from gru_lecture.site.pages import Page, load_page
from gru_lecture.site.places import (
    DECK,
    DECK_SOURCE,
    FILTER_DATA,
    LECTURER,
    LECTURER_STAGING,
    STAGING,
    WITHHELD,
)
from gru_lecture.site.tools import call
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import exclusive, read_text, write_atomically
from gru_lecture.store.markdown import VERBATIM, Section, masked, split_at_titles

Slides = Mapping[Path, list[Section]]  # of each file
# After one of these, a whole render either works or says what is wrong.
DRAFT_ERRORS = LectureError, OSError, yaml.YAMLError
DRAFT = Path("_build/draft")
DEFINITION = re.compile(r"^ *\[[^][]*\]:|\\(\w*command|def|Declare)", re.M)  # link, note or macro
# Besides code, other slides or the page's head may depend on these.
MARKUP = re.compile(
    r"""\{[\#.{].*?\}       # attributes, or a shortcode
    | ^:::.*?$              # a box
    | !\[.*?\]\(.*?\)       # a picture
    | @\w+                  # a citation
    | <[a-z!].*?> | <!-- | -->
    | ^[<|>]{7}             # a conflict's marker""",
    re.M | re.S | re.X,
)


@dataclass(frozen=True)
class Edit:
    old: Section
    new: Section


def read_slides(root: Path) -> Slides:
    return {file: split_at_titles(read_text(file)) for file in root.glob("slides/*.qmd")}


def find_prose_edit(shown: Slides, current: Slides) -> Edit | None:
    """The edit, if nothing but the prose of one slide has changed."""
    if shown.keys() != current.keys():
        return None
    edits = []
    for file in current:
        if len(shown[file]) != len(current[file]):
            return None
        pairs = zip(shown[file], current[file], strict=True)
        edits += [Edit(old, new) for old, new in pairs if old.text != new.text]
    if len(edits) != 1:
        return None
    edit = edits[0]
    if not stands_alone(edit.old) or not stands_alone(edit.new):
        return None
    if markup_of(edit.old) != markup_of(edit.new):
        return None
    return edit


def stands_alone(slide: Section) -> bool:
    """A block's divider does not, since the agenda and the summary are made from it."""
    return slide.text.startswith("## ") and bool(slide.id) and not DEFINITION.search(slide.text)


def markup_of(slide: Section) -> list[str]:
    code = [found[0] for found in VERBATIM.finditer(slide.text)]
    return code + MARKUP.findall(masked(slide.text))


def draft_text(slide: Section, edit: Edit | None) -> str:
    if edit and slide is edit.new:
        return "\n\n".join([edit.old.text, edit.new.text, edit.old.text])
    if stands_alone(slide):
        return re.sub(r"`.*?`", "…", slide.title_line) + "\n\n"
    return slide.text


def write_draft(root: Path, slides: Slides, edit: Edit | None = None) -> None:
    def copy_if_changed(source: str | Path, target: str | Path) -> None:
        write_atomically(Path(target), Path(source).read_bytes())

    draft = root / DRAFT
    for name in "slides", "figures", "_extensions":
        shutil.copytree(
            root / name, draft / name, copy_function=copy_if_changed, dirs_exist_ok=True
        )
    for file in *root.glob("_*"), root / FILTER_DATA:
        if file.is_file():
            copy_if_changed(file, draft / file.relative_to(root))

    settings = yaml.safe_load(read_text(root / "_quarto.yml"))
    # The hooks are for the real folder.
    settings["project"] |= {"pre-render": [], "post-render": [], "output-dir": STAGING.as_posix()}
    write_atomically(draft / "_quarto.yml", yaml.safe_dump(settings))
    for file, sections in slides.items():
        text = "".join(draft_text(slide, edit) for slide in sections)
        write_atomically(draft / file.relative_to(root), text)
    (draft / WITHHELD).mkdir(parents=True, exist_ok=True)


def render_draft(root: Path, options: list[str]) -> None:
    cells_folder = str(root / "slides")
    call("quarto", "render", DECK_SOURCE, "--execute-dir", cells_folder, *options, cwd=root / DRAFT)


def warm_up(root: Path, slides: Slides) -> None:
    """The draft has a kernel of its own, which the first edit should not wait for."""
    with suppress(*DRAFT_ERRORS), exclusive(root):
        write_draft(root, slides)
        with warm_kernel(root / DRAFT) as options:
            render_draft(root, options)


def swap_slide(root: Path, shown: Slides, current: Slides) -> bool:
    """Whether the deck, which showed `shown`, now holds what a render of `current` would give."""
    edit = find_prose_edit(shown, current)
    if not edit:
        return False
    with exclusive(root), ThreadPoolExecutor() as pool:
        build = load_build(root, whole=False)
        write_draft(root, current, edit)
        with warm_kernel(root / DRAFT) as options:
            # The decks are parsed while Quarto runs. Any sooner, they would hold up its start.
            decks = pool.map(load_deck, [build.student_site, root / LECTURER])
            render_draft(root, options)
        student_deck, lecturer_deck = decks
        student_drafts, lecturer_drafts = read_copies(root / DRAFT, root / DRAFT / STAGING, [DECK])

        for deck, draft in (student_deck, student_drafts[0]), (lecturer_deck, lecturer_drafts[0]):
            if not replace_slide(deck, draft, edit.old.id):
                return False
        student_deck.site = build.output
        lecturer_deck.site = root / LECTURER_STAGING
        guard_output(build)
        clear_output(build)
        finish_pages(build, [student_deck], [lecturer_deck])
    return True


def load_deck(site: Path) -> Page:
    """With its text spelt as the parser writes it, so that a slide's text can be found there."""
    deck = load_page(site, DECK)
    deck.text = str(deck.tree)
    return deck


def replace_slide(deck: Page, draft: Page, slide_id: str) -> bool:
    """Only if the draft's two old versions are the same as the deck's slide."""
    shown = deck.tree.find("section", id=slide_id)
    versions = draft.tree.find_all("section", id=slide_id)
    if not shown or len(versions) != 3:
        return False
    old, new, old_again = versions
    # They are not side by side if the source makes a second slide, as for a cell's output.
    if old.find_next_siblings(limit=2) != [new, old_again]:
        return False
    if old != shown or old_again != shown:
        return False
    deck.text = deck.text.replace(str(shown), str(new), 1)
    shown.replace_with(new)
    return True
