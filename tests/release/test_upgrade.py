"""A folder from a made-up earlier release: what an upgrade writes, keeps and says."""

import json
import os
import re
import stat

import pytest
from upgrading import files, keeping

from gru_lecture.cli import main
from gru_lecture.experiments.results import Results
from gru_lecture.release import record, writing
from gru_lecture.release.changelog import steps_since
from gru_lecture.release.merge_works import merge_works
from gru_lecture.release.record import RECORD, read_record, shipped
from gru_lecture.site.figures import refresh_figures
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import bytes_digest, digest, write_atomically
from support import ROOT, edit, read, stand_in, write

TODAY = shipped().texts
HER_RUN, HOMEWORK = "results/original/GRU-seed42.json", "slides/practice/tarea.py"
FIRST, SECOND = [name for name in TODAY if re.match(r"slides/_\d", name)][1:3]
posix_only = pytest.mark.skipif(os.name != "posix", reason="links, modes and shell scripts")


def age(lecture, texts, version="1.9.0"):
    """Make a new folder one that an earlier release wrote, with these files."""
    record = read_record(lecture / RECORD)
    for name, text in texts.items():
        write(lecture / name, text)
        record.texts[name], record.digests[name] = text, bytes_digest(text.encode())
    record.model_copy(update={"version": version}).save(lecture / RECORD)


def test_a_merge_and_a_conflict_from_the_record_that_new_leaves(lecture, capsys):
    today = read(code := lecture / "slides" / "practice" / "checks.py")
    age(lecture, {"slides/practice/checks.py": f"Antes\n{today}", "LICENSE": "Antes\n"})
    write(code, f"{read(code)}\nMío")
    edit(lecture / "LICENSE", "Antes", "Mío")
    assert main(["upgrade"]) == 1
    assert read(code) == f"{today}\nMío\n"
    said = capsys.readouterr().err
    assert said.startswith("error: LICENSE:1: conflict\nFrom <<<<<<< to >>>>>>>")
    assert (main(["render"]), capsys.readouterr().err) == (1, said)
    age(lecture, {})  # nor does a later release merge on top of it
    assert (main(["upgrade"]), capsys.readouterr().err) == (1, said)
    edit(lecture / "LICENSE", "<<<<<<< yours\n", "")
    assert main(["upgrade"]) == 1
    assert "LICENSE:2: conflict" in capsys.readouterr().err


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
    assert "slides/_b.qmd stays, since you changed it" in capsys.readouterr().out


@posix_only
@pytest.mark.parametrize("git", ["echo no developer tools >&2; exit 1", "exit 0", "exit 255"])
def test_a_git_that_fails_changes_nothing(lecture, tmp_path, monkeypatch, capsys, git):
    age(lecture, {HOMEWORK: f"# Antes\n{TODAY[HOMEWORK]}"})
    write(lecture / HOMEWORK, f"{read(lecture / HOMEWORK)}# Mío\n")
    monkeypatch.setenv("PATH", stand_in(tmp_path / "bin", "git", git))
    before = files(lecture)
    assert main(["upgrade"]) == 1
    assert "nothing has changed" in capsys.readouterr().err
    assert files(lecture) == before


@pytest.mark.parametrize(
    "name, slip, said",
    [
        ("experiments.yml", "\tmío: 1\n", "a tab"),
        ("_variables.yml", "\tmío: 1\n", "a tab"),
        (FIRST, "\n::: cue\nMía.\n", "this box"),
    ],
)
def test_a_slip_changes_nothing(lecture, capsys, name, slip, said):
    age(lecture, {"experiments.yml": TODAY["experiments.yml"] + "\n"})
    write(lecture / name, read(lecture / name) + slip)
    before = files(lecture)
    assert main(["upgrade"]) == 1
    assert re.search(rf"{name}:\d+: {said}", capsys.readouterr().err)
    assert files(lecture) == before


@posix_only
def test_a_link_stays_a_link_and_a_file_keeps_its_mode(lecture, tmp_path):
    age(lecture, {"_hook.py": "Antes\n", FIRST: "Antes\n\n" + TODAY[FIRST], HOMEWORK: "Antes\n"})
    (lecture / FIRST).rename(shared := tmp_path / "compartido.qmd")
    (lecture / FIRST).symlink_to(os.path.relpath(shared, lecture / "slides"))
    (lecture / "_hook.py").chmod(0o755)
    (lecture / HOMEWORK).chmod(0o600)
    assert main(["upgrade"]) == 0
    assert (lecture / FIRST).is_symlink()
    assert read(shared) == TODAY[FIRST]
    (saved,) = lecture.glob(f"_backups/*/{HOMEWORK}")
    changed = lecture / "_hook.py", lecture / HOMEWORK, saved
    assert [stat.S_IMODE(path.stat().st_mode) for path in changed] == [0o755, 0o600, 0o600]


def move_a_slide_back(lecture):
    """In her release, the last slide of one file was in the next, and she gave it a cue."""
    start = [*re.finditer(r"(?m)^## .*\{#", TODAY[FIRST])][-1].start()
    rest, slide = TODAY[FIRST][:start], TODAY[FIRST][start:]
    age(lecture, {FIRST: rest, SECOND: f"{TODAY[SECOND]}\n{slide}", "guia.qmd": "Antes\n"})
    write(lecture / SECOND, read(lecture / SECOND) + (cue := "\n::: cue\nMía.\n:::\n"))
    return cue


@pytest.mark.parametrize("encoding, line_end", [("utf-8", "\r\n"), ("utf-8-sig", "\n")])
def test_files_as_windows_saves_them_merge_alike(lecture, encoding, line_end):
    cue = move_a_slide_back(lecture)
    age(lecture, {"_variables.yml": f"# Antes\n{TODAY['_variables.yml']}"})
    for name in FIRST, SECOND, "_variables.yml":
        text = read(lecture / name).rstrip()
        (lecture / name).write_text(text, encoding=encoding, newline=line_end)
    assert main(["upgrade"]) == 0
    for name, end in (FIRST, cue), (SECOND, ""), ("_variables.yml", ""):
        assert (lecture / name).read_bytes() == (TODAY[name] + end).replace("\n", line_end).encode()


def test_an_upgrade_that_is_killed_starts_again(lecture, monkeypatch):
    def dying_at(name):
        def write(path, content):
            if path == lecture / name and (name != RECORD or read_record(path).merged):
                raise KeyboardInterrupt
            write_atomically(path, content)

        return write

    cue = move_a_slide_back(lecture)
    for name in "_backups/.gitignore", FIRST, SECOND, "guia.qmd", RECORD:
        with monkeypatch.context() as patch:
            for module in writing, record:
                patch.setattr(module, "write_atomically", dying_at(name))
            assert main(["upgrade"]) == 130
        with pytest.raises(LectureError, match="gru-lecture upgrade"):
            record.require_this_release(lecture)
    assert main(["upgrade"]) == 0
    assert {name: read(lecture / name) for name in TODAY} == TODAY | {FIRST: TODAY[FIRST] + cue}
    assert read(max(lecture.glob(f"_backups/*/{SECOND}"))).endswith(cue)


def test_the_homework_that_she_gave_out_is_in_the_backup(lecture):
    age(lecture, {HOMEWORK: "# La de antes\n"})
    assert main(["upgrade"]) == 0
    (saved,) = lecture.glob(f"_backups/*/{HOMEWORK}")  # where `grade` looks for it
    assert read(saved) == "# La de antes\n"


@pytest.mark.parametrize("runs_change", [False, True])
def test_an_edited_plot_stops_the_next_build_only_if_its_runs_change(lecture, runs_change):
    manifest, old = json.loads(read(path := lecture / "figures" / "manifest.json")), '<svg id="a"/>'
    groups = [
        manifest["groups"][f"experiments.{name}.plots"]["files"] for name in ("speed", "fair")
    ]
    edited, redrawn = (lecture / "figures" / min(files) for files in groups)
    age(lecture, {f"figures/{edited.name}": old, f"figures/{redrawn.name}": old})
    if runs_change:
        record = read_record(lecture / RECORD)
        del record.digests[next(name for name in record.digests if "results/speed/" in name)]
        record.save(lecture / RECORD)
    groups[0][edited.name], groups[1][redrawn.name] = digest(old), digest("<svg/>")
    write(path, json.dumps(manifest))
    write(edited, '<svg id="mía"/>')
    write(redrawn, "<svg/>")  # as the code drew it on her machine
    assert main(["upgrade"]) == 0
    assert read(redrawn) == read(ROOT / "figures" / redrawn.name)
    if runs_change:
        with pytest.raises(LectureError, match=f"^figures/{edited.name}: edited"):
            refresh_figures(Results(lecture))
    else:
        assert refresh_figures(Results(lecture)) == []
    assert "mía" in read(edited)


def test_an_edited_figure_is_named_with_its_slide(lecture, capsys):
    name = next(name for name in shipped().digests if name.endswith(".svg"))
    age(lecture, {name: "<svg/>"})
    write(lecture / name, '<svg id="mía"/>')
    write(lecture / FIRST, f"{TODAY[FIRST]}\n## Mi idea {{#mia}}\n\n![Una figura.](/{name})\n")
    assert main(["upgrade"]) == 0
    said = rf"{name} is yours, and stays. Check it against .*«Mi idea» \(#mia\).* Delete it"
    assert re.search(said, capsys.readouterr().out)


@pytest.mark.parametrize("edited", [False, True])
def test_what_names_a_dropped_slide_follows_unless_she_edited_the_slide(lecture, capsys, edited):
    age(lecture, {FIRST: f"{TODAY[FIRST]}\n## Vieja {{#memoria}}\n\nAntes.\n"})
    edit(lecture / FIRST, "\nAntes.", "\nMía." if edited else "\nAntes.")
    write(lecture / "mia.qmd", hers := "[a](slides/index.html#/memoria) [b](#memoria)\n")
    write(lecture / "_variables.yml", "routes:\n  Mía: [memoria]\n")
    assert main(["upgrade"]) == edited
    assert keeping("ours", read(lecture / FIRST)).strip() == TODAY[FIRST].strip()
    assert ("We dropped #memoria" in capsys.readouterr().out) == edited
    assert (read(lecture / "mia.qmd") == hers) == edited
    assert ("[memoria]" in read(lecture / "_variables.yml")) == edited
    assert "[b](#memoria)" in read(lecture / "mia.qmd")


def test_a_slide_of_hers_keeps_an_id_that_we_dropped(lecture):
    age(lecture, {})
    write(lecture / "slides" / "_mia.qmd", hers := "## Mía {#memoria}\n\n[Aquí](#memoria)\n")
    write(lecture / FIRST, TODAY[FIRST] + "\n{{< include /slides/_mia.qmd >}}\n")
    assert main(["upgrade"]) == 0
    assert read(lecture / "slides" / "_mia.qmd") == hers


def test_both_add_works_and_one_that_we_dropped_stays_if_she_cites_it():
    def bib(*keys):
        return "\n".join(f"@book{{{key[0]},\n  title = {{{key}}}\n}}\n" for key in keys)

    base, hers, ours = bib("a", "b", "c", "d"), bib("a!", "b", "c", "d", "m"), bib("a", "d2", "n")
    assert merge_works(base, hers, ours, "Según @b.") == bib("a!", "b", "d2", "m", "n")
    assert merge_works(base, base, ours, "Según @a.") == ours


CHANGELOG = """# Changelog

## 10.0.0

### What you must do

- Diez.

### Slides

Largo.

## 3.0.0

Nada que hacer.

## 2.0.0

### What you must do

- Dos,
  y más.
"""


def test_the_steps_are_those_of_each_later_release():
    two, ten = (
        "Release 2.0.0 asks this of you:\n- Dos,\n  y más.",
        "Release 10.0.0 asks this of you:\n- Diez.",
    )
    assert steps_since("1.2.0", CHANGELOG) == [two, ten]
    assert steps_since("2.0.0", CHANGELOG) == [ten]
    assert steps_since("10.0.0", CHANGELOG) == []


def test_it_ends_with_her_next_steps(lecture, tmp_path, monkeypatch, capsys):
    write(changelog := tmp_path / "changes.md", CHANGELOG)
    source = record.source
    monkeypatch.setattr(record, "source", lambda n: changelog if n == "CHANGELOG.md" else source(n))
    age(lecture, {})
    assert main(["upgrade"]) == 0
    said = capsys.readouterr().out
    assert re.search(
        r"(?s)- Dos.*- Diez.\s+All that has changed since 1.9.0 is in CHANGELOG.md", said
    )
    assert said.endswith("Next, run `gru-lecture render`.\n")


def test_her_folder_has_a_readme_whose_commands_and_links_work(lecture, capsys):
    readme = read(lecture / "README.md")
    assert readme != read(ROOT / "README.md")
    links = re.findall(r"\]\(([^#)]+)", readme)
    assert "docs/teaching.md" in links
    assert all((lecture / link).exists() for link in links)
    for command in re.findall(r"`gru-lecture (\w+)", readme):
        with pytest.raises(SystemExit, match="0"):
            main([command, "--help"])


def test_a_readme_of_her_own_stays(lecture):
    old = read_record(lecture / RECORD)
    del old.digests["README.md"]
    old.save(lecture / RECORD)
    write(lecture / "README.md", "El mío\n")
    assert main(["upgrade"]) == 0
    assert read(lecture / "README.md") == "El mío\n"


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
