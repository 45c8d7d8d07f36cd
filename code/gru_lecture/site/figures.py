"""Keep figures/ current. Nothing here loads matplotlib unless a figure is stale.

A group is a Python file with a list FIGURES of drawing functions. figures/manifest.json says what
each group was drawn from, and holds a checksum of each of its files. A group is drawn again when
its runs or settings change, or its code if that is in the lecture's folder. A file that does not
match its checksum may hold the lecturer's edit, and is never overwritten.
"""

import json
import runpy
import traceback
from importlib import import_module
from pathlib import Path
from typing import Any

from gru_lecture.deck.spanish import MARKS
from gru_lecture.experiments.results import Results
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import PACKAGE, digest, read_text, write_atomically

MANIFEST = "figures/manifest.json"
# The lecturer's group. A function there with the name of a built-in figure replaces that figure.
OWN = "slides/figures.py"

# A group in the manifest. "data" and "code" are digests of what it was drawn from, "files" has the
# checksum of each file, and "replaced" lists the files that the lecturer's group draws instead.
Entry = dict[str, Any]


def refresh_figures(results: Results, everything: bool = False) -> list[str]:
    """Draw the groups that are stale, or all. Returns the names of the files written."""
    folder = results.root / "figures"
    old_manifest = read_manifest(results.root / MANIFEST)
    manifest: dict[str, Entry] = {}
    to_write: dict[str, str] = {}
    misleading: list[str] = []
    replacements: set[str] = set()  # known after the lecturer's group, which comes first

    for group, source in groups(results).items():
        old = old_manifest.get(group, {})
        inputs = describe_inputs(results, group, source, old)
        if not everything and is_current(folder, old, inputs, replacements):
            manifest[group] = old
        else:
            drawings = draw(results, group)
            checksums = {name: digest(svg) for name, svg in drawings.items()}
            replaced = sorted(replacements & drawings.keys())
            manifest[group] = inputs | {"replaced": replaced, "files": checksums}
            data_changed = not group.startswith("figures.") and old.get("data") != inputs["data"]
            for name in sorted(drawings.keys() - replacements):
                if not is_edited(folder / name, checksums[name], old_manifest):
                    to_write[name] = drawings[name]
                elif data_changed and not was_drawn(name, checksums[name], old_manifest):
                    misleading.append(f"figures/{name}")
                else:
                    print(f"figures/{name} was edited, so it is kept. Delete it to draw it again.")
        if group == OWN:
            replacements = set(manifest[group]["files"])

    if misleading:
        raise LectureError(
            f"{', '.join(misleading)}: edited, and no longer what the data gives. To drop the "
            "edit, delete the file. To keep it, move the file away, run `gru-lecture figures`, "
            "and make the edit again in the new drawing."
        )
    for name, svg in to_write.items():
        write_atomically(folder / name, svg)
    if manifest != old_manifest:
        write_atomically(results.root / MANIFEST, manifest_text(manifest))
    return list(to_write)


def groups(results: Results) -> dict[str, Path]:
    """Each group's source file: the lecturer's, then the diagrams, then the experiments' plots."""
    sources = {OWN: results.root / OWN}
    for file in sorted(PACKAGE.glob("figures/*.py")):
        if "\nFIGURES" in read_text(file):
            sources[f"figures.{file.stem}"] = file
    for name in results.sections:
        sources[f"experiments.{name}.plots"] = PACKAGE / "experiments" / name / "plots.py"
    return {group: source for group, source in sources.items() if source.exists()}


def describe_inputs(results: Results, group: str, source: Path, old: Entry) -> Entry:
    if source.resolve().is_relative_to(results.root.resolve()):
        code = code_digest(group, source)
    else:  # an installed package changes only with an upgrade, which brings its figures
        code = old.get("code", "")
    return {"data": data_digest(results, group), "code": code}


def data_digest(results: Results, group: str) -> str:
    """Of the runs and the settings that a group may draw."""
    used = [name for name in results.sections if group in (OWN, f"experiments.{name}.plots")]
    runs = [results.stored(job) for job in results.jobs if job.experiment in used]
    checksums = [run.checksum for run in runs if run]
    settings = [results.sections[name].model_dump(exclude_none=True) for name in used]
    if MARKS["decimal"] == ".":
        return digest([checksums, settings, "."])
    return digest([checksums, settings])


def code_digest(group: str, source: Path) -> str:
    if group == OWN:
        files = [source]
    else:
        files = [*source.parent.glob("*.py"), *PACKAGE.glob("figures/*.py")]
    return digest([read_text(file) for file in sorted(files)])


def is_current(folder: Path, entry: Entry, inputs: Entry, replacements: set[str]) -> bool:
    if entry.get("data") != inputs["data"] or entry.get("code") != inputs["code"]:
        return False
    if entry.get("replaced") != sorted(replacements & entry["files"].keys()):
        return False
    return all((folder / name).exists() for name in entry["files"])


def is_edited(file: Path, new_checksum: str, manifest: dict[str, Entry]) -> bool:
    if not file.exists():
        return False
    checksum = digest(read_text(file))
    return checksum != new_checksum and not was_drawn(file.name, checksum, manifest)


def was_drawn(name: str, checksum: str, manifest: dict[str, Entry]) -> bool:
    return any(entry["files"].get(name) == checksum for entry in manifest.values())


def draw(results: Results, group: str) -> dict[str, str]:
    """Each figure's SVG by its file's name. An error in the lecturer's group gets one line."""
    try:
        return draw_group(results, group)
    except Exception as error:
        if group != OWN:
            raise
        raise LectureError(describe_error(error, results.root / OWN)) from error


def draw_group(results: Results, group: str) -> dict[str, str]:
    import matplotlib.style

    from gru_lecture.figures.style import STYLE
    from gru_lecture.figures.svg import to_svg

    drawings = {}
    with matplotlib.style.context(["default", STYLE]):
        if group == OWN:
            definitions = runpy.run_path(str(results.root / OWN))
        else:
            definitions = vars(import_module(f"gru_lecture.{group}"))
        if "FIGURES" not in definitions:
            raise LectureError("list its drawing functions, as FIGURES = [my_plot].")
        for function in definitions["FIGURES"]:
            takes_results = function.__code__.co_argcount > 0
            figure = function(results) if takes_results else function()
            if figure:  # None when there is nothing to draw with these settings
                file_name = function.__name__.replace("_", "-") + ".svg"
                drawings[file_name] = to_svg(figure, function.__name__)
    return drawings


def describe_error(error: Exception, source: Path) -> str:
    place = OWN
    for frame in traceback.extract_tb(error.__traceback__):
        if frame.filename == str(source):
            place = f"{OWN}:{frame.lineno}"
    message = " ".join(str(error).split())
    if isinstance(error, LectureError):
        return f"{place}: {message}"
    return f"{place}: {type(error).__name__}: {message}"


def read_manifest(path: Path) -> dict[str, Entry]:
    if not path.exists():
        return {}
    try:
        return json.loads(read_text(path))["groups"]
    except (ValueError, KeyError, TypeError) as error:
        raise LectureError(f"{path}: damaged. Restore it from git, or delete it.") from error


def manifest_text(groups: dict[str, Entry]) -> str:
    return json.dumps({"format": 1, "groups": groups}, indent=1, ensure_ascii=False) + "\n"


def replaced_figures(root: Path) -> list[str]:
    """The built-in figures that a function of the lecturer's draws instead."""
    names = []
    for entry in read_manifest(root / MANIFEST).values():
        names += [name.removesuffix(".svg") for name in entry.get("replaced", [])]
    return names
