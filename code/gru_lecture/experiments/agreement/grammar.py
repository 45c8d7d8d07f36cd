"""Sentences up to their verb: perhaps an opening phrase, a subject, and modifiers of any number.

Any noun fills any role equally often, so no noun betrays the subject. Most make no sense.
"""

from functools import reduce
from random import Random
from typing import Any

NOUNS = {  # each with its article
    **dict.fromkeys(["llave", "foto", "caja", "puerta", "casa", "amiga", "abuela"], "la"),
    **dict.fromkeys(["libro", "auto", "garaje", "patio", "vecino", "tío"], "el"),
}
PEOPLE = "vecino", "abuela", "amiga", "tío"
SUBJECT = 5  # the place of its noun in an example, after «en la casa , las»


def is_held_out(tokens: list[int]) -> bool:
    """One sentence in five is never trained on."""
    return reduce(lambda hashed, token: (hashed * 31 + token) % 1009, tokens, 0) % 5 == 0


def subject(noun: str, plural: int) -> str:
    article = NOUNS[noun]
    return f"{'las' if article == 'la' else 'los'} {noun}s" if plural else f"{article} {noun}"


def modifier(noun: str, plural: int) -> str:
    return f"de {subject(noun, plural)}".replace("de el ", "del ")


def opening(noun: str, plural: int) -> str:
    return f"{'según' if noun in PEOPLE else 'en'} {subject(noun, plural)} ,"


ROLES = opening, subject, modifier
WORDS = sorted(
    {w for role in ROLES for noun in NOUNS for n in (0, 1) for w in role(noun, n).split()}
)


def encode(phrase: str) -> list[int]:
    return [WORDS.index(word) for word in phrase.split()]


def any_text(plural: int, distance: int, opening_share: float, random: Random) -> str:
    def noun() -> str:
        return random.choice([*NOUNS])

    phrases = [opening(noun(), random.randrange(2))] if random.random() < opening_share else []
    phrases.append(subject(noun(), plural))
    phrases += [modifier(noun(), random.randrange(2)) for _ in range(distance)]
    return " ".join(phrases)


def example(plural: int, distance: int) -> str:
    """The lecture's sentence, with an opening phrase and so many modifiers, all singular."""
    nouns = ["puerta", "garaje", *PEOPLE * distance][:distance]
    modifiers = (modifier(noun, 0) for noun in nouns)
    return " ".join([opening("casa", 0), subject("llave", plural), *modifiers])


def sentence(plural: int, distance: int, share: float, held_out: bool, random: Random) -> list[int]:
    while True:
        tokens = encode(any_text(plural, distance, share, random))
        if is_held_out(tokens) == held_out:
            return tokens


def export(longest: int) -> dict[str, Any]:
    """For the laboratory's grammar.js. Each phrase comes in the singular and in the plural."""
    phrases = {r.__name__: [[encode(r(noun, n)) for n in (0, 1)] for noun in NOUNS] for r in ROLES}
    examples = {D: [encode(example(n, D)) for n in (0, 1)] for D in range(1, longest + 1)}
    return {"words": WORDS, "phrases": phrases, "examples": examples, "subject": SUBJECT}
