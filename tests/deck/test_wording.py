"""Intervals, and the Spanish that follows from them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from gru_lecture.cells import GRUCell
from gru_lecture.deck.comparisons import versus
from gru_lecture.deck.markdown import listing, tex
from gru_lecture.deck.spanish import listed, number, percent, short
from gru_lecture.deck.stats import difference, interval
from gru_lecture.experiments.speed import findings


@given(st.integers(0, 10**6), st.integers(2, 9), st.integers(2, 9))
def test_intervals_equal_scipys(seed, n, m):
    random = np.random.default_rng(seed)
    a = random.normal(size=n).tolist()
    b = random.normal(1, 3, size=m).tolist()
    for (middle, margin), test in [
        (interval(a), stats.ttest_1samp(a, 0)),
        (difference(a, b), stats.ttest_ind(a, b, equal_var=False)),
    ]:
        assert (middle - margin, middle + margin) == pytest.approx(test.confidence_interval())


@pytest.mark.parametrize(
    "a, b, wording",
    [
        ([0.9, 0.91, 0.92], [0.8, 0.81, 0.82], "supera a"),
        ([0.7, 0.9, 1.0], [0.8, 0.81, 0.82], "queda a la par de"),
        ([0.5, 0.51, 0.52], [0.8], "queda por debajo de"),
        ([1, 1], [1, 1], "queda a la par de"),
    ],
)
def test_wording_follows_the_interval(a, b, wording):
    assert versus(a, b) == wording


@pytest.mark.parametrize(
    "gru, wording",
    [([20, 41, 60], "2,0 veces"), ([8, 16, 24.3], "menos"), ([9, 23, 30], "lo mismo")],
)
def test_speed_is_compared_seed_by_seed(monkeypatch, gru, wording):
    monkeypatch.setattr(findings, "step_times", lambda *_: {"GRU": gru, "LSTM": [10, 20, 30]})
    assert wording in findings.gru_speed(None, "default")


def test_numbers_are_spanish():
    assert number(1088578) == "1\u00a0088\u00a0578"
    assert number(-0.25, 2) == "−0,25"
    assert number(-0.001, 1) == "0,0"
    assert percent(0.5) == "50\u00a0%"
    assert short(10) == "10"
    assert short(100, 0) == "100"
    assert short(0.001) == "0,001"
    assert tex(-1.5) == "-1{,}5"


def test_lists_are_spanish():
    assert listed("abc") == "a, b y c"
    assert listed("a") == "a"
    assert listed([]) == ""


def test_a_listing_is_the_real_source_and_finds_its_lines():
    assert 'highlight="3"' in listing(GRUCell.forward, highlight=("(1 - z) * h",))
    with pytest.raises(ValueError, match="no line"):
        listing(GRUCell.forward, highlight=("gone",))


def test_the_listing_of_a_class_has_its_first_line_and_no_docstring():
    shown = listing(GRUCell)
    assert "\nclass GRUCell(nn.Module):\n    def __init__" in shown
    assert '"""' not in shown
