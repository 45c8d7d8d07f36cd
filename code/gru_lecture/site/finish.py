"""After Quarto. It renders into _build/site; only pages that pass the checks reach _site."""

import shutil
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bs4 import Tag

from gru_lecture.site import first_release
from gru_lecture.site.checks import check_links, check_pages
from gru_lecture.site.downloads import QUIZ, ZIP, embed_downloads, write_handouts, write_zip
from gru_lecture.site.pages import DOCUMENTS, files_used, pages_of, parse, withdraw
from gru_lecture.site.places import DECK, PRIVATE_COPY, STAGING, presented
from gru_lecture.site.printing import keep_only_the_handout, warn_of_overflow, write_pdfs
from gru_lecture.site.private import cut_private
from gru_lecture.store.files import write_atomically

FOR_LECTURERS = ("guia.html", "practica-solucion.ipynb", QUIZ)


def replace_folder(source: Path, target: Path, spare: Path) -> None:
    """The copy is made aside, so the target is never half written."""
    shutil.rmtree(spare, ignore_errors=True)
    shutil.copytree(source, spare / "new")
    if target.exists():
        target.rename(spare / "old")
    (spare / "new").rename(target)
    shutil.rmtree(spare)


def tidy(site: Path, trees: Mapping[Path, Tag]) -> None:
    (site / "search.json").unlink(missing_ok=True)  # written even with search off
    for nested in "_site", "_build":  # a `resources` pattern with no leading slash copies them
        shutil.rmtree(site / nested, ignore_errors=True)
    for page, tree in trees.items():  # Quarto copies every plot, also that of a hidden slide
        plots = {plot.resolve() for plot in page.parent.glob(f"{page.stem}_files/figure-*/*")}
        for plot in plots and plots - files_used(page, tree):
            plot.unlink()


def checked(root: Path, pages: list[Path]) -> Mapping[Path, Tag]:
    trees = {page: parse(page) for page in pages}
    check_pages(root, trees)
    tidy(root / STAGING, trees)
    return trees


def finish_site(root: Path) -> None:
    site, spare = root / STAGING, root / "_build" / "spare"
    checked(root, pages_of(site))
    with ThreadPoolExecutor() as pool:
        handouts = pool.submit(write_handouts, root, site)
        write_pdfs(site, handout=not first_release.made(root))
        handouts.result()
    embed_downloads(site / "index.html")
    if presented(root) == root / PRIVATE_COPY:
        replace_folder(site, root / PRIVATE_COPY, spare)
        withdraw(root / PRIVATE_COPY, ZIP)
        print(f"The answers, notes, guide and quiz are not published. See {root / PRIVATE_COPY}")
        cut_private(site, FOR_LECTURERS)
        keep_only_the_handout(site)
    write_zip(site)
    check_links(root, pages_of(site))
    replace_folder(site, root / "_site", spare)


def finish_pages(root: Path, pages: list[Path]) -> None:
    """After a render of some pages only: they and their assets go into the site that is there."""
    site = root / STAGING

    def copy_to(target: Path) -> None:
        assets = (file for file in site.rglob("*") if file.suffix not in DOCUMENTS)
        for file in filter(Path.is_file, [*assets, *pages]):
            write_atomically(target / file.relative_to(site), file.read_bytes())

    trees = checked(root, pages)
    if presented(root) == root / PRIVATE_COPY:
        copy_to(root / PRIVATE_COPY)
        cut_private(site, FOR_LECTURERS)
    copy_to(root / "_site")
    if tree := trees.get(site / DECK):  # last, so that the preview does not wait for it
        warn_of_overflow(presented(root) / DECK, tree, root / "_build" / "fitted")
