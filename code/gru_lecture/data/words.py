"""A word's features, as the tagger sees them. The widget's text.js computes the same."""

import re
import unicodedata
from collections import Counter

PIECES = {  # of a word in lower case; its shape is one more feature
    "word": slice(None),
    **{f"suffix{n}": slice(-n, None) for n in (4, 3, 2, 1)},
    "prefix": slice(3),
    "stem": slice(5),
}
PLAIN = str.maketrans(
    dict.fromkeys("“”„«»", '"') | dict.fromkeys("‘’", "'") | dict.fromkeys("–—", "-") | {"…": "..."}
)
SHAPES = {"Lu": "X", "Ll": "x", "Lo": "x", "Nd": "9"}  # by Unicode category

Tables = dict[str, dict[str, int]]  # feature -> value -> row; row 0 is "unknown"


def shape(word: str) -> str:
    """'Perú' -> 'Xx', '3,14' -> '9.9'."""
    pattern = ""
    for character in word:
        category = unicodedata.category(character)
        if category.startswith("S"):  # a symbol
            pattern += "$"
        else:
            pattern += SHAPES.get(category, ".")
    without_repeats = re.sub(r"(.)\1+", r"\1", pattern)
    return without_repeats[:4]


def feature(name: str, word: str) -> str:
    if name == "shape":
        return shape(word)
    plain = re.sub("[0-9]", "0", word.translate(PLAIN).lower())
    return plain[PIECES[name]]


def build_tables(words: list[str], min_count: int) -> Tables:
    """Number the values of each feature that occur at least `min_count` times."""
    uses = Counter(words)
    tables = {}
    for name in *PIECES, "shape":
        counts = Counter[str]()
        for word, count in uses.items():
            counts[feature(name, word)] += count
        kept = sorted(value for value, count in counts.items() if count >= min_count)
        tables[name] = {value: row for row, value in enumerate(kept, start=1)}
    return tables


def encode_words(words: list[str], tables: Tables) -> list[list[int]]:
    """(T, features): the row of each word in each table."""
    rows = []
    for word in words:
        rows.append([table.get(feature(name, word), 0) for name, table in tables.items()])
    return rows
