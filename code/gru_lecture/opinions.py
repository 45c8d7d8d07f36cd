"""From raw text to an accuracy, with classifier.py. The article prints the two as one program."""

# fmt: off
import random
from itertools import product

import torch
from torch.nn.utils.rnn import pad_sequence

from gru_lecture.classifier import BiGRUClassifier, train


def opinions() -> list[tuple[str, int]]:
    """Opiniones generadas: 1 es positiva y 0, negativa."""
    things = ["el libro", "el hotel", "el curso", "el café", "el viaje"]
    starts = ["", "creo que", "la verdad es que", "para mí"]
    words = {"bueno": 1, "excelente": 1, "malo": 0, "aburrido": 0}
    return [
        (f"{start} {thing} {verb} {word}", label if verb == "es" else 1 - label)
        for start, thing, verb, (word, label)
        in product(starts, things, ["es", "no es"], words.items())
    ]


def to_batch(pairs: list[tuple[str, int]], index: dict[str, int]) -> tuple:
    # El índice 0 es el relleno, y el 1, una palabra desconocida.
    rows = [
        torch.tensor([index.get(word, 1) for word in text.lower().split()])
        for text, _ in pairs
    ]
    tokens = pad_sequence(rows, batch_first=True)  # (B, T)
    lengths = torch.tensor([len(row) for row in rows])  # (B,)
    return tokens, lengths, torch.tensor([label for _, label in pairs])


if __name__ == "__main__":
    torch.manual_seed(0)
    pairs = opinions()
    random.Random(0).shuffle(pairs)
    fifth = len(pairs) // 5
    held, known = pairs[:fifth], pairs[fifth:]
    words = sorted({word for text, _ in known for word in text.lower().split()})
    index = {word: k for k, word in enumerate(words, start=2)}
    batches = [to_batch(known[k : k + 16], index) for k in range(0, len(known), 16)]
    model = BiGRUClassifier(len(index) + 2, d=16, D_h=16, classes=2)
    train(model, batches, [to_batch(held, index)], epochs=20)
