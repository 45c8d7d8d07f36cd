"""Keys far from their shipped values, on tiny runs: the plots, charts and slides still follow."""

import json
import re

import pytest
import yaml

from canary import canary
from claims.reading import spoken
from gru_lecture.counts import VARIANTS
from gru_lecture.experiments import EXPERIMENTS, part
from gru_lecture.experiments.charts import describe_charts
from gru_lecture.experiments.results import Results
from gru_lecture.experiments.update import train
from gru_lecture.site.figures import draw, groups
from stand_ins import treebank, write_newsgroups
from support import forget_corpora, write

# By the key's name, wherever it occurs. With LEAST nothing learns; with MOST, runs stop early.
LEAST = {
    "first_seed": 2**31,
    "variants": ["GRU", "LSTM"],
    "learning_rate": 1e-9,
    "vocabulary": 5,
    "validation": 0.05,
    "distances": [1, 2],
    "solved": 1,
    "forget_bias": -10,
    "symbols": 2,
    "min_count": 2048,
    "coser": False,
    "opening_share": 0.01,
    "test_sentences": 2,
    **dict.fromkeys(["length", "embedding", "word_embedding", "feature_embedding", "hidden"], 1),
    **dict.fromkeys(["epochs", "steps", "repeats", "opening"], 1),
    **dict.fromkeys(["dropout", "word_dropout", "generated", "average"], 0),
    **dict.fromkeys(["rnn_rate", "compared_rates"], 1e-9),
}
MOST = {
    "variants": list(VARIANTS),
    "newsgroups": ["rec.autos", "sci.med", "sci.space"],
    "learning_rate": 1,
    "vocabulary": 20_000,
    "validation": 0.5,
    "distances": [1, 5, 12],
    "opening": 12,
    "solved": 0.51,
    "forget_bias": 10,
    "symbols": 100,
    "epochs": 3,
    "patience": 1,
    "decay": 0.1,
    "batch": 64,
    "clip": 100,
    "threads": 2,
    "opening_share": 0.99,
    **dict.fromkeys(["dropout", "word_dropout", "average"], 0.9),
    **dict.fromkeys(["rnn_rate", "compared_rates"], 1),
}


def changed(section, values):
    return {
        key: changed(value, values) if isinstance(value, dict) else values.get(key, value)
        for key, value in section.items()
    }


@pytest.fixture
def made_up_corpora(tmp_path, monkeypatch):
    def fetch(name):
        write(tmp_path / name, treebank(name))
        return tmp_path / name

    write_newsgroups(tmp_path)
    monkeypatch.setenv("GRU_LECTURE_DATA", str(tmp_path))
    monkeypatch.setattr("gru_lecture.data.treebank.fetch", fetch)
    forget_corpora()
    yield
    forget_corpora()


@pytest.mark.slow
@pytest.mark.parametrize("values", [LEAST, MOST], ids=["least", "most"])
def test_valid_settings_give_a_whole_lecture(lecture, made_up_corpora, values):
    tiny = {name: canary(name)["settings"] | {"first_seed": 0} for name in EXPERIMENTS}
    settings = json.loads(json.dumps(changed(tiny, values)))  # a shared list would be a YAML alias
    write(lecture / "experiments.yml", yaml.safe_dump(settings))
    results = Results(lecture)
    train(results, results.stale(), workers=1)
    for name in EXPERIMENTS:
        group = f"experiments.{name}.plots"
        if group in groups(results):
            assert draw(results, group)
        findings = part(name, "findings")
        if hasattr(findings, "widget_data"):
            json.dumps(findings.widget_data(results), allow_nan=False)
    said = f"{describe_charts(results)} {spoken(lecture)}"
    assert re.findall(r".{,40}\b(?:nan|inf|None)\b", said) == []
