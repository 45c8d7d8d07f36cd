"""Draw docs/deck.png, the README's picture of the class, from the site that `make site` built."""

import base64
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from gru_lecture.site.browser import launch
from gru_lecture.site.places import DECK, STUDENTS

ROOT = Path(__file__).parents[1]
LAST_STAGE = 99
# Each row's heading, and for each of its slides the id, the clicks to give and a caption.
ROWS = {
    "A word's clue can be far away": [
        ("concordancia", LAST_STAGE, "A sentence poses the problem"),
        ("mezcla", LAST_STAGE, "The class invents a gate"),
        ("celda", LAST_STAGE, "The gate grows into the GRU"),
    ],
    "Or it can come later": [
        ("una-direccion", LAST_STAGE, "Another sentence defeats the GRU"),
        ("bidireccional", LAST_STAGE, "The class adds a second direction"),
        ("etiquetador", LAST_STAGE, "Two real taggers run in the slide"),
    ],
    "Trained networks bear it out": [
        ("laboratorio", 1, "Five cells race, live"),
        ("comparacion-justa", LAST_STAGE, "Long texts: the gates help"),
        ("etiquetado", LAST_STAGE, "Tagging: the direction helps"),
    ],
}
STYLE = """<style>
body { margin: 0; padding: 0 20px 20px; font: 24px sans-serif; color: #1d2f38; background: #eef2f4 }
h2 { margin: 0; padding: 22px 0 10px; font-size: 30px }
div { display: grid; grid-template-columns: repeat(3, 1fr); gap: 20px }
figure { margin: 0 }
img { display: block; width: 100%; margin-bottom: 6px; border-radius: 6px }
</style>"""
HIDE_CONTROLS = """* { transition: none !important }
.reveal > :not(.slides, .backgrounds), .slide-menu-button { display: none !important }"""
GO_TO = """([id, clicks]) => {
  const { h, v } = Reveal.getIndices(document.getElementById(id));
  Reveal.slide(h, v, -1);
  for (let k = 0; k < clicks && Reveal.availableFragments().next; k++) Reveal.next();
}"""


def photograph(deck: Page, slide: str, clicks: int) -> str:
    """The slide's picture, as an address for <img>."""
    deck.evaluate(GO_TO, [slide, clicks])
    # The laboratory trains for a while, so wait until the slide stops changing.
    previous = b""
    picture = deck.screenshot()
    while picture != previous:
        deck.wait_for_timeout(1000)
        previous = picture
        picture = deck.screenshot()
    return f"data:image/png;base64,{base64.b64encode(picture).decode()}"


def main() -> None:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        deck = browser.new_page(viewport={"width": 1280, "height": 720})
        deck.goto((ROOT / STUDENTS / DECK).as_uri())
        deck.wait_for_selector(".reveal.ready")
        deck.add_style_tag(content=HIDE_CONTROLS)

        html = STYLE
        for heading, slides in ROWS.items():
            html += f"<h2>{heading}</h2><div>"
            for slide, clicks, caption in slides:
                html += f'<figure><img src="{photograph(deck, slide, clicks)}">{caption}</figure>'
            html += "</div>"

        sheet = browser.new_page(viewport={"width": 1700, "height": 600})
        sheet.set_content(html)
        sheet.screenshot(path=ROOT / "docs" / "deck.png", full_page=True)


if __name__ == "__main__":
    main()
