"""With stored results that tell the opposite story, the slides tell that one."""

import re

import pytest
from reading import spoken

from gru_lecture.deck.comparisons import spread
from gru_lecture.experiments.results import Results
from gru_lecture.site.figures import draw
from gru_lecture.site.new import new_lecture
from support import ROOT, configure


def opposite(job, metrics):
    noise = 0.002 * job.seed
    if job.experiment == "fair":  # word order matters, and the networks are nearly perfect
        if job.name == "baselines":
            return {"naive_bayes": 0.46 + noise}
        return {"accuracy": 1 if job.seed else 0.9}
    if job.experiment == "agreement":  # only the cells without gates learn
        score = 1.0 if job.name.startswith("RNN") else 0.5
        fading = [[float(t) for t in range(len(metrics["log10_gradient"][0]))]] * 2
        return {"accuracy": score, "by_opening": [score, score], "log10_gradient": fading}
    if job.experiment == "tagging":
        return {"all": (0.8 if job.name.startswith("Bi") else 0.95) + noise, "errors": {}}
    if job.experiment == "original" and "curve" in metrics:
        return {"accuracy": (0.6 if job.name == "GRU" else 0.9) + noise / 100}
    if job.experiment == "memory" and "accuracy" in metrics:
        return {"accuracy": 1.0 if job.name.startswith("RNN") else 0.1}
    if job.experiment == "language" and "writing" in metrics:
        return {"writing": (10 if job.name == "cheating" else 50) + noise}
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
        ("comparacion-justa", "Ninguna red supera", "Alguna red supera a naive Bayes"),
        ("comparacion-justa", "difícil de superar", "una red ya aporta"),
        ("conclusion", "**Naive Bayes**", "**Una red recurrente**"),
        ("conclusion", "**Compuertas**", "**Prueba varias celdas**"),
        ("conclusion", "**Dos direcciones**", "**Prueba una y dos direcciones**"),
        ("experimento", "supera a la RNN", "queda por debajo de la RNN"),
        ("etiquetado", "la BiGRU supera a", "la BiGRU queda por debajo de"),
        ("laboratorio", "tras entrenar, llega al sujeto en la GRU", "tras entrenar, se apaga"),
        ("laboratorio-distancia", "se aprende más a menudo", "no garantizan una ventaja"),
        ("laboratorio-distractores", "la GRU acierta el", "Ninguna GRU aprendió"),
        ("paso-a-paso", "y que aprendió la regla", "que entrenamos."),
        ("alcance", "la memoria larga es posible", "no alarga la memoria"),
        ("trampa-escribir", "predice peor", "predice mejor"),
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
