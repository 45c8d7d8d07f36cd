"""What the slides say about how far each cell remembers, from the stored runs."""

from statistics import fmean

from gru_lecture.deck.markdown import table, table_of_columns
from gru_lecture.deck.spanish import number, short
from gru_lecture.experiments.memory.plan import models
from gru_lecture.experiments.results import Results

TABLE_STEP = 50  # the table of gradients has a row for every so many steps


def label(model: str) -> str:
    return model.replace("-chrono", " + chrono").replace("-forget", " + sesgo")


def count_successes(results: Results, model: str) -> dict[int, int]:
    """How many seeds learn to recall the symbol, by distance."""
    settings = results.settings.memory
    counts = {}
    for distance in settings.distances:
        accuracies = results.values("memory", f"{model}-T{distance}", "accuracy")
        counts[distance] = sum(accuracy >= settings.solved for accuracy in accuracies)
    return counts


def log_gradient(results: Results, model: str) -> list[tuple[float, ...]]:
    """For each distance, each seed's log10 of the gradient's norm."""
    by_seed = results.values("memory", f"{model}-gradient", "log10_norm")
    return list(zip(*by_seed, strict=True))


def reach(results: Results, model: str) -> int:
    """The longest distance that most seeds solve; 0 if there is none."""
    half = results.settings.memory.seeds / 2
    counts = count_successes(results, model)
    return max((distance for distance, count in counts.items() if count > half), default=0)


def describe_reach(results: Results, model: str) -> str:
    distance = reach(results, model)
    tried = results.settings.memory.distances
    if distance == 0:
        return f"menos de {tried[0]}"
    if distance == tried[-1]:
        return f"{distance} o más"
    return str(distance)


def lstm_caveat(results: Results) -> str:
    settings = results.settings.memory
    if "LSTM" not in settings.cells:
        return ""
    with_bias = sum(count_successes(results, "LSTM-forget").values())
    without_bias = sum(count_successes(results, "LSTM").values())
    return (
        f"«Sesgo»: el de olvido empieza en {short(settings.forget_bias)}. "
        f"Con él, aprende en {with_bias} ejecuciones en total; sin él, en {without_bias}."
    )


def memory_headline(results: Results) -> str:
    cells = results.settings.memory.cells
    by_default = max(reach(results, cell) for cell in cells)
    with_chrono = max(reach(results, f"{cell}-chrono") for cell in cells if cell != "RNN")
    if with_chrono > by_default:
        return "Con compuertas, la memoria larga es posible, no automática"
    return "Aquí, la inicialización chrono no alarga la memoria"


def describe_recall(results: Results) -> tuple[str, str]:
    settings = results.settings.memory
    reaches = []
    rows = []
    for model in models(settings):
        reaches.append(f"{label(model)}, {describe_reach(results, model)}")
        rows.append([label(model), *count_successes(results, model).values()])
    finding = f"Hasta dónde llega cada red en la mayoría de las ejecuciones: {'; '.join(reaches)}."
    header = [f"Ejecuciones que aprenden, de {settings.seeds}"]
    header += [f"Distractores: {distance}" for distance in settings.distances]
    return finding, table(header, rows)


def describe_norms(results: Results) -> tuple[str, str]:
    means = {}  # by model and distance
    for model in models(results.settings.memory):
        means[label(model)] = [number(fmean(seeds), 1) for seeds in log_gradient(results, model)]
    farthest = len(means["GRU"]) - 1
    at_farthest = "; ".join(f"{name}, {values[-1]}" for name, values in means.items())
    finding = f"A {farthest} pasos, el logaritmo vale: {at_farthest}."
    columns = {name: values[::TABLE_STEP] for name, values in means.items()}
    return finding, table_of_columns("Pasos", range(0, farthest + 1, TABLE_STEP), columns)


CHARTS = {"recall": describe_recall, "gradient-norms": describe_norms}
