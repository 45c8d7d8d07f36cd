"""The figures as PNG. A browser draws them, since matplotlib lacks the slides' font."""

from pathlib import Path

from playwright.sync_api import sync_playwright

from gru_lecture.site.browser import launch
from gru_lecture.site.extension import install_packages
from gru_lecture.store.files import read_text, write_atomically

FONTS = '<link rel="stylesheet" href="latin-400.css"><link rel="stylesheet" href="latin-700.css">'


def export_png(root: Path, figures: list[Path], folder: Path) -> None:
    """At the size that they have on a slide."""
    install_packages(root)
    with sync_playwright() as playwright:
        tab = launch(playwright).new_page(viewport={"width": 1920, "height": 1080})
        tab.goto((root / "node_modules/@fontsource/source-sans-3/index.css").resolve().as_uri())
        for svg in figures:  # the page keeps that address, so it finds the fonts beside it
            tab.set_content(FONTS + read_text(svg))
            tab.evaluate("document.fonts.ready")
            write_atomically(folder / f"{svg.stem}.png", tab.locator("svg").first.screenshot())
