"""Write conflicts as git does, so that an editor offers each side, and find those that remain."""

import re

LABELS = ("yours", "the old release", "the new release")  # in the order of the file
START = f"<<<<<<< {LABELS[0]}"
BASE_START = f"||||||| {LABELS[1]}"
UPSTREAM_START = "======="
END = f">>>>>>> {LABELS[2]}"
CONFLICT = re.compile(
    rf"^{START}\n(?P<user>.*?)"
    rf"^{re.escape(BASE_START)}\n(?P<base>.*?)"
    rf"^{UPSTREAM_START}\n(?P<upstream>.*?)"
    rf"^{END}\n",
    re.MULTILINE | re.DOTALL,
)
# With any label, since git's own conflicts count too.
FIRST_MARKER = re.compile(rb"^<{7}(?: |\r?$)", re.MULTILINE)
LATER_MARKER = re.compile(rb"^[|>]{7}(?: |\r?$)", re.MULTILINE)


def format_conflict(base: str, user: str, upstream: str) -> str:
    parts = [START, user, BASE_START, base, UPSTREAM_START, upstream, END]
    return "\n".join(part for part in parts if part)


def has_conflict(text: str) -> bool:
    return START in text.splitlines()


def keep_side(side: str, text: str) -> str:
    """Resolve each conflict of a text in favour of "base", "user" or "upstream"."""
    return CONFLICT.sub(lambda conflict: conflict[side], text)


def conflict_lines(content: bytes) -> list[int]:
    """The line where each conflict starts or, if none does, those of any markers left behind."""
    markers = list(FIRST_MARKER.finditer(content)) or list(LATER_MARKER.finditer(content))
    return [content.count(b"\n", 0, marker.start()) + 1 for marker in markers]
