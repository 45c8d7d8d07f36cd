"""What _variables.yml may say. Any field may be empty. The limits keep it inside its slide."""

import re
import unicodedata
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator

from gru_lecture.store.yaml_file import FORMAT, Section, load_yaml, suggest

FOR_COLAB = "slides/practice/practica.ipynb"
WEB_ADDRESS = re.compile(r"(https?://)?[\w-]+(\.[\w-]+)+(:\d+)?(/\S*)?")
GITHUB_REPOSITORY = re.compile(
    r"(?:https?://)?(?:www\.)?github\.com/(?P<name>[\w.-]+/[\w.-]+?)(?:\.git)?/?"
)
# Marks on the slides' titles define these routes. Each name is under its slug.
BUILT_IN_ROUTES = {"90": "90 minutos", "60": "60 minutos", "original": "Clase original"}


def check_web_address(text: str) -> str:
    if text and not WEB_ADDRESS.fullmatch(text):
        raise ValueError(f"should be a web address such as https://example.org/me, not {text!r}")
    return text


def slugify(name: str) -> str:
    """Give a route's name as it is written in an address: «Sesión 1» -> sesion-1."""
    decomposed = unicodedata.normalize("NFKD", name.lower())
    without_accents = decomposed.encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", without_accents))


def check_distinct_slugs(routes: dict[str, list[str]]) -> dict[str, list[str]]:
    slugs = [slugify(name) for name in routes]
    for name, slug in zip(routes, slugs, strict=True):
        if not slug or slugs.count(slug) > 1:
            raise ValueError("needs a name of its own, with letters or digits", name)
    return routes


def strip_hash(entry: str) -> str:
    """Accept an id as it is copied from a title or an address: #lstm, #/lstm or -#lstm."""
    return re.sub(r"^(-?)[#/]+", r"\1", entry)


def name_routes(listed: dict[str, list[str]]) -> dict[str, str]:
    """Give each route's name by its slug. A listed route may replace a built-in one."""
    return BUILT_IN_ROUTES | {slugify(name): name for name in listed}


Line = Annotated[str, Field(max_length=150)]
WebAddress = Annotated[Line, AfterValidator(check_web_address)]
Entry = Annotated[str, AfterValidator(strip_hash)]  # an id, with a minus to leave it out
Routes = Annotated[
    dict[Annotated[str, Field(max_length=40)], Annotated[list[Entry], Field(min_length=1)]],
    Field(max_length=8),
    BeforeValidator(lambda given: given or {}),
    AfterValidator(check_distinct_slugs),
]
ShownRoutes = Annotated[
    list[str] | None,
    Field(exclude=True),  # it is no text for a slide
    BeforeValidator(lambda given: None if given == "" else given),
]


class Variables(Section):
    version: int = FORMAT
    title: Annotated[Line, Field(min_length=1)] = "Redes Neuronales Recurrentes (RNNs)"
    subtitle: Line = ""
    lecturer: Line = ""
    institution: Line = ""
    course: Line = ""
    date: Line = ""
    contact: Line = ""
    repository: WebAddress = ""
    site: WebAddress = ""  # where students find the class
    next_week: Line = ""
    reminder: Line = ""
    routes: Routes = {}
    shown_routes: ShownRoutes = None  # those of the landing page; None shows them all
    publish_solutions: bool = True
    publish_prose: bool = False  # also when the solutions are not
    decimal_point: bool = False

    @field_validator("shown_routes")
    @classmethod
    def find_shown_slugs(cls, shown: list[str] | None, info: ValidationInfo) -> list[str] | None:
        """Accept each route by its name or by its slug."""
        if shown is None:
            return None
        names = name_routes(info.data.get("routes", {}))
        slugs = {slugify(name): slug for slug, name in names.items()}
        slugs |= {slug: slug for slug in names}
        for name in shown:
            if slugify(name) not in slugs:
                raise ValueError(f"there is no route {name!r}; {suggest(name, [*names.values()])}")
        return [slugs[slugify(name)] for name in shown]

    @property
    def colab(self) -> str:
        """The practice notebook's address in Colab, which opens it from a branch on GitHub."""
        repository = GITHUB_REPOSITORY.fullmatch(self.repository)
        if not repository:
            return ""
        notebook = f"{repository['name']}/blob/main/{FOR_COLAB}"
        return f"https://colab.research.google.com/github/{notebook}"

    def all_routes(self) -> list[dict[str, Any]]:
        """Describe every route for filters/timetable.lua."""
        listed = {slugify(name): entries for name, entries in self.routes.items()}
        routes = []
        for slug, name in name_routes(self.routes).items():
            entries = listed.get(slug, [])
            routes.append(
                {
                    "slug": slug,
                    "name": name,
                    "ids": [entry for entry in entries if not entry.startswith("-")],
                    "left_out": [entry[1:] for entry in entries if entry.startswith("-")],
                    "shown": self.shown_routes is None or slug in self.shown_routes,
                }
            )
        return routes


def load_variables(root: Path) -> Variables:
    return load_yaml(root / "_variables.yml", Variables)
