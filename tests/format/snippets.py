"""A few slides through Pandoc and the filters, in a small part of the time of a render."""

import json
from pathlib import Path

from bs4 import BeautifulSoup

from gru_lecture.figures.palette import COLORS
from gru_lecture.site.marks import BOX_MARKS
from gru_lecture.site.places import WITHHELD
from gru_lecture.site.tools import call
from gru_lecture.site.withheld import fill_gaps, remove_gaps
from gru_lecture.store.files import write_atomically
from gru_lecture.store.variables import Variables
from support import ROOT

DECK = "slides/index.qmd"


class Snippets:
    """A lecture in a folder of its own. As in a render, the deck comes before the pages."""

    def __init__(self, folder):
        self.folder = folder
        (folder / WITHHELD).mkdir(parents=True)
        (folder / "_extensions").symlink_to(ROOT / "_extensions")
        self.configure()

    def configure(self, **settings):
        variables = Variables(version=1, title="Clase", **settings)
        fields = variables.model_dump(exclude={"routes"}) | {"colab": ""}
        data = {"fields": fields, "routes": variables.all_routes(), "colors": COLORS}
        self.write(
            "_build/lecture.json", json.dumps(data | {"boxes": BOX_MARKS, "charts": {}, "logo": ""})
        )

    def write(self, name, text):
        write_atomically(self.folder / name, text)

    def convert(self, name, text, to, *options):
        self.write(name, text)
        source = self.folder / name  # Quarto runs Pandoc in the page's folder
        line = [source.name, "--from=markdown", f"--to={to}", "--wrap=none", "--katex", "-Mlang=es"]
        line += [f"--lua-filter={Path(__file__).with_name('quarto.lua')}", "--citeproc"]
        line.append(f"--resource-path={self.folder}")
        if "bibliography:" not in text and "@" in text:
            line.append(f"--bibliography={ROOT / 'slides/references.bib'}")
        page = call("pandoc", *line, *options, cwd=source.parent)
        self.public = remove_gaps(page)  # of the last page; the lecturer's version is returned
        return BeautifulSoup(fill_gaps(self.folder, Path(name), page), "html.parser")

    def deck(self, slides, *options):
        return self.convert(DECK, slides, "revealjs", "--slide-level=2", *options)

    def page(self, box):
        """The page that holds only this empty box: `lecture` for the article, and so on."""
        return self.convert("page.qmd", f"::: {box}\n:::\n", "html", "--section-divs")
