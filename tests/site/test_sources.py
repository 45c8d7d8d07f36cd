"""What is checked in the sources before Quarto reads them."""

import pytest

from gru_lecture.site.sources import check_sources
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import write_atomically

BLOCK = "slides/_block.qmd"


@pytest.fixture
def folder(tmp_path):
    write_atomically(tmp_path / "_quarto.yml", "project: {render: [slides/index.qmd, '*.qmd']}")
    write_atomically(tmp_path / "slides/index.qmd", "Inicio\n\n{{< include _block.qmd >}}\n")
    write_atomically(tmp_path / BLOCK, "")
    return tmp_path


@pytest.mark.parametrize(
    "typed, line, said",
    [
        ("<!--\nUno <!-- revisar -->\n\nSECRETO\n-->", 3, f"still open at the one in {BLOCK}:4"),
        ("<!--\nVa x --> h\n\nSECRETO\n-->", 4, f"ends the comment of {BLOCK}:3"),
        ("<!-- va x --> h, SECRETO -->", 3, "ends the comment"),
        ("<!--\n```{mermaid}\nA --> B\n```\nSECRETO\n-->\n\n```\nx\n```", 5, "ends the comment"),
        ("<!-- revisar\n\n## Después", 3, "never closed"),
        ("<!-- revisar\n\n## Después\n\n<!-- otro -->", 3, "still open"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_comment_that_ends_in_the_wrong_place_is_named(folder, typed, line, said, line_end):
    write_atomically(folder / BLOCK, f"## Una\n\n{typed}\n".replace("\n", line_end))
    with pytest.raises(LectureError, match=f"^{BLOCK}:{line}: .*{said}"):
        check_sources(folder)


def test_a_comment_around_an_include_is_read_with_that_file(folder):
    write_atomically(folder / "otra.qmd", "<!--\n{{< include /slides/_block.qmd >}}\n-->\n")
    check_sources(folder)
    write_atomically(folder / BLOCK, "<!-- revisar -->\n\nSECRETO")
    with pytest.raises(LectureError, match=f"^otra.qmd:1: .* the one in {BLOCK}:1"):
        check_sources(folder)


@pytest.mark.parametrize(
    "text",
    [
        "<!-- uno -->\n\nVa x --> h, con `<!--` y \\<!--.\n\n```html\n<!-- <!--\n-->\n-->\n```\n",
        '## El 95\xa0% {#una part="El 95\xa0%"}\n\nEl 5\xa0%.\n\n```\n#\xa0x\n```\n',
    ],
    ids=["arrows and listings are no comments", "no-break spaces among words"],
)
def test_a_text_that_only_looks_wrong_passes_unchanged(folder, text):
    write_atomically(folder / BLOCK, text)
    check_sources(folder)
    assert (folder / BLOCK).read_bytes() == text.encode()


@pytest.mark.parametrize(
    "text", ["Con ``<!--`` o `` ` ``.", "::: notes\n1. ```python\n   x\n   ```\n:::\n\n```\ny\n```"]
)
def test_other_spellings_of_code_are_code(folder, text):
    write_atomically(folder / BLOCK, f"{text}\n\n<!-- abierto")
    with pytest.raises(LectureError, match=f"^{BLOCK}:{len(text.splitlines()) + 2}: this comment"):
        check_sources(folder)
    write_atomically(folder / BLOCK, text)
    check_sources(folder)


@pytest.mark.parametrize(
    "typed", ["##\xa0Otra", '## Otra {#otra\xa0visibility="hidden"}', ":::\xa0notes\nx\n:::"]
)
def test_a_no_break_space_that_undoes_a_title_or_a_box_is_named(folder, typed):
    write_atomically(folder / BLOCK, f"## Una\n\n{typed}\n")
    with pytest.raises(LectureError, match=f"^{BLOCK}:3: a no-break space"):
        check_sources(folder)


def test_an_included_file_loses_its_byte_order_mark_and_nothing_else(folder):
    write_atomically(folder / BLOCK, "## Canción\r\n".encode("utf-8-sig"))
    check_sources(folder)
    assert (folder / BLOCK).read_bytes() == "## Canción\r\n".encode()
