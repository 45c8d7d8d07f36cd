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


def squeezed(text):
    """Without spaces or ligatures, which a PDF does not give back as they were."""
    return "".join(normalize("NFKC", text).split())


def printed(pdf):
    """Each page's text."""
    return [squeezed(page.extract_text()) for page in PdfReader(pdf).pages]


class Visit:
    def __init__(self, browser, address, size=(1920, 1080), **options):
        address = address.as_uri() if isinstance(address, Path) else address
        viewport = dict(zip(("width", "height"), size, strict=True))
        if browser.browser_type.name == "firefox":
            options.pop("is_mobile", None)  # it has no such mode
        elif address.startswith("file:"):
            options["offline"] = True
        self.page = page = browser.new_context(viewport=viewport, **options).new_page()
        self.origin, self.problems, self.loaded = urlsplit(address)[:2], [], set()
        if "offline" not in options:
            page.route("**/*", self.route)
        page.on("request", lambda request: self.loaded.add(request.url))
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", lambda said: said.type == "error" and self.problems.append(said.text))
        page.on("requestfailed", lambda request: self.problems.append(request.url))
        page.add_init_script(path=Path(__file__).with_name("measure.js"))
        page.goto(address)
        page.wait_for_function(READY)
        page.wait_for_function(PREPARED, polling=50)
        page.add_style_tag(content=STILL)
        page.evaluate("document.fonts.ready")

    def lend(self):
        """For a fixture that gives one page to many tests: each answers for its own errors."""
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
        """Returns the slide that is then showing."""
        self.page.keyboard.press(key)
        return self.page.locator(f"section#{self.current()}")

    def page_through(self, key="PageDown"):
        """The slides that one key reaches, from the current one."""
        seen, idle = [self.current()], 0
        while idle < 8:  # more than any slide's stages
            self.page.keyboard.press(key)
            idle = idle + 1 if self.current() == seen[-1] else 0
            seen += [] if idle else [self.current()]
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
    base, pending, reached = urljoin(address, "."), [address], {address}
    while pending:
        page = visit(pending.pop()).page
        for link in page.evaluate("[...document.links].map(link => link.href)"):
            target = urldefrag(link).url.split("?")[0]
            if urlsplit(target)[:2] == urlsplit(base)[:2] and target not in reached:
                assert target.startswith(base), f"{target} leaves the site's folder"
                assert page.request.get(target).ok, target
                reached.add(target)
                pending += [target] * target.endswith(".html")
    return {target.removeprefix(base) for target in reached}
