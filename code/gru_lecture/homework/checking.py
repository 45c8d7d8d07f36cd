"""Compare what a student's code gives with what the solution and its typical mistakes give.

The practice's checks and the homework's marking both use this. Both notebooks carry a copy of it,
so it imports only torch, and its messages are for students.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import torch
from torch import Tensor

Result = tuple[str, list[int], list[float]]  # a label such as «el estado», a shape and the values
UNFINISHED = "Falta sustituir los ... por tu código."


def to_result(label: str, value: Any) -> Result:
    tensor = torch.as_tensor(value).detach().nan_to_num(1e30)  # JSON has no NaN
    return label, list(tensor.shape), [round(number, 6) for number in tensor.flatten().tolist()]


def gradient(result: Tensor, source: Tensor) -> Tensor:
    """Return the gradient of a fixed mix of the result's numbers. A `detach` makes it zero."""
    mix = torch.arange(1.0, result.numel() + 1).sin().view(result.shape)
    total = (result * mix).sum() + 0 * source.sum()
    return torch.autograd.grad(total, source, retain_graph=True)[0]


def describe_error(error: Exception) -> str:
    if "ellipsis" in str(error).lower():
        return UNFINISHED
    return f"Tu código lanza un error. {type(error).__name__}: {error}"


def find_difference(
    given: Sequence[Result], right: Sequence[Result], absolute: float, relative: float = 0.0
) -> str:
    """Say which result differs, or nothing. Whole numbers get no relative tolerance."""
    if len(given) != len(right):
        return "Faltan resultados: vuelve a ejecutar la celda."
    for (_, given_shape, given_values), (label, shape, values) in zip(given, right, strict=True):
        if given_shape != shape or len(given_values) != len(values):
            return (
                f"Revisa {label}: su forma es {tuple(given_shape[:9])} "
                f"y debería ser {tuple(shape)}."
            )
        for given_value, value in zip(given_values, values, strict=True):
            share = relative if isinstance(value, float) else 0.0
            if not math.isclose(given_value, value, rel_tol=share, abs_tol=absolute):
                return f"Revisa {label}: no tiene los valores esperados."
    return ""


def diagnose(
    given: Sequence[Result],
    right: Sequence[Result],
    mistakes: Iterable[tuple[str, Sequence[Result]]],
    absolute: float,
    relative: float = 0.0,
    hint: str = "",
) -> str:
    """Say what is wrong, or nothing. Each mistake is an explanation and the results that it gives.

    The hint is for a wrong answer that none of the mistakes explains.
    """
    difference = find_difference(given, right, absolute, relative)
    if not difference:
        return ""
    for explanation, results in mistakes:
        if not find_difference(given, results, absolute, relative):
            return explanation
    return f"{difference} {hint}".strip()
