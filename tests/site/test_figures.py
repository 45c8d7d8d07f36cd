"""When figures/ is drawn again, and whose files win."""

import pytest

from gru_lecture.experiments.results import Results
from gru_lecture.site.figures import refresh_figures
from gru_lecture.store.errors import LectureError
from support import configure, edit, read, write

OWN = """
from matplotlib.figure import Figure

def curvas_validación(results):
    figure = Figure()
    figure.subplots().plot(results.first("fair", "GRU-mean")["curve"])
    return figure

def blend():
    return Figure(dpi=300)

FIGURES = [curvas_validación, blend]
"""


def refresh(lecture):
    return set(refresh_figures(Results(lecture)))


def test_only_what_a_setting_touches_is_drawn_and_an_edit_is_kept(lecture, capsys):
    assert refresh(lecture) == set()
    edit(lecture / "figures" / "gradient-norms.svg", "pasos hasta", "palabras hasta")
    configure(lecture / "experiments.yml", {"memory.solved": 0.6})
    assert "recall.svg" in (drawn := refresh(lecture))
    assert drawn.isdisjoint({"gradient-norms.svg", "cell.svg", "speed.svg"})
    assert "gradient-norms.svg was edited" in capsys.readouterr().out
    assert "palabras hasta" in read(lecture / "figures" / "gradient-norms.svg")
    (lecture / "figures" / "gradient-norms.svg").unlink()
    assert "gradient-norms.svg" in refresh(lecture)


@pytest.mark.slow
def test_her_functions_add_and_replace_figures(lecture):
    write(lecture / "slides" / "figures.py", OWN)
    assert refresh(lecture) >= {"curvas-validación.svg", "blend.svg"}
    assert 'viewBox="0 0 1760 660"' in read(lecture / "figures" / "blend.svg")
    assert refresh(lecture) == set()
    edit(lecture / "slides" / "figures.py", ", blend]", "]")
    refresh(lecture)
    assert "candidato" in read(lecture / "figures" / "blend.svg")


@pytest.mark.parametrize(
    "text, said",
    [
        ("def f():\n    return 1 / 0\nFIGURES = [f]", ":2: ZeroDivisionError: division by zero"),
        ("\ndef f(:", r": SyntaxError: .*line 2\)"),
        ("FIGURES = [lambda r: r.first('fair', 'x')]", ":1: No run of fair named 'x'.*"),
        ("", ": list its drawing functions.*"),
    ],
)
def test_an_error_in_her_file_gets_one_line(lecture, text, said):
    write(lecture / "slides" / "figures.py", text)
    with pytest.raises(LectureError, match=f"^slides/figures.py{said}$"):
        refresh(lecture)
