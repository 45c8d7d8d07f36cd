"""Taking out the links to what a copy lacks."""

from bs4 import BeautifulSoup

from gru_lecture.site.pages import drop_links


def test_a_link_goes_with_its_own_item():
    page = '<li><a href="./guia.html">a</a> b</li><li><a href="mi-guia.html">c</a></li>'
    tree = BeautifulSoup(page, "html.parser")
    drop_links(tree, ("guia.html",))
    assert tree.get_text() == "c"


def test_a_link_inside_a_sentence_leaves_its_words():
    page = '<li>Haz la <a href="../tarea.ipynb">tarea</a></li>'
    tree = BeautifulSoup(page, "html.parser")
    drop_links(tree, ("tarea.ipynb",))
    assert str(tree) == "<li>Haz la tarea</li>"
