"""The folder of each real release becomes today's, and keeps the lecturer's work.

Her edits are chosen from her release's text, and what we expect from what is shipped today.
"""

import re
from pathlib import Path

import pytest
import yaml
from upgrading import CONFLICT, files, keeping

from gru_lecture.cli import main
from gru_lecture.experiments.results import Results
from gru_lecture.experiments.tagging import findings as tagging
from gru_lecture.experiments.tagging.plan import COMPARED, TAGGERS
from gru_lecture.homework.editions import source_of
from gru_lecture.homework.handout import Edition
from gru_lecture.homework.source import read_homework
from gru_lecture.release.mentions import successors
from gru_lecture.release.record import EARLIER, read_record, shipped
from gru_lecture.site.figures import MANIFEST, read_manifest
from gru_lecture.site.pages import parse
from gru_lecture.store.files import bytes_digest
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

RELEASES = {"1.0.0": "857a0d2", "1.1.0": "7bcc64f", "1.2.0": "904dcd9", "2.0.0": "96c4bd2"}
RECORDS = {path.name.removesuffix(".json.gz"): read_record(path) for path in EARLIER.glob("*.gz")}
every_release = pytest.mark.parametrize("version", RELEASES)
HER_RUN, HOMEWORK = "results/original/GRU-seed42.json", "slides/practice/tarea.py"
HER_SLIDE = """## Mi tema {#mi-tema}

![Mi foto](foto.svg) ![Mis curvas](/figures/curvas-validación.svg)

[Como vimos]{needs="ID"}, en [la tabla](#/ID).
"""
CUE = "::: cue\nMI INDICACIÓN.\n:::"


def slides_of(texts):
    """The file and the text of each slide, by its id. Not the upgrade's own parser."""
    return {
        found[1]: (name, text.strip())
        for name in sorted(texts)
        if re.match(r"slides/_\d", name)
        for text in re.split(r"(?m)^(?=##? .*\{#)", texts[name])
        if (found := re.match(r"#.*\{#([\w-]+)", text))
    }


TODAY = slides_of(shipped().texts)


@pytest.fixture
def released(tmp_path, monkeypatch, version):
    monkeypatch.chdir(folder := unpack(RELEASES[version], tmp_path))
    return folder


def texts_in(folder, side):
    found = folder.glob("slides/*.qmd")
    return {path.relative_to(folder).as_posix(): keeping(side, read(path)) for path in found}


class Lecturer:
    """She works on Windows, and on the slides that we have moved most."""

    def __init__(self, folder, version):
        self.folder, self.slides = folder, slides_of(RECORDS[version].texts)
        ids = [id for id, (_, text) in self.slides.items() if id in TODAY and "::: notes" in text]
        ids.sort(key=lambda id: self.slides[id][0] == TODAY[id][0])
        self.reworded, self.followed, self.cued, self.hidden, self.deleted, self.rewrapped = ids[:6]
        self.linked = next((id for id in self.slides if id not in TODAY), self.cued)
        groups = read_manifest(ROOT / MANIFEST)  # a diagram, since no data can make it stale
        diagrams = [f"figures/{f}" for g in groups if "plots" not in g for f in groups[g]["files"]]
        self.figure, self.figure_slide = next(
            (name, id)
            for name in diagrams
            for id, (_, text) in TODAY.items()
            if name in text and id not in ids[:6] and name in RECORDS[version].digests
            if "</text>" in read(folder / name)
        )

    def change(self, id, pattern, new):
        name, text = self.slides[id]
        assert (changed := re.sub(pattern, new, text, count=1)) != text
        edit(self.folder / name, text, changed)

    def work(self):
        folder = self.folder
        self.change(self.reworded, "::: notes\n", "::: notes\nMI FRASE. ")
        self.change(self.followed, r"\Z", "\n\n{{< include /slides/_mia.qmd >}}")
        self.change(self.cued, r"\Z", f"\n\n{CUE}")
        self.change(self.hidden, r"\}\n", ' visibility="hidden"}\n')
        self.change(self.deleted, r"(?s).*", "")
        self.change(self.rewrapped, r"(::: notes\n\S+) ", r"\1\n")
        write(folder / "slides" / "_mia.qmd", HER_SLIDE.replace("ID", self.linked))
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
        stored = read_run(folder / HER_RUN)
        write_run(folder / HER_RUN, stored.model_copy(update={"environment": {"cpu": "el mío"}}))
        for path in filter(Path.is_file, folder.rglob("*")):
            if path.suffix != ".gz":
                path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
        return self

    def settle(self):
        """As the docs advise: our text, with her change made again."""

        def both(conflict):
            return conflict["ours"] + "\nMI FRASE.\n" * ("MI FRASE" in conflict["hers"])

        for name in shipped().texts:
            write(self.folder / name, CONFLICT.sub(both, read(self.folder / name)))


@every_release
def test_an_untouched_released_folder_becomes_a_new_one(released, version, capsys, tmp_path):
    before, record = files(released), RECORDS[version]
    as_shipped = {n.as_posix(): data for n, data in before.items() if n.suffix != ".gz"}
    assert record.digests == {name: bytes_digest(data) for name, data in as_shipped.items()}
    assert record.texts == {name: as_shipped[name].decode() for name in record.texts}
    for command in "render", "preview", "status", "train", "figures", "publish", "hook before":
        assert main(command.split()) == 1
        (line,) = capsys.readouterr().err.splitlines()
        assert f"({version}). Run `gru-lecture upgrade`" in line
    assert files(released) == before

    assert main(["upgrade"]) == 0
    assert "Nothing needs training." in capsys.readouterr().out
    main(["new", str(tmp_path / "new")])
    now, new = files(released), files(tmp_path / "new")
    assert {name: now.get(name) for name in new} == new
    assert {name.parts[0] for name in now.keys() - new.keys()} <= {"results"}
    assert all(read_run(released / name) for name in before if name.parts[0] == "results")
    assert main(["status"]) == 0


@every_release
def test_an_edited_released_folder_has_her_work_and_todays_slides(released, version, capsys):
    she = Lecturer(released, version).work()
    before = files(released)
    code, said = main(["upgrade"]), capsys.readouterr()
    now = files(released)
    (backup,) = released.glob("_backups/2*")
    assert str(backup) in said.out
    assert "Nothing needs training." in said.out
    assert re.search(rf"{she.figure} is yours.*\(#{she.figure_slide}\)", said.out)
    for name, data in before.items():
        if now.get(name) != data and name.suffix != ".gz":
            assert (backup / name).read_bytes() == data
            assert name.parts[0] == "results" or f" {name.as_posix()}\n" in said.out
    conflicts = [
        f"{name.as_posix()}:{number}: conflict"
        for name, data in sorted(now.items(), key=lambda file: file[0].as_posix())
        for number, line in enumerate(data.split(b"\n"), start=1)
        if line.startswith(b"<<<<<<< yours")
    ]
    assert re.findall(r"\S+: conflict", said.err) == conflicts
    assert code == bool(conflicts)

    everything = snapshot(released)
    assert (main(["upgrade"]), capsys.readouterr().err) == (code, said.err)
    assert snapshot(released) == everything

    for name in HER_RUN, "slides/foto.svg", "slides/figures.py", she.figure:
        assert now[Path(name)] == before[Path(name)]
    assert b"MI FRASE. " in (moved := now[Path(TODAY[she.reworded][0])])
    assert moved.count(b"\n") == moved.count(b"\r\n")
    for side in "ours", "hers":
        slides = slides_of(texts_in(released, side))
        assert [(id, slides[id][0]) for id in slides] == [
            (id, TODAY[id][0]) for id in TODAY if id != she.deleted
        ]
        assert slides[she.followed][1].endswith(":::\n\n{{< include /slides/_mia.qmd >}}")
        assert slides[she.cued][1] == f"{TODAY[she.cued][1]}\n\n{CUE}"
        assert ' visibility="hidden"}\n' in slides[she.hidden][1]
        for id in slides.keys() - {she.reworded, she.followed, she.cued, she.hidden}:
            assert slides[id][1].split() == TODAY[id][1].split()
    assert sum(conflict.startswith("slides/_") for conflict in conflicts) <= 1  # the reworded one
    for name in "slides/practice/exercises.py", "slides/references.bib", ".gitignore":
        assert "# MI LÍNEA" in read(released / name)
        assert set(shipped().texts[name].split("\n")) <= set(read(released / name).split("\n"))

    she.settle()
    target = successors([she.linked]).get(she.linked, she.linked)
    assert read(released / "slides" / "_mia.qmd") == HER_SLIDE.replace("ID", target)
    quarto = yaml.safe_load(read(released / "_quarto.yml"))
    quarto["project"]["render"].remove("mia.qmd")
    assert quarto == yaml.safe_load(shipped().texts["_quarto.yml"])
    for name, ours, hers in [
        ("experiments.yml", "\nfair:", "\n# Mi comentario\nfair:"),
        ("_variables.yml", 'lecturer: ""', 'lecturer: "Docente A"  # yo'),
    ]:
        today = shipped().texts[name].replace(ours, hers).replace('date: ""\n', "")
        assert read(released / name) == today
    assert "#003366" in read(released / "_brand.yml")
    assert load_variables(released).lecturer == "Docente A"
    assert main(["status"]) == 0
    commit_all(released)
    assert "_backups" not in run("git", "ls-files", cwd=released)


@every_release
def test_every_released_slide_takes_a_cue_and_a_mark_with_no_conflict(released, version):
    for name, text in (old := slides_of(RECORDS[version].texts)).values():
        if re.match(r"#.*\{#([\w-]+)", text)[1] in TODAY:
            edit(released / name, text, text.replace("}\n", " .mia}\n", 1) + f"\n\n{CUE}")
    assert main(["upgrade"]) == 0
    for id, (name, text) in slides_of(texts_in(released, "hers")).items():
        ours = TODAY[id][1].replace("}\n", " .mia}\n", 1) + f"\n\n{CUE}"
        assert (name, text.split()) == (TODAY[id][0], (ours if id in old else TODAY[id][1]).split())


@every_release
def test_a_released_block_that_she_renamed_gets_todays_slides(released):
    names = sorted({name for name, _ in TODAY.values()})
    for name in names:
        (released / name).rename(released / name.replace(".qmd", "-mío.qmd"))
        edit(released / "slides" / "_lecture.qmd", name, name.replace(".qmd", "-mío.qmd"))
    assert main(["upgrade"]) == 0
    for name in names:
        assert not (released / name).exists()
        assert read(released / name.replace(".qmd", "-mío.qmd")) == shipped().texts[name]


@pytest.mark.parametrize("version", ["1.0.0"])
def test_the_oldest_released_folder_renders_once_upgraded(released, version, site):
    she = Lecturer(released, version).work()
    main(["upgrade"])
    she.settle()
    lend_packages(released)
    said = run("gru-lecture", "render", "--slides", "--no-train", cwd=released, **NO_BROWSER)
    deck, today = (parse(s / "slides" / "index.html") for s in (released / "_site", site))
    shown, expected = ([s["id"] for s in d.select("section[id]")] for d in (deck, today))
    expected.insert(expected.index(she.followed) + 1, "mi-tema")
    assert shown == [id for id in expected if id not in (she.hidden, she.deleted)], said
    assert all(t in deck.get_text() for t in ("MI FRASE", "MI RÓTULO", "Docente A", "la tabla"))
    assert "MI INDICACIÓN" not in deck.get_text()


@pytest.mark.parametrize("version", ["2.0.0"])
@pytest.mark.parametrize("edited", [False, True])
def test_the_released_homework_can_still_be_marked(released, edited):
    if edited:
        edit(
            released / HOMEWORK,
            "def trial_1(largest_z, draw",
            "def trial_1(largest_z, draw, mine=0",
        )
    given_out = read_homework(released)
    main(["upgrade"])
    trials = {number: exercise.trial for number, exercise in given_out.exercises.items()}
    assert source_of(released, Edition(given_out.id, trials)).id == given_out.id


@pytest.mark.parametrize("version", ["1.2.0", "2.0.0"])
@pytest.mark.parametrize("own", [False, True])
def test_the_released_taggers_that_she_trained_stay_current(released, own, capsys):
    corpus = {"train": "datos/a.conllu", "test": "datos/b.conllu"}
    for path in released.glob("results/tagging/*.json"):
        stored = read_run(path)
        if own:
            stored.corpus, stored.settings["corpus"] = "own", corpus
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
    stored = read_run(hers := released / "results" / "fair" / "LSTM-last-seed0.json")
    write_run(hers, stored.model_copy(update={"revision": 0}))
    edit(released / "experiments.yml", "distances: [10,", "distances: [7, 10,")
    assert main(["upgrade"]) == 0
    said = capsys.readouterr().out
    assert "fair needs training, since its method has changed: LSTM-last\n" in said
    assert "memory needs training, since no run has its settings: " in said
    assert "`gru-lecture train fair memory`" in said
    assert read_run(hers).metrics == stored.metrics


def test_every_slide_that_a_release_had_can_still_be_found():
    moved, changelog = yaml.safe_load(read(EARLIER / "moved.yml")), read(ROOT / "CHANGELOG.md")
    assert RECORDS.keys() == RELEASES.keys()
    gone = {id for record in RECORDS.values() for id in slides_of(record.texts)} - TODAY.keys()
    assert gone == moved.keys()
    assert set(successors(gone).values()) <= TODAY.keys()
    for old, new in moved.items():
        assert re.search(rf"`{old}`.*\| `{new}` \|", changelog)


def test_the_changelog_tells_a_fork_which_slides_changed_file():
    last = [*RELEASES][-1]
    since = read(ROOT / "CHANGELOG.md").partition(f"\n## {last}\n")[0]
    old = slides_of(RECORDS[last].texts)
    moved = [id for id in old if id in TODAY and TODAY[id][0] != old[id][0]]
    assert [id for id in moved if f"`{id}`" not in since] == []
