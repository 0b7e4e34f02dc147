"""A column of any kind as numbers or as groups, which is what lets all kinds be compared."""

from typing import Any

import numpy as np
import pandas as pd

from ..data.columns import DATE_ROLES, Column, Role
from ..data.market import Market
from ..data.wording import fact_text
from ..formats import money, month


def has_order(column: Column) -> bool:
    return column.is_numeric or bool(column.levels) or column.role in DATE_ROLES


def numbers(market: Market, column: Column) -> np.ndarray:
    """An ordered column as floats: a grade's rank, a date's day. Unknown is NaN."""
    values = market.sales[column.name]
    if column.levels:
        ranks = values.astype("category").cat.set_categories(column.levels).cat.codes
        return np.where(ranks < 0, np.nan, ranks)
    if column.role in DATE_ROLES:
        values = (values - pd.Timestamp(0)) / pd.Timedelta(days=1)
    return values.to_numpy(float)


def enough_sales(sales: int) -> int:
    """How many of a market's sales a group needs, to be named as the highest or the lowest."""
    return int(np.clip(sales // 500, 5, 30))


def varying(market: Market, columns: tuple[Column, ...]) -> tuple[Column, ...]:
    """Those of the columns that hold at least two different values."""
    return tuple(column for column in columns if market.sales[column.name].nunique() > 1)


def value_text(market: Market, column: Column, value: Any) -> str:
    if column.role in DATE_ROLES:
        return month(value)
    return money(value, market.currency) if column.role is Role.PRICE else fact_text(column, value)


def price_per_area(market: Market) -> np.ndarray | None:
    """Each sale's price over its living area, NaN where unknown; None where no sale has one."""
    column = market.feature(Role.LIVING_AREA)
    if column is None or not ((areas := numbers(market, column)) > 0).any():
        return None
    return market.prices / np.where(areas > 0, areas, np.nan)


def per_area_title(market: Market) -> str:
    column = market.feature(Role.LIVING_AREA)
    return f"Price per {(column and column.unit) or market.area_unit or 'unit of area'}"
