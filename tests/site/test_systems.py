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


def link_tools(folder, *others):
    """Make a folder serve as a PATH with only what scripts/env.sh needs, and so no installer."""
    for tool in "sh", "dirname", "cksum", "cut", "cat", "tr", *others:
        (folder / tool).symlink_to(shutil.which(tool))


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
    output = run("sh", "scripts/env.sh", "true", cwd=ROOT, fails=True, **bare)
    assert "install Quarto 1.9 from https://quarto.org" in output


def test_miniconda_is_asked_only_for_conda_forge(tmp_path):
    """Its plug-in refuses any command that may use a channel whose terms are not accepted."""
    stand_in(tmp_path, "installer", 'mkdir -p "$5"; echo "installed $7"')
    conda = f"""
        case "$*" in *"--override-channels --channel conda-forge"*) ;; *) exit 1 ;; esac
        mkdir -p "$5/bin" && cp "{tmp_path}/installer" "$5/bin/micromamba"
    """
    stand_in(tmp_path, "conda", conda)
    stand_in(tmp_path, "uname", "echo Linux x86_64")
    link_tools(tmp_path, "mkdir", "cp", "true")
    bare = {"PATH": tmp_path, "XDG_CACHE_HOME": tmp_path / "cache", "GRU_LECTURE_ENV": None}
    assert "installed environment.yml" in run("sh", "scripts/env.sh", "true", cwd=ROOT, **bare)


def test_an_intel_mac_with_no_conda_is_told_at_once(tmp_path):
    stand_in(tmp_path, "uname", "echo Darwin x86_64")
    link_tools(tmp_path)
    bare = {"PATH": tmp_path, "GRU_LECTURE_ENV": tmp_path / "env"}
    assert "Miniforge" in run("sh", "scripts/env.sh", "true", cwd=ROOT, fails=True, **bare)
    assert not (tmp_path / "env").exists()


def test_an_older_quarto_is_refused_and_a_newer_one_gets_a_warning(monkeypatch, capsys):
    def check(version):
        monkeypatch.setattr(tools, "call", lambda *_, **__: f"{version}\n")
        tools.check_quarto(ROOT)
        return capsys.readouterr().out

    assert check("1.9.38") == ""
    assert "1.10.3 has not been tried" in check("1.10.3")
    with pytest.raises(LectureError, match="is 1.4.550, and the lecture needs 1.9"):
        check("1.4.550")
