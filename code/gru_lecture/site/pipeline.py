"""The one render: `before`, Quarto, `after`. A plain `quarto render` calls both as hooks."""

import json
from pathlib import Path

from gru_lecture.deck.spanish import use_decimal_point
from gru_lecture.experiments.charts import describe_charts
from gru_lecture.experiments.results import Results
from gru_lecture.experiments.update import bring_up_to_date
from gru_lecture.figures.palette import COLORS
from gru_lecture.site.extension import write_assets
from gru_lecture.site.figures import refresh_figures, replaced_figures
from gru_lecture.site.kernel import run_quarto
from gru_lecture.site.places import DECK, STAGING
from gru_lecture.site.public import prepare_output
from gru_lecture.site.tools import check_quarto, is_committed, remember_python
from gru_lecture.store.brand import Brand, load_brand
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import write_atomically
from gru_lecture.store.variables import FOR_COLAB, Variables, load_variables

DECK_SOURCE = "slides/index.qmd"
FOR_FILTERS = Path("_build", "lecture.json")


def colab_link(root: Path, variables: Variables) -> str:
    """Colab reads the notebook from her repository, so the link is dead until it is there."""
    if variables.colab and not is_committed(root, FOR_COLAB):
        print(f"The link to Colab will show once {FOR_COLAB} is committed.")
        return ""
    return variables.colab


def before(root: Path, may_train: bool, site: Path, whole: bool) -> tuple[Variables, Brand]:
    """Check the settings, retrain what they make stale, and write what the pages read."""
    if not (root / DECK_SOURCE).is_file():
        raise LectureError(f"{root} has no {DECK_SOURCE}. `gru-lecture new` writes a lecture.")
    variables, brand, results = load_variables(root), load_brand(root), Results(root)
    use_decimal_point(variables.decimal_point)
    prepare_output(root, site, variables, whole)
    bring_up_to_date(results, may_train)
    assets = write_assets(results, brand)
    refresh_figures(results)
    charts = describe_charts(results)
    for name in replaced_figures(root):
        charts.pop(name, None)
    for_filters = {
        "fields": variables.model_dump(exclude={"routes"}) | {"colab": colab_link(root, variables)},
        "routes": variables.all_routes(),
        "colors": COLORS,
        "charts": charts,
        "assets": assets,
        "logo": next((name for name in assets if name.startswith("logo.")), ""),
    }
    write_atomically(root / FOR_FILTERS, json.dumps(for_filters))
    remember_python(root)
    return variables, brand


def render(root: Path, deck_only: bool, may_train: bool = True) -> None:
    """The caller holds the folder's lock."""
    from gru_lecture.site.finish import after  # `before` needs no Playwright

    variables, brand = before(root, may_train, site := root / STAGING, whole=not deck_only)
    check_quarto(root)
    print("Rendering", flush=True)
    run_quarto(root, *[DECK_SOURCE] * deck_only)
    after(root, variables, brand, [site / DECK] if deck_only else None, site)
