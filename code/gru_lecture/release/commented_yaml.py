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
from gru_lecture.store.yaml_file import find_spacing_error, syntax_message

COMMENT = re.compile(r"(?:^|[ \t])(#.*)", re.MULTILINE)
INDENT = 2
BESIDE = 2  # where ruamel.yaml keeps the comment beside a key, among that key's four


class TextResolver(VersionedResolver):
    """Leaves values as text, so that `010`, `1e-3` or a date is written back as it was typed."""

    @property
    def versioned_resolver(self) -> dict[str, Any]:
        return {"": super().versioned_resolver[""]}  # only an empty value has a type


def round_trip_yaml() -> YAML:
    yaml = YAML()
    yaml.Resolver = TextResolver
    yaml.preserve_quotes = True
    yaml.width = 10_000  # never wrap a line
    yaml.indent(mapping=INDENT, sequence=2 * INDENT, offset=INDENT)
    return yaml


def read_yaml(name: str, text: str) -> Any:
    try:
        return round_trip_yaml().load(text)
    except MarkedYAMLError as error:
        cause = find_spacing_error(text) or syntax_message(error, text)  # type: ignore[arg-type]
        raise LectureError(f"{name}:{cause}") from error
    except YAMLError as error:
        raise LectureError(f"{name}: {str(error).splitlines()[0]}") from error


def write_yaml(data: Any, user_text: str, base_text: str = "") -> str:
    """The YAML text of `data`. A comment of the lecturer's that lost its key goes at the end."""
    stream = io.StringIO()
    round_trip_yaml().dump(data, stream)
    text = stream.getvalue()
    comments = [comment.strip() for comment in COMMENT.findall(user_text)]
    lost = [comment for comment in comments if comment not in base_text and comment not in text]
    return text + "".join(f"{comment}\n" for comment in lost)


@dataclass
class Setting:
    """A key's value, with the comments that belong to it."""

    value: Any = None
    above: list[str] = field(default_factory=list)  # comments and blank lines
    beside: CommentToken | None = None
    inner: "dict[str, Setting]" = field(default_factory=dict)  # the keys of a section

    @property
    def is_section(self) -> bool:
        return isinstance(self.value, dict)

    @property
    def text_beside(self) -> str:
        return self.beside.value if self.beside else ""


def find_comments_above(section: Any, lines: list[str]) -> dict[int, list[str]]:
    """The comments and blank lines above each key, at any depth, by the number of its line."""
    if not isinstance(section, CommentedMap):
        return {}
    found: dict[int, list[str]] = {}
    for key in section:
        found |= find_comments_above(section[key], lines)
        line, column = section.lc.key(key)
        if lines[line][:column].strip():
            continue  # it does not start its line, as in {a: 1, b: 2}
        # A comment that is indented more than the key belongs to the value before it.
        belongs_to_key = re.compile(rf"\s*| {{0,{column}}}#.*")
        first = line
        while first > 0 and belongs_to_key.fullmatch(lines[first - 1]):
            first -= 1
        found[line] = [comment.strip() for comment in lines[first:line]]
    return found


def build_setting(value: Any, original: Any, comments_above: dict[int, list[str]]) -> Setting:
    """`value` was read without the comments above its keys, and `original` with them."""
    setting = Setting(value)
    if not setting.is_section:
        return setting
    for key in value:
        inner = build_setting(value[key], original[key], comments_above)
        if not original.fa.flow_style():
            line, _ = original.lc.key(key)
            inner.above = comments_above.get(line, [])
        if key in value.ca.items:
            inner.beside = value.ca.items[key][BESIDE]
        setting.inner[key] = inner
    return setting


def read_settings(name: str, text: str) -> Setting:
    """Read a file so that a comment above a key belongs to that key.

    ruamel.yaml gives such a comment to the key before. So the file is read once to find those
    comments, and again without them.
    """
    original = read_yaml(name, text)
    lines = text.split("\n")
    comments_above = find_comments_above(original, lines)

    comment_lines: set[int] = set()
    for line, comments in comments_above.items():
        comment_lines.update(range(line - len(comments), line))
    rest = "\n".join(line for number, line in enumerate(lines) if number not in comment_lines)
    value = round_trip_yaml().load(rest) or CommentedMap()
    return build_setting(value, original, comments_above)


def attach_comments(
    section: CommentedMap, key: str, above: list[str], beside: CommentToken | None, depth: int
) -> None:
    if isinstance(section[key], CommentedSeq):
        section[key].ca.comment = None  # a list holds a second copy of the one beside its key
    tokens = []
    for line in above:
        column = INDENT * depth if line else 0
        tokens.append(CommentToken(f"{line}\n", CommentMark(column)))
    section.ca.items[key] = [None, tokens or None, beside, None]
