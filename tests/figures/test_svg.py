"""A figure's SVG can sit inside a page, beside others."""

from xml.etree import ElementTree

import matplotlib.style
import pytest

from gru_lecture.figures.canvas import Canvas
from gru_lecture.figures.style import STYLE, blank, panel
from gru_lecture.figures.svg import remove_font_family, to_svg


@pytest.fixture(autouse=True)
def use_the_lectures_style():
    with matplotlib.style.context(["default", STYLE]):
        yield


def test_a_label_is_kept_as_it_was_typed():
    label = '0.12345 <g id="a"> & font-family: serif;'
    canvas = Canvas(100)
    canvas.layer = "stage-1"
    canvas.text(0, 0, label)
    root = ElementTree.fromstring(to_svg(canvas.figure, "label"))
    assert root.find("{*}g[@class='stage-1']/{*}text").text == label


def test_a_plot_keeps_its_clipping_and_nothing_that_would_reach_the_page():
    figure = blank(300)
    panel(figure, 100, 900, 20, 250).plot([0, 1], [0, 1], marker="o")
    svg = to_svg(figure, "plot")
    root = ElementTree.fromstring(svg)
    clip = root.find(".//{*}clipPath").get("id")
    assert f'clip-path="url(#{clip})"' in svg
    assert root.findall(".//{*}style") == []
    assert root.findall(".//{*}g[@id]") == []
    assert "DejaVu" not in svg
    assert to_svg(figure, "plot") == svg


def test_the_font_shorthand_of_older_matplotlib_keeps_its_size_and_weight():
    style = "font: 700 32px 'DejaVu Sans', sans-serif; fill: #1d2f38"
    assert remove_font_family(style) == "font-weight: 700; font-size: 32px; fill: #1d2f38"
