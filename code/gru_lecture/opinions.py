"""From raw text to a prediction. The article prints it after text.py and classifier.py."""

# fmt: off
import random
from itertools import product

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from gru_lecture.classifier import BiGRUClassifier, train
from gru_lecture.text import tokenize


def generate_opinions() -> list[tuple[str, int]]:
    """Pares de texto y clase: 1 es positiva y 0, negativa."""
    frames = ["{}.", "¡{}!", "Creo que {}.", "Para mí, {}"]
    things = ["", "el libro", "el hotel", "el curso", "el café"]
    words = {"bueno": 1, "excelente": 1, "malo": 0, "aburrido": 0}
    pairs = []
    for frame, thing, word in product(frames, things, words):
        pairs.append((frame.format(f"{thing} es {word}"), words[word]))
        pairs.append((frame.format(f"{thing} no es {word}"), 1 - words[word]))
    return pairs


def encode(text: str, index: dict[str, int]) -> Tensor:
    # El índice 0 es el relleno, y el 1, una palabra desconocida.
    return torch.tensor([index.get(word, 1) for word in tokenize(text)])


def to_batch(pairs: list[tuple[str, int]], index: dict[str, int]) -> tuple:
    rows = [encode(text, index) for text, _ in pairs]
    tokens = pad_sequence(rows, batch_first=True)  # (B, T)
    lengths = torch.tensor([len(row) for row in rows])  # (B,)
    labels = torch.tensor([label for _, label in pairs])  # (B,)
    return tokens, lengths, labels


def predict(model: BiGRUClassifier, text: str, index: dict[str, int]) -> str:
    tokens = encode(text, index)  # (T,)
    logits = model(tokens[None], torch.tensor([len(tokens)]))  # (1, classes)
    return ["negativa", "positiva"][logits.argmax()]


if __name__ == "__main__":
    torch.manual_seed(0)
    pairs = generate_opinions()
    random.Random(0).shuffle(pairs)
    fifth = len(pairs) // 5
    held_out, known = pairs[:fifth], pairs[fifth:]
    words = sorted({word for text, _ in known for word in tokenize(text)})
    index = {word: k for k, word in enumerate(words, start=2)}
    batches = [to_batch(known[k : k + 16], index) for k in range(0, len(known), 16)]
    model = BiGRUClassifier(len(index) + 2, d=16, D_h=16, classes=2)
    train(model, batches, [to_batch(held_out, index)], epochs=20)
    print(predict(model, "¡Creo que no es bueno!", index))
