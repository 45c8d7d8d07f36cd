"""Each chart for a student who cannot see it: what it found, and its numbers as a table."""

from collections.abc import Callable, Iterable, Mapping
from statistics import fmean

from gru_lecture.counts import VARIANTS, recurrent_parameters
from gru_lecture.deck.comparisons import Scores, spread
from gru_lecture.deck.examples import D_h, d
from gru_lecture.deck.markdown import table
from gru_lecture.deck.spanish import listed, number, percent
from gru_lecture.experiments.agreement import findings as agreement
from gru_lecture.experiments.agreement.grammar import EXAMPLES, SHOWN
from gru_lecture.experiments.agreement.plan import DISTRACTORS
from gru_lecture.experiments.fair import findings as fair
from gru_lecture.experiments.memory import findings as memory
from gru_lecture.experiments.memory.plan import models
from gru_lecture.experiments.original import findings as original
from gru_lecture.experiments.results import Results
from gru_lecture.experiments.speed import findings as speed
from gru_lecture.experiments.tagging import findings as tagging

Chart = tuple[str, str]  # the finding, and a Markdown table


def columns(corner: str, rows: Iterable[object], values: Mapping[str, Iterable[str]]) -> str:
    return table([corner, *values], zip(rows, *values.values(), strict=True))


def means(seeds: Iterable[Iterable[float]]) -> list[float]:
    return [*map(fmean, zip(*seeds, strict=False))]


def extremes(scores: Scores, label: Callable[[str], str] = str) -> str:
    low, *_, high = (
        f"{percent(fmean(scores[name]), 1)} ({label(name)})"
        for name in sorted([*scores] * 2, key=lambda name: fmean(scores[name]))
    )
    return f"La media más alta es del {high}, y la más baja, del {low}."


def parameter_bars(_: Results) -> Chart:
    counts = {variant: recurrent_parameters(variant, d, D_h) for variant in VARIANTS}
    finding = f"Van de {number(min(counts.values()))} a {number(max(counts.values()))} parámetros."
    return finding, columns("Red", counts, {"Parámetros": map(number, counts.values())})


def validation_curves(results: Results) -> Chart:
    scores = original.original_scores(results)
    curves = {v: means(results.values("original", v, "curve")) for v in scores}
    epochs = range(1, results.settings.original.training.epochs + 1)
    shown = {v: map(percent, curve) for v, curve in curves.items()}
    return f"Tomamos la mejor época. {extremes(scores)}", columns("Época", epochs, shown)


def accuracy_against_parameters(results: Results) -> Chart:
    scores = original.original_scores(results)
    rows = ([v, number(original.parameters(results, v)), spread(scores[v])] for v in scores)
    return extremes(scores), table(["Red", "Parámetros", "Exactitud"], rows)


def fair_summary(results: Results) -> Chart:
    bayes = fair.baseline_scores(results)["naive_bayes"]
    scores = fair.chosen_scores(results) | {"naive_bayes": bayes}
    rows = ([fair.label(name), spread(values)] for name, values in scores.items())
    finding = f"{fair.bag_of_words(results)}. {extremes(scores, fair.label)}"
    return finding, table(["Modelo", "Exactitud"], rows)


def fair_comparison(results: Results) -> Chart:
    both = {r: fair.fair_scores(results, r) | fair.baseline_scores(results) for r in fair.READOUTS}
    shown = {fair.label(readout): map(spread, scores.values()) for readout, scores in both.items()}
    return fair_summary(results)[0], columns("Modelo", map(fair.label, both["last"]), shown)


def recall(results: Results) -> Chart:
    s = results.settings.memory
    rows = (
        [memory.label(m), *(memory.solved(results, runs) for runs in scores.values())]
        for m in models(s)
        if (scores := memory.recall_scores(results, m))
    )
    header = [
        f"Ejecuciones que aprenden, de {s.seeds}",
        *(f"Distractores: {T}" for T in s.distances),
    ]
    return memory.lstm_remark(results), table(header, rows)


def gradient_norms(results: Results) -> Chart:
    shown = {}
    for model in models(results.settings.memory):
        norms = memory.log_gradient(results, model)
        shown[memory.label(model)] = [number(fmean(seeds), 1) for seeds in norms[::50]]
    finding = f"A {len(norms) - 1} pasos, el logaritmo vale: {memory.final_gradients(results)}."
    return finding, columns("Pasos", range(0, len(norms), 50), shown)


def tagging_accuracy(results: Results) -> Chart:
    groups = {tagging.label(g): tagging.compared_scores(results, g) for g in tagging.GROUPS}
    shown = {g: map(spread, by.values()) for g, by in groups.items()}
    names = map(tagging.label, tagging.compared(results))
    return f"En total, {tagging.lead(results)}.", columns("Modelo", names, shown)


def speed_chart(results: Results) -> Chart:
    names = {"default": "Tal como viene", "generic": f"Sin {speed.vendor_library(results)}"}
    shown = {
        name: [f"{number(fmean(ms), 1)} ms" for ms in speed.step_times(results, kernel).values()]
        for kernel, name in names.items()
    }
    finding = f"Tal como viene PyTorch, la GRU {speed.gru_speed(results, 'default')}."
    return finding, columns("Red", results.settings.speed.variants, shown)


def who_learns(results: Results) -> str:
    found = (
        f"la {agreement.label(model)} {'no ' * (not agreement.learnt(results, model))}"
        f"aprende en {agreement.how_often(results, model)}"
        for model in agreement.compared(results)
    )
    return f"Con {results.settings.agreement.opening} complementos, {listed(found)}."


def agreement_curves(results: Results) -> Chart:
    lesson = results.settings.agreement.lesson
    shown = {
        agreement.label(m): map(percent, means(run["curve"] for run in agreement.runs(results, m)))
        for m in ("GRU", "RNN")
    }
    return who_learns(results), columns("Lotes", range(0, lesson.steps + 1, lesson.stride), shown)


def agreement_distances(results: Results) -> Chart:
    s = results.settings.agreement
    rows = (
        [agreement.label(m), *(len(agreement.learnt(results, m, D)) for D in s.distances)]
        for m in agreement.compared(results)
    )
    header = [
        f"Ejecuciones que aprenden, de {s.seeds}",
        *(f"Complementos: {D}" for D in s.distances),
    ]
    return who_learns(results), table(header, rows)


def learnt_gate(results: Results) -> Chart:
    shown = {
        f"z {paid} penalización, {name}": [
            number(z, 2) for z in means(run["z"][k] for run in agreement.runs(results, model))
        ]
        for model, paid in (("GRU", "con"), ("GRU-free", "sin"))
        for k, name in enumerate(("singular", "plural"))
    }
    return agreement.gate_takeaway(results), columns("Palabra", EXAMPLES[1].split(), shown)


def agreement_gradients(results: Results) -> Chart:
    shown = {
        f"{agreement.label(model)} {when}, log₁₀": [
            number(value, 1) for value in agreement.log_gradients(results, model, trained)
        ]
        for model in ("GRU", "RNN")
        for trained, when in ((False, "antes"), (True, "después"))
    }
    finding = f"Resultado: {agreement.gradient_story(results)}."
    return finding, columns("Palabra", SHOWN.split(), shown)


def agreement_distractors(results: Results) -> Chart:
    rows = (
        [f"{agreement.label(model)}, {side}", *map(percent, found)]
        for where, side in (("after", "tras el sujeto"), ("before", "delante"))
        for model in agreement.compared(results)
        if (found := agreement.distracted(results, model, where))
    )
    header = ["Aciertos", *(f"Distractores: {count}" for count in DISTRACTORS)]
    return agreement.distractors_takeaway(results), table(header, rows)


def describe_charts(results: Results) -> dict[str, dict[str, str]]:
    """By the name of the figure's file."""
    by_experiment: dict[str, list[Callable[..., Chart]]] = {
        "original": [parameter_bars, validation_curves, accuracy_against_parameters],
        "fair": [fair_summary, fair_comparison],
        "memory": [recall, gradient_norms],
        "tagging": [tagging_accuracy],
        "speed": [speed_chart],
        "agreement": [agreement_curves, agreement_distances, learnt_gate],
    }
    if getattr(results.sections.get("agreement"), "rule", None):
        by_experiment["agreement"] += [agreement_gradients, agreement_distractors]
    return {
        f.__name__.removesuffix("_chart").replace("_", "-"): dict(
            zip(("finding", "table"), f(results), strict=True)
        )
        for name in results.sections
        for f in by_experiment.get(name, ())
    }
