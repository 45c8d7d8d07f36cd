"""What takes a browser: the PDFs, and the warning about slides that overflow."""

import json
import sys
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Lock

from bs4 import Tag
from playwright.sync_api import Error, Page, sync_playwright

from gru_lecture.site.browser import NoBrowser, launch
from gru_lecture.site.pages import DOCUMENTS
from gru_lecture.site.places import DECK, HANDOUT, SHEET, SLIDES
from gru_lecture.store.files import digest, read_text, write_atomically

WRITING = Lock()
PATIENCE = 180  # seconds for a step: a deck of 800 slides on a busy laptop
# Each slide that overflows, or that holds something which its printed page does not show.
FAULTS = """() => {
  const spills = (box) =>
    Math.max(box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth) > 8;
  const unseen = (part) =>
    !part.checkVisibility({ opacityProperty: true, visibilityProperty: true })
    && !part.closest(".notes, [hidden]:not(section), .hidden, [data-widget]");
  return [...document.querySelectorAll(".slides section[id]")].flatMap((slide) => {
    const all = (selector) => [...slide.querySelectorAll(selector)];
    const title = slide.querySelector("h1, h2")?.innerText.trim() || `#${slide.id}`;
    if (all(".slide-body, .cover, h2, code").some(spills))
      return [[slide.id, title, slide.matches(".scrollable") ? "lost" : "overflows"]];
    const lost = all("video, audio").length
      || all("p, li, dd, pre, img, table").some(unseen)
      || all("div[style*=overflow]").some(spills);
    return lost ? [[slide.id, title, "lost"]] : [];
  });
}"""
# Speech Rule Engine would fetch its rules from the network.
SPEECH = """rules => { window.SREfeature = {
  locale: "es", defaultLocale: "es", style: "sbrief", custom: async (name) => rules[name] ?? "{}",
} }"""
WARNINGS = {
    "overflows": "does not fit on its slide. Split it in two.",
    "lost": "is not whole in the PDFs: part of it scrolls, plays or folds.",
}


def in_browser(works: list[Callable[[Page], None]], loss: str) -> bool:
    """Whether all were done, each in a browser of its own.

    One that is missing, slow or crashes stops no build.
    """

    def attempt(work: Callable[[Page], None]) -> str:
        try:
            with sync_playwright() as playwright:
                tab = launch(playwright).new_page(viewport={"width": 1920, "height": 1080})
                tab.set_default_timeout(1000 * PATIENCE)
                work(tab)
        except (NoBrowser, Error) as error:
            return str(error).splitlines()[0]
        return ""

    with ThreadPoolExecutor() as pool:
        if problem := max(pool.map(attempt, works)):
            print(f"warning: {loss}: {problem}", file=sys.stderr)
    return not problem


def load(tab: Page, file: Path, query: str, ready: str) -> Page:
    tab.goto(file.resolve().as_uri() + query)
    tab.wait_for_selector(ready, state="attached")
    tab.evaluate("document.fonts.ready")
    # A link within the site would print as a path of this machine.
    tab.locator("a:not([href^=http], [href^=mailto])").evaluate_all(
        "all => all.map(a => a.removeAttribute('href'))"
    )
    return tab


def load_deck(tab: Page, file: Path, answers: bool = True) -> Page:
    load(tab, file, "?print-pdf" + "&sin-respuestas" * (not answers), ".pdf-page")  # deck/paper.js
    # reveal.js hides the other slides from screen readers, which would leave them untagged.
    tab.locator("section").evaluate_all("all => all.forEach(s => s.ariaHidden = null)")
    return tab


def speak_formulas(tab: Page, root: Path) -> Page:
    """Gives each formula a text in Spanish, which a screen reader finds in the PDF's tags.

    The engine is slow to start, so what it has said is kept, by the MathML that it was given.
    """
    engine, script = (
        root / "node_modules" / "speech-rule-engine",
        Path(__file__).with_name("formulas.js"),
    )
    kept = (
        root
        / "_build"
        / f"speech-{digest([read_text(script), read_text(engine / 'package.json')])}.json"
    )
    said = json.loads(read_text(kept)) if kept.exists() else {}
    tab.add_script_tag(path=script)
    if unsaid := sorted({*tab.evaluate("formulasToSay()")} - said.keys()):
        rules = {
            name: read_text(engine / "lib/mathmaps" / f"{name}.json") for name in ("base", "es")
        }
        tab.evaluate(SPEECH, rules)
        tab.add_script_tag(path=engine / "lib" / "sre.js")
        said |= dict(zip(unsaid, tab.evaluate("all => sayAll(all)", unsaid), strict=True))
        with WRITING:  # the PDFs are printed side by side
            earlier = json.loads(read_text(kept)) if kept.exists() else {}
            write_atomically(kept, json.dumps(earlier | said))
    tab.evaluate("said => labelFormulas(said)", said)
    return tab


def misfits(deck: Page) -> set[str]:
    """Warns of each, and returns their ids."""
    faults = deck.evaluate(FAULTS)
    for title, fault in {title: fault for _, title, fault in faults}.items():
        print(f"warning: «{title}» {WARNINGS[fault]}", file=sys.stderr)
    return {id for id, _, _ in faults}


def site_of(page: Path) -> Path:
    return next(folder for folder in page.parents if (folder / "site_libs").exists())


def surroundings(deck: Path) -> str:
    """Changes with any file that may shape a slide: a stylesheet, a script, a font or an image."""
    files = sorted(filter(Path.is_file, site_of(deck).rglob("*")))
    shaping = (file for file in files if file.suffix not in DOCUMENTS)
    return digest([zlib.crc32(file.read_bytes()) for file in shaping])


def warn_of_overflow(deck: Path, tree: Tag, record: Path) -> None:
    """Laying out every slide takes seconds, so this leaves out those that fitted last time."""
    always = [*tree.find_all(["style", "link", "script"]), tree.find(id="title-slide")]
    frame = digest([surroundings(deck), *map(str, always)])
    slides = [
        (digest([frame, str(slide)]), slide) for slide in tree.find_all("section", class_="slide")
    ]
    fitted = read_text(record).split() if record.exists() else []
    if slides and all(key in fitted for key, _ in slides):
        return
    for key, slide in slides:
        if key in fitted:
            slide.extract()

    def measure(tab: Page) -> None:
        # Under the deck's own address, so that it finds its files.
        tab.route("**/*?print-pdf", lambda r: r.fulfill(body=str(tree), content_type="text/html"))
        if "title-slide" not in (bad := misfits(load_deck(tab, deck))):  # the cover has no key
            write_atomically(record, " ".join(key for key, s in slides if s.get("id") not in bad))

    in_browser([measure], "The slides' size was not checked")


def write_pdfs(root: Path, theirs: Path, hers: Path, publish_solutions: bool) -> None:
    """All of them, or none. What students get is printed from their pages."""

    printed: dict[str, bytes] = {}

    def save(tab: Page, name: str) -> None:
        speak_formulas(tab, root)
        printed[name] = tab.pdf(
            tagged=True, outline=True, prefer_css_page_size=True, print_background=True
        )

    def answered(tab: Page) -> None:
        misfits(load_deck(tab, (theirs if publish_solutions else hers) / DECK))
        save(tab, SLIDES)

    def the_rest(tab: Page) -> None:
        save(load_deck(tab, theirs / DECK, answers=False), HANDOUT)
        save(load(tab, theirs / "formulario.html", "", "body"), SHEET)

    if in_browser([answered, the_rest], "The PDFs were left out"):
        public = printed if publish_solutions else printed | {SLIDES: printed[HANDOUT]}
        for site, files in (hers, printed), (theirs, public):
            for name, content in files.items():
                write_atomically(site / name, content)
