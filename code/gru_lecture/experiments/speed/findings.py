"""Its stored runs as scores, one a seed, and as the sentences that follow from them."""

from statistics import fmean

from gru_lecture.deck.comparisons import Scores
from gru_lecture.deck.markdown import columns
from gru_lecture.deck.spanish import number, percent
from gru_lecture.deck.stats import compare
from gru_lecture.experiments.results import Results


def step_times(results: Results, kernel: str) -> Scores:
    """Milliseconds of the forward and backward passes together."""
    return {
        v: [sum(both) for both in results.values("speed", "times", f"{v}-{kernel}")]
        for v in results.settings.speed.variants
    }


def milliseconds(results: Results, variant: str) -> str:
    return f"{number(fmean(step_times(results, 'default')[variant]))} ms"


def library(results: Results) -> str:
    """The vendor's kernels that ran, if any. A run that does not say is judged by its device."""
    usual = {"cpu": "oneDNN", "cuda": "cuDNN", "mps": ""}[results.settings.speed.workload.device]
    return results.first("speed", "times").get("library", usual)


def without_library(results: Results) -> str:
    if name := library(results):
        return f"Sin las rutinas optimizadas de {name}, **{gru_speed(results, 'generic')}**."
    return "Aquí no había rutinas optimizadas que desactivar, así que medimos dos veces lo mismo."


def min_gru_times(results: Results) -> str:
    gru, loop, scan = (
        number(fmean(map(sum, results.values("speed", "min-gru", name))))
        for name in ("GRU", "loop", "scan")
    )
    return f"`nn.GRU` tarda {gru} ms por lote; la minGRU, {loop} paso a paso y {scan} con el *scan*"


def gru_speed(results: Results, kernel: str) -> str:
    """A seed times both cells in turn, under the same noise, so its ratio is what varies least."""
    times = step_times(results, kernel)
    ratios = [gru / lstm for gru, lstm in zip(times["GRU"], times["LSTM"], strict=True)]
    ratio = fmean(times["GRU"]) / fmean(times["LSTM"])  # of the means that the plot shows
    return {
        1: f"tarda {number(ratio, 1)} veces lo que la LSTM",
        0: "tarda más o menos lo mismo que la LSTM",
        -1: f"tarda un {percent(1 - ratio)} menos que la LSTM",
    }[compare(ratios, [1])]


def hardware(results: Results) -> str:
    run, threads = results.runs("speed", "times")[0], results.settings.speed.workload.threads
    cpu = f"{run.environment['cpu']}, {threads} {'hilo' if threads == 1 else 'hilos'}"
    device = {"cpu": cpu, "cuda": run.metrics["gpu"], "mps": "GPU de Apple"}
    return f"{device[results.settings.speed.workload.device]}, PyTorch {run.environment['torch']}"


def speed_chart(results: Results) -> tuple[str, str]:
    names = {"default": "Tal como viene", "generic": f"Sin {library(results) or 'cambios'}"}
    shown = {
        name: [f"{number(fmean(ms), 1)} ms" for ms in step_times(results, kernel).values()]
        for kernel, name in names.items()
    }
    finding = f"Tal como viene PyTorch, la GRU {gru_speed(results, 'default')}."
    return finding, columns("Red", results.settings.speed.variants, shown)


CHARTS = {"speed": speed_chart}
