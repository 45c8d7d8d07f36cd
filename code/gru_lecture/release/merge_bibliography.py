"""Merge a .bib file entry by entry. Git would see a conflict where both sides add one."""

import re

import bibtexparser

from gru_lecture.release.three_way import merge_order, pick

CITATION = re.compile(r"@(\w+(?:[-:.]\w+)*)")
HEADER = ""  # the key of what comes before the first entry


def split_entries(text: str) -> dict[str, str]:
    """Each entry as typed, by its key, with the comments and whatever else is below it."""
    keys, starts = [HEADER], [0]
    position = 0
    for entry in bibtexparser.parse_string(text, parse_stack=[]).entries:
        position = text.index(entry.raw or "", position)
        keys.append(entry.key)
        # From the start of its line, so that an entry keeps the % that comments it out.
        starts.append(text.rfind("\n", 0, position) + 1)
    ends = [*starts[1:], len(text)]
    return {
        key: text[start:end].strip() for key, start, end in zip(keys, starts, ends, strict=True)
    }


def merge_bibliography(base_text: str, user_text: str, upstream_text: str, pages: str) -> str:
    """An entry that either side dropped stays if the text in `pages` cites it."""
    base = split_entries(base_text)
    user = split_entries(user_text)
    upstream = split_entries(upstream_text)
    cited = set(CITATION.findall(pages))

    merged = {}
    for key in merge_order(list(base), list(user), list(upstream)):
        entry = pick(base.get(key), user.get(key), upstream.get(key))
        if entry is None and key in cited:
            entry = (upstream | user)[key]
        if entry is not None:
            merged[key] = entry
    if merged == upstream:
        return upstream_text
    return "\n\n".join(entry for entry in merged.values() if entry) + "\n"
