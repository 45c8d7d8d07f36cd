"""With stored results that tell the opposite story, the slides tell that one."""

import re

import pytest
from reading import spoken

from gru_lecture.deck.comparisons import spread
from gru_lecture.experiments.results import Results
from gru_lecture.release.new import new_lecture
from gru_lecture.site.figures import draw
from support import ROOT, configure


def opposite(job, metrics):
    noise = 0.002 * job.seed
    if job.experiment == "fair":  # word order matters, and the networks are nearly perfect
        if job.name == "baselines":
            return {"naive_bayes": 0.46 + noise}
        return {"accuracy": 1 if job.seed else 0.9}
    if job.experiment == "agreement":  # only the cells without gates learn
        score = 1.0 if job.name.startswith(("rnn", "patient")) else 0.5
        return {"accuracy": score, "swapped": [0.5, 0.5]}
    if job.experiment == "tagging":
        score = (0.95 if "GRU" in job.name else 0.8) + noise  # only the gates help
        return {"all": score, "ambiguous": score, "errors": {}}
    if job.experiment == "original" and "curve" in metrics:
        return {"accuracy": (0.6 if job.name == "GRU" else 0.9) + noise / 100}
    if job.experiment == "memory" and "accuracy" in metrics:
        return {"accuracy": 1.0 if job.name.startswith("RNN") else 0.1}
    return {"library": ""} if job.name == "times" else {}


@pytest.fixture(scope="module")
def other(tmp_path_factory):
    new_lecture(folder := tmp_path_factory.mktemp("opposite") / "lecture")
    results = Results(folder)
    for job in results.jobs:
        run = results.stored(job)
        results.save(job, run.metrics | opposite(job, run.metrics), run.environment)
    return folder


@pytest.fixture(scope="module")
def stories(other):
    return spoken(ROOT), spoken(other)


@pytest.mark.parametrize(
    "slide, ours, theirs",
    [
        ("experimento", "superan a la RNN", "no dan aquí una ventaja"),
        ("exactitud-parametros", "supera a la RNN", "queda por debajo de la RNN"),
        ("comparacion-justa", "lo que más ayuda son las compuertas", "ninguna de las dos ideas"),
        ("comparacion-justa", "Ninguna red supera a naive", "Alguna red supera a naive"),
        ("etiquetado", "más ayuda es la segunda dirección", "más ayuda son las compuertas"),
        ("laboratorio", "y la RNN simple, 0.", "nuestra celda aprendió 0 veces"),
        ("laboratorio-distancia", "aprenden «Nuestra celda»", "aprende «RNN simple»"),
        ("laboratorio-dentro", "en ella viaja", "no viaja solo en ella"),
        ("paso-a-paso", "que aprendió a copiar", "una de ellas"),
        ("alcance", "la memoria larga es posible", "no alarga la memoria"),
        ("velocidad", "oneDNN", "no había rutinas optimizadas"),
    ],
)
def test_the_sentence_follows_the_result(stories, slide, ours, theirs):
    said = [(ours in story[slide], theirs in story[slide]) for story in stories]
    assert said == [(True, False), (False, True)]


def test_no_interval_passes_100_percent(other):
    written = spread(Results(other).values("fair", "GRU-last", "accuracy"))
    assert written == "98,0\u00a0% (92,4–100,0)"
    for svg in draw(Results(other), "experiments.fair.plots").values():
        assert max(map(int, re.findall(r">(\d+)(?:,\d)?\s%<", svg))) <= 100


def test_no_library_is_credited_that_did_not_run(other, stories, lecture):
    drawn = draw(Results(other), "experiments.speed.plots")["speed.svg"]
    assert "DNN" not in drawn + "".join(stories[1].values())
    runs = [run for name in ("times", "min-gru") for run in Results(lecture).runs("speed", name)]
    configure(lecture / "experiments.yml", {"speed.workload.device": "mps"})
    results = Results(lecture)
    for job, run in zip(
        sorted(results.stale(), key=lambda j: j.name != "times"), runs, strict=True
    ):
        metrics = {name: value for name, value in run.metrics.items() if name != "library"}
        results.save(job, metrics, run.environment)
    assert "DNN" not in "".join(spoken(lecture).values())
