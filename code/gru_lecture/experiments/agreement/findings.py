"""Its stored runs as counts of seeds, the sentences that follow, and what the widgets need."""

from statistics import fmean, median
from typing import Any

from gru_lecture.deck.spanish import listed, number, out_of, percent
from gru_lecture.deck.stats import compare
from gru_lecture.experiments.agreement.grammar import SHOWN, SUBJECT_FIRST, WALKED, WITH_OPENINGS
from gru_lecture.experiments.agreement.plan import DISTRACTORS, PAIR, models
from gru_lecture.experiments.results import Results

Metrics = dict[str, Any]
NEAR_CHANCE = 0.6
NAMES = {"RNN": "RNN simple", "RNN-identity": "RNN identidad"}
IN_THE_PAGE = {"GRU": "gru", "RNN": "rnn", "RNN-identity": "identity", "LSTM": "lstm"}


def label(model: str) -> str:
    return NAMES.get(model, model.replace("-free", " sin penalizar"))


def compared(results: Results) -> list[str]:
    return [name for name in models(results.settings.agreement) if name != PAIR]


def runs(results: Results, model: str, distance: int | None = None) -> list[Metrics]:
    """Each seed's metrics, at the laboratory's opening distance unless another is given."""
    name = f"{model}-D{distance or results.settings.agreement.opening}"
    return [run.metrics for run in results.runs("agreement", name)]


def learnt(results: Results, model: str, distance: int | None = None) -> list[Metrics]:
    """The runs that get the verb right both with and without a phrase before the subject."""
    solved = results.settings.agreement.solved
    found = runs(results, model, distance)
    return [run for run in found if min(run.get("by_opening", [run["accuracy"]])) >= solved]


def how_often(results: Results, model: str, distance: int | None = None) -> str:
    return out_of(len(learnt(results, model, distance)), results.settings.agreement.seeds)


def gates_help(results: Results) -> bool:
    """Whether the GRU learns in clearly more runs than the simple RNN: over a third of them."""
    lead = len(learnt(results, "GRU")) - len(learnt(results, "RNN"))
    return 3 * lead > results.settings.agreement.seeds


def rivals_headline(results: Results) -> str:
    gated, plain = (
        [len(learnt(results, model)) for model in pair]
        for pair in (("GRU", "LSTM"), ("RNN", "RNN-identity"))
    )
    if min(gated) > max(plain):
        return "Con compuertas, la regla se aprende más a menudo"
    return "Aquí, las compuertas no garantizan una ventaja"


def falls_to_chance(results: Results) -> int:
    """How many GRUs that learnt are left guessing once their number unit is silenced."""
    return sum(run["silenced"][run["unit"]] < NEAR_CHANCE for run in learnt(results, "GRU"))


def writes_once(results: Results, model: str) -> int:
    """How many open the gate at a subject, and keep it nearly shut through its modifiers."""
    return sum(
        any(max(z[:2]) > 0.5 and fmean(z[2:]) < 0.1 for z in run["z"])
        for run in learnt(results, model)
    )


def gate_after_subject(results: Results, model: str) -> list[float]:
    """Each seed's mean z through the modifiers, with a singular and with a plural subject."""
    return [fmean(value for z in run["z"] for value in z[2:]) for run in runs(results, model)]


def gate_headline(results: Results) -> str:
    if compare(*(gate_after_subject(results, model) for model in ("GRU", "GRU-free"))) < 0:
        return "Con penalización, la GRU escribe menos tras el sujeto"
    return "Lo que aprende la compuerta cambia en cada ejecución"


def gate_takeaway(results: Results) -> str:
    paid, free = (number(fmean(gate_after_subject(results, m)), 2) for m in ("GRU", "GRU-free"))
    return f"En los complementos, z vale de media {paid} con penalización, y {free} sin ella."


def log_gradients(results: Results, model: str, trained: bool) -> list[float]:
    """At each word of SHOWN, the median over seeds, relative to each seed's largest."""
    found = [run["log10_gradient"][trained] for run in runs(results, model)]
    relative = ([value - max(values) for value in values] for values in found)
    return [*map(median, zip(*relative, strict=True))]


def gradient_story(results: Results) -> str:
    """The subject is reached if its gradient is at least a tenth of the sentence's largest."""
    at = SHOWN.split().index("las")

    def where(trained: bool) -> str:
        found = [
            f"la {label(model)}"
            for model in ("GRU", "RNN")
            if max(log_gradients(results, model, trained)[at : at + 2]) >= -1
        ]
        return (
            f"llega al sujeto en {listed(found)}" if found else "se apaga antes de llegar al sujeto"
        )

    return f"sin entrenar, el gradiente {where(False)}; tras entrenar, {where(True)}"


def distracted(results: Results, model: str, where: str) -> list[float]:
    """Mean accuracy at each of DISTRACTORS, of the runs that learnt; empty if none did."""
    found = (run[f"distractors_{where}"] for run in learnt(results, model))
    return [*map(fmean, zip(*found, strict=True))]


def distractors_takeaway(results: Results) -> str:
    after, before = (distracted(results, "GRU", where) for where in ("after", "before"))
    if not after:
        return "Ninguna GRU aprendió la regla, así que no hay nada que romper."
    return (
        f"Con {DISTRACTORS[-1]} distractores tras el sujeto, la GRU acierta el "
        f"{percent(after[-1])}; si van delante, el {percent(before[-1])}."
    )


def walk(results: Results) -> dict[str, Any]:
    """Through the first GRU of two units that learnt, or else the first."""
    return (learnt(results, PAIR) or runs(results, PAIR))[0]["walk"] | {"words": WALKED.split()}


def widget_data(results: Results) -> dict[str, Any]:
    s = results.settings.agreement
    shown = {IN_THE_PAGE[name]: given for name, given in models(s).items() if name in IN_THE_PAGE}
    settings = s.lesson.model_dump() | {
        "opening": s.opening,
        "longest": s.distances[-1],
        "solved": s.solved,
        "rates": {cell: given["lesson"].learning_rate for cell, given in shown.items()},
        "penalised": [cell for cell, given in shown.items() if given["costs"]],
        **{key: getattr(s.rule, key, 0) for key in ("opening_share", "forget_bias", "warm_up")},
    }
    lab = (WITH_OPENINGS if s.rule else SUBJECT_FIRST).export() | {"settings": settings}
    return {"lab": lab} | ({"walk": walk(results)} if s.rule else {})
