"""The everyday sentences that are generated for the tagger."""

from collections import Counter

import pytest

from gru_lecture.data.everyday.grammar import generate
from gru_lecture.data.everyday.verbs import with_pronouns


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
