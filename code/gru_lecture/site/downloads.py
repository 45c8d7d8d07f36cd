"""What is taken away, besides the PDFs: the notebooks, the quiz and the offline copy."""

import base64
import re
import zipfile
from pathlib import Path

from bs4 import Tag

from gru_lecture.site.pages import drop_links, parse
from gru_lecture.site.places import STAGING
from gru_lecture.store.brand import Brand
from gru_lecture.store.files import read_text, write_atomically
from gru_lecture.store.variables import FOR_COLAB, Variables

ZIP = "clase-gru.zip"


def write_handouts(root: Path, variables: Variables, brand: Brand) -> None:
    from gru_lecture.site.notebook import build_homework, build_notebook  # slow: let the PDFs start
    from gru_lecture.site.quiz import build_quiz

    site = root / STAGING
    for name, solved in (("practica.ipynb", False), ("practica-solucion.ipynb", True)):
        write_atomically(site / name, build_notebook(root, variables, brand, solved))
    write_atomically(site / "tarea.ipynb", build_homework(root, variables, brand))
    if variables.colab:
        write_atomically(root / FOR_COLAB, (site / "practica.ipynb").read_bytes())
    if (site / "guia.html").exists():
        write_atomically(site / "preguntas.txt", build_quiz(read_text(site / "guia.html")))


def embed_downloads(page: Path, tree: Tag) -> None:
    """From file://, a browser shows a linked notebook instead of saving it. A copy it does save."""
    links = tree.find_all("a", download=True, href=re.compile(r"\.(ipynb|txt)$"))
    for file, link in {page.parent / str(link["href"]): link for link in links[::-1]}.items():
        if file.is_file():  # on its first link alone
            link["data-content"] = base64.b64encode(file.read_bytes()).decode()


def write_zip(site: Path) -> None:
    files = sorted(path for path in site.rglob("*") if path.is_file() and path.name != ZIP)
    with zipfile.ZipFile(site / ZIP, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in files:
            name = f"{Path(ZIP).stem}/{path.relative_to(site).as_posix()}"
            if path == site / "index.html":  # the copy holds no copy of itself
                drop_links(tree := parse(path), (ZIP,))
                archive.writestr(name, str(tree))
            else:
                archive.write(path, name)
