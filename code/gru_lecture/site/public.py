"""Keep an earlier render from showing what she has hidden since.

A whole render starts from an empty folder. One of some pages does not, so a record says what
the folder holds, and whatever was made from an older version of those pages goes.
"""

import shutil
from collections.abc import Collection, Mapping
from pathlib import Path

from bs4 import Tag
from pydantic import BaseModel

from gru_lecture.site.pages import files_used, parse
from gru_lecture.site.places import DECK, PDFS, SOLVED, STAGING, STUDENTS, WITHHELD, ZIP
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import digest, read_text, write_atomically
from gru_lecture.store.variables import Variables

PRIVATE_FOLDERS = "[Dd]atos", "[Pp]rivado", "[Ee]ntregas*"  # as in .gitignore


class Page(BaseModel):
    digest: str
    files: set[str]  # that it uses
    from_the_deck: bool


class Record(BaseModel):
    """What an output folder held after its last good render."""

    openness: int = 2
    pages: dict[str, Page] = {}


def openness(variables: Variables) -> int:
    return 2 if variables.publish_solutions else int(variables.publish_prose)


def record_file(root: Path, site: Path) -> Path:
    place = site.relative_to(root) if site.is_relative_to(root) else site
    return root / WITHHELD / f"site-{digest(place.as_posix())}.json"


def read_record(root: Path, site: Path) -> Record:
    file = record_file(root, site)
    return Record.model_validate_json(read_text(file)) if file.exists() else Record()


def mirror(source: Path, target: Path, leave: Collection[Path] | None = None) -> None:
    """Copy all but `leave`. Without it, also delete what `source` lacks."""
    # Pages go last, so that a browser that reloads finds their files.
    for file in sorted(source.rglob("*"), key=lambda file: file.suffix == ".html"):
        if file.is_file() and file not in (leave or ()):
            write_atomically(target / file.relative_to(source), file.read_bytes())
    for file in sorted(target.rglob("*"), reverse=True) if leave is None else ():
        if not (source / file.relative_to(target)).exists():
            file.rmdir() if file.is_dir() and not file.is_symlink() else file.unlink()


def withdraw(site: Path, names: Collection[str]) -> None:
    for name in names:
        if not name.startswith("site_libs/") and (site / name).is_file():
            (site / name).unlink()


def prepare_output(root: Path, site: Path, variables: Variables, whole: bool) -> None:
    """Before Quarto writes in `site`. Stricter settings take effect now, in case it then fails."""
    (root / WITHHELD).mkdir(parents=True, exist_ok=True)
    for folder in {site, root / STAGING}:
        record = read_record(root, folder)
        if openness(variables) < record.openness:
            used = (name for page in record.pages.values() for name in page.files)
            withdraw(folder, {*record.pages, *used, *PDFS, ZIP, SOLVED})
            record_file(root, folder).unlink(missing_ok=True)
            if folder == root / STAGING and (root / STUDENTS).exists():
                shutil.rmtree(root / STUDENTS)
                print("_site held what is now private, so it starts afresh.")
    if whole or not record_file(root, root / STAGING).exists():
        shutil.rmtree(root / STAGING, ignore_errors=True)
    else:  # a failed render may have changed it since
        mirror(root / STUDENTS, root / STAGING)


def private_files(site: Path) -> list[Path]:
    found = (file for folder in PRIVATE_FOLDERS for file in site.glob(f"{folder}/**/*"))
    return [file.relative_to(site) for file in found if file.is_file()]


def refuse_private_files(site: Path) -> None:
    for file in private_files(site):
        raise LectureError(
            f"{file.as_posix()} is private, but a page would publish it. "
            f"If students may have it, move it out of {file.parts[0]}/."
        )


def names_used(site: Path, name: Path, tree: Tag) -> set[str]:
    inside = (file for file in files_used(site / name, tree) if file.is_relative_to(site.resolve()))
    return {file.relative_to(site.resolve()).as_posix() for file in inside}


def take_back(root: Path, site: Path, names: Collection[Path]) -> None:
    """Pages that failed a check, and the files that are new with them."""
    pages = [name for name in names if (site / name).exists()]
    used = {file for name in pages for file in names_used(site, name, parse(site / name))}
    known = read_record(root, site).pages
    used -= {*known, *(file for page in known.values() for file in page.files)}
    withdraw(site, used | {name.as_posix() for name in (*pages, *private_files(site))})


def described(root: Path, site: Path, name: Path, text: str, tree: Tag) -> Page:
    """The article shows more of the slides than the deck does, so the deck stands for them all."""
    stored = root / "_build" / "slides.json"
    slides = read_text(stored, 500_000_000) if name == DECK and stored.exists() else ""
    made = tree.find("meta", {"name": "made-from"}) is not None
    return Page(
        digest=digest([text, slides]), files=names_used(site, name, tree), from_the_deck=made
    )


def withdraw_outdated(
    root: Path, site: Path, variables: Variables, new: Mapping[str, Page], whole: bool
) -> Record:
    """Returns the record to store once the render has ended well."""
    old = {} if whole else read_record(root, site).pages
    changed = {name for name in new if name not in old or old[name].digest != new[name].digest}
    outdated = {name for name in old if old[name].from_the_deck and DECK.as_posix() in changed}
    pages = {name: page for name, page in old.items() if name not in outdated} | dict(new)
    before, now = ({f for page in by.values() for f in page.files} for by in (old, pages))
    made = {*PDFS, ZIP} if changed and not whole else set()
    withdraw(site, (outdated | before - now) - pages.keys() | made)
    return Record(openness=openness(variables), pages=pages)
