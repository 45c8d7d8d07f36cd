"""Keep an earlier render from showing what the lecturer has hidden since.

A whole render starts from an empty folder. A render of some pages does not, so a record says what
the folder holds, and whatever was made from an older version of those pages is removed.
"""

import shutil
from collections.abc import Iterable
from pathlib import Path

from pydantic import BaseModel

from gru_lecture.site import delivery
from gru_lecture.site.build import Build
from gru_lecture.site.checks import private_files
from gru_lecture.site.pages import MAX_PAGE, Page, load_page
from gru_lecture.site.places import DECK, LIBRARIES, PDFS, STAGING, STUDENTS, WITHHELD, ZIP
from gru_lecture.store.files import digest, read_text, write_atomically
from gru_lecture.store.variables import Variables

SLIDES_FOR_PAGES = Path("_build/slides.json")  # filters/slides.lua writes it
# How much the settings make public.
ONLY_SLIDES, ALSO_PROSE, ALSO_SOLUTIONS = range(3)


class PageRecord(BaseModel):
    digest: str
    files: set[str]  # that the page uses
    from_the_deck: bool


class SiteRecord(BaseModel):
    """What an output folder held after its last good render."""

    openness: int = ALSO_SOLUTIONS
    pages: dict[str, PageRecord] = {}

    def files_used(self) -> set[str]:
        return {file for page in self.pages.values() for file in page.files}


def openness(variables: Variables) -> int:
    if variables.publish_solutions:
        return ALSO_SOLUTIONS
    if variables.publish_prose:
        return ALSO_PROSE
    return ONLY_SLIDES


def record_file(root: Path, output: Path) -> Path:
    place = output.relative_to(root) if output.is_relative_to(root) else output
    return root / WITHHELD / f"site-{digest(place.as_posix())}.json"


def read_record(root: Path, output: Path) -> SiteRecord:
    file = record_file(root, output)
    if not file.exists():
        return SiteRecord()
    return SiteRecord.model_validate_json(read_text(file))


def save_record(build: Build, record: SiteRecord) -> None:
    write_atomically(record_file(build.root, build.output), record.model_dump_json())


def guard_output(build: Build) -> None:
    """Refuse somebody else's folder, and apply stricter settings now, in case the render fails."""
    staging = build.root / STAGING
    (build.root / WITHHELD).mkdir(parents=True, exist_ok=True)
    if build.output != staging:
        delivery.refuse_other_files(build.output)
        empty_if_too_open(build, build.output, build.output)
    empty_if_too_open(build, staging, build.root / STUDENTS)


def clear_output(build: Build) -> None:
    """Leave in the output folder only what this render may build on."""
    staging = build.root / STAGING
    students = build.root / STUDENTS
    from_scratch = build.whole or not record_file(build.root, build.output).exists()
    if build.output != staging:
        if from_scratch:
            delivery.remove_built_files(build.output)
    elif from_scratch:
        shutil.rmtree(staging, ignore_errors=True)
    else:  # a failed render may have changed it since the last good one
        delivery.mirror(students, staging, delivery.built_files(students))


def empty_if_too_open(build: Build, output: Path, site: Path) -> None:
    """`site` is where the render that wrote in `output` put the students' copy."""
    if openness(build.variables) >= read_record(build.root, output).openness:
        return
    record_file(build.root, output).unlink(missing_ok=True)
    if delivery.built_files(site):
        print(f"{site.name} held what is now private, so it starts afresh.")
    delivery.remove_built_files(site)
    delivery.remove_built_files(output)


def remove_outdated(build: Build, pages: list[Page]) -> SiteRecord:
    """Remove what was made from older versions of these pages. Returns the new record."""
    record = SiteRecord(openness=openness(build.variables))
    record.pages = {page.name.as_posix(): describe_page(build.root, page) for page in pages}
    if build.whole:
        return record

    earlier = read_record(build.root, build.output)
    changed = {name for name, page in record.pages.items() if earlier.pages.get(name) != page}
    for name, page in earlier.pages.items():
        is_outdated = page.from_the_deck and DECK.as_posix() in changed
        if not is_outdated:
            record.pages.setdefault(name, page)

    outdated = earlier.pages.keys() | (earlier.files_used() - record.files_used())
    if changed:
        outdated.update([*PDFS, ZIP])
    remove_page_files(build.output, outdated - record.pages.keys())
    return record


def describe_page(root: Path, page: Page) -> PageRecord:
    # The article shows more of the slides than the deck does, so the deck's digest covers them all.
    slides = ""
    if page.name == DECK and (root / SLIDES_FOR_PAGES).exists():
        slides = read_text(root / SLIDES_FOR_PAGES, MAX_PAGE)
    head = page.tree.head or page.tree
    return PageRecord(
        digest=digest([page.text, slides]),
        files=page.files_used(),
        from_the_deck=head.find("meta", {"name": "made-from"}) is not None,
    )


def remove_failed_pages(build: Build, names: list[Path]) -> None:
    """Remove pages that failed a check, with the files that are new with them.

    An authoring error may have left a cue unmarked, and so on a students' page.
    """
    output = build.output
    earlier = read_record(build.root, output)
    used: set[str] = set()
    for name in names:
        if (output / name).exists():
            used |= load_page(output, name).files_used()
    new_files = used - earlier.pages.keys() - earlier.files_used()
    failed = [name.as_posix() for name in (*names, *private_files(output))]
    remove_page_files(output, [*new_files, *failed])


def remove_page_files(output: Path, names: Iterable[str]) -> None:
    """The libraries stay, since they hold nothing private and other pages load them."""
    removable = set(names) & delivery.list_files(output)
    delivery.remove_files(output, [name for name in removable if not name.startswith(LIBRARIES)])
