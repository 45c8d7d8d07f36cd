"""From raw text to a tag for each word. The article prints it after text.py and tagger.py."""

# fmt: off
import random
from itertools import product

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from gru_lecture.tagger import NO_TAG, BiGRUTagger, train
from gru_lecture.text import tokenize

TAGS = ["DET", "NOUN", "PRON", "VERB", "ADV", "PUNCT"]


def generate_sentences() -> list[tuple[str, str]]:
    """Pares de texto y etiquetas, una por token."""
    nouns = ["casa", "carta", "foto", "llave"]
    verbs = ["vi", "compré", "perdí", "busqué"]
    pairs = []
    for verb, adverb in product(verbs, ["ayer", "hoy", "aquí"]):
        pairs.append((f"La {verb} {adverb}.", "PRON VERB ADV PUNCT"))
        for noun in nouns:
            pairs.append((f"¡{verb} la {noun}!", "PUNCT VERB DET NOUN PUNCT"))
            text = f"La {noun}, la {verb} {adverb}."
            pairs.append((text, "DET NOUN PUNCT PRON VERB ADV PUNCT"))
    return sorted(set(pairs))


def encode(text: str, index: dict[str, int]) -> Tensor:
    # El índice 0 es el relleno, y el 1, una palabra desconocida.
    return torch.tensor([index.get(word, 1) for word in tokenize(text)])


def to_batch(pairs: list[tuple[str, str]], index: dict[str, int]) -> tuple:
    rows, tag_rows = [], []
    for text, names in pairs:
        rows.append(encode(text, index))
        tag_rows.append(torch.tensor([TAGS.index(name) for name in names.split()]))
        assert len(rows[-1]) == len(tag_rows[-1]), f"Una etiqueta por token: {text}"
    tokens = pad_sequence(rows, batch_first=True)  # (B, T)
    lengths = torch.tensor([len(row) for row in rows])  # (B,)
    tags = pad_sequence(tag_rows, batch_first=True, padding_value=NO_TAG)  # (B, T)
    return tokens, lengths, tags


def predict(model: BiGRUTagger, text: str, index: dict[str, int]) -> list:
    tokens = encode(text, index)  # (T,)
    logits = model(tokens[None], torch.tensor([len(tokens)]))  # (1, T, tags)
    names = [TAGS[k] for k in logits[0].argmax(dim=-1)]
    return list(zip(tokenize(text), names, strict=True))


if __name__ == "__main__":
    torch.manual_seed(0)
    pairs = generate_sentences()
    random.Random(0).shuffle(pairs)
    fifth = len(pairs) // 5
    held_out, known = pairs[:fifth], pairs[fifth:]
    words = sorted({word for text, _ in known for word in tokenize(text)})
    index = {word: k for k, word in enumerate(words, start=2)}
    batches = [to_batch(known[k : k + 16], index) for k in range(0, len(known), 16)]
    model = BiGRUTagger(len(index) + 2, d=16, D_h=16, tags=len(TAGS))
    train(model, batches, [to_batch(held_out, index)], epochs=20)
    print(predict(model, "La carta, ¡la perdí!", index))
