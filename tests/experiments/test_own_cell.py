"""The manual's recipe for racing a cell on a slide, and the defaults that the race shares."""

import re

import pytest
from bs4 import BeautifulSoup

from gru_lecture.cells import UpdateCell
from gru_lecture.figures.scoreboard import scoreboard
from gru_lecture.lab import LabSettings, race
from gru_lecture.store.runs import Job
from gru_lecture.training.runner import execute
from support import NO_BROWSER, ROOT, copy_lecture, read, recipe, run, write

MANUAL = read(ROOT / "docs" / "code.md")


def test_the_races_defaults_are_the_laboratorys(results):
    name = f"ours-D{results.settings.agreement.opening}"
    job = next(job for job in results.jobs if job.name == name)
    assert LabSettings()._asdict().items() <= job.arguments.items()


def test_the_manual_lists_the_defaults():
    listed = dict(re.findall(r"^\| `(\w+)` \| ([\d.]+) \|", MANUAL, re.MULTILINE))
    defaults = {"seeds": 3, **LabSettings()._asdict()}
    assert listed == {name: str(value) for name, value in defaults.items()}


def test_a_race_gives_the_experiments_number():
    steps = 40  # too few to reach 100%, which would hide a difference
    _, metrics = execute(Job("agreement", "ours", 0, "run", {"cell": "ours", "steps": steps}), ROOT)
    assert metrics["accuracy"] not in (0.5, 1)
    assert race({"celda": UpdateCell}, seeds=1, steps=steps) == {"celda": [metrics["accuracy"]]}


def test_the_scoreboard_has_each_mean_and_each_seed():
    (ax,) = scoreboard({"GRU": [1.0, 0.9], "$mi_celda^$": [0.5, 0.6]}).axes
    ax.figure.draw_without_rendering()
    assert [label.get_text() for label in ax.get_yticklabels()] == ["GRU", "$mi_celda^$"]
    assert [text.get_text() for text in ax.texts] == ["95 %", "55 %"]
    assert [list(line.get_xdata()) for line in ax.lines[:2]] == [[1.0, 0.9], [0.5, 0.6]]


@pytest.mark.slow
def test_the_recipe_shows_the_cell_and_its_scores(tmp_path):
    folder = copy_lecture(tmp_path / "clase")
    write(folder / "slides" / "mi_celda.py", recipe("code", "Race a cell of your own", "python"))
    slides = MANUAL.split("````markdown\n")[1].split("````")[0]
    assert "seeds=3" in slides
    slides = slides.replace("seeds=3", "seeds=1, steps=5")
    write(folder / "slides" / "_lecture.qmd", "{{< include /slides/_setup.qmd >}}\n\n" + slides)
    run("gru-lecture", "render", "--slides", cwd=folder, **NO_BROWSER)

    deck = BeautifulSoup(read(folder / "_site" / "slides" / "index.html"), "html.parser")
    assert "class MiCelda(nn.Module):" in deck.select_one("#mi-celda code").get_text()
    assert "1/1" not in deck.select_one("#mi-carrera").get_text()
    (picture,) = deck.select("#mi-carrera img")
    assert (folder / "_site" / "slides" / (picture.get("src") or picture["data-src"])).exists()
