"""Flag the signs that a notebook is someone else's. A flag changes no mark."""

import re
import unicodedata
from collections import defaultdict
from typing import NamedTuple

from gru_lecture.homework.marking import Mark

PARTICLES = {"de", "del", "la", "las", "los", "y"}
ANONYMOUS = {"participant", "participante"}  # all that Moodle says, if the marking is blind
MIN_WORDS = 4  # two students may well both write «No lo sé»


class Person(NamedTuple):
    """What Moodle's worksheet says of a participant."""

    name: str
    number: str  # the "ID number", which not every Moodle shows
    logins: list[str]  # the user name, and the e-mail address up to its @


def split_words(text: str) -> list[str]:
    """Return the words without accents, capitals or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’")
    return re.findall(r"[^\W_]+", plain)


def abbreviates(short: set[str], full: set[str]) -> bool:
    """Whether each part of a name is a part of the full one or an initial, and one is whole."""
    initials = {word[0] for word in full}
    return bool(short & full) and short <= full | initials


def same_name(one: str, other: str) -> bool:
    """Whether one is the other in any order, perhaps with parts left out or as initials."""
    one_parts = set(split_words(one)) - PARTICLES
    other_parts = set(split_words(other)) - PARTICLES
    return abbreviates(one_parts, other_parts) or abbreviates(other_parts, one_parts)


def is_real_name(name: str) -> bool:
    words = split_words(name)
    return bool(words) and ANONYMOUS.isdisjoint(words)


def normalize_id(code: str) -> str:
    return "".join(split_words(code)).lstrip("0")  # a spreadsheet drops the zeros


def flag_names(mark: Mark, person: Person | None) -> None:
    names = [mark.name, person.name] if person else [mark.name]
    names = [name for name in names if is_real_name(name)]
    if not names:
        return
    for typed in mark.signed:
        if not any(typed == name or same_name(typed, name) for name in names):
            mark.flags.append(f"El cuaderno lleva otro nombre: {typed}.")


def flag_ids(marks: list[Mark], people: dict[str, Person]) -> None:
    people_by_id = defaultdict(list)
    for person in people.values():
        for code in person.number, *person.logins:
            if normalize_id(code):
                people_by_id[normalize_id(code)].append(person)
    for mark in marks:
        sender = people.get(mark.participant)
        owners = people_by_id.get(normalize_id(mark.id), [])
        if not mark.id or not sender or sender in owners:
            continue
        if owners:
            mark.flags.append(f"El identificador {mark.id} es el de {owners[0].name}.")
        elif sender.number:
            mark.flags.append(
                f"El identificador {mark.id} no es el suyo en Moodle, {sender.number}."
            )


def flag_repeated(marks: list[Mark], values: list[str], what: str) -> None:
    """Flag the marks that share a value, unless it is empty."""
    groups = defaultdict(list)
    for mark, value in zip(marks, values, strict=True):
        if value:
            groups[value].append(mark)
    for group in groups.values():
        for mark in group:
            others = [other.path for other in group if other is not mark]
            if others:
                mark.flags.append(f"{what} que {', '.join(others[:9])}.")


def comparable_text(answer: str) -> str:
    words = split_words(answer)
    return " ".join(words) if len(words) >= MIN_WORDS else ""


def flag_copies(marks: list[Mark], people: dict[str, Person]) -> None:
    for mark in marks:
        flag_names(mark, people.get(mark.participant))
    flag_ids(marks, people)
    flag_repeated(marks, [mark.id for mark in marks], "Mismo identificador")
    for key, question in marks[0].homework.questions.items():
        if question.template is not None:  # figures that code computes may honestly agree
            texts = [comparable_text(mark.replies.get(key, "")) for mark in marks]
            flag_repeated(marks, texts, f"Misma respuesta {key}")
