"""With publish_solutions off: cut the answers and notes out of a site, and the files they show."""

import shutil
from pathlib import Path

from bs4 import Comment, Tag

from gru_lecture.site.pages import drop_links, editing, files_used, pages_of
from gru_lecture.site.places import FOR_LECTURERS, STAGING
from gru_lecture.store.variables import Variables


def secret_marks(variables: Variables) -> list[str]:
    """The filters put <!--private--> and <!--/private--> around answers and notes, and so on."""
    return (
        []
        if variables.publish_solutions
        else ["private"] + ["prose"] * (not variables.publish_prose)
    )


def cut_marked(tree: Tag, marks: list[str]) -> None:
    """The two marks need not be siblings: Pandoc opens a section at a title between them."""
    steps = dict.fromkeys(marks, 1) | {f"/{mark}": -1 for mark in marks}
    marked, depth = [], 0
    for node in tree.descendants:
        step = steps.get(node, 0) if isinstance(node, Comment) else 0
        if depth or step:
            marked.append(node)
        depth += step
    for node in reversed(marked):  # children first, so a tag then holds only what is public
        if isinstance(node, Tag):
            node.unwrap()
        else:
            node.extract()
    for unmarked in tree.select(".answer, .cue, .notes"):  # in raw HTML, or in another format
        unmarked.extract()


def cut_private(site: Path, marks: list[str]) -> list[Path]:
    """Returns the files that only the cut parts used, which it deletes."""
    before, after = set[Path](), set[Path]()
    for page in pages_of(site):
        with editing(page) as tree:
            before |= files_used(page, tree)
            cut_marked(tree, marks)
            drop_links(tree, FOR_LECTURERS)
            if page.name not in FOR_LECTURERS:
                after |= files_used(page, tree) | {page.resolve()}
    inside = site.resolve()
    unused = before - after | {inside / name for name in FOR_LECTURERS}
    files = [
        file.relative_to(inside) for file in unused if inside in file.parents and file.is_file()
    ]
    for file in files:
        (site / file).unlink()
    return files


def withdraw_what_is_now_secret(root: Path, marks: list[str]) -> None:
    """A render of some pages would leave the others, the PDFs and the zip as they were."""
    comments = [f"<!--{mark}-->".encode() for mark in marks]
    for site in (root / "_site", root / STAGING) if marks else ():
        if any(comment in page.read_bytes() for page in pages_of(site) for comment in comments):
            shutil.rmtree(site)
            if site.name == "_site":
                print("_site held answers or notes, so it starts afresh. A whole render fills it.")
