"""Read and write YAML with ruamel.yaml, so that each key keeps its comments."""

import io
import re
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml import YAML, CommentedMap, CommentedSeq
from ruamel.yaml.error import CommentMark, MarkedYAMLError, YAMLError
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.tokens import CommentToken

from gru_lecture.store.errors import LectureError
from gru_lecture.store.yaml_file import syntax_message, typing_slip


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


def read_yaml(name: str, text: str) -> Any:
    try:
        return round_trip().load(text)
    except MarkedYAMLError as error:
        said = typing_slip(text) or syntax_message(error, text)  # type: ignore[arg-type]
        raise LectureError(f"{name}:{said}") from error
    except YAMLError as error:
        raise LectureError(f"{name}: {str(error).splitlines()[0]}") from error


def write_yaml(data: Any, hers: str, base: str = "") -> str:
    """A comment of hers that has lost its place moves to the end."""
    round_trip().dump(data, out := io.StringIO())
    text = out.getvalue()
    comments = (comment.strip() for comment in re.findall(r"(?m)(?:^|[ \t])#.*", hers))
    return text + "".join(f"{comment}\n" for comment in comments if comment not in base + text)


@dataclass
class Setting:
    """A key's value, with the comments that belong to it."""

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

    above = lift_comments(whole := read_yaml(name, text), lines := text.split("\n"))
    lifted = {line - 1 - k for line, comments in above.items() for k in range(len(comments))}
    rest = "\n".join(line for k, line in enumerate(lines) if k not in lifted)
    return setting(round_trip().load(rest) or CommentedMap(), whole)


def attach(section: CommentedMap, key: str, above: list[str], beside: Any, depth: int) -> None:
    if isinstance(section[key], CommentedSeq):
        section[key].ca.comment = None  # a second copy of the one beside its key
    comments = [CommentToken(f"{line}\n", CommentMark(2 * depth * bool(line))) for line in above]
    section.ca.items[key] = [None, comments or None, beside, None]
