"""What the article folds: a prediction's outcome, and a question's answers."""

import pytest
from bs4 import BeautifulSoup
from snippets import Snippets

NOTES = "\n\n::: notes\nNotas.\n:::"
FIGURE = '<svg data-smallest-text="32"><g class="only-0"/><g class="stage-1"/></svg>'


@pytest.fixture
def snippets(tmp_path):
    return Snippets(tmp_path)


def box(classes, text):
    return f"::: {{{classes}}}\n{text}\n:::\n\n"


def read_section(snippets, body, marks=".predict"):
    """The words of the slide's section that show at first, and those of each fold."""
    snippets.deck(f"## T {{#t {marks}}}\n\n{body}")
    section = snippets.page("lecture").select_one("#t")
    for part in section.select("h2, summary"):
        part.extract()
    folds = [" ".join(fold.extract().text.split()) for fold in section.select("details")]
    for part in section.select(".after-answer"):
        part.extract()
    return " ".join(section.text.split()), folds


@pytest.mark.parametrize(
    "body, shown, folded",
    [
        (
            f"{box('.prose', 'Antes.')}Texto.\n\n{box('.prose', 'Luego.')}",
            "Antes. Texto.",
            "Luego.",
        ),
        ("Texto.\n\n[Idea.]{.takeaway .fragment}\n\nPie.", "Texto. Pie.", "Idea."),
        ("Texto.\n\n. . .\n\nLuego.", "Texto.", "Luego."),
        (box(".incremental", "- Uno\n- Dos"), "", "Uno Dos"),
        (box(".fragment .fade-out", "Se va.\n\n[Llega.]{.fragment}"), "Se va.", "Llega."),
        (box(".fragment .highlight-red", "Se tiñe."), "Se tiñe.", ""),
        ("Son [tres]{.fragment}", "Son", ""),
        (f"Texto.\n\n{box('.answer', 'Sí.')}", "Texto.", "Sí."),
        (box('data-widget="cell"', box(".fragment", "Etapa.")), "Etapa.", ""),
    ],
)
def test_a_prediction_folds_all_that_follows_its_first_click(snippets, body, shown, folded):
    assert read_section(snippets, body + NOTES) == (shown, [f"{folded} Notas.".strip()])


def test_only_a_prediction_folds_its_fragments(snippets):
    assert read_section(snippets, "[Idea.]{.fragment}" + NOTES, marks="") == ("Idea. Notas.", [])


def test_what_is_for_the_slide_alone_keeps_its_box_in_the_fold(snippets):
    body = box('.content-visible when-format="revealjs"', "[Idea.]{.fragment}")
    snippets.deck(f"## T {{.predict}}\n\n{body}")
    assert snippets.page("lecture").select_one("details > .content-visible").text.strip() == "Idea."


def test_a_staged_figure_is_described_only_in_the_fold(snippets):
    snippets.write("figures/a.svg", FIGURE)
    snippets.deck("## T {.predict}\n\n![Gana la GRU.](/figures/a.svg){.staged}")
    page = snippets.page("lecture")
    assert [group["class"][-1] for group in page.select("g g")] == ["before-answer", "after-answer"]
    assert "Gana la GRU." in page.details.extract().text
    assert "Gana" not in str(page)


def test_answers_share_a_fold_unless_there_is_text_between_them(snippets):
    body = box(".answer", "Uno.") + box(".plain", box(".answer", "Dos."))
    body += "¿Y luego?\n\n" + box(".answer", "Tres.") + NOTES
    assert read_section(snippets, body, marks="") == ("¿Y luego?", ["Uno. Dos.", "Tres. Notas."])


@pytest.mark.parametrize("fragment, folds", [("", 0), ("[Idea.]{.fragment}", 1)])
def test_withheld_text_stays_out_of_the_fold_and_leaves_no_empty_one(snippets, fragment, folds):
    snippets.configure(publish_solutions=False)
    body = f"Texto.\n\n{fragment}\n\n{box('.prose', 'Luego.')}{NOTES}"
    _, (for_the_lecturer,) = read_section(snippets, body)
    assert for_the_lecturer.endswith("Luego. Notas.")
    public = BeautifulSoup(snippets.public, "html.parser")
    assert len(public.select("details")) == folds
    assert "Luego" not in public.text
    assert "Notas" not in public.text
