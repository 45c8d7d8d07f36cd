"""A folder from a made-up earlier release: what an upgrade writes, keeps and says."""

import json
import os
import re
import stat

import pytest
from upgrading import HOMEWORK, USER_RUN, lecture_files, resolve

from gru_lecture.cli import main
from gru_lecture.experiments.results import Results
from gru_lecture.release import record, upgrade, writing
from gru_lecture.release.merge_bibliography import merge_bibliography
from gru_lecture.release.record import RECORD, installed_release, read_record
from gru_lecture.release.report import steps_since
from gru_lecture.site.figures import refresh_figures
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import bytes_digest, digest, write_atomically
from support import ROOT, edit, read, stand_in, write

TODAY = installed_release().texts
FIRST, SECOND = [name for name in TODAY if re.match(r"slides/_\d", name)][1:3]
posix_only = pytest.mark.skipif(os.name != "posix", reason="links, modes and shell scripts")


def pretend_release(lecture, texts, version="1.9.0"):
    """Make a new folder one that an earlier release wrote, with these files."""
    record = read_record(lecture / RECORD)
    for name, text in texts.items():
        write(lecture / name, text)
        record.texts[name] = text
        record.digests[name] = bytes_digest(text.encode())
    record.model_copy(update={"version": version}).save(lecture / RECORD)


def test_a_merge_and_a_conflict_from_the_record_that_new_leaves(lecture, capsys):
    code = lecture / "slides" / "practice" / "checks.py"
    today = read(code)
    pretend_release(lecture, {"slides/practice/checks.py": f"Antes\n{today}", "LICENSE": "Antes\n"})
    write(code, f"{read(code)}\nMío")
    edit(lecture / "LICENSE", "Antes", "Mío")
    assert main(["upgrade"]) == 1
    assert read(code) == f"{today}\nMío\n"
    output = capsys.readouterr().err
    assert output.startswith("error: LICENSE:1: conflict\nFrom <<<<<<< to >>>>>>>")
    assert (main(["render"]), capsys.readouterr().err) == (1, output)
    pretend_release(lecture, {})  # nor does a later release merge on top of it
    assert (main(["upgrade"]), capsys.readouterr().err) == (1, output)
    edit(lecture / "LICENSE", "<<<<<<< yours\n", "")
    assert main(["upgrade"]) == 1
    assert "LICENSE:2: conflict" in capsys.readouterr().err


def test_files_that_the_user_deleted_and_files_that_the_release_dropped(lecture, capsys):
    dropped = ["slides/_a.qmd", "slides/_b.qmd", "figures/a.svg", "figures/b.svg"]
    pretend_release(lecture, dict.fromkeys([*dropped, "formulario.qmd", "package.json"], "Antes\n"))
    write(lecture / "slides" / "_b.qmd", "![Mía](/figures/b.svg)\n")
    gone = ["formulario.qmd", "LICENSE", "package.json", USER_RUN]
    for name in gone:
        (lecture / name).unlink()
    assert main(["upgrade"]) == 0
    present = [name for name in dropped + gone if (lecture / name).exists()]
    assert present == ["slides/_b.qmd", "figures/b.svg", "package.json", USER_RUN]
    assert "slides/_b.qmd stays, since you changed it" in capsys.readouterr().out


@posix_only
@pytest.mark.parametrize("git", ["echo no developer tools >&2; exit 1", "exit 0", "exit 255"])
def test_a_git_that_fails_changes_nothing(lecture, tmp_path, monkeypatch, capsys, git):
    pretend_release(lecture, {HOMEWORK: f"# Antes\n{TODAY[HOMEWORK]}"})
    write(lecture / HOMEWORK, f"{read(lecture / HOMEWORK)}# Mío\n")
    monkeypatch.setenv("PATH", stand_in(tmp_path / "bin", "git", git))
    before = lecture_files(lecture)
    assert main(["upgrade"]) == 1
    assert "nothing has changed" in capsys.readouterr().err
    assert lecture_files(lecture) == before


@pytest.mark.parametrize(
    "name, mistake, message",
    [
        ("experiments.yml", "\tmío: 1\n", "a tab"),
        ("_variables.yml", "\tmío: 1\n", "a tab"),
        (FIRST, "\n::: cue\nMía.\n", "this box"),
    ],
)
def test_an_authoring_error_changes_nothing(lecture, capsys, name, mistake, message):
    pretend_release(lecture, {"experiments.yml": TODAY["experiments.yml"] + "\n"})
    write(lecture / name, read(lecture / name) + mistake)
    before = lecture_files(lecture)
    assert main(["upgrade"]) == 1
    assert re.search(rf"{name}:\d+: {message}", capsys.readouterr().err)
    assert lecture_files(lecture) == before


@posix_only
def test_a_link_stays_a_link_and_a_file_keeps_its_mode(lecture, tmp_path):
    pretend_release(
        lecture, {"_hook.py": "Antes\n", FIRST: "Antes\n\n" + TODAY[FIRST], HOMEWORK: "Antes\n"}
    )
    shared = tmp_path / "compartido.qmd"
    (lecture / FIRST).rename(shared)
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
    """In the old release, the last slide of one file was in the next. The user gave it a cue."""
    start = [*re.finditer(r"(?m)^## .*\{#", TODAY[FIRST])][-1].start()
    rest, slide = TODAY[FIRST][:start], TODAY[FIRST][start:]
    pretend_release(
        lecture, {FIRST: rest, SECOND: f"{TODAY[SECOND]}\n{slide}", "guia.qmd": "Antes\n"}
    )
    cue = "\n::: cue\nMía.\n:::\n"
    write(lecture / SECOND, read(lecture / SECOND) + cue)
    return cue


@pytest.mark.parametrize("encoding, line_end", [("utf-8", "\r\n"), ("utf-8-sig", "\n")])
def test_files_as_windows_saves_them_merge_alike(lecture, encoding, line_end):
    cue = move_a_slide_back(lecture)
    pretend_release(lecture, {"_variables.yml": f"# Antes\n{TODAY['_variables.yml']}"})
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


def test_the_homework_that_was_given_out_is_in_the_backup(lecture):
    pretend_release(lecture, {HOMEWORK: "# La de antes\n"})
    assert main(["upgrade"]) == 0
    (saved,) = lecture.glob(f"_backups/*/{HOMEWORK}")  # where `grade` looks for it
    assert read(saved) == "# La de antes\n"


@pytest.mark.parametrize("runs_change", [False, True])
def test_an_edited_plot_stops_the_next_build_only_if_its_runs_change(lecture, runs_change):
    path = lecture / "figures" / "manifest.json"
    manifest = json.loads(read(path))
    old = '<svg id="a"/>'
    groups = [
        manifest["groups"][f"experiments.{name}.plots"]["files"] for name in ("speed", "fair")
    ]
    edited, redrawn = (lecture / "figures" / min(files) for files in groups)
    pretend_release(lecture, {f"figures/{edited.name}": old, f"figures/{redrawn.name}": old})
    if runs_change:
        record = read_record(lecture / RECORD)
        del record.digests[next(name for name in record.digests if "results/speed/" in name)]
        record.save(lecture / RECORD)
    groups[0][edited.name] = digest(old)
    groups[1][redrawn.name] = digest("<svg/>")
    write(path, json.dumps(manifest))
    write(edited, '<svg id="mía"/>')
    write(redrawn, "<svg/>")  # as the code drew it on the user's machine
    assert main(["upgrade"]) == 0
    assert read(redrawn) == read(ROOT / "figures" / redrawn.name)
    if runs_change:
        with pytest.raises(LectureError, match=f"^figures/{edited.name}: edited"):
            refresh_figures(Results(lecture))
    else:
        assert refresh_figures(Results(lecture)) == []
    assert "mía" in read(edited)


def test_an_edited_figure_is_named_with_its_slide(lecture, capsys):
    name = next(name for name in installed_release().digests if name.endswith(".svg"))
    pretend_release(lecture, {name: "<svg/>"})
    write(lecture / name, '<svg id="mía"/>')
    write(lecture / FIRST, f"{TODAY[FIRST]}\n## Mi idea {{#mia}}\n\n![Una figura.](/{name})\n")
    assert main(["upgrade"]) == 0
    remark = rf"{name} is yours, and stays. Check it against .*«Mi idea» \(#mia\).* Delete it"
    assert re.search(remark, capsys.readouterr().out)


@pytest.mark.parametrize("edited", [False, True])
def test_what_names_a_dropped_slide_follows_unless_the_user_edited_the_slide(
    lecture, capsys, edited
):
    pretend_release(lecture, {FIRST: f"{TODAY[FIRST]}\n## Vieja {{#memoria}}\n\nAntes.\n"})
    edit(lecture / FIRST, "\nAntes.", "\nMía." if edited else "\nAntes.")
    page = "[a](slides/index.html#/memoria) [b](#memoria)\n"
    write(lecture / "mia.qmd", page)
    write(lecture / "_variables.yml", "routes:\n  Mía: [memoria]\n")
    assert main(["upgrade"]) == edited
    assert resolve("upstream", read(lecture / FIRST)).strip() == TODAY[FIRST].strip()
    assert ("drops #memoria" in capsys.readouterr().out) == edited
    assert (read(lecture / "mia.qmd") == page) == edited
    assert ("[memoria]" in read(lecture / "_variables.yml")) == edited
    assert "[b](#memoria)" in read(lecture / "mia.qmd")


def test_an_added_slide_keeps_an_id_that_an_earlier_release_dropped(lecture):
    pretend_release(lecture, {})
    slide = "## Mía {#memoria}\n\n[Aquí](#memoria)\n"
    write(lecture / "slides" / "_mia.qmd", slide)
    write(lecture / FIRST, TODAY[FIRST] + "\n{{< include /slides/_mia.qmd >}}\n")
    assert main(["upgrade"]) == 0
    assert read(lecture / "slides" / "_mia.qmd") == slide


def test_both_sides_add_references_and_a_dropped_one_stays_if_it_is_cited():
    def bib(*keys):
        return "\n".join(f"@book{{{key[0]},\n  title = {{{key}}}\n}}\n" for key in keys)

    base, user, upstream = (
        bib("a", "b", "c", "d"),
        bib("a!", "b", "c", "d", "m"),
        bib("a", "d2", "n"),
    )
    assert merge_bibliography(base, user, upstream, "Según @b.") == bib("a!", "b", "d2", "m", "n")
    assert merge_bibliography(base, base, upstream, "Según @a.") == upstream


def test_comments_in_the_bibliography_stay_as_typed():
    base = "@book{a, title = {A}}\n"
    added = "% @book{no, title = {No}}\n\n@book{m, title = {M}}  % ver\n"
    user = f"% Mis obras\n\n{base}\n{added}"
    merged = merge_bibliography(base, user, base.replace("{A}", "{B}"), "")
    assert merged == user.replace("{A}", "{B}")


def test_a_line_added_to_gitignore_does_not_keep_its_dropped_neighbour(lecture):
    old = TODAY[".gitignore"].replace("/_extensions/gru/assets/", "/_extensions/gru/")
    pretend_release(lecture, {".gitignore": old})
    edit(lecture / ".gitignore", "/_extensions/gru/\n", "/_extensions/gru/\n/mío/\n")
    assert main(["upgrade"]) == 0
    lines = read(lecture / ".gitignore").splitlines()
    lines.remove("/mío/")
    assert lines == TODAY[".gitignore"].splitlines()


def test_edits_to_a_shipped_extension_are_merged_line_by_line(lecture, capsys):
    manifest, script, missing, dropped, added = (
        f"_extensions/gru/{name}"
        for name in ("_extension.yml", "filters/shared.lua", "project.yml", "old.js", "short.csl")
    )
    old = {name: "Antes\n" + TODAY[name] for name in (manifest, script)}
    pretend_release(lecture, old | {dropped: "Antes\n"}, version="4.0.0")
    write(lecture / manifest, read(lecture / manifest) + "mío:   [1,2]\n")
    edit(lecture / script, "Antes", "Mío")
    write(lecture / added, "Mío\n")  # older releases generated a file with this name
    (lecture / missing).unlink()

    assert main(["upgrade"]) == 1
    assert f"{script}:1: conflict" in capsys.readouterr().err
    assert read(lecture / manifest) == TODAY[manifest] + "mío:   [1,2]\n"
    assert resolve("user", read(lecture / script)) == "Mío\n" + TODAY[script]
    assert read(lecture / missing) == TODAY[missing]
    assert read(lecture / added) == "Mío\n"
    assert not (lecture / dropped).exists()


def test_an_old_run_is_replaced_where_names_ignore_case(lecture):
    """There the old release's GRU-D4 answers to the name of the new release's gru-D4."""
    name = "results/agreement/gru-D4-seed0.json"
    old = read_record(lecture / RECORD)
    del old.digests[name]
    old.digests[name.replace("gru", "GRU")] = bytes_digest(b"Antes")
    old.save(lecture / RECORD)
    write(lecture / name, "Antes")
    assert main(["upgrade"]) == 0
    assert read(lecture / name) == read(ROOT / name)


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
    two = "Release 2.0.0 asks this of you:\n- Dos,\n  y más."
    ten = "Release 10.0.0 asks this of you:\n- Diez."
    assert steps_since("1.2.0", CHANGELOG) == [two, ten]
    assert steps_since("2.0.0", CHANGELOG) == [ten]
    assert steps_since("10.0.0", CHANGELOG) == []


def test_it_ends_with_the_next_steps(lecture, tmp_path, monkeypatch, capsys):
    def installed_file(name):
        return tmp_path / name if name == "CHANGELOG.md" else record.installed_file(name)

    write(tmp_path / "CHANGELOG.md", CHANGELOG)
    monkeypatch.setattr(upgrade, "installed_file", installed_file)
    pretend_release(lecture, {})
    assert main(["upgrade"]) == 0
    output = capsys.readouterr().out
    assert re.search(
        r"(?s)- Dos.*- Diez.\s+All that has changed since 1.9.0 is in CHANGELOG.md", output
    )
    assert output.endswith("Next, run `gru-lecture render`.\n")


def test_a_new_folder_has_a_readme_whose_commands_and_links_work(lecture, capsys):
    readme = read(lecture / "README.md")
    assert readme != read(ROOT / "README.md")
    links = re.findall(r"\]\(([^#)]+)", readme)
    assert "docs/teaching.md" in links
    assert all((lecture / link).exists() for link in links)
    for command in re.findall(r"`gru-lecture (\w+)", readme):
        with pytest.raises(SystemExit, match="0"):
            main([command, "--help"])


def test_a_readme_of_the_users_stays(lecture):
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

    pretend_release(lecture, {}, version="99.0.0")
    assert "pip install --upgrade" in refused("status") == refused("upgrade")
    (lecture / RECORD).write_bytes((lecture / RECORD).read_bytes()[:99])
    assert "damaged" in refused("status")
    (lecture / RECORD).unlink()
    assert main(["status"]) == 0
    (lecture / "code" / "gru_lecture").mkdir(parents=True)
    assert "git merge" in refused("upgrade")
