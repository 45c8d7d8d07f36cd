"""The built-in slides have notes, and each built-in route is a whole class that fits its time."""

import re
from itertools import pairwise

import pytest
from reading import sources

from browsing import Visit
from support import ROOT, read

IDS = {
    "90": """agenda concordancia lstm mezcla actualizacion laboratorio gradiente negacion reset
        celda pregunta-borrar mapa codigo pregunta-formas una-direccion dos-direcciones
        bidireccional etiquetador pregunta-cuando formas-birnn error-relleno modelo-forward
        comparacion-justa etiquetado aprendido proxima""",
    "60": """agenda concordancia mezcla actualizacion laboratorio gradiente reset celda
        una-direccion dos-direcciones bidireccional etiquetador formas-birnn comparacion-justa
        etiquetado aprendido""",
    "original": """agenda lstm actualizacion gradiente negacion reset celda mapa gru-lstm elegir
        pregunta-formas clasificador una-direccion dos-direcciones bidireccional pregunta-cuando
        formas-birnn estado-final clasificador-birnn parametros experimento exactitud-parametros
        aprendido ecuaciones-clave variantes proxima""",
}
ROUTES = {route: ids.split() for route, ids in IDS.items()}
LIMITS = {  # minutes, which leave three for the dividers, and slides
    "90": (87, 26),
    "60": (57, 18),
    "sesion-1": (47, 24),
    "sesion-2": (47, 24),
}
EXPLAINED_BY = {  # a word on a slide, and the slides that say what it means
    "naive Bayes": {"comparacion-justa", "pregunta-evidencia"},
    "empaquet": {"error-relleno"},
    "compuerta de actualización": {"actualizacion"},
    "reset": {"reset"},
    "vía directa": {"gradiente"},
    "unidad": {"laboratorio", "celda"},
    "capas recurrentes": {"estado-final"},
    "laboratorio": {"laboratorio"},
    "perplejidad": {"trampa"},
    "bloque de pesos": {"lstm"},
    "BiGRU": {"bidireccional"},
    "embedding": {"clasificador", "modelo-forward"},
    "h_n": {"pregunta-formas", "formas-birnn"},
}


@pytest.fixture
def outline(same_deck):
    return same_deck.page.evaluate(
        """[...document.querySelectorAll("section.level2:not(.bibliography)")].map(slide => ({
            id: slide.id, minutes: Number(slide.dataset.minutes),
            asks: slide.matches(".question, .predict, :has([data-widget])"),
            routes: slide.dataset.routes.split(" "),
            notes: slide.querySelector(".notes")?.textContent ?? ""}))"""
    )


@pytest.fixture(scope="module")
def texts(browser, site):
    """The text that each slide shows, by route and id."""
    deck = (site / "slides" / "index.html").as_uri()
    found = {}
    for route in ROUTES | LIMITS:
        visit = Visit(browser, f"{deck}?ruta={route}")
        found[route] = {slide: text for slide, (text,) in visit.on_every_slide("text").items()}
        visit.page.context.close()
        assert visit.problems == []
    return found


def slides_of(route, outline):
    return [slide for slide in outline if route in slide["routes"]]


def ids_of(route, outline):
    return [slide["id"] for slide in slides_of(route, outline)]


def test_every_slide_states_its_minutes_and_has_notes_to_glance_at(outline):
    by_id = sources()
    for slide in outline:
        title = by_id[slide["id"]].splitlines()[0]
        assert f"minutes={slide['minutes']:g}}}" in title
        assert slide["minutes"] > 0
        assert re.search(r"\d min.{60,}", slide["notes"], re.DOTALL), slide
    assert "".join(by_id.values()).count("Error habitual") <= 15


def test_each_route_holds_its_slides(outline):
    for route, ids in ROUTES.items():
        assert ids_of(route, outline) == ids
    both_sessions = ids_of("sesion-1", outline) + ids_of("sesion-2", outline)
    assert set(both_sessions) == set(ROUTES["90"])


@pytest.mark.parametrize("route", LIMITS)
def test_a_route_fits_its_time_and_often_asks_the_class(outline, route):
    most_minutes, most_slides = LIMITS[route]
    slides = slides_of(route, outline)
    elapsed = 0
    asks_at = []
    for slide in slides:
        if slide["asks"]:
            asks_at.append(elapsed)
        elapsed += slide["minutes"]
    assert len(slides) <= most_slides
    assert most_minutes - 10 <= elapsed <= most_minutes
    assert max(later - earlier for earlier, later in pairwise([0, *asks_at, elapsed])) <= 16


def test_the_second_part_begins_in_time_and_the_deck_is_short(same_deck, outline):
    first_part = slides_of("90", outline)[: ROUTES["90"].index("una-direccion")]
    assert sum(slide["minutes"] for slide in first_part) <= 52
    assert same_deck.page.evaluate("Reveal.getTotalSlides()") <= 72
    assert same_deck.page.locator("section[data-routes~=original] [data-widget]").count() == 0


def test_a_late_lecturer_never_skips_a_live_network(same_deck):
    assert same_deck.page.locator("section.spare").count() > 0
    assert same_deck.page.locator("section.spare [data-widget]").count() == 0


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_uses_only_what_it_has_explained(texts, route):
    seen = set()
    for slide in ROUTES[route]:
        seen.add(slide)
        for word, explained_by in EXPLAINED_BY.items():
            if word.lower() in texts[route][slide].lower():
                assert seen & explained_by, (slide, word)
    whole = "".join(texts[route].values())
    assert whole.count("elemento a elemento") == 1  # ⊙ is explained, and once
    assert whole.count("es nuestro") == 1  # and so is PyTorch's z


@pytest.mark.parametrize("route, is_last", [("sesion-1", False), ("sesion-2", True)])
def test_each_session_is_a_class_and_only_the_last_looks_ahead(texts, route, is_last):
    session = texts[route]
    assert ("En la sesión anterior" in session["agenda"]) == is_last
    assert ("proxima" in session) == is_last
    assert ("contexto" in session["agenda"]) == is_last
    assert ("bidireccional" in session["aprendido"]) == is_last
    assert session["aprendido"].count("vía directa") == 1


@pytest.mark.parametrize("route", ["90", "60"])
def test_nothing_is_named_before_the_class_invents_it(texts, route):
    invented_on = {"reset": "reset", "GRU": "celda", "bidireccional": "bidireccional"}
    after_agenda = ROUTES[route][1:]  # the agenda has the blocks' titles
    for word, slide in invented_on.items():
        assert next(each for each in after_agenda if word in texts[route][each]) == slide


def test_each_released_id_works_or_the_changelog_says_where_it_went(same_deck):
    ids = """agenda concordancia lstm mapa mezcla ecuaciones reset actualizacion pregunta-borrar
    gradiente memoria celda celda-viva a-mano pregunta-parametros gru-lstm elegir codigo diferencias
    comprobacion pregunta-formas clasificador una-direccion dos-direcciones ecuaciones-birnn
    etiquetador compuertas pregunta-cuando formas-birnn estado-final clasificador-birnn error-ultimo
    error-relleno error-capas parametros calculadora experimento exactitud-parametros
    pregunta-evidencia comparacion-justa alcance etiquetado velocidad resumen aprendido
    ecuaciones-clave variantes hoy proxima cierre apendice jacobiano pesos constructor
    protocolo-original protocolo-justo normas palabras tiempos referencias celda-lstm laboratorio
    laboratorio-dentro compuerta-aprendida laboratorio-distancia trampa enmascarar capas
    modelo-capas modelo-forward entrenamiento conclusion laboratorio-romper
    laboratorio-distractores paso-a-paso trampa-escribir evaluacion defectos mingru"""
    present = same_deck.page.evaluate("Reveal.getSlides().map(slide => slide.id)")
    gone = set(ids.split()) - set(present)
    assert gone <= set(re.findall(r"`([\w-]+)`", read(ROOT / "CHANGELOG.md")))
