"""Made-up decks, merged slide by slide."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from upgrading import CONFLICT, resolve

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
    level = "#" if id.isupper() else "##"
    marks = f"#{id} minutes=2" if new else f"#{id}"
    parts = [
        f"{level} Título {id} {{{marks}}}",
        f"::: prose\nProsa de {id}.\n:::" if new else "",
        f"Lo que {id} dice siempre, y que\nsigue en otra línea.",
        f"::: notes\n{notes}\n:::",
    ]
    return "\n\n".join(filter(None, parts))


def deck(one, two, new=False):
    files = {INDEX: [include(ONE), include(TWO)]}
    files |= {ONE: [slide(id, new) for id in one], TWO: [slide(id, new) for id in two]}
    return {name: "\n\n".join(parts) + "\n" for name, parts in files.items()}


# The new release moves m and n to the first block and b to the second, drops x, and adds p and q.
BASE, UPSTREAM = deck("Aab", "Bmcnxd"), deck("Aamnp", "Bbcqd", new=True)


def edit(*changes, start=BASE):
    texts = dict(start)
    for old, new in changes:
        (name,) = [name for name, text in texts.items() if old in text]
        texts[name] = texts[name].replace(old, new, 1)
    return texts


def add_after(id, text):
    return slide(id), f"{slide(id)}\n\n{text}"


def merge(user, upstream=UPSTREAM, base=BASE):
    return merge_deck(base, user, upstream).texts


def join_files(texts, name=INDEX):
    """As Quarto puts it together."""
    return re.sub(r"(?m)^\{\{< include /(.*) >\}\}", lambda f: join_files(texts, f[1]), texts[name])


def shown_ids(texts, side="upstream"):
    """The ids of the slides that students see, in order."""
    text = re.sub(r"(?s)<!--.*?-->", "", resolve(side, join_files(texts)))
    found, block_hidden = "", False
    for level, id, marks in re.findall(r"(?m)^(##?) .*\{#(\w+)(.*)\}", text):
        hidden = HIDDEN in marks or ".hidden" in marks
        if level == "#":
            block_hidden = hidden
        if not hidden and not block_hidden:
            found += id
    return found


def find_conflicts(texts):
    return [found for text in texts.values() for found in CONFLICT.finditer(text)]


def test_what_only_one_side_changed_is_that_sides_to_the_letter():
    assert merge(BASE) == UPSTREAM
    user = edit(("Título m", "Mi título"), (slide("c"), ""), add_after("a", "\n\n" + slide("z")))
    assert merge(user, BASE) == user


def test_an_edit_follows_a_slide_that_the_release_moves():
    changes = ("que m dice siempre", "que m DICE siempre"), ("Título m {#m", "Mío {#m .extra")
    found = merge(edit(*changes))
    assert found == edit(
        changes[0], ("Título m {#m minutes=2", "Mío {#m minutes=2 .extra"), start=UPSTREAM
    )


def test_an_added_cue_and_paragraph_keep_their_places_among_the_new_words():
    user = edit(
        ("sobre m, sin más.", f"sobre m, sin más.\n\n{CUE}"),
        ("::: notes\nNotas viejas sobre m", "Mi párrafo.\n\n::: notes\nNotas viejas sobre m"),
    )
    assert merge(user) == edit(
        ("::: notes\nHoy m cuenta esto.", f"Mi párrafo.\n\n::: notes\nHoy m cuenta esto.\n\n{CUE}"),
        start=UPSTREAM,
    )


def test_the_users_minutes_win():
    assert "{#m minutes=9}" in merge(edit(("{#m}", "{#m minutes=9}")))[ONE]


@pytest.mark.parametrize(
    "id, order", [("m", "AamznpBbcqd"), ("b", "AamnpBbzcqd"), ("x", "AamnzpBbcqd")]
)
def test_an_added_slide_stays_after_the_one_that_it_followed(id, order):
    assert shown_ids(merge(edit(add_after(id, slide("z"))))) == order
    found = merge(edit(add_after(id, include(MINE))) | {MINE: slide("z")})
    assert (shown_ids(found), found[MINE]) == (order, slide("z"))


@pytest.mark.parametrize("own", ["## Sin id\n\nMía.", "---\n\nSin título."])
def test_an_added_slide_with_no_id_stays_after_the_one_that_it_followed(own):
    assert f"{slide('m', True)}\n\n{own}\n\n## Título n" in merge(edit(add_after("m", own)))[ONE]


@pytest.mark.parametrize("own", [f"{slide('Z')}\n\n{slide('z')}", include(MINE)])
def test_an_added_block_splits_no_built_in_block(own):
    user = edit(add_after("b", own)) | {MINE: f"{slide('Z')}\n\n{slide('z')}"}
    assert shown_ids(merge(user)) == "AamnpZzBbcqd"


def test_a_slide_that_the_user_moved_stays_there_and_gets_the_new_words():
    found = merge(edit((slide("m"), ""), add_after("d", include(MINE))) | {MINE: slide("m")})
    assert (shown_ids(found), found[MINE]) == ("AanpBbcqdm", slide("m", True) + "\n")


@pytest.mark.parametrize("id", "mcbB")
@pytest.mark.parametrize("left", ["", "<!--\n{}\n-->", "<!-- {} -->"])
def test_a_slide_that_was_deleted_or_commented_out_stays_so(id, left):
    found = merge(edit((slide(id), left.format(slide(id)))))
    assert shown_ids(found) == shown_ids(UPSTREAM).replace(id, "")
    assert left.format(slide(id)) in join_files(found)
    assert not find_conflicts(found)


def test_a_slide_that_was_put_in_a_box_stays_there():
    boxed = f"::::: content-hidden\n{slide('m')}\n:::::"
    text = join_files(merge(edit((slide("m"), boxed))))
    assert boxed in text
    assert text.count("{#m") == 1


@pytest.mark.parametrize(
    "user",
    [
        edit(("{#B}", f"{{#B {HIDDEN}}}")),
        edit(("{#B}", "{#B .hidden}")),
        edit((include(TWO), "")),
        edit((include(TWO), f"<!-- {include(TWO)} -->")),
        edit((BASE[TWO], "")),
        {name: text for name, text in edit((include(TWO), "")).items() if name != TWO},
    ],
)
def test_no_slide_enters_or_leaves_a_block_that_the_user_leaves_out(user):
    texts, remarks = merge_deck(BASE, user, UPSTREAM)
    assert shown_ids(texts) == "Aabp"
    assert slide("b", True) in texts[ONE]
    assert (TWO in texts) == (TWO in user)
    assert re.search(r"stay where you had them.*\bb\.", remarks[0])


def test_a_hidden_block_stays_hidden_when_the_release_drops_its_title_or_splits_it():
    user = edit(("{#B}", f"{{#B {HIDDEN}}}"), (include(TWO), f"{include(TWO)}\n\n{include(MINE)}"))
    user[MINE] = slide("z") + "\n\n---\n\nSin título.\n"
    assert shown_ids(merge(user, deck("Aab", "mcnxd"))) == "Aab"
    split = merge(user, deck("Aab", "BmcnCxdp"))
    assert shown_ids(split) == "AabCp"
    assert split[MINE].endswith(f"\n\n## {{{HIDDEN}}}\n\nSin título.\n")


def test_a_renamed_file_gets_the_new_slides():
    def rename(texts):
        texts = edit((include(TWO), include(MINE)), start=texts)
        return {name.replace(TWO, MINE): text for name, text in texts.items()}

    assert merge(rename(BASE)) == rename(UPSTREAM)


@pytest.mark.parametrize("change", [("Título B {#B", "Mi bloque {#Mio"), ("{#m", "{#mio")])
def test_a_title_whose_id_the_user_changed_is_still_the_same_slide(change):
    assert merge(edit(change)) == edit(change, start=UPSTREAM)


def test_of_two_slides_with_one_id_the_one_that_shows_is_brought_up_to_date():
    found = merge(edit((include(TWO), include(MINE))) | {MINE: slide("c")})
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
    assert merge(edit((old, new))) == UPSTREAM


def test_a_conflict_holds_whole_slides_that_differ_only_in_what_both_changed():
    user = edit(
        ("viejas sobre m, sin más.\n:::", f"MÍAS sobre m, sin más.\n:::\n\n{CUE}"),
        ("{#m}", f"{{#m {HIDDEN}}}"),
    )
    texts = merge(user)
    (found,) = find_conflicts({ONE: texts[ONE]})
    upstream = slide("m", True).replace("=2", f"=2 {HIDDEN}") + f"\n\n{CUE}\n"
    assert found["upstream"] == upstream
    assert found["base"] == upstream.replace("Hoy m cuenta esto.", "Notas viejas sobre m, sin más.")
    assert found["user"] == found["base"].replace("viejas", "MÍAS")
    assert shown_ids(texts, "user") == shown_ids(texts, "upstream") == "AanpBbcqd"


def test_a_title_that_both_changed_is_a_conflict():
    upstream = edit(("Título m", "Nuestro"), start=UPSTREAM)
    texts = merge(edit(("Título m", "Mío")), upstream)
    assert resolve("upstream", texts[ONE]) == upstream[ONE]
    assert resolve("user", texts[ONE]) == upstream[ONE].replace("Nuestro", "Mío")


def test_an_added_item_joins_a_list_beside_one_that_the_release_rewords():
    base, user, upstream, both = (
        {ONE: f"- Uno\n- El dos de {word}\n{item}- Tres\n"}
        for word, item in [("ayer", ""), ("ayer", "- Mío\n"), ("hoy", ""), ("hoy", "- Mío\n")]
    )
    assert merge(user, upstream, base) == both


def test_a_dropped_slide_is_a_conflict_only_if_the_user_changed_its_words():
    assert merge(edit(("{#x}", "{#x .extra}"))) == UPSTREAM
    (found,) = find_conflicts(merge(edit(("sobre x", "sobre ESTO"))))
    assert (found["user"], found["upstream"]) == (
        slide("x").replace("sobre x", "sobre ESTO") + "\n",
        "",
    )


def test_an_added_slide_with_an_id_that_the_release_now_uses_is_a_conflict():
    own = "## Mía {#q}\n\nOtra cosa."
    (found,) = find_conflicts(merge(edit(add_after("a", own))))
    assert (found["user"], found["upstream"]) == (own + "\n", slide("q", True) + "\n")


OLD = "Una frase que estaba en la clase."


@pytest.mark.parametrize("box", ["{}", "::: notes\n{}\n:::"])
@pytest.mark.parametrize(
    "user, upstream",
    [
        (OLD.replace("frase", "IDEA"), ""),  # edited and removed
        ("Todo esto es mío.", ""),  # rewritten and removed
        ("Todo esto es mío.", OLD.replace("frase", "idea")),  # rewritten and edited
        ("", OLD.replace("frase", "idea")),  # removed and edited
    ],
)
def test_a_conflict_in_a_rewritten_slide_differs_only_in_that_paragraph(box, user, upstream):
    def slide_with(*paragraphs):
        return "## T {#t}\n\n" + box.format("\n\n".join(filter(None, paragraphs))) + "\n"

    def before(paragraph):
        return slide_with("Se va.", "Sigue.", paragraph, "Acaba igual.")

    def rewritten(paragraph):
        return slide_with("Un principio nuevo.", "Sigue.", paragraph, "Acaba igual.", "Otro final.")

    (found,) = find_conflicts(
        merge({ONE: before(user)}, {ONE: rewritten(upstream)}, {ONE: before(OLD)})
    )
    assert found["base"] == rewritten(OLD)
    assert found["user"] == rewritten(user)
    assert found["upstream"] == rewritten(upstream)


def test_a_box_whose_attributes_one_side_changed_is_still_the_same_box():
    def box(stages, word):
        return {ONE: f'## T {{#t}}\n\n::: {{data-print="{stages}"}}\n{OLD} {word}\n:::\n'}

    base = box("1 2", "Antes.")
    assert merge(box("1 2", "Mía."), box("0 1", "Antes."), base) == box("0 1", "Mía.")
    assert merge(box("2", "Antes."), box("1 2", "Ahora."), base) == box("2", "Ahora.")
    assert len(find_conflicts(merge(box("2", "Antes."), box("0 1", "Antes."), base))) == 1


def test_a_paragraph_that_both_removed_is_no_conflict():
    base, user, upstream = (
        {ONE: f"## T {{#t}}\n\n{body}\n"} for body in (f"{OLD}\n\nFin.", "Fin.", "Fin.\n\nMás.")
    )
    assert merge(user, upstream, base) == upstream


LINES = "Primera.\n\nSegunda.\n\nTercera."


@pytest.mark.parametrize(
    "base, user, upstream",
    [
        # The release makes public the box in which the user wrote.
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
        # The user made a cue of what the release moves or rewrites.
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
        (
            f"{LINES}\n\n::: cue\nMía.\n:::",
            "Primera.\n\nTercera.\n\n::: cue\nMía.\n\nSegunda.\n:::",
            "::: prose\nSegunda.\n:::\n\nPrimera.\n\nTercera.\n\n::: cue\nMía.\n:::",
        ),
        # The release takes away the brackets around the user's line.
        ("[a\nb\nc\nd\ne]{.cue}", "[a\nb\nSECRETO\nd\ne]{.cue}", "a\nb\nc\nd\ne"),
    ],
)
def test_a_cue_never_merges_into_what_students_read(base, user, upstream):
    base, user, upstream = ({ONE: f"## T {{#t}}\n\n{body}\n"} for body in (base, user, upstream))
    text = merge(user, upstream, base)[ONE]
    assert (resolve("user", text), resolve("upstream", text)) == (user[ONE], upstream[ONE])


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
    base, user, upstream, both = (
        {ONE: shape.format(*pair) + "\n"} for pair in ("ab", "Ab", "aB", "AB")
    )
    assert merge(user, upstream, base) == both
    assert len(find_conflicts(merge(user, {ONE: shape.format("X", "b")}, base))) == 1


def test_a_page_is_merged_by_its_titles():
    page = "## {}\n\nUn párrafo que {} del todo.\n\n## Otra\n\n{}\n".format
    base, user = page("Plan", "no cambia", "Vieja."), page("Plan", "ELLA cambia", "Vieja.")
    upstream, both = (
        page("El plan", "no cambia", "Nueva."),
        page("El plan", "ELLA cambia", "Nueva."),
    )
    assert merge({"a.qmd": user}, {"a.qmd": upstream}, {"a.qmd": base}) == {"a.qmd": both}


def test_a_box_left_open_is_named():
    with pytest.raises(LectureError, match=f"{TWO}:15: this box"):
        merge(edit(("sobre m, sin más.\n:::", "sobre m, sin más.")))


def draw_blocks(draw, ids):
    order = draw(st.permutations(ids))
    cut = draw(st.integers(0, len(order)))
    return ["A", *order[:cut]], ["B", *order[cut:]]


@settings(max_examples=100)
@given(st.data())
def test_whatever_both_sides_do_nothing_of_the_users_is_lost_or_shown(data):
    def some(ids):
        return data.draw(st.sets(st.sampled_from(sorted(ids)), max_size=3))

    deleted, dropped = some("abmcnxd"), some("abmcnxd")
    upstream = deck(*draw_blocks(data.draw, sorted({*"abmcnxdpq"} - dropped)), new=True)
    one, two = (
        draw_blocks(data.draw, [*"abmcnxdyzZ"])
        if data.draw(st.booleans())
        else ("Aayb", "BmzcnxdZ")
    )
    user = deck(*([id for id in ids if id not in deleted] for ids in (one, two)))
    there = {*one, *two} - deleted
    cued, reworded = some(there), some(there)
    user = edit(
        *((f"{{#{id}}}", f"{{#{id} {HIDDEN}}}") for id in sorted(some(there))),
        *(
            (f"sobre {id}, sin más.", f"sobre {id}, sin más.\n\n::: cue\nCUE-{id}\n:::")
            for id in cued
        ),
        *((f"viejas sobre {id},", f"MÍAS-{id} sobre {id},") for id in reworded),
        start=user,
    )
    texts = merge(user, upstream)
    for side in "user", "upstream":
        text = resolve(side, join_files(texts))
        ids = re.findall(r"\{#(\w)", text)
        assert len(ids) == len(set(ids))
        assert there - dropped <= set(ids) <= there | {"p", "q"}
        assert (
            set(shown_ids(user)) - dropped
            <= set(shown_ids(texts, side))
            <= {*shown_ids(user), "p", "q"}
        )
        assert text.count("CUE-") == text.count("::: cue\nCUE-")
        assert len(re.findall(r"(?m)^::: \w", text)) == len(re.findall(r"(?m)^:::$", text))
    text = resolve("user", join_files(texts))
    assert set(re.findall(r"(?:CUE|MÍAS)-\w", join_files(user))) == set(
        re.findall(r"(?:CUE|MÍAS)-\w", text)
    )
    assert len(find_conflicts(texts)) == len((reworded | cued & dropped) - {*"yzZ"})
