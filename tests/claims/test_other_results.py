"""With stored results that tell the opposite story, the slides tell that one."""

import re

import pytest
from reading import spoken

from gru_lecture.deck.comparisons import spread
from gru_lecture.experiments.results import Results
from gru_lecture.release.new import new_lecture
from gru_lecture.site.figures import draw
from support import ROOT, configure


def reverse_result(job, metrics):
    """The metrics to change so that this run tells the opposite story."""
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
    if job.name == "times":
        return {"library": ""}
    return {}


@pytest.fixture(scope="module")
def reversed_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("opposite") / "lecture"
    new_lecture(folder)
    results = Results(folder)
    for job in results.jobs:
        run = results.stored(job)
        results.save(job, run.metrics | reverse_result(job, run.metrics), run.environment)
    return folder


@pytest.fixture(scope="module")
def built_in_slides():
    return spoken(ROOT)


@pytest.fixture(scope="module")
def reversed_slides(reversed_folder):
    return spoken(reversed_folder)


@pytest.mark.parametrize(
    "slide, built_in, opposite",
    [
        ("experimento", "superan a la RNN", "no dan aquí una ventaja"),
        ("exactitud-parametros", "supera a la RNN", "queda por debajo de la RNN"),
        ("comparacion-justa", "lo que más ayuda son las compuertas", "ninguna de las dos ideas"),
        ("comparacion-justa", "Ninguna red supera a naive", "Alguna red supera a naive"),
        ("comparacion-justa", "cuando todo tiene que llegar", "acierta el **98,0"),
        ("proxima", "le fue mejor", "le fue igual de bien"),
        ("laboratorio", "A la RNN le cuesta", "probamos una RNN mayor"),
        ("etiquetado", "más ayuda es la segunda dirección", "más ayuda son las compuertas"),
        ("laboratorio", "y la RNN simple, 0.", "nuestra celda aprendió 0 veces"),
        ("laboratorio-distancia", "aprenden «Nuestra celda»", "aprende «RNN simple»"),
        ("laboratorio-dentro", "en ella viaja", "no viaja solo en ella"),
        ("paso-a-paso", "que aprendió a copiar", "una de ellas"),
        ("alcance", "la memoria larga es posible", "no alarga la memoria"),
        ("velocidad", "oneDNN", "no había rutinas optimizadas"),
    ],
)
def test_the_sentence_follows_the_result(
    built_in_slides, reversed_slides, slide, built_in, opposite
):
    assert built_in in built_in_slides[slide]
    assert opposite not in built_in_slides[slide]
    assert opposite in reversed_slides[slide]
    assert built_in not in reversed_slides[slide]


def test_no_interval_passes_100_percent(reversed_folder):
    results = Results(reversed_folder)
    assert spread(results.values("fair", "GRU-last", "accuracy")) == "98,0\u00a0% (92,4–100,0)"
    for svg in draw(results, "experiments.fair.plots").values():
        percentages = re.findall(r">(\d+)(?:,\d)?\s%<", svg)
        assert max(map(int, percentages)) <= 100


def test_no_library_is_credited_if_the_run_says_that_none_ran(reversed_folder, reversed_slides):
    assert "DNN" not in draw(Results(reversed_folder), "experiments.speed.plots")["speed.svg"]
    assert "DNN" not in "".join(reversed_slides.values())


def test_no_library_is_credited_on_a_device_that_has_none(lecture):
    before = Results(lecture)
    runs = {(job.name, job.seed): before.stored(job) for job in before.jobs}
    configure(lecture / "experiments.yml", {"speed.workload.device": "mps"})
    results = Results(lecture)
    assert results.stale()
    for job in results.stale():
        run = runs[job.name, job.seed]
        metrics = {name: value for name, value in run.metrics.items() if name != "library"}
        results.save(job, metrics, run.environment)
    assert "DNN" not in "".join(spoken(lecture).values())
