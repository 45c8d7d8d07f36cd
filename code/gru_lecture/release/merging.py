"""The lecturer's text beside a new release's: git merges it, and her slide ids follow ours."""

import re
import subprocess
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from gru_lecture.release.migration import migrate_settings
from gru_lecture.release.record import Release
from gru_lecture.site.tools import command
from gru_lecture.store.errors import LectureError

# Where a conflict needs no decision: her look wins, and git's lists take the lines of both.
SETTLED = {"_brand.yml": "--ours", ".gitignore": "--union", ".gitattributes": "--union"}
SETTINGS = ("experiments.yml", "_variables.yml")
MENTION = re.compile(r"""(\b(?:needs|unless)=["']?|\]\([\w./?=-]*#/?)([\w-]+)""")


def merge(name: str, hers: str, base: Release, today: Release) -> str:
    texts = hers, base.texts.get(name, ""), today.texts[name]
    labels = ["-L", "yours", "-L", f"release {base.version}", "-L", f"release {today.version}"]
    line = command("git", "merge-file", "-p", SETTLED.get(name, "--diff3"), *labels, "0", "1", "2")
    with TemporaryDirectory() as folder:
        for k, text in enumerate(texts):  # some editors drop the last line's end
            Path(folder, str(k)).write_bytes(f"{text.rstrip()}\n".encode() if text else b"")
        done = subprocess.run(line, cwd=folder, capture_output=True, check=False)
    if not 0 <= done.returncode <= 127:  # otherwise, it counts the conflicts
        raise LectureError(f"{name}: git could not merge it. {done.stderr.decode().strip()}")
    if name not in SETTINGS:
        return done.stdout.decode()
    migrated = migrate_settings(*texts, name)  # first, so that a slip gets its line in her file
    # For git, two settings on adjoining lines conflict. She has nothing to decide there.
    return migrated if done.returncode else migrate_settings(done.stdout.decode(), *texts[1:], name)


def ids(texts: Iterable[str]) -> set[str]:
    return {id for text in texts for id in re.findall(r"\{[^{}\n]*#([\w-]+)", text)}


def follow_slides(name: str, text: str, moved: dict[str, str]) -> str:
    """Rename the slides that her links, `needs`, `unless` or routes name."""
    if name != "_variables.yml":
        return MENTION.sub(lambda found: found[1] + moved.get(found[2], found[2]), text)
    keys = getattr(yaml.compose(text), "value", [])
    mappings = (value for _, value in keys if isinstance(value, yaml.MappingNode))  # `routes`
    for id in [id for routes in mappings for _, route in routes.value for id in route.value][::-1]:
        if new := moved.get(id.value.lstrip("#/")):
            text = text[: id.start_mark.index] + new + text[id.end_mark.index :]
    return text
