"""What a whole render adds to the pages: the PDFs, the notebooks, the quiz and the zip."""

import base64
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from gru_lecture.site.build import Build
from gru_lecture.site.checks import check_links
from gru_lecture.site.delivery import list_files
from gru_lecture.site.pages import Page, drop_links, parse
from gru_lecture.site.places import (
    DOWNLOADS,
    GUIDE,
    HOMEWORK,
    LECTURER_STAGING,
    PRACTICE,
    QUIZ,
    SOLVED,
    ZIP,
)
from gru_lecture.site.printing import write_pdfs
from gru_lecture.site.quiz import build_quiz
from gru_lecture.store.files import read_text, write_atomically
from gru_lecture.store.variables import FOR_COLAB

ALREADY_COMPRESSED = ".pdf", ".woff", ".woff2", ".png", ".jpg"


def add_downloads(build: Build, student_pages: list[Page], lecturer_pages: list[Page]) -> None:
    student_site = build.output
    lecturer_site = build.root / LECTURER_STAGING
    with ThreadPoolExecutor() as pool:
        handouts = pool.submit(write_handouts, build, student_site, lecturer_site)
        write_pdfs(build.root, student_site, lecturer_site, build.variables.publish_solutions)
        handouts.result()

        for site, pages in (lecturer_site, lecturer_pages), (student_site, student_pages):
            (site / ZIP).touch()  # the zip holds the finished pages, and they link to it
            link_downloads(pages)
            check_links(build.root, pages)
        list(pool.map(write_zip, [student_site, lecturer_site]))


def write_handouts(build: Build, student_site: Path, lecturer_site: Path) -> None:
    """The notebooks and the quiz."""
    # This import is slow, so it waits until the PDFs have started.
    from gru_lecture.homework.build import build_homework, build_notebook

    practice = build_notebook(build.root, build.variables, build.brand, solved=False)
    write_atomically(lecturer_site / PRACTICE, practice)
    write_atomically(student_site / PRACTICE, practice)
    if build.variables.colab:
        write_atomically(build.root / FOR_COLAB, practice)

    solution = build_notebook(build.root, build.variables, build.brand, solved=True)
    write_atomically(lecturer_site / SOLVED, solution)
    if build.variables.publish_solutions:
        write_atomically(student_site / SOLVED, solution)

    homework = build_homework(build.root, build.variables, build.brand)
    write_atomically(lecturer_site / HOMEWORK, homework)
    if (lecturer_site / GUIDE).exists():
        write_atomically(lecturer_site / QUIZ, build_quiz(read_text(lecturer_site / GUIDE)))


def link_downloads(pages: list[Page]) -> None:
    """Remove the links to downloads that the site lacks, and embed the small ones."""
    for page in pages:
        absent = [name for name in DOWNLOADS if not (page.site / name).exists()]
        dropped = drop_links(page.tree, absent)
        embedded = embed_downloads(page)
        if dropped or embedded:
            page.save()


def embed_downloads(page: Page) -> bool:
    """Put a copy of each notebook in its first link, and say whether the page has any.

    From file://, a browser shows a linked notebook instead of saving it. It does save a copy.
    """
    embedded = set()
    for link in page.tree.find_all("a", download=True, href=re.compile(r"\.(ipynb|txt)$")):
        file = page.file.parent / str(link["href"])
        if file.is_file() and file not in embedded:
            link["data-content"] = base64.b64encode(file.read_bytes()).decode()
            embedded.add(file)
    return bool(embedded)


def write_zip(site: Path) -> None:
    names = sorted(list_files(site) - {ZIP})
    with zipfile.ZipFile(site / ZIP, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name in names:
            name_in_zip = f"{Path(ZIP).stem}/{name}"
            if name == "index.html":  # the zip holds no copy of itself to link to
                landing_page = parse(site / name)
                drop_links(landing_page, [ZIP])
                archive.writestr(name_in_zip, str(landing_page))
            elif name.endswith(ALREADY_COMPRESSED):
                archive.write(site / name, name_in_zip, zipfile.ZIP_STORED)
            else:
                archive.write(site / name, name_in_zip)
