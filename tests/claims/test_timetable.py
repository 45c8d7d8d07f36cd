"""Our slides have notes, and each of our routes is a whole class that fits its time."""

import re
from itertools import accumulate, pairwise

import pytest
from reading import sources

from support import ROOT, read

ROUTES = {
    "90": """agenda concordancia lstm mezcla actualizacion laboratorio gradiente reset celda mapa
        gru-lstm codigo pregunta-formas clasificador una-direccion dos-direcciones etiquetador
        pregunta-cuando formas-birnn estado-final error-relleno modelo-forward parametros
        comparacion-justa etiquetado aprendido variantes proxima""",
    "60": """agenda concordancia mezcla actualizacion laboratorio gradiente reset celda
        pregunta-formas una-direccion dos-direcciones etiquetador pregunta-cuando error-relleno
        comparacion-justa etiquetado aprendido""",
    "original": """agenda lstm actualizacion gradiente reset celda mapa gru-lstm elegir
        pregunta-formas clasificador una-direccion dos-direcciones pregunta-cuando formas-birnn
        estado-final clasificador-birnn parametros experimento exactitud-parametros aprendido
        ecuaciones-clave variantes proxima""",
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
    "BiGRU": {"dos-direcciones"},
    "h_n": {"pregunta-formas"},
}


@pytest.fixture
def deck(same_deck):
    return same_deck


@pytest.fixture
def outline(deck):
    return deck.page.evaluate(
        """[...document.querySelectorAll("section.level2:not(.bibliography)")].map(slide => ({
            id: slide.id, minutes: Number(slide.dataset.minutes),
            asks: slide.matches(".question, .predict, :has([data-widget])"),
            routes: slide.dataset.routes.split(" "),
            notes: slide.querySelector(".notes")?.textContent ?? ""}))"""
    )


def test_every_slide_states_its_minutes_and_has_notes_to_glance_at(outline):
    for slide in outline:
        assert f"minutes={slide['minutes']:g}}}" in sources()[slide["id"]].splitlines()[0]
        assert slide["minutes"] > 0
        assert re.search(r"\d min.{60,}", slide["notes"], re.DOTALL), slide
    assert "".join(sources().values()).count("Error habitual") <= 15


def test_each_route_holds_its_slides_fits_and_keeps_the_room_busy(outline):
    limits = {"90": (87, 28), "60": (57, 18), "sesion-1": (47, 24), "sesion-2": (47, 24)}
    routes = {name: [s for s in outline if name in s["routes"]] for name in limits | ROUTES}
    for name, ids in ROUTES.items():
        assert [slide["id"] for slide in routes[name]] == ids.split()
    assert {s["id"] for s in routes["sesion-1"] + routes["sesion-2"]} > set(ROUTES["90"].split())
    for name, (budget, most) in limits.items():
        starts = [0, *accumulate(slide["minutes"] for slide in routes[name])]
        assert len(routes[name]) <= most
        assert budget - 10 <= starts[-1] <= budget, name
        asked = [at for at, slide in zip(starts, routes[name], strict=False) if slide["asks"]]
        assert max(b - a for a, b in pairwise([0, *asked, starts[-1]])) <= 16, name


def test_the_second_part_begins_in_time_and_the_deck_is_short(deck, outline):
    route = [slide for slide in outline if "90" in slide["routes"]]
    first_part = route[: [slide["id"] for slide in route].index("una-direccion")]
    assert sum(slide["minutes"] for slide in first_part) <= 48
    assert deck.page.evaluate("Reveal.getTotalSlides()") <= 72
    assert deck.page.locator("section[data-routes~=original] [data-widget]").count() == 0


@pytest.mark.parametrize("name", ROUTES)
def test_a_route_uses_only_what_it_has_explained(visit, site, name):
    deck = visit(f"{(site / 'slides' / 'index.html').as_uri()}?ruta={name}")
    seen, symbol = set(), 0
    texts = deck.on_every_slide("text")
    for slide in ROUTES[name].split():
        seen.add(slide)
        text = texts[slide][0].lower()
        symbol += "elemento a elemento" in text
        for word, teachers in EXPLAINED_BY.items():
            assert word.lower() not in text or seen & teachers, (slide, word)
    assert symbol == 1  # ⊙ is explained, and once
    warned = [slide for slide in ROUTES[name].split() if "es nuestro" in texts[slide][0]]
    assert len(warned) == 1  # and so is PyTorch's z


def test_each_session_is_a_class_and_only_the_last_looks_ahead(visit, site):
    for name, last in ("sesion-1", False), ("sesion-2", True):
        texts = visit(f"{(site / 'slides' / 'index.html').as_uri()}?ruta={name}").on_every_slide(
            "text"
        )
        assert "aprendido" in texts
        assert ("En la sesión anterior" in texts["agenda"][0]) == ("proxima" in texts) == last
        for slide in "agenda", "aprendido":
            assert ("contexto" in texts[slide][0] or "bidireccional" in texts[slide][0]) == last


@pytest.mark.parametrize("name", ["90", "60"])
def test_nothing_is_named_before_the_room_invents_it(visit, site, name):
    texts = visit(f"{(site / 'slides' / 'index.html').as_uri()}?ruta={name}").on_every_slide("text")
    order = ROUTES[name].split()
    for word, slide in ("reset", "reset"), ("GRU", "celda"), ("bidireccional", "dos-direcciones"):
        first = next(id for id in order[1:] if word in texts[id][0])  # the agenda has the titles
        assert first == slide


def test_each_released_id_works_or_the_changelog_says_where_it_went(deck):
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
    gone = set(ids.split()) - set(deck.page.evaluate("Reveal.getSlides().map(slide => slide.id)"))
    assert gone <= set(re.findall(r"`([\w-]+)`", read(ROOT / "CHANGELOG.md")))
