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

PREFIX, ROUNDS, MAX_RECORD, MAX_TEXT = "gru-record ", 3, 100_000, 5_000  # limits in characters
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
        """By each parameter's kind and shape, so the layers' names and order do not matter."""
        seed, seen = self.random(), []
        for name, parameter in model.named_parameters():
            seen.append(kind := f"{name.split('.')[-1]} {list(parameter.shape)}")
            parameter.data.copy_(Draw(f"{seed} {kind} {seen.count(kind)}").tensor(*parameter.shape))
        return model.eval()


def gradient(result: Tensor, source: Tensor) -> Tensor:
    """Of a fixed mix of the result's numbers. Zero if it does not reach the source."""
    mix = torch.arange(1.0, result.numel() + 1).sin().view(result.shape)
    total = (result * mix).sum() + 0 * source.sum()
    return torch.autograd.grad(total, source, retain_graph=True)[0]


@torch.enable_grad()
def attempt(trial: Callable, answer: Any, seed: str) -> dict[str, Any]:
    """The label, shape and values of each result; or what failed."""
    draw, results = Draw(seed), []
    try:
        for _ in range(ROUNDS):
            for label, value in trial(answer, draw).items():
                value = torch.as_tensor(value).nan_to_num(1e30)  # JSON has no NaN
                values = [round(v, 6) for v in value.flatten().tolist()]
                results.append((label, list(value.shape), values))
    except Exception as error:
        if "ellipsis" in str(error).lower():
            return {"error": "Falta sustituir los ... por tu código."}
        return {"error": f"Tu código lanza un error. {type(error).__name__}: {error}"[:300]}
    if len(json.dumps(results)) > MAX_RECORD - 2_000:
        return {"error": "El resultado es demasiado grande: revisa su forma."}
    return {"results": results}


def save(key: str, message: str, **content: Any) -> None:
    """A notebook shows the HTML, and keeps the plain text too."""
    if not student:
        print("✗ Primero escribe tu nombre y tu identificador, y ejecuta esa celda.")
        return
    done[key] = "error" not in content
    data = json.dumps({"homework": ID, "key": key, "time": time.time(), **student, **content})
    shown = html.escape(f"✓ {message}" if done[key] else f"✗ {content['error']}")
    display({"text/html": shown, "text/plain": PREFIX + data}, raw=True)


def identify(name: str, student_id: str) -> None:
    code = "".join(filter(str.isalnum, str(student_id))).upper()[:100]  # 1.234-k is 1234K
    if code != student.get("id"):
        done.clear()
        recorded.clear()
    student.clear()
    if name.strip() and code:
        student.update(name=name.strip()[:100], id=code)
    save("", f"{name}, {code}. Si cambias el identificador, vuelve a ejecutar todas las celdas.")


def outcome_of(key: str, answer: Any) -> dict[str, Any]:
    return attempt(TRIALS[key], answer, f"{student.get('id')} {key}")


def record(number: int, answer: Any) -> None:
    key = str(number)
    recorded[key] = answer, (outcome := outcome_of(key, answer))
    save(key, "Respuesta registrada. Se corregirá después de la entrega.", **outcome)


def reply(question: str, text: str) -> None:
    question, text = question.strip(), text.strip()
    if text.strip(". \n") and text != QUESTIONS.get(question) and len(text) <= MAX_TEXT:
        save(question, "Respuesta registrada.", text=text)
    else:
        save(question, "", error=f"Escribe tu respuesta, de hasta {MAX_TEXT} caracteres.")


def has_changed(key: str) -> bool:
    """Records a function that was written again in a later cell. True if only its author can tell
    which result counts: the new version fails, or something that the old one uses has changed."""
    answer, before = recorded[key]
    name, shell = getattr(answer, "__name__", ""), get_ipython()
    latest = shell.user_ns.get(name) if shell else None
    # The name may have gone on to hold a number, or the answer to another exercise.
    rewritten = callable(latest) and all(latest is not other for other, _ in recorded.values())
    if (now := outcome_of(key, latest if rewritten else answer)) == before:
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
    changed = [key for key in recorded if has_changed(key)]
    if missing := ", ".join(key for key in [*TRIALS, *QUESTIONS] if not done.get(key)):
        print(f"✗ Falta: {missing}.")
    elif not changed:
        print("✓ No falta nada. Guarda el cuaderno y entrégalo.")
