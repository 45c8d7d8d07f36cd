"""What is taken away, besides the PDFs: the notebooks, the quiz and the offline copy."""

import base64
import re
import zipfile
from pathlib import Path

from bs4 import Tag

from gru_lecture.site.pages import drop_links, parse
from gru_lecture.site.places import GUIDE, HOMEWORK, PDFS, PRACTICE, QUIZ, SOLVED, ZIP
from gru_lecture.store.brand import Brand
from gru_lecture.store.files import read_text, write_atomically
from gru_lecture.store.variables import FOR_COLAB, Variables

NAMES = *PDFS, ZIP, PRACTICE, SOLVED, GUIDE, QUIZ, HOMEWORK


def write_handouts(
    root: Path, variables: Variables, brand: Brand, theirs: Path, hers: Path
) -> None:
    from gru_lecture.homework.build import (  # slow: let the PDFs start
        build_homework,
        build_notebook,
    )
    from gru_lecture.site.quiz import build_quiz

    for name, solved in (PRACTICE, False), (SOLVED, True):
        write_atomically(hers / name, notebook := build_notebook(root, variables, brand, solved))
        if variables.publish_solutions or not solved:
            write_atomically(theirs / name, notebook)
    write_atomically(hers / HOMEWORK, build_homework(root, variables, brand))
    if variables.colab:
        write_atomically(root / FOR_COLAB, (theirs / PRACTICE).read_bytes())
    if (hers / GUIDE).exists():
        write_atomically(hers / QUIZ, build_quiz(read_text(hers / GUIDE)))


def embed_downloads(page: Path, tree: Tag) -> bool:
    """From file://, a browser shows a linked notebook instead of saving it. A copy it does save."""
    links = tree.find_all("a", download=True, href=re.compile(r"\.(ipynb|txt)$"))
    for file, link in {page.parent / str(link["href"]): link for link in links[::-1]}.items():
        if file.is_file():  # on its first link alone
            link["data-content"] = base64.b64encode(file.read_bytes()).decode()
    return bool(links)


def write_zip(site: Path) -> None:
    files = sorted(path for path in site.rglob("*") if path.is_file() and path.name != ZIP)
    with zipfile.ZipFile(site / ZIP, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in files:
            name = f"{Path(ZIP).stem}/{path.relative_to(site).as_posix()}"
            if path == site / "index.html":  # the copy holds no copy of itself
                drop_links(tree := parse(path), (ZIP,))
                archive.writestr(name, str(tree))
            else:
                packed = path.suffix in (".pdf", ".woff", ".woff2", ".png", ".jpg")
                archive.write(path, name, zipfile.ZIP_STORED if packed else None)
