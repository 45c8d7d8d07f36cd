"""What runs in a student's notebook. It saves results in the cells' outputs, and knows no answer.

The notebook adds ID, which names the homework, its TRIALS and its QUESTIONS.
"""

import html
import json
import random
import time
from collections.abc import Callable
from typing import Any

import torch
from IPython.core.getipython import get_ipython
from IPython.display import display
from torch import Tensor, nn

# Trials run among these names, and may call `gradient`.
from gru_lecture.homework.checking import describe_error, gradient, to_result  # noqa: F401

PREFIX = "gru-record "
ROUNDS = 3
MAX_RECORD = 100_000  # characters
MAX_TEXT = 5_000

ID = ""
TRIALS: dict[str, Callable] = {}
QUESTIONS: dict[str, str | None] = {}  # what the cell of each says at first
student: dict[str, str] = {}
done: dict[str, bool] = {}
recorded: dict[str, tuple[Any, dict]] = {}  # each answer, and what it gave


class Draw:
    """Inputs that are the same on any machine: Python guarantees the sequence of `random()`."""

    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed).random

    def integer(self, low: int, high: int) -> int:
        return low + int(self.random() * (high - low + 1))

    def tensor(self, *shape: int) -> Tensor:
        values = [2 * self.random() - 1 for _ in range(torch.Size(shape).numel())]
        return torch.tensor(values).view(shape)

    def weights(self, model: nn.Module) -> nn.Module:
        """Draw each parameter by its kind and shape, whatever the layers' names and order."""
        seed = self.random()
        seen = []
        for name, parameter in model.named_parameters():
            kind = f"{name.split('.')[-1]} {list(parameter.shape)}"
            seen.append(kind)
            draw = Draw(f"{seed} {kind} {seen.count(kind)}")
            parameter.data.copy_(draw.tensor(*parameter.shape))
        return model.eval()


@torch.enable_grad()
def attempt(trial: Callable, answer: Any, seed: str) -> dict[str, Any]:
    """Run a trial on an answer. Return its "results", or the "error" that stopped it."""
    draw = Draw(seed)
    results = []
    try:
        for _ in range(ROUNDS):
            for label, value in trial(answer, draw).items():
                results.append(to_result(label, value))
    except Exception as error:
        return {"error": describe_error(error)[:300]}
    if len(json.dumps(results)) > MAX_RECORD - 2_000:
        return {"error": "El resultado es demasiado grande: revisa su forma."}
    return {"results": results}


def save(key: str, message: str, **content: Any) -> None:
    """Put a record in the cell's output. A notebook shows the HTML, and keeps the text too."""
    if not student:
        print("✗ Primero escribe tu nombre y tu identificador, y ejecuta esa celda.")
        return
    done[key] = "error" not in content
    data = json.dumps({"homework": ID, "key": key, "time": time.time(), **student, **content})
    shown = f"✓ {message}" if done[key] else f"✗ {content['error']}"
    display({"text/html": html.escape(shown), "text/plain": PREFIX + data}, raw=True)


def identify(name: str, student_id: str) -> None:
    code = "".join(filter(str.isalnum, str(student_id))).upper()[:100]  # 1.234-k is 1234K
    if code != student.get("id"):
        done.clear()
        recorded.clear()
    student.clear()
    if name.strip() and code:
        student.update(name=name.strip()[:100], id=code)
    save("", f"{name}, {code}. Si cambias el identificador, vuelve a ejecutar todas las celdas.")


def try_answer(key: str, answer: Any) -> dict[str, Any]:
    return attempt(TRIALS[key], answer, f"{student.get('id')} {key}")


def record(number: int, answer: Any) -> None:
    key = str(number)
    outcome = try_answer(key, answer)
    recorded[key] = answer, outcome
    save(key, "Respuesta registrada. Se corregirá después de la entrega.", **outcome)


def is_written(text: str, template: str | None) -> bool:
    """Whether the text is an answer, and not what its cell said at first."""
    return bool(text.strip(". \n")) and text.strip() != template


def reply(question: str, text: str) -> None:
    question = question.strip()
    text = text.strip()
    if is_written(text, QUESTIONS.get(question)) and len(text) <= MAX_TEXT:
        save(question, "Respuesta registrada.", text=text)
    else:
        save(question, "", error=f"Escribe tu respuesta, de hasta {MAX_TEXT} caracteres.")


def split_label(line: str, body: str, templates: dict[str, str | None]) -> tuple[str, str]:
    """Return the question and the answer of a text cell, given the rest of its `%%` line.

    A student may start the answer on that line. The question is empty if the line names none.
    """
    line = line.strip()
    for question in sorted(templates, key=len, reverse=True):
        rest = line.removeprefix(question)
        if rest != line and not rest[:1].isalnum():
            parts = [rest.lstrip(" \t:.)"), body.strip()]
            written = [part for part in parts if is_written(part, templates[question])]
            return question, "\n".join(written)
    return "", f"{line}\n{body}".strip()


def reply_in_cell(line: str, body: str) -> None:
    question, text = split_label(line, body, QUESTIONS)
    if question:
        reply(question, text)
    else:
        print("✗ La primera línea de la celda debe nombrar la pregunta, como al principio.")


def needs_attention(key: str) -> bool:
    """Record a function that was written again in a later cell.

    Return True if only the student can tell which result counts: the new version fails, or
    something that the old one uses has changed.
    """
    answer, before = recorded[key]
    name = getattr(answer, "__name__", "")
    shell = get_ipython()
    latest = shell.user_ns.get(name) if shell else None
    # The name may have gone on to hold a number, or the answer to another exercise.
    rewritten = callable(latest) and all(latest is not other for other, _ in recorded.values())
    now = try_answer(key, latest if rewritten else answer)
    if now == before:
        return False
    if rewritten and "error" not in now:
        save(key, f"Ejercicio {key}: queda registrada la última versión de {name}.", **now)
        return False
    print(
        f"✗ El código del ejercicio {key} ya no da el resultado que registraste. Deja la versión "
        "definitiva en la celda del ejercicio y vuelve a ejecutarla."
    )
    return True


def pending() -> None:
    changed = [key for key in recorded if needs_attention(key)]
    missing = [key for key in [*TRIALS, *QUESTIONS] if not done.get(key)]
    if missing:
        print(f"✗ Falta: {', '.join(missing)}.")
    elif not changed:
        print("✓ No falta nada. Guarda el cuaderno y entrégalo.")
