"""The link that opens the practice notebook in Colab, which reads it from GitHub."""

import re
from http import HTTPStatus
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from gru_lecture.site.build import Build
from gru_lecture.site.tools import call
from gru_lecture.store.errors import LectureError
from gru_lecture.store.variables import FOR_COLAB

PUBLIC_FILES = "https://raw.githubusercontent.com"
GITHUB_NAME = re.compile(r"github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?$")  # owner/repository


def colab_link(build: Build) -> str:
    """Empty when the link would be dead for students."""
    if not build.variables.colab:
        return ""
    if not ask_git(build.root, "ls-tree", "HEAD", FOR_COLAB):
        print(f"The link to Colab will show once {FOR_COLAB} is committed.")
        return ""
    # The repository that holds the slides' sources is often private, as they hold the answers.
    name = github_name(build.variables.repository)
    origin = github_name(ask_git(build.root, "remote", "get-url", "origin"))
    if build.whole and name == origin and github_hides(f"{name}/main/{FOR_COLAB}"):
        print(f"The link to Colab is left out, since {name} is private or lacks {FOR_COLAB}.")
        return ""
    return build.variables.colab


def ask_git(root: Path, *arguments: str) -> str:
    """Empty if there is no git, no repository or no answer."""
    try:
        return call("git", *arguments, cwd=root).strip()
    except LectureError:
        return ""


def github_name(address: str) -> str:
    found = GITHUB_NAME.search(address.lower())
    return found[1] if found else ""


def github_hides(file: str) -> bool:
    """Whether GitHub refuses the file to somebody who is not signed in. Offline, it does not."""
    try:
        urlopen(Request(f"{PUBLIC_FILES}/{file}", method="HEAD"), timeout=2).close()
    except HTTPError as error:
        return error.code == HTTPStatus.NOT_FOUND
    except OSError:
        return False
    return False
