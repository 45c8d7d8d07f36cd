"""Small made-up corpora, in the formats of the real ones."""

import codecs
import pickle
import random

import numpy as np
from sklearn.utils import Bunch

from gru_lecture.experiments.classification import NEWSGROUPS


def treebank(seed, sentences=40):
    """CoNLL-U text, with ambiguous words and some that occur once."""
    draw = random.Random(seed)
    text = ""
    for _ in range(sentences):
        noun = draw.choice(["casa", "puerta", "sala", f"Lugar{draw.randrange(10**6)}"])
        words = [("La", "DET"), (noun, "NOUN")] if draw.random() < 0.6 else [("La", "PRON")]
        words += [(draw.choice(["abre", "cerró", "mira"]), "VERB")]
        words += [("hoy", "ADV")] * draw.randrange(3) + [(".", "PUNCT")]
        for k, (word, tag) in enumerate(words, start=1):
            text += f"{k}\t{word}\t_\t{tag}" + "\t_" * 6 + "\n"
        text += "\n"
    return text


def write_newsgroups(folder):
    """scikit-learn's cache, with the headers, quotes and signatures that loaders strip."""
    draw = random.Random(0)

    def words(group, n):
        return " ".join(draw.choice([f"w{draw.randrange(30)}", f"Topic{group},"]) for _ in range(n))

    def part(posts):
        groups = [k % len(NEWSGROUPS) for k in range(posts * len(NEWSGROUPS))]
        texts = [
            f"From: {words(g, 2)}\n\n> {words(g, 3)}\n{words(g, draw.randint(2, 14))}\n--\nsign{g}"
            for g in groups
        ]
        return Bunch(
            data=texts, target=np.array(groups), filenames=np.array(texts), target_names=NEWSGROUPS
        )

    file = folder / "scikit_learn_data" / "20news-bydate_py3.pkz"
    file.parent.mkdir(parents=True)
    corpus = {"train": part(20), "test": part(10)}
    file.write_bytes(codecs.encode(pickle.dumps(corpus), "zlib"))
    return file
