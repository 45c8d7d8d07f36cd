"""Short sentences from a small grammar, tagged as UD Spanish GSD tags them.

They agree in person, gender and number, and need not make sense.
"""

from pathlib import Path
from random import Random

from gru_lecture.data.everyday.verbs import INTRANSITIVE, TRANSITIVE, conjugate
from gru_lecture.data.treebank import Sentence
from gru_lecture.store.files import read_text

# A rule's choices are parted by bars. A choice holds word/TAG, <rule> and <rule?>, which may be
# left out. The rules that inflect are the methods of `Speaker`.
RULES = {
    "sentence": """<opening?> <clause> <tail?> ./PUNCT | <clause> ./PUNCT | <clause> <tail?> ./PUNCT
        | <clause> | ¿/PUNCT <question> ?/PUNCT | ¿/PUNCT <question> ?/PUNCT
        | <order> <please?> ./PUNCT | ¡/PUNCT <exclamation> !/PUNCT
        | <greeting> ,/PUNCT ¿/PUNCT <question> ?/PUNCT""",
    "clause": """<subject?> <not?> <predicate> | <not?> <predicate> | <adverb> <predicate>
        | <subject?> <not?> <predicate> <setting> | <predicate> <setting> | <feeling>
        | <description> | <description> | hay/VERB <bare> <place>""",
    "predicate": """<does> <object> | <does> <object> | <clitic> <does> | <clitic> <does> <setting?>
        | <to_whom> <does> <object> | <to_whom> <clitic> <does> | <goes> <setting> | <goes>
        | <clitic?> <has> <done> | <has> <done> <object> | <to_whom> <has> <done> <object>
        | <clitic?> <stands> <doing> | <stands> <doing> <object> | <modal> <do> <object>
        | <clitic> <modal> <do> | <modal> <go> <setting> | <himself> <rests> <setting>""",
    "modal": "<can> | <must> | <wants> | <needs> | <holds> que/CCONJ | <moves> a/ADP",
    "description": """<subject?> <not?> <is> <degree?> <adjective> | <subject?> <is> <noun_phrase>
        | <subject?> <not?> <stands> <degree?> <adjective> <setting?>""",
    "feeling": """<not?> <to_whom> <pleases> <object> | <to_whom> <pleases> <go> <setting?>
        | a/ADP mí/PRON me/PRON <pleases> <object> | a/ADP ti/PRON te/PRON <pleases> <go>
        | <to_whom> <pleases> mucho/ADV <object>""",
    "question": """<not?> <predicate> <setting?> | <predicate> | <asks> <goes> | <asks> <predicate>
        | <what> <to_whom?> <does> <setting?> | <what> <modal> <do> | <feeling> | <description>
        | qué/DET <bare> <does> | cuántos/DET años/NOUN <holds> | cuánto/DET tiempo/NOUN <holds>
        | cuántas/DET veces/NOUN <clitic> <does> | cómo/ADV <stands> | dónde/ADV <stands>
        | cuál/PRON es/AUX <noun_phrase> | qué/DET hora/NOUN es/AUX | quién/PRON <is>""",
    "order": """<command> <object> | <command> <object> <setting>
        | no/ADV <clitic> <would> | no/ADV <would> <object>""",
    "exclamation": "qué/PRON <adjective> | qué/DET <bare> | <clause> | <greeting> | <order>",
    "tail": """porque/SCONJ <predicate> | cuando/SCONJ <predicate> | si/SCONJ <predicate>
        | y/CCONJ <predicate> | ,/PUNCT pero/CCONJ <not?> <predicate> | para/ADP <do> <object>
        | para/ADP que/SCONJ <clitic> <would>""",
    "opening": """<greeting> ,/PUNCT | creo/VERB que/SCONJ | dices/VERB que/SCONJ | <setting>
        | pienso/VERB que/SCONJ | sé/VERB que/SCONJ | no/ADV sé/VERB si/SCONJ | sí/ADV ,/PUNCT
        | si/SCONJ <predicate> ,/PUNCT | cuando/SCONJ <predicate> ,/PUNCT""",
    "greeting": """hola/INTJ | hola/INTJ | adiós/INTJ | ay/INTJ | gracias/NOUN | perdón/NOUN
        | buenos/ADJ días/NOUN | buenas/ADJ tardes/NOUN | buenas/ADJ noches/NOUN
        | muchas/DET gracias/NOUN""",
    "please": ",/PUNCT por/ADP favor/NOUN",
    "object": """<noun_phrase> | <noun_phrase> | <noun_phrase> | <noun_phrase> | <bare> | <thing>
        | <noun_phrase> de/ADP <noun_phrase> | <bare> con/ADP <bare>""",
    "setting": """<adverb> | <adverb> | <adverb> | <place> | <place> | <place> | <time>
        | <degree> <manner> | con/ADP <someone> | conmigo/PRON | contigo/PRON""",
    "place": """<preposition> <noun_phrase> | <preposition> <noun_phrase>
        | <near> de/ADP <noun_phrase>""",
    "time": """esta/DET <part> | por/ADP la/DET <part> | todos/DET los/DET días/NOUN | el/DET <day>
        | a/ADP las/DET <number> | en/ADP casa/NOUN""",
}
WORDS = {  # rule: its tag, then its words
    "not": "ADV no no no nunca ya también siempre",
    "adverb": """ADV ayer hoy mañana anoche ahora siempre nunca aquí allí ahí bien mal tarde
        temprano mucho luego pronto todavía también después antes despacio rápido ya""",
    "degree": "ADV muy muy muy tan más bastante demasiado",
    "manner": "ADV bien mal tarde temprano despacio rápido lejos cerca",
    "near": "ADV cerca lejos después antes dentro debajo detrás",
    "asks": "ADV dónde cuándo cómo adónde",
    "what": "PRON qué qué qué quién cuál cuánto",
    "clitic": "PRON la la la lo lo los los las las me te nos",
    "to_whom": "PRON me me te te le le nos les se",
    "thing": "PRON nada algo esto eso todo",
    "someone": "PRON ella él nosotros ustedes usted ellos ellas alguien nadie",
    "preposition": "ADP en en en a a con de para por sin sobre bajo desde hasta entre",
    "number": "NUM dos tres cuatro cinco seis siete ocho nueve diez veinte",
    "part": "NOUN mañana tarde noche",
    "day": "NOUN lunes martes miércoles jueves viernes sábado domingo",
    "pleases": "VERB gusta gusta gustó gustaba gustaría encanta encantó interesa duele importa",
}
NOUNS = [  # masculine, then feminine
    """libro perro gato auto coche café pan queso vino cuento sobre amigo hermano padre hijo abuelo
    profesor trabajo teléfono cuaderno dinero regalo mensaje correo problema parque cine
    mercado tren vaso plato zapato secreto favor tiempo día año niño vecino río juego camino baño
    video partido médico chocolate helado almuerzo piano baile viaje sueño frío curso ejercicio
    error número nombre cuarto patio árbol mar sol hotel bajo traje canto""",
    """casa llave puerta mesa silla ventana carta clase tarea amiga hermana madre hija abuela mamá
    profesora película música guitarra comida cena fruta manzana leche sopa pizza playa escuela
    universidad biblioteca tienda calle ciudad foto computadora mochila camisa ropa cama cocina
    pregunta respuesta verdad idea fiesta semana mujer niña flor bicicleta pelota ayuda cuenta
    nota palabra mano cabeza suerte sed prueba novela historia estudiante""",
]
ADJECTIVES = """bueno malo nuevo viejo bonito feo caro barato alto bajo pequeño largo corto rojo
    blanco negro cansado contento enfermo ocupado listo seguro rico frío limpio sucio tranquilo
    nervioso aburrido divertido simpático favorito grande triste amable fácil difícil feliz
    interesante inteligente importante verde azul""".split()  # noqa: SIM905
DETERMINERS = [
    *["el la los las"] * 4,
    *("un una unos unas", "un una unos unas", "mi mi mis mis", "mi mi mis mis", "tu tu tus tus"),
    *("su su sus sus", "este esta estos estas", "ese esa esos esas", "otro otra otros otras"),
    *("nuestro nuestra nuestros nuestras", "mucho mucha muchos muchas"),
]
FINITE = {  # rule: its tag and its verbs
    "does": ("VERB", TRANSITIVE),
    "goes": ("VERB", INTRANSITIVE),
    "rests": ("VERB", ["levantar", "quedar", "sentar:ie", "despertar:ie", "acostar:ue", "duchar"]),
    "wants": ("VERB", ["querer:ie"]),
    "needs": ("VERB", ["necesitar", "saber", "esperar"]),
    "holds": ("VERB", ["tener"]),
    "moves": ("VERB", ["ir"]),
    "is": ("AUX", ["ser"]),
    "stands": ("AUX", ["estar"]),
    "can": ("AUX", ["poder"]),
    "must": ("AUX", ["deber"]),
}


def plural(word: str) -> str:
    return word + "s" if word[-1] in "aeioué" else word.replace("z", "c") + "es"


class Speaker:
    """Expands the rules for one sentence, whose verbs share a person."""

    rules, words, finite, determiners = RULES, WORDS, FINITE, DETERMINERS
    persons = [0, 0, 0, 1, 1, 2, 2, 3, 4]  # yo, tú, ella, nosotros, ellos

    def __init__(self, random: Random) -> None:
        self.pick, self.chance = random.choice, random.random
        self.person = self.pick(self.persons)

    def say(self, rule: str) -> Sentence:
        if rule in self.rules:
            items = self.pick(self.rules[rule].split("|")).split()
            return [word for item in items for word in self.item(item)]
        if rule in self.words:
            tag, *words = self.words[rule].split()
            return [(self.pick(words), tag)]
        if rule in self.finite:
            tag, verbs = self.finite[rule]
            tense = self.pick([0, 0, 0, 0, 1, 1, 1, 2, 3, 4])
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
        return [single[rule]] if rule in single else getattr(self, rule)()

    def item(self, item: str) -> Sentence:
        if item[0] != "<":
            word, tag = item.split("/")
            return [(word, tag)]
        return [] if item[-2] == "?" and self.chance() < 0.55 else self.say(item.strip("<?>"))

    def subject(self) -> Sentence:
        if self.person in (2, 4) and self.chance() < 0.7:
            return self.noun_phrase(many=self.person == 4)
        pronouns = ["yo", "tú", "él ella usted", "nosotros nosotras", "ellos ellas ustedes"]
        return [(self.pick(pronouns[self.person].split()), "PRON")]

    def adjective(self, feminine: bool | None = None, many: bool | None = None) -> Sentence:
        word = self.pick(ADJECTIVES)
        if word[-1] == "o" and (self.chance() < 0.5 if feminine is None else feminine):
            word = word[:-1] + "a"
        return [(plural(word) if (self.person > 2 if many is None else many) else word, "ADJ")]

    def bare(self) -> Sentence:
        return [(self.pick(self.pick(NOUNS).split()), "NOUN")]

    def noun_phrase(self, many: bool | None = None) -> Sentence:
        feminine, many = self.chance() < 0.5, self.chance() < 0.3 if many is None else many
        noun = self.pick(NOUNS[feminine].split())
        first = [(self.pick(self.determiners).split()[feminine + 2 * many], "DET")]
        first = self.say("number") if many and self.chance() < 0.1 else first
        last = self.adjective(feminine, many) if self.chance() < 0.15 else []
        return [*first, (plural(noun) if many else noun, "NOUN"), *last]


def read_tagged(path: Path) -> list[Sentence]:
    """A sentence a line, as word/TAG."""
    lines = map(str.split, read_text(path).splitlines())
    return [[(item.split("/")[0], item.split("/")[1]) for item in line] for line in lines]


def validation_sentences() -> list[Sentence]:
    return read_tagged(Path(__file__).with_name("validation.txt"))


def bare_text(sentence: Sentence) -> str:
    return " ".join(word.lower() for word, tag in sentence if tag != "PUNCT")


def generate(count: int, never: set[str], speaker: type[Speaker] = Speaker) -> list[Sentence]:
    """Different sentences, none of whose `bare_text` is in `never`. Always the same ones."""
    random, found = Random(0), dict[str, Sentence]()
    while len(found) < count:
        sentence = speaker(random).say("sentence")
        if (text := bare_text(sentence)) not in never and len(sentence) <= 14:
            first = next(k for k, (_, tag) in enumerate(sentence) if tag != "PUNCT")
            if random.random() < 0.85:  # people also type with no capital
                sentence[first] = sentence[first][0].capitalize(), sentence[first][1]
            found[text] = sentence
    return list(found.values())
