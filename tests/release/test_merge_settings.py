"""Made-up YAML files, merged key by key."""

import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from gru_lecture.release.merge_settings import merge_settings
from gru_lecture.release.record import shipped
from gru_lecture.store.errors import LectureError

BASE = """# Our header
version: 1

# The first
one:
  cost: 0.5  # ours
  rivals: {a: 1, b: 2}
  size: 4

# The second
two:
  steps: [1, 2]
"""
OURS = """# Our new header
version: 1

# The first
one:
  size: 8  # larger
  # A new key
  depth: 2

# The second, reworded
two:
  steps: [1, 2, 3]
"""


def merged(base, hers, ours, name="experiments.yml"):
    return merge_settings(name, base, hers, ours)[0]


def test_her_value_and_comments_join_our_new_ones():
    def edited(text):
        text = text.replace("two:", "# Mío\ntwo:").replace("version: 1", "version: 1  # no tocar")
        return text.replace("[1, 2]", "[9]").replace("[1, 2, 3]", "[9]")

    text, remarks = merge_settings("experiments.yml", BASE, edited(BASE), OURS)
    assert text == edited(OURS)
    assert remarks == ["experiments.yml: two.steps keeps your value; ours has changed too."]


def test_a_retired_key_goes_though_she_changed_it_and_she_is_told():
    hers = BASE.replace("0.5  # ours", "0.7  # mejor").replace("b: 2", "b: 2, c: 3")
    text, remarks = merge_settings("experiments.yml", BASE, hers, OURS)
    assert text == OURS + "# mejor\n"
    assert [remark.split()[1] for remark in remarks] == ["one.cost", "one.rivals"]


def test_her_routes_stay_and_those_that_she_never_changed_follow_ours():
    base = "routes:\n  Uno: [a]\n  Dos: [b]\n  Tres: [c]\n  Cuatro: [d]\n"
    hers = "routes:\n  Uno: [a]\n  Dos: [b, x]\n  1.ª mía:\n    - y  # larga\n  Tres: [c, z]\n"
    ours = "routes:\n  Uno: [a, n]\n  Dos: [m]\n  Cuatro: [e]\n"
    assert merged(base, hers, ours, "_variables.yml") == hers.replace("[a]", "[a, n]")


def test_her_pages_join_our_new_list_and_one_that_she_took_out_stays_out():
    project = "project:\n  output-dir: {}\n  render:\n    - deck.qmd  # {}\n{}".format
    base = project("a", "first", "    - notes.qmd\n    - guide.qmd\n    - old.qmd\n")
    hers = project("a", "first", "    - mia.qmd  # la mía\n    - notes.qmd\n    - old.qmd\n")
    ours = project("b", "still first", "    - guide.qmd\n    - new.qmd\n    - notes.qmd\n")
    text = merged(base, hers, ours, "_quarto.yml")
    pages = ["deck.qmd", "mia.qmd", "new.qmd", "notes.qmd"]
    assert yaml.safe_load(text) == {"project": {"output-dir": "b", "render": pages}}
    assert "deck.qmd  # still first\n    - mia.qmd  # la mía\n" in text


def test_of_a_quarto_key_that_we_dropped_only_her_part_stays():
    base, ours = "lang: es\nfilters: [a.lua]\nexecute: {echo: false, daemon: false}\n", "lang: es\n"
    hers = base.replace("a.lua", "a.lua, mío.lua").replace("echo: false", "echo: true")
    assert yaml.safe_load(merged(base, hers, ours, "_quarto.yml")) == {
        "lang": "es",
        "filters": ["mío.lua"],
        "execute": {"echo": True},
    }


@pytest.mark.parametrize(
    "typed",
    [
        "",
        " 2027-13-45",
        " 010",
        " 1e-3",
        " TRUE",
        " 'a # b'",
        " “Ana”",
        " &Co NLP",
        " |\n  a\n  # b",
    ],
)
def test_a_value_stays_as_she_typed_it(typed):
    base, ours = 'date: ""\nplace: a\n', 'date: ""\nplace: b\n'
    assert merged(base, f"date:{typed}\nplace: a", ours) == f"date:{typed}\nplace: b\n"


@pytest.mark.parametrize("name", [name for name in shipped().texts if name.endswith(".yml")])
def test_our_own_files_come_through_to_the_letter(name):
    ours = shipped().texts[name]
    assert merged(ours, ours, ours, name) == merged("", "", ours, name) == ours


@pytest.mark.parametrize(
    "hers, said",
    [
        (BASE.replace("one:", "\tone:"), "experiments.yml:5: a tab"),
        (BASE + "version: 1\n", 'experiments.yml:13: found duplicate key "version"'),
        (BASE.replace("size: 4", "size:4"), "experiments.yml:8: put a space"),
        ("- a\n", "experiments.yml:1: should hold"),
    ],
)
def test_a_slip_gets_its_line(hers, said):
    with pytest.raises(LectureError, match=said):
        merged(BASE, hers, OURS)


SECTION = st.dictionaries(st.sampled_from("abc"), st.sampled_from([1, 2, [1], [1, 2]]), min_size=1)
FILE = st.fixed_dictionaries({"x": SECTION, "y": SECTION})


@given(FILE, FILE, FILE, st.sampled_from([False, None, True]))
def test_each_value_is_hers_if_she_changed_it_and_else_ours(base, hers, ours, braces):
    texts = [json.loads(json.dumps(side)) for side in (base, hers, ours)]  # no aliases
    texts = [yaml.dump(side, default_flow_style=braces) for side in texts]
    found = yaml.safe_load(merged(*texts, "_brand.yml"))
    for section in "xy":
        for key in "abc":
            old, her, new = (side[section].get(key) for side in (base, hers, ours))
            assert found[section].get(key) == (new if her == old else her)
