"""The words of the lecturer's CoNLL-U files stay private, unless `publish` is set."""

import json

import pytest

from canary import canary
from gru_lecture.cli import main
from gru_lecture.experiments.results import Results
from gru_lecture.experiments.tagging import findings
from gru_lecture.experiments.update import bring_up_to_date
from stand_ins import treebank
from support import ROOT, configure, edit, forget_corpora, read, snapshot, write

SECRET = "zuriñe@example.org"


@pytest.fixture
def folder(lecture):
    """A lecture with a corpus of its own, which holds a secret word."""
    (lecture / "datos").mkdir()
    for part in "train", "test":  # in place of an ambiguous word, which the taggers get wrong
        text = treebank(part, 150).replace("hoy", part)
        write(lecture / "datos" / f"{part}.conllu", text.replace("La", SECRET))
    corpus = {"train": "datos/train.conllu", "test": "datos/test.conllu"}
    settings = canary("tagging")["settings"] | {"corpus": corpus}
    del settings["everyday"]
    configure(lecture / "experiments.yml", {"tagging": settings})
    forget_corpora()
    yield lecture
    forget_corpora()


def published_text(folder):
    """All that git and the site get of this experiment."""
    results = Results(folder)
    said = (findings.credit, findings.sources, findings.where_it_helps, findings.widget_data)
    shown = json.dumps([f(results) for f in said], ensure_ascii=False)
    return shown + "".join(map(read, folder.glob("results/tagging/**/*.json")))


def train(folder, changes):
    configure(folder / "experiments.yml", changes)
    assert main(["train", "--workers=1"]) == 0
    return Results(folder)


def test_an_own_corpus_gives_scores_and_the_page_keeps_the_built_in_taggers(folder, results):
    own = train(folder, {})
    assert SECRET not in published_text(folder)
    assert snapshot(ROOT / "results").items() < snapshot(folder / "results").items()
    assert not (folder / "privado").exists()
    assert own.values("tagging", "BiGRU", "all") != results.values("tagging", "BiGRU", "all")[:2]
    assert "del corpus propio" in findings.compared_sources(own)
    assert findings.credit(own).startswith("Redes entrenadas sin el corpus propio. Datos: UD GSD")
    assert "del corpus GSD" in findings.sources(own)
    assert "casa" in findings.widget_data(own)["tables"]["word"]
    configure(folder / "experiments.yml", {"tagging.corpus.publish": False})
    assert Results(folder).stale() == []


def test_one_key_publishes_the_lecturers_taggers(folder):
    own = train(folder, {"tagging.corpus.publish": True})
    assert SECRET in findings.widget_data(own)["tables"]["word"]
    assert SECRET in own.first("tagging", "baseline")["errors"]
    assert findings.credit(own) == "Datos: corpus propio."


@pytest.mark.parametrize("before_the_key_existed", [False, True])
def test_words_stored_earlier_are_withdrawn_with_no_training(
    folder, capsys, before_the_key_existed
):
    published = train(folder, {"tagging.corpus.publish": True, "tagging.seeds": 3})
    scores = published.values("tagging", "BiGRU", "all")
    stored = [path for path in folder.glob("results/tagging/**/*.json") if SECRET in read(path)]
    if before_the_key_existed:
        for path in stored:
            edit(path, ', "publish": true', "")
    whole = {path.read_bytes() for path in stored}
    configure(folder / "experiments.yml", {"tagging.corpus.publish": False, "tagging.seeds": 2})
    bring_up_to_date(Results(folder), may_train=False)
    assert "git's history keeps them" in capsys.readouterr().out
    assert SECRET not in published_text(folder)  # nor in the third seed's runs, which nothing reads
    assert Results(folder).values("tagging", "BiGRU", "all") == scores[:2]
    assert set(snapshot(folder / "privado").values()) >= whole
    bring_up_to_date(Results(folder), may_train=False)
    assert capsys.readouterr().out == ""
