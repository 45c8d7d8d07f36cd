"""The preview shows what a render would, whatever was edited."""

import re
import shutil
import sys
from urllib.parse import urljoin
from urllib.request import urlopen

import pytest
from watchfiles import Change

from gru_lecture.site.draft import find_prose_edit, read_slides, swap_slide
from gru_lecture.site.pages import parse
from gru_lecture.site.places import DECK, LECTURER
from gru_lecture.site.preview import is_source, update_deck
from gru_lecture.store.files import PACKAGE
from gru_lecture.store.markdown import split_at_titles
from support import (
    NO_BROWSER,
    copy_lecture,
    edit,
    read,
    run,
    short_lecture,
    snapshot,
    start,
    wait_for,
    write,
)

BLOCKS = {
    "_1.qmd": "## Uno\n\n```{python}\nfrom gru_lecture.deck.examples import CLASSES\nn = 1\n```\n",
    "_2.qmd": "## Dos {#dos}\n\nTexto [PISTA]{.cue}\n\n![Mezcla](/figures/two-way.svg)\n\n"
    "```{python}\nprint(n + 41, CLASSES)\n```\n",
}


@pytest.fixture(autouse=True)
def slides_are_not_measured(monkeypatch):
    for name, value in NO_BROWSER.items():
        monkeypatch.setenv(name, value)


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
        assert "PISTA" in get(address)  # so it is the lecturer's copy
        stamp = re.search(r'stamp !== "(\d+)"', get(address))[1]
        for file, old, new, shown in [
            (folder / "slides" / "_2.qmd", "Texto", "Prosa nueva", "Prosa nueva"),
            (folder / "figures" / "two-way.svg", ">sustantivo<", ">propuesta<", ">propuesta<"),
            (package / "deck" / "examples.py", "10_000, 2", "10_000, 1234", "42 1234"),
        ]:
            edit(file, old, new)
            wait_for(lambda shown=shown: shown in get(address), seconds=90)
            assert "<code>42 " in get(address)  # which takes the first block's cell
        assert get(urljoin(address, "/stamp")) != stamp  # so the browser reloads
    finally:
        preview.terminate()
        preview.communicate()


@pytest.mark.slow
def test_the_short_cut_gives_what_a_whole_render_does(rendered, tmp_path, monkeypatch):
    def swapped(slide, change):
        shown = read_slides(folder)
        (file,) = (f for f in shown if f"{{#{slide}" in read(f))
        old = next(section.text for section in shown[file] if section.id == slide)
        edit(file, old, change(old))
        return update_deck(folder, {file}, shown) == read_slides(folder)

    def longer(slide):  # a title, Markdown, a macro, and enough notes to change its minutes
        notes = '::: notes\nUn **aviso** -- "nuevo" sobre $\\zt$.\n\n- ' + "uno más " * 99 + "\n\n"
        return slide.replace("## ", "## Y ").replace("::: notes\n", notes, 1)

    folder = shutil.copytree(rendered, tmp_path / "lecture", symlinks=True)
    monkeypatch.setattr("gru_lecture.site.preview.RENDER", [sys.executable, "-c", "exit(1)"])
    for slide in "agenda", "codigo", "experimento":  # from other slides, a listing, results
        assert swapped(slide, longer)
    short = [parse(folder / copy / DECK) for copy in (LECTURER, "_site")]
    assert len(short[0].select(".notes strong:-soup-contains(aviso)")) == 3
    run("gru-lecture", "render", "--slides", cwd=folder)
    for tree, copy in zip(short, (LECTURER, "_site"), strict=True):
        assert tree.prettify() == parse(folder / copy / DECK).prettify()


@pytest.mark.slow
def test_a_slide_that_depends_on_others_takes_no_short_cut(tmp_path):
    table = "## Tabla {#%s}\n\n| Texto |\n|--|\n| 1 |\n\n: Datos {#tbl-%s}\n\n"
    slides = [table % (k, k) for k in "ab"] + ["## Doble {#c}\n\nUno\n\nOtra\n----\n\nTexto\n"]
    folder = short_lecture(tmp_path / "lecture", "".join(slides))
    run("gru-lecture", "render", "--slides", cwd=folder)
    before, shown = snapshot(folder / "_site"), read_slides(folder)
    for old in slides[1:]:
        edited = "".join(slides).replace(old, old.replace("Texto", "Prosa"))
        write(folder / "slides" / "_lecture.qmd", edited)
        assert find_prose_edit(shown, read_slides(folder))
        assert not swap_slide(folder, shown, read_slides(folder))
    assert snapshot(folder / "_site") == before


@pytest.mark.parametrize(
    "old, new",
    [
        ("Meta", "Fin"),  # the agenda shows it
        ("Texto", "Prosa"),  # in two slides
        ("n = 1", "n = 2"),
        ("n + 1", "n + 2"),
        ("{#uno}", "{#uno .extra}"),
        ("::: notes", "::: answer"),
        ("Nota", "Nota de @cho2014"),
        ("Nota", "![Mezcla](/figures/two-way.svg)"),
        ("Nota", "{{< video a.mp4 >}}"),
        ("Nota", "<style>p { color: red }</style>"),
        ("Nota", "Nota\n\n## Nueva {#nueva}"),
        ("Nota", "[enlace]: https://example.org"),
        ("Nota", "Nota <!-- abierto"),
        ("Nota", "<<<<<<< yours\nNota"),
        ("{a}", "{b}"),
    ],
)
def test_only_the_prose_of_one_slide_takes_the_short_cut(old, new):
    def sources(text):
        return {"block": split_at_titles(text)}

    text = (
        "# Bloque {#b}\n\nMeta\n\n## Uno {#uno}\n\nTexto `{python} n + 1`\n\n"
        "```{python}\nn = 1\n```\n\n::: notes\nNota\n:::\n\n"
        "## Dos {#dos}\n\nTexto\n\n## Tres {#tres}\n\n\\newcommand{\\x}{a}\n"
    )
    assert find_prose_edit(sources(text), sources(text.replace("Nota", "[Otra [*nota*]: con $x$]")))
    assert find_prose_edit(sources(text), sources(text.replace(old, new))) is None


@pytest.mark.parametrize(
    "source, names",
    [
        (True, "experiments.yml slides/img/Foto.JPG datos/a.csv figures/a.svg slides/index.qmd"),
        (False, "_site/a.html _build/lecture.json .quarto/a.json _extensions/gru/assets/deck.js"),
        (False, "sitio/a.html slides/index.html slides/index_files/a.png site_libs/a.js"),
        (False, "slides/index.quarto_ipynb slides/.#a.qmd node_modules/a.js _environment.local"),
    ],
)
def test_what_a_render_writes_starts_no_other(tmp_path, source, names):
    for name in names.split():
        assert (
            is_source(tmp_path, tmp_path / "sitio", Change.modified, str(tmp_path / name)) == source
        )
