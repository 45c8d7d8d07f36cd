"""A page in a real browser, watched for errors, and what can be measured on it."""

from pathlib import Path
from unicodedata import normalize
from urllib.parse import urldefrag, urljoin, urlsplit

from pypdf import PdfReader

from support import ROOT

PHONE = {"size": (390, 844), "is_mobile": True, "has_touch": True}
READY = "!window.Reveal || document.querySelector('.reveal.ready')"
# The deck opens first, and then draws the other slides' formulas and builds their widgets, each
# of which says its result after a pause.
PREPARED = """!document.querySelector(`.math:not(:has(.katex, .katex-error)),
    [data-widget]:not(:has([data-built])), [data-widget] > .unseen[role=status]:empty`)"""
STILL = "* { transition: none !important; }"  # or a test may catch a fade halfway
PAGES = ("index.html", "apuntes.html", "guia.html", "formulario.html")


def deck_address(site, rest=""):
    """Give the address of a site's deck, followed by a query or a hash."""
    return (site / "slides" / "index.html").as_uri() + rest


def squeezed(text):
    """Remove spaces and ligatures, which a PDF does not give back as they were."""
    return "".join(normalize("NFKC", text).split())


def printed(pdf):
    """Give the text of each page of a PDF."""
    return [squeezed(page.extract_text()) for page in PdfReader(pdf).pages]


def wait_for_deck(page, selector):
    """Give the frame that a selector finds, once the deck inside it has started."""
    frame = page.wait_for_selector(selector).content_frame()
    frame.wait_for_selector(".reveal.ready", state="attached")
    frame.wait_for_load_state()
    return frame


class Visit:
    def __init__(self, browser, address, size=(1920, 1080), **options):
        if isinstance(address, Path):
            address = address.as_uri()
        viewport = {"width": size[0], "height": size[1]}
        if browser.browser_type.name == "firefox":
            options.pop("is_mobile", None)  # it has no such mode
        elif address.startswith("file:"):
            options["offline"] = True
        page = browser.new_context(viewport=viewport, **options).new_page()
        self.page = page
        self.origin = urlsplit(address)[:2]
        self.problems = []
        self.loaded = set()
        if "offline" not in options:
            page.route("**/*", self.route)
        page.on("request", lambda request: self.loaded.add(request.url))
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", self.record_console_error)
        page.on("requestfailed", lambda request: self.problems.append(request.url))
        page.add_init_script(path=Path(__file__).with_name("measure.js"))
        page.goto(address)
        page.wait_for_function(READY)
        page.wait_for_function(PREPARED, polling=50)
        page.add_style_tag(content=STILL)
        page.evaluate("document.fonts.ready")

    def record_console_error(self, message):
        if message.type == "error":
            self.problems.append(message.text)

    def lend(self):
        """Share this page with one test, which fails on the errors that it causes."""
        self.problems.clear()
        yield self
        assert self.problems == []

    def route(self, route):
        if urlsplit(route.request.url)[:2] == self.origin:
            route.continue_()
        else:
            route.abort()  # which counts as a failed request

    def show(self, slide):
        """Go to a slide, with all its fragments revealed."""
        self.page.evaluate("id => measure.show(id)", slide)
        return self.page.locator(f"section#{slide}")

    def go(self, slide):
        """Go to a slide as a link does, which reveals nothing."""
        self.page.evaluate("id => goTo(document.getElementById(id))", slide)
        return self.page.locator(f"section#{slide}")

    def reload(self):
        self.page.reload()
        self.page.wait_for_function(READY)
        self.page.add_style_tag(content=STILL)

    def choose_in_menu(self, slide):
        item = self.page.evaluate("id => WHOLE_DECK.findIndex(slide => slide.id === id)", slide)
        self.page.locator(".slide-menu-button a").click()
        self.page.locator(f"[data-panel=Slides] li[data-item='{item}']").dispatch_event("click")

    def wait_for_overlay(self):
        """Give the frame of the slide that is open over the class."""
        return wait_for_deck(self.page, ".slide-overlay iframe")

    def open_speaker_window(self):
        """Give the window, and its copy of the present slide."""
        with self.page.expect_popup() as popup:
            self.press("s")
        window = popup.value
        window.on("pageerror", lambda error: self.problems.append(str(error)))
        window.get_by_text("Siguiente", exact=True).wait_for()
        return window, wait_for_deck(window, "#current-slide iframe")

    def ids(self, selector):
        return self.page.locator(selector).evaluate_all("all => all.map(part => part.id)")

    def an_answer(self):
        """The longest run of plain text in a question's answer, as `printed` would give it."""
        texts = self.page.locator("#pregunta-formas .answer > p").evaluate_all(
            "all => all.flatMap(p => [...p.childNodes].map(node => node.data ?? ''))"
        )
        return squeezed(max(texts, key=len))

    def current(self):
        return self.page.evaluate("Reveal.getCurrentSlide().id")

    def press(self, key):
        """Press a key, and give the slide that is then showing."""
        self.page.keyboard.press(key)
        return self.page.locator(f"section#{self.current()}")

    def page_through(self, key="PageDown"):
        """List the slides that one key reaches, from the current one."""
        seen = [self.current()]
        idle_presses = 0
        while idle_presses < 8:  # more than any slide's stages
            self.page.keyboard.press(key)
            slide = self.current()
            if slide == seen[-1]:
                idle_presses += 1
            else:
                seen.append(slide)
                idle_presses = 0
        return seen

    def measure(self, name):
        return self.page.evaluate(f"measure.{name}()")

    def on_every_slide(self, *names):
        """What these measures find, by slide."""
        return self.page.evaluate("names => measure.onEverySlide(names)", names)

    def accessibility(self):
        """axe-core's serious and critical findings in what is now showing."""
        if not self.page.evaluate("'axe' in window"):
            self.page.add_script_tag(path=ROOT / "node_modules" / "axe-core" / "axe.min.js")
        return self.measure("accessibility")


def follow_links(visit, address):
    """Open every page that can be reached from this one; returns all the targets found."""
    base = urljoin(address, ".")
    pending = [address]
    reached = {address}
    while pending:
        page = visit(pending.pop()).page
        for link in page.evaluate("[...document.links].map(link => link.href)"):
            target = urldefrag(link).url.split("?")[0]
            if urlsplit(target)[:2] == urlsplit(base)[:2] and target not in reached:
                assert target.startswith(base), f"{target} leaves the site's folder"
                assert page.request.get(target).ok, target
                reached.add(target)
                if target.endswith(".html"):
                    pending.append(target)
    return {target.removeprefix(base) for target in reached}
