"""What the slides and the widgets say about the agreement experiment, from its stored runs."""

from statistics import fmean
from typing import Any

from gru_lecture.deck.markdown import table, table_of_columns
from gru_lecture.deck.spanish import listed, percent
from gru_lecture.experiments.agreement.grammar import SUBJECT, example, export
from gru_lecture.experiments.agreement.plan import COPIES_BELOW, LIVE, PATIENCE, PATIENT, rates
from gru_lecture.experiments.results import Results

# One trained network. Its "z", "h_tilde" and "h" are indexed by sentence, word and unit, and its
# "unit" is the one that weighs most in the choice of the verb.
Metrics = dict[str, Any]
SINGULAR, PLURAL = 0, 1  # the two example sentences
WALKED = range(SUBJECT - 1, SUBJECT + 4)  # the positions of «las llaves de la puerta»
NAMES = {
    "overwrite": "Sobrescribir",
    "fixed": "z fija",
    "word": "z según la palabra",
    "rnn": "RNN simple",
    "ours": "Nuestra celda",
    "gru": "GRU",
}


def successful_runs(results: Results, cell: str, distance: int | None = None) -> list[Metrics]:
    """The networks that learnt the rule, by default at the laboratory's distance."""
    settings = results.settings.agreement
    runs = results.runs("agreement", f"{cell}-D{distance or settings.opening}")
    return [run.metrics for run in runs if run.metrics["accuracy"] >= settings.solved]


def count_successes(results: Results, cell: str) -> dict[int, int]:
    """How many networks learnt the rule, by distance."""
    distances = results.settings.agreement.distances
    return {distance: len(successful_runs(results, cell, distance)) for distance in distances}


def some_unit_copies(z: list[list[float]]) -> bool:
    """Whether some unit hardly writes after the subject. z is one sentence's, by word and unit."""
    by_unit = zip(*z[SUBJECT + 1 :], strict=True)
    return any(fmean(values) < COPIES_BELOW for values in by_unit)


def copying_runs(results: Results, cell: str) -> list[Metrics]:
    """The networks that learnt and that copy in both sentences, with the same unit or not."""
    return [
        run
        for run in successful_runs(results, cell)
        if some_unit_copies(run["z"][SINGULAR]) and some_unit_copies(run["z"][PLURAL])
    ]


def describe_repeats(results: Results) -> str:
    settings = results.settings.agreement
    gated = len(successful_runs(results, "ours"))
    rnn = len(successful_runs(results, "rnn"))
    larger_rnn = len(successful_runs(results, "patient"))
    if rnn < gated and larger_rnn > 0:
        verdict = "A la RNN le cuesta, pero puede"
    else:
        verdict = "También probamos una RNN mayor"
    return (
        f"En {settings.seeds} entrenamientos, siempre con {settings.opening} complementos, "
        f"nuestra celda aprendió {gated} veces, y la RNN simple, {rnn}.<br>"
        f"{verdict}: con {PATIENT['hidden']} unidades y {PATIENCE} veces más lotes, "
        f"lo logró {larger_rnn} veces."
    )


def how_many_copy(results: Results, cell: str) -> str:
    learnt = len(successful_runs(results, cell))
    return f"de {learnt} redes que aprenden, {len(copying_runs(results, cell))} copian"


def describe_farthest(results: Results) -> str:
    """Say which cells mostly learn at the longest distance."""
    settings = results.settings.agreement
    farthest = settings.distances[-1]
    winners = [
        f"«{name}»"
        for cell, name in NAMES.items()
        if len(successful_runs(results, cell, farthest)) > settings.seeds / 2
    ]
    if not winners:
        return f"Con {farthest} complementos, ninguna celda aprende la mayoría de las veces."
    verb = "aprende" if len(winners) == 1 else "aprenden"
    return f"Con {farthest} complementos, la mayoría de las veces solo {verb} {listed(winners)}."


def choose_example(results: Results) -> tuple[Metrics, str]:
    """The network that the slides look inside, and the words that say how it was chosen."""
    learnt = successful_runs(results, "ours")
    for run in learnt:
        if run["later_z"] < COPIES_BELOW:  # the deciding unit's, in both sentences
            return run, "la primera que aprendió a copiar con una sola unidad"
    first = results.first("agreement", f"ours-D{results.settings.agreement.opening}")
    return (learnt[0] if learnt else first), "una de ellas"


def name_example(results: Results) -> str:
    _, name = choose_example(results)
    return name


def order_units(run: Metrics) -> list[int]:
    """The deciding unit, and then the others."""
    others = [unit for unit in range(len(run["swapped"])) if unit != run["unit"]]
    return [run["unit"], *others]


def walk(results: Results) -> list[dict[str, Any]]:
    """The example network's vectors at each word of WALKED, for its first two units."""
    run, _ = choose_example(results)
    words = example(PLURAL, results.settings.agreement.opening).split()
    units = order_units(run)[:2]
    # A unit's sign is arbitrary, so each is shown with the sign that makes the plural higher.
    signs = {}
    for unit in units:
        plural_is_higher = run["h"][PLURAL][-1][unit] >= run["h"][SINGULAR][-1][unit]
        signs[unit] = 1 if plural_is_higher else -1

    def signed(name: str, t: int) -> list[float]:
        return [signs[unit] * run[name][PLURAL][t][unit] for unit in units]

    return [
        {
            "word": words[t],
            "h": signed("h", t - 1),
            "z": [run["z"][PLURAL][t][unit] for unit in units],
            "candidate": signed("h_tilde", t),
            "next": signed("h", t),
        }
        for t in WALKED
    ]


def swap_shares(results: Results) -> list[float]:
    """How often the verb follows each unit when it is swapped, the deciding unit first."""
    run, _ = choose_example(results)
    return [run["swapped"][unit] for unit in order_units(run)]


def swap_verdict(results: Results) -> str:
    if swap_shares(results)[0] >= results.settings.agreement.solved:
        return "El verbo sigue a la primera unidad: en ella viaja el número del sujeto."
    return "El verbo no siempre sigue a la primera unidad: el número no viaja solo en ella."


def describe_swaps(results: Results) -> tuple[str, str]:
    shares = enumerate(swap_shares(results), start=1)
    rows = [[f"Unidad {unit}", percent(share)] for unit, share in shares]
    finding = "; ".join(f"{name}, {share}" for name, share in rows)
    return f"{finding}.", table(["Qué intercambiamos", "Verbos que se intercambian"], rows)


def describe_distances(results: Results) -> tuple[str, str]:
    settings = results.settings.agreement
    counts = {name: count_successes(results, cell) for cell, name in NAMES.items()}
    farthest = settings.distances[-1]
    at_farthest = "; ".join(f"{name}, {count[farthest]}" for name, count in counts.items())
    finding = f"Con {farthest} complementos, de {settings.seeds}: {at_farthest}."
    columns = {}
    for distance in settings.distances:
        columns[f"Complementos: {distance}"] = [str(count[distance]) for count in counts.values()]
    corner = f"Entrenamientos que aprenden, de {settings.seeds}"
    return finding, table_of_columns(corner, counts, columns)


def widget_data(results: Results) -> dict[str, Any]:
    settings = results.settings.agreement
    longest = settings.distances[-1]
    lab = export(longest)
    lab["settings"] = {
        **settings.lesson.model_dump(),
        **settings.rule.model_dump(),
        "rates": rates(settings),
        "opening": settings.opening,
        "longest": longest,
        "solved": settings.solved,
        "copies_below": COPIES_BELOW,
    }
    lab["names"] = {cell: NAMES[cell] for cell in LIVE}
    return {"lab": lab, "walk": walk(results)}


CHARTS = {"agreement-distances": describe_distances, "unit-swap": describe_swaps}
