"""What an upgrade changes, file by file. It writes nothing, so an error leaves the folder whole."""

import re
from collections.abc import Mapping
from pathlib import Path

from gru_lecture.release.figures import Figures
from gru_lecture.release.lines import merge_lines
from gru_lecture.release.mentions import follow_links, follow_routes, successors
from gru_lecture.release.merge_deck import merge_deck
from gru_lecture.release.merge_settings import merge_settings
from gru_lecture.release.merge_works import merge_works
from gru_lecture.release.record import PAGES, Release, files_in, source
from gru_lecture.release.taggers import her_taggers
from gru_lecture.release.writing import digest_of
from gru_lecture.site.figures import MANIFEST
from gru_lecture.store.files import read_text
from gru_lecture.store.slides import cut, files_of_deck

WORKS, VARIABLES = "slides/references.bib", "_variables.yml"


def ids(texts: Mapping[str, str]) -> set[str]:
    return {slide.id for name in texts if name.endswith(".qmd") for slide in cut(name, texts)}


class Plan:
    def __init__(self, root: Path, base: Release, today: Release) -> None:
        self.root, self.base, self.today = root, base, today
        self.changes: dict[str, bytes | None] = {}  # None removes the file
        self.remarks: list[str] = []  # what she should look at
        self.figures, self.edited_figures = Figures(root, base, today), list[str]()
        self.pages = {name: read_text(root / name) for name in files_in(root, PAGES)}
        self.ours = {name for name in base.texts | today.texts if name.endswith(".qmd")}
        self.deck = {*files_of_deck(self.pages), *(n for n in self.ours if n.startswith("slides/"))}

        merged = self.merge_pages()
        cited = "\n".join(self.pages.values())
        for name in sorted((base.digests | today.digests).keys() - {MANIFEST}):
            if not name.endswith(".qmd"):
                self.plan_file(name, cited)
        self.follow_dropped_slides(merged)
        for name, data in [*self.changes.items()]:
            if data is None and re.search(rf"[/ (]{re.escape(Path(name).name)}\b", cited):
                del self.changes[name]  # she shows or includes it, so it is hers now
        self.changes |= dict(her_taggers(root, today, self.changes))
        self.changes[MANIFEST] = self.figures.new_manifest(self.edited_figures).encode()
        self.remarks += [self.figures.remark(name, merged) for name in self.edited_figures]

    def text(self, name: str) -> str:
        """As planned so far."""
        if data := self.changes.get(name):
            return data.decode().replace("\r\n", "\n")
        return read_text(self.root / name)

    def rewrite(self, name: str, text: str) -> None:
        """With her line ends."""
        path = self.root / name
        if path.is_file() and text == read_text(path):
            self.changes.pop(name, None)
        else:
            crlf = path.is_file() and b"\r\n" in path.read_bytes()
            self.changes[name] = text.replace("\n", "\r\n" if crlf else "\n").encode()

    def merge_pages(self) -> dict[str, str]:
        """The deck's files together, and each other page alone. Returns those that remain."""
        remaining: dict[str, str] = {}
        for names in [sorted(self.deck), *([name] for name in sorted(self.ours - self.deck))]:
            versions = self.base.texts, self.pages, self.today.texts
            old, her, new = ({n: texts[n] for n in names if n in texts} for texts in versions)
            texts, remarks = merge_deck(old, her, new)
            for name in her.keys() - texts.keys():
                self.changes[name] = None
                del self.pages[name]
            for name, text in texts.items():
                self.rewrite(name, text)
                if name in old and name not in new:
                    remarks.append(f"{name} stays, since you changed it. We no longer use it.")
            self.pages |= texts
            self.remarks += remarks
            remaining |= texts
        return remaining

    def plan_file(self, name: str, cited: str) -> None:
        old, new = self.base.digests.get(name, ""), self.today.digests.get(name, "")
        hers = digest_of(self.root / name)
        run, figure = name.startswith("results/"), name.startswith("figures/")
        if hers == new or old and not hers and old == new and not run and not figure:
            return  # it is current, or she has deleted it and the lecture does without
        if name == WORKS and hers and new:
            self.rewrite(name, merge_works(*self.versions(name), cited))
        elif hers in (old, "") or figure and self.figures.redrawn(name):
            if new or not run:  # an old run stays, since her settings may call for it
                self.changes[name] = source(name).read_bytes() if new else None
        elif figure:
            self.edited_figures.append(name)
        elif old != new and name in self.today.texts:
            self.rewrite(name, self.merge_text(name))
        elif old != new and not run and (old or not name.endswith(".md")):
            ours = f"Ours is {source(name)}" if new else "We no longer use it"
            self.remarks.append(f"{name} stays, since you changed it. {ours}.")

    def versions(self, name: str) -> tuple[str, str, str]:
        return self.base.texts.get(name, ""), read_text(self.root / name), self.today.texts[name]

    def merge_text(self, name: str) -> str:
        if not name.endswith(".yml"):
            return merge_lines(*self.versions(name), keep_both=name.startswith(".git"))
        text, remarks = merge_settings(name, *self.versions(name))
        self.remarks += remarks
        return text

    def follow_dropped_slides(self, merged: dict[str, str]) -> None:
        """One that she edited is still there, as a conflict, so what names it stays."""
        deck = {name: text for name, text in merged.items() if name in self.deck}
        moved = successors(ids(self.base.texts) - ids(self.today.texts))
        for id in sorted(moved.keys() & ids(deck)):
            self.remarks.append(
                f"We dropped #{id}, which you had edited; its subject is in #{moved.pop(id)}. "
                "If you drop it too, change your links and routes."
            )
        for name, text in self.pages.items():
            self.rewrite(name, follow_links(name, text, moved, name in deck))
        variables = self.text(VARIABLES) if (self.root / VARIABLES).exists() else ""
        if (followed := follow_routes(variables, moved)) != variables:
            self.rewrite(VARIABLES, followed)
