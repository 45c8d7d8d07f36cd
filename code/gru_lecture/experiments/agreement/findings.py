"""Its stored runs as counts of seeds, the sentences that follow, and what the widgets need."""

from typing import Any

from gru_lecture.deck.markdown import columns, table
from gru_lecture.deck.spanish import listed, percent
from gru_lecture.experiments.agreement.grammar import SUBJECT, example, export
from gru_lecture.experiments.agreement.plan import COPIES_BELOW, LIVE, PATIENCE, PATIENT, rates
from gru_lecture.experiments.results import Results

WALKED = range(SUBJECT - 1, SUBJECT + 4)  # «las llaves de la puerta»
NAMES = {
    "overwrite": "Sobrescribir",
    "fixed": "z fija",
    "word": "z según la palabra",
    "rnn": "RNN simple",
    "ours": "Nuestra celda",
    "gru": "GRU",
}


def solved(results: Results, cell: str, distance: int | None = None) -> list[dict[str, Any]]:
    """The metrics of the seeds that learn the rule; by default, at the laboratory's distance."""
    s = results.settings.agreement
    runs = results.runs("agreement", f"{cell}-D{distance or s.opening}")
    return [run.metrics for run in runs if run.metrics["accuracy"] >= s.solved]


def learnt(results: Results, cell: str) -> dict[int, int]:
    return {D: len(solved(results, cell, D)) for D in results.settings.agreement.distances}


def copying(results: Results, cell: str) -> list[dict[str, Any]]:
    """Of those that learn, the ones whose deciding unit hardly writes after the subject."""
    return [run for run in solved(results, cell) if run["later_z"] < COPIES_BELOW]


def repeated(results: Results) -> str:
    s = results.settings.agreement
    ours, rnn, patient = (len(solved(results, cell)) for cell in ("ours", "rnn", "patient"))
    return (
        f"En {s.seeds} entrenamientos con {s.opening} complementos, nuestra celda aprendió "
        f"{ours} veces, y la RNN simple, {rnn}.<br>Con {PATIENT['hidden']} unidades y "
        f"{PATIENCE} veces más lotes, la RNN lo logró {patient} veces."
    )


def how_many_copy(results: Results, cell: str) -> str:
    return (
        f"de {len(solved(results, cell))} redes que aprenden, {len(copying(results, cell))} copian"
    )


def at_the_farthest(results: Results) -> str:
    s = results.settings.agreement
    most = [c for c in NAMES if 2 * learnt(results, c)[s.distances[-1]] > s.seeds]
    start = f"Con {s.distances[-1]} complementos"
    if not most:
        return f"{start}, ninguna celda aprende la mayoría de las veces."
    names = listed(f"«{NAMES[cell]}»" for cell in most)
    return f"{start}, la mayoría de las veces solo aprende{'n' * (len(most) > 1)} {names}."


def opened(results: Results) -> dict[str, Any]:
    """The network that the slides look inside: the first that learnt and copies, if one does."""
    first = results.first("agreement", f"ours-D{results.settings.agreement.opening}")
    return [*copying(results, "ours"), *solved(results, "ours"), first][0]


def which_is_opened(results: Results) -> str:
    return "la primera que aprendió a copiar" if copying(results, "ours") else "una de ellas"


def walk(results: Results) -> list[dict[str, Any]]:
    """Its vectors at each word of WALKED, the deciding unit first. A unit's sign is arbitrary, so
    each is turned to end higher after the plural subject."""
    run, words = opened(results), example(1, results.settings.agreement.opening).split()
    one, many = (h[-1] for h in run["h"])
    units = sorted(range(len(many)), key=lambda k: k != run["unit"])[:2]

    def turned(vector: list[float]) -> list[float]:
        return [vector[k] if many[k] >= one[k] else -vector[k] for k in units]

    z, h_tilde, h = (run[name][1] for name in ("z", "h_tilde", "h"))
    return [
        {"word": words[t], "h": turned(h[t - 1]), "z": [z[t][k] for k in units]}
        | {"candidate": turned(h_tilde[t]), "next": turned(h[t])}
        for t in WALKED
    ]


def swaps(results: Results) -> list[float]:
    """How often the verb follows each unit, the deciding one first."""
    run = opened(results)
    return [run["swapped"][k] for k in sorted(range(len(run["swapped"])), key=run["unit"].__ne__)]


def swap_verdict(results: Results) -> str:
    if swaps(results)[0] >= results.settings.agreement.solved:
        return "El verbo sigue a la primera unidad: en ella viaja el número del sujeto."
    return "El verbo no siempre sigue a la primera unidad: el número no viaja solo en ella."


def swaps_chart(results: Results) -> tuple[str, str]:
    rows = [[f"Unidad {k}", percent(share)] for k, share in enumerate(swaps(results), start=1)]
    finding = "; ".join(f"{name}, {share}" for name, share in rows) + "."
    return finding, table(["Qué intercambiamos", "Verbos que se intercambian"], rows)


def distances_chart(results: Results) -> tuple[str, str]:
    s = results.settings.agreement
    counts = {
        f"Complementos: {D}": [str(learnt(results, m)[D]) for m in NAMES] for D in s.distances
    }
    corner = f"Entrenamientos que aprenden, de {s.seeds}"
    far = "; ".join(f"{NAMES[m]}, {learnt(results, m)[s.distances[-1]]}" for m in NAMES)
    finding = f"Con {s.distances[-1]} complementos, de {s.seeds}: {far}."
    return finding, columns(corner, NAMES.values(), counts)


def widget_data(results: Results) -> dict[str, Any]:
    s = results.settings.agreement
    settings = s.lesson.model_dump() | s.rule.model_dump() | {"rates": rates(s)}
    settings |= {"opening": s.opening, "longest": s.distances[-1], "solved": s.solved}
    settings["copies_below"] = COPIES_BELOW
    names = {cell: NAMES[cell] for cell in LIVE}
    lab = export(s.distances[-1]) | {"settings": settings, "names": names}
    return {"lab": lab, "walk": walk(results)}


CHARTS = {"agreement-distances": distances_chart, "unit-swap": swaps_chart}
