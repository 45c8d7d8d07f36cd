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
# A warning, as written by the extension's filters, Pandoc, Quarto or Quarto's filters.
WARNING = re.compile(r"(?:^warning:|^\[WARNING\]|WARN:|WARNING \(.*?:\d+\))\s+([^\n\x1b]*)", re.M)
# checks.py and authoring.py stop at these, with the line, if the finished site has them.
CHECKED_LATER = ("Unable to resolve", "Duplicate identifier", "The following string")


def command(name: str, *arguments: str) -> list[str]:
    found = shutil.which(name, path=environment()["PATH"])
    if found is None:
        raise LectureError(f"{name} is not on PATH. Install it, or build with `make site`.")
    return [found, *arguments]


def environment() -> dict[str, str]:
    """So that Quarto runs this Python, also where the environment is not activated."""
    path = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    return os.environ | {"PATH": path, "QUARTO_PYTHON": sys.executable, "PYTHONUTF8": "1"}


@contextmanager
def start_process(line: list[str], **options: Any) -> Iterator[Popen[str]]:
    """A process that ends, with all that it started, if this one is interrupted or terminated."""
    usual_handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Popen(line, encoding="utf-8", errors="replace", **options) as process:
        try:
            yield process
        except KeyboardInterrupt:
            terminate_with_children(process.pid)
            raise
        finally:
            signal.signal(signal.SIGTERM, usual_handler)


def terminate_with_children(pid: int) -> None:
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        for process in parent, *parent.children(recursive=True):
            with suppress(psutil.Error):
                process.terminate()


def call(name: str, *arguments: str, cwd: Path, given: str = "", **variables: str) -> str:
    """The tool's output. Quarto's hooks stay off: the caller does their work itself."""
    env = environment() | {HOOKS_OFF: "1", "NO_COLOR": "1"} | variables
    pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE}
    with start_process(command(name, *arguments), cwd=cwd, env=env, **pipes) as process:
        output, errors = process.communicate(given)
    if process.returncode != 0:
        raise LectureError(f"{name} {arguments[0]} failed:\n{last_lines(errors or output)}")
    if name in ("quarto", "pandoc"):
        pass_on_warnings(errors)
    return output


def last_lines(errors: str) -> str:
    """Without Quarto's progress and its own stack trace."""
    plain = re.sub(r"\x1b\[[\d;]*m", "", errors)  # Jupyter colours its tracebacks
    lines = plain.split("Stack trace:")[0].strip().splitlines()
    lines = [line for line in lines if not line.endswith("...Done")]
    return "\n".join(lines[-40:])


def pass_on_warnings(errors: str) -> None:
    for warning in dict.fromkeys(WARNING.findall(errors)):
        if warning.startswith(CHECKED_LATER):
            continue
        # Pandoc counts the lines of a temporary file.
        without_line = re.sub(r" at (\S+ )?line \d+ column \d+", "", warning)
        print(f"warning: {without_line}", file=sys.stderr)


def check_quarto(root: Path) -> None:
    installed = call("quarto", "--version", cwd=root).strip()
    version = tuple(int(number) for number in re.findall(r"\d+", installed)[:2])
    wanted = f"{QUARTO[0]}.{QUARTO[1]}"
    if version < QUARTO:
        raise LectureError(
            f"The Quarto on PATH is {installed}, and the lecture needs {wanted}. "
            "Get it from quarto.org."
        )
    if version > QUARTO:
        print(f"Quarto {installed} has not been tried with the lecture. If it fails, use {wanted}.")


def remember_python(root: Path) -> None:
    """Quarto reads this file, so an editor's Render button finds this Python unactivated."""
    path = root / "_environment.local"
    lines = read_text(path).splitlines() if path.exists() else []
    other_lines = [line for line in lines if not line.startswith("QUARTO_PYTHON=")]
    python_line = f'QUARTO_PYTHON="{Path(sys.executable).as_posix()}"\n'
    write_atomically(path, "\n".join([*other_lines, python_line]))


def inside_quarto_preview() -> bool:
    """Quarto does not tell its hooks which command it is running."""
    for process in psutil.Process().parents():
        with suppress(psutil.Error):
            words = process.cmdline()
            if any(Path(word).stem == "quarto" for word in words):
                return "preview" in words
    return False
