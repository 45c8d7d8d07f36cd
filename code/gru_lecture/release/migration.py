"""Bring a lecturer's experiments.yml to this release, key by key.

The text is edited where the parser says that a key lies, so her comments and layout stay.
"""

import re
from textwrap import dedent, indent
from typing import Any

import yaml

from gru_lecture.experiments import EXPERIMENTS
from gru_lecture.store.errors import LectureError
from gru_lecture.store.yaml_file import syntax_message, typing_slip

RETIRED = (
    "original.same_tokens",
    "tagging.everyday.natural",
    "tagging.real_only",
    "tagging.network.stems",
    "speed.min_gru",
    "agreement.rule.rivals.identity",
)
# These were once optional, so she may have deleted them.
REQUIRED = (*EXPERIMENTS, "memory.forget_bias", "tagging.training.average", "agreement.rule")


class Document:
    """A YAML text, with the nodes of each key and value by a name such as `fair.seeds`."""

    def __init__(self, text: str) -> None:
        self.text = text.removesuffix("\n") + "\n"
        self.keys: dict[str, Any] = {}
        self.values: dict[str, Any] = {}
        self.index("", yaml.compose(self.text))

    def index(self, name: str, node: Any) -> None:
        self.values[name] = node
        for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
            self.keys[inner := f"{name}.{key.value}".lstrip(".")] = key
            self.index(inner, value)

    def span(self, name: str) -> tuple[int, int]:
        """From the key to the end of its value. A block's own end lies past the comments below."""
        node = self.values[name]
        while isinstance(node, yaml.CollectionNode) and not node.flow_style:
            node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
        return self.keys[name].start_mark.index if name else 0, node.end_mark.index

    def value(self, name: str) -> Any:
        return yaml.BaseLoader("").construct_document(self.values[name])  # scalars stay text

    def lines(self, name: str) -> str:
        """A key's lines, with the comments beside them and just above, and not indented."""
        start, end = self.span(name)
        above = re.search(r"(^\n)?(^ *#.*\n)* *\Z", self.text[:start], re.MULTILINE)
        if not above or not self.text[: above.start()].endswith("\n"):  # inside braces
            return self.text[start:end] + "\n"
        return dedent(self.text[above.start() : self.text.index("\n", end) + 1])

    def replaced(self, start: int, end: int, new: str) -> "Document":
        return Document(self.text[:start] + new + self.text[end:])

    def without(self, name: str, base: "Document") -> "Document":
        """A comment beside the key goes with it only if it is ours."""
        start, end = self.span(name)
        before, rest = self.text[:start].rpartition("\n")[2], self.text[end:].partition("\n")[0]
        if not before.strip() and f"{rest.lstrip(',')}\n" in base.text:
            return self.replaced(start - len(before), end + len(rest) + 1, "")
        return self.replaced(start, end + len(rest) - len(rest.lstrip(", ")), "")

    def adding(self, name: str, today: "Document") -> "Document":
        parent = name.rpartition(".")[0]
        mapping = self.values[parent]
        if mapping.flow_style:
            at = mapping.start_mark.index + 1
            pair = yaml.dump(yaml.safe_load(today.lines(name)), default_flow_style=True, width=999)
            return self.replaced(at, at, f"{pair.strip()[1:-1]}, ")
        at = self.text.index("\n", self.span(parent)[1]) + 1
        return self.replaced(at, at, indent(today.lines(name), " " * mapping.start_mark.column))


def migrate_settings(hers: str, base: str, today: str, where: str = "experiments.yml") -> str:
    """`base` is the file as her release shipped it. What she has not changed follows `today`."""
    if hers == base:
        return today
    try:
        file, old, new = Document(hers), Document(base), Document(today)
        for name in [*file.keys][::-1]:  # inner keys first
            if name not in new.keys and (name in RETIRED or is_ours(name, file, old)):
                file = file.without(name, old)
        for name in new.keys:
            parent = name.rpartition(".")[0]
            needed = name not in old.keys or name in REQUIRED
            if name not in file.keys:
                if needed and isinstance(file.values.get(parent), yaml.MappingNode):
                    file = file.adding(name, new)
            elif is_ours(name, file, old) and old.value(name) != new.value(name):
                file = file.replaced(*file.span(name), new.text[slice(*new.span(name))])
    except yaml.MarkedYAMLError as error:
        raise LectureError(f"{where}:{typing_slip(hers) or syntax_message(error, hers)}") from error
    return file.text


def is_ours(name: str, file: Document, base: Document) -> bool:
    """Whether it is a single setting, and has the value that her release shipped."""
    value = file.value(name)
    return name in base.keys and value == base.value(name) and not isinstance(value, dict)
