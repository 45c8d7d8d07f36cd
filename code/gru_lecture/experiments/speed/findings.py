"""What the slides say about the cells' speed, from the stored runs."""

from statistics import fmean

from gru_lecture.deck.comparisons import Scores
from gru_lecture.deck.markdown import table_of_columns
from gru_lecture.deck.spanish import number, percent
from gru_lecture.deck.stats import compare
from gru_lecture.experiments.results import Results

USUAL_LIBRARIES = {"cpu": "oneDNN", "cuda": "cuDNN", "mps": ""}


def total_times(results: Results, run: str, metric: str) -> list[float]:
    """Each seed's milliseconds for the forward and backward passes together."""
    return [sum(passes) for passes in results.values("speed", run, metric)]


def step_times(results: Results, kernel: str) -> Scores:
    """`kernel` is "default", or "generic" for PyTorch without its optimised library."""
    variants = results.settings.speed.variants
    return {name: total_times(results, "times", f"{name}-{kernel}") for name in variants}


def library(results: Results) -> str:
    """The optimised library that ran, if any. A run that does not say is judged by its device."""
    usual = USUAL_LIBRARIES[results.settings.speed.workload.device]
    return results.first("speed", "times").get("library", usual)


def without_library(results: Results) -> str:
    name = library(results)
    if name:
        return f"Sin las rutinas optimizadas de {name}, **{gru_speed(results, 'generic')}**."
    return "Aquí no había rutinas optimizadas que desactivar, así que medimos dos veces lo mismo."


def min_gru_times(results: Results) -> str:
    gru = number(fmean(total_times(results, "min-gru", "GRU")))
    loop = number(fmean(total_times(results, "min-gru", "loop")))
    scan = number(fmean(total_times(results, "min-gru", "scan")))
    return f"`nn.GRU` tarda {gru} ms por lote; la minGRU, {loop} paso a paso y {scan} con el *scan*"


def gru_speed(results: Results, kernel: str) -> str:
    """Say how the GRU's time compares with the LSTM's."""
    times = step_times(results, kernel)
    # A seed times both cells in turn, under the same noise, so its ratio is what varies least.
    ratios = [gru / lstm for gru, lstm in zip(times["GRU"], times["LSTM"], strict=True)]
    ratio_of_means = fmean(times["GRU"]) / fmean(times["LSTM"])  # the means that the plot shows
    wordings = {
        1: f"tarda {number(ratio_of_means, 1)} veces lo que la LSTM",
        0: "tarda más o menos lo mismo que la LSTM",
        -1: f"tarda un {percent(1 - ratio_of_means)} menos que la LSTM",
    }
    return wordings[compare(ratios, [1])]


def hardware(results: Results) -> str:
    run = results.runs("speed", "times")[0]
    workload = results.settings.speed.workload
    threads = "1 hilo" if workload.threads == 1 else f"{workload.threads} hilos"
    devices = {
        "cpu": f"{run.environment['cpu']}, {threads}",
        "cuda": run.metrics["gpu"],
        "mps": "GPU de Apple",
    }
    return f"{devices[workload.device]}, PyTorch {run.environment['torch']}"


def describe_speed(results: Results) -> tuple[str, str]:
    titles = {"default": "Tal como viene", "generic": f"Sin {library(results) or 'cambios'}"}
    columns = {}
    for kernel, title in titles.items():
        times = step_times(results, kernel).values()
        columns[title] = [f"{number(fmean(seeds), 1)} ms" for seeds in times]
    finding = f"Tal como viene PyTorch, la GRU {gru_speed(results, 'default')}."
    return finding, table_of_columns("Red", results.settings.speed.variants, columns)


CHARTS = {"speed": describe_speed}
