"""The steps of a render that need a browser: the PDFs, and the warning of slides that overflow."""

import sys
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bs4 import Tag
from playwright.sync_api import Error, Page, Route, sync_playwright

from gru_lecture.site.browser import NoBrowser, launch
from gru_lecture.site.pages import DOCUMENTS
from gru_lecture.site.places import DECK, HANDOUT, SHEET, SLIDES
from gru_lecture.site.speech import label_formulas
from gru_lecture.store.files import digest, read_text, write_atomically

PATIENCE = 180  # seconds for a step: a deck of 800 slides on a busy laptop
WARNINGS = {
    "overflows": "does not fit on its slide. Split it in two.",
    "lost": "is not whole in the PDFs: part of it scrolls, plays or folds.",
}

Task = Callable[[Page], None]


def try_in_browser(task: Task) -> str | None:
    """Run a task in a browser of its own. Return what went wrong, if anything did."""
    try:
        with sync_playwright() as playwright:
            tab = launch(playwright).new_page(viewport={"width": 1920, "height": 1080})
            tab.set_default_timeout(1000 * PATIENCE)
            task(tab)
    except (NoBrowser, Error) as error:
        return str(error).splitlines()[0]
    return None


def run_in_browsers(tasks: list[Task], warning: str) -> bool:
    """Run the tasks side by side, and return whether all were done.

    A browser that is missing, slow or crashes does not stop the build: it only gets the warning.
    """
    with ThreadPoolExecutor() as pool:
        problems = [problem for problem in pool.map(try_in_browser, tasks) if problem]
    if problems:
        print(f"warning: {warning}: {problems[0]}", file=sys.stderr)
    return not problems


def load_page(tab: Page, file: Path, query: str = "", wait_for: str = "body") -> None:
    """Open a page for printing."""
    tab.goto(file.resolve().as_uri() + query)
    tab.wait_for_selector(wait_for, state="attached")
    tab.evaluate("document.fonts.ready")
    # A link within the site would print as a path of this machine.
    local_links = tab.locator("a:not([href^=http], [href^=mailto])")
    local_links.evaluate_all("all => all.forEach(a => a.removeAttribute('href'))")


def load_deck(tab: Page, file: Path, answers: bool = True) -> None:
    """Open the deck's print view, which browser/deck/paper.js prepares."""
    query = "?print-pdf" if answers else "?print-pdf&sin-respuestas"
    load_page(tab, file, query, wait_for=".pdf-page")
    # reveal.js hides the other slides from screen readers, which would leave them untagged.
    tab.locator("section").evaluate_all("all => all.forEach(s => s.ariaHidden = null)")


def warn_of_misfits(tab: Page) -> set[str]:
    """Warn of each slide that overflows or does not print whole, and return their ids."""
    tab.add_script_tag(path=Path(__file__).with_name("misfits.js"))
    slides = tab.evaluate("findMisfits()")
    faults = {slide["title"]: slide["fault"] for slide in slides}  # a slide may take several pages
    for title, fault in faults.items():
        print(f"warning: «{title}» {WARNINGS[fault]}", file=sys.stderr)
    return {slide["id"] for slide in slides}


def digest_assets(deck: Path) -> str:
    """Digest every file that may shape a slide: the stylesheets, scripts, fonts and images."""
    site = next(folder for folder in deck.parents if (folder / "site_libs").exists())
    files = sorted(path for path in site.rglob("*") if path.is_file())
    assets = [file for file in files if file.suffix not in DOCUMENTS]
    return digest([zlib.crc32(asset.read_bytes()) for asset in assets])


def digest_slides(deck: Path, tree: Tag) -> list[tuple[str, Tag]]:
    """Pair each slide with a digest of all that its layout depends on."""
    shared_tags = [*tree.find_all(["style", "link", "script"]), tree.find(id="title-slide")]
    shared = digest([digest_assets(deck), *map(str, shared_tags)])
    slides = tree.find_all("section", class_="slide")
    return [(digest([shared, str(slide)]), slide) for slide in slides]


def warn_of_overflow(deck: Path, tree: Tag, record: Path) -> None:
    """Laying out every slide takes seconds, so this skips those that `record` says fitted."""
    slides = digest_slides(deck, tree)
    fitted = read_text(record).split() if record.exists() else []
    unchanged = [slide for key, slide in slides if key in fitted]
    if slides and len(unchanged) == len(slides):
        return
    for slide in unchanged:
        slide.extract()

    def serve_changed_slides(route: Route) -> None:
        route.fulfill(body=str(tree), content_type="text/html")

    def measure(tab: Page) -> None:
        # Under the deck's own address, so that the slides find their files.
        tab.route("**/*?print-pdf", serve_changed_slides)
        load_deck(tab, deck)
        faulty = warn_of_misfits(tab)
        if "title-slide" in faulty:  # it has no digest of its own, so record nothing
            return
        fitting = [key for key, slide in slides if slide.get("id") not in faulty]
        write_atomically(record, " ".join(fitting))

    run_in_browsers([measure], "The slides' size was not checked")


def print_pdf(tab: Page, root: Path) -> bytes:
    label_formulas(tab, root)
    return tab.pdf(tagged=True, outline=True, prefer_css_page_size=True, print_background=True)


def write_pdfs(
    root: Path, student_site: Path, lecturer_site: Path, publish_solutions: bool
) -> None:
    """Write all the PDFs, or none. Those that students get are printed from the students' site."""
    pdfs: dict[str, bytes] = {}

    def print_with_answers(tab: Page) -> None:
        site = student_site if publish_solutions else lecturer_site
        load_deck(tab, site / DECK)
        warn_of_misfits(tab)
        pdfs[SLIDES] = print_pdf(tab, root)

    def print_handout_and_sheet(tab: Page) -> None:
        load_deck(tab, student_site / DECK, answers=False)
        pdfs[HANDOUT] = print_pdf(tab, root)
        load_page(tab, student_site / "formulario.html")
        pdfs[SHEET] = print_pdf(tab, root)

    if not run_in_browsers([print_with_answers, print_handout_and_sheet], "The PDFs were left out"):
        return
    for name, content in pdfs.items():
        write_atomically(lecturer_site / name, content)
        is_withheld = name == SLIDES and not publish_solutions
        write_atomically(student_site / name, pdfs[HANDOUT] if is_withheld else content)
