"""What a release ships, and which release a lecturer's folder comes from."""

import gzip
import re
import zlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

from pydantic import BaseModel

from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import PACKAGE, SHIPPED, file_digest, read_text, write_atomically

FILES = "*.qmd _*.yml _hook.py experiments.yml package.json LICENSE .git?* slides/**/*"
PAGES = "*.qmd slides/**/*.qmd */*.qmd"  # with her other classes
BUILT = re.compile(r"^_extensions/gru/assets/|__pycache__/|_files/|ipynb|index\.html$|/\.")
TEXT = re.compile(r"^[^/]*(?<!\.md)$|\.(qmd|yml|py|bib)$")  # what an upgrade merges
README, CHANGELOG = "README.md", "CHANGELOG.md"
RECORD = "_release.json.gz"  # compressed, so that an editor's "replace in all files" skips it
EARLIER = PACKAGE / "release" / "earlier"  # the records of the releases that left none
MARKERS = rb"(?m)^<{7}(?: |\r?$)", rb"(?m)^[|>]{7}(?: |\r?$)"


class Release(BaseModel):
    version: str
    digests: dict[str, str]  # of each file, as shipped
    texts: dict[str, str]  # of those that are merged
    merged: dict[str, str] = {}  # of each file, as an unfinished upgrade set out to leave it

    def changed_since(self, other: "Release") -> set[tuple[str, str]]:
        return self.digests.items() - other.digests.items()

    def save(self, path: Path) -> None:
        write_atomically(path, gzip.compress(self.model_dump_json().encode(), mtime=0))


def files_in(folder: Path, patterns: str) -> list[str]:
    paths = (path for pattern in patterns.split() for path in folder.glob(pattern))
    names = ("/".join(path.parts[len(folder.parts) :]) for path in paths if path.is_file())
    return sorted({name for name in names if not BUILT.search(name)})


def source(name: str) -> Path:
    """Of a file that a release ships. Her README is not the project's."""
    return PACKAGE / "release" / "readme_for_her.md" if name == README else SHIPPED / name


@cache
def shipped() -> Release:
    patterns = f"{FILES} {CHANGELOG} _extensions/gru/**/* docs/*.md figures/* results/*/*"
    names = [README, *files_in(SHIPPED, patterns)]
    return Release(
        version=version("gru-lecture"),
        digests={name: file_digest(source(name)) for name in names},
        texts={name: read_text(source(name)) for name in filter(TEXT.search, names)},
    )


def read_record(path: Path) -> Release:
    try:
        return Release.model_validate_json(gzip.decompress(path.read_bytes()))
    except (ValueError, EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise LectureError(f"{path}: damaged. Restore it from git, or delete it.") from error


def as_numbers(version: str) -> list[int]:
    return [*map(int, re.findall(r"\d+", version))]


def release_of(root: Path, today: Release) -> Release:
    """With no record, it is the release with which the folder has most files in common."""
    if (root / RECORD).exists():
        found = read_record(root / RECORD)
    else:
        known = [*map(read_record, sorted(EARLIER.glob("*.gz"))), today]
        names = {name for release in known for name in release.digests if (root / name).is_file()}
        hers = {(name, file_digest(root / name)) for name in names}
        found = max(known, key=lambda release: len(hers & release.digests.items()))
    if as_numbers(found.version) > as_numbers(today.version):
        raise LectureError(
            f"This folder is from gru-lecture {found.version}, and {today.version} is installed. "
            "Run `pip install --upgrade` as you installed it, and then `gru-lecture upgrade`."
        )
    return found


def is_checkout(root: Path) -> bool:
    return (root / "code" / "gru_lecture").is_dir()


def refuse_conflicts(root: Path) -> None:
    """Each conflict's first line or, in a file with none, what is left of one."""
    places, texts = [], filter(TEXT.search, files_in(root, f"{FILES} {PAGES}"))
    names = [*texts, *files_in(root, "figures/*.svg")]
    for name in names:
        data = (root / name).read_bytes()
        marks = [*re.finditer(MARKERS[0], data)] or re.finditer(MARKERS[1], data)
        lines = (data.count(b"\n", 0, mark.start()) + 1 for mark in marks)
        places += [f"{name}:{line}: conflict" for line in lines]
    if places:
        remedy = (
            "From <<<<<<< to >>>>>>> stand your version, the old one and ours. Keep one, delete "
            "the other two and the markers, and render. See «A conflict» in docs/installing.md."
        )
        raise LectureError("\n".join([*places, remedy]))


def require_this_release(root: Path) -> None:
    """Slides and code are one version, so slides from another would fail or mislead."""
    if not is_checkout(root):
        base = release_of(root, today := shipped())
        if base.merged or base.version != today.version or today.changed_since(base):
            raise LectureError(
                f"This folder is from another release of gru-lecture ({base.version}). "
                "Run `gru-lecture upgrade`, which keeps your work."
            )
    refuse_conflicts(root)
