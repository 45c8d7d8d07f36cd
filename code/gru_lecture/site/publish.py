"""Publish the students' site to the branch gh-pages, beside whatever else the branch holds.

No earlier version of the site stays in the branch's history, since it may hold an answer that the
lecturer has withdrawn. The other files, such as CNAME or another week's folder, keep their history.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from gru_lecture.site import delivery
from gru_lecture.site.pipeline import render
from gru_lecture.site.places import ASSETS, PDFS
from gru_lecture.site.tools import call
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import exclusive

BRANCH = "refs/heads/gh-pages"
MESSAGE = "Publish the site"


def publish(root: Path) -> None:
    if "origin" not in call("git", "remote", cwd=root).split():
        raise LectureError(
            "This repository has no remote named origin. Add it with git remote add."
        )
    # Only what git tracks: a file that it does not may be private, and must not be committed.
    changed = call("git", "status", "--short", "--untracked-files=no", cwd=root).rstrip()
    if changed:
        raise LectureError(f"These uncommitted changes would go public:\n{changed}")
    with exclusive(root):
        site = render(root, deck_only=False).output
        if not all((site / name).exists() for name in PDFS):
            raise LectureError("Nothing was published, since the site would lose its PDFs.")
        push_site(root, site)
    print("Published the students' site to the branch gh-pages of origin")


def push_site(root: Path, site: Path) -> None:
    published = fetch_branch(root)
    with TemporaryDirectory() as scratch:
        branch = Checkout(root, Path(scratch, "gh-pages"))
        parent = None
        if published:
            parent = history_without_the_site(branch, published)
            branch.switch_to(published)
            refuse_replaced_pages(branch, published)
            refuse_jekyll_site(branch.folder)
        delivery.deliver_site(site, branch.folder)
        (branch.folder / ".nojekyll").touch()  # or GitHub leaves out what starts with _
        commit = branch.commit(branch.write_tree(), parent, MESSAGE)
    # With the lease, the push fails if somebody else has pushed since the fetch.
    lease = f"--force-with-lease={BRANCH}:{published}"
    call("git", "push", lease, "origin", f"{commit}:{BRANCH}", cwd=root)


def fetch_branch(root: Path) -> str:
    """The branch's last commit, or nothing if origin has no such branch."""
    if not call("git", "ls-remote", "origin", BRANCH, cwd=root):
        return ""
    is_shallow = call("git", "rev-parse", "--is-shallow-repository", cwd=root).strip() == "true"
    depth = ["--unshallow"] if is_shallow else []
    call("git", "fetch", *depth, "origin", BRANCH, cwd=root)
    return call("git", "rev-parse", "FETCH_HEAD", cwd=root).strip()


class Checkout:
    """A scratch working tree of the repository, with an index of its own."""

    def __init__(self, root: Path, folder: Path) -> None:
        folder.mkdir()
        self.folder = folder
        self.environment = {
            "GIT_DIR": call("git", "rev-parse", "--absolute-git-dir", cwd=root).strip(),
            "GIT_WORK_TREE": str(folder),
            "GIT_INDEX_FILE": f"{folder}.index",
            # Files go out and come back byte for byte, whatever the lecturer's line ends are.
            "GIT_CONFIG_COUNT": "1",
            "GIT_CONFIG_KEY_0": "core.autocrlf",
            "GIT_CONFIG_VALUE_0": "false",
        }

    def git(self, *arguments: str, given: str = "", **variables: str) -> str:
        variables = self.environment | variables
        return call("git", *arguments, cwd=self.folder, given=given, **variables).strip()

    def switch_to(self, commit: str) -> None:
        self.git("read-tree", "--reset", "-u", commit)

    def write_tree(self) -> str:
        self.git("add", "--all", "--force")
        return self.git("write-tree")

    def commit(self, tree: str, parent: str | None, message: str, **author: str) -> str:
        parents = ["-p", parent] if parent else []
        return self.git("commit-tree", *parents, tree, given=message, **author)

    def commit_like(self, original: str, tree: str, parent: str | None) -> str:
        """With the author, the date and the message of `original`."""
        details = self.git(
            "log", "-1", "--no-show-signature", "--format=%an%n%ae%n%aI%n%B", original
        )
        name, email, date, *message = details.split("\n")
        author = {"GIT_AUTHOR_NAME": name, "GIT_AUTHOR_EMAIL": email, "GIT_AUTHOR_DATE": date}
        return self.commit(tree, parent, "\n".join(message), **author)


def refuse_replaced_pages(branch: Checkout, last: str) -> None:
    """Stop if, since the site was published, one of its pages has given way to another's."""
    listed_in = branch.git("rev-list", "-1", last, "--", delivery.FILE_LIST)
    if not listed_in:
        return
    changed = branch.git("diff", "--name-only", "-z", listed_in, last, "--", "*.html").split("\0")
    for name in sorted(delivery.built_files(branch.folder).intersection(changed)):
        if ASSETS.encode() not in (branch.folder / name).read_bytes():
            raise LectureError(
                f"{name} has been replaced on gh-pages, and publishing would lose that page. "
                "Move or delete it there."
            )


def refuse_jekyll_site(folder: Path) -> None:
    is_jekyll = (folder / "_config.yml").exists() or (folder / "index.md").exists()
    if is_jekyll and not (folder / ".nojekyll").exists():
        raise LectureError(
            "gh-pages holds a Jekyll site, and publishing would turn it off. "
            "Unpack _site/clase-gru.zip in that site instead."
        )


def history_without_the_site(branch: Checkout, last: str) -> str | None:
    """Write the branch's history again with no version of the site. Returns its last commit."""
    commits = branch.git("rev-list", "--first-parent", "--reverse", last).split()
    site_changes = branch.git("rev-list", "--first-parent", "--reverse", last, "--", ASSETS).split()
    if not site_changes:
        return last

    first = commits.index(site_changes[0])  # those before it stay as they are
    parent = commits[first - 1] if first > 0 else None
    # With nothing checked out yet, this is the empty tree.
    previous_tree = branch.git("rev-parse", f"{parent}^{{tree}}") if parent else branch.write_tree()
    for commit in commits[first:]:
        branch.switch_to(commit)
        delivery.remove_built_files(branch.folder)
        (branch.folder / ".nojekyll").unlink(missing_ok=True)
        tree = branch.write_tree()
        if tree != previous_tree:
            parent = branch.commit_like(commit, tree, parent)
            previous_tree = tree
    return parent
