"""Copy a site to a folder that may hold other people's files, and leave those alone.

Each such folder has a list of the files that a build put there. Only those are ever replaced or
deleted, in _site, in the lecturer's copy, in a chosen output folder and on the branch gh-pages.
"""

import os
from collections.abc import Iterable
from pathlib import Path

from gru_lecture.site.pages import load_page, page_names
from gru_lecture.site.places import ASSETS, DOWNLOADS, LIBRARIES
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import read_text, remove_file, write_atomically

FILE_LIST = ".built-files"
# Git and GitHub Pages read these. A site may bring them, but they are never listed or deleted.
HOST_FILES = "CNAME", ".nojekyll"


def list_files(folder: Path) -> set[str]:
    """Its files, less those that belong to the host: CNAME, and .git or the like at its top."""
    names: set[str] = set()
    for parent, subfolders, files in os.walk(folder):
        inside = Path(parent).relative_to(folder).as_posix()
        if inside == ".":
            subfolders[:] = [name for name in subfolders if not name.startswith(".")]
            names |= {name for name in files if not name.startswith(".") and name not in HOST_FILES}
        else:
            names |= {f"{inside}/{name}" for name in files}
    return names


def built_files(folder: Path) -> set[str]:
    if not (folder / FILE_LIST).exists():
        return recognise_built_files(folder)
    # Only what is really in the folder: the list may come from a branch that others can edit.
    return set(read_text(folder / FILE_LIST).splitlines()) & list_files(folder)


def recognise_built_files(folder: Path) -> set[str]:
    """In a site with no list: the pages that load its extension, their files and the downloads."""
    if not (folder / ASSETS).is_dir():
        return set()
    names = set(DOWNLOADS)
    for name in page_names(folder):
        used = load_page(folder, name).files_used()
        if any(file.startswith(f"{ASSETS}/") for file in used):
            names.add(name.as_posix())
            # A link may lead to a page that somebody else put in the folder.
            names.update(file for file in used if not file.endswith(".html"))
    # A library loads more of its files by itself, such as fonts.
    libraries = {library_of(name) for name in names} - {None}
    return {name for name in list_files(folder) if name in names or library_of(name) in libraries}


def library_of(name: str) -> str | None:
    """`revealjs` for site_libs/revealjs/dist/reveal.js, and None outside site_libs."""
    top, _, rest = name.partition("/")
    return rest.partition("/")[0] if top == LIBRARIES else None


def write_file_list(folder: Path, names: Iterable[str]) -> None:
    write_atomically(folder / FILE_LIST, "".join(f"{name}\n" for name in sorted(names)))


def remove_files(folder: Path, names: Iterable[str]) -> None:
    """Also the folders that this leaves empty."""
    for name in names:
        if not (folder / name).is_file():
            continue
        remove_file(folder / name)
        for parent in Path(name).parents[:-1]:
            if any((folder / parent).iterdir()) or (folder / parent).is_symlink():
                break
            (folder / parent).rmdir()


def remove_built_files(folder: Path) -> None:
    remove_files(folder, [*built_files(folder), FILE_LIST])


def refuse_other_files(folder: Path) -> None:
    """Quarto writes in an output folder unasked, so nothing else may be there."""
    others = sorted(list_files(folder) - built_files(folder))
    if others:
        raise LectureError(
            f"{folder} holds files that this lecture did not build, such as {others[0]}, and a "
            f"render could replace them. Choose an empty folder, such as {folder / 'clase-gru'}."
        )


def refuse_to_replace(target: Path, names: set[str]) -> None:
    """Stop if the site has a file with the name of one of somebody else's."""
    earlier = built_files(target)
    if earlier and not (target / FILE_LIST).exists():
        # With no list, a file of the same name is taken for an earlier version, unless it is a
        # home page that was not recognised.
        names = names & {"index.html"}
    taken = sorted((names & list_files(target)) - earlier)
    if taken:
        raise LectureError(
            f"The site would replace {taken[0]} in {target.name}, which this lecture did not put "
            "there. Move or delete that file."
        )


def copy_files(source: Path, target: Path, names: set[str], keep: Iterable[str] = ()) -> None:
    """Copy these files, and delete what an earlier build left in `target`, except `keep`."""
    earlier = built_files(target)
    remaining = names | (earlier & set(keep))
    remove_files(target, earlier - remaining)
    write_file_list(target, remaining)  # first, in case the copy is interrupted
    # Pages go last, so that a browser that reloads finds their files.
    in_order = sorted(names, key=lambda name: name.endswith(".html"))
    for name in *HOST_FILES, *in_order:
        if (source / name).is_file():
            write_atomically(target / name, (source / name).read_bytes())


def deliver_site(site: Path, target: Path) -> None:
    names = list_files(site)
    refuse_to_replace(target, names)
    copy_files(site, target, names)


def mirror(source: Path, scratch: Path, names: set[str]) -> None:
    """Leave just these files in a folder under _build, which holds nothing of anybody else's."""
    write_file_list(scratch, list_files(scratch))  # so that any file there may be deleted
    copy_files(source, scratch, names)
