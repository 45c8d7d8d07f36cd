"""Signs that a notebook is someone else's. They are for her to look into, and change no mark."""

import re
import unicodedata
from collections import defaultdict
from typing import NamedTuple

from gru_lecture.homework.marking import Mark

PARTICLES = {"de", "del", "la", "las", "los", "y"}
ANONYMOUS = {"participant", "participante"}  # all that Moodle says, if she marks blind
MIN_WORDS = 4  # two students may well both write «No lo sé»


class Person(NamedTuple):
    """What Moodle's worksheet says of a participant."""

    name: str
    number: str  # the "ID number", which not every Moodle shows
    logins: list[str]  # the user name, and the e-mail address up to its @


def words(text: str) -> list[str]:
    """Without accents, capitals or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’")
    return re.findall(r"[^\W_]+", plain)


def same_name(one: str, other: str) -> bool:
    """Whether one is the other in any order, perhaps with parts left out or as initials."""

    def within(few: set[str], many: set[str]) -> bool:
        return bool(few & many) and few <= many | {word[0] for word in many}

    a, b = (set(words(name)) - PARTICLES for name in (one, other))
    return within(a, b) or within(b, a)


def bare(code: str) -> str:
    return "".join(words(code)).lstrip("0")  # a spreadsheet drops the zeros


def flag_names(mark: Mark, person: Person | None) -> None:
    known = [mark.name, *([person.name] if person else [])]
    known = [name for name in known if words(name) and not ANONYMOUS & set(words(name))]
    for typed in mark.signed:
        if known and not any(typed == name or same_name(typed, name) for name in known):
            mark.flags.append(f"El cuaderno lleva otro nombre: {typed}.")


def flag_ids(marks: list[Mark], people: dict[str, Person]) -> None:
    owners = defaultdict(list)
    for person in people.values():
        for code in filter(None, map(bare, [person.number, *person.logins])):
            owners[code].append(person)
    for mark in marks:
        own, found = people.get(mark.participant), owners.get(bare(mark.id), [])
        if not mark.id or not own or own in found:
            continue
        if found:
            mark.flags.append(f"El identificador {mark.id} es el de {found[0].name}.")
        elif own.number:
            mark.flags.append(f"El identificador {mark.id} no es el suyo en Moodle, {own.number}.")


def flag_twins(marks: list[Mark], values: list[str], what: str) -> None:
    groups = defaultdict(list)
    for mark, value in zip(marks, values, strict=True):
        groups[value].append(mark)
    for mark, value in zip(marks, values, strict=True):
        if value and (twins := [other.path for other in groups[value] if other is not mark]):
            mark.flags.append(f"{what} que {', '.join(twins[:9])}.")


def flag_copies(marks: list[Mark], people: dict[str, Person]) -> None:
    for mark in marks:
        flag_names(mark, people.get(mark.participant))
    flag_ids(marks, people)
    flag_twins(marks, [mark.id for mark in marks], "Mismo identificador")
    for key, question in marks[0].homework.questions.items():
        if question.template is not None:  # figures that code computes may honestly agree
            answers = [words(mark.replies.get(key, "")) for mark in marks]
            texts = [" ".join(answer) * (len(answer) >= MIN_WORDS) for answer in answers]
            flag_twins(marks, texts, f"Misma respuesta {key}")
