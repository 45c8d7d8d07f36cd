"""Load a hand-edited YAML file into a pydantic model, or say which line is wrong and why."""

import difflib
import re
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import read_text

FORMAT = 1  # of experiments.yml and _variables.yml
Model = TypeVar("Model", bound=BaseModel)


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def check_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        if "version" in cls.model_fields:
            check_version(str(given.get("version", FORMAT)))
        for key in given:
            if key not in cls.model_fields:
                raise ValueError(f"unknown key; {suggest(key, list(cls.model_fields))}", key)
        return given


def check_version(version: str) -> None:
    if re.fullmatch(rf"{FORMAT}(\.0+)?", version):
        return
    is_later = re.fullmatch(r"\d+(\.\d+)?", version) and float(version) > FORMAT
    remedy = "upgrade gru-lecture" if is_later else f"write version: {FORMAT}"
    raise ValueError(f"this release reads version {FORMAT}, not {version!r}: {remedy}", "version")


def suggest(word: str, choices: list[str]) -> str:
    close = difflib.get_close_matches(word, choices, n=1)
    return f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(choices)}"


def error_at(problem: str, mark: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=mark)


class Loader(yaml.SafeLoader):
    def compose_node(self, parent: Any, index: Any) -> Any:
        event = self.peek_event()  # `course: &Co NLP` would silently lose its first word
        if event.anchor or getattr(event, "tag", None):
            raise error_at("a value cannot start with &, * or !", event.start_mark)
        return super().compose_node(parent, index)


def refuse_split_numbers(items: list[yaml.Node]) -> None:
    """YAML reads [1,5e-3] as two numbers. [10,20,40] can mean nothing else, so it passes."""
    tight = [(a, b) for a, b in pairwise(items) if b.start_mark.index == a.end_mark.index + 1]
    spaced_elsewhere = len(tight) < len(items) - 1
    one_number = r"\d+,\d+" if spaced_elsewhere else r"0,\d+|\d+,0\d+|\d,\d{3}"
    for a, b in tight:
        typed = f"{a.value},{b.value}"
        if re.fullmatch(rf"{one_number}|\d+,\d+[eE]-?\d+", typed):
            raise error_at(
                f"the comma in {typed} is ambiguous; use a decimal point and no thousands "
                "separator, or put a space after the comma if these are two numbers",
                a.start_mark,
            )


def read_scalar(node: yaml.ScalarNode) -> str:
    """A word processor's curly quotes around a whole value count as plain ones."""
    if node.style is None:
        curly = re.fullmatch(r'[“”]([^“”"]*)[“”"]|‘([^‘]*)’', node.value)
        if curly:
            return curly[1] or curly[2] or ""
        if re.fullmatch("[“‘][^”’]*", node.value):  # a comma or a # has cut it short
            raise error_at('a curly quote is not closed; use plain ones: "..."', node.start_mark)
    return "" if node.tag.endswith(":null") else node.value


def read_node(node: yaml.Node, where: tuple[Any, ...], lines: dict[tuple[Any, ...], int]) -> Any:
    """Convert a node to lists and dicts, and record in `lines` where each value starts.

    Every scalar stays text, so the model alone decides what `1e-3` or `no` means.
    """
    lines.setdefault(where, node.start_mark.line + 1)
    if isinstance(node, yaml.SequenceNode):
        refuse_split_numbers(node.value)
        return [read_node(item, (*where, k), lines) for k, item in enumerate(node.value)]
    if isinstance(node, yaml.ScalarNode):
        return read_scalar(node)
    refuse_split_numbers([part for pair in node.value for part in pair])  # {dropout: 0,3}
    mapping = {}
    for key, value in node.value:
        name = str(key.value)
        if name in mapping:
            first = lines[(*where, name)]
            raise error_at(f"repeated key {name!r}, first given on line {first}", key.start_mark)
        lines[(*where, name)] = key.start_mark.line + 1
        mapping[name] = read_node(value, (*where, name), lines)
    return mapping


def find_spacing_error(text: str) -> str | None:
    """Name a wrong or missing space, which the parser would report obscurely and too late."""
    for number, line in enumerate(text.split("\n"), start=1):
        if re.match(r"[ \w]*:?\xa0", line):
            return f"{number}: a no-break space; type a plain one"
        glued = re.match(r" *(\w+):(?!//)\S", line)
        if glued:
            return f"{number}: put a space after the colon of `{glued[1]}:`"
    return None


def syntax_message(error: yaml.MarkedYAMLError, text: str) -> str:
    number = error.problem_mark.line if error.problem_mark else 0
    line = text.split("\n")[number]
    if "\t" in line:
        return f"{number + 1}: a tab; YAML allows only spaces here"
    message = f"{number + 1}: {error.problem}"
    # A value that starts with a reserved sign, leaves a bracket open, or holds another colon.
    if re.search(r": +([@&*!%`]|[\[{](?!.*[]}])|[^\[{]*: )", line):
        message += '; put the value in quotes: "..."'
    return message


def value_message(error: ValidationError, lines: dict[tuple[Any, ...], int]) -> str:
    first = error.errors()[0]
    where = first["loc"]
    message = first["msg"].replace("Input should", "should")
    given = first["input"]
    if first["type"] == "value_error":
        message, *key = first["ctx"]["error"].args
        where += tuple(key)
    elif first["type"] == "missing":
        message = "this key is missing"
    elif first["type"] == "model_type":
        message = "should hold `key: value` lines"
    elif isinstance(given, str):
        message += f", not {given!r}"
        if re.fullmatch(r"[\d.]*,\d+(e-?\d+)?", given):
            message += "; use a decimal point, not a comma, and no thousands separator"
    name = ".".join(part for part in where if isinstance(part, str)) or "the file"
    while where not in lines:  # a missing key is reported on the line of its section
        where = where[:-1]
    return f"{lines[where]}: {name}: {message}"


def load_yaml(path: Path, model: type[Model]) -> Model:
    text = read_text(path, limit=100_000)
    lines: dict[tuple[Any, ...], int] = {(): 1}
    try:
        node = yaml.compose(text, Loader)
        return model.model_validate(read_node(node, (), lines) if node else {})
    except yaml.MarkedYAMLError as error:
        message = find_spacing_error(text) or syntax_message(error, text)
        raise LectureError(f"{path}:{message}") from error
    except yaml.YAMLError as error:
        raise LectureError(f"{path}: {str(error).splitlines()[0]}") from error
    except ValidationError as error:
        message = find_spacing_error(text) or value_message(error, lines)
        raise LectureError(f"{path}:{message}") from error
