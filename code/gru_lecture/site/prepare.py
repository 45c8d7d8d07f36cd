"""The steps before Quarto runs."""

import json

from gru_lecture.deck.spanish import use_decimal_point
from gru_lecture.experiments.charts import describe_charts
from gru_lecture.experiments.results import Results
from gru_lecture.experiments.update import bring_up_to_date
from gru_lecture.figures.palette import COLORS
from gru_lecture.site.build import Build
from gru_lecture.site.colab import colab_link
from gru_lecture.site.extension import write_assets
from gru_lecture.site.figures import refresh_figures, replaced_figures
from gru_lecture.site.marks import BOX_MARKS
from gru_lecture.site.outdated import clear_output, guard_output
from gru_lecture.site.places import FILTER_DATA
from gru_lecture.site.sources import check_sources
from gru_lecture.site.tools import remember_python
from gru_lecture.store.files import write_atomically


def prepare_render(build: Build, may_train: bool) -> None:
    use_decimal_point(build.variables.decimal_point)
    results = Results(build.root)

    guard_output(build)
    check_sources(build.root)
    bring_up_to_date(results, may_train)
    refresh_figures(results)
    assets = write_assets(results, build.brand)
    write_filter_data(build, results, assets)
    remember_python(build.root)
    clear_output(build)


def write_filter_data(build: Build, results: Results, assets: list[str]) -> None:
    """The filters read it as `shared.data`."""
    fields = build.variables.model_dump(exclude={"routes"})
    fields["colab"] = colab_link(build)
    charts = describe_charts(results)
    for name in replaced_figures(build.root):
        charts.pop(name, None)
    logos = [name for name in assets if name.startswith("logo.")]
    data = {
        "fields": fields,
        "routes": build.variables.all_routes(),
        "colors": COLORS,
        "boxes": BOX_MARKS,
        "charts": charts,
        "assets": assets,
        "logo": logos[0] if logos else "",
    }
    write_atomically(build.root / FILTER_DATA, json.dumps(data))
