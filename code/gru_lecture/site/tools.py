"""Calling Quarto, Node and git."""

import os
import re
import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import PIPE, Popen
from typing import Any

import psutil

from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import read_text, write_atomically

HOOKS_OFF = "GRU_LECTURE_HOOKS_OFF"
QUARTO = (1, 9)  # the oldest that works, and the newest that the tests have run on
# As our filters, Pandoc, Quarto and Quarto's filters write one.
WARNING = re.compile(r"(?:^warning:|^\[WARNING\]|WARN:|WARNING \(.*?:\d+\))\s+([^\n\x1b]*)", re.M)
# checks.py and slips.py stop at these, with the line, when they are a fault of the finished site.
CHECKED_LATER = ("Unable to resolve", "Duplicate identifier", "Div at", "The following string")


def command(name: str, *arguments: str) -> list[str]:
    found = shutil.which(name, path=environment()["PATH"])
    if found is None:
        raise LectureError(f"{name} is not on PATH. Install it, or build with `make site`.")
    return [found, *arguments]


def environment() -> dict[str, str]:
    """So that Quarto runs this Python, also where the environment is not activated."""
    path = os.pathsep.join(filter(None, [str(Path(sys.executable).parent), os.environ.get("PATH")]))
    return os.environ | {"PATH": path, "QUARTO_PYTHON": sys.executable, "PYTHONUTF8": "1"}


@contextmanager
def child(line: list[str], **options: Any) -> Iterator[Popen[str]]:
    """A process that ends, with all that it started, if this one is interrupted or terminated."""
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Popen(line, encoding="utf-8", errors="replace", **options) as process:
        try:
            yield process
        except KeyboardInterrupt:
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                for member in parent, *parent.children(recursive=True):
                    with suppress(psutil.Error):
                        member.terminate()
            raise
        finally:
            signal.signal(signal.SIGTERM, usual)


def call(name: str, *arguments: str, cwd: Path, given: str = "", **variables: str) -> str:
    """The tool's output. Quarto's hooks stay off: the caller does their work itself."""
    env = environment() | {HOOKS_OFF: "1", "NO_COLOR": "1"} | variables
    pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE}
    with child(command(name, *arguments), cwd=cwd, env=env, **pipes) as done:
        output, errors = done.communicate(given)
    if done.returncode:
        said = (errors or output).split("Stack trace:")[0].strip().splitlines()
        said = [line for line in said if not line.endswith("...Done")]  # Quarto's progress
        raise LectureError("\n".join([f"{name} {arguments[0]} failed:", *said[-40:]]))
    for warning in dict.fromkeys(WARNING.findall(errors) if name in ("quarto", "pandoc") else ()):
        if not warning.startswith(CHECKED_LATER):
            # Pandoc counts the lines of a temporary file.
            print(
                "warning:", re.sub(r" at (\S+ )?line \d+ column \d+", "", warning), file=sys.stderr
            )
    return output


def check_quarto(root: Path) -> None:
    said = call("quarto", "--version", cwd=root).strip()
    version, wanted = tuple(map(int, re.findall(r"\d+", said)[:2])), ".".join(map(str, QUARTO))
    if version < QUARTO:
        raise LectureError(
            f"The Quarto on PATH is {said}, and the lecture needs {wanted}. Get it from quarto.org."
        )
    if version > QUARTO:
        print(f"Quarto {said} has not been tried with the lecture. If it fails, use {wanted}.")


def is_committed(root: Path, name: str) -> bool:
    with suppress(LectureError):  # no git, no repository or no such file
        call("git", "cat-file", "-e", f"HEAD:{name}", cwd=root)
        return True
    return False


def remember_python(root: Path) -> None:
    """Quarto reads this file, so an editor's Render button finds this Python unactivated."""
    path = root / "_environment.local"
    lines = read_text(path).splitlines() if path.exists() else []
    hers = [line for line in lines if not line.startswith("QUARTO_PYTHON=")]
    ours = f'QUARTO_PYTHON="{Path(sys.executable).as_posix()}"\n'
    write_atomically(path, "\n".join([*hers, ours]))


def inside_quarto_preview() -> bool:
    """Quarto does not tell its hooks which command it is running."""
    for process in psutil.Process().parents():
        with suppress(psutil.Error):
            words = process.cmdline()
            if any(Path(word).stem == "quarto" for word in words):
                return "preview" in words
    return False
