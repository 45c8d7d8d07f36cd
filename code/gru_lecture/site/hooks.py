"""What a plain `quarto render` runs before and after itself."""

from pathlib import Path

from gru_lecture.site.pipeline import before
from gru_lecture.site.places import output_folder, pages_rendered, renders_everything
from gru_lecture.site.tools import inside_quarto_preview
from gru_lecture.store.brand import load_brand
from gru_lecture.store.variables import load_variables


def before_quarto(root: Path) -> None:
    before(root, not inside_quarto_preview(), output_folder(root), renders_everything())


def after_quarto(root: Path) -> None:
    from gru_lecture.site.finish import after

    pages = None if renders_everything() else pages_rendered(root)
    after(root, load_variables(root), load_brand(root), pages, output_folder(root))
