"""The laboratory's sentences, which stop just before their verb. Needs no torch.

A sentence has perhaps an opening phrase, then the subject, then some modifiers:
«en la casa , las llaves de la puerta del garaje». Any noun fills any role equally often, so no
noun gives the subject away. Most of the sentences make no sense.
"""

from random import Random

FEMININE = ["llave", "foto", "caja", "puerta", "casa", "amiga", "abuela"]
MASCULINE = ["libro", "auto", "garaje", "patio", "vecino", "tío"]
NOUNS = FEMININE + MASCULINE
PEOPLE = ["vecino", "abuela", "amiga", "tío"]


def subject_phrase(noun: str, plural: int) -> str:
    """«la llave», or «las llaves» if plural is 1."""
    if noun in FEMININE:
        return f"las {noun}s" if plural else f"la {noun}"
    return f"los {noun}s" if plural else f"el {noun}"


def modifier_phrase(noun: str, plural: int) -> str:
    """«de la puerta», «del garaje»."""
    return f"de {subject_phrase(noun, plural)}".replace("de el ", "del ")


def opening_phrase(noun: str, plural: int) -> str:
    """«en la casa ,», «según el vecino ,»."""
    preposition = "según" if noun in PEOPLE else "en"
    return f"{preposition} {subject_phrase(noun, plural)} ,"


def list_words() -> list[str]:
    words = set()
    for phrase in opening_phrase, subject_phrase, modifier_phrase:
        for noun in NOUNS:
            words.update(phrase(noun, 0).split())
            words.update(phrase(noun, 1).split())
    return sorted(words)


WORDS = list_words()


def encode_phrase(phrase: str) -> list[int]:
    return [WORDS.index(word) for word in phrase.split()]


def is_held_out(tokens: list[int]) -> bool:
    """Whether a sentence is kept for testing. One in five is, by a hash of its words."""
    hashed = 0
    for token in tokens:
        hashed = (hashed * 31 + token) % 1009
    return hashed % 5 == 0


def draw_text(plural: int, distance: int, opening_share: float, random: Random) -> str:
    """A sentence with `distance` modifiers, each of which is singular or plural at random."""
    phrases = []
    if random.random() < opening_share:
        phrases.append(opening_phrase(random.choice(NOUNS), random.randrange(2)))
    phrases.append(subject_phrase(random.choice(NOUNS), plural))
    for _ in range(distance):
        phrases.append(modifier_phrase(random.choice(NOUNS), random.randrange(2)))
    return " ".join(phrases)


def draw_tokens(
    plural: int, distance: int, opening_share: float, held_out: bool, random: Random
) -> list[int]:
    """The tokens of a sentence for testing if `held_out`, and otherwise of one for training."""
    while True:
        tokens = encode_phrase(draw_text(plural, distance, opening_share, random))
        if is_held_out(tokens) == held_out:
            return tokens
