"""Merge a YAML file key by key. What the lecturer changed wins, so nothing conflicts."""

from typing import Any

from ruamel.yaml import CommentedMap, CommentedSeq

from gru_lecture.experiments import EXPERIMENTS
from gru_lecture.release.commented_yaml import Setting, attach_comments, read_settings, write_yaml
from gru_lecture.release.three_way import merge_lists, merge_order, pick
from gru_lecture.store.errors import LectureError

# A render refuses a key of these files that it does not know.
CHECKED_FILES = ("experiments.yml", "_variables.yml")
# Keys of experiments.yml that were once optional, so the lecturer may have deleted them.
REQUIRED = (*EXPERIMENTS, "memory.forget_bias", "tagging.training.average", "agreement.rule")


def index_items(value: Any) -> dict[str, tuple[Any, Any]]:
    """Each item of a list with the comment beside it. A single value counts as a list of one."""
    if not isinstance(value, CommentedSeq):
        value = CommentedSeq([value] if value else [])
    return {repr(item): (item, value.ca.items.get(index)) for index, item in enumerate(value)}


def merge_items(base_list: Any, user_list: Any, upstream_list: Any) -> CommentedSeq:
    base = index_items(base_list)
    user = index_items(user_list)
    upstream = index_items(upstream_list)
    merged = CommentedSeq()
    for index, key in enumerate(merge_lists(list(base), list(user), list(upstream))):
        item, comment = (user | upstream)[key]
        merged.append(item)
        if comment:
            merged.ca.items[index] = comment
    return merged


def merge_comments(base: list[str], user: list[str], upstream: list[str]) -> list[str]:
    """If both sides changed the lines above a key, the lecturer's new ones go last."""
    if base in (user, upstream):
        return pick(base, user, upstream)
    return upstream + [line for line in user if line not in base and line not in upstream]


class SettingsMerge:
    """The merge of one file. A key is named by its dotted path, such as `fair.training.epochs`."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.remarks: list[str] = []

    def keeps_key(
        self, path: str, base: Setting | None, user: Setting | None, upstream: Setting | None
    ) -> bool:
        if not base or (user and upstream):
            return True
        is_checked = self.file in CHECKED_FILES and "routes." not in path  # a route has any name
        if not user:  # the lecturer deleted it
            return bool(upstream) and is_checked and path in REQUIRED
        if user.value == base.value:  # the new release dropped it
            return False
        if is_checked:
            self.remarks.append(f"{self.file}: {path} is no longer a setting; you had changed it.")
            return False
        return True

    def merge_value(self, path: str, base: Any, user: Any, upstream: Any) -> Any:
        all_differ = len({repr(base), repr(user), repr(upstream)}) == 3
        if base is None or not all_differ:
            return pick(base, user, upstream)
        if self.file == "_quarto.yml" and isinstance(user, list):
            return merge_items(base, user, upstream)  # elsewhere a list is one value, as a route is
        self.remarks.append(f"{self.file}: {path} keeps your value; the release's has changed too.")
        return user

    def merge_section(
        self, parents: list[str], base: Setting, user: Setting, upstream: Setting, in_braces: bool
    ) -> CommentedMap:
        merged = CommentedMap()
        in_braces = in_braces or user.value.fa.flow_style()
        if in_braces:
            merged.fa.set_flow_style()

        for key in merge_order(list(base.inner), list(user.inner), list(upstream.inner)):
            names = [*parents, str(key)]
            path = ".".join(names)
            versions = base.inner.get(key), user.inner.get(key), upstream.inner.get(key)
            if not self.keeps_key(path, *versions):
                continue
            old, own, new = (version or Setting() for version in versions)
            if key not in user.inner:  # it comes whole from the new release
                old = own = new

            if own.is_section and (new.is_section or new.value is None):
                merged[key] = self.merge_section(names, old, own, new, in_braces)
            else:
                merged[key] = self.merge_value(path, old.value, own.value, new.value)
            if not in_braces:
                above = merge_comments(old.above, own.above, new.above)
                beside = new.beside if own.text_beside == old.text_beside else own.beside
                attach_comments(merged, key, above, beside, depth=len(parents))
        return merged


def merge_settings(
    file: str, base_text: str, user_text: str, upstream_text: str
) -> tuple[str, list[str]]:
    """The merged text, and what the lecturer should be told about it."""
    base = read_settings(file, base_text)
    user = read_settings(file, user_text)
    upstream = read_settings(file, upstream_text)
    if not user.is_section:
        raise LectureError(f"{file}:1: should hold `key: value` lines.")
    merge = SettingsMerge(file)
    merged = merge.merge_section([], base, user, upstream, in_braces=False)
    return write_yaml(merged, user_text, base_text), merge.remarks
