"""After Quarto, which renders into _build/site: check the pages, and deliver the two copies."""

import os
import shutil
from collections.abc import Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bs4 import Tag

from gru_lecture.site import downloads
from gru_lecture.site.checks import check_links, check_pages, keep_offline
from gru_lecture.site.pages import drop_links, files_used, follow_the_deck, pages_of, parse
from gru_lecture.site.places import DECK, LECTURER, STAGING, STUDENTS
from gru_lecture.site.printing import HANDOUT, PDFS, SLIDES, warn_of_overflow, write_pdfs
from gru_lecture.site.private import cut_private
from gru_lecture.store.brand import Brand
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import digest, write_atomically
from gru_lecture.store.variables import Variables


def tidy(site: Path, trees: Mapping[Path, Tag]) -> None:
    (site / "search.json").unlink(missing_ok=True)  # written even with search off
    # A `resources` pattern with no leading slash copies from these too.
    for nested in "_site", "_build", "_backups":
        shutil.rmtree(site / nested, ignore_errors=True)
    for page, tree in trees.items():  # Quarto copies every plot, also that of a hidden slide
        plots = {plot.resolve() for plot in page.parent.glob(f"{page.stem}_files/figure-*/*")}
        for plot in plots and plots - files_used(page, tree):
            plot.unlink()


def check(root: Path, trees: Mapping[Path, Tag]) -> None:
    for page, tree in trees.items():
        if any([follow_the_deck(page, tree), keep_offline(root, page, tree)]):
            write_atomically(page, str(tree))
    check_pages(root, trees)
    tidy(root / STAGING, trees)


def add_downloads(
    root: Path, variables: Variables, brand: Brand, trees: Mapping[Path, Tag]
) -> None:
    with ThreadPoolExecutor() as pool:
        handouts = pool.submit(downloads.write_handouts, root, variables, brand)
        write_pdfs(root)
        handouts.result()
    lost = tuple(name for name in PDFS if not (root / STAGING / name).exists())
    for page, tree in trees.items():
        if page.parent == root / STAGING:
            drop_links(tree, lost)
            downloads.embed_downloads(page, tree)
            write_atomically(page, str(tree))
    (root / STAGING / downloads.ZIP).touch()  # each copy gets its own
    check_links(root, trees)


def deliver(site: Path, target: Path, pages: Collection[Path], whole: bool) -> None:
    """Pages go last, so that each finds its files. A whole render also removes what is gone."""
    earlier = {*pages_of(site), *(site / name for name in (*PDFS, downloads.ZIP))} - {*pages}
    if whole:
        downloads.write_zip(site)
    for file in sorted(site.rglob("*"), key=lambda file: file in pages):
        if file.is_file() and (whole or file not in earlier):
            write_atomically(target / file.relative_to(site), file.read_bytes())
    for file in sorted(target.rglob("*"), reverse=True) if whole else ():
        if not (site / file.relative_to(target)).exists():
            file.rmdir() if file.is_dir() and not file.is_symlink() else file.unlink()


def fill_copies(root: Path, variables: Variables, trees: Mapping[Path, Tag], whole: bool) -> None:
    """_build/site ends as the students' copy, since `quarto publish` takes it from there."""
    site = root / STAGING
    deliver(site, root / LECTURER, trees, whole)
    public = [] if whole else pages_of(root / STUDENTS)
    others = [page for page in public if site / page.relative_to(root / STUDENTS) not in trees]
    cut_private(root, variables, trees, others)
    if not variables.publish_solutions and (site / HANDOUT).exists():
        shutil.copyfile(site / HANDOUT, site / SLIDES)
    deliver(site, root / STUDENTS, trees, whole)
    for page, tree in trees.items():  # last, so that the preview does not wait for it
        hers = root / LECTURER / (name := page.relative_to(site))
        printed = whole and name == DECK  # and checked then
        if not printed and tree.find(class_="slide-body"):
            answered = tree if variables.publish_solutions else parse(hers)
            record = "fitted" if name == DECK else f"fitted-{digest(str(name))}"
            warn_of_overflow(hers, answered, root / "_build" / record)


def after(root: Path, variables: Variables, brand: Brand, pages: list[Path] | None) -> None:
    """Finish these pages, or the whole site. If a check fails, both copies stay as they were."""
    rendered = pages_of(root / STAGING) if pages is None else pages
    check(root, trees := {page: parse(page) for page in rendered})
    if pages is None:
        add_downloads(root, variables, brand, trees)
    fill_copies(root, variables, trees, whole=pages is None)
    start = DECK if pages == [root / STAGING / DECK] else "index.html"
    print(f"For students, to publish: {root / STUDENTS / start}")
    print(f"For you alone, with cues and guide: {root / LECTURER / start}", flush=True)


def rendered_by_hand(root: Path) -> list[Path] | None:
    """The pages of a plain `quarto render`, or None if it rendered the whole site."""
    names = os.environ.get("QUARTO_PROJECT_OUTPUT_FILES", "").splitlines()
    files = [root / name for name in names]
    if others := [f for f in files if f.match("slides/index.*") and f.suffix != ".html"]:
        for file in others:
            file.unlink(missing_ok=True)  # it would hold the answers
        raise LectureError(
            f"This lecture cannot be rendered as {others[0].suffix}. "
            "`gru-lecture render` also writes diapositivas.pdf, and for PowerPoint "
            "`gru-lecture figures --format png` writes each figure."
        )
    whole = os.environ.get("QUARTO_PROJECT_RENDER_ALL")
    return None if whole else [file for file in files if file.suffix == ".html"]
