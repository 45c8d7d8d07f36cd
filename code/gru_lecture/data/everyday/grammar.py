"""Short tagged sentences, from the grammar in spanish.yml.

They agree in person, gender and number, and need not make sense.
"""

from pathlib import Path
from random import Random

from gru_lecture.data.everyday.verbs import SPANISH, conjugate, with_pronouns
from gru_lecture.data.treebank import Sentence
from gru_lecture.store.files import read_text

RULES = SPANISH["rules"]
WORDS = SPANISH["words"]
TRANSITIVE = SPANISH["transitive"].split()
INTRANSITIVE = SPANISH["intransitive"].split()
NOUNS = [SPANISH["masculine"], SPANISH["feminine"]]
ADJECTIVES = SPANISH["adjectives"].split()
# In the lists below, an item is repeated so that it is drawn more often.
DETERMINERS = [
    *["el la los las"] * 4,
    *("un una unos unas", "un una unos unas", "mi mi mis mis", "mi mi mis mis", "tu tu tus tus"),
    *("su su sus sus", "este esta estos estas", "ese esa esos esas", "otro otra otros otras"),
    *("nuestro nuestra nuestros nuestras", "mucho mucha muchos muchas"),
    *["el la los las"] * 14,
]
FINITE = {  # rule: its tag, then its verbs
    "does": ["VERB", *TRANSITIVE, *SPANISH["common"].split() * 5],
    "goes": ["VERB", *INTRANSITIVE],
    **{rule: verbs.split() for rule, verbs in SPANISH["finite"].items()},
}
PERSONS = [0, 0, 0, 1, 1, 2, 2, 2, 2, 2, 3, 4, 4]  # yo, tú, ella, nosotros, ellos
TENSES = [0, 0, 0, 0, 1, 1, 1, 2, 3, 4]  # the fields of a Verb
SHORT_COMMANDS = {"hacer": "haz", "poner": "pon", "tener": "ten", "decir": "di"}


def plural(word: str) -> str:
    if word[-1] in "aeioué":
        return word + "s"
    return word.replace("z", "c") + "es"


class Speaker:
    """Expands the rules for one sentence, whose verbs share a person."""

    def __init__(self, random: Random) -> None:
        self.pick = random.choice
        self.chance = random.random
        self.person = self.pick(PERSONS)

    def say(self, rule: str) -> Sentence:
        if rule in RULES:
            items = self.pick(RULES[rule].split("|")).split()
            return [word for item in items for word in self.expand(item)]
        if rule in WORDS:
            tag, *words = WORDS[rule].split()
            return [(self.pick(words), tag)]
        if rule in FINITE:
            tag, *verbs = FINITE[rule]
            tense = self.pick(TENSES)
            return [(conjugate(self.pick(verbs))[tense][self.person], tag)]
        verb = conjugate(self.pick(INTRANSITIVE if rule == "go" else TRANSITIVE))
        single = {
            "do": (verb.infinitive, "VERB"),
            "go": (verb.infinitive, "VERB"),
            "done": (verb.participle, "VERB"),
            "doing": (verb.gerund, "VERB"),
            "command": (verb.present[2], "VERB"),
            "would": (verb.subjunctive[1], "VERB"),
            "has": (conjugate("haber")[self.pick([0, 0, 2])][self.person], "AUX"),
            "himself": (["me", "te", "se", "nos", "se"][self.person], "PRON"),
        }
        if rule in single:
            return [single[rule]]
        return getattr(self, rule)()  # the remaining rules are the methods below

    def expand(self, item: str) -> Sentence:
        """An item is word/TAG, <rule>, or <rule?>, which may be left out."""
        if item[0] != "<":
            word, tag = item.split("/")
            return [(word, tag)]
        if item.endswith("?>") and self.chance() < 0.55:
            return []
        return self.say(item.strip("<?>"))

    def subject(self) -> Sentence:
        if self.person in (2, 4) and self.chance() < 0.7:
            return self.noun_phrase(many=self.person == 4)
        pronouns = ["yo", "tú", "él ella usted", "nosotros nosotras", "ellos ellas ustedes"]
        return [(self.pick(pronouns[self.person].split()), "PRON")]

    def adjective(self, feminine: bool | None = None, many: bool | None = None) -> Sentence:
        word = self.pick(ADJECTIVES)
        if word.endswith("o"):
            if feminine is None:
                feminine = self.chance() < 0.5
            if feminine:
                word = word[:-1] + "a"
        if many is None:
            many = self.person > 2
        return [(plural(word) if many else word, "ADJ")]

    def bare(self) -> Sentence:
        return [(self.pick(self.pick(NOUNS).split()), "NOUN")]

    def noun_phrase(self, many: bool | None = None) -> Sentence:
        feminine = self.chance() < 0.5
        if many is None:
            many = self.chance() < 0.3
        noun = self.pick(NOUNS[feminine].split())
        determiners = self.pick(DETERMINERS).split()
        pair = determiners[2:] if many else determiners[:2]
        phrase = [(pair[1] if feminine else pair[0], "DET")]
        if many and self.chance() < 0.1:
            phrase = self.say("number")
        phrase.append((plural(noun) if many else noun, "NOUN"))
        if self.chance() < 0.15:
            phrase += self.adjective(feminine, many)
        return phrase

    def named(self) -> Sentence:
        """A noun as the subject, so the verbs after it go in the third person."""
        self.person = self.pick([2, 2, 4])
        return self.noun_phrase(many=self.person == 4)

    def attach(self, verb: str) -> Sentence:
        """Join pronouns to a verb. The treebank splits them, but the widget's tokenizer cannot."""
        to_whom = self.pick(["me", "me", "te", "nos"])
        what = self.pick(["lo", "la", "los", "las"])
        pronouns = self.pick([[to_whom], [what], [to_whom, what], [self.pick(["me", "se"]), what]])
        return [(with_pronouns(verb, pronouns), "VERB")]

    def do_it(self) -> Sentence:
        return self.attach(conjugate(self.pick(TRANSITIVE)).infinitive)

    def doing_it(self) -> Sentence:
        return self.attach(conjugate(self.pick(TRANSITIVE)).gerund)

    def command_it(self) -> Sentence:
        verb = conjugate(self.pick(TRANSITIVE + ["dar", "decir"] * 5))
        return self.attach(SHORT_COMMANDS.get(verb.infinitive, verb.present[2]))


def validation_sentences() -> list[Sentence]:
    """Read validation.txt, which has one sentence on each line, as word/TAG."""
    sentences = []
    for line in read_text(Path(__file__).with_name("validation.txt")).splitlines():
        items = [item.split("/") for item in line.split()]
        sentences.append([(word, tag) for word, tag in items])
    return sentences


def bare_text(sentence: Sentence) -> str:
    return " ".join(word.lower() for word, tag in sentence if tag != "PUNCT")


def capitalize(sentence: Sentence) -> None:
    for k, (word, tag) in enumerate(sentence):
        if tag != "PUNCT":
            sentence[k] = (word.capitalize(), tag)
            return


def generate(count: int, never: set[str]) -> list[Sentence]:
    """Different sentences, none of whose `bare_text` is in `never`. Always the same ones."""
    random = Random(0)
    found: dict[str, Sentence] = {}
    while len(found) < count:
        sentence = Speaker(random).say("sentence")
        text = bare_text(sentence)
        if text in never or len(sentence) > 14:
            continue
        if random.random() < 0.85:  # people also type with no capital
            capitalize(sentence)
        found[text] = sentence
    return list(found.values())
