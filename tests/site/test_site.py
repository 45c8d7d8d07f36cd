"""The pages and downloads around the deck."""

import zipfile

import pytest
from pypdf import PdfReader

from browsing import PAGES, PHONE, follow_links
from support import parse_gift, read, run, serve

DOWNLOADS = {"diapositivas.pdf", "formulario.pdf", "practica.ipynb"}


@pytest.fixture
def deck(same_deck):
    return same_deck


@pytest.fixture(params=PAGES)
def page_file(request, rendered):
    private = rendered / "_build" / "lecturer"  # where the guide is, if it is not published
    return (private if private.exists() else rendered / "_site") / request.param


def test_a_render_leaves_the_checkout_clean(rendered):
    assert run("git", "status", "--porcelain", cwd=rendered) == ""


def test_pages_hold_no_path_of_the_machine(rendered, site):
    for path in [*site.glob("*.html"), *site.glob("*.ipynb"), site / "slides" / "index.html"]:
        assert rendered.parent.name not in read(path)
        assert "site-packages" not in read(path)


def test_pages_read_on_a_phone(visit, page_file):
    phone = visit(page_file, **PHONE)
    phone.page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    assert phone.page.evaluate("Math.max(innerWidth, document.documentElement.scrollWidth)") == 390
    sizes = phone.page.locator("p, li, td, .aside-text").evaluate_all(
        "all => all.map(text => parseFloat(getComputedStyle(text).fontSize))"
    )
    assert min(sizes) >= 16
    assert phone.measure("collapsedFigures") == phone.measure("badTeX") == []
    assert phone.accessibility() == []


def test_the_article_holds_the_whole_lecture(visit, site, deck):
    article = visit(site / "apuntes.html").page
    for selector in "section:not([id^=referencias-]) > h2", ".drawing", "[data-widget]", ".answer":
        assert (
            article.locator(selector).count()
            >= deck.page.locator(f".slides {selector}").count()
            > 0
        )
    figures = article.locator(".drawing:not([data-widget] *)").count()
    assert article.locator("details:has-text('Código de la figura') pre").count() == figures
    assert "votación a mano alzada" not in article.content()  # a cue for the lecturer
    assert not article.locator("#pregunta-borrar").get_by_text("Error habitual").is_visible()


@pytest.mark.parametrize("page_file", ["guia.html"], indirect=True)
def test_the_guide_has_the_plan_and_the_answers(visit, page_file, deck):
    guide = visit(page_file).page
    main_path = deck.page.locator("section.level2:not(.appendix-slide)")
    links = [a.get_attribute("href").split("/")[-1] for a in guide.locator(".plan a").all()]
    assert links == [slide.get_attribute("id") for slide in main_path.all()]
    assert guide.locator(".cue").count() == deck.page.locator(".cue").count()
    assert "padding_idx=0" in guide.inner_text(".asked[data-slide=error-relleno]")
    assert (
        guide.locator(".asked:has(h3 a) .answer").count()
        == deck.page.locator("section.question").count()
    )


def test_the_quiz_and_the_handout(site, deck):
    quiz = {question["title"]: question for question in parse_gift(site / "preguntas.gift")}
    assert len(quiz) == deck.page.locator("section.question").count()
    for slide, question in quiz.items():
        (right,) = [k for k, choice in enumerate(question["choices"]) if choice["isCorrect"]]
        assert deck.page.text_content(f"#{slide} .answer strong") == f"{'ABCD'[right]}."
    for name, answered in ("diapositivas.pdf", True), ("diapositivas-sin-respuestas.pdf", False):
        text = "".join(
            "".join(page.extract_text().split()) for page in PdfReader(site / name).pages
        )
        assert ("Ninguna:laGRU" in text, "llegapordoscaminos" in text) == (True, answered)


def test_the_pdfs(site, deck):
    pages = [
        "".join(page.extract_text().split()) for page in PdfReader(site / "diapositivas.pdf").pages
    ]
    for (slide, words), text in zip(deck.on_every_slide("words").items(), pages, strict=True):
        for shown in words:
            # A ligature may come back as one character, so words with one are left out.
            assert all(word in text for word in shown.split() if "f" not in word), (slide, shown)
    assert b"file://" not in (site / "diapositivas.pdf").read_bytes()
    (sheet,) = PdfReader(site / "formulario.pdf").pages
    assert "tanh" in sheet.extract_text()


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


def test_the_routes_are_on_the_first_screen_and_the_guide_says_what_to_skip(visit, site):
    for screen in PHONE, {"size": (1024, 600)}:
        links = visit(site / "index.html", **screen).page.locator(".routes a").all()
        assert [a.inner_text() for a in links[:3]] == ["90 minutos", "60 minutos", "Clase original"]
        assert links[-1].bounding_box()["y"] < screen["size"][1] - 40
    late = visit(site / "guia.html").page.locator(".late ul").first
    assert "Sigamos una oración" in late.inner_text()
