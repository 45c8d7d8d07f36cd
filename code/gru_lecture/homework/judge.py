"""What runs inside a student's kernel, after their cells."""

import random
import runpy
from collections.abc import Callable
from typing import Any

import torch


def verdict(checks_file: str, name: str, answer: Callable[[], Any], seed: int) -> str:
    """Empty if the answer passes; otherwise the reason. The seed draws the sizes and the inputs."""
    checks, draw = runpy.run_path(checks_file), random.Random(seed)
    checks["passed"].update(checks["CHECKS"])  # each exercise is marked by itself
    checks["SIZES"][:] = [tuple(draw.sample(range(2, 9), 4)) for _ in checks["SIZES"]]
    torch.manual_seed(seed)
    torch.set_default_dtype(torch.float32)  # whatever their own trials left set
    try:
        given = answer()
    except NameError as error:
        return f"Falta `{error.name}`: su celda se borró, cambió de nombre o no llegó a terminar."
    try:
        with torch.enable_grad():
            checks["CHECKS"][name](given)
    except checks["Mistake"] as mistake:
        return str(mistake) or "Incorrecto."
    except BaseException as error:
        if "ellipsis" in str(error).lower():
            return "Falta completar."
        return f"El código lanza un error. {type(error).__name__}: {error}"[:300]
    return ""
