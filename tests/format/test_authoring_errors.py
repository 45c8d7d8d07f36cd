"""An authoring error in a slide's marks is named, and what only looks like one is not."""

import re
from itertools import permutations

import pytest
from snippets import DECK, Snippets

from gru_lecture.site.authoring import check_authoring
from gru_lecture.site.sources import check_boxes
from gru_lecture.store.errors import LectureError
from gru_lecture.store.includes import PageSource
from support import ROOT, read

BEFORE = "## La prueba {#laboratorio}\n\n::: notes\nBien.\n:::\n\n## La mía"  # ends on line 7
AFTER = "\n\n## La última {#fin}\n\nTexto.\n"
TYPED = "Resumen {#resumen .mark}"
ERRORS = [
    ("\n\n::: notes\nAbierta.", 9, "`::: notes`, or a box inside it, is never closed"),
    ('{visibility="hidden"}\n\n::: cue\nAbierta.', 9, "`::: cue`, or a box inside it, is never"),
    ("\n\nTexto.\n::: answer\nSí.\n:::", 10, "`::: answer.*` would show as text.*blank line"),
    ("\n\n::: {.answer .big\nSí.\n:::", 9, "would show as text"),
    ("\n\n[Dilo.]{cue}", 9, "`{cue}` would show as text"),
    ("\n\nTexto.\n## Otra", 10, "`## Otra` would show as text"),
    ("{optional}", 7, "would show as text"),
    ("\n\n::: anwser\nSí.\n:::", 9, "`anwser` is not a mark. Did you mean `answer`"),
    ("\n\n::: notas\nDigo.\n:::", 9, "`notas` .* `notes`"),
    ("\n\n::: {notes}\nDigo.\n:::", 9, "`{notes}` .* `notes`"),
    ("\n\n::: notes\n::: cues\nHaz.\n:::\n:::", 10, "`cues` .* `cue`"),
    ("\n\n::: Cue\nHaz.\n:::", 9, "`Cue` .* `cue`"),
    ("\n\n[Haz.]{.ceu}", 9, "`ceu` .* `cue`"),
    ('{visibility="hiden"}', 7, '"hiden" hides nothing. Put visibility="hidden"'),
    ('{visiblity="hidden"}', 7, "`visiblity` .* `visibility`"),
    ('{minutes="mucho"}', 7, 'minutes="mucho" is not a number'),
    ('{needs="laboratorio"}', 7, "needs works on a"),
    ('\n\n::: {needs="laboratorio fin"}\nYa.\n:::', 9, "the id of one slide"),
    ('\n\n[Ya.]{needs="laboratorio,fin"}', 9, "the id of one slide"),
    ('\n\n::: {data-widget="memory"}\n:::', 9, "no widget `memory`. Use one of build, cell"),
    ("\n\n[Aquí]{#fin}", 9, "«La última» has the id #fin too"),
    ("\n\nCon $\\alpha abierto.", 9, r"\\alpha is in no formula"),
    ("\n\nEn \\textbf{negrita}.", 9, "is in no formula"),
    ("\n\n$$94% - 82% = 12$$", 9, r"a % hides the rest .* Write \\%"),
    (
        "\n\n::: notes\nUna.\n\n## Otra {#otra}\n\nDos.\n:::",
        9,
        "`::: notes` is still open at .*Otra",
    ),
    ("\n\n```{r}\nmean(x)\n```", 9, "cells are Python"),
    ("\n\n```{r nombre, echo=FALSE}\nmean(x)\n```", 9, "cells are Python"),
    ("\n\n![Un escaneo.](/slides/img/scan.TIFF)", 9, "cannot show .*scan.TIFF. Save it as PNG"),
    ("\n\n![](foto.heic)", 9, "cannot show foto.heic"),
    ("\n\n![](figura.pdf)", 9, "cannot show figura.pdf"),
    ("\n\n```{=html}\n<p><b>Abierta</p>\n```", 10, "opens or closes <b>"),
]
GUESSES = [
    ("\n\n::: note\nDigo.\n:::", 9, "`note` .* `notes`"),
    ("{.optinal}", 7, "`optinal` .* `optional`"),
    ("{minutos=3}", 7, "`minutos` .* `minutes`"),
    ('\n\n[Ya.]{need="laboratorio"}', 9, "`need` .* `needs`"),
    ('\n\n[Ya.]{needs="laboratoro"}', 9, "`laboratoro`. Did you mean `laboratorio`"),
    ('\n\n[No.]{unless="#laboratorio"}', 9, "`#laboratorio`. Did you mean `laboratorio`"),
    ("\n\n[Ver.](#/laboratoro)", 9, "`laboratoro`. Did you mean `laboratorio`"),
]


@pytest.fixture
def snippets(tmp_path):
    return Snippets(tmp_path)


def checked(snippets, slides):
    snippets.write(DECK, slides)
    check_boxes(PageSource(snippets.folder, snippets.folder / DECK))
    deck = snippets.deck(slides)
    check_authoring(snippets.folder, deck, set())
    return deck


@pytest.mark.parametrize(("typed", "line", "said"), ERRORS)
def test_an_error_is_named_by_line_and_title(snippets, typed, line, said):
    with pytest.raises(LectureError, match=f"^{DECK}:{line}, «La mía»: .*{said}"):
        checked(snippets, f"{BEFORE} {typed}{AFTER}")


@pytest.mark.parametrize(("typed", "line", "said"), GUESSES)
def test_a_guess_gets_a_warning(snippets, typed, line, said, capsys):
    assert checked(snippets, f"{BEFORE} {typed}{AFTER}").select("#fin")
    assert re.match(f"warning: {DECK}:{line}, «La mía»: .*{said}", capsys.readouterr().err)


@pytest.mark.parametrize(
    "name", ["note", "option", "answers", "goals", "clue", "share", "space", "anwser"]
)
def test_a_class_that_the_lecturer_styles_is_no_error(snippets, name, capsys):
    slides = f"## Una\n\n::: {name}\nTexto.\n:::"
    if name != "anwser":
        checked(snippets, slides)
        capsys.readouterr()
    snippets.write("slides/mio.scss", f".reveal .{name} {{ color: red }}")
    assert checked(snippets, slides).select(f".{name}")
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    "typed",
    [
        "Rellenamos con <pad>, y las raras son <unk> o <UNK>.",
        "Empieza por <s> y acaba en </s>.",
        "<s> abre, <b> no se cierra, y sobra </i>.",
        "<think> y </think>, <e1>Ana</e1>, <mask>, <input> y <sep>.",
        "La GPU cuesta 5$/hora y el disco, 2$/mes.",
        "Un {#hashtag}, un {answer} y lo que ## abre.",
        r"Está en C:\Users\ana\notas, y \n es un salto.",
    ],
)
def test_it_reads_as_typed_and_reaches_no_other_slide(snippets, typed, capsys):
    slides = f"## Una {{#una}}\n\n{typed}\n\n::: notes\n{typed}\n:::{AFTER}"
    for page in checked(snippets, slides), snippets.page("lecture"):
        assert " ".join(page.select_one("#una").text.split()).count(typed) == 2
        assert page.select_one("#fin").parent is page
    assert capsys.readouterr().err == ""


def test_html_that_is_html_stays(snippets):
    html = '<b>a</b><br> <kbd>b</kbd> <img src="c.png"> <mi-pieza></mi-pieza> $2\\,\\%$'
    svg = '<svg viewBox="0 0 1 1">\n<g>\n<circle r="1"/>\n</g>\n</svg>'
    comment = "<!-- ::: cue\n## Otra {.extra} -->"
    deck = checked(snippets, f"## Una\n\n{html}\n\n{svg}\n\n{comment}")
    found = {tag.name for tag in deck.select(".slide-body *")}
    assert found >= {"b", "br", "kbd", "img", "mi-pieza", "svg", "g", "circle"}


def test_cells_pasted_from_a_spreadsheet_are_a_table(snippets):
    deck = checked(snippets, "## Una\r\n\r\nRed\tExactitud\r\nGRU ancha\t0,88\r\nLSTM\t0,84\r\n")
    for page in deck, snippets.page("lecture"):
        rows = [[cell.text for cell in row.select("th, td")] for row in page.select("tr")]
        assert rows == [["Red", "Exactitud"], ["GRU ancha", "0,88"], ["LSTM", "0,84"]]


def test_an_id_typed_twice_is_named_with_both_lines_and_titles(snippets):
    said = f"{DECK}:1 and {DECK}:7, «La mía»: «La prueba» has the id #laboratorio too"
    with pytest.raises(LectureError, match=said):
        checked(snippets, f"{BEFORE} {{#laboratorio}}")


@pytest.mark.parametrize("title", ["Una", "Una {#mia}"])
def test_the_line_is_not_taken_from_a_slide_that_looks_alike(snippets, title):
    snippets.write("slides/_a.qmd", "## Una red {#mia-2}\n\n::: cues\n:::")
    with pytest.raises(LectureError, match=f"^{DECK}:6, «Una»"):
        checked(snippets, f"## {title}\r\n\r\n::: notes\r\n:::\r\n\r\n::: cues\r\n:::\r\n")


def test_other_classes_and_quartos_own_are_no_errors(snippets, capsys):
    names = "blue quote callout-note footer aside caption my-answer side-notes space r-stack roles"
    boxes = "".join(f"::: {name}\nTexto.\n:::\n\n" for name in names.split())
    title = '{.smaller .center .scrollable visibility="uncounted" auto-animate=true}'
    text = "`::: cue` y `{.extra}`, $\\text{notes}$, {1, 2} y {.5}.\n\n\\newcommand{\\R}{R}"
    assert "{1, 2}" in checked(snippets, f"{BEFORE} {title}\n\n{boxes}{text}{AFTER}").text
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    "titles", [*permutations(["Resumen", TYPED]), ("Una\n\n### Resumen", TYPED)]
)
def test_a_plain_title_gives_way_to_a_typed_id(snippets, titles, capsys):
    deck = checked(snippets, "".join(f"## {title}\n\n" for title in titles))
    assert len(deck.select("#resumen")) == 1
    assert "mark" in deck.select_one("#resumen")["class"]
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("gone", ["hidden", "not included", "deleted"])
def test_what_names_a_slide_that_was_taken_out_gives_way(snippets, gone, capsys):
    slide = "# Dos {#bloque-2 .extra}\n\n"
    if gone == "not included":
        snippets.write("slides/_other.qmd", slide)
    text = '[Enlace](#bloque-2) [VISTO]{needs="bloque-2"} [nuevo]{unless="bloque-2"}'
    slides = f"## Una\n\n{text}\n\n::: notes\n{text}\n:::\n\n# Tres {{#bloque-3}}\n\n"
    if gone == "hidden":
        slides += slide.replace(".extra", 'visibility="hidden"')
    for page in checked(snippets, slides), snippets.page("lecture"), snippets.page("script"):
        assert re.search(r"Enlace\s+nuevo", page.text)
        assert page.select("a[href*=bloque-2], [hidden]:not(:empty)") == []
    assert ("no slide bloque-2" in capsys.readouterr().err) == (gone == "deleted")


def test_a_new_slide_may_take_the_id_of_a_hidden_one(snippets):
    slides = '## Nuestra {#a visibility="hidden"}\n\n## Suya {#a}\n\n[Ir](#a) [ya]{needs="a"}'
    assert checked(snippets, slides).select_one("#a p:has(a[href='#/a'])").text == "Ir ya"


def test_a_link_to_what_is_not_a_slide_stays(snippets):
    targets = ["title-slide", "/2", "sub", "caja", "crudo"]
    links = " ".join(f"[ir](#{target})" for target in targets)
    slides = f'## Una\n\n### Sub\n\n[Caja]{{#caja}} <b id="crudo">b</b> {links}'
    assert len(checked(snippets, slides).select("a")) == len(targets)


def test_the_built_in_slides_name_only_slides_that_exist():
    text = "".join(map(read, ROOT.glob("slides/*.qmd")))
    ids = set(re.findall(r"^##? .*\{#([\w-]+)", text, re.M))
    named = set(re.findall(r'(?:needs="|unless="|\]\(#/?)([\w-]+)', text))
    assert named and named <= ids


@pytest.mark.parametrize(("files", "second"), [("[a.bib, b.bib]", "b.bib"), ("c.bib", "c.bib")])
def test_a_key_in_two_entries_is_named_with_both_files(snippets, files, second):
    entry = "@book{chung2014, title={Suelos}, author={Chung, Mina}, year={2014}}\n"
    for name, times in ("a", 1), ("b", 1), ("c", 2):
        snippets.write(f"{name}.bib", entry * times)
    with pytest.raises(LectureError, match=rf"chung2014 is in [ac]\.bib and again in {second}"):
        checked(snippets, f"---\nbibliography: {files}\n---\n\n## Una\n\n@chung2014")


def test_any_other_warning_of_pandocs_is_passed_on(snippets, capsys):
    checked(snippets, "## Una\n\nTexto.\n\n[^pie]: Nadie me llama.")
    assert capsys.readouterr().err == "warning: Note with key 'pie' defined but not used.\n"
