"""Common Spanish verbs, conjugated."""

import re
from pathlib import Path
from typing import NamedTuple

import yaml

from gru_lecture.store.files import read_text

SPANISH = yaml.safe_load(read_text(Path(__file__).with_name("spanish.yml")))
ENDINGS = {  # present, preterite, imperfect and subjunctive
    "ar": ("o as a amos an", "é aste ó amos aron", "aba abas aba ábamos aban", "e es e emos en"),
    "er": ("o es e emos en", "í iste ió imos ieron", "ía ías ía íamos ían", "a as a amos an"),
    "ir": ("o es e imos en", "í iste ió imos ieron", "ía ías ía íamos ían", "a as a amos an"),
}
FUTURE_ENDINGS = "é ás á emos án"
CONDITIONAL_ENDINGS = "ía ías ía íamos ían"
GERUNDS = {"ir": "yendo", "decir": "diciendo", "venir": "viniendo", "traer": "trayendo"}
NUCLEUS = re.compile("[iu]?[aeo][iu]?|[iu]+")  # the vowels of one syllable


class Verb(NamedTuple):
    """Each tense lists yo, tú, ella, nosotros and ellos."""

    present: list[str]
    preterite: list[str]
    imperfect: list[str]
    future: list[str]
    conditional: list[str]
    subjunctive: list[str]
    infinitive: str
    gerund: str
    participle: str


def attach(stem: str, ending: str, kind: str) -> str:
    """An -ar verb keeps its sound before an e: busqué, pagué, empecé."""
    if kind == "ar" and ending[0] in "eé":
        stem = stem[:-1] + {"c": "qu", "g": "gu", "z": "c"}.get(stem[-1], stem[-1])
    return stem + ending


def inflect(stems: list[str], endings: str, kind: str) -> list[str]:
    """The five forms of a tense, from the stem of each person and their endings."""
    pairs = zip(stems, endings.split(), strict=True)
    return [attach(stem, ending, kind) for stem, ending in pairs]


def change_vowel(stem: str, change: str) -> str:
    """The stem when it is stressed: empez, ie -> empiez; volv, ue -> vuelv."""
    if not change:
        return stem
    vowel = "e" if change == "ie" else "o"
    return change.join(stem.rsplit(vowel, 1))


def make_gerund(infinitive: str, stem: str, kind: str, third_preterite: str) -> str:
    if kind == "ar":
        return stem + "ando"
    if third_preterite.endswith("ó"):  # it has the stem of «pidió» or «leyó»
        return third_preterite[:-1] + "endo"
    return GERUNDS.get(infinitive, stem + "iendo")


def make_participle(stem: str, kind: str) -> str:
    if kind == "ar":
        return stem + "ado"
    if stem.endswith(("a", "e", "o")):
        return stem + "ído"
    return stem + "ido"


def conjugate(entry: str) -> Verb:
    """An entry is an infinitive, perhaps with the change of its vowel: "empezar:ie"."""
    infinitive, _, change = entry.partition(":")
    stem = infinitive[:-2]
    kind = infinitive[-2:].replace("í", "i")
    stressed = change_vowel(stem, change)
    shifting = [stressed, stressed, stressed, stem, stressed]  # nosotros stresses its ending

    # Each of these is empty where the verb is regular.
    irregular = SPANISH["irregular"].get(infinitive, "|||||").split("|")
    present, preterite, imperfect, subjunctive_stem, future_stem, participle = irregular

    present_endings, preterite_endings, imperfect_endings, subjunctive_endings = ENDINGS[kind]
    preterite = preterite.split() or inflect([stem] * 5, preterite_endings, kind)
    future_stem = future_stem or infinitive
    subjunctive_stems = [subjunctive_stem] * 5 if subjunctive_stem else shifting
    return Verb(
        present=present.split() or inflect(shifting, present_endings, kind),
        preterite=preterite,
        imperfect=imperfect.split() or inflect([stem] * 5, imperfect_endings, kind),
        future=[future_stem + ending for ending in FUTURE_ENDINGS.split()],
        conditional=[future_stem + ending for ending in CONDITIONAL_ENDINGS.split()],
        subjunctive=inflect(subjunctive_stems, subjunctive_endings, kind),
        infinitive=infinitive,
        gerund=make_gerund(infinitive, stem, kind, preterite[2]),
        participle=participle or make_participle(stem, kind),
    )


def with_pronouns(verb: str, pronouns: list[str]) -> str:
    """The stress stays, so it may need writing: da, me, lo -> dámelo; decir, lo -> decirlo."""
    nuclei = list(NUCLEUS.finditer(verb))
    after = 0 if verb.endswith("r") or len(nuclei) == 1 else 1  # syllables after the stress
    if after + len(pronouns) >= 2 and "í" not in verb:
        nucleus = nuclei[-1 - after]
        strong = re.search("[aeo]", nucleus[0])
        k = nucleus.start() + strong.start() if strong else nucleus.end() - 1
        accented = "áéíóú"["aeiou".index(verb[k])]
        verb = verb[:k] + accented + verb[k + 1 :]
    return verb + "".join(pronouns)
