"""The preview shows what a render would, whatever was edited."""

import re
import shutil
from urllib.parse import urljoin
from urllib.request import urlopen

import pytest
from watchfiles import Change

from gru_lecture.site.preview import is_source
from gru_lecture.store.files import PACKAGE
from support import copy_lecture, edit, start, wait_for, write

BLOCKS = {
    "_1.qmd": "## Uno\n\n```{python}\nfrom gru_lecture.deck.examples import BLEND\nn = 1\n```\n",
    "_2.qmd": "## Dos\n\nTexto\n\n![Mezcla](/figures/blend.svg)\n\n"
    "```{python}\nprint(n + 41, BLEND)\n```\n",
}


@pytest.mark.slow
def test_it_follows_the_results_the_prose_the_figures_and_the_package(tmp_path):
    folder = copy_lecture(tmp_path / "lecture")
    package = shutil.copytree(PACKAGE, tmp_path / "package" / "gru_lecture")
    for name, text in BLOCKS.items():
        write(folder / "slides" / name, text)
    includes = "".join(f"{{{{< include /slides/{name} >}}}}\n\n" for name in BLOCKS)
    write(folder / "slides" / "_lecture.qmd", includes)
    stored = next(folder.glob("results/memory/*.json"))
    aside = stored.rename(tmp_path / "run.json")
    preview = start("gru-lecture", "preview", "--no-browser", cwd=folder, PYTHONPATH=package.parent)

    def rendered():
        return next(line.split()[-1] for line in preview.stdout if "http://" in line)

    def get(address):
        with urlopen(address) as answer:
            return answer.read().decode()

    try:
        assert "Run `gru-lecture train memory`" in preview.stdout.readline()
        address = rendered()
        aside.rename(stored)  # as the training would
        wait_for((folder / "_site" / "slides" / "index.html").exists, seconds=90)
        stamp = re.search(r'stamp !== "(\d+)"', get(address))[1]
        for file, old, new, shown in [
            (folder / "slides" / "_2.qmd", "Texto", "Prosa nueva", "Prosa nueva"),
            (folder / "figures" / "blend.svg", ">candidato<", ">propuesta<", ">propuesta<"),
            (package / "deck" / "examples.py", "-0.4", "-0.1234", "0.1234"),
        ]:
            edit(file, old, new)
            wait_for(lambda shown=shown: shown in get(address), seconds=90)
            assert "<code>42 " in get(address)  # which takes the first block's cell
        assert get(urljoin(address, "/stamp")) != stamp  # so the browser reloads
    finally:
        preview.terminate()
        preview.communicate()


@pytest.mark.parametrize(
    "source, names",
    [
        (True, "experiments.yml slides/img/Foto.JPG datos/a.csv figures/a.svg slides/index.qmd"),
        (False, "_site/a.html _build/lecture.json .quarto/a.json _extensions/gru/assets/deck.js"),
        (False, "slides/index.html slides/index_files/a.png site_libs/a.js slides/assets/a.css"),
        (False, "slides/index.quarto_ipynb slides/.#a.qmd node_modules/a.js _environment.local"),
    ],
)
def test_what_a_render_writes_starts_no_other(tmp_path, source, names):
    for name in names.split():
        assert is_source(tmp_path, Change.modified, str(tmp_path / name)) == source, name
