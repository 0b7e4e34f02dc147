"""Which of a home's given facts a change leaves out of step. None is changed without a click."""

from collections.abc import Iterable
from typing import Any

from ...data.columns import ABSENT, LOCATION_ROLES, NO, YEAR_ROLES, YES, Column, Role
from ...data.market import Facts
from ...data.parts import means_absent
from ...data.wording import fact_text
from .fields import Field, Form
from .location import relocated


def with_changes(home: Facts, changes: Facts) -> dict[str, Any]:
    """None makes a fact unknown."""
    return {name: value for name, value in {**home, **changes}.items() if value is not None}


def out_of_step(form: Form, before: Facts, after: Facts) -> dict[str, Any]:
    """For each given fact that the changes between two homes contradict, a value that would fit."""
    changes = {name: after.get(name) for name in form.fields if after.get(name) != before.get(name)}
    location = {n: v for n, v in changes.items() if form.fields[n].column.role in LOCATION_ROLES}
    result = relocated(form.market, before, location) if location else dict(before)
    for name, value in changes.items():
        if name not in location:
            result = _altered(form, result, name, value)
    kept = (name for name in form.fields if name in after and name not in changes)
    return {name: result.get(name) for name in kept if result.get(name) != after[name]}


def differences(form: Form, before: Facts, after: Facts, names: Iterable[str]) -> tuple[str, ...]:
    """Like "Bedrooms from 3 to 4", for each of these facts that differs."""
    texts = []
    for name in names:
        column, old, new = form.fields[name].column, before.get(name), after.get(name)
        if new != old:
            start = "unknown" if old is None else fact_text(column, old, unit=False)
            end = "unknown" if new is None else fact_text(column, new)
            texts.append(f"{column.label} from {start} to {end}")
    return tuple(texts)


def _changed(form: Form, home: Facts, name: str, value: Any) -> dict[str, Any]:
    """The home with this fact set, and with what must follow from that."""
    column, result = form.fields[name].column, {**home, name: value}
    if value is None:
        return result
    if isinstance(home.get(name), int | float):
        result |= _sums(form, home, name, value) | _years(form, home, column, value)
    return _with_parts(form, home, column, result) if column.part_of else result


def _altered(form: Form, home: Facts, name: str, value: Any) -> dict[str, Any]:
    """The same, where sizes that go together also grow together."""
    result = _changed(form, home, name, value)
    for (leader, follower), slope in form.links.slopes.items():
        if leader == name and home.get(name) and value and result.get(follower):
            size = result[follower] + slope * (value - home[name])
            result = _changed(form, result, follower, _tidy(form.fields[follower], size))
    return result | {name: value}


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
            moved |= {
                part: round(home[part] * value / home[total], 0 if value > 100 else 2)
                for part in parts
            }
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
