"""What the slides and the widget say about the taggers, from their stored runs."""

from collections import Counter
from typing import Any

from gru_lecture.deck.comparisons import Scores, mean_percent
from gru_lecture.deck.ideas import describe_scores
from gru_lecture.deck.markdown import plain
from gru_lecture.deck.spanish import listed, number
from gru_lecture.experiments.results import Results
from gru_lecture.experiments.tagging.plan import COMPARED, SHIPPED
from gru_lecture.store.errors import LectureError
from gru_lecture.store.runs import Run, read_run

# GSD tags these now AUX and now VERB in like sentences, so a gain on them says little.
COPULAS = {"es", "son", "era", "eran", "fue", "fueron", "ser", "sido", "siendo", "sea", "será"}
COPULAS |= {"está", "están", "estaba", "estaban", "estuvo", "estuvieron", "estar", "estoy"}
LICENCE = "[CC BY-SA 4.0](https://creativecommons.org/licenses/by-sa/4.0/deed.es)"


def compared(results: Results, words: str = "ambiguous") -> Scores:
    """The scores of the slide's four networks, on the "ambiguous" words or on "all"."""
    return {name: results.values("tagging", run, words) for name, run in COMPARED.items()}


def baseline_scores(results: Results) -> list[float]:
    """The score, on the ambiguous words, of giving each word its commonest tag."""
    return results.values("tagging", "baseline-real", "ambiguous")


def corpus_is_private(results: Results) -> bool:
    corpus = results.settings.tagging.corpus
    return corpus is not None and not corpus.publish


def count_errors(results: Results, network: str) -> Counter[str]:
    """How often the network mistags each word, over all seeds."""
    total: Counter[str] = Counter()
    for errors in results.values("tagging", COMPARED[network], "errors"):
        total.update(errors)
    return total


def where_it_helps(results: Results) -> str:
    """Name the five words at which the BiGRU saves most errors."""
    if corpus_is_private(results):
        return ""
    saved = count_errors(results, "GRU") - count_errors(results, "BiGRU")
    words = [word for word, _ in saved.most_common() if word.isalpha() and word not in COPULAS]
    if not words:
        return ""
    quoted = listed(f"«{plain(word)}»" for word in words[:5])
    return f"Donde más ayuda el contexto posterior es en {quoted}."


def describe_all_words(results: Results) -> str:
    scores = compared(results, "all")
    forward = mean_percent(scores["GRU"])
    return f"la GRU acierta el {forward} y la BiGRU, el {mean_percent(scores['BiGRU'])}"


def live(results: Results, name: str) -> Run:
    """A run behind the page's taggers. With a private corpus, the built-in run takes its place."""
    if not corpus_is_private(results):
        return results.runs("tagging", name)[0]
    file = results.root / "results" / "tagging" / f"{name}-seed0.json"
    if file.exists():
        run = read_run(file)
        if run.corpus != "own":
            return run
    raise LectureError(f"{file}: the live tagger needs this built-in run. Restore it from git.")


def credit(results: Results) -> str:
    """Name the data that the page's taggers learnt from, with its licence."""
    run = live(results, "baseline")
    _, _, _, spoken, generated, _ = run.metrics["sentences"]
    data = []
    treebanks = []
    if "corpus" in run.settings:
        data.append("corpus propio")
    else:
        treebanks.append("GSD [@mcdonald2013]")
    if spoken:
        treebanks.append("COSER (Bonilla)")
    if treebanks:
        data.append(f"UD {listed(treebanks)}, {LICENCE}")
    if generated:
        data.append(f"{number(generated)} oraciones generadas")
    text = f"Datos: {'; '.join(data)}."
    if corpus_is_private(results):
        return f"Redes entrenadas sin el corpus propio. {text}"
    return text


def describe_training_data(baseline: Run) -> str:
    train, _, _, spoken, generated, _ = baseline.metrics["sentences"]
    corpus = "propio" if "corpus" in baseline.settings else "GSD"
    counts = {
        f"oraciones del corpus {corpus}": train,
        "de habla transcrita": spoken,
        "generadas con una gramática": generated,
    }
    kinds = [f"{number(count)} {kind}" for kind, count in counts.items() if count]
    return f"Aprendieron de {listed(kinds)}."


def sources(results: Results) -> str:
    """Say what the page's taggers learnt from."""
    return describe_training_data(live(results, "baseline"))


def compared_sources(results: Results) -> str:
    """Say what the four compared taggers learnt from."""
    return describe_training_data(results.runs("tagging", "baseline-real")[0])


def widget_data(results: Results) -> dict[str, Any]:
    forward, both = [live(results, name).metrics["shipped"] for name in SHIPPED]
    return {
        "tags": both["tags"],
        "tables": both["tables"],  # both networks were given the same training sentences
        "weights": {"forward": forward["weights"], "bidirectional": both["weights"]},
    }


def describe_accuracy(results: Results) -> tuple[str, str]:
    scores = compared(results)
    scores["Etiqueta más frecuente"] = baseline_scores(results)
    return describe_scores(scores)


CHARTS = {"tagging-accuracy": describe_accuracy}
