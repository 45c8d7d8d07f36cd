"""Where a render puts things, from the lecture's folder."""

import os
from pathlib import Path

EXTENSION = Path("_extensions/gru")
STAGING = Path("_build/site")  # output-dir in _quarto.yml: it holds nothing private, ever
WITHHELD = Path("_build/private")  # what the filters keep out of it
LECTURER = Path("_build/lecturer")  # her whole copy, to present from
STUDENTS = Path("_site")
DECK = Path("slides/index.html")

# What a render adds to the pages.
SLIDES, HANDOUT, SHEET = "diapositivas.pdf", "diapositivas-sin-respuestas.pdf", "formulario.pdf"
PDFS = SLIDES, HANDOUT, SHEET
ZIP, PRACTICE, SOLVED = "clase-gru.zip", "practica.ipynb", "practica-solucion.ipynb"
GUIDE, QUIZ, HOMEWORK = "guia.html", "preguntas.txt", "tarea.ipynb"  # in her copy alone


def output_folder(root: Path) -> Path:
    """This and the next two: what a plain `quarto render` tells its hooks."""
    return (root / os.environ.get("QUARTO_PROJECT_OUTPUT_DIR", STAGING)).resolve()


def renders_everything() -> bool:
    return bool(os.environ.get("QUARTO_PROJECT_RENDER_ALL"))


def pages_rendered(root: Path) -> list[Path]:
    names = os.environ.get("QUARTO_PROJECT_OUTPUT_FILES", "").splitlines()
    return [(root / name).resolve() for name in names if name.endswith(".html")]
