"""The steps after Quarto, which has rendered the students' pages."""

import gc
import json
from pathlib import Path

from gru_lecture.site import delivery
from gru_lecture.site.build import Build
from gru_lecture.site.checks import check_pages, refuse_private_files
from gru_lecture.site.copies import read_copies, write_lecturer_copy, write_student_copy
from gru_lecture.site.downloads import add_downloads, link_downloads
from gru_lecture.site.outdated import remove_failed_pages, remove_outdated, save_record
from gru_lecture.site.pages import Page, page_names
from gru_lecture.site.places import DECK, LECTURER, LECTURER_STAGING, PDFS, ZIP
from gru_lecture.site.printing import warn_of_overflow
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import digest, read_text

ROUTE_MINUTES = Path("_build/route-minutes.json")  # filters/timetable.lua writes it


def finish_render(build: Build, names: list[Path] | None = None) -> None:
    """Finish these pages, or all. If a check fails, both copies stay as they were."""
    # Or Python would keep searching the parsed pages for garbage. The process ends soon after.
    gc.set_threshold(200_000)
    if names is None:
        names = page_names(build.output)
    if build.whole and not names:
        raise LectureError(f"Quarto wrote no page in {build.output}. Check output-dir.")
    try:
        student_pages, lecturer_pages = read_copies(build.root, build.output, names)
        finish_pages(build, student_pages, lecturer_pages)
    except BaseException:
        remove_failed_pages(build, names)
        raise
    finally:
        delivery.write_file_list(build.output, delivery.list_files(build.output))
    report(build, names)


def finish_pages(build: Build, student_pages: list[Page], lecturer_pages: list[Page]) -> None:
    write_student_copy(build, student_pages)
    record = remove_outdated(build, student_pages)
    write_lecturer_copy(build, lecturer_pages)

    check_pages(build.root, lecturer_pages)
    refuse_private_files(build.output)

    if build.whole:
        add_downloads(build, student_pages, lecturer_pages)
    else:
        link_downloads(student_pages)

    deliver_lecturer_copy(build, lecturer_pages)
    deliver_student_copy(build)
    save_record(build, record)

    warn_of_overflows(build, lecturer_pages)  # last, so that the preview does not wait for it


def deliver_lecturer_copy(build: Build, pages: list[Page]) -> None:
    staging = build.root / LECTURER_STAGING
    target = build.root / LECTURER
    files = delivery.list_files(staging)
    if build.whole:
        delivery.copy_files(staging, target, files)
        return
    # Of the pages that were not rendered now, the staging folder has only the students' version.
    other_pages = set(page_names(staging)) - {page.name for page in pages}
    files -= {*PDFS, ZIP, *(name.as_posix() for name in other_pages)}
    delivery.copy_files(staging, target, files, keep=delivery.built_files(target))


def deliver_student_copy(build: Build) -> None:
    if build.student_site != build.output:
        delivery.deliver_site(build.output, build.student_site)


def warn_of_overflows(build: Build, pages: list[Page]) -> None:
    for page in pages:
        if build.whole and page.name == DECK:
            continue  # it was measured when it was printed
        if page.tree.find(class_="slide-body"):
            name = "fitted" if page.name == DECK else f"fitted-{digest(str(page.name))}"
            record = build.root / "_build" / name
            warn_of_overflow(build.root / LECTURER / page.name, page.tree, record)


def report(build: Build, names: list[Path]) -> None:
    if DECK in names and (build.root / ROUTE_MINUTES).exists():
        for route in json.loads(read_text(build.root / ROUTE_MINUTES)):
            print(f"Route «{route['name']}» takes {route['minutes']:g} minutes.")
    start = DECK if names == [DECK] else Path("index.html")
    if (build.output / ZIP).exists():
        print(f"For students, to publish: {build.student_site / start}")
    else:
        advice = "Before you publish it, render everything, as with `make site`."
        print(f"{build.student_site} is not whole. {advice}")
    print(f"For you alone, with cues and guide: {build.root / LECTURER / start}", flush=True)
