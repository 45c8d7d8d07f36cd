"""Her figures in an upgrade: which ones she edited, and what a render must know of them."""

from collections.abc import Mapping
from pathlib import Path

from gru_lecture.release.record import Release, source
from gru_lecture.site.figures import MANIFEST, OWN, manifest_text, read_manifest
from gru_lecture.store.files import digest, file_digest, read_text
from gru_lecture.store.slides import cut

FIRST_MANIFEST = "figures/manifest.txt"


class Figures:
    def __init__(self, root: Path, base: Release, today: Release) -> None:
        self.root, self.base, self.today = root, base, today
        self.manifest = read_manifest(root / MANIFEST)
        groups = (entry for group, entry in self.manifest.items() if group != OWN)
        self.drawn = {name: code for entry in groups for name, code in entry["files"].items()}

    def redrawn(self, name: str) -> bool:
        """Whether the code wrote this figure on her machine, and she has not edited it since."""
        if self.manifest and name.endswith(".svg"):
            return digest(read_text(self.root / name)) == self.drawn.get(Path(name).name)
        # 1.0 kept no checksums, and wrote all the figures whenever it wrote its manifest.
        first = self.root / FIRST_MANIFEST
        return first.exists() and file_digest(first) != self.base.digests.get(FIRST_MANIFEST)

    def new_manifest(self, edited: list[str]) -> str:
        """Today's. For a figure that she edited, a render needs to know what she started from."""
        groups = read_manifest(source(MANIFEST))
        renewed = {Path(name).parent.name for name, _ in self.today.changed_since(self.base)}
        for group, entry in groups.items():
            for file in entry["files"]:
                if f"figures/{file}" in edited:
                    entry["files"][file] = self.drawn.get(file, entry["files"][file])
                    entry["data"] = "" if group.split(".")[1] in renewed else entry["data"]
        own = {group: entry for group, entry in self.manifest.items() if group == OWN}
        return manifest_text(own | groups)

    def remark(self, name: str, pages: Mapping[str, str]) -> str:
        """Her version stays, beside words that may have been written for another drawing."""
        slides = [slide for page in pages for slide in cut(page, pages) if name in slide.text]
        places = {
            s.key: f"«{s.heading.lstrip('# ')}» (#{s.id})" if s.id else s.file for s in slides
        }
        check = f"Check it against {', '.join(places.values())}" if slides else "No slide shows it"
        if Path(name).name in self.manifest.get(OWN, {}).get("files", ()):
            return f"{name} is still drawn by your {OWN}. {check}."
        redrawn = self.today.digests.get(name, "") not in ("", self.base.digests.get(name))
        return f"{name} is yours, and stays. {check}." + " Delete it to get our new one." * redrawn
