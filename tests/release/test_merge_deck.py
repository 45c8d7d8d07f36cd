"""Made-up decks, merged slide by slide."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from upgrading import CONFLICT, keeping

from gru_lecture.release.merge_deck import merge_deck
from gru_lecture.store.errors import LectureError

INDEX, ONE, TWO, MINE = (f"slides/{name}.qmd" for name in ("index", "_1", "_2", "_mias"))
HIDDEN = 'visibility="hidden"'
CUE = "::: cue\nSECRETO de la docente.\n:::"


def include(name):
    return f"{{{{< include /{name} >}}}}"


def slide(id, new=False):
    """An id in capitals is a block's title. The new release changes all but one paragraph."""
    notes = f"Hoy {id} cuenta esto." if new else f"Notas viejas sobre {id}, sin más."
    parts = [
        f"{'#' if id.isupper() else '##'} Título {id} {{#{id}{' minutes=2' * new}}}",
        f"::: prose\nProsa de {id}.\n:::" * new,
        f"Lo que {id} dice siempre, y que\nsigue en otra línea.",
        f"::: notes\n{notes}\n:::",
    ]
    return "\n\n".join(filter(None, parts))


def deck(one, two, new=False):
    files = {INDEX: [include(ONE), include(TWO)]}
    files |= {ONE: [slide(id, new) for id in one], TWO: [slide(id, new) for id in two]}
    return {name: "\n\n".join(parts) + "\n" for name, parts in files.items()}


# We move m and n to the first block and b to the second, drop x, and add p and q.
BASE, OURS = deck("Aab", "Bmcnxd"), deck("Aamnp", "Bbcqd", new=True)


def edited(*changes, start=BASE):
    texts = dict(start)
    for old, new in changes:
        (name,) = [name for name, text in texts.items() if old in text]
        texts[name] = texts[name].replace(old, new, 1)
    return texts


def after(id, text):
    return slide(id), f"{slide(id)}\n\n{text}"


def merged(hers, ours=OURS, base=BASE):
    return merge_deck(base, hers, ours).texts


def whole(texts, name=INDEX):
    """As Quarto puts it together."""
    return re.sub(r"(?m)^\{\{< include /(.*) >\}\}", lambda f: whole(texts, f[1]), texts[name])


def shown(texts, side="ours"):
    """The ids of the slides that students see, in order."""
    text = re.sub(r"(?s)<!--.*?-->", "", keeping(side, whole(texts)))
    found, block_hidden = "", False
    for level, id, marks in re.findall(r"(?m)^(##?) .*\{#(\w+)(.*)\}", text):
        block_hidden = HIDDEN in marks if level == "#" else block_hidden
        found += id * (not block_hidden and HIDDEN not in marks)
    return found


def conflicts(texts):
    return [found for text in texts.values() for found in CONFLICT.finditer(text)]


def test_what_only_one_side_changed_is_that_sides_to_the_letter():
    assert merged(BASE) == OURS
    hers = edited(("Título m", "Mi título"), (slide("c"), ""), after("a", "\n\n" + slide("z")))
    assert merged(hers, BASE) == hers


def test_her_edit_follows_a_slide_that_we_moved():
    changes = ("que m dice siempre", "que m DICE siempre"), ("Título m {#m", "Mío {#m .extra")
    found = merged(edited(*changes))
    assert found == edited(
        changes[0], ("Título m {#m minutes=2", "Mío {#m minutes=2 .extra"), start=OURS
    )


def test_her_cue_and_her_paragraph_keep_their_places_among_our_new_words():
    hers = edited(
        ("sobre m, sin más.", f"sobre m, sin más.\n\n{CUE}"),
        ("::: notes\nNotas viejas sobre m", "Mi párrafo.\n\n::: notes\nNotas viejas sobre m"),
    )
    assert merged(hers) == edited(
        ("::: notes\nHoy m cuenta esto.", f"Mi párrafo.\n\n::: notes\nHoy m cuenta esto.\n\n{CUE}"),
        start=OURS,
    )


def test_her_minutes_win_over_ours():
    assert "{#m minutes=9}" in merged(edited(("{#m}", "{#m minutes=9}")))[ONE]


@pytest.mark.parametrize(
    "id, order", [("m", "AamznpBbcqd"), ("b", "AamnpBbzcqd"), ("x", "AamnzpBbcqd")]
)
def test_her_slide_stays_after_the_one_that_it_followed(id, order):
    assert shown(merged(edited(after(id, slide("z"))))) == order
    found = merged(edited(after(id, include(MINE))) | {MINE: slide("z")})
    assert (shown(found), found[MINE]) == (order, slide("z"))


@pytest.mark.parametrize("own", ["## Sin id\n\nMía.", "---\n\nSin título."])
def test_so_does_one_with_no_id(own):
    assert f"{slide('m', True)}\n\n{own}\n\n## Título n" in merged(edited(after("m", own)))[ONE]


@pytest.mark.parametrize("own", [f"{slide('Z')}\n\n{slide('z')}", include(MINE)])
def test_a_block_of_hers_splits_none_of_ours(own):
    hers = edited(after("b", own)) | {MINE: f"{slide('Z')}\n\n{slide('z')}"}
    assert shown(merged(hers)) == "AamnpZzBbcqd"


def test_a_slide_that_she_moved_stays_where_she_put_it_with_our_new_words():
    found = merged(edited((slide("m"), ""), after("d", include(MINE))) | {MINE: slide("m")})
    assert (shown(found), found[MINE]) == ("AanpBbcqdm", slide("m", True) + "\n")


@pytest.mark.parametrize("id", "mcbB")
@pytest.mark.parametrize("left", ["", "<!--\n{}\n-->", "<!-- {} -->"])
def test_a_slide_that_she_deleted_or_commented_out_stays_so(id, left):
    found = merged(edited((slide(id), left.format(slide(id)))))
    assert shown(found) == shown(OURS).replace(id, "")
    assert left.format(slide(id)) in whole(found)
    assert not conflicts(found)


def test_a_slide_that_she_put_in_a_box_stays_there():
    boxed = f"::::: content-hidden\n{slide('m')}\n:::::"
    text = whole(merged(edited((slide("m"), boxed))))
    assert boxed in text
    assert text.count("{#m") == 1


@pytest.mark.parametrize(
    "hers",
    [
        edited(("{#B}", f"{{#B {HIDDEN}}}")),
        edited((include(TWO), "")),
        edited((include(TWO), f"<!-- {include(TWO)} -->")),
        edited((BASE[TWO], "")),
        {name: text for name, text in edited((include(TWO), "")).items() if name != TWO},
    ],
)
def test_no_slide_enters_or_leaves_a_block_that_she_does_without(hers):
    texts, remarks = merge_deck(BASE, hers, OURS)
    assert shown(texts) == "Aabp"
    assert slide("b", True) in texts[ONE]
    assert (TWO in texts) == (TWO in hers)
    assert re.search(r"stay where you had them.*\bb\.", remarks[0])


def test_a_hidden_block_stays_hidden_when_we_drop_its_title_or_split_it():
    hers = edited(
        ("{#B}", f"{{#B {HIDDEN}}}"), (include(TWO), f"{include(TWO)}\n\n{include(MINE)}")
    )
    hers[MINE] = slide("z") + "\n\n---\n\nSin título.\n"
    assert shown(merged(hers, deck("Aab", "mcnxd"))) == "Aab"
    assert shown(split := merged(hers, deck("Aab", "BmcnCxdp"))) == "AabCp"
    assert split[MINE].endswith(f"\n\n## {{{HIDDEN}}}\n\nSin título.\n")


def test_a_file_that_she_renamed_gets_our_new_slides():
    def renamed(texts):
        texts = edited((include(TWO), include(MINE)), start=texts)
        return {name.replace(TWO, MINE): text for name, text in texts.items()}

    assert merged(renamed(BASE)) == renamed(OURS)


@pytest.mark.parametrize("change", [("Título B {#B", "Mi bloque {#Mio"), ("{#m", "{#mio")])
def test_a_title_whose_id_she_changed_is_still_the_same_slide(change):
    assert merged(edited(change)) == edited(change, start=OURS)


def test_of_two_slides_with_one_id_the_one_that_shows_is_brought_up_to_date():
    found = merged(edited((include(TWO), include(MINE))) | {MINE: slide("c")})
    assert found[MINE] == slide("c", True) + "\n"
    assert slide("c") in found[TWO]


@pytest.mark.parametrize(
    "old, new",
    [
        ("viejas sobre m, sin", "viejas\nsobre  m, \nsin"),
        (
            "::: notes\nNotas viejas sobre m, sin más.\n:::",
            "::::{.notes}\n\nNotas viejas sobre m, sin más.\n\n::::",
        ),
        ("viejas sobre x, sin", "viejas\nsobre x, sin"),
    ],
)
def test_rewrapping_is_no_change(old, new):
    assert merged(edited((old, new))) == OURS


def test_a_conflict_holds_whole_slides_that_differ_only_in_what_both_changed():
    hers = edited(
        ("viejas sobre m, sin más.\n:::", f"MÍAS sobre m, sin más.\n:::\n\n{CUE}"),
        ("{#m}", f"{{#m {HIDDEN}}}"),
    )
    (found,) = conflicts({ONE: (texts := merged(hers))[ONE]})
    ours = slide("m", True).replace("=2", f"=2 {HIDDEN}") + f"\n\n{CUE}\n"
    assert found["ours"] == ours
    assert found["base"] == ours.replace("Hoy m cuenta esto.", "Notas viejas sobre m, sin más.")
    assert found["hers"] == found["base"].replace("viejas", "MÍAS")
    assert shown(texts, "hers") == shown(texts, "ours") == "AanpBbcqd"


def test_a_title_that_both_changed_is_a_conflict():
    ours = edited(("Título m", "Nuestro"), start=OURS)
    texts = merged(edited(("Título m", "Mío")), ours)
    assert keeping("ours", texts[ONE]) == ours[ONE]
    assert keeping("hers", texts[ONE]) == ours[ONE].replace("Nuestro", "Mío")


def test_her_item_joins_a_list_beside_one_that_we_reworded():
    base, hers, ours, both = (
        {ONE: f"- Uno\n- El dos de {word}\n{item}- Tres\n"}
        for word, item in [("ayer", ""), ("ayer", "- Mío\n"), ("hoy", ""), ("hoy", "- Mío\n")]
    )
    assert merged(hers, ours, base) == both


def test_a_slide_that_we_dropped_is_a_conflict_only_if_she_changed_its_words():
    assert merged(edited(("{#x}", "{#x .extra}"))) == OURS
    (found,) = conflicts(merged(edited(("sobre x", "sobre ESTO"))))
    assert (found["hers"], found["ours"]) == (
        slide("x").replace("sobre x", "sobre ESTO") + "\n",
        "",
    )


def test_her_slide_with_an_id_that_we_now_use_is_a_conflict():
    (found,) = conflicts(merged(edited(after("a", own := "## Mía {#q}\n\nOtra cosa."))))
    assert (found["hers"], found["ours"]) == (own + "\n", slide("q", True) + "\n")


LINES = "Primera.\n\nSegunda.\n\nTercera."


@pytest.mark.parametrize(
    "base, hers, ours",
    [
        # We make public the box in which she wrote.
        (
            f"::: cue\n{LINES}\n:::",
            "::: cue\nPrimera.\n\nSECRETO\n\nSegunda.\n\nTercera.\n:::",
            f"::: prose\n{LINES}\n:::",
        ),
        (
            f"::: cue\n{LINES}\n:::",
            "::: cue\nPrimera.\n\nSECRETO\n\nSegunda.\n\nTercera.\n:::",
            LINES,
        ),
        # She made a cue of what we move or rewrite.
        (
            LINES,
            "Primera.\n\n::: cue\nSegunda.\n:::\n\nTercera.",
            "::: prose\nSegunda.\n:::\n\nPrimera.\n\nTercera.",
        ),
        (
            f"::: notes\n{LINES}\n:::",
            f"::: cue\n{LINES}\n:::",
            f"::: notes\n{LINES}\n\nCuarta.\n:::",
        ),
        (
            f"::: notes\n{LINES}\n:::",
            "::: notes\nPrimera.\n\n::: cue\nSegunda.\n:::\n\nTercera.\n:::",
            "::: prose\nSegunda.\n:::\n\n::: notes\nPrimera.\n\nTercera.\n:::",
        ),
        # We take away the brackets around her line.
        ("[a\nb\nc\nd\ne]{.cue}", "[a\nb\nSECRETO\nd\ne]{.cue}", "a\nb\nc\nd\ne"),
    ],
)
def test_a_cue_never_merges_into_what_students_read(base, hers, ours):
    base, hers, ours = ({ONE: f"## T {{#t}}\n\n{body}\n"} for body in (base, hers, ours))
    text = merged(hers, ours, base)[ONE]
    assert (keeping("hers", text), keeping("ours", text)) == (hers[ONE], ours[ONE])


@pytest.mark.parametrize(
    "shape",
    [
        "```{{python}}\n# {} comentario\n\n## otro\n::: x\n{}\n```",
        "---\ntitle: {}\nlang: es\ntoc: true\nformat: {}\n---",
        "- el {}\n- el dos\n- el tres\n- el {}",
        "| a | {} |\n|---|---|\n| b | c |\n| d | {} |",
    ],
)
def test_code_lists_and_tables_merge_line_by_line(shape):
    base, hers, ours, both = (
        {ONE: shape.format(*pair) + "\n"} for pair in ("ab", "Ab", "aB", "AB")
    )
    assert merged(hers, ours, base) == both
    assert len(conflicts(merged(hers, {ONE: shape.format("X", "b")}, base))) == 1


def test_a_page_is_merged_by_its_titles():
    page = "## {}\n\nUn párrafo que {} del todo.\n\n## Otra\n\n{}\n".format
    base, hers = page("Plan", "no cambia", "Vieja."), page("Plan", "ELLA cambia", "Vieja.")
    ours, both = page("El plan", "no cambia", "Nueva."), page("El plan", "ELLA cambia", "Nueva.")
    assert merged({"a.qmd": hers}, {"a.qmd": ours}, {"a.qmd": base}) == {"a.qmd": both}


def test_a_box_left_open_is_named():
    with pytest.raises(LectureError, match=f"{TWO}:15: this box"):
        merged(edited(("sobre m, sin más.\n:::", "sobre m, sin más.")))


def halves(draw, ids):
    order = draw(st.permutations(ids))
    cut = draw(st.integers(0, len(order)))
    return ["A", *order[:cut]], ["B", *order[cut:]]


@settings(max_examples=100)
@given(st.data())
def test_whatever_we_both_do_nothing_of_hers_is_lost_or_shown(data):
    def some(ids):
        return data.draw(st.sets(st.sampled_from(sorted(ids)), max_size=3))

    deleted, dropped = some("abmcnxd"), some("abmcnxd")
    ours = deck(*halves(data.draw, sorted({*"abmcnxdpq"} - dropped)), new=True)
    one, two = (
        halves(data.draw, [*"abmcnxdyzZ"]) if data.draw(st.booleans()) else ("Aayb", "BmzcnxdZ")
    )
    hers = deck(*([id for id in ids if id not in deleted] for ids in (one, two)))
    there = {*one, *two} - deleted
    cued, reworded = some(there), some(there)
    hers = edited(
        *((f"{{#{id}}}", f"{{#{id} {HIDDEN}}}") for id in sorted(some(there))),
        *(
            (f"sobre {id}, sin más.", f"sobre {id}, sin más.\n\n::: cue\nCUE-{id}\n:::")
            for id in cued
        ),
        *((f"viejas sobre {id},", f"MÍAS-{id} sobre {id},") for id in reworded),
        start=hers,
    )
    texts = merged(hers, ours)
    for side in "hers", "ours":
        text = keeping(side, whole(texts))
        ids = re.findall(r"\{#(\w)", text)
        assert len(ids) == len(set(ids))
        assert there - dropped <= set(ids) <= there | {"p", "q"}
        assert set(shown(hers)) - dropped <= set(shown(texts, side)) <= {*shown(hers), "p", "q"}
        assert text.count("CUE-") == text.count("::: cue\nCUE-")
        assert len(re.findall(r"(?m)^::: \w", text)) == len(re.findall(r"(?m)^:::$", text))
    text = keeping("hers", whole(texts))
    assert set(re.findall(r"(?:CUE|MÍAS)-\w", whole(hers))) == set(
        re.findall(r"(?:CUE|MÍAS)-\w", text)
    )
    assert len(conflicts(texts)) == len((reworded | cued & dropped) - {*"yzZ"})
