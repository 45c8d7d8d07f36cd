"""The README's scores are those of the stored runs, and its code is the package's."""

import inspect
import re
from statistics import fmean

from gru_lecture.cells import GRUCell
from gru_lecture.experiments.agreement.findings import successful_runs
from gru_lecture.experiments.fair import findings as fair
from gru_lecture.experiments.tagging import findings as tagging
from support import ROOT, read

README = read(ROOT / "README.md")


def test_the_accuracies(results):
    for scores in fair.compared(results), tagging.compared(results):
        cells = [f"{fmean(scores[network]):.1%}" for network in ("RNN", "GRU", "BiRNN", "BiGRU")]
        assert f"| {' | '.join(cells)} |" in README
    averaging = fmean(fair.fair_scores(results, "mean")["RNN"])
    assert f"the simple RNN reaches {averaging:.1%} if it averages" in README
    bayes = fmean(fair.baseline_scores(results, "naive_bayes"))
    assert f"still does better, with {bayes:.1%}" in README
    assert all(fmean(scores) < bayes for scores in fair.compared(results).values())


def test_the_trainings_that_learn_agreement(results):
    settings = results.settings.agreement
    assert settings.opening == 4  # "four phrases earlier"
    rnn = len(successful_runs(results, "rnn"))
    gru = len(successful_runs(results, "gru"))
    assert f"of {settings.seeds} | {rnn} | {gru} |" in README


def test_the_listing_is_the_cells_source():
    listing = re.search(r"```python\n(.*?)```", README, re.DOTALL)[1]
    source = [line.strip() for line in inspect.getsource(GRUCell).splitlines()]
    assert [line for line in listing.splitlines() if line not in source] == []


def test_every_link_in_the_manual_leads_to_a_page_and_a_title():
    for page in ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md"):
        prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", read(page))
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / name if name else page
            assert target.exists(), f"{page.name}: {name}"
            if anchor:
                assert anchor in anchors(target), f"{page.name}: {name}#{anchor}"


def anchors(page):
    """As GitHub makes them from the titles."""
    titles = re.findall(r"(?m)^#+ (.*)", read(page))
    return [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
