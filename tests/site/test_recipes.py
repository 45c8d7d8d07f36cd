"""The recipes of the docs, as they are printed, in a folder from `gru-lecture new`."""

import sys

import pytest

from support import copy_lecture, edit, recipe, run, write


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = copy_lecture(tmp_path_factory.mktemp("recipes") / "lecture")
    slides = [
        "{{< include /slides/_setup.qmd >}}",
        recipe("teaching", "A question", "markdown"),
        recipe("teaching", "A plot of your own", "markdown"),
        recipe("architecture", "Add a slide", "markdown"),
    ]
    write(folder / "slides" / "_lecture.qmd", "\n\n".join(slides))
    write(folder / "slides" / "figures.py", recipe("teaching", "A plot of your own", "python"))
    edit(folder / "figures" / "blend.svg", ">candidato<", ">propuesta<")
    run("gru-lecture", "render", "--slides", cwd=folder)
    return folder / "_site"


def test_a_question_a_plot_a_label_and_a_slide(deck):
    assert "La de reset" not in deck.press("PageDown").inner_text()
    assert "La de reset" in deck.press("PageDown").inner_text()
    assert "época" in deck.show("mis-curvas").locator("svg").text_content()
    assert all(text in deck.show("mi-idea").text_content() for text in ("propuesta", "25\xa0%"))
    assert deck.on_every_slide("overflow", "smallText") == {}


@pytest.mark.slow
def test_the_script_fits_twenty_sentences(tmp_path):
    things = "libro curso tema final café viaje hotel disco menú mapa"
    lines = (f"1 Me gustó el {thing}\n0 No me gustó el {thing}\n" for thing in things.split())
    write(tmp_path / "frases.txt", "\n".join(lines))
    script = recipe("teaching", "Twenty sentences, in a script", "python")
    said = run(sys.executable, "-c", f"import torch; torch.manual_seed(0)\n{script}", cwd=tmp_path)
    assert said.split()[-2:] == ["59", "1.0"]
