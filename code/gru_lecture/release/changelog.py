"""What the changelog asks of someone who comes from an earlier release."""

import re

from gru_lecture.release.record import as_numbers

STEPS = re.compile(r"^### What you must do\s*\n(.*?)(?=^##+ |\Z)", re.M | re.S)


def steps_since(version: str, changelog: str) -> list[str]:
    """A text for each later release, the oldest first."""
    releases = re.findall(r"^## (\d[\d.]*)(.*?)(?=^## |\Z)", changelog, re.M | re.S)
    return [
        f"Release {number} asks this of you:\n{steps[1].strip()}"
        for number, section in sorted(releases, key=lambda release: as_numbers(release[0]))
        if as_numbers(number) > as_numbers(version) and (steps := STEPS.search(section))
    ]
