"""What a plain `quarto render` runs before and after itself; see _quarto.yml.

Each hook is a process of its own, so it imports only its half of the render.
"""

import os
from pathlib import Path

from gru_lecture.site.build import Build, load_build
from gru_lecture.site.tools import inside_quarto_preview


def before_quarto(root: Path) -> None:
    from gru_lecture.site.prepare import prepare_render

    prepare_render(describe_build(root), may_train=not inside_quarto_preview())


def after_quarto(root: Path) -> None:
    from gru_lecture.site.finish import finish_render

    build = describe_build(root)
    if build.whole:
        finish_render(build)
    else:
        finish_render(build, rendered_pages(build))


def describe_build(root: Path) -> Build:
    whole = bool(os.environ.get("QUARTO_PROJECT_RENDER_ALL"))
    return load_build(root, whole, os.environ.get("QUARTO_PROJECT_OUTPUT_DIR"))


def rendered_pages(build: Build) -> list[Path]:
    names = os.environ.get("QUARTO_PROJECT_OUTPUT_FILES", "").splitlines()
    pages = [(build.root / name).resolve() for name in names if name.endswith(".html")]
    return [page.relative_to(build.output.resolve()) for page in pages]
