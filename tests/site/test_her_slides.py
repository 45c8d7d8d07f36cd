"""One render of a lecturer's course: her look, her routes, a second deck, the recipes of the docs,
and slides that use each feature of Quarto's guide to reveal.js."""

import io
import json
import re
import shutil
import wave
import zipfile
from pathlib import Path

import pytest
from matplotlib.image import imsave
from PIL import Image
from pypdf import PdfReader

from browsing import PHONE, Visit
from gru_lecture.site.pages import parse
from gru_lecture.site.pipeline import colab_link
from gru_lecture.site.places import DECK, LECTURER, STAGING
from gru_lecture.store.variables import Variables
from support import commit_all, configure, copy_lecture, edit, parse_gift, read, recipe, run, write

FIELDS = {
    "title": "Mi *clase*",
    "subtitle": "Tema 4",
    "lecturer": "Docente A",
    "course": "Mi curso",
    "contact": "docente@example.org",
    "repository": "https://github.com/docente/clase.git",
    "routes": {"Mía ñ": ["agenda", "pausa", "ya-no-existe", "aparte", "recetas"]},
    "publish_solutions": False,
}
SLIDES = [
    "{{< include /slides/_setup.qmd >}}",
    "{{< include /slides/_her.qmd >}}",
    "## Ajena {#ajena}\n\n![Sin viewBox.](/figures/ajena.svg)",
    "## Estrecha {#estrecha}\n\n![La celda.](/figures/cell.svg){width=40%}",
    "# Recetas",
    recipe("teaching", "A question", "markdown"),
    recipe("teaching", "A plot of your own", "markdown"),
    recipe("teaching", "A slide", "markdown"),
]
FOREIGN = """<svg xmlns="http://www.w3.org/2000/svg" width="2400" height="1400">
<style>rect { fill: #00f } @media (prefers-color-scheme: dark) { rect { fill: #fff } }</style>
<rect x="2200" y="1200" width="200" height="200"/></svg>"""
FILES = {
    "slides/_lecture.qmd": "\n\n".join(SLIDES),
    "slides/figures.py": recipe("teaching", "A plot of your own", "python"),
    "slides/medios/pagina.html": "<p>Incrustada</p>",
    "slides/practice/practica.ipynb": "{}",  # as from an earlier render
    "figures/ajena.svg": FOREIGN,
    "soluciones/clave.csv": "a,b",
    "atencion/index.qmd": recipe("teaching", "Your other classes", "markdown")
    + "\n::: answer\nRESPUESTA de la otra clase\n:::\n",
    "_brand.yml": 'color: {palette: {azul: "#036"}, primary: azul}\n'
    "logo: {medium: slides/img/logo.png}\n",
}
ANSWERS = ["RESPUESTA", "PIE-DE-RESPUESTA", "12321", "DELATA", "data-right"]
ANSWERS += ["clave.csv", "secreta.png", "solucion."]
PROSE = ["PROSA-UNO", "PIE-DE-NOTA", "Lo que digo", "Error habitual"]
HERS = ["PISTA", "Lee la oración", "preguntas.", "guia.html"]
QUESTIONS = ["en-columna", "expresion", "abierta"]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = copy_lecture(tmp_path_factory.mktemp("hers") / "lecture")
    slides = folder / "slides"
    shutil.copytree(Path(__file__).with_name("fixtures"), slides, dirs_exist_ok=True)
    for name, text in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        write(folder / name, text)
    (slides / "img").mkdir()
    for name in "cuadro", "secreta", "logo":
        imsave(slides / "img" / f"{name}.png", [[[0, 0.3, 0.6]] * 900] * 900)
    with wave.open(str(slides / "medios/corto.wav"), "wb") as clip:  # a player takes it too
        clip.setparams((1, 1, 8000, 0, "NONE", ""))
        clip.writeframes(bytes(800))
    figure = folder / re.search(r"figures/.*\.svg", SLIDES[-1])[0]
    edit(figure, max(re.findall(">[^<]+</text>", read(figure)), key=len), ">propuesta</text>")
    edit(
        folder / "_quarto.yml", "slides/references.bib", "[slides/references.bib, slides/hers.bib]"
    )
    edit(folder / "_quarto.yml", "    - apuntes.qmd", "    - atencion/index.qmd\n    - apuntes.qmd")
    configure(folder / "_variables.yml", FIELDS)
    commit_all(folder)
    return folder, run("gru-lecture", "render", cwd=folder)


@pytest.fixture(scope="module")
def lecturer(built):
    return built[0] / LECTURER


@pytest.fixture(scope="module")
def opened(browser, lecturer):
    return Visit(browser, lecturer / DECK)


@pytest.fixture(scope="module")
def article(browser, lecturer):
    """On a phone, and shared by the tests that read it."""
    phone = Visit(browser, lecturer / "apuntes.html", **PHONE)
    yield phone.page
    assert (phone.problems, phone.measure("badTeX")) == ([], [])


def pdf_text(file):
    return " ".join(page.extract_text() for page in PdfReader(file).pages)


def test_the_build_warns_by_title_and_of_nothing_else(built):
    route, *rest = [line for line in built[1].splitlines() if line.startswith("warning")]
    assert "ya-no-existe" in route
    found = [re.match("warning: «(.*)» (does not fit|is not whole)", line) for line in rest]
    lost = ["Vídeo", "Larga", "Plegada", "Código plegado"]  # a stack gets a page for each layer
    assert [match and match.groups() for match in found] == [
        ("Demasiado texto", "does not fit"),
        *((title, "is not whole") for title in lost),
    ], rest


def test_her_slides_pass_the_checks_that_ours_do(opened):
    # A player, a key and fitted text have parts out of sight, and a diagram sizes its own labels.
    overflows = {"desborda", "larga"} | {"video", "un-resumen-suyo", "ajustado"}
    assert {"desborda", "larga"} <= set(opened.on_every_slide("overflow")) <= overflows
    small = {"video", "anotado", "sirena", "grafo", "estrecha"}  # she shrank the last
    assert set(opened.on_every_slide("smallText")) <= small
    assert opened.on_every_slide("badTeX") == {}
    assert opened.show("pasos").locator("h2").inner_text() == "Código por pasos"  # after a cell
    assert opened.page.evaluate("[...document.images].every(image => image.naturalWidth)")


def test_a_rule_starts_a_slide_and_a_pause_waits(deck):
    assert "sin título" not in deck.show("imagen").inner_text()
    assert deck.press("PageDown").inner_text().strip() == "Una diapositiva sin título."
    shown = [deck.press("PageDown").locator(".fragment.visible").count() for _ in range(4)]
    assert (shown, deck.current()) == ([0, 1, 2, 3], "pausa")


def test_tabs_footnotes_and_references(deck, article):
    weights = article.locator("#pestanas [role=tab]").evaluate_all(
        "tabs => tabs.map(tab => getComputedStyle(tab).fontWeight)"
    )
    assert weights == ["700", "400"]
    for page in deck.show("pestanas"), article.locator("#pestanas"):
        assert "la segunda" not in page.inner_text()
        page.get_by_text("Otra", exact=True).click()
        assert "la segunda" in page.inner_text()
    remarks = deck.show("avisos").inner_text()
    assert ("Su nota al pie" in remarks, "PIE-DE-NOTA" in remarks) == (True, False)
    assert "Véase la Tabla\xa01." in deck.page.locator("#avisos .notes").text_content()
    for text in deck.show("tabla").inner_text(), article.locator("#tabla").inner_text():
        assert "La Tabla 1 y la Figura 1 siguen a Autora (2020)" in text.replace("\xa0", " ")
    assert article.evaluate("[...document.images].every(image => image.naturalWidth)")
    assert ". . ." not in article.content()


def test_a_hidden_slide_is_nowhere(lecturer):
    assert [
        page
        for page in lecturer.rglob("*.html")
        if "EXAMEN" in read(page) or "#/examen" in read(page)
    ] == []
    assert len(list(lecturer.glob("slides/*_files/figure-*/*"))) == 1


def test_an_answer_waits_whatever_the_layout(deck):
    for slide in QUESTIONS:
        deck.page.evaluate("id => { location.hash = `#/${id}`; }", slide)
        deck.page.wait_for_selector(f"#{slide}.present")
        assert not any(secret in deck.page.inner_text(f"#{slide}") for secret in ANSWERS + PROSE)
        assert "RESPUESTA-" in deck.press("PageDown").inner_text()
    counts = [
        deck.page.locator(f"#{slide} .options ol > li").count()
        for slide in [*QUESTIONS, "encuesta"]
    ]
    assert counts == [3, 2, 0, 2]


def test_the_guide_has_every_question_whole_and_every_slide_timed(visit, lecturer):
    guide = visit(lecturer / "guia.html").page
    asked = guide.locator(".asked").all_inner_texts()
    for text, parts in zip(
        asked,
        [
            ("et\xa0al. (2014)", "PIE-DE-RESPUESTA"),
            ("111 * 111", "12321"),
            ("Explícalo", "-TRES"),
            ("LSTM",),
            ("de las veces",),
            ("Cuántas compuertas",),
        ],
        strict=True,
    ):
        assert all(part in text for part in parts), text
        assert "nil" not in text
    rows = dict(row.split("\t")[:2] for row in guide.locator(".plan tr:has(a)").all_inner_texts())
    assert (rows["Una imagen sola"], rows["Lista y pausa"], rows["(sin título)"]) == (
        "2,5",
        "1",
        "1",
    )
    assert "Lee la oración" in guide.locator(".cue").first.inner_text()


def test_blocks_are_numbered_as_they_come_and_her_route_is_offered(deck, visit, lecturer):
    assert deck.show("otro-tema").locator("h1").inner_text() == "Bloque 2: Otro tema"
    entries = deck.show("agenda").locator(".entry strong").all_inner_texts()
    assert entries == ["1. Mi propio tema", "2. Otro tema", "3. Recetas"]
    link = (
        visit(lecturer / "index.html")
        .page.get_by_role("link", name="Mía ñ")
        .evaluate("a => a.href")
    )
    assert link.endswith("?ruta=mia-n")
    route = "title-slide agenda mi-propio-tema pausa otro-tema aparte aparte-salida recetas"
    assert visit(link).page_through() == [*route.split(), "mi-pregunta", "mis-curvas"]


def test_her_look_reaches_everything(visit, lecturer, deck):
    pages = [
        visit(lecturer / f"{name}.html").page for name in ("index", "apuntes", "guia", "formulario")
    ]
    for page in deck.page, *pages:
        top = page.locator(".masthead, .cover")
        assert all(
            FIELDS[key] in top.inner_text() for key in ("title", "subtitle", "lecturer", "course")
        )
        assert FIELDS["title"] in page.title()
        assert top.locator(".logo").evaluate("logo => logo.naturalWidth") == 900
        assert (
            top.evaluate("top => getComputedStyle(top).getPropertyValue('--accent')") == "#003366"
        )
    assert deck.accessibility() == []  # her dark colour is lightened on the dark cover
    assert pages[0].locator("a[href='mailto:docente@example.org']").count() == 1
    for pdf in lecturer.glob("*.pdf"):
        assert "DocenteA" in "".join(PdfReader(pdf).pages[0].extract_text().split())
    head = "".join(json.loads(read(lecturer / "practica.ipynb"))["cells"][0]["source"])
    assert all(part in head for part in ("Mi &#42;clase&#42;", "Docente A", "#003366", "image/png"))


def test_the_colab_link_names_a_file_of_her_repository(visit, lecturer, built):
    link = (
        visit(lecturer / "index.html")
        .page.get_by_role("link", name="en Colab")
        .get_attribute("href")
    )
    name = link.removeprefix("https://colab.research.google.com/github/docente/clase/blob/main/")
    assert read(built[0] / name) == read(lecturer / "practica.ipynb")


def test_the_colab_link_waits_for_the_commit(tmp_path, capsys):
    assert colab_link(tmp_path, Variables(repository="github.com/docente/clase")) == ""
    assert "once slides/practice/practica.ipynb is committed" in capsys.readouterr().out


def test_the_recipes_for_a_question_a_plot_a_label_and_a_slide(deck):
    deck.show("recetas")
    assert "La de reset" not in deck.press("PageDown").inner_text()
    assert "La de reset" in deck.press("PageDown").inner_text()
    assert "época" in deck.show("mis-curvas").locator("svg").text_content()
    assert all(text in deck.show("mi-idea").text_content() for text in ("propuesta", "25\xa0%"))


def test_a_second_deck_has_our_look_and_its_own_title_and_leaves_our_pages_alone(lecturer, visit):
    other = visit(lecturer / "atencion" / "index.html")
    assert other.page.title() == other.page.inner_text(".cover h1") == "La atención"
    assert not re.search("GRU|clase|Suárez", other.page.inner_text(".cover"))
    assert other.on_every_slide("badTeX", "smallText") == {}
    assert other.page.locator(".katex").count() > 0
    for name in "apuntes.html", "guia.html", "preguntas.txt":
        assert ("de las veces" in read(lecturer / name), "otra clase" in read(lecturer / name)) == (
            1,
            0,
        )


def test_paper_has_every_tab_fragment_and_diagram_and_no_note(lecturer):
    text = pdf_text(lecturer / "diapositivas.pdf")
    words = (
        "PRIMERA,SEGUNDA,SALIDA42,Desaparece,Entra y sale,Un pie para,RESPUESTA-UNO,Compuerta de"
    )
    assert [word for word in words.split(",") if word not in text] == []
    assert [word for word in ("PISTA", "PIE-DE-NOTA", "flowchart") if word in text] == []


def test_pasted_tex_and_macros_are_drawn_on_every_page(opened, visit, lecturer):
    assert visit(lecturer / "guia.html").measure("badTeX") == []
    assert opened.show("alineado").locator(".katex-display").count() == 1
    assert "Estados" not in read(lecturer / "guia.html")


def test_an_output_on_its_own_slide_keeps_the_margin_and_the_routes(opened):
    code, output = (opened.page.locator(f"#{name}") for name in ("aparte", "aparte-salida"))
    assert code.get_attribute("data-routes") == output.get_attribute("data-routes") == "mia-n"
    assert "SALIDA42" in opened.show("aparte-salida").locator(".slide-body").inner_text()
    body = opened.show("video").locator(".slide-body")
    assert body.evaluate("body => body.scrollHeight <= body.clientHeight")


def test_the_article_shows_it_all_on_a_phone(article):
    assert article.evaluate("Math.max(innerWidth, document.documentElement.scrollWidth)") == 390
    assert article.frame_locator("iframe").get_by_text("Incrustada").is_visible()
    assert article.get_attribute("video source", "src") == "slides/medios/corto.wav"
    marker, code = (
        article.locator(f"#anotado pre {part}").first.bounding_box()
        for part in (".code-annotation-anchor", "code > span[id]")
    )
    assert marker["x"] + marker["width"] < code["x"] or marker["x"] > code["x"] + 100
    assert "SOLO-EN" not in article.content()
    assert article.get_by_role("main").locator("#agenda, #mi-idea").count() == 2


def test_numbered_code_keeps_its_first_letters_and_a_callout_its_box(article):
    box, line = (
        article.locator(f"#resaltado {part}").first.bounding_box()
        for part in ("pre.sourceCode", "code > span[id]")
    )
    assert line["x"] >= box["x"]
    callout = article.locator("#avisos blockquote").last
    assert callout.inner_text().startswith("Advertencia")
    assert callout.evaluate("box => getComputedStyle(box).borderTopStyle") == "solid"


TEXT_ENDS = """cells => cells.map(cell => {
  const range = new Range();
  range.selectNodeContents(cell);
  return Math.round(range.getBoundingClientRect().right);
})"""


@pytest.mark.parametrize("where", ["deck", "article"])
def test_diagrams_are_drawn_whole_and_values_sit_under_their_header(opened, article, where):
    show = opened.show if where == "deck" else lambda name: article.locator(f"#{name}")
    node = show("sirena").locator("svg .node rect").first
    assert node.evaluate("node => getComputedStyle(node).stroke") != "none"  # as with no theme
    column, last = (show("grafo").locator(part).bounding_box() for part in (".cell", "#node5"))
    assert last["x"] + last["width"] <= column["x"] + column["width"]
    head, row = (
        show("pandas").locator(f"{part} tr > *").evaluate_all(TEXT_ENDS)
        for part in ("thead", "tbody")
    )
    assert head[1:] == row[1:]


@pytest.mark.chromium
def test_another_programs_drawing_is_whole_in_any_theme_and_a_width_is_obeyed(opened):
    opened.page.emulate_media(color_scheme="dark")
    picture = Image.open(io.BytesIO(opened.show("ajena").locator("img").screenshot())).convert(
        "RGB"
    )
    opened.page.emulate_media(color_scheme="light")
    assert picture.getpixel((picture.width - 20, picture.height - 20)) == (0, 0, 255)
    slide = opened.show("estrecha")
    figure, body = (slide.locator(part).bounding_box() for part in (".drawing svg", ".drawing"))
    assert figure["width"] == pytest.approx(0.4 * body["width"], abs=2)


def test_a_title_shows_on_a_dark_background(opened):
    title = opened.show("fondo").locator("h2")
    assert title.evaluate("title => getComputedStyle(title).color") == "rgb(255, 255, 255)"


def test_an_exercise_links_to_the_notebook(lecturer):
    for name in "apuntes.html", "guia.html":
        link = parse(lecturer / name).find("a", string="el ejercicio 1", download=True)
        assert (lecturer / link["href"]).samefile(lecturer / "practica.ipynb")


def published(folder):
    """The name and the text of all that is in _site, in its zip too, and in Quarto's own copy."""
    files = [*folder.glob("_site/**/*"), *(folder / STAGING).rglob("*")]
    texts = [str(file.relative_to(folder)) for file in files]
    texts += [read(file) for file in files if file.suffix in (".html", ".json", ".xml")]
    texts += map(pdf_text, folder.glob("_site/*.pdf"))
    for file in folder.glob("_site/*.zip"):
        with zipfile.ZipFile(file) as archive:
            for name in archive.namelist():
                texts += [name, archive.read(name).decode() if name.endswith(".html") else ""]
                if name.endswith(".pdf"):
                    assert archive.read(name) == (folder / "_site" / Path(name).name).read_bytes()
    return " ".join(texts)


def leaked(folder):
    text = published(folder)
    assert all(public in text for public in ("de las veces", "cuadro.png"))
    return [secret for secret in ANSWERS + PROSE + HERS if secret in text]


def test_nothing_published_holds_an_answer_or_a_note(built):
    assert leaked(built[0]) == []


def test_another_parser_reads_the_quiz_whose_options_stay_text(lecturer):
    first, second, *essays, signs, _ = parse_gift(lecturer / "preguntas.txt")
    choices = [(re.sub("<.*?>", "", c["text"]["text"]), c["isCorrect"]) for c in first["choices"]]
    assert choices == [("uno", False), ("dos", True), ("tres = {3}", False)]
    assert "et\xa0al. (2014)" in first["globalFeedback"]["text"]
    assert "111 * 111" in second["stem"]["text"]
    assert "12321" not in second["stem"]["text"]
    assert [essay["type"] for essay in essays] == ["Essay", "Essay"]
    assert 'preguntas.txt"' in read(lecturer / "index.html")
    assert "\n=[html]%50% de las veces\n~[html][html] es un" in read(lecturer / "preguntas.txt")
    choices = [(choice["text"]["text"], choice["isCorrect"]) for choice in signs["choices"]]
    assert choices == [("%50% de las veces", True), ("[html] es un formato", False)]


def test_the_recipe_for_an_existing_quarto_site_copies_every_file(built, tmp_path):
    with zipfile.ZipFile(built[0] / "_site" / "clase-gru.zip") as archive:
        archive.extractall(tmp_path)
        names = archive.namelist()
    write(tmp_path / "_quarto.yml", recipe("publishing", "A Quarto site of yours", "yaml"))
    write(tmp_path / "index.qmd", "# Mi curso\n\n[La GRU](clase-gru/index.html)\n")
    run("quarto", "render", cwd=tmp_path)
    copies = {name: tmp_path / "_site" / name for name in names}
    assert [n for n, c in copies.items() if c.read_bytes() != (tmp_path / n).read_bytes()] == []
