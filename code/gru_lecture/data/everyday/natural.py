"""The grammar in proportions nearer to real text, and with pronouns attached to the verb.

In real text «la» is nearly always an article. A grammar that makes it a pronoun half the time
misleads a forward tagger, and so flatters a bidirectional one.
"""

import re

from gru_lecture.data.everyday.grammar import DETERMINERS, FINITE, RULES, WORDS, Speaker
from gru_lecture.data.everyday.verbs import TRANSITIVE, conjugate
from gru_lecture.data.treebank import Sentence

NATURAL_RULES = {
    "clause": """<subject> <not?> <predicate> | <subject> <predicate> <setting> | <predicate>
        | <subject?> <not?> <predicate> <setting> | <adverb> <subject?> <predicate> | <feeling>
        | <predicate> <setting> | <description> | <description> | <subject> <is> <adjective>
        | <clitic> <does> <setting> | <clitic> <does> <setting?> | hay/VERB <bare> <place>
        | <named> <predicate> | <named> <predicate> <setting> | <named> <is> <adjective>
        | <named> <not?> <predicate> | <named> <stands> <setting>""",
    "predicate": """<does> <object> | <does> <object> | <does> <object> | <does> <object>
        | <clitic> <does> | <to_whom> <does> <object> | <to_whom> <clitic> <does> | <goes> <setting>
        | <goes> | <clitic?> <has> <done> | <has> <done> <object> | <to_whom> <has> <done> <object>
        | <stands> <doing> <object> | <stands> <doing_it> | <modal> <do> <object> | <modal> <do_it>
        | <modal> <go> <setting> | <himself> <rests> <setting>""",
    "order": """<command> <object> | <command> <object> <setting> | <command_it> <setting?>
        | <command_it> <setting?> | <command_it> <object> | no/ADV <clitic> <would>
        | no/ADV <would> <object>""",
    "tail": """porque/SCONJ <joined> | cuando/SCONJ <joined> | si/SCONJ <joined> | y/CCONJ <joined>
        | ,/PUNCT pero/CCONJ <joined> | para/ADP <do> <object> | para/ADP <do_it>
        | para/ADP que/SCONJ <to_whom> <would> <object> | y/CCONJ <noun_phrase>""",
    "joined": "<subject> <not?> <predicate> | <named> <predicate> | <not?> <predicate>",
}
COMMON = ["ver", "ver", "hacer", "tener", "decir", "dar", "querer:ie", "conocer", "poner"]
SHORT_COMMANDS = {"hacer": "haz", "poner": "pon", "tener": "ten", "decir": "di"}
NUCLEUS = re.compile("[iu]?[aeo][iu]?|[iu]+")  # the vowels of one syllable


def with_pronouns(verb: str, pronouns: list[str]) -> str:
    """The stress stays, so it may need writing: da, me, lo -> dámelo; decir, lo -> decirlo."""
    nuclei = list(NUCLEUS.finditer(verb))
    after = 0 if verb.endswith("r") or len(nuclei) == 1 else 1  # syllables after the stress
    if after + len(pronouns) >= 2 and "í" not in verb:
        nucleus = nuclei[-1 - after]
        strong = re.search("[aeo]", nucleus[0])
        k = nucleus.start() + strong.start() if strong else nucleus.end() - 1
        verb = verb[:k] + "áéíóú"["aeiou".index(verb[k])] + verb[k + 1 :]
    return verb + "".join(pronouns)


class NaturalSpeaker(Speaker):
    rules = RULES | NATURAL_RULES
    words = WORDS | {"clitic": "PRON lo lo lo la la los las me me te nos"}
    finite = FINITE | {"does": ("VERB", TRANSITIVE + 5 * COMMON)}
    persons = [0, 0, 0, 1, 1, 2, 2, 2, 2, 2, 3, 4, 4]
    determiners = DETERMINERS + ["el la los las"] * 14

    def named(self) -> Sentence:
        """A noun as the subject, so the verbs after it go in the third person."""
        self.person = self.pick([2, 2, 4])
        return self.noun_phrase(many=self.person == 4)

    def attach(self, verb: str) -> Sentence:
        """One word, as it is typed. The treebank splits it, but the tagger's tokenizer cannot."""
        to_whom, what = self.pick(["me", "me", "te", "nos"]), self.pick(["lo", "la", "los", "las"])
        pronouns = self.pick([[to_whom], [what], [to_whom, what], [self.pick(["me", "se"]), what]])
        return [(with_pronouns(verb, pronouns), "VERB")]

    def do_it(self) -> Sentence:
        return self.attach(conjugate(self.pick(TRANSITIVE)).infinitive)

    def doing_it(self) -> Sentence:
        return self.attach(conjugate(self.pick(TRANSITIVE)).gerund)

    def command_it(self) -> Sentence:
        verb = conjugate(self.pick(TRANSITIVE + ["dar", "decir"] * 5))
        return self.attach(SHORT_COMMANDS.get(verb.infinitive, verb.present[2]))
