"""The form that describes one home, generated from a market's columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ...data.columns import LOCATION_ROLES, YEAR_ROLES, Column, Role
from ...data.homes.recognition import identity_columns
from ...data.market import Facts, Market
from ...features.main_facts import asking_order, main_facts
from .links import Links, find_links

_GROUPS = {
    "Size": {Role.LIVING_AREA, Role.LOT_AREA, Role.AREA, Role.FRONTAGE},
    "Rooms and numbers": {Role.BEDROOMS, Role.BATHS, Role.HALF_BATHS, Role.QUANTITY},
    "Age and quality": YEAR_ROLES | {Role.GRADE},
    "Type and features": {Role.PROPERTY_TYPE, Role.CATEGORY},
}
_PARTS_FOR_A_GROUP = 3
_LIMITS = {Role.LATITUDE: (-90.0, 90.0), Role.LONGITUDE: (-180.0, 180.0)}
# Far beyond any home, yet small enough that no model overflows.
_BEYOND_THE_LARGEST = 100
_YEARS_BEYOND = (500, 50)


@dataclass(frozen=True)
class Field:
    """How to ask for one fact: as one of `options`, or else as a number."""

    column: Column
    options: tuple[str, ...] = ()
    low: float = 0.0
    high: float = 0.0
    step: float = 1.0

    @property
    def hint(self) -> str | None:
        """A grade in numbers means nothing without its scale."""
        if self.column.role is Role.GRADE and not self.options:
            return f"The sales run from {self.low:g} to {self.high:g}."
        return None

    def takes(self, value: Any) -> bool:
        return value is None or isinstance(value, str) == self.column.is_categorical


@dataclass(frozen=True, eq=False)
class Form:
    market: Market
    fields: dict[str, Field]
    main: tuple[Field, ...]
    # The location fields that are not among the main facts.
    location: tuple[Field, ...]
    details: dict[str, tuple[Field, ...]]
    identity: tuple[str, ...]

    @cached_property
    def links(self) -> Links:
        return find_links(self.market)

    def valid(self, entered: Facts) -> dict[str, Any]:
        """Without what no longer fits: a column may have changed its role or been set aside."""
        return {
            name: value
            for name, value in entered.items()
            if name in self.identity or (name in self.fields and self.fields[name].takes(value))
        }

    def describes(self, home: Facts) -> bool:
        """Whether any fact is given that could tell the home from another."""
        return not self.fields or not self.fields.keys().isdisjoint(home)


def form_for(market: Market) -> Form:
    """The form prices an ordinary sale, so it has no field for the terms of sale."""
    fields = {
        column.name: _field(column, market.sales[column.name].dropna())
        for column in market.features
        if column.role is not Role.SALE_TERMS and market.sales[column.name].notna().any()
    }
    main = tuple(fields[column.name] for column in main_facts(market))
    rest = [field for field in fields.values() if field not in main]
    placing = (field for field in rest if field.column.role in LOCATION_ROLES)
    location = tuple(sorted(placing, key=lambda field: asking_order(field.column)))
    return Form(
        market=market,
        fields=fields,
        main=main,
        location=location,
        details=_grouped([field for field in rest if field not in location]),
        identity=identity_columns(market),
    )


def _field(column: Column, values: pd.Series) -> Field:
    if column.is_categorical:
        return Field(column, options=column.levels or tuple(sorted(map(str, values.unique()))))
    if column.role in _LIMITS:
        low, high = _LIMITS[column.role]
        return Field(column, low=low, high=high, step=0.001)
    low, high = float(values.min()), float(values.max())
    if column.role in YEAR_ROLES:
        low, high = low - _YEARS_BEYOND[0], high + _YEARS_BEYOND[1]
    elif column.role is not Role.GRADE:
        reach = _BEYOND_THE_LARGEST * (max(-low, high) or 1.0)
        low, high = -reach if low < 0 else 0.0, reach
    return Field(column, low=low, high=high, step=_step(column, values.to_numpy(float)))


def _step(column: Column, values: np.ndarray) -> float:
    """A power of ten near a tenth of the usual value, but no finer than the values are."""
    sizes = np.abs(values[values != 0])
    if column.role in YEAR_ROLES or not len(sizes):
        return 1.0
    step = float(10 ** np.round(np.log10(np.median(sizes) / 10)))
    grain = next((grain for grain in (1.0, 0.5, 0.25) if not np.any(sizes % grain)), 0.0)
    return max(step, grain)


def _grouped(fields: Sequence[Field]) -> dict[str, tuple[Field, ...]]:
    things = [field.column.part_of for field in fields]
    groups: dict[str, list[Field]] = {title: [] for title in _GROUPS}
    for field, thing in zip(fields, things, strict=True):
        if not field.column.is_recognised:
            title = "Unconfirmed columns"
        elif thing and things.count(thing) >= _PARTS_FOR_A_GROUP:
            title = thing.capitalize()
        else:
            title = next(title for title, roles in _GROUPS.items() if field.column.role in roles)
        groups.setdefault(title, []).append(field)
    return {title: tuple(members) for title, members in groups.items() if members}
