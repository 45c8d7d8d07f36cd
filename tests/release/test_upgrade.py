"""A folder from an earlier release becomes today's, and keeps the lecturer's work."""

import json
import re
import shutil
from pathlib import Path

import pytest
import yaml

from gru_lecture.cli import main
from gru_lecture.experiments.results import Results
from gru_lecture.release import record, upgrade
from gru_lecture.release.merging import follow_slides, ids
from gru_lecture.release.record import EARLIER, RECORD, read_record, shipped
from gru_lecture.site.figures import refresh_figures
from gru_lecture.site.pages import parse
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import bytes_digest, digest, write_atomically
from gru_lecture.store.runs import read_run, write_run
from gru_lecture.store.variables import load_variables
from support import (
    NO_BROWSER,
    ROOT,
    commit_all,
    edit,
    lend_packages,
    read,
    recipe,
    run,
    snapshot,
    unpack,
    write,
)

RELEASES = {"1.0.0": "857a0d2", "1.1.0": "7bcc64f", "1.2.0": "904dcd9"}
MOVED = yaml.safe_load(read(EARLIER / "moved.yml"))
CONFLICT = re.compile(r"^<{7} .*?\n(.*?)^\|{7} .*?\n(.*?)^={7}\n(.*?)^>{7} .*?\n", re.M | re.S)
HER_SLIDE = """## Mi tema {#mi-tema}

![Mi foto](foto.svg) ![Mis curvas](/figures/curvas-validación.svg)

[Como vimos]{needs="memoria"}, en [la tabla](#/memoria).
"""
HER_RUN = "results/original/GRU-seed42.json"


@pytest.fixture
def released(tmp_path, monkeypatch, version):
    monkeypatch.chdir(folder := unpack(RELEASES[version], tmp_path))
    return folder


def files(folder):
    return {
        n: data for n, data in snapshot(folder).items() if n.parts[0] not in ("_backups", "_build")
    }


def work_on(folder):
    """As a lecturer would, on Windows."""
    edit(folder / "_variables.yml", 'lecturer: ""', 'lecturer: "Docente A"  # yo')
    edit(folder / "_variables.yml", 'date: ""\n', "")
    write(folder / "_brand.yml", 'color:\n  primary: "#003366"\n')
    edit(folder / "experiments.yml", "\nfair:", "\n# Mi comentario\nfair:")
    edit(folder / "slides" / "_2-gru.qmd", "::: notes\n", "::: notes\nMI FRASE.\n")
    write(folder / "slides" / "_mia.qmd", HER_SLIDE)
    include = "{{< include /slides/_mia.qmd >}}"
    write(
        folder / "slides" / "_lecture.qmd", f"{read(folder / 'slides/_lecture.qmd')}\n{include}\n"
    )
    write(folder / "slides" / "foto.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
    write(folder / "slides" / "figures.py", recipe("teaching", "A plot of your own", "python"))
    edit(folder / "figures" / "two-way.svg", "</text>", " MI RÓTULO</text>")
    for name in "slides/practice/exercises.py", "slides/references.bib", ".gitignore":
        write(folder / name, f"{read(folder / name)}\n# MI LÍNEA\n")
    stored = read_run(folder / HER_RUN)
    write_run(folder / HER_RUN, stored.model_copy(update={"environment": {"cpu": "el mío"}}))
    for path in filter(Path.is_file, folder.rglob("*")):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))


def settle(folder):
    """Each conflict as the docs advise: today's text, and the lines that she had added."""

    def both(conflict):
        hers, base, today = (part.splitlines(keepends=True) for part in conflict.groups())
        gap = ["\n"] * ("::: " in conflict[0])  # a box needs a blank line above it
        return "".join([line for line in hers if line not in base] + gap + today)

    for name in shipped().texts:
        if (folder / name).exists():
            write(folder / name, CONFLICT.sub(both, read(folder / name)))


@pytest.mark.parametrize("version", RELEASES)
def test_an_untouched_released_folder_becomes_a_new_one(released, version, capsys, tmp_path):
    assert read_record(EARLIER / f"{version}.json.gz") == shipped(released).model_copy(
        update={"version": version}
    )
    before = files(released)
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


@pytest.mark.parametrize("version", RELEASES)
def test_an_edited_released_folder_has_her_work_and_todays_slides(released, capsys):
    work_on(released)
    before = files(released)
    code, said = main(["upgrade"]), capsys.readouterr()
    now = files(released)
    (backup,) = released.glob("_backups/2*")
    assert str(backup) in said.out
    assert "Nothing needs training." in said.out
    for name, data in before.items():
        if now.get(name) != data:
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

    for name in HER_RUN, "slides/foto.svg", "slides/figures.py", "figures/two-way.svg":
        assert now[Path(name)] == before[Path(name)]
    assert b"MI FRASE.\r\n" in now[Path("slides/_2-gru.qmd")]
    settle(released)
    for name, text in shipped().texts.items():
        left = iter(read(released / name).splitlines())  # today's lines are there, in order
        assert name.endswith(".yml") or all(line in left for line in text.splitlines()), name
    for name in "slides/practice/exercises.py", "slides/references.bib", ".gitignore":
        assert "# MI LÍNEA" in read(released / name)
    assert "_mia.qmd" in read(released / "slides" / "_lecture.qmd")
    (target,) = set(re.findall(r'(?:needs="|#/)([\w-]+)', read(released / "slides" / "_mia.qmd")))
    assert target in {"memoria", MOVED["memoria"]} & ids(shipped().texts.values())
    assert "# Mi comentario" in read(released / "experiments.yml")
    assert "#003366" in read(released / "_brand.yml")
    assert load_variables(released) == load_variables(ROOT).model_copy(
        update={"lecturer": "Docente A"}
    )
    assert "date:" not in read(released / "_variables.yml")
    assert main(["status"]) == 0
    commit_all(released)
    assert "_backups" not in run("git", "ls-files", cwd=released)


@pytest.mark.parametrize("version", ["1.0.0"])
def test_the_oldest_released_folder_renders_once_upgraded(released, site):
    work_on(released)
    main(["upgrade"])
    settle(lend_packages(released))
    said = run("gru-lecture", "render", "--slides", "--no-train", cwd=released, **NO_BROWSER)
    deck, today = (parse(s / "slides" / "index.html") for s in (released / "_site", site))
    shown, expected = ([s["id"] for s in d.select("section[id]")] for d in (deck, today))
    assert [id for id in shown if id != "mi-tema"] == expected, said
    assert all(t in deck.get_text() for t in ("MI FRASE", "MI RÓTULO", "Docente A", "Como vimos"))


@pytest.mark.parametrize("version", ["1.0.0"])
def test_a_released_folder_survives_an_upgrade_that_is_killed(released, tmp_path, monkeypatch):
    def dying_at(name):
        def write(path, content):
            if path == folder / name and (name != RECORD or path.exists()):
                raise KeyboardInterrupt
            write_atomically(path, content)

        return write

    work_on(released)
    folder = shutil.copytree(released, tmp_path / "killed")
    main(["upgrade"])
    monkeypatch.chdir(folder)
    for name in (
        "_backups/.gitignore",
        "guia.qmd",
        "slides/index.qmd",
        "figures/manifest.json",
        RECORD,
    ):
        with monkeypatch.context() as patch:
            for module in upgrade, record:
                patch.setattr(module, "write_atomically", dying_at(name))
            assert main(["upgrade"]) == 130
        with pytest.raises(LectureError, match="gru-lecture upgrade"):
            record.require_this_release(folder)
    main(["upgrade"])
    assert files(folder) == files(released)


@pytest.mark.parametrize("version", ["1.2.0"])
def test_a_released_folder_is_told_what_to_train_and_why(released, capsys):
    stored = read_run(hers := released / "results" / "agreement" / "LSTM-D4-seed0.json")
    write_run(hers, stored.model_copy(update={"revision": 0}))
    edit(released / "experiments.yml", "distances: [10,", "distances: [7, 10,")
    assert main(["upgrade"]) == 0
    said = capsys.readouterr().out
    assert "agreement needs training, since its method has changed: LSTM-D4\n" in said
    assert "memory needs training, since no run has its settings: " in said
    assert "`gru-lecture train memory agreement`" in said
    assert read_run(hers).metrics == stored.metrics


@pytest.mark.parametrize("version", ["1.2.0"])
def test_a_slip_in_a_released_folder_changes_nothing(released, capsys):
    edit(released / "experiments.yml", "\nfair:", "\n\tfair:")
    before = files(released)
    assert main(["upgrade"]) == 1
    assert re.search(r"experiments.yml:\d+: a tab", capsys.readouterr().err)
    assert files(released) == before


@pytest.mark.parametrize("version", ["1.2.0"])
def test_the_settings_of_a_released_folder_get_our_new_comments(released):
    edit(released / "_variables.yml", 'lecturer: ""', hers := 'lecturer: "Docente A"  # yo')
    assert main(["upgrade"]) == 0
    today = read(ROOT / "_variables.yml")
    assert read(released / "_variables.yml") == today.replace('lecturer: ""', hers)


def age(lecture, texts, version="1.9.0"):
    """Make a new folder one that an earlier release wrote, with these files."""
    record = read_record(lecture / RECORD)
    for name, text in texts.items():
        write(lecture / name, text)
        record.texts[name], record.digests[name] = text, bytes_digest(text.encode())
    record.model_copy(update={"version": version}).save(lecture / RECORD)


def test_a_merge_and_a_conflict_from_the_record_that_new_leaves(lecture, capsys):
    today = read(guide := lecture / "guia.qmd")
    age(lecture, {"guia.qmd": f"Antes\n{today}", "index.qmd": f"Antes\n{read(ROOT / 'index.qmd')}"})
    write(guide, f"{read(guide)}\nMío")
    edit(lecture / "index.qmd", "Antes", "Mío")
    assert main(["upgrade"]) == 1
    assert read(guide) == f"{today}\nMío\n"
    said = capsys.readouterr().err
    assert said.startswith("error: index.qmd:1: conflict\nBetween")
    assert (main(["render"]), capsys.readouterr().err) == (1, said)
    edit(lecture / "index.qmd", "<<<<<<< yours\n", "")
    assert main(["render"]) == 1
    assert "index.qmd:2: conflict" in capsys.readouterr().err


def test_what_she_deleted_and_what_we_dropped(lecture, capsys):
    dropped = ["slides/_a.qmd", "slides/_b.qmd", "figures/a.svg", "figures/b.svg"]
    age(lecture, dict.fromkeys([*dropped, "formulario.qmd", "package.json"], "Antes\n"))
    write(lecture / "slides" / "_b.qmd", "![Mía](/figures/b.svg)\n")
    gone = ["formulario.qmd", "LICENSE", "package.json", HER_RUN]
    for name in gone:
        (lecture / name).unlink()
    assert main(["upgrade"]) == 0
    assert [name for name in dropped + gone if (lecture / name).exists()] == [
        *("slides/_b.qmd", "figures/b.svg", "package.json", HER_RUN)
    ]
    assert "kept     slides/_b.qmd, which you changed" in capsys.readouterr().out


@pytest.mark.parametrize("runs_change", [False, True])
def test_an_edited_plot_stops_the_next_build_only_if_its_runs_change(lecture, runs_change):
    old = '<svg id="antes"/>'
    age(lecture, {"figures/speed.svg": old, "figures/recall.svg": old})
    if runs_change:
        age(lecture, {"results/speed/retired.json": ""})
        record = read_record(lecture / RECORD)
        del record.digests[next(name for name in record.digests if "results/speed/" in name)]
        record.save(lecture / RECORD)
    manifest = json.loads(read(path := lecture / "figures" / "manifest.json"))
    manifest["groups"]["experiments.speed.plots"]["files"]["speed.svg"] = digest(old)
    manifest["groups"]["experiments.memory.plots"]["files"]["recall.svg"] = digest("<svg/>")
    write(path, json.dumps(manifest))
    write(lecture / "figures" / "speed.svg", '<svg id="mía"/>')
    write(lecture / "figures" / "recall.svg", "<svg/>")  # as the code drew it on her machine
    assert main(["upgrade"]) == 0
    assert read(lecture / "figures" / "recall.svg") == read(ROOT / "figures" / "recall.svg")
    if runs_change:
        with pytest.raises(LectureError, match="^figures/speed.svg: edited"):
            refresh_figures(Results(lecture))
    else:
        assert refresh_figures(Results(lecture)) == []
    assert "mía" in read(lecture / "figures" / "speed.svg")


def test_her_routes_follow_the_slides_that_moved_and_her_words_do_not():
    text = (
        'reminder: "memoria, palabras"\nroutes:\n  memoria: [a, "#memoria", memoria-b]  # memoria\n'
        "  Otra:\n    - palabras\n"
    )
    assert follow_slides("_variables.yml", text, {"memoria": "M", "palabras": "P"}) == text.replace(
        '"#memoria"', "M"
    ).replace("- palabras", "- P")
    kept = "[a](https://example.org/#memoria), needs=memoria-b y la memoria"
    text = f"{kept} [b]{{unless=memoria}} [c](slides/index.html?ruta=60#/memoria)"
    assert follow_slides("a.qmd", text, {"memoria": "M"}) == (
        f"{kept} [b]{{unless=M}} [c](slides/index.html?ruta=60#/M)"
    )


def test_a_slide_of_hers_keeps_an_id_that_we_dropped(lecture):
    age(lecture, {})
    write(lecture / "slides" / "_mia.qmd", hers := "## Mía {#memoria}\n\n[Aquí](#memoria)\n")
    assert main(["upgrade"]) == 0
    assert read(lecture / "slides" / "_mia.qmd") == hers


def test_every_slide_that_a_release_had_can_still_be_found():
    def slides(record):
        return ids(text for name, text in record.texts.items() if re.match(r"slides/_\d", name))

    today, changelog = slides(shipped()), read(ROOT / "CHANGELOG.md")
    gone = {id for path in EARLIER.glob("*.gz") for id in slides(read_record(path))} - today
    assert gone == MOVED.keys()
    for old, new in MOVED.items():
        assert new in today
        assert re.search(rf"`{old}`.*\| `{new}` \|", changelog)


def test_a_lost_record_a_damaged_one_a_later_release_and_a_checkout(lecture, capsys):
    def refused(command):
        assert main([command]) == 1
        return capsys.readouterr().err

    age(lecture, {}, version="99.0.0")
    assert "pip install --upgrade" in refused("status") == refused("upgrade")
    (lecture / RECORD).write_bytes((lecture / RECORD).read_bytes()[:99])
    assert "damaged" in refused("status")
    (lecture / RECORD).unlink()
    assert main(["status"]) == 0
    (lecture / "code" / "gru_lecture").mkdir(parents=True)
    assert "git merge" in refused("upgrade")
