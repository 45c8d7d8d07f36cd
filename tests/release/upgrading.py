"""What the tests of the upgrade share."""

import re

from support import snapshot

CONFLICT = re.compile(
    r"^<{7} .*?\n(?P<hers>.*?)^\|{7} .*?\n(?P<base>.*?)^={7}\n(?P<ours>.*?)^>{7} .*?\n", re.M | re.S
)


def keeping(side, text):
    return CONFLICT.sub(lambda conflict: conflict[side], text)


def files(folder):
    return {n: d for n, d in snapshot(folder).items() if n.parts[0] not in ("_backups", "_build")}
