"""The list of the slides that a lecturer's variables may not change is complete."""

from gru_lecture.deck.namespace import BUILT_IN_SLIDES
from gru_lecture.store.includes import PageSource
from gru_lecture.store.markdown import find_python, split_at_titles
from support import ROOT, read


def test_every_slide_that_runs_code_is_listed():
    deck = PageSource(ROOT, ROOT / "slides" / "index.qmd")
    _, *slides = split_at_titles(deck.text)
    with_code = {slide.id for slide in slides if find_python(slide.text)}
    assert with_code <= set(read(BUILT_IN_SLIDES).split())
