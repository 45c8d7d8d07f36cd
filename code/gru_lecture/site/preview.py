"""Serve the deck, render it again after each edit, and reload the browser.

`quarto preview` watches neither the blocks, the package nor the results. A whole render here is
`gru-lecture render --slides` in a new process, so it shows an edit to the package too.
"""

import os
import sys
import threading
import webbrowser
from contextlib import suppress
from fnmatch import fnmatch
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from watchfiles import Change, DefaultFilter, watch

from gru_lecture.site.build import output_folder
from gru_lecture.site.draft import DRAFT_ERRORS, Slides, read_slides, swap_slide, warm_up
from gru_lecture.site.places import DECK, LECTURER
from gru_lecture.site.tools import start_process
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import PACKAGE

RENDER = [sys.executable, "-m", "gru_lecture.cli", "render", "--slides", "--no-train"]
# What a render writes, from the lecture's root. It also writes figures/, but only what is stale.
BUILT = [
    "_site",
    "_build",
    "_backups",
    ".*",
    "_extensions/gru/assets",
    "*site_libs",
    "*_files",
    "slides/index.html",
]
TEXTS = [
    ".qmd",
    ".md",
    ".yml",
    ".py",
    ".json",
    ".bib",
    ".csl",
    ".lua",
    ".js",
    ".css",
    ".scss",
    ".html",
    ".csv",
    ".tsv",
    ".txt",
    ".conllu",
]
PICTURES = [".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".mp4"]
RELOAD = """<script>
setInterval(async () => {
  const stamp = await (await fetch("/stamp")).text();
  if (stamp !== "%s") location.reload();
}, 250);
</script>"""


class Handler(SimpleHTTPRequestHandler):
    """Serves the lecturer's copy, and adds to each page a script that reloads it after a render."""

    def stamp(self) -> str:
        """A render replaces each file that changes, and that touches its folder."""
        folders = (Path(name) for name, _, _ in os.walk(self.directory))
        return str(max((folder.stat().st_mtime_ns for folder in folders), default=0))

    def do_GET(self) -> None:
        page = Path(self.translate_path(self.path))
        if self.path == "/stamp":
            self.answer(self.stamp().encode())
        elif page.suffix == ".html" and page.exists():
            script = RELOAD % self.stamp()
            self.answer(page.read_bytes() + script.encode())
        else:
            super().do_GET()

    def answer(self, content: bytes) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(content)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_: Any) -> None:
        pass


def is_source(root: Path, output: Path, change: Change, name: str) -> bool:
    """Whether a change to this file calls for a render."""
    path = Path(name)
    if path.suffix.lower() not in TEXTS + PICTURES or path.is_relative_to(output):
        return False
    if path.is_relative_to(root):
        inside = f"{path.relative_to(root).as_posix()}/"
        if any(fnmatch(inside, f"{pattern}/*") for pattern in BUILT):
            return False
    return DefaultFilter()(change, name)


def update_deck(root: Path, changed: set[Path], shown: Slides) -> Slides:
    """Returns the slides that the deck then shows, or none after an error."""
    current: Slides = {}
    with suppress(*DRAFT_ERRORS):
        current = read_slides(root)
        if changed <= shown.keys() and swap_slide(root, shown, current):
            return current
    with start_process(RENDER, cwd=root) as render:
        if render.wait() != 0:
            return {}
    return current


def start_server(root: Path, port: int) -> str:
    """Returns the deck's address."""
    handler = partial(Handler, directory=root / LECTURER)
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), handler)
    except (OSError, OverflowError) as error:
        raise LectureError(f"Cannot serve on port {port}: {error}. Use --port.") from error
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/{DECK.as_posix()}"


def preview(root: Path, port: int, browser: bool) -> None:
    address = start_server(root, port)
    sources = partial(is_source, root, output_folder(root))
    # Its first answer is empty. By then it is watching, so an edit during the first render counts.
    edits = watch(root, PACKAGE, watch_filter=sources, rust_timeout=200, yield_on_timeout=True)
    shown: Slides = {}
    for turn, changes in enumerate(edits):
        if turn > 0 and not changes:
            continue
        shown = update_deck(root, {Path(name) for _, name in changes}, shown)
        if shown and browser:
            browser = False
            webbrowser.open(address)
        if shown and turn == 0:
            warm_up(root, shown)
        print(f"Watching for edits; the deck is at {address}", flush=True)
