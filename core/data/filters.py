"""The one set of filters that defines the market for every page: type, area and dates."""

from dataclasses import dataclass, replace
from datetime import date

import numpy as np
import pandas as pd

from ..errors import InputError
from ..formats import listed, month
from .columns import Column, Role
from .market import Market, digest_of

_NAMED_AT_MOST = 3


@dataclass(frozen=True)
class Choices:
    """What a market can be filtered by. Months, like "2024-03", are those that have a sale."""

    types: tuple[str, ...]
    areas: tuple[str, ...]
    months: tuple[str, ...]


@dataclass(frozen=True)
class Filters:
    """Empty means all. An open end stays open, so that next month's sales are let in."""

    types: tuple[str, ...] = ()
    areas: tuple[str, ...] = ()
    first_month: str | None = None
    last_month: str | None = None

    def __bool__(self) -> bool:
        return bool(self.types or self.areas or self.first_month or self.last_month)

    def within(self, offered: Choices) -> "Filters":
        """Without whatever is no longer on offer, as after a change of roles."""
        return Filters(
            tuple(level for level in self.types if level in offered.types),
            tuple(level for level in self.areas if level in offered.areas),
            self.first_month if offered.months else None,
            self.last_month if offered.months else None,
        )

    @property
    def description(self) -> str:
        """`Condo · Old Town and Sawyer · from March 2024`."""
        ends = {"from": self.first_month, "to": self.last_month}
        period = " ".join(f"{word} {month(start_of(end))}" for word, end in ends.items() if end)
        parts = [_named(self.types, "types"), _named(self.areas, "areas"), period]
        return " · ".join(filter(None, parts))

    def apply(self, market: Market) -> Market:
        """The sales that pass, and the unsold listings of the same type and area."""
        if not self:
            return market
        passing = self._of_type_and_area(market, market.sales) & self._in_period(market)
        if not passing.any():
            raise InputError("No sales match the filters. Widen or clear them.")
        narrowed = market.take(passing)
        if market.listings.empty:
            return narrowed
        # Two filters may pass the same sales and yet different listings.
        listed_here = self._of_type_and_area(market, market.listings)
        digest = digest_of(narrowed.digest, listed_here.tobytes())
        return replace(narrowed, listings=market.listings[listed_here], digest=digest)

    def _of_type_and_area(self, market: Market, homes: pd.DataFrame) -> np.ndarray:
        passing = np.ones(len(homes), dtype=bool)
        for column, levels in (type_column(market), self.types), (area_column(market), self.areas):
            if column is not None and levels:
                passing &= homes[column.name].isin(levels).to_numpy()
        return passing

    def _in_period(self, market: Market) -> np.ndarray:
        passing = np.ones(len(market), dtype=bool)
        if market.dates is not None and self.first_month:
            passing &= _months(market.dates) >= np.datetime64(self.first_month)
        if market.dates is not None and self.last_month:
            passing &= _months(market.dates) <= np.datetime64(self.last_month)
        return passing


def start_of(year_month: str) -> date:
    return date.fromisoformat(f"{year_month}-01")


def type_column(market: Market) -> Column | None:
    return market.find(Role.PROPERTY_TYPE)


def area_column(market: Market) -> Column | None:
    return market.find(Role.NEIGHBOURHOOD) or market.find(Role.POSTCODE)


def choices(market: Market) -> Choices:
    months = () if market.dates is None else np.unique(_months(market.dates.dropna())).astype(str)
    return Choices(
        types=_levels(market, type_column(market)),
        areas=_levels(market, area_column(market)),
        months=tuple(map(str, months)) if len(months) > 1 else (),
    )


def _levels(market: Market, column: Column | None) -> tuple[str, ...]:
    levels = () if column is None else market.sales[column.name].dropna().unique()
    return tuple(sorted(levels, key=str.casefold)) if len(levels) > 1 else ()


def _months(dates: pd.Series) -> np.ndarray:
    return dates.to_numpy().astype("datetime64[M]")


def _named(levels: tuple[str, ...], plural: str) -> str:
    return listed(levels) if len(levels) <= _NAMED_AT_MOST else f"{len(levels)} {plural}"
