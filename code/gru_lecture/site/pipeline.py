"""A render: prepare (prepare.py), run Quarto, then check and deliver (finish.py).

A plain `quarto render` takes the same steps, the first and the last through hooks.py.
"""

from pathlib import Path

from gru_lecture.site.build import Build, load_build
from gru_lecture.site.finish import finish_render
from gru_lecture.site.kernel import run_quarto
from gru_lecture.site.places import DECK, DECK_SOURCE
from gru_lecture.site.prepare import prepare_render
from gru_lecture.site.tools import check_quarto


def render(root: Path, deck_only: bool, may_train: bool = True) -> Build:
    """The caller holds the folder's lock."""
    build = load_build(root, whole=not deck_only)
    prepare_render(build, may_train)
    check_quarto(root)
    print("Rendering", flush=True)
    if deck_only:
        run_quarto(root, DECK_SOURCE)
        finish_render(build, [DECK])
    else:
        run_quarto(root)
        finish_render(build)
    return build
