"""The lecture's example sentence, and the grammar as the laboratory's widget receives it."""

from typing import Any

from gru_lecture.grammar import (
    NOUNS,
    PEOPLE,
    WORDS,
    encode_phrase,
    modifier_phrase,
    opening_phrase,
    subject_phrase,
)

SUBJECT = 5  # the position of the subject's noun in the example, after «en la casa , las»
ROLES = {"opening": opening_phrase, "subject": subject_phrase, "modifier": modifier_phrase}


def example(plural: int, distance: int) -> str:
    """The lecture's sentence, with an opening phrase and `distance` singular modifiers."""
    nouns = ["puerta", "garaje"] + PEOPLE * distance
    phrases = [opening_phrase("casa", 0), subject_phrase("llave", plural)]
    phrases += [modifier_phrase(noun, 0) for noun in nouns[:distance]]
    return " ".join(phrases)


def export(longest: int) -> dict[str, Any]:
    """The data for the widget's grammar.js. Each phrase comes in the singular and in the plural."""
    phrases = {}
    for role, phrase in ROLES.items():
        phrases[role] = [
            [encode_phrase(phrase(noun, 0)), encode_phrase(phrase(noun, 1))] for noun in NOUNS
        ]
    examples = {
        distance: [encode_phrase(example(0, distance)), encode_phrase(example(1, distance))]
        for distance in range(1, longest + 1)
    }
    return {"words": WORDS, "phrases": phrases, "examples": examples, "subject": SUBJECT}
