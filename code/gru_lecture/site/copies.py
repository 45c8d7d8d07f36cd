"""Write the two copies of the rendered pages: the students' and the lecturer's."""

import sys
from pathlib import Path

from gru_lecture.site import delivery, withheld
from gru_lecture.site.build import Build
from gru_lecture.site.offline import needs_the_network, remove_unrequested_downloads
from gru_lecture.site.pages import Page, make_page, read_page, rebase_slide_files
from gru_lecture.site.places import GUIDE, LECTURER_STAGING
from gru_lecture.store.files import write_atomically


def read_copies(root: Path, output: Path, names: list[Path]) -> tuple[list[Page], list[Page]]:
    """The students' pages and the lecturer's, from what Quarto wrote in `output`."""
    student_pages = []
    lecturer_pages = []
    for name in names:
        text = read_page(output / name)
        filled = withheld.fill_gaps(root, name, text)
        lecturer_pages.append(make_page(root / LECTURER_STAGING, name, filled))
        if name != Path(GUIDE):
            student_pages.append(make_page(output, name, withheld.remove_gaps(text)))
    return student_pages, lecturer_pages


def write_student_copy(build: Build, pages: list[Page]) -> None:
    (build.output / GUIDE).unlink(missing_ok=True)  # Quarto wrote only its empty frame
    (build.output / "search.json").unlink(missing_ok=True)  # written even with search off
    for page in pages:
        write_page(build.root, page)
        withheld.copy_missing_files(build.root, page, from_sources=False)


def write_lecturer_copy(build: Build, pages: list[Page]) -> None:
    """It starts as a copy of the students'."""
    files = delivery.list_files(build.output)
    delivery.mirror(build.output, build.root / LECTURER_STAGING, files)
    for page in pages:
        write_page(build.root, page)
        withheld.copy_missing_files(build.root, page, from_sources=True)
        if needs_the_network(build.root, page.tree):
            name = page.name.as_posix()
            print(f"warning: a cell's output makes {name} need the network.", file=sys.stderr)


def write_page(root: Path, page: Page) -> None:
    rebased = rebase_slide_files(root, page)
    made_offline = remove_unrequested_downloads(root, page.tree)
    if rebased or made_offline:
        page.save()
    else:
        write_atomically(page.file, page.text)
