"""Two Universal Dependencies treebanks, r2.16: sentences with their parts of speech.

Their annotations are CC BY-SA 4.0; docs/experiments.md has the credits.
"""

import io
import unicodedata
from functools import cache
from pathlib import Path

import conllu
import pooch
from conllu.exceptions import ParseException

from gru_lecture.data.folder import corpus_folder
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import MAX_DATA, read_text

HOST = "https://raw.githubusercontent.com/UniversalDependencies/"
URL = HOST + "UD_Spanish-GSD/57c045644664e5c1e169263cc4e3b95e40c078ba/"
COSER_URL = HOST + "UD_Spanish-COSER/3e0736b4557fd41af972a41ca2787fc4bc8f9a08/"
CHECKSUMS = {
    "es_gsd-ud-dev.conllu": "d5018974cb6a4adb03435f76ac4914a388f4fc763b35b6c4a6a2dc27874b0dff",
    "es_gsd-ud-test.conllu": "37612cb7cc13eab62e6f95b06504a31f252ecc56acb52a06d142bf872318b872",
    "es_coser-ud-test.conllu": "4287b55a96b6f7366aa69d8f903d60137b55486dc5c50222eb37a1c01cf327c3",
}
PARTS = dict(zip(("dev", "test", "coser"), CHECKSUMS, strict=True))
UPOS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()  # noqa: SIM905
MAX_WORDS = 500  # in a sentence

Sentence = list[tuple[str, str]]  # (word, UPOS)


def fetch(name: str) -> Path:
    """The checked file, downloaded if it is missing or damaged."""
    folder, url = ("coser", COSER_URL) if name == PARTS["coser"] else ("gsd", URL)
    file = corpus_folder() / f"ud-spanish-{folder}" / name
    try:
        return Path(pooch.retrieve(url + name, CHECKSUMS[name], name, file.parent))
    except (OSError, ValueError) as error:
        state = "truncated or altered" if file.exists() else "missing"
        raise LectureError(
            f"{file}: {state}, and no good copy could be downloaded ({type(error).__name__}). "
            f"Connect to the network, or save {url + name} there. "
            "GRU_LECTURE_DATA names the folder for corpora."
        ) from error


def to_sentence(tokens: conllu.TokenList) -> Sentence:
    """Range lines are skipped, so «del» is read as «de» and «el»."""
    words = [token for token in tokens if isinstance(token["id"], int)]
    if [word["id"] for word in words] != list(range(1, len(words) + 1)):
        raise ValueError("its words are not numbered 1, 2, 3; a blank line ends a sentence")
    if len(words) > MAX_WORDS:
        raise ValueError(f"longer than the limit of {MAX_WORDS} words")
    sentence = []
    for word in words:
        form = word.get("form", "").strip()
        tag = word.get("upos", "").strip().upper()
        if not form or tag not in UPOS:
            raise ValueError(f"{form!r} has {tag!r} in column 4; use {', '.join(UPOS)}")
        sentence.append((form, tag))
    return sentence


def read_conllu(path: Path) -> list[Sentence]:
    text = io.StringIO(unicodedata.normalize("NFC", read_text(path, MAX_DATA)))
    sentences: list[Sentence] = []
    try:
        for tokens in conllu.parse_incr(text, fields=("id", "form", "lemma", "upos")):
            sentence = to_sentence(tokens)
            if sentence:
                sentences.append(sentence)
    except ParseException as error:
        problem = f"not CoNLL-U. {error}".rstrip(".")
        raise LectureError(f"{path}: sentence {len(sentences) + 1}: {problem}.") from error
    except ValueError as error:
        raise LectureError(f"{path}: sentence {len(sentences) + 1}: {error}.") from error
    return sentences


@cache
def load_sentences(part: str) -> list[Sentence]:
    """GSD's "dev" or "test" file, or the only file of "coser"."""
    return read_conllu(fetch(PARTS[part]))
