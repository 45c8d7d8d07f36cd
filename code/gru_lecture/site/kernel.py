"""Call `quarto render` with Quarto's daemon, which keeps the kernel warm between renders."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gru_lecture.site.tools import call
from gru_lecture.store.files import PACKAGE, digest, file_digest, read_text, write_atomically

WARM_SECONDS = "600"


def run_quarto(root: Path, *arguments: str) -> None:
    with warm_kernel(root) as options:
        call("quarto", "render", *arguments, *options, cwd=root)


@contextmanager
def warm_kernel(root: Path) -> Iterator[list[str]]:
    """The options for one `quarto render`.

    A kernel is used again only after a render that ended well, with the same code. Quarto's own
    check misses `_environment`, and an edit to a module that was saved while a render ran or after
    one failed.
    """
    files = [*PACKAGE.rglob("*.py"), *root.glob("slides/**/*.py"), *root.glob("_environment*")]
    code = digest([sys.executable, str(PACKAGE), *map(file_digest, sorted(files))])
    stamp = root / "_build" / "kernel"
    same_code = stamp.exists() and read_text(stamp) == code
    stamp.unlink(missing_ok=True)  # until this render has ended well
    yield daemon_options(same_code)
    write_atomically(stamp, code)


def daemon_options(same_code: bool) -> list[str]:
    if os.name == "nt":  # on Windows, Quarto does not use its daemon by default either
        return []
    if same_code:
        return ["--execute-daemon", WARM_SECONDS]
    return ["--execute-daemon", WARM_SECONDS, "--execute-daemon-restart"]
