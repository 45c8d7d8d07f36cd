"""Run Biome, StyLua and tsc on the JavaScript, CSS and Lua. With --write, also mend what they can.

unlinted.txt lists the files that are older than these checks. A # before a name takes it off.
"""

import subprocess
import sys
from pathlib import Path

from gru_lecture.site.extension import install_packages

ROOT = Path(__file__).parents[1]
SOURCE = ["_extensions", "code", "scripts"]
EVERYWHERE = [*SOURCE, "slides", "tests"]
GENERATED = "_extensions/gru/assets/"
TSC = ["tsc", "--allowJs", "--checkJs", "--noEmit", "--strict", "--target", "es2023"]


def find_files(folders: list[str], suffixes: list[str]) -> list[str]:
    unlinted = (ROOT / "scripts" / "unlinted.txt").read_text(encoding="utf-8").splitlines()
    names = []
    for folder in folders:
        for path in (ROOT / folder).rglob("*"):
            name = path.relative_to(ROOT).as_posix()
            if path.suffix in suffixes and name not in unlinted and not name.startswith(GENERATED):
                names.append(name)
    return sorted(names)


def passes(command: list[str], names: list[str]) -> bool:
    if not names:
        return True
    tool, *options = command
    program = ROOT / "node_modules" / ".bin" / tool
    return subprocess.run([program, *options, *names], cwd=ROOT, check=False).returncode == 0


def main() -> int:
    install_packages(ROOT, dev=True)
    biome = ["biome", "check", "--error-on-warnings"]
    stylua = ["stylua"]
    if "--write" in sys.argv:
        biome.append("--write")
    else:
        stylua.append("--check")
    outcomes = [
        passes(biome, find_files(EVERYWHERE, [".js", ".ts", ".css"])),
        passes(stylua, find_files(EVERYWHERE, [".lua"])),
        passes(TSC, find_files(SOURCE, [".js", ".ts"])),
    ]
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
