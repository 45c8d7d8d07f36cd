"""Links, `needs`, `unless` and routes that name a slide that we dropped follow its subject."""

import posixpath
import re
from collections.abc import Container, Mapping
from urllib.parse import urlsplit

import yaml

from gru_lecture.release.commented_yaml import read_yaml, write_yaml
from gru_lecture.release.record import EARLIER
from gru_lecture.store.files import read_text
from gru_lecture.store.markdown import masked
from gru_lecture.store.slides import DECK

MENTION = re.compile(
    r"""(?: \b(?:needs|unless)=["']?
          | (?:\]\(<?|^\ *\[.+\]:\ *|\bhref=["']) (?P<page>[^\s#()"']*) \#/?
        ) (?P<id>[\w-]+)""",
    re.M | re.X,
)
SHOW_OUR_SLIDES = re.compile(r"/slides(/index\.(html|qmd))?|/(apuntes|guia)\.(html|qmd)")


def successors(dropped: Container[str]) -> dict[str, str]:
    """For each of these ids, the slide that holds its subject today."""
    moved: dict[str, str] = yaml.safe_load(read_text(EARLIER / "moved.yml"))

    def last(id: str) -> str:
        return last(moved[id]) if id in moved else id

    return {old: last(old) for old in moved if old in dropped}


def follow_links(name: str, text: str, moved: Mapping[str, str], in_deck: bool) -> str:
    """The same id in another deck, page or file is not ours to rename."""
    page = DECK if in_deck else name
    for found in [*MENTION.finditer(masked(text))][::-1]:
        address = urlsplit(re.sub(r"[][]", "", found["page"] or ""))
        path = posixpath.join("/", posixpath.dirname(page), address.path or f"/{page}")
        ours = not address.netloc and SHOW_OUR_SLIDES.fullmatch(posixpath.normpath(path))
        if ours and found["id"] in moved:
            text = text[: found.start("id")] + moved[found["id"]] + text[found.end("id") :]
    return text


def follow_routes(text: str, moved: Mapping[str, str]) -> str:
    variables, changed = read_yaml("_variables.yml", text), False
    routes = variables.get("routes") if isinstance(variables, dict) else None
    for route in routes.values() if isinstance(routes, dict) else ():
        for k, id in enumerate(route if isinstance(route, list) else ()):
            if new := moved.get(str(id).lstrip("#/")):
                route[k], changed = new, True
    return write_yaml(variables, text) if changed else text
