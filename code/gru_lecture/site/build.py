"""What every step of a render needs to know."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from gru_lecture.site.places import DECK_SOURCE, STAGING, STUDENTS
from gru_lecture.store.brand import Brand, load_brand
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import read_text
from gru_lecture.store.variables import Variables, load_variables


@dataclass(frozen=True)
class Build:
    root: Path  # the lecture's folder
    output: Path  # where Quarto writes
    whole: bool  # whether every page is rendered
    variables: Variables
    brand: Brand

    @property
    def student_site(self) -> Path:
        """An output folder that the lecturer chose takes the place of _site."""
        if self.output == self.root / STAGING:
            return self.root / STUDENTS
        return self.output


def load_build(root: Path, whole: bool, output: str | None = None) -> Build:
    if not (root / DECK_SOURCE).is_file():
        raise LectureError(f"{root} has no {DECK_SOURCE}. `gru-lecture new` writes a lecture.")
    return Build(root, output_folder(root, output), whole, load_variables(root), load_brand(root))


def output_folder(root: Path, given: str | None = None) -> Path:
    """By default, the one that _quarto.yml names."""
    name = given or project_settings(root).get("output-dir") or STUDENTS.name
    folder = (root / name).resolve()
    if folder == (root / STAGING).resolve():  # _build may be a link
        return root / STAGING
    return folder


def project_settings(root: Path) -> dict[str, Any]:
    """The `project` section of _quarto.yml."""
    try:
        settings = yaml.safe_load(read_text(root / "_quarto.yml"))
    except yaml.YAMLError as error:
        raise LectureError(f"_quarto.yml: {error}") from error
    if not isinstance(settings, dict) or not isinstance(settings.get("project"), dict):
        raise LectureError("_quarto.yml: it has no section named project.")
    return settings["project"]
