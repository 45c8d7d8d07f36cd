"""Systems that the tests do not run on, through stand-ins."""

import os
import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import Error

from gru_lecture.site import tools
from gru_lecture.site.browser import launch
from gru_lecture.store.errors import LectureError
from support import ROOT, run, stand_in


@pytest.mark.parametrize("installed", ["chrome", "msedge"])
def test_a_browser_off_the_path_is_found_as_on_macos_and_windows(monkeypatch, installed):
    def start(channel=None, **_):
        if channel != installed:
            raise Error("not found")
        return channel

    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("GRU_LECTURE_BROWSER", raising=False)
    assert launch(SimpleNamespace(chromium=SimpleNamespace(launch=start))) == installed


def test_arm_linux_is_told_where_quarto_is(tmp_path):
    stand_in(tmp_path, "uname", "echo Linux aarch64")
    stand_in(tmp_path, "micromamba", "exit 9")
    bare = {
        "PATH": os.pathsep.join([str(tmp_path), os.defpath]),
        "GRU_LECTURE_ENV": tmp_path / "env",
    }
    said = run("sh", "scripts/env.sh", "true", cwd=ROOT, fails=True, **bare)
    assert "install Quarto 1.9 from https://quarto.org" in said


def test_an_intel_mac_with_no_conda_is_told_at_once(tmp_path):
    stand_in(tmp_path, "uname", "echo Darwin x86_64")
    for tool in "sh", "dirname", "cksum", "cut", "cat", "tr":
        (tmp_path / tool).symlink_to(shutil.which(tool))
    bare = {"PATH": tmp_path, "GRU_LECTURE_ENV": tmp_path / "env"}
    assert "Miniforge" in run("sh", "scripts/env.sh", "true", cwd=ROOT, fails=True, **bare)
    assert not (tmp_path / "env").exists()


def test_quartos_version_is_looked_at(monkeypatch, capsys):
    def check(version):
        monkeypatch.setattr(tools, "call", lambda *_, **__: f"{version}\n")
        tools.check_quarto(ROOT)
        return capsys.readouterr().out

    assert check("1.9.38") == ""
    assert "1.10.3 has not been tried" in check("1.10.3")
    with pytest.raises(LectureError, match="is 1.4.550, and the lecture needs 1.9"):
        check("1.4.550")
