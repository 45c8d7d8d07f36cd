"""The folder of each real release becomes today's, and keeps the lecturer's work.

The edits are chosen from that release's text, and what is expected from what is shipped today.
"""

import difflib
import re
from pathlib import Path

import pytest
import yaml
from upgrading import (
    CONFLICT,
    CUE,
    HOMEWORK,
    RECORDS,
    RELEASES,
    TODAYS_SLIDES,
    USER_RUN,
    lecture_files,
    resolve,
    slides_of,
)

from gru_lecture.cli import main
from gru_lecture.experiments.results import Results
from gru_lecture.experiments.tagging import findings as tagging
from gru_lecture.experiments.tagging.plan import COMPARED, TAGGERS
from gru_lecture.homework.editions import find_source
from gru_lecture.homework.handout import Edition
from gru_lecture.homework.source import read_homework
from gru_lecture.release.dropped_slides import find_successors
from gru_lecture.release.merge_deck import merge_deck
from gru_lecture.release.record import EARLIER, generated_files, installed_release
from gru_lecture.site.figures import MANIFEST, read_manifest
from gru_lecture.site.pages import parse
from gru_lecture.store.files import bytes_digest, write_atomically
from gru_lecture.store.runs import read_run, write_run
from gru_lecture.store.variables import load_variables
from support import (
    NO_BROWSER,
    ROOT,
    commit_all,
    configure,
    edit,
    lend_packages,
    read,
    recipe,
    run,
    snapshot,
    unpack,
    write,
)

every_release = pytest.mark.parametrize("version", RELEASES)
USER_SLIDE = """## Mi tema {#mi-tema}

![Mi foto](foto.svg) ![Mis curvas](/figures/curvas-validación.svg)

[Como vimos]{needs="ID"}, en [la tabla](#/ID).
"""


@pytest.fixture
def released(tmp_path, monkeypatch, version):
    folder = unpack(RELEASES[version], tmp_path)
    monkeypatch.chdir(folder)
    return folder


def texts_in(folder, side):
    found = folder.glob("slides/*.qmd")
    return {path.relative_to(folder).as_posix(): resolve(side, read(path)) for path in found}


class Lecturer:
    """Works on Windows, and on the slides that have moved most since that release."""

    def __init__(self, folder, version):
        self.folder = folder
        self.slides = slides_of(RECORDS[version].texts)
        ids = [
            id
            for id, (_, text) in self.slides.items()
            if id in TODAYS_SLIDES and "::: notes" in text
        ]
        ids.sort(key=lambda id: self.slides[id][0] == TODAYS_SLIDES[id][0])
        self.reworded, self.followed, self.cued, self.hidden, self.deleted, self.rewrapped = ids[:6]
        self.linked = next((id for id in self.slides if id not in TODAYS_SLIDES), self.cued)
        self.figure, self.figure_slide = self.choose_figure(version, busy_slides=ids[:6])

    def choose_figure(self, version, busy_slides):
        """A diagram with a label, since no data can make it stale, and a slide that shows it."""
        diagrams = []
        for group, entry in read_manifest(ROOT / MANIFEST).items():
            if "plots" not in group:
                diagrams += [f"figures/{file}" for file in entry["files"]]
        for name in diagrams:
            if name not in RECORDS[version].digests or "</text>" not in read(self.folder / name):
                continue
            for id, (_, text) in TODAYS_SLIDES.items():
                if name in text and id not in busy_slides:
                    return name, id
        pytest.fail("no diagram of that release is still on a slide")

    def change(self, id, pattern, new):
        name, text = self.slides[id]
        changed = re.sub(pattern, new, text, count=1)
        assert changed != text
        edit(self.folder / name, text, changed)

    def work(self):
        folder = self.folder
        self.change(self.reworded, "::: notes\n", "::: notes\nMI FRASE. ")
        self.change(self.followed, r"\Z", "\n\n{{< include /slides/_mia.qmd >}}")
        self.change(self.cued, r"\Z", f"\n\n{CUE}")
        self.change(self.hidden, r"\}\n", ' visibility="hidden"}\n')
        self.change(self.deleted, r"(?s).*", "")
        self.change(self.rewrapped, r"(::: notes\n\S+) ", r"\1\n")
        write(folder / "slides" / "_mia.qmd", USER_SLIDE.replace("ID", self.linked))
        edit(folder / "_variables.yml", 'lecturer: ""', 'lecturer: "Docente A"  # yo')
        edit(folder / "_variables.yml", 'date: ""\n', "")
        edit(folder / "_quarto.yml", "    - apuntes.qmd\n", "    - mia.qmd\n    - apuntes.qmd\n")
        write(folder / "mia.qmd", "---\ntitle: Mía\nformat: gru-html\n---\n\nMi página.\n")
        write(folder / "_brand.yml", 'color:\n  primary: "#003366"\n')
        edit(folder / "experiments.yml", "\nfair:", "\n# Mi comentario\nfair:")
        write(folder / "slides" / "foto.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
        write(folder / "slides" / "figures.py", recipe("teaching", "A plot of your own", "python"))
        edit(folder / self.figure, "</text>", " MI RÓTULO</text>")
        for name in "slides/practice/exercises.py", "slides/references.bib", ".gitignore":
            write(folder / name, f"{read(folder / name)}\n# MI LÍNEA\n")
        stored = read_run(folder / USER_RUN)
        write_run(folder / USER_RUN, stored.model_copy(update={"environment": {"cpu": "el mío"}}))
        for path in filter(Path.is_file, folder.rglob("*")):
            if path.suffix != ".gz":
                path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
        return self

    def settle(self):
        """As the docs advise: the new text, with the lecturer's change made again."""

        def both(conflict):
            if "MI FRASE" in conflict["user"]:
                return conflict["upstream"] + "\nMI FRASE.\n"
            return conflict["upstream"]

        for name in installed_release().texts:
            write(self.folder / name, CONFLICT.sub(both, read(self.folder / name)))


@every_release
def test_an_untouched_released_folder_becomes_a_new_one(released, version, capsys, tmp_path):
    before, record = lecture_files(released), RECORDS[version]
    as_shipped = {n.as_posix(): data for n, data in before.items() if n.suffix != ".gz"}
    assert record.digests == {name: bytes_digest(data) for name, data in as_shipped.items()}
    assert record.texts == {name: as_shipped[name].decode() for name in record.texts}
    for command in "render", "preview", "status", "train", "figures", "publish", "hook before":
        assert main(command.split()) == 1
        (line,) = capsys.readouterr().err.splitlines()
        assert f"({version}). Run `gru-lecture upgrade`" in line
    assert lecture_files(released) == before

    if version != "1.0.0":  # which had no extension
        for name in generated_files(version):
            write_atomically(released / name, "What a render left here\n")
    assert main(["upgrade"]) == 0
    output = capsys.readouterr().out
    assert "Nothing needs training." in output
    assert "In your folder:" not in output
    main(["new", str(tmp_path / "new")])
    now, new = lecture_files(released), lecture_files(tmp_path / "new")
    assert {name: now.get(name) for name in new} == new
    assert {name.parts[0] for name in now.keys() - new.keys()} <= {"results"}
    assert all(read_run(released / name) for name in before if name.parts[0] == "results")
    assert main(["status"]) == 0


@every_release
def test_an_edited_released_folder_has_the_lecturers_work_and_todays_slides(
    released, version, capsys
):
    lecturer = Lecturer(released, version).work()
    before = lecture_files(released)
    code, output = main(["upgrade"]), capsys.readouterr()
    now = lecture_files(released)
    (backup,) = released.glob("_backups/2*")
    assert str(backup) in output.out
    assert "Nothing needs training." in output.out
    assert re.search(rf"{lecturer.figure} is yours.*\(#{lecturer.figure_slide}\)", output.out)
    for name, data in before.items():
        if now.get(name) != data and name.suffix != ".gz":
            assert (backup / name).read_bytes() == data
            assert name.parts[0] == "results" or f" {name.as_posix()}\n" in output.out
    conflicts = [
        f"{name.as_posix()}:{number}: conflict"
        for name, data in sorted(now.items(), key=lambda file: file[0].as_posix())
        for number, line in enumerate(data.split(b"\n"), start=1)
        if line.startswith(b"<<<<<<< yours")
    ]
    assert re.findall(r"\S+: conflict", output.err) == conflicts
    assert code == bool(conflicts)

    everything = snapshot(released)
    assert (main(["upgrade"]), capsys.readouterr().err) == (code, output.err)
    assert snapshot(released) == everything

    for name in USER_RUN, "slides/foto.svg", "slides/figures.py", lecturer.figure:
        assert now[Path(name)] == before[Path(name)]
    moved = now[Path(TODAYS_SLIDES[lecturer.reworded][0])]
    assert b"MI FRASE. " in moved
    assert moved.count(b"\n") == moved.count(b"\r\n")
    for side in "upstream", "user":
        slides = slides_of(texts_in(released, side))
        assert [(id, slides[id][0]) for id in slides] == [
            (id, TODAYS_SLIDES[id][0]) for id in TODAYS_SLIDES if id != lecturer.deleted
        ]
        assert slides[lecturer.followed][1].endswith(":::\n\n{{< include /slides/_mia.qmd >}}")
        assert slides[lecturer.cued][1] == f"{TODAYS_SLIDES[lecturer.cued][1]}\n\n{CUE}"
        assert ' visibility="hidden"}\n' in slides[lecturer.hidden][1]
        for id in slides.keys() - {
            lecturer.reworded,
            lecturer.followed,
            lecturer.cued,
            lecturer.hidden,
        }:
            assert slides[id][1].split() == TODAYS_SLIDES[id][1].split()
    assert sum(conflict.startswith("slides/_") for conflict in conflicts) <= 1  # the reworded one
    for name in "slides/practice/exercises.py", "slides/references.bib", ".gitignore":
        assert "# MI LÍNEA" in read(released / name)
        assert set(installed_release().texts[name].split("\n")) <= set(
            read(released / name).split("\n")
        )

    lecturer.settle()
    target = find_successors([lecturer.linked]).get(lecturer.linked, lecturer.linked)
    assert read(released / "slides" / "_mia.qmd") == USER_SLIDE.replace("ID", target)
    quarto = yaml.safe_load(read(released / "_quarto.yml"))
    quarto["project"]["render"].remove("mia.qmd")
    assert quarto == yaml.safe_load(installed_release().texts["_quarto.yml"])
    for name, built_in, edited in [
        ("experiments.yml", "\nfair:", "\n# Mi comentario\nfair:"),
        ("_variables.yml", 'lecturer: ""', 'lecturer: "Docente A"  # yo'),
    ]:
        today = installed_release().texts[name].replace(built_in, edited).replace('date: ""\n', "")
        assert read(released / name) == today
    assert "#003366" in read(released / "_brand.yml")
    assert load_variables(released).lecturer == "Docente A"
    assert main(["status"]) == 0
    commit_all(released)
    assert "_backups" not in run("git", "ls-files", cwd=released)


@every_release
def test_every_released_slide_takes_a_cue_and_a_mark_with_no_conflict(released, version):
    old = slides_of(RECORDS[version].texts)
    for id, (name, text) in old.items():
        if id in TODAYS_SLIDES:
            edit(released / name, text, text.replace("}\n", " .mia}\n", 1) + f"\n\n{CUE}")
    assert main(["upgrade"]) == 0
    for id, (name, text) in slides_of(texts_in(released, "user")).items():
        file, expected = TODAYS_SLIDES[id]
        if id in old:
            expected = expected.replace("}\n", " .mia}\n", 1) + f"\n\n{CUE}"
        assert (name, text.split()) == (file, expected.split())


def test_one_changed_word_in_a_rewritten_slide_gives_versions_that_differ_in_one_place():
    """Release 3.0.0 rewrote `mezcla` from top to bottom."""
    base, upstream = (slides_of(RECORDS[v].texts)["mezcla"][1] for v in ("2.0.0", "3.0.0"))
    lines = re.findall(r"(?m)^[A-Z][a-zá-ú]* .*", base)
    assert lines
    for line in lines:
        user = base.replace(line, line.replace(" ", " MÍA ", 1))
        text = merge_deck({"a.qmd": base}, {"a.qmd": user}, {"a.qmd": upstream}).texts["a.qmd"]
        assert "MÍA" in text
        sides = resolve("user", text).split("\n"), resolve("upstream", text).split("\n")
        changes = difflib.SequenceMatcher(None, *sides, autojunk=False).get_opcodes()
        assert len([kind for kind, *_ in changes if kind != "equal"]) <= 1, line


@every_release
def test_a_released_block_that_was_renamed_gets_todays_slides(released):
    names = sorted({name for name, _ in TODAYS_SLIDES.values()})
    for name in names:
        (released / name).rename(released / name.replace(".qmd", "-mío.qmd"))
        edit(released / "slides" / "_lecture.qmd", name, name.replace(".qmd", "-mío.qmd"))
    assert main(["upgrade"]) == 0
    for name in names:
        assert not (released / name).exists()
        assert read(released / name.replace(".qmd", "-mío.qmd")) == installed_release().texts[name]


@pytest.mark.parametrize("version", ["1.0.0"])
def test_the_oldest_released_folder_renders_once_upgraded(released, version, site):
    lecturer = Lecturer(released, version).work()
    main(["upgrade"])
    lecturer.settle()
    lend_packages(released)
    output = run("gru-lecture", "render", "--slides", "--no-train", cwd=released, **NO_BROWSER)
    deck, today = (parse(s / "slides" / "index.html") for s in (released / "_site", site))
    shown, expected = ([s["id"] for s in d.select("section[id]")] for d in (deck, today))
    expected.insert(expected.index(lecturer.followed) + 1, "mi-tema")
    assert shown == [id for id in expected if id not in (lecturer.hidden, lecturer.deleted)], output
    assert all(t in deck.get_text() for t in ("MI FRASE", "MI RÓTULO", "Docente A", "la tabla"))
    assert "MI INDICACIÓN" not in deck.get_text()


@pytest.mark.parametrize("version", ["2.0.0", "3.0.0"])
@pytest.mark.parametrize("edited", [False, True])
def test_the_released_homework_can_still_be_marked(released, edited):
    if edited:
        signature = re.search(r"def trial_1\([^)]*", read(released / HOMEWORK))[0]
        edit(released / HOMEWORK, signature, f"{signature}, mine=0")
    given_out = read_homework(released)
    main(["upgrade"])
    trials = {number: exercise.trial for number, exercise in given_out.exercises.items()}
    assert find_source(released, Edition(given_out.id, trials)).id == given_out.id


@pytest.mark.parametrize("version", ["1.2.0", "2.0.0"])
@pytest.mark.parametrize("own", [False, True])
def test_the_released_taggers_that_the_lecturer_trained_stay_current(released, own, capsys):
    corpus = {"train": "datos/a.conllu", "test": "datos/b.conllu"}
    for path in released.glob("results/tagging/*.json"):
        stored = read_run(path)
        if own:
            stored.corpus = "own"
            stored.settings["corpus"] = corpus
        elif "network" in stored.settings:
            stored.settings["network"]["hidden"] = 7
        write_run(path, stored.model_copy(update={"environment": {"cpu": "el mío"}}))
    changes = {"tagging.corpus": corpus} if own else {"tagging.network.hidden": 7}
    configure(released / "experiments.yml", changes)
    assert main(["upgrade"]) == 0
    results = Results(released)
    for name in "baseline", *TAGGERS:
        assert results.runs("tagging", name)[0].environment == {"cpu": "el mío"}
    assert {job.name for job in results.stale()} == set(COMPARED.values())  # the new comparison
    assert "tagging needs training" in capsys.readouterr().out
    assert (tagging.live(results, "GRU") == Results(ROOT).runs("tagging", "GRU")[0]) == own


@pytest.mark.parametrize("version", ["1.2.0"])
def test_a_released_folder_is_told_what_to_train_and_why(released, capsys):
    path = released / "results" / "fair" / "LSTM-last-seed0.json"
    stored = read_run(path)
    write_run(path, stored.model_copy(update={"revision": 0}))
    edit(released / "experiments.yml", "distances: [10,", "distances: [7, 10,")
    assert main(["upgrade"]) == 0
    output = capsys.readouterr().out
    assert "fair needs training, since its method has changed: LSTM-last\n" in output
    assert "memory needs training, since no run has its settings: " in output
    assert "`gru-lecture train fair memory`" in output
    assert read_run(path).metrics == stored.metrics


def test_every_slide_that_a_release_had_can_still_be_found():
    moved, changelog = yaml.safe_load(read(EARLIER / "moved.yml")), read(ROOT / "CHANGELOG.md")
    assert RECORDS.keys() == RELEASES.keys()
    gone = {
        id for record in RECORDS.values() for id in slides_of(record.texts)
    } - TODAYS_SLIDES.keys()
    assert gone == moved.keys()
    assert set(find_successors(gone).values()) <= TODAYS_SLIDES.keys()
    for old, new in moved.items():
        assert re.search(rf"`{old}`.*\| `{new}` \|", changelog)
