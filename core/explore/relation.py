"""One column against price: as a cloud of sales with its trend, or level by level."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..data.columns import DATE_ROLES, TEXT_ROLES, Column, Role
from ..data.market import Market
from ..formats import counted, money
from ..stats.groups import bands
from ..stats.splits import thinned
from .distribution import Box, box_of
from .drivers import band_count, rank_drivers
from .grouping import enough_sales, has_order, numbers, value_text, varying

MOST_POINTS = 3000
MOST_LEVELS = 40
_FEW_VALUES = 15
_QUANTILES = 200


@dataclass(frozen=True)
class Cloud:
    column: Column
    # Positions of the sales to draw, out of `known`.
    rows: np.ndarray
    known: int
    # The median price in each band of the column, indexed by the band's median value.
    trend: pd.Series
    finding: str


@dataclass(frozen=True)
class Level:
    label: str
    count: int
    box: Box
    # The prices, or evenly spaced quantiles of them where there are many.
    prices: np.ndarray


@dataclass(frozen=True)
class Levels:
    column: Column
    levels: tuple[Level, ...]
    left_out: int
    finding: str


def comparable_columns(market: Market) -> tuple[Column, ...]:
    """Every column that can be drawn against price, set aside or not; closest tie first."""
    ranked = [driver.column for driver in rank_drivers(market)]
    others = (c for c in market.columns if c not in ranked and c.role not in TEXT_ROLES)
    return (*ranked, *varying(market, tuple(c for c in others if c.role is not Role.PRICE)))


def views_of(market: Market, name: str) -> tuple[str, ...]:
    """The pictures that suit a column, best first."""
    column = market.column(name)
    if column.is_categorical:
        return ("Box", "Violin")
    if column.is_numeric and market.sales[name].nunique() <= _FEW_VALUES:
        return ("Box", "Violin", "Scatter")
    return ("Scatter",)


def cloud(market: Market, name: str) -> Cloud:
    column = market.column(name)
    values = numbers(market, column)
    rows = np.flatnonzero(np.isfinite(values))
    sales = pd.DataFrame({"value": market.sales[name].iloc[rows], "price": market.prices[rows]})
    steps = bands(values[rows], max(3, band_count(len(rows)) // 2))
    trend = sales.groupby(steps).median().set_index("value")["price"]
    fifths = sales.groupby(bands(values[rows], 5)).agg({"value": _middle, "price": "median"})
    where = "around" if column.role in DATE_ROLES else "at about"
    low, high = (
        f"{money(price, market.currency)} {where} {value_text(market, column, value)}"
        for value, price in fifths.iloc[[0, -1]].itertuples(index=False)
    )
    finding = f"By {column.label}, the median price goes from {low} to {high}."
    return Cloud(column, thinned(rows, MOST_POINTS), len(rows), trend, finding)


def _middle(values: pd.Series) -> object:
    """A median that some home really has."""
    return values.quantile(interpolation="lower")


def level_of(label: str, prices: np.ndarray) -> Level:
    many = len(prices) > _QUANTILES
    drawn = np.quantile(prices, (np.arange(_QUANTILES) + 0.5) / _QUANTILES) if many else prices
    return Level(label, len(prices), box_of(prices), drawn)


def levels(market: Market, name: str) -> Levels:
    """The commonest levels, in the column's own order if it has one, else by median price."""
    column = market.column(name)
    groups = market.sales.groupby(name, observed=True).indices
    commonest = sorted(groups, key=lambda value: -len(groups[value]))[:MOST_LEVELS]
    if has_order(column):
        order = numbers(market, column)
        commonest.sort(key=lambda value: order[groups[value][0]])
    found = [level_of(value_text(market, column, v), market.prices[groups[v]]) for v in commonest]
    if not has_order(column):
        found.sort(key=lambda level: level.box.median)
    return Levels(column, tuple(found), len(groups) - len(found), _extremes(market, column))


def _extremes(market: Market, column: Column) -> str:
    table = market.sales.groupby(column.name)[market.price.name].agg(["median", "size"])
    common = table[table["size"] >= enough_sales(len(market))]
    ordered = (common if len(common) > 1 else table).sort_values("median")
    naming = 'for "{}"' if column.is_categorical else "at {}"
    low, high = (
        f"{money(median, market.currency)} {naming.format(value_text(market, column, value))} "
        f"({counted(count, 'sale')})"
        for value, median, count in ordered.iloc[[0, -1]].itertuples()
    )
    return f"By {column.label}, the median price runs from {low} to {high}."
