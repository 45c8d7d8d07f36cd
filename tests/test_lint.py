"""New JavaScript, CSS and Lua are checked, by tools that a lecturer does not get."""

import json
import shutil
import sys

import pytest

from gru_lecture.site.extension import install_packages
from gru_lecture.store.files import digest
from support import ROOT, read, run, write


def test_the_list_of_unlinted_files_only_shrinks():
    lines = read(ROOT / "scripts" / "unlinted.txt").splitlines()
    names = [line.lstrip("# ").removeprefix("_extensions/gru/") for line in lines]
    assert digest(names) == "c70db3d6778ec234", "Add no name. To take one off, put # before it."
    gone = [line for line in lines if not line.startswith("#") and not (ROOT / line).exists()]
    assert gone == [], "Put # before these, or a new file of the same name would go unchecked."


@pytest.mark.slow
@pytest.mark.parametrize(
    "name, text, said",
    [
        ("code/a.js", 'Lecture.dom.number("1");\n', "TS2345"),
        ("code/a.js", "Lecture.maths.same = (x) => x;\n", "TS7006"),
        ("tests/a.js", "debugger;\n", "noDebugger"),
        ("code/a.css", "p {\n  colour: red;\n}\n", "noUnknownProperty"),
        ("code/a.lua", "return   1\n", "Diff in code/a.lua"),
        ("code/a.js", "Lecture.dom.number(1);\n", ""),
    ],
)
def test_a_new_file_fails_if_it_has_a_fault(tmp_path, name, text, said):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    for settings in "package.json", "biome.json", ".stylua.toml":
        shutil.copy(ROOT / settings, tmp_path)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    (tmp_path / name).parent.mkdir()
    write(tmp_path / name, text)
    assert said in run(sys.executable, "scripts/lint.py", cwd=tmp_path, fails=bool(said))


def test_a_render_leaves_out_the_linters_and_the_tests_packages(lecture, monkeypatch):
    calls = []
    monkeypatch.setattr("gru_lecture.site.extension.call", lambda *line, cwd: calls.append(line))
    install_packages(lecture)
    assert "--omit=dev" in calls[0]
    needed = json.loads(read(lecture / "package.json"))["dependencies"]
    used = ("katex", "@fontsource/", "lunr", "speech-rule-engine")
    assert all(name.startswith(used) for name in needed)
