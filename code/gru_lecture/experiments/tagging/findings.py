"""Its stored runs as scores, one a seed, and as the sentences that follow from them."""

from collections import Counter
from statistics import fmean
from typing import Any

from gru_lecture.deck.comparisons import Scores
from gru_lecture.deck.ideas import described
from gru_lecture.deck.markdown import plain
from gru_lecture.deck.spanish import listed, number, percent
from gru_lecture.experiments.results import Results
from gru_lecture.experiments.tagging.plan import COMPARED, SHIPPED
from gru_lecture.store.errors import LectureError
from gru_lecture.store.runs import Run, read_run

# GSD tags these now AUX and now VERB in like sentences, so a gain on them says little.
COPULAS = {"es", "son", "era", "eran", "fue", "fueron", "ser", "sido", "siendo", "sea", "será"}
COPULAS |= {"está", "están", "estaba", "estaban", "estuvo", "estuvieron", "estar", "estoy"}
LICENCE = "[CC BY-SA 4.0](https://creativecommons.org/licenses/by-sa/4.0/deed.es)"


def compared(results: Results, group: str = "ambiguous") -> Scores:
    """The networks of the last picture, and then its baseline."""
    runs = COMPARED | {"Etiqueta más frecuente": "baseline-real"}
    return {name: results.values("tagging", run, group) for name, run in runs.items()}


def private(results: Results) -> bool:
    corpus = results.settings.tagging.corpus
    return bool(corpus and not corpus.publish)


def where_it_helps(results: Results) -> str:
    """The five words at which the BiGRU saves most errors."""
    if private(results):
        return ""
    ahead, both = (
        sum(map(Counter, results.values("tagging", run, "errors")), Counter[str]())
        for run in (COMPARED["GRU"], COMPARED["BiGRU"])
    )
    saved = (word for word, _ in (ahead - both).most_common())
    words = [f"«{plain(word)}»" for word in saved if word.isalpha() and word not in COPULAS][:5]
    return f"Donde más ayuda el contexto posterior es en {listed(words)}." if words else ""


def overall(results: Results) -> str:
    ahead, both = (percent(fmean(compared(results, "all")[name]), 1) for name in SHIPPED)
    return f"la GRU acierta el {ahead} y la BiGRU, el {both}"


def live(results: Results, name: str) -> Run:
    """A run behind the page's taggers. Hers are in a folder apart, so ours can stand in."""
    if not private(results):
        return results.runs("tagging", name)[0]
    file = results.root / "results" / "tagging" / f"{name}-seed0.json"
    if not file.exists() or (run := read_run(file)).corpus == "own":
        raise LectureError(f"{file}: the live tagger needs this run of ours. Restore it from git.")
    return run


def credit(results: Results) -> str:
    run = live(results, "baseline")
    *_, spoken, generated, _ = run.metrics["sentences"]
    own = "corpus" in run.settings
    public = ["GSD [@mcdonald2013]"] * (not own) + ["COSER (Bonilla)"] * bool(spoken)
    data = ["corpus propio"] * own + [f"UD {listed(public)}, {LICENCE}"] * bool(public)
    data += [f"{number(generated)} oraciones generadas"] * bool(generated)
    return (
        f"{'Redes entrenadas sin el corpus propio. ' * private(results)}Datos: {'; '.join(data)}."
    )


def learnt_from(baseline: Run) -> str:
    train, _, _, spoken, generated, _ = baseline.metrics["sentences"]
    corpus = "propio" if "corpus" in baseline.settings else "GSD (de su archivo de desarrollo)"
    kinds = {
        f"oraciones del corpus {corpus}": train,
        "de habla transcrita": spoken,
        "generadas con una gramática": generated,
    }
    return f"Aprendieron de {listed(f'{number(n)} {kind}' for kind, n in kinds.items() if n)}."


def sources(results: Results) -> str:
    """Of the page's taggers."""
    return learnt_from(live(results, "baseline"))


def compared_sources(results: Results) -> str:
    return learnt_from(results.runs("tagging", "baseline-real")[0])


def widget_data(results: Results) -> dict[str, Any]:
    forward, both = (live(results, name).metrics["shipped"] for name in SHIPPED)
    return {
        "tags": both["tags"],
        "tables": both["tables"],  # both networks were given the same training sentences
        "weights": {"forward": forward["weights"], "bidirectional": both["weights"]},
    }


CHARTS = {"tagging-accuracy": lambda results: described(compared(results))}
