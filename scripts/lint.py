"""Run Biome, StyLua and tsc on the JavaScript, CSS and Lua. With --write, also mend what they can.

unlinted.txt lists the files that are older than these checks. A # before a name takes it off.
"""

import subprocess
import sys
from pathlib import Path

from gru_lecture.site.extension import install_packages

ROOT = Path(__file__).parents[1]
TSC = ["tsc", "--allowJs", "--checkJs", "--noEmit", "--strict", "--target", "es2023"]


def files(folders: str, suffixes: str) -> list[str]:
    older = (ROOT / "scripts" / "unlinted.txt").read_text(encoding="utf-8").splitlines()
    paths = (path for folder in folders.split() for path in (ROOT / folder).rglob("*"))
    names = (path.relative_to(ROOT).as_posix() for path in paths if path.suffix in suffixes.split())
    written = (name for name in names if not name.startswith("_extensions/gru/assets/"))
    return sorted(set(written) - set(older))


def passes(command: list[str], names: list[str]) -> bool:
    tool, *options = command
    line = [str(ROOT / "node_modules" / ".bin" / tool), *options, *names]
    return not names or subprocess.run(line, cwd=ROOT, check=False).returncode == 0


if __name__ == "__main__":
    install_packages(ROOT, dev=True)
    write, everywhere = "--write" in sys.argv, "_extensions code scripts slides tests"
    biome = ["biome", "check", "--error-on-warnings", *["--write"] * write]
    outcomes = [
        passes(biome, files(everywhere, ".js .ts .css")),
        passes(["stylua", *["--check"] * (not write)], files(everywhere, ".lua")),
        passes(TSC, files("_extensions code scripts", ".js .ts")),
    ]
    sys.exit(not all(outcomes))
