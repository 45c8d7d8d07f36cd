"""Each chart for a student who cannot see it: what it found, and its numbers as a table."""

from gru_lecture.experiments import part
from gru_lecture.experiments.results import Results


def describe_charts(results: Results) -> dict[str, dict[str, str]]:
    """Collect the CHARTS of each experiment's findings, by the name of the figure's file."""
    descriptions = {}
    for experiment in results.sections:
        charts = getattr(part(experiment, "findings"), "CHARTS", {})
        for figure, describe in charts.items():
            finding, table = describe(results)
            descriptions[figure] = {"finding": finding, "table": table}
    return descriptions
