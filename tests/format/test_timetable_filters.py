"""The routes of _variables.yml, and what the render, the landing page and the guide say of them."""

import json

import pytest
from snippets import Snippets

from gru_lecture.store.errors import LectureError
from gru_lecture.store.variables import load_variables
from support import read, write

SLIDES = """
# Uno {#uno}

## A {#a minutes=0.1 .spare .optional}

## B {#b minutes=0.2}

# Dos {#dos}

## C {#c minutes=4 .optional}

## D {#d minutes=8 .extra}

# Fin {#fin .unnumbered .closing}
"""
ROUTES = {
    "Bloque": (["uno", "-a"], "uno b fin"),
    "Resta": (["-#b"], "uno a dos c fin"),
    "Sin bloque": (["-dos", "-fin"], "uno a b"),
    "Excepción": (["uno", "-dos", "d"], "uno a b dos d fin"),
    "60": (["-b"], "fin"),
}


@pytest.fixture
def snippets(tmp_path):
    return Snippets(tmp_path)


def test_a_minus_leaves_a_slide_or_a_block_out_and_the_minutes_follow(snippets):
    snippets.configure(routes={name: ids for name, (ids, _) in ROUTES.items()})
    deck = snippets.deck(SLIDES)
    slugs = "bloque", "resta", "sin-bloque", "excepcion", "60"
    for slug, (_, expected) in zip(slugs, ROUTES.values(), strict=True):
        slides = deck.select(f"section[data-routes~='{slug}']")
        assert [slide["id"] for slide in slides] == expected.split()
    totals = json.loads(read(snippets.folder / "_build" / "route-minutes.json"))
    assert [(total["name"], total["minutes"]) for total in totals] == [
        ("90 minutos", 4.3),
        ("60", 0),
        ("Bloque", 0.2),
        ("Resta", 4.1),
        ("Sin bloque", 0.3),
        ("Excepción", 8.3),
    ]


def test_the_landing_page_shows_the_chosen_routes_and_the_guide_all(snippets):
    snippets.configure(routes={"Mía": ["c"]}, shown_routes=["mia", "60 minutos"])
    snippets.deck(SLIDES)
    assert [link.text for link in snippets.page("routes").select("a")] == ["60 minutos", "Mía"]
    guide = snippets.convert("guia.qmd", "::: routes\n:::\n", "html")
    assert [link.text for link in guide.select(".routes a")] == ["90 minutos", "60 minutos", "Mía"]


@pytest.mark.parametrize(
    ("setting", "shown"),
    [("", 3), ("shown_routes:", 3), ("shown_routes: []", 0), ("shown_routes: [90]", 1)],
)
def test_every_route_is_shown_unless_some_are_listed(tmp_path, setting, shown):
    write(tmp_path / "_variables.yml", f"title: Clase\n{setting}\n")
    assert sum(route["shown"] for route in load_variables(tmp_path).all_routes()) == shown


def test_a_shown_route_that_does_not_exist_is_named_with_its_line(tmp_path):
    write(tmp_path / "_variables.yml", "routes: {Sesión 1: [a]}\nshown_routes: [Sesión 2]\n")
    with pytest.raises(LectureError, match=r"2: shown_routes: there is no route 'Sesión 2'; did"):
        load_variables(tmp_path)


def test_the_guides_links_keep_to_a_route(snippets):
    snippets.deck(SLIDES)
    rows = {}
    for row in snippets.page("plan").select("tr:has(a)"):
        addresses = [link["href"].removeprefix("slides/index.html") for link in row.select("a")]
        rows[row.a.text] = addresses
    assert rows["B"] == ["?ruta=90#/b", "?ruta=90#/b", "?ruta=60#/b"]
    assert rows["D"] == ["#/d"]


def test_the_guide_says_what_to_skip_on_every_route(snippets):
    snippets.configure(routes={"Mía": ["a"]})
    snippets.deck(SLIDES)
    late = snippets.page("late")
    links = [link["href"].removeprefix("slides/index.html") for link in late.select("a")]
    assert links == ["?ruta=90#/a", "?ruta=mia#/a"]
    assert "60 minutos En esta ruta no sobra ninguna." in " ".join(late.text.split())


def test_the_guide_shows_its_title_once(visit, lecturer):
    assert visit(lecturer / "guia.html").page.inner_text("body").count("Guía docente") == 1
