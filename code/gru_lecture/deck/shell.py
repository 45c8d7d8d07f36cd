"""Set up the Jupyter shell that runs the deck's cells."""

from gru_lecture.deck.spanish import use_decimal_point
from gru_lecture.store.files import lecture_root
from gru_lecture.store.variables import load_variables


def set_up_cells() -> None:
    """Numbers get the lecturer's decimal mark, and a string that a cell yields is Markdown."""
    from IPython import get_ipython

    if shell := get_ipython():
        markdown = shell.display_formatter.formatters["text/markdown"]
        markdown.for_type(str, lambda text: text or "<!-- -->")  # or Quarto would show the code
        use_decimal_point(load_variables(lecture_root()).decimal_point)


def protect_built_in_slides() -> None:
    pass
