"""Merge the bibliography work by work. Git would see a conflict where both sides add one."""

import re

from gru_lecture.release.three_way import displaced, keyed, pick, weave


def works(text: str) -> dict[str, str]:
    """Each entry by its key, with the comments below it."""
    entries = filter(None, map(str.strip, re.split(r"(?m)^(?=@)", text)))
    return keyed(entries, lambda entry: re.sub(r"(?s)^@\w+\s*\{\s*([^\s,]+).*", r"\1", entry))


def merge_works(old: str, her: str, new: str, pages: str) -> str:
    """A work that we dropped stays if `pages` cite it."""
    base, hers, ours = works(old), works(her), works(new)
    cited = set(re.findall(r"@(\w+(?:[-:.]\w+)*)", pages))
    entries = {key: pick(base.get(key), hers.get(key), ours.get(key)) for key in ours | hers}
    entries |= {key: (ours | hers)[key] for key in cited & entries.keys() if not entries[key]}
    if {key: entry for key, entry in entries.items() if entry} == ours:
        return new
    order = weave([*ours], [*hers], displaced([*base], [*hers]) | hers.keys() - ours.keys())
    return "\n\n".join(filter(None, map(entries.get, order))) + "\n"
