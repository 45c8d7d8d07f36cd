"""Sentences up to their verb: perhaps an opening phrase, a subject, and modifiers of any number."""

from dataclasses import dataclass
from functools import cached_property, reduce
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


def is_held_out(tokens: list[int]) -> bool:
    """One sentence in five is never trained on."""
    return reduce(lambda hashed, token: (hashed * 31 + token) % 1009, tokens, 0) % 5 == 0


@dataclass
class Grammar:
    nouns: dict[str, tuple[str, str]]
    openings: dict[str, str]  # a noun, and the preposition with which it opens a sentence

    def subject(self, noun: str, plural: int) -> str:
        article = self.nouns[noun][0]
        return f"{'las' if article == 'la' else 'los'} {noun}s" if plural else f"{article} {noun}"

    def modifier(self, noun: str, plural: int) -> str:
        return f"de {self.subject(noun, plural)}".replace("de el ", "del ")

    def opening(self, noun: str, plural: int) -> str:
        return f"{self.openings[noun]} {self.subject(noun, plural)}"

    @cached_property
    def words(self) -> list[str]:
        forms = self.subject, self.modifier
        phrases = [form(noun, n) for form in forms for noun in self.nouns for n in (0, 1)]
        phrases += [f"{preposition} ," for preposition in self.openings.values()]
        return sorted(set(" ".join(phrases).split()))

    def encode(self, phrase: str) -> list[int]:
        return [self.words.index(word) for word in phrase.split()]

    def chain(self, noun: str, numbers: list[int], random: Random) -> list[str]:
        """Modifiers that make sense after this noun. `numbers` says whether each is plural."""
        phrases = []
        for number in numbers:
            noun = random.choice(self.nouns[noun][1].split())
            phrases.append(self.modifier(noun, number))
        return phrases

    def text(self, plural: int, before: list[int], after: list[int], random: Random) -> str:
        """The numbers of the nouns before the subject, and of those after it."""
        noun = random.choice([*self.nouns])
        phrases = [self.subject(noun, plural), *self.chain(noun, after, random)]
        if before:
            first = random.choice([*self.openings])
            opening = [self.opening(first, before[0]), *self.chain(first, before[1:], random)]
            phrases = [*opening, ",", *phrases]
        return " ".join(phrases)

    def any_text(self, plural: int, distance: int, opening_share: float, random: Random) -> str:
        before = [random.randrange(2)] if random.random() < opening_share else []
        return self.text(plural, before, [random.randrange(2) for _ in range(distance)], random)

    def sentence(
        self, plural: int, distance: int, opening_share: float, held_out: bool, random: Random
    ) -> list[int]:
        while True:
            tokens = self.encode(self.any_text(plural, distance, opening_share, random))
            if is_held_out(tokens) == held_out:
                return tokens

    def export(self) -> dict[str, Any]:
        """For the laboratory's grammar.js. Each phrase comes in the singular and in the plural."""
        names = [*self.nouns]
        nouns = [
            {
                "name": noun,
                "subject": [self.encode(self.subject(noun, n)) for n in (0, 1)],
                "modifier": [self.encode(self.modifier(noun, n)) for n in (0, 1)],
                "next": [*map(names.index, followers.split())],
            }
            for noun, (_, followers) in self.nouns.items()
        ]
        phrases = (self.opening(noun, n) for noun in self.openings for n in (0, 1))
        openings = [self.encode(f"{phrase} ,") for phrase in phrases]
        return {"words": self.words, "nouns": nouns, "openings": openings}


class SubjectFirst(Grammar):
    """For settings with no `rule`: the subject opens the sentence, and any noun follows any."""

    def any_text(self, plural: int, distance: int, opening_share: float, random: Random) -> str:
        drawn = [(random.choice((0, 1)), random.choice([*self.nouns])) for _ in range(distance)]
        modifiers = [self.modifier(noun, number) for number, noun in drawn]
        return " ".join([self.subject(random.choice([*self.nouns]), plural), *modifiers])


FEMININE, MASCULINE = "llave puerta casa foto caja mesa", "garaje vecino libro auto patio cuarto"
ANY = f"{FEMININE} {MASCULINE}"
ARTICLES = dict.fromkeys(FEMININE.split(), "la") | dict.fromkeys(MASCULINE.split(), "el")
SUBJECT_FIRST = SubjectFirst({noun: (article, ANY) for noun, article in ARTICLES.items()}, {})
WITH_OPENINGS = Grammar(NOUNS, OPENINGS)
EXAMPLES = [
    f"{subject} de la puerta del garaje del vecino" for subject in ("la llave", "las llaves")
]
SHOWN = f"en la casa , {EXAMPLES[1]} de la abuela"  # its gradient is drawn
WALKED = "las llaves de la puerta del garaje"  # goes through the cell, word by word
