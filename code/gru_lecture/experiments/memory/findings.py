"""Its stored runs as scores, one a seed, and as the sentences that follow from them."""

from statistics import fmean

from gru_lecture.deck.markdown import columns, table
from gru_lecture.deck.spanish import number, short
from gru_lecture.experiments.memory.plan import models
from gru_lecture.experiments.results import Results


def label(model: str) -> str:
    return model.replace("-chrono", " + chrono").replace("-forget", " + sesgo")


def recall_scores(results: Results, model: str) -> dict[int, list[float]]:
    distances = results.settings.memory.distances
    return {T: results.values("memory", f"{model}-T{T}", "accuracy") for T in distances}


def solved(results: Results, accuracies: list[float]) -> int:
    return sum(accuracy >= results.settings.memory.solved for accuracy in accuracies)


def log_gradient(results: Results, model: str) -> list[tuple[float, ...]]:
    """For each distance, each seed's log10 of the gradient's norm."""
    return list(zip(*results.values("memory", f"{model}-gradient", "log10_norm"), strict=True))


def reach(results: Results, model: str) -> int:
    """The longest distance that most seeds solve; 0 if there is none."""
    scores = recall_scores(results, model).items()
    return max((T for T, runs in scores if 2 * solved(results, runs) > len(runs)), default=0)


def reach_text(results: Results, model: str) -> str:
    T, distances = reach(results, model), results.settings.memory.distances
    if T == 0:
        return f"menos de {distances[0]}"
    return f"{T} o más" if distances[-1] == T else str(T)


def final_gradients(results: Results) -> str:
    last = {m: fmean(log_gradient(results, m)[-1]) for m in models(results.settings.memory)}
    return "; ".join(f"{label(m)}, {number(value, 1)}" for m, value in last.items())


def lstm_caveat(results: Results) -> str:
    if "LSTM" not in results.settings.memory.cells:
        return ""
    helped, plain = (
        sum(solved(results, runs) for runs in recall_scores(results, model).values())
        for model in ("LSTM-forget", "LSTM")
    )
    bias = short(results.settings.memory.forget_bias)
    effect = f"aprende en {helped} ejecuciones en total; sin él, en {plain}"
    return f"«Sesgo»: el de olvido empieza en {bias}. Con él, {effect}."


def reaches(results: Results) -> str:
    found = (f"{label(m)}, {reach_text(results, m)}" for m in models(results.settings.memory))
    return f"Hasta dónde llega cada red en la mayoría de las ejecuciones: {'; '.join(found)}."


def memory_headline(results: Results) -> str:
    cells = results.settings.memory.cells
    plain = max(reach(results, cell) for cell in cells)
    if max(reach(results, f"{cell}-chrono") for cell in cells if cell != "RNN") > plain:
        return "Con compuertas, la memoria larga es posible, no automática"
    return "Aquí, la inicialización chrono no alarga la memoria"


def recall_chart(results: Results) -> tuple[str, str]:
    s = results.settings.memory
    scores = {label(m): recall_scores(results, m).values() for m in models(s)}
    rows = ([name, *(solved(results, runs) for runs in by)] for name, by in scores.items())
    corner = f"Ejecuciones que aprenden, de {s.seeds}"
    return reaches(results), table([corner, *(f"Distractores: {T}" for T in s.distances)], rows)


def norms_chart(results: Results) -> tuple[str, str]:
    norms = {label(m): log_gradient(results, m) for m in models(results.settings.memory)}
    shown = {name: [number(fmean(seeds), 1) for seeds in by[::50]] for name, by in norms.items()}
    last = len(norms["GRU"]) - 1
    finding = f"A {last} pasos, el logaritmo vale: {final_gradients(results)}."
    return finding, columns("Pasos", range(0, last + 1, 50), shown)


CHARTS = {"recall": recall_chart, "gradient-norms": norms_chart}
