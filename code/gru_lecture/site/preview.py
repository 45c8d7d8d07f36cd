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

from gru_lecture.site.draft import REFUSALS, Sources, read_sources, swap_slide, warm_up
from gru_lecture.site.places import DECK, LECTURER
from gru_lecture.site.tools import child
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import PACKAGE

RENDER = [sys.executable, "-m", "gru_lecture.cli", "render", "--slides", "--no-train"]
# What a render writes, from the lecture's root. It also writes figures/, but only what is stale.
BUILT = "_site _build _backups .* _extensions/gru/assets *site_libs *_files slides/index.html"
SOURCES = ".qmd .md .yml .py .json .bib .csl .lua .js .css .scss .html .csv .tsv .txt .conllu"
PICTURES = ".svg .png .jpg .jpeg .gif .webp .mp4"
RELOAD = """<script>
setInterval(async () => {
  const stamp = await (await fetch("/stamp")).text();
  if (stamp !== "%s") location.reload();
}, 250);
</script>"""


class Handler(SimpleHTTPRequestHandler):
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


def is_source(root: Path, change: Change, name: str) -> bool:
    path = Path(name)
    inside = path.relative_to(root).as_posix() if path.is_relative_to(root) else path.name
    built = any(fnmatch(f"{inside}/", f"{pattern}/*") for pattern in BUILT.split())
    known = path.suffix.lower() in f"{SOURCES} {PICTURES}".split()
    return known and not built and DefaultFilter()(change, name)


def update(root: Path, changed: set[Path], shown: Sources) -> Sources:
    """Returns the sources that the deck then shows, or none after an error."""
    now: Sources = {}
    with suppress(*REFUSALS):
        now = read_sources(root)
        if changed <= shown.keys() and swap_slide(root, shown, now):
            return now
    with child(RENDER, cwd=root) as render:
        return {} if render.wait() else now


def preview(root: Path, port: int, browser: bool) -> None:
    try:
        server = ThreadingHTTPServer(
            ("127.0.0.1", port), partial(Handler, directory=root / LECTURER)
        )
    except (OSError, OverflowError) as error:
        raise LectureError(f"Cannot serve on port {port}: {error}. Use --port.") from error
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}/{DECK.as_posix()}"
    # The first answer is empty. By then it is watching, so an edit during that render counts.
    sources = partial(is_source, root)
    edits = watch(root, PACKAGE, watch_filter=sources, rust_timeout=200, yield_on_timeout=True)
    shown: Sources = {}
    for turn, changes in enumerate(edits):
        if changes or turn == 0:
            shown = update(root, {Path(name) for _, name in changes}, shown)
            if shown and browser:
                browser = False
                webbrowser.open(address)
            if shown and turn == 0:
                warm_up(root, shown)
            print(f"Watching for edits; the deck is at {address}", flush=True)
