"""The accent colour and the logo, from _brand.yml. Posit's brand_yml resolves the names in it."""

import re
import sys
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import brand_yml
from PIL.ImageColor import getrgb
from pydantic import BaseModel, BeforeValidator, ValidationError

from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import check_size
from gru_lecture.store.yaml_file import load_yaml

PICTURES = (".png", ".jpg", ".jpeg", ".svg", ".webp", ".gif")
SIZES = ("medium", "large", "small")
MAY_BE_EMPTY = BeforeValidator(lambda given: given or {})


class Colors(BaseModel, extra="allow"):
    palette: Annotated[dict[str, Any], MAY_BE_EMPTY] = {}


class BrandFile(BaseModel, extra="allow"):
    color: Annotated[Colors, MAY_BE_EMPTY] = Colors()
    logo: str | dict[str, Any] = ""


class Brand(NamedTuple):
    accent: str = "#e9c46a"
    logo: Path | None = None
    logo_needs_dark: bool = False


def keep_known_keys(given: dict[str, Any], names: list[str]) -> dict[str, Any]:
    """Refuse a misspelt key. Any other may belong to a later Quarto, and only gets a warning."""
    for key in sorted(given.keys() - set(names)):
        close = get_close_matches(key.lower(), names, n=1, cutoff=0.7)
        if close:
            raise ValueError(f"unknown key {key!r}; did you mean {close[0]!r}?")
        print(f"warning: _brand.yml: the key {key!r} is not read.", file=sys.stderr)
    return {key: value for key, value in given.items() if key in names}


def light_form(value: Any) -> Any:
    """Quarto lets a colour come in a light and a dark form; the site's pages are light."""
    return value.get("light", value.get("dark")) if isinstance(value, dict) else value


def read_accent(color: Colors) -> str:
    given = keep_known_keys(color.model_extra or {}, [*brand_yml.BrandColor.model_fields, "link"])
    theme = {name: light_form(value) for name, value in given.items() if name != "link"}
    primary = theme.get("primary", Brand().accent)
    # Quarto takes any name in a palette, and brand_yml only those that Sass would.
    palette = {name: light_form(value) for name, value in color.palette.items()}
    named = {name: v for name, v in palette.items() if re.fullmatch(r"(?ai)[a-z][\w-]*", name)}
    theme["primary"] = palette.get(primary, primary)
    found = brand_yml.BrandColor(palette=named, **theme).primary or ""
    if not found:
        raise ValueError("color.primary is empty; put it in quotes")
    lacks_hash = re.fullmatch(r"([0-9a-fA-F]{3}){1,2}", found)
    try:
        channels = getrgb(f"#{found}" if lacks_hash else found)
    except ValueError:
        raise ValueError(f'color.primary should be like "#0077b6", not {found!r}') from None
    return "#" + bytes(channels[:3]).hex()


def read_logo(logo: str | dict[str, Any]) -> tuple[str, bool]:
    """Return the logo's file, and whether it was given for dark mode alone."""
    if isinstance(logo, str):
        return logo, False
    if "path" in logo:
        return str(logo["path"]), False
    given = keep_known_keys(logo, ["images", *SIZES])
    read = brand_yml.BrandLogo.model_validate({key: value for key, value in given.items() if value})
    for mode in "light", "dark":
        for size in SIZES:
            entry = getattr(read, size)  # None, a picture, or one picture for each mode
            picture = getattr(entry, mode, entry)
            if picture:
                return str(picture.path.root), mode == "dark"
    return "", False


def load_brand(root: Path) -> Brand:
    path = root / "_brand.yml"
    if not path.exists():
        return Brand()
    given = load_yaml(path, BrandFile)
    try:
        keep_known_keys(given.model_extra or {}, [*brand_yml.Brand.model_fields])
        accent = read_accent(given.color)
        name, dark = read_logo(given.logo)
        if name and not name.lower().endswith(PICTURES):
            raise ValueError(f"the logo should end in {', '.join(PICTURES)}, not {name!r}")
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        raise LectureError(f"{path}: {key}: {first['msg']}.") from error
    except Exception as error:  # brand_yml has errors of its own, as for circular names
        raise LectureError(f"{path}: {' '.join(str(error).split())}") from error
    if not name:
        return Brand(accent)
    logo = root / name.replace("\\", "/").lstrip("/")
    check_size(logo, 2_000_000)
    return Brand(accent, logo, dark)
