"""What reaches the students' site, and git."""

import base64
import io
import re
import shutil
import zipfile

import pytest
from pypdf import PdfReader

from gru_lecture.site.delivery import FILE_LIST
from gru_lecture.site.pages import parse
from gru_lecture.site.places import DECK, LECTURER, STAGING, STUDENTS
from gru_lecture.store.files import write_atomically
from support import NO_BROWSER, ROOT, configure, copy_lecture, edit, read, run, snapshot, write

LECTURER_ONLY = {"guia.html", "preguntas.txt", "tarea.ipynb"}
# A marker in each kind of private place. Those of SOLUTION are private only if the settings say so.
PLOT = "```{python}\n#| label: %s\nplt.plot([1, 2]); plt.show()\n```"
SLIDES = f"""```{{python}}
#| include: false
import matplotlib.pyplot as plt
```

# Bloque [zzcuea]{{.cue}}

## Título [zzcueb]{{.cue}}

Texto <!-- zzcommenta --> público, según @chung2014. ![ambos](img/ambos.svg)

| Uno <!-- zzcommentb --> |
|--|
| 1 |

::: card
<!-- zzcommentc

## Otro {{.x}} -->
Caja
:::

::: cue
zzcuec [@obra1] ![](img/zzcued.svg) ![](../datos/zzcuee.svg) [enlace](/img/zzcuef.txt)

{PLOT % "zzcueg"}
:::

<p class="cue">zzcueh <img src="img/zzcuem.svg"></p>

::: hidden
zzhiddene ![](img/zzhiddenb.svg)
:::

<aside class="notes">
zzsolutiona
</aside>

::: notes
zzprose [zzcuei]{{.cue}} ![](img/ambos.svg)
:::

## Oculta {{visibility="hidden"}}

zzhiddena ![](img/zzhiddenb.svg)

{PLOT % "zzhiddenc"}

---

zzhiddend

## ¿Cuál? {{#pregunta}}

::: answer
zzsolutionb [@obra2] ![](img/zzsolutiond.svg)

{PLOT % "zzsolutione"}
:::

## Obras

::: {{#refs}}
:::
"""
OTHER_PAGE = """---
format:
  html: default
  pptx: default
---

Texto. [zzcuej]{.cue} <!-- zzcommentd -->

::: prose
zzprose
:::

## zzhiddenf {visibility="hidden"}

zzhiddeng
"""
FILES = {
    "slides/_lecture.qmd": SLIDES,
    "otra.qmd": OTHER_PAGE,
    "img/zzcuef.txt": "",
    **{
        f"{name}.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
        for name in ["datos/zzcuee"]
        + [f"slides/img/{n}" for n in ("ambos", "zzcued", "zzcuem", "zzhiddenb", "zzsolutiond")]
    },
}
APPENDED = {
    "formulario.qmd": "[zzcuek]{.cue}\n\n::: answer\nzzsolutionf\n:::",
    "guia.qmd": "zzguide",
    "slides/references.bib": "@book{obra1, author={zzcuel}}\n@book{obra2, author={zzsolutionc}}",
}
SOLUTION = {f"zzsolution{letter}" for letter in "abcdef"} | {"zzprose"}


def texts(name, data):
    """All that can be read in a file, whatever it is packed in."""
    yield name
    if name.endswith((".zip", ".pptx")):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield from (
                t for inner in archive.namelist() for t in texts(inner, archive.read(inner))
            )
    elif name.endswith(".pdf"):
        pdf = PdfReader(io.BytesIO(data))
        yield from (str(pdf.outline), *("".join(page.extract_text().split()) for page in pdf.pages))
    elif "site_libs" not in name:
        yield data.decode("latin-1")
        for packed in re.findall(rb'data-content="([^"]*)', data):
            yield base64.b64decode(packed).decode()


def markers(*sites):
    files = (file for site in sites for file in snapshot(site).items())
    found = " ".join(text for name, data in files for text in texts(name.as_posix(), data)).lower()
    names = re.findall(r"zz(?:(?:cue|comment|hidden|solution)[a-z]|prose|guide|homework)", found)
    return set(names)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = copy_lecture(tmp_path_factory.mktemp("private") / "lecture")
    homework = read(folder / "slides/practice/tarea.py").replace("# # Tarea", "# # zzhomework")
    for name, text in (FILES | {"privado/tarea.py": homework}).items():
        (folder / name).parent.mkdir(exist_ok=True)
        write(folder / name, text)
    for name, text in APPENDED.items():
        write(folder / name, f"{read(folder / name)}\n{text}\n")
    edit(folder / "_quarto.yml", "    - index.qmd", "    - index.qmd\n    - otra.qmd")
    edit(folder / "_quarto.yml", "  render:", "  resources: [preguntas.txt, '*.py']\n  render:")
    configure(folder / "_variables.yml", {"routes": {}})
    run("gru-lecture", "render", cwd=folder)
    return folder


@pytest.fixture
def folder(built, tmp_path):
    return shutil.copytree(built, tmp_path / "lecture", symlinks=True)


def public(folder):
    return markers(folder / STUDENTS, folder / STAGING)


def test_by_default_only_the_solutions_are_public_and_the_lecturer_has_the_rest(built):
    assert public(built) == SOLUTION
    cues = {f"zzcue{letter}" for letter in "abcdefghijklm"}
    assert markers(built / LECTURER) == SOLUTION | cues | {"zzguide", "zzhomework"}


def test_no_marker_is_public_after_a_whole_a_partial_or_a_failed_render(folder):
    configure(folder / "_variables.yml", {"publish_solutions": False})
    # Killed as Quarto ends: no check has run since.
    run("gru-lecture", "hook", "before", cwd=folder)
    run("quarto", "render", cwd=folder, GRU_LECTURE_HOOKS_OFF=1)
    assert (folder / STAGING / DECK).exists() and public(folder) == set()
    run("gru-lecture", "hook", "after", cwd=folder, QUARTO_PROJECT_RENDER_ALL=1)
    assert len([*folder.glob("_site/*.pdf")]) == 3 and public(folder) == set()
    assert markers(folder / LECTURER) >= SOLUTION
    assert "zzsolutionb" in "".join(
        texts("a.pdf", (folder / LECTURER / "diapositivas.pdf").read_bytes())
    )

    configure(folder / "_variables.yml", {"publish_prose": True})
    run("quarto", "render", "apuntes.qmd", cwd=folder)
    assert public(folder) == {"zzprose", "zzsolutiona"}  # both are notes
    configure(folder / "_variables.yml", {"publish_prose": False})
    edit(folder / "slides" / "_lecture.qmd", "::: cue", "::: cues")
    assert "`cues` is not a mark" in run(
        "gru-lecture", "render", "--slides", cwd=folder, fails=True
    )
    assert public(folder) == set()


def test_hiding_a_question_takes_it_from_all_that_is_made_from_the_deck(folder):
    edit(folder / "slides" / "_lecture.qmd", "{#pregunta}", '{visibility="hidden"}')
    write_atomically(folder / STUDENTS / ".git" / "HEAD", "main")
    said = run("gru-lecture", "render", "--slides", cwd=folder, **NO_BROWSER)
    assert "to publish" not in said and "Before you publish it, render everything" in said
    assert public(folder) == {"zzprose", "zzsolutiona", "zzsolutionf"}
    assert read(folder / STUDENTS / ".git" / "HEAD") == "main"
    assert (folder / STUDENTS / "slides/img/ambos.svg").exists()
    assert (folder / LECTURER / "apuntes.html").exists()


def test_another_output_folder_gets_the_students_site(folder):
    before = snapshot(folder / STUDENTS)
    edit(folder / "slides" / "_lecture.qmd", "Caja", "Novedad")
    run("quarto", "render", "--output-dir", "docs", cwd=folder, **NO_BROWSER)
    assert markers(folder / "docs") == SOLUTION
    assert all("Novedad" in read(folder / copy / DECK) for copy in ("docs", LECTURER))
    run("quarto", "render", "formulario.qmd", "--output-dir", "otro", cwd=folder)
    assert markers(folder / "otro") == {"zzsolutionf"}
    assert snapshot(folder / STUDENTS) == before


def test_an_output_folder_that_holds_another_site_is_refused_untouched(folder):
    web = folder.parent / "web"
    for name in "blog.html", "notas.csv", "search.json":
        write_atomically(web / name, "mío")
    before = snapshot(web)
    said = run("quarto", "render", "--output-dir", "../web", cwd=folder, fails=True)
    assert "holds files that this lecture did not build, such as blog.html" in said
    assert snapshot(web) == before


def test_an_output_folder_in_the_settings_loses_a_hidden_slide_and_nothing_else(folder):
    web = shutil.copytree(folder / STUDENTS, folder.parent / "web")  # as after a first render
    for name in "CNAME", ".git/HEAD":
        write_atomically(web / name, "mío")
    before = snapshot(folder / STUDENTS)
    edit(folder / "_quarto.yml", "output-dir: _build/site", "output-dir: ../web")
    edit(folder / "slides" / "_lecture.qmd", "{#pregunta}", '{visibility="hidden"}')
    run("gru-lecture", "render", cwd=folder, **NO_BROWSER)
    assert markers(web) == {"zzprose", "zzsolutiona", "zzsolutionf"}
    assert read(web / "CNAME") == read(web / ".git/HEAD") == "mío"
    assert unzipped(web).keys() >= {"apuntes.html", "practica.ipynb"}
    assert unzipped(web).keys().isdisjoint({"CNAME", ".git/HEAD"})
    assert snapshot(folder / STUDENTS) == before


def test_a_public_page_may_not_show_a_private_file(folder):
    edit(folder / "formulario.qmd", "[zzcuek]{.cue}", "![](datos/zzcuee.svg)")
    said = run("quarto", "render", "formulario.qmd", cwd=folder, fails=True)
    assert "datos/zzcuee.svg is private" in said
    assert public(folder) == SOLUTION


def unzipped(site):
    with zipfile.ZipFile(site / "clase-gru.zip") as archive:
        return {name.removeprefix("clase-gru/"): archive.read(name) for name in archive.namelist()}


def test_each_copy_and_its_zip_hold_the_same_files(rendered, site, lecturer):
    for copy in site, lecturer:
        zipped, files = unzipped(copy), {n.as_posix(): d for n, d in snapshot(copy).items()}
        differing = {name for name, data in files.items() if zipped.get(name) != data}
        assert differing == {FILE_LIST, "clase-gru.zip", "index.html"}  # which links to no zip
    assert unzipped(lecturer).keys() - unzipped(site).keys() == LECTURER_ONLY
    assert snapshot(rendered / STAGING) == snapshot(site)  # what `quarto publish` takes

    lecturer_deck = parse(lecturer / DECK)
    student_deck = parse(site / DECK)
    cues = [cue.extract().get_text().strip() for cue in lecturer_deck.select(".cue")]
    assert cues and lecturer_deck.get_text().split() == student_deck.get_text().split()
    assert student_deck.select(".notes") and student_deck.select(".answer")
    public = " ".join(parse(page).get_text() for page in site.glob("*.html"))
    assert [cue for cue in cues if cue in public] == []
    for name in LECTURER_ONLY:
        assert (name in read(lecturer / "index.html"), name in read(site / "index.html")) == (1, 0)


def test_git_ignores_corpora_the_homework_and_what_is_handed_in():
    names = ["datos/a.csv", "privado/tarea.py", "Entregas 2/a.ipynb", "PLN-Tarea 1-7.zip"]
    names += ["otra/Alumna_12_assignsubmission_file/a.ipynb"]
    assert run("git", "check-ignore", *names, cwd=ROOT).splitlines() == names
