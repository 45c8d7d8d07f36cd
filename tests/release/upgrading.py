"""What the tests of the upgrade share."""

import re

from gru_lecture.release.record import EARLIER, installed_release, read_record
from support import snapshot

RELEASES = {
    "1.0.0": "857a0d2",
    "1.1.0": "7bcc64f",
    "1.2.0": "904dcd9",
    "2.0.0": "96c4bd2",
    "3.0.0": "70b2faf",
}
RECORDS = {path.name.removesuffix(".json.gz"): read_record(path) for path in EARLIER.glob("*.gz")}
USER_RUN = "results/original/GRU-seed42.json"
HOMEWORK = "slides/practice/tarea.py"
CUE = "::: cue\nMI INDICACIÓN.\n:::"
CONFLICT = re.compile(
    r"^<{7} .*?\n(?P<user>.*?)^\|{7} .*?\n(?P<base>.*?)^={7}\n(?P<upstream>.*?)^>{7} .*?\n",
    re.MULTILINE | re.DOTALL,
)


def resolve(side, text):
    """Keep one side of each conflict: "base", "user" or "upstream"."""
    return CONFLICT.sub(lambda conflict: conflict[side], text)


def lecture_files(folder):
    """The content of each file, less the backups, the build and git's own."""
    left_out = ("_backups", "_build", ".git")
    return {name: data for name, data in snapshot(folder).items() if name.parts[0] not in left_out}


def slides_of(texts):
    """The file and the text of each slide, by its id. It does not use the upgrade's own parser."""
    slides = {}
    for name in sorted(texts):
        if not re.match(r"slides/_\d", name):
            continue
        for text in re.split(r"(?m)^(?=##? .*\{#)", texts[name]):
            title = re.match(r"#.*\{#([\w-]+)", text)
            if title:
                slides[title[1]] = (name, text.strip())
    return slides


TODAYS_SLIDES = slides_of(installed_release().texts)
