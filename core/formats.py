"""Numbers and dates as people read them."""

import math
from collections.abc import Sequence
from datetime import date

MINUS = "−"
UNKNOWN = "–"


def number(value: float, digits: int | None = 4) -> str:
    """With separators, rounded to `digits` significant figures; None keeps every whole unit."""
    if not math.isfinite(value):
        return UNKNOWN
    size = abs(value)
    magnitude = math.floor(math.log10(size)) if size else 0
    places = max(0, 3 - magnitude) if digits is None else digits - 1 - magnitude
    text = f"{round(size, places):,.{max(places, 0)}f}"
    text = text.rstrip("0").rstrip(".") if "." in text else text
    return MINUS + text if value < 0 else text


def money(value: float, currency: str = "", *, digits: int | None = 4, signed: bool = False) -> str:
    """`$182,400`. A market with no stated currency gets none."""
    if not math.isfinite(value):
        return UNKNOWN
    sign = MINUS if value < 0 else "+" if signed and value > 0 else ""
    gap = " " if currency[-1:].isalpha() else ""
    return f"{sign}{currency}{gap}{number(abs(value), digits)}"


def percent(share: float, places: int = 0, *, signed: bool = False) -> str:
    """0.9 is `90%`."""
    if not math.isfinite(share):
        return UNKNOWN
    points = round(share * 100, places)
    sign = MINUS if points < 0 else "+" if signed and points > 0 else ""
    return f"{sign}{abs(points):,.{places}f}%"


def month(when: date) -> str:
    return f"{when:%B %Y}"


def day(when: date) -> str:
    return f"{when.day} {when:%B %Y}"


def counted(count: int, noun: str) -> str:
    """`1 sale`, `2,930 sales`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[str]) -> str:
    """`a, b and c`."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
