"""Point the links, `needs`, `unless` and routes that name a dropped slide to its successor."""

import posixpath
import re
from collections.abc import Container, Mapping
from urllib.parse import urlsplit

import yaml

from gru_lecture.release.commented_yaml import read_yaml, write_yaml
from gru_lecture.release.record import EARLIER
from gru_lecture.release.slides import DECK
from gru_lecture.store.files import read_text
from gru_lecture.store.markdown import masked

MENTION = re.compile(
    r"""(?: \b(?:needs|unless)=["']?
          | (?: \]\(<?            # [text](address)
              | ^\ *\[.+\]:\ *    # [label]: address
              | \bhref=["']
            ) (?P<page>[^\s#()"']*) \#/?
        ) (?P<id>[\w-]+)""",
    re.MULTILINE | re.VERBOSE,
)
PAGES_WITH_SLIDES = re.compile(r"/slides(/index\.(html|qmd))?|/(apuntes|guia)\.(html|qmd)")


def find_successors(dropped: Container[str]) -> dict[str, str]:
    """For each of these ids, the id of the slide that holds its subject today."""
    moved: dict[str, str] = yaml.safe_load(read_text(EARLIER / "moved.yml"))
    successors = {}
    for old_id, new_id in moved.items():
        while new_id in moved:  # a later release dropped that one too
            new_id = moved[new_id]
        if old_id in dropped:
            successors[old_id] = new_id
    return successors


def leads_to_the_slides(address: str, page: str) -> bool:
    """Whether an address in this page opens the deck, or a page that is made of its slides."""
    url = urlsplit(re.sub(r"[][]", "", address))  # it would refuse a stray bracket
    path = posixpath.join("/", posixpath.dirname(page), url.path or f"/{page}")
    return not url.netloc and bool(PAGES_WITH_SLIDES.fullmatch(posixpath.normpath(path)))


def redirect_links(file: str, text: str, successors: Mapping[str, str], in_deck: bool) -> str:
    """The same id in another deck, page or site is left alone."""
    page = DECK if in_deck else file
    mentions = list(MENTION.finditer(masked(text)))
    for mention in reversed(mentions):  # from the end, so that the earlier positions still hold
        if mention["id"] in successors and leads_to_the_slides(mention["page"] or "", page):
            start, end = mention.span("id")
            text = text[:start] + successors[mention["id"]] + text[end:]
    return text


def redirect_routes(text: str, successors: Mapping[str, str]) -> str:
    """Return the text of _variables.yml with its routes redirected."""
    variables = read_yaml("_variables.yml", text)
    if not isinstance(variables, dict) or not isinstance(variables.get("routes"), dict):
        return text
    changed = False
    for route in variables["routes"].values():
        if not isinstance(route, list):
            continue
        for index, item in enumerate(route):
            sign = "-" if str(item).startswith("-") else ""  # which leaves the slide out
            slide_id = str(item).lstrip("-#/")
            if slide_id in successors:
                route[index] = sign + successors[slide_id]
                changed = True
    return write_yaml(variables, text) if changed else text
