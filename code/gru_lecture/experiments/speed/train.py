"""Forward and backward time of PyTorch's own layers, interleaved so that all share any noise."""

import random
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from gru_lecture.cells import MinGRUCell
from gru_lecture.experiments.speed.plan import Settings, Workload
from gru_lecture.models import recurrent
from gru_lecture.sequence import unroll
from gru_lecture.store.errors import LectureError

WARM_UP = 3
Reader = Callable[[Tensor], Tensor]  # (B, T, d) -> all the states


def clock(device: str) -> float:
    if device != "cpu":
        torch.accelerator.synchronize()
    return time.perf_counter() * 1000


def output(layer: nn.RNNBase, x: Tensor) -> Tensor:
    layer.zero_grad()
    return layer(x)[0]


def library(device: str) -> str:
    """The vendor's kernels that `step` can turn off here, if there are any."""
    if device == "cuda":
        return "cuDNN" * torch.backends.cudnn.is_available()
    return "oneDNN" * (device == "cpu" and torch.backends.mkldnn.is_available())


def step(read: Reader, fused: bool, x: Tensor, device: str) -> tuple[float, float]:
    """Milliseconds forward and backward, with the vendor's kernels (oneDNN, cuDNN) on or off."""
    backend: Any = torch.backends.cudnn if device == "cuda" else torch.backends.mkldnn
    before, backend.enabled = backend.enabled, fused
    start = clock(device)
    loss = read(x).sum()
    middle = clock(device)
    loss.backward()
    end = clock(device)
    backend.enabled = before
    return middle - start, end - middle


def require(s: Settings) -> None:
    device = s.workload.device
    if not getattr(torch, device).is_available():
        raise LectureError(
            f"experiments.yml: speed.workload.device: this PyTorch finds no {device!r} device. "
            "Use 'cpu', or install a PyTorch build for your GPU."
        )


def prepare(w: Workload) -> Tensor:
    torch.set_num_threads(w.threads)
    return torch.randn(w.batch, w.length, w.embedding, device=w.device, requires_grad=True)


def time_cases(cases: Mapping[str, tuple[Reader, bool]], x: Tensor, w: Workload) -> dict[str, Any]:
    """Each case's median milliseconds, forward and backward."""
    order, times = random.Random(torch.initial_seed()), defaultdict(list)
    for _ in range(WARM_UP + w.repeats):
        for name in order.sample([*cases], len(cases)):
            times[name].append(step(*cases[name], x, w.device))
    return {
        name: [round(statistics.median(ms), 4) for ms in zip(*times[name][WARM_UP:], strict=True)]
        for name in cases
    }


def run(variants: tuple[str, ...], workload: Workload) -> dict[str, Any]:
    w = workload
    x = prepare(w)
    layers = {v: recurrent(v, w.embedding, w.hidden).to(w.device) for v in variants}
    cases = {
        f"{variant}-{kernel}": (partial(output, layer), kernel == "default")
        for variant, layer in layers.items()
        for kernel in ("default", "generic")
    }
    gpu = torch.cuda.get_device_name() if w.device == "cuda" else ""
    return {"gpu": gpu, "library": library(w.device)} | time_cases(cases, x, w)


def min_gru(workload: Workload) -> dict[str, Any]:
    """Beside nn.GRU in the same run. The loop is the lesson's `unroll`, in Python."""
    w = workload
    x = prepare(w)
    gru = recurrent("GRU", w.embedding, w.hidden).to(w.device)
    cell = MinGRUCell(w.embedding, w.hidden).to(w.device)
    lengths = torch.full((w.batch,), w.length, device=w.device)
    readers: dict[str, Reader] = {
        "GRU": partial(output, gru),
        "loop": lambda x: unroll(cell, x, lengths)[0],
        "scan": cell.scan,
    }
    return time_cases({name: (reader, True) for name, reader in readers.items()}, x, w)
