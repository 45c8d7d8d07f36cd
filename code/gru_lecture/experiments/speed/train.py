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


def read_clock(device: str) -> float:
    """The time in milliseconds, once the device has finished its work."""
    if device != "cpu":
        torch.accelerator.synchronize()
    return time.perf_counter() * 1000


def run_layer(layer: nn.RNNBase, x: Tensor) -> Tensor:
    layer.zero_grad()
    return layer(x)[0]


def vendor_library(device: str) -> str:
    """The vendor's kernels that `time_pass` can turn off here, if there are any."""
    if device == "cuda" and torch.backends.cudnn.is_available():
        return "cuDNN"
    if device == "cpu" and torch.backends.mkldnn.is_available():
        return "oneDNN"
    return ""


def time_pass(read: Reader, fused: bool, x: Tensor, device: str) -> tuple[float, float]:
    """Milliseconds forward and backward, with the vendor's kernels (oneDNN, cuDNN) on or off."""
    backend: Any = torch.backends.cudnn if device == "cuda" else torch.backends.mkldnn
    was_enabled = backend.enabled
    backend.enabled = fused
    start = read_clock(device)
    loss = read(x).sum()
    middle = read_clock(device)
    loss.backward()
    end = read_clock(device)
    backend.enabled = was_enabled
    return middle - start, end - middle


def require(settings: Settings) -> None:
    device = settings.workload.device
    if not getattr(torch, device).is_available():
        raise LectureError(
            f"experiments.yml: speed.workload.device: this PyTorch finds no {device!r} device. "
            "Use 'cpu', or install a PyTorch build for your GPU."
        )


def prepare_input(workload: Workload) -> Tensor:
    torch.set_num_threads(workload.threads)
    return torch.randn(
        workload.batch,
        workload.length,
        workload.embedding,
        device=workload.device,
        requires_grad=True,
    )


def time_cases(
    cases: Mapping[str, tuple[Reader, bool]], x: Tensor, workload: Workload
) -> dict[str, Any]:
    """Each case's median milliseconds, forward and backward."""
    order = random.Random(torch.initial_seed())
    times = defaultdict(list)
    for _ in range(WARM_UP + workload.repeats):
        for name in order.sample(list(cases), len(cases)):
            read, fused = cases[name]
            times[name].append(time_pass(read, fused, x, workload.device))
    medians = {}
    for name in cases:
        forward, backward = zip(*times[name][WARM_UP:], strict=True)
        medians[name] = [round(statistics.median(ms), 4) for ms in (forward, backward)]
    return medians


def run(variants: tuple[str, ...], workload: Workload) -> dict[str, Any]:
    x = prepare_input(workload)
    cases = {}
    for variant in variants:
        layer = recurrent(variant, workload.embedding, workload.hidden).to(workload.device)
        cases[f"{variant}-default"] = (partial(run_layer, layer), True)
        cases[f"{variant}-generic"] = (partial(run_layer, layer), False)
    gpu = torch.cuda.get_device_name() if workload.device == "cuda" else ""
    return {"gpu": gpu, "library": vendor_library(workload.device)} | time_cases(cases, x, workload)


def min_gru(workload: Workload) -> dict[str, Any]:
    """Time the minGRU's scan and its loop, which is the lesson's `unroll`, beside nn.GRU."""
    x = prepare_input(workload)
    gru = recurrent("GRU", workload.embedding, workload.hidden).to(workload.device)
    cell = MinGRUCell(workload.embedding, workload.hidden).to(workload.device)
    lengths = torch.full((workload.batch,), workload.length, device=workload.device)
    readers: dict[str, Reader] = {
        "GRU": partial(run_layer, gru),
        "loop": lambda x: unroll(cell, x, lengths)[0],
        "scan": cell.scan,
    }
    return time_cases({name: (reader, True) for name, reader in readers.items()}, x, workload)
