"""Work out what an upgrade changes. Nothing is written here, so an error leaves all as it was."""

import re
from pathlib import Path

from gru_lecture.release.dropped_slides import find_successors, redirect_links, redirect_routes
from gru_lecture.release.figures import UserFigures
from gru_lecture.release.merge_bibliography import merge_bibliography
from gru_lecture.release.merge_deck import merge_deck
from gru_lecture.release.merge_lines import merge_independent_lines, merge_lines
from gru_lecture.release.merge_settings import merge_settings
from gru_lecture.release.record import (
    EXTENSION,
    PAGES,
    Locate,
    Release,
    digest_if_present,
    list_files,
)
from gru_lecture.release.slides import Texts, all_slides, files_of_deck
from gru_lecture.release.taggers import convert_taggers
from gru_lecture.site.figures import MANIFEST
from gru_lecture.store.files import read_text

BIBLIOGRAPHY = "slides/references.bib"
VARIABLES = "_variables.yml"
NEEDED_FOLDERS = ("results/", "figures/", EXTENSION)  # a file that is missing there comes back


def select(texts: Texts, names: set[str]) -> dict[str, str]:
    return {name: texts[name] for name in sorted(names) if name in texts}


def pages_of(release: Release) -> dict[str, str]:
    return {name: text for name, text in release.texts.items() if name.endswith(".qmd")}


def slide_ids(pages: Texts) -> set[str]:
    return {slide.id for slide in all_slides(pages)}


class Plan:
    """The changes that bring the lecture in `root` from one release to another."""

    def __init__(self, root: Path, base: Release, upstream: Release, upstream_file: Locate) -> None:
        self.root = root
        self.base = base
        self.upstream = upstream
        self.upstream_file = upstream_file

        self.changes: dict[str, bytes | None] = {}  # each file's new content; None removes it
        self.remarks: list[str] = []  # what the lecturer should look at

        # Every page in the folder, as planned so far.
        self.pages = {name: read_text(root / name) for name in list_files(root, PAGES)}
        self.built_in_pages = pages_of(base).keys() | pages_of(upstream).keys()
        self.deck_files = files_of_deck(self.pages)
        self.deck_files |= {name for name in self.built_in_pages if name.startswith("slides/")}
        self.figures = UserFigures(root, base, upstream)
        self.edited_figures: list[str] = []

    def planned_text(self, name: str) -> str:
        content = self.changes.get(name)
        if content:
            return content.decode().replace("\r\n", "\n")
        return read_text(self.root / name)

    def set_text(self, name: str, text: str) -> None:
        """Plan a file's text, with the line ends that the lecturer's copy has."""
        path = self.root / name
        if path.is_file() and text == read_text(path):
            self.changes.pop(name, None)
            return
        if path.is_file() and b"\r\n" in path.read_bytes():
            text = text.replace("\n", "\r\n")
        self.changes[name] = text.encode()

    def take_upstream(self, name: str) -> None:
        """Plan to replace a file with the new release's, or to remove it if that has none."""
        if name in self.upstream.digests:
            self.changes[name] = self.upstream_file(name).read_bytes()
        else:
            self.changes[name] = None

    def merge_pages(self, names: set[str]) -> None:
        """Merge these files as one deck."""
        base = select(self.base.texts, names)
        user = select(self.pages, names)
        upstream = select(self.upstream.texts, names)
        merged = merge_deck(base, user, upstream)
        self.remarks += merged.remarks
        for name in user.keys() - merged.texts.keys():
            self.changes[name] = None
            del self.pages[name]
        for name, text in merged.texts.items():
            self.set_text(name, text)
            self.pages[name] = text
            if name in base and name not in upstream:
                self.remark_on_kept_file(name)

    def remark_on_kept_file(self, name: str) -> None:
        if name in self.upstream.digests:
            fate = f"The new release's is {self.upstream_file(name)}."
        else:
            fate = "The new release does not have it."
        self.remarks.append(f"{name} stays, since you changed it. {fate}")

    def plan_run(self, name: str) -> None:
        """A run that the lecturer trained stays. So does an old one, which settings may want."""
        digest = digest_if_present(self.root / name)
        # Under any name: asked for today's gru-D4, Windows and macOS open the GRU-D4 of 2.0.
        is_built_in = digest in self.base.digests.values()
        is_outdated = is_built_in and digest != self.upstream.digests.get(name)
        if name in self.upstream.digests and (is_outdated or not digest):
            self.take_upstream(name)

    def plan_file(self, name: str) -> None:
        """Plan any file but a page or a run, by comparing the digests of its three versions."""
        base = self.base.digests.get(name, "")
        user = digest_if_present(self.root / name)
        upstream = self.upstream.digests.get(name, "")
        is_figure = name.startswith("figures/")

        if user == upstream:
            return
        if not user and base == upstream and not name.startswith(NEEDED_FOLDERS):
            return  # the lecturer deleted it, and the lecture has done without it
        if name == BIBLIOGRAPHY and user and upstream:
            self.merge_text(name)
        elif not user or user == base or (is_figure and self.figures.is_as_drawn(name)):
            self.take_upstream(name)
        elif is_figure:
            self.edited_figures.append(name)
        elif base == upstream:
            return  # only the lecturer changed it
        elif name in self.upstream.texts:
            self.merge_text(name)
        elif base or not name.endswith(".md"):  # a README from before the release had one is fine
            self.remark_on_kept_file(name)

    def merge_text(self, name: str) -> None:
        base = self.base.texts.get(name, "")
        user = read_text(self.root / name)
        upstream = self.upstream.texts[name]
        if name == BIBLIOGRAPHY:
            text = merge_bibliography(base, user, upstream, "\n".join(self.pages.values()))
        elif name.endswith(".yml") and not name.startswith(EXTENSION):
            text, remarks = merge_settings(name, base, user, upstream)
            self.remarks += remarks
        elif name.startswith(".git"):
            text = merge_independent_lines(base, user, upstream)
        else:
            text = merge_lines(base, user, upstream)
        self.set_text(name, text)

    def redirect_dropped_slides(self) -> None:
        dropped = slide_ids(pages_of(self.base)) - slide_ids(pages_of(self.upstream))
        successors = find_successors(dropped)

        # One that the lecturer edited is still there, as a conflict, so what names it stays.
        still_there = successors.keys() & slide_ids(select(self.pages, self.deck_files))
        for slide_id in sorted(still_there):
            successor = successors.pop(slide_id)
            self.remarks.append(
                f"The new release drops #{slide_id}, which you had edited; its subject is in "
                f"#{successor}. If you drop it too, change your links and routes."
            )

        for name, text in self.pages.items():
            self.set_text(name, redirect_links(name, text, successors, name in self.deck_files))
        if (self.root / VARIABLES).exists():
            variables = self.planned_text(VARIABLES)
            redirected = redirect_routes(variables, successors)
            if redirected != variables:
                self.set_text(VARIABLES, redirected)

    def keep_files_in_use(self) -> None:
        """Do not remove a file that one of the pages still shows or includes."""
        pages = "\n".join(self.pages.values())
        removed = [name for name, content in self.changes.items() if content is None]
        for name in removed:
            if re.search(rf"[/ (]{re.escape(Path(name).name)}\b", pages):
                del self.changes[name]

    def finish_figures(self) -> None:
        manifest = self.figures.merge_manifest(self.upstream_file(MANIFEST), self.edited_figures)
        self.changes[MANIFEST] = manifest.encode()
        pages = select(self.pages, self.deck_files | self.built_in_pages)
        for name in self.edited_figures:
            self.remarks.append(self.figures.describe_edited(name, pages))


def plan_upgrade(root: Path, base: Release, upstream: Release, upstream_file: Locate) -> Plan:
    plan = Plan(root, base, upstream, upstream_file)

    plan.merge_pages(plan.deck_files)
    for name in sorted(plan.built_in_pages - plan.deck_files):
        plan.merge_pages({name})

    for name in sorted(base.digests.keys() | upstream.digests.keys()):
        if name.startswith("results/"):
            plan.plan_run(name)
        elif name != MANIFEST and not name.endswith(".qmd"):
            plan.plan_file(name)

    plan.redirect_dropped_slides()
    plan.keep_files_in_use()
    plan.changes |= convert_taggers(root, upstream_file, replaced=plan.changes)
    plan.finish_figures()
    return plan
