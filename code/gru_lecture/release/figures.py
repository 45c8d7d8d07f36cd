"""The figures in an upgrade: which ones the lecturer edited, and what a render must be told."""

from pathlib import Path

from gru_lecture.release.record import Release
from gru_lecture.release.slides import Slide, Texts, all_slides
from gru_lecture.site.figures import MANIFEST, OWN, manifest_text, read_manifest
from gru_lecture.store.files import digest, file_digest, read_text

MANIFEST_OF_1_0 = "figures/manifest.txt"


def name_slide(slide: Slide) -> str:
    if not slide.id:
        return slide.file
    return f"«{slide.heading.lstrip('# ')}» (#{slide.id})"


class UserFigures:
    """The lecturer's figures/, as its manifest describes it."""

    def __init__(self, root: Path, base: Release, upstream: Release) -> None:
        self.root = root
        self.base = base
        self.upstream = upstream
        self.manifest = read_manifest(root / MANIFEST)
        self.checksums: dict[str, str] = {}  # of each built-in figure, as the code last drew it
        for group, entry in self.manifest.items():
            if group != OWN:
                self.checksums |= entry["files"]

    def is_as_drawn(self, name: str) -> bool:
        """Whether the code drew this figure in the lecturer's folder, and nobody has edited it."""
        if self.manifest and name.endswith(".svg"):
            return digest(read_text(self.root / name)) == self.checksums.get(Path(name).name)
        # Release 1.0 kept no checksums, and drew all the figures whenever it wrote its manifest.
        old_manifest = self.root / MANIFEST_OF_1_0
        if not old_manifest.exists():
            return False
        return file_digest(old_manifest) != self.base.digests.get(MANIFEST_OF_1_0)

    def merge_manifest(self, upstream_manifest: Path, edited: list[str]) -> str:
        """The new release's manifest, corrected for the figures that the lecturer keeps.

        An edited figure keeps the checksum of the drawing that it started from. If its runs have
        changed, its group is marked as stale, so that a render stops at a plot of old numbers.
        """
        changed = self.upstream.changed_since(self.base)
        changed_experiments = {Path(name).parent.name for name in changed}
        groups = read_manifest(upstream_manifest)
        for group, entry in groups.items():
            for file in entry["files"]:
                if f"figures/{file}" not in edited:
                    continue
                if file in self.checksums:
                    entry["files"][file] = self.checksums[file]
                experiment = group.split(".")[1]  # as in experiments.memory.plots
                if experiment in changed_experiments:
                    entry["data"] = ""
        if OWN in self.manifest:
            groups = {OWN: self.manifest[OWN]} | groups
        return manifest_text(groups)

    def describe_edited(self, name: str, pages: Texts) -> str:
        """Name the slides that show an edited figure: their words may now be about another."""
        places = [name_slide(slide) for slide in all_slides(pages) if name in slide.text]
        advice = "No slide shows it."
        if places:
            advice = f"Check it against {', '.join(dict.fromkeys(places))}."

        if OWN in self.manifest and Path(name).name in self.manifest[OWN]["files"]:
            return f"{name} is still drawn by your {OWN}. {advice}"
        if name in self.upstream.changed_since(self.base):
            advice += " Delete it to get the new release's."
        return f"{name} is yours, and stays. {advice}"
