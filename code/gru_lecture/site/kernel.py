"""Call `quarto render` with Quarto's daemon, which keeps the kernel warm between renders."""

import os
import sys
from pathlib import Path

from gru_lecture.site.tools import call
from gru_lecture.store.files import PACKAGE, digest, file_digest, write_atomically

WARM_SECONDS = "600"


def run_quarto(root: Path, *pages: str) -> None:
    """A kernel is used again only after a render that ended well, with the same code.

    Quarto's own check misses `_environment`, and an edit to a module that was saved while a render
    ran or after one failed.
    """
    read = [*PACKAGE.rglob("*.py"), *root.glob("slides/**/*.py"), *root.glob("_environment*")]
    code = digest([sys.executable, str(PACKAGE), *map(file_digest, sorted(read))])
    stamp = root / "_build" / "kernel"
    daemon = ["--execute-daemon", WARM_SECONDS]
    if not stamp.exists() or stamp.read_bytes() != code.encode():
        daemon.append("--execute-daemon-restart")
    stamp.unlink(missing_ok=True)
    # On Windows, Quarto does not trust its daemon either.
    call("quarto", "render", *pages, *(daemon if os.name != "nt" else []), cwd=root)
    write_atomically(stamp, code)
