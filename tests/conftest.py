import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings
from playwright.sync_api import Locator, sync_playwright

from browsing import Visit
from gru_lecture.data.newsgroups import require_newsgroups
from gru_lecture.data.treebank import CHECKSUMS, fetch
from gru_lecture.experiments.results import Results
from gru_lecture.release.new import new_lecture
from gru_lecture.site.browser import NoBrowser, launch
from gru_lecture.site.extension import install_packages
from gru_lecture.site.pages import parse
from gru_lecture.site.places import DECK, LECTURER
from gru_lecture.store.errors import LectureError
from support import ROOT, commit_all, copy_lecture, missing, run, write

settings.register_profile("seeded", derandomize=True, max_examples=30, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--store-canaries", action="store_true", help="after raising a REVISION")
    parser.addoption("--rendered", type=Path, help="a lecture already rendered, to test instead")
    parser.addoption("--firefox", action="store_true", help="open pages in the Firefox on PATH")


def pytest_configure(config):
    if config.getoption("numprocesses", None):
        # With a worker on each core, torch's threads would only wait for one another.
        os.environ.setdefault("OMP_NUM_THREADS", "1")
    install_packages(ROOT, dev=True)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if config.getoption("--firefox") and item.get_closest_marker("chromium"):
            item.add_marker(pytest.mark.skip("Playwright can do this only in Chromium"))
        if "released" in item.fixturenames:  # so that the workflow's -k leaves it out
            item.extra_keyword_matches.add("released_folder")
        if {"rendered", "built", "released", "browser", "corpora"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def results():
    found = Results(ROOT)
    assert not found.stale(), "Run `gru-lecture train`, and commit results/."
    return found


@pytest.fixture(scope="session")
def corpora():
    try:
        require_newsgroups()
        for name in CHECKSUMS:
            fetch(name)
    except LectureError as error:
        missing(str(error))


@pytest.fixture(scope="session")
def new_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("new")
    new_lecture(folder)
    return folder


@pytest.fixture
def lecture(new_folder, tmp_path, monkeypatch):
    """A copy of the lecture to change, as the current folder."""
    shutil.copytree(new_folder, tmp_path / "lecture", copy_function=shutil.copyfile)
    monkeypatch.chdir(tmp_path / "lecture")
    return tmp_path / "lecture"


@pytest.fixture(scope="session")
def rendered(request, tmp_path_factory, results):
    """The whole lecture, really rendered: an awkward folder, the C locale and no corpus."""
    if given := request.config.getoption("--rendered"):
        return given.resolve()
    base = tmp_path_factory.getbasetemp()
    base = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base  # workers share it
    folder = base / "one-render" / "Clase 6 – año ñ"
    with FileLock(base / "render.lock"):
        if not folder.exists():
            commit_all(copy_lecture(folder))
            run("gru-lecture", "render", cwd=folder, LC_ALL="C", GRU_LECTURE_DATA=folder / "none")
    assert (folder / "_site").exists(), "the render failed"
    return folder


@pytest.fixture(scope="session")
def site(rendered):
    """The students' copy."""
    return rendered / "_site"


@pytest.fixture(scope="session")
def lecturer(rendered):
    """The lecturer's copy, which also has the cues, the guide, the quiz and the homework."""
    return rendered / LECTURER


@pytest.fixture(scope="session")
def sketch(rendered, tmp_path_factory):
    """The lecturer's copy, for the tests of keys, routes and widgets.

    A browser's time grows with the page, so only slides with a widget keep drawings or formulas.
    """
    copy = shutil.copytree(rendered / LECTURER, tmp_path_factory.mktemp("sketch") / "site")
    page = parse(copy / DECK)
    for slide in page.select("section.slide:not(:has([data-widget]))"):
        for part in slide.select(".slide-body :is(svg, .math), .notes .math"):
            part.extract()
    write(copy / DECK, str(page))
    return copy


@pytest.fixture(scope="module")
def browser(request):
    with sync_playwright() as playwright:
        try:
            if request.config.getoption("--firefox"):
                Locator.tap = Locator.click  # there, Playwright's tap gives no click
                path = shutil.which("firefox") or shutil.which("firefox-esr")
                yield playwright.firefox.launch(channel="moz-firefox", executable_path=path)
            else:
                yield launch(playwright)
        except NoBrowser as error:
            missing(str(error))


@pytest.fixture
def visit(browser):
    """Opens pages. A script error, a missing file or an outside request fails the test."""
    visits = []

    def open_page(address, **options):
        visits.append(Visit(browser, address, **options))
        return visits[-1]

    yield open_page
    for done in visits:
        done.page.context.close()
    assert [problem for done in visits for problem in done.problems] == []


@pytest.fixture
def deck(visit, lecturer):
    return visit(lecturer / "slides" / "index.html")


@pytest.fixture(scope="module")
def opened(browser, lecturer):
    return Visit(browser, lecturer / "slides" / "index.html")


@pytest.fixture
def same_deck(opened):
    """One page for a file's tests, if they only read it or work its widgets, which start afresh."""
    opened.problems.clear()
    yield opened
    opened.page.locator("[data-action=reset]").evaluate_all("all => all.forEach(b => b.click())")
    assert opened.problems == []
