"""After Quarto, which renders the students' pages: add hers, check them, and deliver both."""

import gc
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from gru_lecture.site import downloads, private, public
from gru_lecture.site.checks import check_links, check_pages, keep_offline
from gru_lecture.site.pages import drop_links, follow_the_deck, pages_of, read_page
from gru_lecture.site.places import DECK, GUIDE, LECTURER, PDFS, STAGING, STUDENTS, WITHHELD, ZIP
from gru_lecture.site.printing import warn_of_overflow, write_pdfs
from gru_lecture.store.brand import Brand
from gru_lecture.store.files import digest, write_atomically
from gru_lecture.store.variables import Variables

Texts = Mapping[Path, str]  # pages, by their place in a site


class Copy:
    """The pages of one render in a site: the students' or hers."""

    def __init__(self, root: Path, site: Path, texts: Texts, hers: bool) -> None:
        self.site, self.trees = site, dict[Path, Tag]()
        for name, text in texts.items():
            self.trees[page := site / name] = tree = BeautifulSoup(text, "html.parser")
            write_atomically(page, text)
            private.bring_files(root, site, page, tree, sources=hers)
            edited = [follow_the_deck(page, tree), keep_offline(root, name, tree, warn=hers)]
            if any(edited):
                write_atomically(page, str(tree))

    def link_downloads(self) -> None:
        """A link to one that this copy lacks goes."""
        absent = tuple(name for name in downloads.NAMES if not (self.site / name).exists())
        for page, tree in self.trees.items():
            if any([drop_links(tree, absent), downloads.embed_downloads(page, tree)]):
                write_atomically(page, str(tree))


def rendered(root: Path, site: Path, names: list[Path]) -> tuple[Texts, Texts]:
    """The students' pages and hers. Theirs has no guide: Quarto wrote only its empty frame."""
    texts = {name: read_page(site / name) for name in names}
    (site / GUIDE).unlink(missing_ok=True)
    (site / "search.json").unlink(missing_ok=True)  # written even with search off
    theirs = {name: private.without_gaps(t) for name, t in texts.items() if name != Path(GUIDE)}
    return theirs, {name: private.filled(root, name, text) for name, text in texts.items()}


def add_downloads(root: Path, variables: Variables, brand: Brand, theirs: Copy, hers: Copy) -> None:
    with ThreadPoolExecutor() as pool:
        sites = theirs.site, hers.site
        handouts = pool.submit(downloads.write_handouts, root, variables, brand, *sites)
        write_pdfs(root, *sites, variables.publish_solutions)
        handouts.result()
        for copy in hers, theirs:
            (copy.site / ZIP).touch()
            copy.link_downloads()
            check_links(root, copy.trees)
        list(pool.map(downloads.write_zip, sites))


def finish(
    root: Path,
    site: Path,
    variables: Variables,
    brand: Brand,
    texts: tuple[Texts, Texts],
    whole: bool,
) -> None:
    theirs = Copy(root, site, texts[0], hers=False)
    pages = {
        name.as_posix(): public.described(root, site, name, text, theirs.trees[site / name])
        for name, text in texts[0].items()
    }
    record = public.withdraw_outdated(root, site, variables, pages, whole)
    public.mirror(site, workshop := root / WITHHELD / "site")
    hers = Copy(root, workshop, texts[1], hers=True)
    check_pages(root, hers.trees)
    public.refuse_private_files(site)
    if whole:
        add_downloads(root, variables, brand, theirs, hers)
        public.mirror(workshop, root / LECTURER)
    else:
        theirs.link_downloads()
        earlier = {*pages_of(workshop), *(workshop / name for name in (*PDFS, ZIP))}
        public.mirror(workshop, root / LECTURER, leave=earlier - hers.trees.keys())
    if site == root / STAGING:
        public.mirror(site, root / STUDENTS)
    write_atomically(public.record_file(root, site), record.model_dump_json())

    for page, tree in hers.trees.items():  # last, so that the preview does not wait for it
        name = page.relative_to(workshop)
        if not (whole and name == DECK) and tree.find(class_="slide-body"):
            fitted = "fitted" if name == DECK else f"fitted-{digest(str(name))}"
            warn_of_overflow(root / LECTURER / name, tree, root / "_build" / fitted)


def after(
    root: Path, variables: Variables, brand: Brand, pages: list[Path] | None, site: Path
) -> None:
    """Finish these pages of `site`, or all. If a check fails, both copies stay as they were."""
    # Or Python would keep searching the parsed pages for garbage. The process ends soon after.
    gc.set_threshold(200_000)
    names = [page.relative_to(site) for page in (pages_of(site) if pages is None else pages)]
    try:
        finish(root, site, variables, brand, rendered(root, site, names), whole=pages is None)
    except BaseException:  # a slip may have left a cue unmarked, and so on a page
        public.take_back(root, site, names)
        raise
    start = DECK if names == [DECK] else Path("index.html")
    published = root / STUDENTS if site == root / STAGING else site
    if (site / ZIP).exists():
        print(f"For students, to publish: {published / start}")
    else:
        print(f"{published} is not whole. Before you publish it, render everything.")
    print(f"For you alone, with cues and guide: {root / LECTURER / start}", flush=True)
