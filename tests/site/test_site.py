"""The pages and downloads around the deck."""

import zipfile

import pytest

from browsing import PAGES, PHONE, follow_links, printed, squeezed
from gru_lecture.site.printing import load_deck
from support import parse_gift, read, run, serve

DOWNLOADS = {"diapositivas.pdf", "formulario.pdf", "practica.ipynb"}


@pytest.fixture
def deck(same_deck):
    return same_deck


@pytest.fixture(scope="module")
def slides_pdf(site):
    return printed(site / "diapositivas.pdf")


@pytest.fixture(scope="module")
def handout(site):
    return printed(site / "diapositivas-sin-respuestas.pdf")


def test_a_render_leaves_the_checkout_clean(rendered):
    assert run("git", "status", "--porcelain", cwd=rendered) == ""


def test_pages_hold_no_path_of_the_machine(rendered, site):
    for path in [*site.glob("*.html"), *site.glob("*.ipynb"), site / "slides" / "index.html"]:
        assert rendered.parent.name not in read(path)
        assert "site-packages" not in read(path)


@pytest.mark.parametrize("name", PAGES)
def test_pages_read_on_a_phone(visit, lecturer, name):
    phone = visit(lecturer / name, **PHONE)
    phone.page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    for button in phone.page.get_by_role("button", name="Siguiente").all():
        button.tap()  # the first stage of `mezcla` has no drawing yet
    assert phone.page.evaluate("Math.max(innerWidth, document.documentElement.scrollWidth)") == 390
    sizes = phone.page.locator("p, li, td, .aside-text").evaluate_all(
        "all => all.map(text => parseFloat(getComputedStyle(text).fontSize))"
    )
    assert min(sizes) >= 16
    assert phone.measure("collapsedFigures") == phone.measure("badTeX") == []
    assert phone.accessibility() == []


def test_the_article_holds_the_whole_lecture(visit, site, deck):
    article = visit(site / "apuntes.html").page
    titles, figures = "section:not([id^=referencias-]) > h2", ".drawing:not(.picture > *)"
    for selector in titles, figures, "[data-widget]", ".answer":
        on_slides = deck.page.locator(f".slides {selector}").count()
        assert article.locator(selector).count() >= on_slides > 0
    assert "¿Preguntas?" not in article.locator("h1").all_text_contents()
    text = squeezed(article.text_content("body"))
    assert "Códigodelafigura" not in text
    cues = deck.page.locator("div.cue:not(:has(.math))").all_text_contents()
    assert cues
    assert [cue for cue in cues if squeezed(cue) in text] == []
    assert not article.locator(".answer :text('Error habitual')").first.is_visible()


def test_the_guide_has_the_plan_the_answers_and_what_to_skip(visit, lecturer, deck):
    guide = visit(lecturer / "guia.html").page
    spare = deck.page.locator("section.spare[data-routes~='90'] > h2").all_text_contents()
    assert spare
    assert all(title in guide.locator(".late ul").first.inner_text() for title in spare)
    main_path = deck.page.locator("section.level2:not(.appendix-slide)")
    links = [
        a.get_attribute("href").split("/")[-1]
        for a in guide.locator(".plan td:first-child a").all()
    ]
    assert links == [slide.get_attribute("id") for slide in main_path.all()]
    assert guide.locator(".cue").count() == deck.page.locator(".cue").count()
    assert "pack_padded_sequence" in guide.inner_text(".asked[data-slide=error-relleno]")
    answers = deck.page.locator("section.question .answer").count()
    assert guide.locator(".asked:has(h3 a) .answer").count() == answers


def test_the_quiz_has_each_question_with_its_right_option(lecturer, deck):
    quiz = {question["title"]: question for question in parse_gift(lecturer / "preguntas.txt")}
    assert len(quiz) == deck.page.locator("section.question:has(.options)").count()
    for slide, question in quiz.items():
        (right,) = [k for k, choice in enumerate(question["choices"]) if choice["isCorrect"]]
        assert deck.page.text_content(f"#{slide} .answer[data-right] strong") == f"{'ABCD'[right]}."


def test_the_handout_has_the_questions_and_no_answer(slides_pdf, handout, deck):
    question = squeezed(deck.page.text_content("#pregunta-formas .options li"))
    assert question in "".join(slides_pdf)
    assert question in "".join(handout)
    assert deck.an_answer() in "".join(slides_pdf)
    assert deck.an_answer() not in "".join(handout)


@pytest.mark.parametrize(
    "answer",
    [
        "la red debe decidir qué conserva",
        "Primer intento",
        "Tercer intento",
        "La compuerta de actualización mira",
        "Solo nuestra celda aprendió",
        "la mayoría de las veces solo aprende",
        "un número no puede tener los dos signos",
        "Ahora falla en «vino»",
        "Aprendió a hacer trampa",
        "lo que más ayuda son las compuertas",
    ],
)
def test_only_the_whole_pdf_answers_a_prediction_and_it_keeps_each_stage(
    slides_pdf, handout, answer
):
    assert squeezed(answer) in "".join(slides_pdf)
    assert squeezed(answer) not in "".join(handout)


def test_the_handout_marks_no_option_as_right(browser, site):
    def count_looks():
        return paper.locator("#pregunta-formas .options li").evaluate_all(
            """all => new Set(all.map(option => ["background", "border", "color", "opacity"]
                .map(name => getComputedStyle(option)[name]).join())).size"""
        )

    with browser.new_page() as paper:
        load_deck(paper, site / "slides" / "index.html")
        assert count_looks() > 1
        load_deck(paper, site / "slides" / "index.html", answers=False)
        assert count_looks() == 1


def test_the_pdfs_hold_the_words_of_every_slide_and_no_local_link(visit, site, slides_pdf, deck):
    paper = visit(f"{(site / 'slides' / 'index.html').as_uri()}?print-pdf")
    paper.page.wait_for_selector(".pdf-page")
    texts = {}  # a slide whose stages replace each other has several pages
    for slide, text in zip(paper.ids(".pdf-page > section"), slides_pdf, strict=True):
        texts[slide] = texts.get(slide, "") + text
    on_screen = deck.on_every_slide("words")
    for (slide, lines), text in zip(on_screen.items(), texts.values(), strict=True):
        for line in lines:
            assert all(squeezed(word) in text for word in line.split()), (slide, line)
    assert b"file://" not in (site / "diapositivas.pdf").read_bytes()
    (sheet,) = printed(site / "formulario.pdf")
    assert "tanh" in sheet


def test_the_offline_copy_works_from_a_stick_and_under_any_site(visit, site, tmp_path):
    with zipfile.ZipFile(site / "clase-gru.zip") as archive:
        archive.extractall(tmp_path / "curso")
    deck = visit(tmp_path / "curso" / "clase-gru" / "slides" / "index.html")
    assert deck.show("etiquetador").locator("[data-token]").count() > 0
    deck.page.keyboard.press("b")
    deck.page.wait_for_selector("#chalkboard", state="visible")
    landing = visit(tmp_path / "curso" / "clase-gru" / "index.html").page
    with landing.expect_download() as saved:
        landing.get_by_role("link", name="Cuaderno de práctica").click()
    assert saved.value.suggested_filename == "practica.ipynb"
    assert read(saved.value.path()) == read(site / "practica.ipynb")
    with serve(tmp_path) as address:
        reached = follow_links(visit, f"{address}/curso/clase-gru/index.html")
    assert reached >= DOWNLOADS | {"slides/index.html", "apuntes.html"}


def test_the_article_and_then_the_routes_are_on_the_first_screen(visit, site):
    for screen in PHONE, {"size": (1024, 600)}:
        page = visit(site / "index.html", **screen).page
        assert page.locator("main a").first.inner_text() == "Apuntes"
        links = page.locator(".routes a").all()
        assert [a.inner_text() for a in links[:3]] == ["90 minutos", "60 minutos", "Clase original"]
        assert links[-1].bounding_box()["y"] < screen["size"][1] - 40
