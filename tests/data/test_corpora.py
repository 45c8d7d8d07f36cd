"""The corpora: downloaded, checked, and never leaking into their own evaluation."""

import hashlib
import shutil
from pathlib import Path

import pytest
from sklearn.datasets import _twenty_newsgroups

from gru_lecture.cli import main
from gru_lecture.data import newsgroups, texts, treebank
from gru_lecture.experiments.fair import train as fair
from gru_lecture.experiments.fair.plan import Corpus
from gru_lecture.experiments.original import train as original
from gru_lecture.experiments.tagging import train as tagging
from gru_lecture.store.errors import LectureError
from stand_ins import write_newsgroups
from support import configure, serve, snapshot, write

NAME = "es_gsd-ud-dev.conllu"
ROWS = [("1", "Sal", "VERB"), ("2-3", "del", "_"), ("2", "de", "ADP"), ("3", "el", "DET")]
CONLLU = "".join(f"{k}\t{word}\t_\t{tag}" + "\t_" * 6 + "\n" for k, word, tag in ROWS) + "\n"


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GRU_LECTURE_DATA", str(tmp_path / "corpora"))
    yield tmp_path / "corpora"


@pytest.fixture
def server(tmp_path, monkeypatch, empty_folder):
    """Stands in for the treebank's host, with one made-up sentence."""
    (tmp_path / "served").mkdir()
    (tmp_path / "served" / NAME).write_bytes(CONLLU.encode())
    with serve(tmp_path / "served") as address:
        monkeypatch.setattr(treebank, "URL", f"{address}/")
        monkeypatch.setitem(treebank.CHECKSUMS, NAME, hashlib.sha256(CONLLU.encode()).hexdigest())
        yield tmp_path / "served"


def test_the_treebank_is_downloaded_once(server):
    load = treebank.load_sentences.__wrapped__
    assert load("dev") == [[("Sal", "VERB"), ("de", "ADP"), ("el", "DET")]]
    (server / NAME).unlink()
    assert len(load("dev")) == 1


def test_a_truncated_treebank_is_mended_or_named(server):
    path = treebank.fetch(NAME)
    write(path, CONLLU[:20])
    assert treebank.fetch(NAME).read_bytes() == CONLLU.encode()
    write(path, CONLLU[:20])
    write(server / NAME, "not the corpus")
    with pytest.raises(LectureError, match=f"{NAME}: truncated or altered"):
        treebank.fetch(NAME)


def test_a_missing_corpus_stops_a_render_before_any_change(lecture, server, capsys):
    (server / NAME).unlink()
    configure(lecture / "experiments.yml", {"tagging.network.hidden": 3, "memory.task.hidden": 3})
    before = snapshot(lecture / "results")
    assert main(["render"]) == 1
    (message,) = capsys.readouterr().err.splitlines()
    assert f"{NAME}: missing" in message
    assert "GRU_LECTURE_DATA" in message
    assert snapshot(lecture / "results") == before


@pytest.mark.filterwarnings("ignore:Retry downloading")
def test_newsgroups_that_are_refused_can_be_saved_by_hand(tmp_path, empty_folder, monkeypatch):
    assert _twenty_newsgroups.ARCHIVE.url == newsgroups.ARCHIVE_URL
    for part in "train", "test":
        group = tmp_path / "posts" / f"20news-bydate-{part}" / "sci.space"
        group.mkdir(parents=True)
        write(group / "1", "From: nobody\n\nA post.")
    archive = Path(shutil.make_archive(tmp_path / "archive", "gztar", tmp_path / "posts"))
    checksum = hashlib.sha256(archive.read_bytes()).hexdigest()
    saved = empty_folder / "scikit_learn_data" / newsgroups.ARCHIVE

    with serve(tmp_path / "posts") as address:
        refused = _twenty_newsgroups.ARCHIVE._replace(url=f"{address}/absent", checksum=checksum)
        monkeypatch.setattr(_twenty_newsgroups, "ARCHIVE", refused)
        with pytest.raises(LectureError, match="missing.*GRU_LECTURE_DATA") as raised:
            newsgroups.require_newsgroups.__wrapped__()
        assert f"Get {newsgroups.ARCHIVE_URL} in a browser, save it as {saved}" in str(raised.value)
        shutil.copyfile(archive, saved)
        home = newsgroups.require_newsgroups.__wrapped__()
    assert Path(home, "20news-bydate_py3.pkz").exists()


def test_any_whole_copy_of_the_newsgroups_is_taken_and_a_truncated_one_is_named(empty_folder):
    file = write_newsgroups(empty_folder)
    assert newsgroups.require_newsgroups.__wrapped__() == str(file.parent)
    file.write_bytes(file.read_bytes()[:1000])
    with pytest.raises(LectureError, match="20news.*truncated"):
        newsgroups.require_newsgroups.__wrapped__()


def test_encoding_pads_cuts_and_keeps_an_empty_post():
    vocabulary = texts.build_vocabulary([["b", "a", "b"]], 1)
    tokens, lengths = texts.encode([["b", "a", "b"], ["b"], []], vocabulary, 2)
    assert (tokens.tolist(), lengths.tolist()) == ([[2, 1], [2, 0], [0, 0]], [2, 1, 1])


def test_the_stored_audit_is_that_of_the_real_corpus(corpora, results):
    """Copies of the corpus differ in a few line ends, which may move a post or two."""
    found = original.audit(results.settings.original.corpus)
    assert found == pytest.approx(results.first("original", "audit"), rel=0.01)


def test_the_fair_test_set_is_the_corpuss_later_part(corpora):
    groups = ("rec.autos", "sci.med", "sci.space")
    corpus = Corpus(newsgroups=groups, vocabulary=10, length=10, validation=0.2)
    (train, validation, test), _ = fair.split(corpus, 0)
    earlier, later = (
        newsgroups.load_posts(groups, part, ("headers", "footers", "quotes"))
        for part in ("train", "test")
    )
    assert sorted(train.texts + validation.texts) == sorted(earlier.texts)
    assert test == later == fair.split(corpus, 1)[0][2]


def test_the_stored_tagging_baseline_is_that_of_the_real_corpus(corpora, results):
    settings = results.settings.tagging
    found = tagging.baseline(settings.validation, settings.corpus, settings.everyday)
    assert found == results.first("tagging", "baseline")
    assert (sum(found["sentences"][:2]), found["words"]["all"]) == (1400, 12002)
