"""One render of a lecturer's course: its own look and routes, a second deck, the recipes of the
docs, and slides that use each feature of Quarto's guide to reveal.js."""

import io
import json
import re
import shutil
import wave
import zipfile
from collections import namedtuple
from pathlib import Path

import pytest
from matplotlib.image import imsave
from PIL import Image
from pypdf import PdfReader

from browsing import PHONE, Visit
from gru_lecture.site.pages import parse
from gru_lecture.site.places import DECK, LECTURER, STAGING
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
    "{{< include /slides/_user_slides.qmd >}}",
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
SMALL_DIAGRAM = """<svg xmlns="http://www.w3.org/2000/svg" width="300" height="90"
viewBox="0 0 300 90"><rect width="300" height="90"/></svg>"""
FILES = {
    "slides/_lecture.qmd": "\n\n".join(SLIDES),
    "slides/figures.py": recipe("teaching", "A plot of your own", "python"),
    "slides/medios/pagina.html": "<p>Incrustada</p>",
    "slides/practice/practica.ipynb": "{}",  # as from an earlier render
    "slides/img/esquema.svg": SMALL_DIAGRAM,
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
LECTURER_ONLY = ["PISTA", "Lee la oración", "preguntas.", "guia.html"]
QUESTIONS = ["en-columna", "expresion", "abierta"]
BACKGROUND = "getComputedStyle(Reveal.getCurrentSlide().slideBackgroundElement).backgroundColor"
Edges = namedtuple("Edges", "left top right bottom")


def add_media(slides):
    for name in "cuadro", "secreta", "logo":
        imsave(slides / "img" / f"{name}.png", [[[0, 0.3, 0.6]] * 900] * 900)
    with wave.open(str(slides / "medios/corto.wav"), "wb") as clip:  # a video player takes it too
        clip.setparams((1, 1, 8000, 0, "NONE", ""))
        clip.writeframes(bytes(800))


def change_a_label(folder):
    """Edit the longest label of the figure that the recipe for a slide shows."""
    figure = folder / re.search(r"figures/.*\.svg", SLIDES[-1])[0]
    labels = re.findall(">[^<]+</text>", read(figure))
    edit(figure, max(labels, key=len), ">propuesta</text>")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The rendered folder, and what the render printed."""
    folder = copy_lecture(tmp_path_factory.mktemp("user") / "lecture")
    slides = folder / "slides"
    shutil.copytree(Path(__file__).with_name("fixtures"), slides, dirs_exist_ok=True)
    for name, text in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        write(folder / name, text)
    add_media(slides)
    change_a_label(folder)
    edit(
        folder / "_quarto.yml", "slides/references.bib", "[slides/references.bib, slides/user.bib]"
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


def style_of(part, name):
    return part.evaluate("(part, name) => getComputedStyle(part).getPropertyValue(name)", name)


def edges_of(part):
    """The left, top, right and bottom of what is drawn, in pixels of the window."""
    box = part.bounding_box()
    return Edges(box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"])


def pdf_text(file):
    return " ".join(page.extract_text() for page in PdfReader(file).pages)


def test_the_build_warns_by_title_and_of_nothing_else(built):
    _, output = built
    route, *rest = [line for line in output.splitlines() if line.startswith("warning")]
    assert "ya-no-existe" in route
    found = [re.match("warning: «(.*)» (does not fit|is not whole)", line) for line in rest]
    lost = ["Vídeo", "Larga", "Plegada", "Código plegado"]  # a stack gets a page for each layer
    lost += ["Un vídeo en su columna", "Un vídeo de otro sitio"]
    assert [match and match.groups() for match in found] == [
        ("Demasiado texto", "does not fit"),
        *((title, "is not whole") for title in lost),
    ], rest


def test_the_slides_pass_the_same_checks_as_the_built_in_ones(opened):
    # A player, a key and fitted text have parts out of sight, and a diagram sizes its own labels.
    players, too_long = {"video", "en-su-columna"}, {"desborda", "larga"}
    may_overflow = too_long | players | {"un-resumen-suyo", "ajustado"}
    assert too_long <= set(opened.on_every_slide("overflow")) <= may_overflow
    shrunk_on_purpose = {"estrecha", "listado", "a-mano"}
    may_be_small = players | shrunk_on_purpose | {"anotado", "sirena", "grafo"}
    assert set(opened.on_every_slide("smallText")) <= may_be_small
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
    assert "Su nota al pie" in remarks
    assert "PIE-DE-NOTA" not in remarks
    assert "Véase la Tabla\xa01." in deck.page.locator("#avisos .notes").text_content()
    for text in deck.show("tabla").inner_text(), article.locator("#tabla").inner_text():
        assert "La Tabla 1 y la Figura 1 siguen a Autora (2020)" in text.replace("\xa0", " ")
    assert article.evaluate("[...document.images].every(image => image.naturalWidth)")
    assert ". . ." not in article.content()


def test_a_hidden_slide_is_nowhere(lecturer):
    for page in lecturer.rglob("*.html"):
        assert not re.search("EXAMEN|#/examen", read(page)), page
    assert len(list(lecturer.glob("slides/*_files/figure-*/*"))) == 1


def test_an_answer_waits_whatever_the_layout(deck):
    for slide in QUESTIONS:
        deck.page.evaluate("id => { location.hash = `#/${id}`; }", slide)
        deck.page.wait_for_selector(f"#{slide}.present")
        assert not any(secret in deck.page.inner_text(f"#{slide}") for secret in ANSWERS + PROSE)
        assert "RESPUESTA-" in deck.press("PageDown").inner_text()
    for slide, options in {"en-columna": 3, "expresion": 2, "abierta": 0, "encuesta": 2}.items():
        assert deck.page.locator(f"#{slide} .options ol > li").count() == options


def test_the_guide_has_every_question_whole_and_every_slide_timed(visit, lecturer):
    guide = visit(lecturer / "guia.html").page
    asked = guide.locator(".asked").all_inner_texts()
    expected = [
        ("et\xa0al. (2014)", "PIE-DE-RESPUESTA"),
        ("111 * 111", "12321"),
        ("Explícalo", "-TRES"),
        ("LSTM",),
        ("de las veces",),
        ("Cuántas compuertas",),
    ]
    for text, parts in zip(asked, expected, strict=True):
        assert all(part in text for part in parts), text
        assert "nil" not in text
    rows = guide.locator(".plan tr:has(a)").all_inner_texts()
    minutes = dict(row.split("\t")[:2] for row in rows)
    assert minutes["Una imagen sola"] == "2,5"
    assert minutes["Lista y pausa"] == minutes["(sin título)"] == "1"
    assert "Lee la oración" in guide.locator(".cue").first.inner_text()


def test_blocks_are_numbered_as_they_come_and_the_lecturers_route_is_offered(deck, visit, lecturer):
    assert deck.show("otro-tema").locator("h1").inner_text() == "Bloque 2: Otro tema"
    entries = deck.show("agenda").locator(".entry strong").all_inner_texts()
    assert entries == ["1. Mi propio tema", "2. Otro tema", "3. Recetas"]
    landing = visit(lecturer / "index.html").page
    link = landing.get_by_role("link", name="Mía ñ").evaluate("a => a.href")
    assert link.endswith("?ruta=mia-n")
    route = "title-slide agenda mi-propio-tema pausa otro-tema aparte aparte-salida recetas"
    assert visit(link).page_through() == [*route.split(), "mi-pregunta", "mis-curvas"]


def test_the_lecturers_look_reaches_everything(visit, lecturer, deck):
    pages = [
        visit(lecturer / f"{name}.html").page for name in ("index", "apuntes", "guia", "formulario")
    ]
    for page in deck.page, *pages:
        top = page.locator(".masthead, .cover")
        for key in "title", "subtitle", "lecturer", "course":
            assert FIELDS[key] in top.inner_text()
        assert FIELDS["title"] in page.title()
        assert top.locator(".logo").evaluate("logo => logo.naturalWidth") == 900
        assert style_of(top, "--accent") == "#003366"
    assert deck.accessibility() == []
    for slide in "title-slide", "recetas":
        deck.show(slide)
        assert deck.page.evaluate(BACKGROUND) == "rgb(0, 51, 102)"
    assert pages[0].locator("a[href='mailto:docente@example.org']").count() == 1
    for pdf in lecturer.glob("*.pdf"):
        assert "DocenteA" in "".join(PdfReader(pdf).pages[0].extract_text().split())
    head = "".join(json.loads(read(lecturer / "practica.ipynb"))["cells"][0]["source"])
    assert all(part in head for part in ("Mi &#42;clase&#42;", "Docente A", "#003366", "image/png"))


def test_the_colab_link_names_a_file_of_the_lecturers_repository(lecturer, built):
    link = parse(lecturer / "index.html").find("a", string=re.compile("en Colab"))["href"]
    name = link.removeprefix("https://colab.research.google.com/github/docente/clase/blob/main/")
    assert read(built[0] / name) == read(lecturer / "practica.ipynb")


def test_the_recipes_for_a_question_a_plot_a_label_and_a_slide(deck):
    deck.show("recetas")
    assert "La de reset" not in deck.press("PageDown").inner_text()
    assert "La de reset" in deck.press("PageDown").inner_text()
    assert "época" in deck.show("mis-curvas").locator("svg").text_content()
    assert all(text in deck.show("mi-idea").text_content() for text in ("propuesta", "25\xa0%"))


def test_a_second_deck_has_the_look_and_its_own_title_and_is_in_no_other_page(lecturer, visit):
    other = visit(lecturer / "atencion" / "index.html")
    assert other.page.title() == other.page.inner_text(".cover h1") == "La atención"
    assert not re.search("GRU|clase|Suárez", other.page.inner_text(".cover"))
    assert other.on_every_slide("badTeX", "smallText") == {}
    assert other.page.locator(".katex").count() > 0
    for name in "apuntes.html", "guia.html", "preguntas.txt":
        assert "de las veces" in read(lecturer / name)
        assert "otra clase" not in read(lecturer / name)


def test_paper_has_every_tab_fragment_and_diagram_and_no_note(lecturer):
    text = pdf_text(lecturer / "diapositivas.pdf")
    words = ["PRIMERA", "SEGUNDA", "SALIDA42", "Desaparece", "Entra y sale", "Un pie para"]
    words += ["RESPUESTA-UNO", "Compuerta de"]
    assert [word for word in words if word not in text] == []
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
    assert article.frame_locator("#incrustada iframe").get_by_text("Incrustada").is_visible()
    assert article.get_attribute("video source", "src") == "slides/medios/corto.wav"
    marker = edges_of(article.locator("#anotado pre .code-annotation-anchor").first)
    code = edges_of(article.locator("#anotado pre code > span[id]").first)
    assert marker.right < code.left or marker.left > code.left + 100
    assert "SOLO-EN" not in article.content()
    assert article.get_by_role("main").locator("#agenda, #mi-idea").count() == 2


def test_numbered_code_keeps_its_first_letters_and_a_callout_its_box(article):
    box = edges_of(article.locator("#resaltado pre.sourceCode").first)
    line = edges_of(article.locator("#resaltado code > span[id]").first)
    assert line.left >= box.left
    callout = article.locator("#avisos blockquote").last
    assert callout.inner_text().startswith("Advertencia")
    assert style_of(callout, "border-top-style") == "solid"


TEXT_ENDS = """cells => cells.map(cell => {
  const range = new Range();
  range.selectNodeContents(cell);
  return Math.round(range.getBoundingClientRect().right);
})"""


@pytest.mark.parametrize("where", ["deck", "article"])
def test_diagrams_are_drawn_whole_and_values_sit_under_their_header(opened, article, where):
    def show(name):
        return opened.show(name) if where == "deck" else article.locator(f"#{name}")

    node = show("sirena").locator("svg .node rect").first
    assert style_of(node, "stroke") != "none"  # as with no theme
    graph = show("grafo")
    assert edges_of(graph.locator("#node5")).right <= edges_of(graph.locator(".cell")).right
    table = show("pandas")
    head = table.locator("thead tr > *").evaluate_all(TEXT_ENDS)
    row = table.locator("tbody tr > *").evaluate_all(TEXT_ENDS)
    assert head[1:] == row[1:]


@pytest.mark.chromium
def test_another_programs_drawing_is_whole_in_any_theme_and_a_width_is_obeyed(opened):
    opened.page.emulate_media(color_scheme="dark")
    screenshot = opened.show("ajena").locator("img").screenshot()
    picture = Image.open(io.BytesIO(screenshot)).convert("RGB")
    opened.page.emulate_media(color_scheme="light")
    assert picture.getpixel((picture.width - 20, picture.height - 20)) == (0, 0, 255)
    slide = opened.show("estrecha")
    figure, body = (slide.locator(part).bounding_box() for part in (".drawing svg", ".drawing"))
    assert figure["width"] == pytest.approx(0.4 * body["width"], abs=2)


def test_a_title_shows_on_a_dark_background_and_on_a_light_one(opened):
    assert style_of(opened.show("fondo").locator("h2"), "color") == "rgb(255, 255, 255)"
    assert style_of(opened.show("otro-tema").locator("h1"), "color") == "rgb(29, 47, 56)"


def test_a_slides_only_picture_takes_the_room_that_is_left(opened):
    assert opened.show("esquema").locator("img").bounding_box()["width"] == 1760
    slide = opened.show("foto")
    picture = edges_of(slide.locator("img"))
    assert picture.top > edges_of(slide.locator("ul")).bottom
    assert picture.bottom == pytest.approx(edges_of(slide.locator(".slide-body")).bottom, abs=1)
    assert opened.show("absoluta").locator("img").bounding_box()["width"] == 400


def test_text_runs_on_from_the_top_and_fitted_text_fills_the_width(opened):
    paragraphs = opened.show("titulo-largo").locator(".slide-body > p")
    assert edges_of(paragraphs.last).top - edges_of(paragraphs.first).bottom < 30
    fitted = opened.show("ajustado").locator(".r-fit-text").element_handle()
    opened.page.wait_for_function("text => text.offsetWidth > 1500", arg=fitted)
    assert edges_of(fitted).right <= 1920 - 79


def test_a_size_that_is_set_by_hand_reaches_tables_code_and_columns(opened):
    slide = opened.show("a-mano")
    for part in "td", "code":
        assert style_of(slide.locator(part).first, "font-size") == "21px"
    wide, narrow = (cell.bounding_box()["width"] for cell in slide.locator("td").all())
    assert wide == pytest.approx(4 * narrow, rel=0.05)


@pytest.mark.parametrize("width, height", [(1024, 768), (1280, 720), (1920, 1080)])
def test_a_footer_and_a_timer_keep_clear_of_the_toolbar_and_the_number(opened, width, height):
    page = opened.page
    page.set_viewport_size({"width": width, "height": height})
    timer = opened.show("reloj").get_by_role("button")
    timer.click(trial=True)
    number = edges_of(page.locator(".slide-number"))
    footer = edges_of(page.locator(".reveal > .footer:visible"))
    assert edges_of(page.locator(".slide-chalkboard-buttons")).right <= footer.left
    assert footer.right <= number.left
    assert edges_of(timer).bottom <= min(number.top, footer.top)


def test_in_the_article_a_timer_stays_in_its_section(article):
    section = article.locator("#reloj")
    timer = edges_of(section.get_by_role("button"))
    assert edges_of(section.get_by_text("Hablen")).bottom <= timer.top
    assert timer.bottom <= edges_of(section).bottom


@pytest.mark.parametrize("name", ["en-su-columna", "enlazado"])
def test_a_video_is_a_wide_frame_on_its_slide_and_in_the_article(opened, article, name):
    for place, least_width in (opened.show(name), 800), (article.locator(f"#{name}"), 300):
        frame = place.locator("iframe, div.video-js").bounding_box()
        assert frame["width"] > least_width
        assert frame["width"] / frame["height"] == pytest.approx(16 / 9, rel=0.02)


def test_an_exercise_links_to_the_notebook(lecturer):
    for name in "apuntes.html", "guia.html":
        link = parse(lecturer / name).find("a", string="el ejercicio 1", download=True)
        assert (lecturer / link["href"]).samefile(lecturer / "practica.ipynb")


def read_published(folder):
    """The name and the text of all that is in _site, in its zip too, and in Quarto's own copy."""
    files = [*folder.glob("_site/**/*"), *(folder / STAGING).rglob("*")]
    texts = [str(file.relative_to(folder)) for file in files]
    texts += [read(file) for file in files if file.suffix in (".html", ".json", ".xml")]
    texts += map(pdf_text, folder.glob("_site/*.pdf"))
    for file in folder.glob("_site/*.zip"):
        with zipfile.ZipFile(file) as archive:
            for name in archive.namelist():
                texts.append(name)
                if name.endswith(".html"):
                    texts.append(archive.read(name).decode())
                if name.endswith(".pdf"):
                    assert archive.read(name) == (folder / "_site" / Path(name).name).read_bytes()
    return " ".join(texts)


def test_nothing_published_holds_an_answer_or_a_note(built):
    text = read_published(built[0])
    assert all(public in text for public in ("de las veces", "cuadro.png"))
    assert [secret for secret in ANSWERS + PROSE + LECTURER_ONLY if secret in text] == []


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
    for name in names:
        assert (tmp_path / "_site" / name).read_bytes() == (tmp_path / name).read_bytes(), name
