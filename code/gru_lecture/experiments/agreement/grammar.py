"""Sentences up to their verb: perhaps an opening phrase, a subject, and modifiers of any number."""

from functools import reduce
from random import Random
from typing import Any

PEOPLE, PLACES = "vecino amiga tío abuela", "casa garaje patio"
NOUNS = {  # each with its article, and the nouns that make sense after it and «de»
    "llave": ("la", "puerta casa garaje auto caja"),
    "foto": ("la", f"{PLACES} auto puerta"),
    "caja": ("la", "llave foto libro"),
    "libro": ("el", PEOPLE),
    "auto": ("el", PEOPLE),
    "puerta": ("la", f"{PLACES} auto"),
    "garaje": ("el", "casa vecino tío"),
    "patio": ("el", "casa vecino abuela"),
    "casa": ("la", PEOPLE),
    "vecino": ("el", "amiga tío abuela"),
    "amiga": ("la", "vecino tío abuela"),
    "tío": ("el", "vecino amiga"),
    "abuela": ("la", "vecino amiga"),
}
OPENINGS = dict.fromkeys(PLACES.split(), "en") | dict.fromkeys(PEOPLE.split(), "según")
EXAMPLES = [f"{s} de la puerta del garaje del vecino" for s in ("la llave", "las llaves")]


def is_held_out(tokens: list[int]) -> bool:
    """One sentence in five is never trained on."""
    return reduce(lambda hashed, token: (hashed * 31 + token) % 1009, tokens, 0) % 5 == 0


def subject(noun: str, plural: int) -> str:
    article = NOUNS[noun][0]
    return f"{'las' if article == 'la' else 'los'} {noun}s" if plural else f"{article} {noun}"


def modifier(noun: str, plural: int) -> str:
    return f"de {subject(noun, plural)}".replace("de el ", "del ")


def opening(noun: str, plural: int) -> str:
    return f"{OPENINGS[noun]} {subject(noun, plural)} ,"


PHRASES = [form(noun, n) for form in (subject, modifier) for noun in NOUNS for n in (0, 1)]
WORDS = sorted({*" ".join(PHRASES).split(), *OPENINGS.values(), ","})


def encode(phrase: str) -> list[int]:
    return [WORDS.index(word) for word in phrase.split()]


def any_text(plural: int, distance: int, opening_share: float, random: Random) -> str:
    opened = random.random() < opening_share
    phrases = [opening(random.choice([*OPENINGS]), random.randrange(2))] if opened else []
    phrases.append(subject(noun := random.choice([*NOUNS]), plural))
    for _ in range(distance):
        noun = random.choice(NOUNS[noun][1].split())
        phrases.append(modifier(noun, random.randrange(2)))
    return " ".join(phrases)


def sentence(plural: int, distance: int, share: float, held_out: bool, random: Random) -> list[int]:
    while True:
        tokens = encode(any_text(plural, distance, share, random))
        if is_held_out(tokens) == held_out:
            return tokens


def export() -> dict[str, Any]:
    """For the laboratory's grammar.js. Each phrase comes in the singular and in the plural."""
    nouns = [
        {
            "subject": [encode(subject(noun, n)) for n in (0, 1)],
            "modifier": [encode(modifier(noun, n)) for n in (0, 1)],
            "next": [*map([*NOUNS].index, followers.split())],
        }
        for noun, (_, followers) in NOUNS.items()
    ]
    openings = [encode(opening(noun, n)) for noun in OPENINGS for n in (0, 1)]
    return {"words": WORDS, "nouns": nouns, "openings": openings}
