"""With publish_solutions off: cut the answers and notes out of a site, and the files they show."""

from pathlib import Path

from bs4 import Comment, Tag

from gru_lecture.site.pages import drop_links, editing, files_used, pages_of

MARKS = {"private": 1, "/private": -1}  # comments that the filters write


def cut_marked(tree: Tag) -> None:
    """The two marks need not be siblings: Pandoc opens a section at a title between them."""
    marked, depth = [], 0
    for node in tree.descendants:
        step = MARKS.get(node, 0) if isinstance(node, Comment) else 0
        if depth or step:
            marked.append(node)
        depth += step
    for node in reversed(marked):  # children first, so a tag then holds only what is public
        if isinstance(node, Tag):
            node.unwrap()
        else:
            node.extract()


def cut_private(site: Path, whole_files: tuple[str, ...]) -> None:
    before, after = set[Path](), set[Path]()
    for page in pages_of(site):
        with editing(page) as tree:
            before |= files_used(page, tree)
            cut_marked(tree)
            drop_links(tree, whole_files)
            if page.name not in whole_files:
                after |= files_used(page, tree) | {page.resolve()}
    for name in whole_files:
        (site / name).unlink(missing_ok=True)
    for file in before - after:
        if file.is_relative_to(site.resolve() / "slides") and file.is_file():
            file.unlink()
