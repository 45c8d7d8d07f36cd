"""Merge a YAML file key by key, with ruamel.yaml. What she changed wins, so nothing conflicts."""

import io
import re
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml import YAML, CommentedMap, CommentedSeq
from ruamel.yaml.error import CommentMark, MarkedYAMLError, YAMLError
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.tokens import CommentToken

from gru_lecture.experiments import EXPERIMENTS
from gru_lecture.release.three_way import displaced, merge_lists, pick, weave
from gru_lecture.store.errors import LectureError
from gru_lecture.store.yaml_file import syntax_message, typing_slip

# Keys of experiments.yml that were once optional, so she may have deleted them.
REQUIRED = (*EXPERIMENTS, "memory.forget_bias", "tagging.training.average", "agreement.rule")


class AsTyped(VersionedResolver):
    """Values stay text, so `010`, `1e-3` or a date is written back as she typed it."""

    @property
    def versioned_resolver(self) -> dict[str, Any]:
        return {"": super().versioned_resolver[""]}  # only an empty value has a type


def round_trip() -> YAML:
    yaml = YAML()
    yaml.Resolver, yaml.preserve_quotes, yaml.width = AsTyped, True, 10_000
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


@dataclass
class Setting:
    value: Any = None
    above: list[str] = field(default_factory=list)  # comments and blank lines
    beside: CommentToken | None = None
    inner: "dict[str, Setting]" = field(default_factory=dict)

    @property
    def is_section(self) -> bool:
        return isinstance(self.value, dict)

    @property
    def remark(self) -> str:
        return self.beside.value if self.beside else ""


def lift_comments(section: Any, lines: list[str]) -> dict[int, list[str]]:
    """Take out the lines above each key, which ruamel.yaml would give to the key before it."""
    lifted: dict[int, list[str]] = {}
    for key in section if isinstance(section, CommentedMap) else ():
        line, column = section.lc.key(key)
        if not lines[line][:column].strip():
            first = line
            while first and re.fullmatch(rf"\s*| {{,{column}}}#.*", lines[first - 1]):
                first -= 1
            lifted[line] = [comment.strip() for comment in lines[first:line]]
        lifted = lift_comments(section[key], lines) | lifted
    return lifted


def load(name: str, text: str) -> Setting:
    def setting(plain: Any, whole: Any) -> Setting:
        found = Setting(plain)
        for key in plain if found.is_section else ():
            found.inner[key] = inner = setting(plain[key], whole[key])
            inner.above = above.get(whole.lc.key(key)[0], []) * (not whole.fa.flow_style())
            inner.beside = plain.ca.items.get(key, [None] * 4)[2]
        return found

    try:
        above = lift_comments(whole := round_trip().load(text), lines := text.split("\n"))
    except MarkedYAMLError as error:
        said = typing_slip(text) or syntax_message(error, text)  # type: ignore[arg-type]
        raise LectureError(f"{name}:{said}") from error
    except YAMLError as error:
        raise LectureError(f"{name}: {str(error).splitlines()[0]}") from error
    lifted = {line - 1 - k for line, comments in above.items() for k in range(len(comments))}
    rest = "\n".join(line for k, line in enumerate(lines) if k not in lifted)
    return setting(round_trip().load(rest) or CommentedMap(), whole)


def attach(section: CommentedMap, key: str, above: list[str], beside: Any, depth: int) -> None:
    if isinstance(section[key], CommentedSeq):
        section[key].ca.comment = None  # a second copy of the one beside its key
    comments = [CommentToken(f"{line}\n", CommentMark(2 * depth * bool(line))) for line in above]
    section.ca.items[key] = [None, comments or None, beside, None]


class Merge:
    def __init__(self, name: str) -> None:
        self.name, self.remarks = name, list[str]()

    def stays(self, path: str, base: Setting | None, hers: Setting | None, ours: bool) -> bool:
        # A render would refuse a key that we no longer read. A route's name is hers to choose.
        strict = self.name in ("experiments.yml", "_variables.yml") and "routes." not in path
        if not base or hers and ours:
            return True
        if not hers:
            return ours and strict and path in REQUIRED
        if hers.value != base.value and strict:
            self.remarks.append(f"{self.name}: {path} is no longer a setting; you had changed it.")
        return hers.value != base.value and not strict

    def value(self, path: str, base: Setting, hers: Setting, ours: Setting) -> Any:
        old, her, new = values = base.value, hers.value, ours.value
        if old is None or len({repr(value) for value in values}) < 3:
            return pick(old, her, new)
        if self.name == "_quarto.yml" and isinstance(her, list) and isinstance(new or [], list):
            # Her pages join ours. Elsewhere a list is one value, such as a route.
            lists = [
                value if isinstance(value, list) else [value] for value in (old, her, new or [])
            ]
            items = {repr(item): item for value in lists for item in value}
            return [items[key] for key in merge_lists(*([*map(repr, value)] for value in lists))]
        self.remarks.append(f"{self.name}: {path} keeps your value; ours has changed too.")
        return her

    def section(
        self, path: list[str], base: Setting, hers: Setting, ours: Setting, flow: bool
    ) -> Any:
        merged = CommentedMap()
        if flow := flow or hers.value.fa.flow_style():
            merged.fa.set_flow_style()
        placed = displaced([*base.inner], [*hers.inner]) | hers.inner.keys() - ours.inner.keys()
        for key in weave([*ours.inner], [*hers.inner], placed):
            inner = ".".join([*path, str(key)])
            old, her, new = (side.inner.get(key) for side in (base, hers, ours))
            if not self.stays(inner, old, her, bool(new)):
                continue
            if not her:
                old = her = new
            old, her, new = (side or Setting() for side in (old, her, new))
            if her.is_section and (new.is_section or new.value is None):
                merged[key] = self.section([*path, str(key)], old, her, new, flow)
            else:
                merged[key] = self.value(inner, old, her, new)
            if not flow:
                above = pick(old.above, her.above, new.above)
                if old.above not in (her.above, new.above):
                    above = new.above + [c for c in her.above if c not in old.above + new.above]
                beside = new.beside if her.remark == old.remark else her.beside
                attach(merged, key, above, beside, len(path))
        return merged


def merge_settings(name: str, base: str, hers: str, ours: str) -> tuple[str, list[str]]:
    """The file, and what she should know of it."""
    merge, out = Merge(name), io.StringIO()
    old, her, new = (load(name, text) for text in (base, hers, ours))
    if not her.is_section:
        raise LectureError(f"{name}:1: should hold `key: value` lines.")
    round_trip().dump(merge.section([], old, her, new, False), out)
    text = out.getvalue()
    # A comment of hers whose key is gone moves to the end.
    comments = (comment.strip() for comment in re.findall(r"(?m)(?:^|[ \t])#.*", hers))
    return text + "".join(f"{c}\n" for c in comments if c not in base + text), merge.remarks
