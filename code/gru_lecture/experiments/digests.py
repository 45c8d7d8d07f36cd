"""A short name for the code that trains each experiment, found without importing it.

released.json has those of the release. A run that names no code of its own was made by that.
"""

import json
import re
from functools import cache
from pathlib import Path

from gru_lecture.store.files import PACKAGE, digest, read_text

RELEASED = PACKAGE / "experiments" / "released.json"
IMPORT = re.compile(r"^ *(?:from|import) gru_lecture\b([\w.]*)(?: import (\([^)]*\)|.*))?", re.M)
COMMENT = re.compile(r"(?m)(^ *|  )# .*")
COMPUTE_NOTHING = "store", "deck", "figures"


def imported(source: Path) -> list[Path]:
    """The package's files that it imports."""
    found = []
    for module, names in IMPORT.findall(read_text(source)):
        parts = module.split(".")[1:]
        for path in parts, *([*parts, name] for name in re.findall(r"\w+", names)):
            if path and path[0] not in COMPUTE_NOTHING:
                found.append(PACKAGE.joinpath(*path).with_suffix(".py"))
    return [path for path in found if path.is_file()]


def files_that_train(experiment: str) -> list[Path]:
    """Its train.py, the runner, all that those import, and the word lists beside them."""
    files = [PACKAGE / "experiments" / experiment / "train.py", PACKAGE / "training" / "runner.py"]
    for source in files:  # it grows as it is read
        files += {*imported(source)} - {*files}
    lists = (
        path for file in files for kind in ("*.yml", "*.txt") for path in file.parent.glob(kind)
    )
    return sorted({*files, *lists}, key=Path.as_posix)


@cache
def today(experiment: str) -> str:
    """Blind to comments and blank lines. Once in a process, which goes on with what it imported."""
    text = "\n".join(map(read_text, files_that_train(experiment)))
    return digest([*filter(None, COMMENT.sub("", text).split("\n"))])


@cache
def released(experiment: str) -> str | None:
    return json.loads(read_text(RELEASED)).get(experiment)
