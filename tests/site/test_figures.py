"""When figures/ is drawn again, and whose files win."""

import pytest

from gru_lecture.cli import main
from gru_lecture.experiments.results import Results
from gru_lecture.site.figures import refresh_figures
from gru_lecture.store.errors import LectureError
from support import configure, edit, read, snapshot, write

OWN = """
from matplotlib.figure import Figure

def curvas_validación(results):
    figure = Figure()
    figure.subplots().plot(results.first("fair", "GRU-mean")["curve"])
    return figure

def two_way():
    return Figure(dpi=300)

FIGURES = [curvas_validación, two_way]
"""


def refresh(lecture):
    return set(refresh_figures(Results(lecture)))


@pytest.mark.slow
def test_only_what_a_setting_touches_is_drawn_and_an_edit_is_kept(lecture, capsys):
    assert refresh(lecture) == set()
    edit(lecture / "figures" / "speed.svg", "</text>", " MÍO</text>")
    edit(lecture / "figures" / "two-way.svg", "</text>", " MÍO</text>")
    configure(lecture / "experiments.yml", {"memory.solved": 0.6})
    drawn = refresh(lecture)
    assert "recall.svg" in drawn
    assert drawn.isdisjoint({"two-way.svg", "speed.svg"})
    assert main(["figures"]) == main(["figures", "para clase"]) == 0
    assert "speed.svg was edited" in capsys.readouterr().out
    for name in "two-way.svg", "speed.svg":
        assert "MÍO" in read(lecture / "figures" / name) == read(lecture / "para clase" / name)
    (lecture / "figures" / "speed.svg").unlink()
    assert "speed.svg" in refresh(lecture)


def test_an_edited_figure_whose_data_changed_stops_the_build(lecture):
    figure = lecture / "figures" / "recall.svg"
    edit(figure, "</text>", " MÍO</text>")
    configure(lecture / "experiments.yml", {"memory.solved": 0.99})
    before = snapshot(lecture / "figures")
    for _ in range(2):
        with pytest.raises(LectureError, match=r"^figures/recall.svg: edited.*drop.*To keep it"):
            refresh(lecture)
        assert snapshot(lecture / "figures") == before
    figure.rename(lecture / "mía.svg")
    assert "recall.svg" in refresh(lecture)
    edit(figure, "</text>", " MÍO</text>")
    assert refresh(lecture) == set()


@pytest.mark.slow
def test_without_its_manifest_no_figure_is_overwritten(lecture):
    for name in "two-way.svg", "speed.svg":
        edit(lecture / "figures" / name, "</text>", " MÍO</text>")
    manifest = lecture / "figures" / "manifest.json"
    write(manifest, "{")
    with pytest.raises(LectureError, match="damaged"):
        refresh(lecture)
    manifest.unlink()
    before = snapshot(lecture / "figures")
    with pytest.raises(LectureError, match=r"figures/speed.svg.*edited"):
        refresh(lecture)
    assert snapshot(lecture / "figures") == before


@pytest.mark.slow
def test_the_lecturers_functions_add_and_replace_figures(lecture):
    write(lecture / "slides" / "figures.py", OWN)
    assert refresh(lecture) >= {"curvas-validación.svg", "two-way.svg"}
    assert 'viewBox="0 0 1760 660"' in read(lecture / "figures" / "two-way.svg")
    assert refresh(lecture) == set()
    edit(lecture / "slides" / "figures.py", ", two_way]", "]")
    refresh(lecture)
    assert "sustantivo" in read(lecture / "figures" / "two-way.svg")


@pytest.mark.parametrize(
    "text, said",
    [
        ("def f():\n    return 1 / 0\nFIGURES = [f]", ":2: ZeroDivisionError: division by zero"),
        ("\ndef f(:", r": SyntaxError: .*line 2\)"),
        ("FIGURES = [lambda r: r.first('fair', 'x')]", ":1: No run of fair named 'x'.*"),
        ("", ": list its drawing functions.*"),
    ],
)
def test_an_error_in_the_lecturers_file_gets_one_line(lecture, text, said):
    write(lecture / "slides" / "figures.py", text)
    with pytest.raises(LectureError, match=f"^slides/figures.py{said}$"):
        refresh(lecture)
