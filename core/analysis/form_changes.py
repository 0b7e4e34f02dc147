"""Changing one fact of a home, so that no other fact is left to contradict it."""

from typing import Any

from ..data.columns import ABSENT, LOCATION_ROLES, NO, YEAR_ROLES, YES, Column, Role
from ..data.market import Facts
from .form import Field, Form, means_absent
from .form_location import relocated


def changed(form: Form, home: Facts, name: str, value: Any) -> dict[str, Any]:
    """The home with this fact set, or cleared by None, and with what must follow from that."""
    column = form.fields[name].column
    if column.role in LOCATION_ROLES:
        return relocated(form.market, home, {name: value})
    result = {**home, name: value}
    if value is not None and isinstance(home.get(name), int | float):
        result |= _sums(form, home, name, value) | _years(form, home, column, value)
    return _with_parts(form, home, column, result) if column.part_of else result


def altered(form: Form, home: Facts, changes: Facts) -> dict[str, Any]:
    """The home after building work, where sizes that go together also grow together."""
    result = dict(home)
    for name, value in changes.items():
        before, result = result, changed(form, result, name, value)
        for (leader, follower), slope in form.links.slopes.items():
            if leader == name and before.get(name) and value and result.get(follower):
                size = result[follower] + slope * (value - before[name])
                result = changed(form, result, follower, _tidy(form.fields[follower], size))
    return result | dict(changes)


def _tidy(field: Field, size: float) -> float:
    """A size that follows another keeps its precision, and never vanishes."""
    grain = min(field.step, 1.0)
    return max(round(size / grain), 1) * grain


def _sums(form: Form, home: Facts, name: str, value: float) -> dict[str, float]:
    moved = {}
    for total, parts in form.links.sums.items():
        if any(home.get(member) is None for member in (total, *parts)):
            continue
        if name in parts:
            moved[total] = max(home[total] + value - home[name], 0.0)
        elif name == total and home[total]:
            moved |= {part: round(home[part] * value / home[total], 2) for part in parts}
    return moved


def _years(form: Form, home: Facts, column: Column, year: float) -> dict[str, float]:
    """What dated from the building still does, and nothing comes to predate it."""
    if column.role is not Role.YEAR_BUILT:
        return {}
    built = home[column.name]
    return {
        name: year
        for name, field in form.fields.items()
        if field.column.role is Role.YEAR and built <= (home.get(name) or 0) <= max(built, year)
    }


def _with_parts(form: Form, home: Facts, column: Column, result: Facts) -> dict[str, Any]:
    """A home that loses a thing loses all its parts; one that gains it has yet to describe them."""
    parts = {
        name: field for name, field in form.fields.items() if field.column.part_of == column.part_of
    }
    value = result[column.name]
    if means_absent(column, value):
        return {**result, **{name: _absent(field) for name, field in parts.items()}}
    lacked = any(means_absent(field.column, home.get(name)) for name, field in parts.items())
    if lacked and value != _absent(parts[column.name]):
        return {name: fact for name, fact in result.items() if name not in parts} | {
            column.name: value
        }
    return dict(result)


def _absent(field: Field) -> Any:
    if field.column.is_numeric:
        return None if field.column.role in YEAR_ROLES else 0.0
    return NO if YES in field.options else ABSENT
