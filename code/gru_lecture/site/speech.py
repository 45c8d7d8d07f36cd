"""Give each formula of a page a text in Spanish, which a screen reader finds in the PDF's tags."""

import json
from pathlib import Path
from threading import Lock

from playwright.sync_api import Page

from gru_lecture.store.files import digest, read_text, write_atomically

SCRIPT = Path(__file__).with_name("formulas.js")
ENGINE = Path("node_modules", "speech-rule-engine")
# Speech Rule Engine would otherwise fetch its rules from the network.
SET_RULES = """rules => { window.SREfeature = {
  locale: "es", defaultLocale: "es", style: "sbrief", custom: async (name) => rules[name] ?? "{}",
} }"""
CACHE_LOCK = Lock()  # the PDFs are printed side by side


def read_cache(cache: Path) -> dict[str, str]:
    """The text of each formula that was spoken before, by its MathML."""
    return json.loads(read_text(cache)) if cache.exists() else {}


def speak(tab: Page, engine: Path, formulas: list[str]) -> dict[str, str]:
    """Start the engine in this tab, and return the text of each formula."""
    maps = engine / "lib" / "mathmaps"
    rules = {name: read_text(maps / f"{name}.json") for name in ("base", "es")}
    tab.evaluate(SET_RULES, rules)
    tab.add_script_tag(path=engine / "lib" / "sre.js")
    texts = tab.evaluate("all => sayAll(all)", formulas)
    return dict(zip(formulas, texts, strict=True))


def label_formulas(tab: Page, root: Path) -> None:
    """The engine is slow to start, so it runs only for formulas that are not in the cache."""
    version = digest([read_text(SCRIPT), read_text(root / ENGINE / "package.json")])
    cache = root / "_build" / f"speech-{version}.json"
    spoken = read_cache(cache)
    tab.add_script_tag(path=SCRIPT)
    new = sorted(set(tab.evaluate("formulasToSay()")) - spoken.keys())
    if new:
        spoken |= speak(tab, root / ENGINE, new)
        with CACHE_LOCK:
            write_atomically(cache, json.dumps(read_cache(cache) | spoken))
    tab.evaluate("spoken => labelFormulas(spoken)", spoken)
