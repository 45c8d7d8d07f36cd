"""What _variables.yml may say. Any field may be empty. The limits keep it inside its slide."""

import re
import unicodedata
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from gru_lecture.store.yaml_file import FORMAT, Section, load_yaml

FOR_COLAB = "slides/practice/practica.ipynb"


def web_address(text: str) -> str:
    if text and not re.fullmatch(r"(https?://)?[\w-]+(\.[\w-]+)+(:\d+)?(/\S*)?", text):
        raise ValueError(f"should be a web address such as https://example.org/me, not {text!r}")
    return text


def slug(name: str) -> str:
    """A route's name in an address: «Sesión 1» -> sesion-1."""
    letters = unicodedata.normalize("NFKD", name.lower()).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", letters))


def distinct_slugs(routes: dict[str, list[str]]) -> dict[str, list[str]]:
    slugs = [*map(slug, routes)]
    for name in routes:
        if not slug(name) or slugs.count(slug(name)) > 1:
            raise ValueError("needs a name of its own, with letters or digits", name)
    return routes


Line = Annotated[str, Field(max_length=150)]
Ids = Annotated[
    list[Annotated[str, AfterValidator(lambda id: id.lstrip("#/"))]], Field(min_length=1)
]
Routes = Annotated[
    dict[Annotated[str, Field(max_length=40)], Ids],
    Field(max_length=8),
    BeforeValidator(lambda given: given or {}),
    AfterValidator(distinct_slugs),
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
    repository: Annotated[Line, AfterValidator(web_address)] = ""
    site: Annotated[Line, AfterValidator(web_address)] = ""  # where students find the class
    next_week: Line = ""
    reminder: Line = ""
    routes: Routes = {}
    publish_solutions: bool = True
    publish_prose: bool = False  # also when the solutions are not
    decimal_point: bool = False

    @property
    def colab(self) -> str:
        """Colab opens notebooks from a branch on GitHub, not from a site."""
        found = re.fullmatch(
            r"(?:https?://)?(?:www\.)?github\.com/([\w.-]+/[\w.-]+?)(?:\.git)?/?", self.repository
        )
        return (
            f"https://colab.research.google.com/github/{found[1]}/blob/main/{FOR_COLAB}"
            if found
            else ""
        )

    def all_routes(self) -> list[dict[str, Any]]:
        """Ours have no ids: marks on the slides define them, unless the lecturer lists her own."""
        names = {"90": "90 minutos", "60": "60 minutos", "original": "Clase original"}
        ours = {key: (name, list[str]()) for key, name in names.items()}
        found = ours | {slug(name): (name, ids) for name, ids in self.routes.items()}
        return [{"slug": key, "name": name, "ids": ids} for key, (name, ids) in found.items()]


def load_variables(root: Path) -> Variables:
    return load_yaml(root / "_variables.yml", Variables)
