"""The two YAML files, as people really save them and really get them wrong."""

import pytest

from gru_lecture.cli import main
from gru_lecture.experiments.results import Results
from gru_lecture.store.brand import Brand, load_brand
from gru_lecture.store.variables import load_variables
from support import edit, read, snapshot, write

EXPERIMENTS = """\
version: 1
original: {seeds: 5, variants: [GRU, LSTM], CORPUS, NETWORK, TRAINING}
fair:
  seeds: 5
  variants: [RNN, GRU, LSTM]
  corpus:
    newsgroups: [sci.space, rec.autos]
    vocabulary: 5000
    length: 100
    validation: 0.2
  network:
    embedding: 64
    hidden: 64
    dropout: 0.3
  training:
    learning_rate: 0.001
    batch: 32
    epochs: 20
    clip: 1.0
"""


@pytest.fixture
def files(lecture):
    """Known text for the first two sections, whatever the lecturer has made of them."""
    path = lecture / "experiments.yml"
    start = (
        EXPERIMENTS.replace(
            "CORPUS",
            "corpus: {newsgroups: [sci.med, sci.crypt], vocabulary: 9, length: 9, validation: .5}",
        )
        .replace("NETWORK", "network: {embedding: 2, hidden: 2, dropout: 0}")
        .replace("TRAINING", "training: {learning_rate: 1, batch: 2, epochs: 1, clip: 1}")
    )
    write(path, start + "memory:" + read(path).split("\nmemory:")[1])
    write(lecture / "_variables.yml", 'version: 1\nlecturer: ""\npublish_solutions: true\n')
    return lecture


@pytest.mark.parametrize(
    "old, new",
    [
        ("version", "\ufeffversion"),
        ("rate: 0.001", "rate: 1e-3"),
        ("rate: 0.001", "rate: ['0.001']"),
        ("[RNN, GRU, LSTM]", "[lstm, gru, Rnn]"),
        ("[sci.space, rec.autos]", "\n      - Rec.Autos\n      - sci.space  # ¡órbitas!"),
        ("hidden: 64", 'hidden: "64"'),
        ("epochs: 20", "epochs: 020"),
        ("version: 1", "version: 1.0"),
        ("[RNN, GRU, LSTM]", "[“RNN”, ‘GRU’,LSTM]"),
        ("[10, 20, 40, 80, 160, 320]", "[10,20,40,80,160,320]"),
        ("[0.01, 0.03]", "[0.01,0.03]"),
    ],
)
def test_ordinary_forms_mean_the_same(files, old, new):
    clean, path = Results(files).settings, files / "experiments.yml"
    edit(path, old, new)
    assert Results(files).settings == clean
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert Results(files).settings == clean


@pytest.mark.parametrize(
    "name, old, new, said",
    [
        (
            "experiments",
            "hidden: 64",
            "hiden: 64",
            "13: fair.network.hiden: unknown key; did you mean 'hidden'?",
        ),
        ("experiments", "hidden: 64", "hidden: 64\n    hidden: 8", "14: repeated key 'hidden'"),
        ("experiments", "    hidden: 64\n", "", "11: fair.network.hidden: this key is missing"),
        (
            "experiments",
            "hidden: 64",
            "hidden: big",
            "13: fair.network.hidden: should be a valid integer",
        ),
        ("experiments", "    hidden: 64", "\thidden: 64", "13: a tab"),
        ("experiments", "version: 1", "version:\u00a01", "1: a no-break space"),
        ("experiments", "hidden: 64", "hidden: 99999", "less than or equal to 2048"),
        ("experiments", "[RNN, GRU", "[RNN, GUR", "5: fair.variants: unknown variant 'GUR'"),
        ("experiments", "[RNN, GRU", "[RNN", "must include GRU and LSTM"),
        ("experiments", "rec.autos]", "rec.auto]", "did you mean 'rec.autos'?"),
        ("experiments", ", rec.autos]", "]", "at least two newsgroups"),
        ("experiments", "  seeds: 5\n", "  seeds: 0\n", "4: fair.seeds: should be greater"),
        ("experiments", "dropout: 0.3", "dropout: 0,3", "use a decimal point"),
        ("experiments", "rate: 0.001", "rate: [0,001]", "use a decimal point"),
        ("experiments", "rate: 0.001", "rate: [1,5e-3]", "16: the comma in 1,5e-3 is ambiguous"),
        ("experiments", "[10, 20, 40", "[10, 20, 1,024", "the comma in 1,024 is ambiguous"),
        ("experiments", "[10, 20, 40, 80, 160, 320]", "[10,1,500]", "1,500 is ambiguous"),
        ("experiments", "dropout: 0}", "dropout: 0,3}", "2: the comma in 0,3 is ambiguous"),
        ("experiments", "  seeds: 5\n", "  seeds:5\n", "4: put a space after the colon"),
        ("experiments", "version: 1", "version: uno", "write version: 1"),
        ("_variables", ': ""', ':"Ana"', "2: put a space after the colon of `lecturer:`"),
        ("_variables", '""', "“Aula #2”", "2: a curly quote is not closed"),
        ("_variables", '""', "“Curso: PLN”", "put the value in quotes"),
        ("_variables", '""', "&Co PLN", "cannot start with &"),
        ("experiments", "5000", "5.000", "ambiguous"),
        ("experiments", "version: 1", "version: 2", "upgrade gru-lecture"),
        (
            "_variables",
            'lecturer: ""',
            "routes: {Día: [a], dia: [b]}",
            "routes.Día: needs a name of its own",
        ),
        ("_brand", '"#e9c46a"', "#e9c46a", "color.primary is empty; put it in quotes"),
        ("_brand", '"#e9c46a"', "azul", "color.primary should be like"),
        ("_brand", "  primary:", "  palette:\n    azul:\xa0red\n  primary:", "4: a no-break space"),
        ("_brand", "color:", "colour:", "did you mean 'color'?"),
        ("_brand", "primary:", "primery:", "did you mean 'primary'?"),
        ("_brand", 'primary: "#e9c46a"', "{primary: a, palette: {a: b, b: a}}", "ircular"),
        ("_brand", "# logo: slides/img/logo.png", "logo: notas.txt", "the logo should end in"),
        ("_variables", "lecturer", "lecturr", "2: lecturr: unknown key"),
        ("_variables", '""', "a\nlecturer: b", "3: repeated key"),
        ("_variables", '""', "[a, b]", "should be a valid string"),
        ("_variables", '""', "@me", "put the value in quotes"),
        ("_variables", '""', "x" * 151, "at most 150 characters"),
        ("_variables", "true", "maybe", "should be a valid boolean"),
        ("_variables", 'lecturer: ""', "repository: javascript:alert(1)", "a web address"),
    ],
)
def test_a_mistake_gets_one_message_and_changes_nothing(files, capsys, name, old, new, said):
    edit(files / f"{name}.yml", old, new)
    before = snapshot(files / "results")
    assert main(["status"]) == main(["render"]) == 1
    (message,) = set(capsys.readouterr().err.splitlines())
    assert snapshot(files / "results") == before
    assert f"{name}.yml:" in message
    assert said in message


def test_variables_stay_as_typed(lecture):
    write(lecture / "_variables.yml", "date: 2026-03-18\ncourse: 010\nlecturer:\ninstitution: no\n")
    found = load_variables(lecture)
    assert (found.date, found.course, found.lecturer, found.institution) == (
        "2026-03-18",
        "010",
        "",
        "no",
    )


def test_another_encoding_is_named(lecture, capsys):
    (lecture / "_variables.yml").write_bytes("course: Año".encode("cp1252"))
    assert main(["render"]) == 1
    assert "_variables.yml: not UTF-8" in capsys.readouterr().err


@pytest.mark.parametrize(
    "typed, meant", [("“Ana”", "Ana"), ("“”", ""), ("“A” y “B”", "“A” y “B”"), ('"“Ana”"', "“Ana”")]
)
def test_curly_quotes_around_a_value_are_quotes(lecture, typed, meant):
    write(lecture / "_variables.yml", f"lecturer: {typed}\n")
    assert load_variables(lecture).lecturer == meant


def test_a_brand_file_with_its_colour_commented_out_gives_the_default(files):
    edit(files / "_brand.yml", "primary", "# primary")
    assert load_brand(files) == Brand()


@pytest.mark.parametrize(
    "text, accent, logo",
    [
        ("color: {palette: {azul: '#036', marca: azul}, primary: marca}", "#003366", None),
        ("color: {palette: {azul añil: '#036'}, primary: azul añil}", "#003366", None),
        ("color: {primary: teal, link: red}\ntypography: {base: Lato}", "#008080", None),
        ("color: {primary: {light: 0077b6, dark: white}}", "#0077b6", None),
        ("logo: {medium: {dark: a.png}}", "#e9c46a", "dark"),
        ("logo: {images: {a: a.png}, small: a, large: {dark: b.png}}", "#e9c46a", "light"),
        ("logo: {path: /a.png, alt: Escudo}\nversion: 1", "#e9c46a", "light"),
    ],
)
def test_brand_files_as_quarto_documents_them(tmp_path, text, accent, logo):
    write(tmp_path / "_brand.yml", text)
    (tmp_path / "a.png").touch()
    assert load_brand(tmp_path) == (accent, logo and tmp_path / "a.png", logo == "dark")
