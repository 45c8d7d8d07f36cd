"""What a release ships, and which release a lecturer's folder comes from."""

import gzip
import re
import zlib
from collections.abc import Callable, Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

import yaml
from pydantic import BaseModel

from gru_lecture.release.conflicts import conflict_lines
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import PACKAGE, SHIPPED, file_digest, read_text, write_atomically

README = "README.md"
CHANGELOG = "CHANGELOG.md"
EXTENSION = "_extensions/gru/"
RECORD = "_release.json.gz"  # compressed, so that an editor's "replace in all files" skips it
EARLIER = PACKAGE / "release" / "earlier"  # the record of each past release

# The patterns of what `gru-lecture new` writes. In a clone, an upgrade merges only the first two.
SOURCES = ("*.qmd", "_*.yml", "experiments.yml", "slides/**/*")
OUTPUTS = ("figures/*", "results/*/*")
TOOLING = ("_hook.py", "package.json", "LICENSE", ".git?*", f"{EXTENSION}**/*")
MANUAL = (CHANGELOG, "docs/*.md")

PAGES = ("*.qmd", "slides/**/*.qmd", "*/*.qmd")  # the last is for the lecturer's other classes
BUILT = re.compile(rf"^{EXTENSION}assets/|__pycache__/|_files/|ipynb|index\.html$|/\.")
TEXT_SUFFIXES = (".qmd", ".yml", ".py", ".bib", ".lua", ".js", ".css", ".html")

Locate = Callable[[str], Path]  # gives the path of a release's file, from its name


class Release(BaseModel):
    """The files of a release, each by its path in a lecture's folder. It is stored as RECORD."""

    version: str
    digests: dict[str, str]  # of every file
    texts: dict[str, str]  # of the files that an upgrade can merge
    merged: dict[str, str] = {}  # while an upgrade writes: the digest that each file is to have

    def changed_since(self, other: "Release") -> list[str]:
        """The files that are new in this release, or different."""
        return [name for name, digest in self.digests.items() if other.digests.get(name) != digest]

    def save(self, path: Path) -> None:
        write_atomically(path, gzip.compress(self.model_dump_json().encode(), mtime=0))


def list_files(folder: Path, patterns: Iterable[str]) -> list[str]:
    """The files that match, less those that a render or an editor leaves behind."""
    names = set()
    for pattern in patterns:
        for path in folder.glob(pattern):
            name = "/".join(path.parts[len(folder.parts) :])  # relative_to() is far slower
            if path.is_file() and not BUILT.search(name):
                names.add(name)
    return sorted(names)


def is_mergeable(name: str) -> bool:
    """Whether a file that both sides changed is merged. The manual, figures and runs are not."""
    if "/" in name:
        return name.endswith(TEXT_SUFFIXES)
    return not name.endswith(".md")


def describe_release(number: str, names: list[str], locate: Locate) -> Release:
    return Release(
        version=number,
        digests={name: file_digest(locate(name)) for name in names},
        texts={name: read_text(locate(name)) for name in names if is_mergeable(name)},
    )


def installed_file(name: str) -> Path:
    """Where the installed release keeps a file. A lecturer's folder has a README of its own."""
    if name == README:
        return PACKAGE / "release" / "folder_readme.md"
    return SHIPPED / name


@cache
def installed_release() -> Release:
    names = [README, *list_files(SHIPPED, SOURCES + OUTPUTS + TOOLING + MANUAL)]
    return describe_release(version("gru-lecture"), names, installed_file)


def read_record(path: Path) -> Release:
    try:
        return Release.model_validate_json(gzip.decompress(path.read_bytes()))
    except (ValueError, EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise LectureError(f"{path}: damaged. Restore it from git, or delete it.") from error


def parse_version(number: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", number)]


def generated_files(number: str) -> list[str]:
    """The extension's files that a render wrote in that release. From 4.0 on they are shipped."""
    if parse_version(number) >= [4]:
        return []
    return yaml.safe_load(read_text(EARLIER / "generated.yml"))


def digest_if_present(path: Path) -> str:
    return file_digest(path) if path.is_file() else ""


def guess_release(root: Path) -> Release:
    """The release with which a folder has most files in common. Those before 2.0 left no record."""
    releases = [read_record(path) for path in sorted(EARLIER.glob("*.gz"))]
    releases.append(installed_release())
    names: set[str] = set()
    for release in releases:
        names.update(release.digests)
    in_folder = {(name, digest_if_present(root / name)) for name in names}
    return max(releases, key=lambda release: len(in_folder & release.digests.items()))


def release_of_folder(root: Path) -> Release:
    has_record = (root / RECORD).exists()
    release = read_record(root / RECORD) if has_record else guess_release(root)
    installed = installed_release().version
    if parse_version(release.version) > parse_version(installed):
        raise LectureError(
            f"This folder is from gru-lecture {release.version}, and {installed} is installed. "
            "Run `pip install --upgrade` as you installed it, and then `gru-lecture upgrade`."
        )
    return release


def is_clone(root: Path) -> bool:
    """Whether the folder holds the project's code too, unlike one from `gru-lecture new`."""
    return (root / "code" / "gru_lecture").is_dir()


def refuse_conflicts(root: Path) -> None:
    """Stop if a file holds conflict markers, and name each place."""
    names = [name for name in list_files(root, SOURCES + TOOLING + PAGES) if is_mergeable(name)]
    places = []
    written_by_git = False
    for name in names + list_files(root, ["figures/*.svg"]):
        content = (root / name).read_bytes()
        places += [f"{name}:{line}: conflict" for line in conflict_lines(content)]
        written_by_git = written_by_git or b"<<<<<<< HEAD" in content
    if not places:
        return
    remedy = (
        "From <<<<<<< to >>>>>>> stand your version, the old release's and the new one's. "
        "Keep one, delete the others and the markers, and render. "
        "See «A conflict» in docs/installing.md."
    )
    if written_by_git and is_clone(root):
        remedy += " If you are merging a release, run `gru-lecture upgrade` before you choose."
    raise LectureError("\n".join([*places, remedy]))


def require_this_release(root: Path) -> None:
    """Stop unless the slides belong with the installed code: others would fail or mislead."""
    if not is_clone(root):
        folder = release_of_folder(root)
        installed = installed_release()
        is_other = folder.version != installed.version or installed.changed_since(folder)
        if is_other or folder.merged:
            raise LectureError(
                f"This folder is from another release of gru-lecture ({folder.version}). "
                "Run `gru-lecture upgrade`, which keeps your work."
            )
    refuse_conflicts(root)
