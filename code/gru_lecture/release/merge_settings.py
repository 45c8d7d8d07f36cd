"""Merge a YAML file key by key. What she changed wins, so nothing conflicts."""

from typing import Any

from ruamel.yaml import CommentedMap, CommentedSeq

from gru_lecture.experiments import EXPERIMENTS
from gru_lecture.release.commented_yaml import Setting, attach, load, write_yaml
from gru_lecture.release.three_way import displaced, merge_lists, pick, weave
from gru_lecture.store.errors import LectureError

# Keys of experiments.yml that were once optional, so she may have deleted them.
REQUIRED = (*EXPERIMENTS, "memory.forget_bias", "tagging.training.average", "agreement.rule")


def merge_items(*versions: Any) -> CommentedSeq:
    """Each item with the comment beside it. A single value counts as a list of one."""
    lists: list[Any] = [
        v if isinstance(v, list) else CommentedSeq([v] if v else []) for v in versions
    ]
    base, hers, ours = ({repr(item): (v, k) for k, item in enumerate(v)} for v in lists)
    merged = CommentedSeq()
    for key in merge_lists([*base], [*hers], [*ours]):
        source, k = (hers | ours)[key]
        merged.append(source[k])
        if comment := source.ca.items.get(k):
            merged.ca.items[len(merged) - 1] = comment
    return merged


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
        if self.name == "_quarto.yml" and isinstance(her, list):
            return merge_items(old, her, new)  # elsewhere a list is one value, such as a route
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
    merge = Merge(name)
    old, her, new = (load(name, text) for text in (base, hers, ours))
    if not her.is_section:
        raise LectureError(f"{name}:1: should hold `key: value` lines.")
    return write_yaml(merge.section([], old, her, new, False), hers, base), merge.remarks
