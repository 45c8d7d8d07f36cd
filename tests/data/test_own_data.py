"""The lecturer's CSV and CoNLL-U files, as they are really saved."""

import sys
from unicodedata import normalize

import pytest

from gru_lecture.cli import main
from gru_lecture.data.everyday.grammar import bare_text, generate, validation_sentences
from gru_lecture.data.everyday.verbs import conjugate
from gru_lecture.data.table import describe_table, load_table
from gru_lecture.data.treebank import UPOS, read_conllu
from gru_lecture.experiments.fair.plan import Corpus
from gru_lecture.experiments.fair.train import split
from gru_lecture.store.errors import LectureError
from stand_ins import treebank
from support import configure, recipe, run, snapshot, write

ROWS = [f'"Año {k}, “bien”; 5 €\ny más",{"Sí" if k % 2 else "no"}' for k in range(24)]
CSV = "\n".join(["texto,clase", *ROWS, ""])


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "a.csv").write_bytes(text.encode(encoding))
    return load_table(tmp_path / "a.csv", "texto", "clase", 50)


@pytest.mark.parametrize(
    "text, encoding",
    [
        (CSV, "utf-8-sig"),
        (CSV, "utf-16"),
        (CSV.replace("Año 0", "Año\xa00"), "utf-8"),
        (CSV.replace('",', '";').replace("o,c", "o;c").replace("\n", "\r\n"), "cp1252"),
        (
            CSV.replace("texto,clase", "Mi hoja\n\n TEXTO ,Clase").replace("no\n", "no\n,\n\n"),
            "utf-8",
        ),
        (CSV.replace(",no", ",no ", 1).replace("no\n", "NO\n", 1), "utf-8"),
        (CSV + ROWS[0].replace("Año", "AÑO"), "utf-8"),
    ],
)
def test_excels_forms_give_the_same_texts(tmp_path, text, encoding):
    texts, classes = load(tmp_path, text, encoding)
    assert (texts, classes) == load(tmp_path, CSV)
    assert (len(texts.texts), classes) == (24, ["no", "Sí"])
    assert texts.texts[0] == "Año 0, “bien”; 5 € y más"


def test_accents_that_are_saved_apart_are_joined(tmp_path):
    plain = CSV.replace("“bien”; 5 €", "qué día")  # no other sign of UTF-8
    assert load(tmp_path, normalize("NFD", plain)) == load(tmp_path, plain)


@pytest.mark.parametrize(
    "text, said",
    [
        (
            CSV.replace("clase", "tipo"),
            "no header with the columns 'texto' and 'clase'; it starts 'texto,tipo'",
        ),
        (CSV.replace("Sí", "no"), "needs 2 to 20 classes, and has 1: 'no'"),
        (CSV + "raro,tal vez\n", "'tal vez' has 1 different texts"),
        (CSV + "sin clase,\n", "a.csv:50: the label is empty"),
        (CSV + "con, coma,no\n", "a.csv:50: more cells"),
        (CSV + "a,no\n" * 100_000, "limit of 100,000 rows"),
        ("", "no header"),
        (CSV + '"nunca más,no\notra,no\n', 'a.csv:50: a " opens'),
        (CSV + '"nunca más,no\notra,no\nde 5",no\n', 'a.csv:50: a " opens'),
    ],
    ids=range(9),
)
def test_a_bad_file_is_named_before_any_training(lecture, capsys, text, said):
    write(lecture / "a.csv", text)
    own = {"file": "a.csv", "text": "texto", "label": "clase"}
    configure(
        lecture / "experiments.yml", {f"fair.corpus.{key}": value for key, value in own.items()}
    )
    before = snapshot(lecture / "results")
    assert main(["train"]) == 1
    assert said in capsys.readouterr().err
    assert snapshot(lecture / "results") == before


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850", "utf-8", "utf-16"])
def test_each_spreadsheets_encoding_is_read_as_written(tmp_path, encoding):
    phrases = ["¡Qué película tan buena!", "El año pasado perdió su gracia"]
    rows = [f"{phrases[k % 2]} número {k};{['sí', 'no'][k % 2]}" for k in range(24)]
    texts, classes = load(tmp_path, "\r".join(["texto;clase", *rows]), encoding)
    assert (sorted(texts.texts), classes) == (sorted(r.split(";")[0] for r in rows), ["no", "sí"])


SPANISH = [f"¡Qué bonito día, número {k}!;{['sí', 'no'][k % 2]}" for k in range(24)]


def load_bytes(tmp_path, data):
    (tmp_path / "a.csv").write_bytes(data)
    return load_table(tmp_path / "a.csv", "texto", "clase", 50)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding, odd",
    [
        ("utf-8", "Qué día".encode("cp1252")),
        ("utf-8-sig", "acción".encode("mac_roman")),
        ("utf-8", b"hola \x81"),
        ("utf-8", b"hola \xff"),
    ],
)
def test_a_line_in_another_encoding_is_named(tmp_path, encoding, odd, end):
    data = end.join(["texto;clase", *SPANISH[:9], "ODD;no", *SPANISH[9:]]).encode(encoding)
    with pytest.raises(LectureError, match="a.csv:11: .* another encoding"):
        load_bytes(tmp_path, data.replace(b"ODD", odd))


@pytest.mark.parametrize(
    "odd, read",
    [
        ("Qué día".encode(), "Qué día"),
        (b"hola \x81", "hola \x81"),
        ("acción".encode("mac_roman"), "acci—n"),  # valid in both, so nothing can tell
        ("acción".encode("cp850"), "acci¢n"),
    ],
)
def test_a_foreign_line_in_a_windows_file_spoils_no_other(tmp_path, odd, read):
    rows = [row.replace("bonito", "“bonito”") for row in SPANISH]
    data = "\n".join(["texto;clase", *rows[:9], "ODD;no", *rows[9:]]).encode("cp1252")
    texts, classes = load_bytes(tmp_path, data.replace(b"ODD", odd))
    assert texts.texts == sorted([read, *(row.split(";")[0] for row in rows)])
    assert classes == ["no", "sí"]


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850"])
def test_one_accented_word_is_enough(tmp_path, encoding):
    rows = [f"una historia de acción {k};{'ab'[k % 2]}" for k in range(24)]
    texts, _ = load(tmp_path, "\n".join(["texto;clase", *rows]), encoding)
    assert texts.texts[0] == "una historia de acción 0"


def test_text_that_was_saved_garbled_is_mended(tmp_path):
    text = "\n".join(["texto;clase", *SPANISH])
    assert load(tmp_path, text.encode().decode("cp1252")) == load(tmp_path, text)


def test_what_was_read_and_skipped_is_said(tmp_path):
    assert load(tmp_path, CSV) == load(tmp_path, CSV + " ,no\n" + ROWS[0])
    assert describe_table(tmp_path / "a.csv", "texto", "clase", 50).endswith(
        "26 rows, 24 different texts. Classes: «no» 12, «Sí» 12. "
        "Skipped 1 with an empty text (line 50)."
    )


def test_a_repeated_text_never_straddles_the_split(tmp_path):
    write(tmp_path / "a.csv", CSV + "\n".join(ROWS).upper().replace("BIEN", "¡BIEN!"))
    own = {"file": str(tmp_path / "a.csv"), "text": "texto", "label": "clase"}
    _, documents = split(Corpus(**own, vocabulary=9, length=9, validation=0.05), 0)
    texts = [" ".join(words) for part in documents for words in part]
    assert len(texts) == len(set(texts)) == 24
    assert all(documents)


@pytest.mark.parametrize(
    "old, new, said",
    [
        ("\tDET", "\t_", "has '_' in column 4"),
        ("\n\n", "\n", "sentence 1: its words are not numbered"),
        ("\t", " ", "not CoNLL-U"),
    ],
)
def test_a_bad_treebank_is_named(tmp_path, old, new, said):
    write(tmp_path / "a.conllu", treebank(0).replace(old, new))
    with pytest.raises(LectureError, match=said):
        read_conllu(tmp_path / "a.conllu")


def test_generated_sentences_are_tagged_and_never_repeat_the_validation():
    never = set(map(bare_text, validation_sentences()))
    sentences = generate(300, never | {"hola"})
    assert {tag for sentence in sentences + validation_sentences() for _, tag in sentence} <= set(
        UPOS
    )
    assert len(set(map(bare_text, sentences)) - never - {"hola"}) == 300


@pytest.mark.parametrize(
    "verb, forms",
    [
        ("empezar:ie", "empiezo empecé empezaré empieces empezando empezado"),
        ("tener", "tengo tuve tendré tengas teniendo tenido"),
        ("leer", "leo leí leeré leas leyendo leído"),
    ],
)
def test_verbs_are_conjugated(verb, forms):
    v = conjugate(verb)
    assert [
        v.present[0],
        v.preterite[0],
        v.future[0],
        v.subjunctive[1],
        v.gerund,
        v.participle,
    ] == forms.split()


@pytest.mark.slow
def test_the_script_fits_twenty_sentences(tmp_path):
    things = "libro curso tema final café viaje hotel disco menú mapa"
    lines = (f"1 Me gustó el {thing}\n0 No me gustó el {thing}\n" for thing in things.split())
    write(tmp_path / "frases.txt", "\n".join(lines))
    script = recipe("experiments", "Twenty sentences, in a script", "python")
    said = run(sys.executable, "-c", f"import torch; torch.manual_seed(0)\n{script}", cwd=tmp_path)
    assert said.split()[-2:] == ["59", "1.0"]
