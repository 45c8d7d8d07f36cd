"""Where a render puts things, from the lecture's folder."""

from pathlib import Path

EXTENSION = Path("_extensions/gru")
DECK_SOURCE = "slides/index.qmd"
FILTER_DATA = Path("_build/lecture.json")  # what Python tells the filters

STAGING = Path("_build/site")  # where Quarto writes the students' pages, before they are checked
WITHHELD = Path("_build/private")  # what the filters keep out of those pages
LECTURER_STAGING = WITHHELD / "site"  # where the two are joined into the lecturer's copy
LECTURER = Path("_build/lecturer")  # the lecturer's copy, to present from
STUDENTS = Path("_site")  # the students' copy, to publish

# The files of a copy.
DECK = Path("slides/index.html")
LIBRARIES = "site_libs"  # Quarto's folder of scripts and styles
ASSETS = f"{LIBRARIES}/quarto-contrib/gru"
SLIDES = "diapositivas.pdf"
HANDOUT = "diapositivas-sin-respuestas.pdf"
SHEET = "formulario.pdf"
PDFS = SLIDES, HANDOUT, SHEET
ZIP = "clase-gru.zip"
PRACTICE = "practica.ipynb"
SOLVED = "practica-solucion.ipynb"
# In the lecturer's copy alone.
GUIDE = "guia.html"
QUIZ = "preguntas.txt"
HOMEWORK = "tarea.ipynb"

DOWNLOADS = *PDFS, ZIP, PRACTICE, SOLVED, GUIDE, QUIZ, HOMEWORK
