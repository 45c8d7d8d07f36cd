"""Tables and listings for the slides."""

import ast
import inspect
import re
import textwrap
from collections.abc import Iterable, Mapping
from typing import Any

from gru_lecture.deck.spanish import SPACE, short


def plain(text: str) -> str:
    """Somebody's text, with the signs that Markdown or Quarto would act on made harmless."""
    return re.sub(
        r"""[][\\`*_{}<>#|$~^&@"']|(?<=[-.])[-.]""",
        lambda m: f"&#{ord(m[0])};",
        " ".join(text.split()),
    )


def tex(value: float, decimals: int = 2) -> str:
    """A number inside a formula, where a bare comma would be spaced as punctuation."""
    return short(round(value, decimals)).replace(",", "{,}").replace("−", "-").replace(SPACE, r"\,")


def tex_scientific(value: float) -> str:
    digit, exponent = f"{value:.0e}".split("e")
    return rf"{digit} \cdot 10^{{{int(exponent)}}}" if value else "0"


def table(header: Iterable[str], rows: Iterable[Iterable[object]], align: str = "r") -> str:
    """The first column goes left, and the others as `align` says: "l", "c" or "r"."""
    header = list(header)
    rule = [":--"] + [{"l": ":--", "c": ":-:", "r": "--:"}[align]] * (len(header) - 1)
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (header, rule, *rows))


def columns(corner: str, rows: Iterable[object], values: Mapping[str, Iterable[str]]) -> str:
    return table([corner, *values], zip(rows, *values.values(), strict=True))


def listing(*functions: Any, highlight: tuple[str, ...] = ()) -> str:
    """The real source of these functions, less their docstrings, which are in English.

    Lines to highlight are named by a piece of their text, so that an edit cannot shift them.
    """
    lines: list[str] = []
    for function in functions:
        source = textwrap.dedent(inspect.getsource(function))
        definition, own = ast.parse(source).body[0], source.splitlines()
        if isinstance(definition, ast.FunctionDef) and ast.get_docstring(definition):
            del own[definition.body[0].lineno - 1 : definition.body[0].end_lineno]
        first = ["def " in line for line in own].index(True)  # past any decorator
        lines += [*own[first:], ""]
    return code_block(lines[:-1], highlight)


def excerpt(module: Any, start: str, end: str = "", highlight: tuple[str, ...] = ()) -> str:
    """A file's lines, from the one that holds `start` up to the one that holds `end`."""
    lines = inspect.getsource(module).replace("\n\n\n", "\n\n").splitlines()
    first, last = ([text in line for line in lines].index(True) for text in (start, end))
    return code_block("\n".join(lines[first : last or None]).rstrip().split("\n"), highlight)


def line_of(source: Any, start: str) -> str:
    """The one line of a class or a function that starts like this."""
    lines = (line.strip() for line in inspect.getsource(source).splitlines())
    (line,) = (line for line in lines if line.startswith(start))
    return code_block([line], ())


def program(*modules: Any) -> str:
    """These files as one that needs no package of ours: less their docstrings and such imports."""
    sources = (inspect.getsource(module).split('"""', 2)[2] for module in modules)
    lines = [line for line in "".join(sources).splitlines() if not line.startswith("# fmt")]
    imports = [line for line in lines if line.startswith(("import ", "from "))]
    others = sorted({line for line in imports if "gru_" not in line}, key=lambda x: x.split()[1:])
    code = "\n".join([*others, "", *(line for line in lines if line not in imports)])
    return code_block(re.sub(r"\n{3,}", "\n\n", code).splitlines(), ())


def code_block(lines: list[str], highlight: tuple[str, ...]) -> str:
    marked = []
    for text in highlight:
        found = [str(k) for k, line in enumerate(lines, start=1) if text in line]
        if not found:
            raise ValueError(f"no line of the listing holds {text!r}")
        marked += found
    code = "\n".join(lines)
    return f'```{{.python highlight="{",".join(marked)}"}}\n{code}\n```'
