"""A build replaces and deletes only the files that it made, in a folder and on gh-pages."""

from pathlib import Path

import pytest

from gru_lecture.site import delivery
from gru_lecture.site.places import ASSETS
from gru_lecture.site.publish import push_site
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import write_atomically
from support import GIT_IDENTITY, commit_all, read, run, snapshot

OTHERS = {"CNAME": "clase.example.org", "semana-5/index.html": "Semana 5", "notas.csv": "a,7"}


def write_files(folder, files):
    for name, text in files.items():
        write_atomically(folder / name, text)
    return folder


def site_files(words, picture):
    head = f'<meta name="generator" content="quarto-1.9"><script src="{ASSETS}/page.js"></script>'
    page = f'{head}{words} <img src="{picture}">'
    return {"index.html": page, picture: words, f"{ASSETS}/page.js": "", "clase-gru.zip": words}


@pytest.fixture
def first(tmp_path):
    return write_files(tmp_path / "first", site_files("RESPUESTA", "img/respuesta.svg"))


@pytest.fixture
def second(tmp_path):
    return write_files(tmp_path / "second", site_files("Pregunta", "pregunta.svg"))


@pytest.mark.parametrize("has_a_list", [True, False])
def test_the_last_site_goes_and_other_files_stay(first, second, tmp_path, has_a_list):
    others = OTHERS | {".git/HEAD": "main", "site_libs/otra/a.js": ""}
    target = write_files(tmp_path / "web", others)
    delivery.deliver_site(first, target)
    if not has_a_list:  # as releases up to 3.0.0 left it
        (target / delivery.FILE_LIST).unlink()
    delivery.deliver_site(second, target)

    found = {name.as_posix(): data.decode() for name, data in snapshot(target).items()}
    del found[delivery.FILE_LIST]
    assert found == others | site_files("Pregunta", "pregunta.svg")
    assert not (target / "img").exists()


def test_a_file_of_the_same_name_is_not_replaced(first, tmp_path):
    target = write_files(tmp_path / "web", {"index.html": "Mi curso"})
    with pytest.raises(LectureError, match="would replace index.html in web"):
        delivery.deliver_site(first, target)
    assert snapshot(target) == {Path("index.html"): b"Mi curso"}


def test_the_list_reaches_nothing_outside_its_folder(tmp_path):
    write_files(tmp_path, {"notas.csv": "a,7", f"web/{delivery.FILE_LIST}": "../notas.csv\n"})
    delivery.remove_built_files(tmp_path / "web")
    assert (tmp_path / "notas.csv").exists()


def test_a_file_that_a_viewer_holds_gets_advice_and_no_litter(first, second, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(Path, "replace", refuse)
    before = snapshot(first)
    with pytest.raises(LectureError, match="clase-gru.zip: .*has it open, close it"):
        write_atomically(first / "clase-gru.zip", "nuevo")
    assert snapshot(first) == before


class Branch:
    """gh-pages in a bare repository that stands in for GitHub, and a clone that edits it."""

    def __init__(self, folder, files):
        self.origin = folder / "origin.git"
        self.lecture = write_files(folder / "lecture", {"README.md": "Clase"})
        self.clone = write_files(folder / "clone", files)
        run("git", "init", "--bare", self.origin, cwd=folder)
        for repository in self.lecture, self.clone:
            commit_all(repository)
            run("git", "remote", "add", "origin", self.origin, cwd=repository)
        run("git", "push", "origin", "HEAD:refs/heads/gh-pages", cwd=self.clone)

    def pull(self):
        run("git", "fetch", "origin", cwd=self.clone)
        run("git", "reset", "--hard", "origin/gh-pages", cwd=self.clone)

    def commit(self, files, message):
        self.pull()
        write_files(self.clone, files)
        run("git", "add", "--all", cwd=self.clone)
        run("git", "commit", "--message", message, cwd=self.clone)
        run("git", "push", "origin", "HEAD:gh-pages", cwd=self.clone)

    def log(self, *options):
        return run("git", "log", *options, "gh-pages", cwd=self.origin)


@pytest.fixture
def git_identity(monkeypatch):
    for name, value in GIT_IDENTITY.items():
        monkeypatch.setenv(name, value)


def test_publishing_keeps_other_files_and_their_history(first, second, tmp_path, git_identity):
    branch = Branch(tmp_path, OTHERS)
    start = branch.log("--format=%H")
    push_site(branch.lecture, first)
    branch.commit({"semana-5/index.html": "Corregida"}, "Corrige la semana 5")
    push_site(branch.lecture, second)
    push_site(branch.lecture, second)

    branch.pull()
    assert read(branch.clone / "CNAME") == OTHERS["CNAME"]
    assert read(branch.clone / "semana-5/index.html") == "Corregida"
    assert "Pregunta" in read(branch.clone / "index.html")
    assert branch.log("--format=%s") == "Publish the site\nCorrige la semana 5\nLecture\n"
    assert branch.log("--format=%H").endswith(start)
    assert "respuesta" not in branch.log("--patch", "--text").lower()


def test_a_site_from_an_earlier_release_leaves_the_history(second, tmp_path, git_identity):
    branch = Branch(tmp_path, site_files("RESPUESTA", "img/respuesta.svg"))
    branch.commit({"CNAME": OTHERS["CNAME"]}, "Create CNAME")
    push_site(branch.lecture, second)
    assert branch.log("--format=%s") == "Publish the site\nCreate CNAME\n"
    assert "respuesta" not in branch.log("--patch", "--text").lower()


@pytest.mark.parametrize(
    "files, said",
    [
        ({"index.html": "Mi curso"}, "would replace index.html in gh-pages"),
        (site_files("Vieja", "a.svg") | {"index.html": "Mi curso"}, "would replace index.html"),
        ({"index.md": "Mi curso"}, "holds a Jekyll site"),
    ],
)
def test_publishing_refuses_to_spoil_another_site(first, tmp_path, git_identity, files, said):
    branch = Branch(tmp_path, files)
    with pytest.raises(LectureError, match=said):
        push_site(branch.lecture, first)
    assert branch.log("--format=%s") == "Lecture\n"


def test_publishing_refuses_to_lose_a_page_that_replaced_the_sites(first, tmp_path, git_identity):
    branch = Branch(tmp_path, OTHERS)
    push_site(branch.lecture, first)
    branch.commit({"index.html": "Mi curso"}, "Mi portada")
    with pytest.raises(LectureError, match="index.html has been replaced"):
        push_site(branch.lecture, first)
    assert branch.log("-1", "--format=%s") == "Mi portada\n"
