"""Numbers and lists as the lecture writes them: a decimal comma, and a space in thousands."""

from collections.abc import Iterable

SPACE = "\u00a0"
MARKS = {"decimal": ","}


def use_decimal_point(point: bool) -> None:
    """Choose the decimal mark of every number that this process writes from now on."""
    MARKS["decimal"] = "." if point else ","


def number(value: float, decimals: int = 0) -> str:
    """1088578 -> '1 088 578'; -0.25 -> '−0,25'."""
    text = f"{value:z,.{decimals}f}"
    return text.replace(",", SPACE).replace(".", MARKS["decimal"]).replace("-", "−")


def short(value: float, decimals: int = 8) -> str:
    """With as many of these decimals as it needs: 0.001 -> '0,001'; 1.0 -> '1'."""
    text = number(value, decimals)
    if decimals == 0:
        return text
    return text.rstrip("0").rstrip(",.")


def percent(share: float, decimals: int = 0) -> str:
    return f"{number(100 * share, decimals)}{SPACE}%"


def listed(items: Iterable[str], conjunction: str = "y") -> str:
    """['a', 'b', 'c'] -> 'a, b y c'."""
    items = list(items)
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"
