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


def round_step(most: float) -> float:
    """The largest 1, 2 or 5 times a power of ten that is at most `most`."""
    power = 10.0 ** math.floor(math.log10(most))
    return power * max(step for step in (1, 2, 5) if step == 1 or step * power <= most)


def movement(change: float, places: int = 0) -> str:
    """`rose 4%`, `fell 12%`, `held steady`."""
    if abs(change) < 0.005:
        return "held steady"
    return f"{'rose' if change > 0 else 'fell'} {percent(abs(change), places)}"


def first_few(labels: list[str], most: int) -> str:
    """`a, b and 3 more`."""
    return listed(
        labels if len(labels) <= most + 1 else [*labels[:most], f"{len(labels) - most} more"]
    )
