"""Made-up YAML files, merged key by key."""

import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from gru_lecture.release.merge_settings import merge_settings
from gru_lecture.release.record import installed_release
from gru_lecture.store.errors import LectureError

BASE = """# A header
version: 1

# The first
one:
  cost: 0.5  # built in
  rivals: {a: 1, b: 2}
  size: 4

# The second
two:
  steps: [1, 2]
"""
UPSTREAM = """# A new header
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


def merge(base, user, upstream, name="experiments.yml"):
    return merge_settings(name, base, user, upstream)[0]


def test_the_users_values_and_comments_join_the_new_ones():
    def edited(text):
        text = text.replace("two:", "# Mío\ntwo:").replace("version: 1", "version: 1  # no tocar")
        return text.replace("[1, 2]", "[9]").replace("[1, 2, 3]", "[9]")

    text, remarks = merge_settings("experiments.yml", BASE, edited(BASE), UPSTREAM)
    assert text == edited(UPSTREAM)
    assert remarks == [
        "experiments.yml: two.steps keeps your value; the release's has changed too."
    ]


def test_a_retired_key_goes_with_a_remark_if_the_user_changed_it():
    user = BASE.replace("0.5  # built in", "0.7  # mejor").replace("b: 2", "b: 2, c: 3")
    text, remarks = merge_settings("experiments.yml", BASE, user, UPSTREAM)
    assert text == UPSTREAM + "# mejor\n"
    assert [remark.split()[1] for remark in remarks] == ["one.cost", "one.rivals"]


def test_the_users_routes_stay_and_the_untouched_ones_follow_the_release():
    base = "routes:\n  Uno: [a]\n  Dos: [b]\n  Tres: [c]\n  Cuatro: [d]\n"
    user = "routes:\n  Uno: [a]\n  Dos: [b, x]\n  1.ª mía:\n    - y  # larga\n  Tres: [c, z]\n"
    upstream = "routes:\n  Uno: [a, n]\n  Dos: [m]\n  Cuatro: [e]\n"
    assert merge(base, user, upstream, "_variables.yml") == user.replace("[a]", "[a, n]")


def test_the_users_pages_join_the_new_list_and_a_removed_one_stays_out():
    project = "project:\n  output-dir: {}\n  render:\n    - deck.qmd  # {}\n{}".format
    base = project("a", "first", "    - notes.qmd\n    - guide.qmd\n    - old.qmd\n")
    user = project("a", "first", "    - mia.qmd  # la mía\n    - notes.qmd\n    - old.qmd\n")
    upstream = project("b", "still first", "    - guide.qmd\n    - new.qmd\n    - notes.qmd\n")
    text = merge(base, user, upstream, "_quarto.yml")
    pages = ["deck.qmd", "mia.qmd", "new.qmd", "notes.qmd"]
    assert yaml.safe_load(text) == {"project": {"output-dir": "b", "render": pages}}
    assert "deck.qmd  # still first\n    - mia.qmd  # la mía\n" in text


def test_of_a_dropped_quarto_key_only_the_users_part_stays():
    base, upstream = (
        "lang: es\nfilters: [a.lua]\nexecute: {echo: false, daemon: false}\n",
        "lang: es\n",
    )
    user = base.replace("a.lua", "a.lua, mío.lua").replace("echo: false", "echo: true")
    assert yaml.safe_load(merge(base, user, upstream, "_quarto.yml")) == {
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
def test_a_value_stays_as_it_was_typed(typed):
    base, upstream = 'date: ""\nplace: a\n', 'date: ""\nplace: b\n'
    assert merge(base, f"date:{typed}\nplace: a", upstream) == f"date:{typed}\nplace: b\n"


@pytest.mark.parametrize("name", ["_brand.yml", "_quarto.yml", "_variables.yml", "experiments.yml"])
def test_the_built_in_files_come_through_to_the_letter(name):
    upstream = installed_release().texts[name]
    assert merge(upstream, upstream, upstream, name) == merge("", "", upstream, name) == upstream


@pytest.mark.parametrize(
    "user, message",
    [
        (BASE.replace("one:", "\tone:"), "experiments.yml:5: a tab"),
        (BASE + "version: 1\n", 'experiments.yml:13: found duplicate key "version"'),
        (BASE.replace("size: 4", "size:4"), "experiments.yml:8: put a space"),
        ("- a\n", "experiments.yml:1: should hold"),
    ],
)
def test_a_typing_error_gets_its_line(user, message):
    with pytest.raises(LectureError, match=message):
        merge(BASE, user, UPSTREAM)


SECTION = st.dictionaries(st.sampled_from("abc"), st.sampled_from([1, 2, [1], [1, 2]]), min_size=1)
FILE = st.fixed_dictionaries({"x": SECTION, "y": SECTION})


@given(FILE, FILE, FILE, st.sampled_from([False, None, True]))
def test_each_value_is_the_releases_unless_the_user_changed_it(base, user, upstream, braces):
    texts = [json.loads(json.dumps(side)) for side in (base, user, upstream)]  # no aliases
    texts = [yaml.dump(side, default_flow_style=braces) for side in texts]
    found = yaml.safe_load(merge(*texts, "_brand.yml"))
    for section in "xy":
        for key in "abc":
            old, own, new = (side[section].get(key) for side in (base, user, upstream))
            assert found[section].get(key) == (new if own == old else own)
