"""Another lecturer's copy: CRLF files, other settings and data, and plain `quarto render`."""

import re
import shutil
import zipfile

import pytest

from browsing import follow_links
from gru_lecture.experiments import EXPERIMENTS
from gru_lecture.experiments.results import Results
from gru_lecture.site.pages import parse
from gru_lecture.site.places import DECK
from stand_ins import treebank
from support import configure, copy_lecture, edit, read, run, serve, write

SMALL = {
    **{f"{name}.seeds": 2 for name in EXPERIMENTS},
    **{
        f"{name}.training.epochs": 1
        for name in ("original", "fair", "memory", "tagging", "language")
    },
    **{f"{name}.variants": ["GRU", "LSTM"] for name in ("original", "fair", "speed")},
    **{f"{name}.corpus.length": 20 for name in ("original", "fair")},
    "fair.corpus.file": "datos/opiniones.csv",
    "fair.corpus.text": "Opinión",
    "fair.corpus.label": "clase",
    "tagging.corpus": {"train": "datos/train.conllu", "test": "datos/test.conllu"},
    "tagging.everyday.generated": 50,
    "tagging.everyday.coser": False,
    "agreement.distances": [1, 4],
    "agreement.lesson.test_sentences": 10,
    "agreement.lesson.steps": 2,
    "language.vocabulary": 50,
    "language.network.hidden": 4,
    "memory.distances": [4, 8],
    "tagging.network.hidden": 8,
    "speed.workload.length": 5,
}
LABELS = ["<b>*mala*</b>", "$5 @yo"]
FIELDS = {
    "lecturer": "Docente <b>A</b> & _B_ *C*",
    "institution": "Instituto de $5 y $6 {{< meta title >}} " + "Largo " * 18,
    "course": "",
    "date": '1. de marzo -- "2027"',
    "contact": "@docente a_b_c@example.org",
    "repository": "example.org/a_b?c=1&d=2",
    "next_week": "",
    "reminder": "`código` \\alpha [x](y) " + "aviso " * 20,
}

# It spoils every name that the built-in slides could use, and its file has a byte-order mark.
OWN_SLIDE = """\ufeff## Mis variables {#mis-variables}

```{python}
spoilt = [name for name in dir() if name[0] != "_" and name not in ("get_ipython", "In", "Out")]
globals().update(dict.fromkeys([*spoilt, "sum", "min", "max", "round", "range", "zip"], 8))
```

Aquí d vale `{python} d`.
"""


@pytest.fixture(scope="module")
def adapted(tmp_path_factory, corpora):
    folder = copy_lecture(tmp_path_factory.mktemp("adapted") / "lecture")
    configure(folder / "experiments.yml", SMALL)
    configure(
        folder / "_variables.yml", FIELDS | {"publish_solutions": False, "decimal_point": True}
    )
    write(folder / "slides" / "_own.qmd", OWN_SLIDE)
    first_block = "{{< include /slides/_1-lstm.qmd >}}"
    own_first = f"{{{{< include _own.qmd >}}}}\n\n{first_block}"
    edit(folder / "slides" / "_lecture.qmd", first_block, own_first)
    (folder / "datos").mkdir()
    rows = [f"reseña PRIVADA{k} {'sí' if k % 2 else 'no'};{LABELS[k % 2]}" for k in range(60)]
    (folder / "datos" / "opiniones.csv").write_text("\r\n".join(["OPINIÓN;Clase", *rows]), "cp1252")
    for part in "train", "test":
        write(folder / "datos" / f"{part}.conllu", treebank(part, 150))
    for path in [*folder.glob("*"), *folder.glob("[sf]*/**/*"), *folder.glob("results/**/*.json")]:
        if path.is_file() and path.suffix != ".gz":  # as git checks text out on Windows
            path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    said = run("quarto", "render", cwd=folder, GRU_LECTURE_BROWSER=folder / "no-browser")
    return folder, said


def test_the_render_retrained_and_the_slides_follow(adapted, visit):
    folder, _ = adapted
    assert Results(folder).stale() == []
    deck = visit(folder / "_site" / "slides" / "index.html")
    assert "media de 2 entrenamientos" in deck.show("experimento").inner_text()
    assert "BiLSTM" not in deck.show("comparacion-justa").locator("svg").text_content()
    assert deck.on_every_slide("overflow") == {}


def test_a_lecturers_variables_change_no_built_in_slide(adapted):
    deck = parse(adapted[0] / "_site" / DECK)
    assert "Aquí d vale 8." in deck.select_one("#mis-variables").get_text()
    assert re.search(r"88\s320", deck.select_one("#gru-lstm").get_text())


def test_the_slides_speak_of_the_lecturers_data_and_hold_none_of_it(adapted, visit):
    folder, _ = adapted
    deck = visit(folder / "_site" / "slides" / "index.html")
    assert all(f"«{label}»" in deck.show("comparacion-justa").inner_text() for label in LABELS)
    slides = "#comparacion-justa, #protocolo-justo, #etiquetado"  # not the live tagger
    full = visit(folder / "_build" / "lecturer" / "slides" / "index.html").page
    assert not re.search(
        "(?i)newsgroups|mensaje|GSD", " ".join(full.locator(slides).all_text_contents())
    )
    for file in [
        *folder.glob("results/**/*.*"),
        *folder.glob("_site/**/*.html"),
        *folder.glob("_site/**/*.js"),
    ]:
        assert "privada1" not in read(file).lower()
    assert not (folder / "_site" / "datos").exists()


@pytest.mark.slow
def test_a_changed_file_is_stale_and_an_absent_one_is_not(adapted, tmp_path):
    folder = shutil.copytree(
        adapted[0], tmp_path / "copy", ignore=shutil.ignore_patterns("node_*", "_[bs]*")
    )
    with (folder / "datos" / "opiniones.csv").open("ab") as file:
        file.write(b"\r\notra;$5 @yo")
    assert {job.experiment for job in Results(folder).stale()} == {"fair"}
    shutil.rmtree(folder / "datos")
    assert Results(folder).stale() == []


def test_fields_stay_text_and_empty_ones_leave_no_hole(adapted, visit):
    deck = visit(adapted[0] / "_site" / "slides" / "index.html")
    shown = deck.show("title-slide").inner_text() + deck.show("cierre").inner_text()
    assert [text for text in FIELDS.values() if text.strip() not in shown] == []
    assert deck.page.locator(".who p").count() == 3
    assert deck.page.locator("#proxima .fields").count() == 0


def test_what_is_left_out_leaves_no_dead_link(adapted, visit):
    folder, said = adapted
    assert "The PDFs were left out" in said
    assert "Unable to resolve" not in said  # Quarto, of the notebooks that are written after it
    with serve(folder) as address:
        reached = follow_links(visit, f"{address}/_site/index.html")
    pages = {"index.html", "slides/index.html", "apuntes.html", "formulario.html"}
    assert reached == pages | {"practica.ipynb", "clase-gru.zip"}


def test_unpublished_solutions_are_nowhere_in_the_site(adapted):
    folder, _ = adapted
    with zipfile.ZipFile(folder / "_site" / "clase-gru.zip") as archive:
        names = [*archive.namelist(), *(path.name for path in (folder / "_site").rglob("*"))]
    assert [name for name in names if "guia" in name or "solucion" in name] == []
    assert (folder / "_build" / "lecturer" / "guia.html").exists()


def test_one_setting_gives_every_number_a_decimal_point(adapted, visit):
    folder = adapted[0] / "_build" / "lecturer"
    assert "«$5 @yo» 30" in adapted[1]  # what was read, before the training
    for name in "slides/index.html", "apuntes.html", "guia.html", "formulario.html":
        page = visit(folder / name).page
        page.locator("script, style, pre, code, .katex-html, math > * > mrow").evaluate_all(
            "all => all.forEach(part => part.remove())"
        )
        labels = page.locator("[aria-label]").evaluate_all("all => all.map(part => part.ariaLabel)")
        text = " ".join([page.text_content("body"), *labels])
        assert re.findall(r".{,30}\d\{?,\}?\d.{,9}", text) == [], name
    assert re.search(
        r"0\.\d", visit(folder / "apuntes.html").page.text_content("[data-widget=cell]")
    )
    assert "{,}" not in read(folder / "tarea.ipynb")
