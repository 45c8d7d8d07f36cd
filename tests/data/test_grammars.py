"""The sentences that the project makes up."""

from collections import Counter
from random import Random

import pytest

from gru_lecture.data.everyday.grammar import generate
from gru_lecture.data.everyday.verbs import with_pronouns
from gru_lecture.grammar import draw_text


@pytest.mark.parametrize(
    "parts, word",
    [
        ("da me", "dame"),
        ("da me lo", "dámelo"),
        ("explica me lo", "explícamelo"),
        ("cuida la", "cuídala"),
        ("cierra lo", "ciérralo"),
        ("decir lo", "decirlo"),
        ("decir te lo", "decírtelo"),
        ("oír me lo", "oírmelo"),
        ("diciendo lo", "diciéndolo"),
    ],
)
def test_attached_pronouns_keep_the_stress(parts, word):
    verb, *pronouns = parts.split()
    assert with_pronouns(verb, pronouns) == word


def test_la_is_mostly_an_article():
    sentences = generate(3000, set())
    opening = Counter(s[0][1] for s in sentences if s[0][0] == "La")
    anywhere = Counter(tag for s in sentences for word, tag in s if word in ("la", "los", "las"))
    assert opening["DET"] > 2 * opening["PRON"] > 0
    assert anywhere["DET"] > 4 * anywhere["PRON"]


def test_an_opening_phrase_says_nothing_of_the_verb():
    random = Random(0)
    texts = [draw_text(1, 4, 0.5, random).split() for _ in range(1000)]
    opened = [words for words in texts if "," in words]
    assert len(opened) == pytest.approx(500, abs=50)
    assert all(words[words.index(",") + 1] in ("las", "los") for words in opened)
    assert sum(words[1] in ("las", "los") for words in opened) == pytest.approx(250, abs=50)
