"""How closely each column goes with price, on one scale for numbers and categories."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..data.columns import Column
from ..data.market import Market
from ..errors import InputError
from ..features.design import model_columns
from ..formats import listed, percent
from ..stats.groups import bands, explained_share, pooled
from .grouping import has_order, numbers, varying

DIRECTIONS = ("Price rises with it", "Price falls with it", "No one direction", "A category")
RISES, FALLS, MIXED, UNORDERED = DIRECTIONS
_WEAK = 0.02
# A correlation that accounts for less of the tie than this leaves its direction unclear.
_ONE_WAY = 0.4


@dataclass(frozen=True)
class Driver:
    column: Column
    # The share of the variance of log price that the column accounts for alone, from 0 to 1.
    strength: float
    direction: str


def tie_to_price(market: Market, column: Column) -> Driver:
    """Adjusted R² of log price on the column's groups: its levels, or bands of its numbers.

    The adjustment takes away what that many groups would explain by chance. Unknown is a group
    too, and levels with a single sale are pooled.
    """
    log_prices, count = np.log(market.prices), len(market)
    if has_order(column):
        values = numbers(market, column)
        codes = bands(values, len(column.levels) or band_count(count))
    else:
        codes = pd.factorize(market.sales[column.name])[0]
    groups = pooled(codes + 1, least=2)
    spare = count - (groups.max() + 1)
    left = (1 - explained_share(groups, log_prices)) * (count - 1) / spare if spare else 1.0
    strength = max(0.0, 1 - float(left))
    direction = _direction(codes, log_prices, strength) if has_order(column) else UNORDERED
    return Driver(column, strength, direction)


def band_count(sales: int) -> int:
    return int(np.clip(np.sqrt(sales) / 1.5, 3, 40))


def _direction(codes: np.ndarray, log_prices: np.ndarray, strength: float) -> str:
    steps, prices = codes[codes >= 0], log_prices[codes >= 0]
    if len(steps) and np.ptp(steps) and np.ptp(prices):
        correlation = np.corrcoef(steps, prices)[0, 1]
        if correlation**2 > _ONE_WAY * strength > 0:
            return RISES if correlation > 0 else FALLS
    return MIXED


def rank_drivers(market: Market) -> tuple[Driver, ...]:
    """The facts that models may use, and the sale date; closest tie first."""
    drivers = [tie_to_price(market, column) for column in varying(market, model_columns(market))]
    return tuple(sorted(drivers, key=lambda driver: -driver.strength))


def ranking_finding(drivers: tuple[Driver, ...]) -> str:
    if not drivers:
        raise InputError("No column varies between these sales, so none can be tied to price.")
    tied = [driver for driver in drivers if driver.strength >= _WEAK]
    if not tied:
        return "No single column has a clear tie to price."
    first, *others = tied[:3]
    finding = (
        f"{first.column.label} goes most closely with price: alone, it accounts for "
        f"{percent(first.strength)} of the differences between prices"
    )
    runners = [f"{driver.column.label} ({percent(driver.strength)})" for driver in others]
    return f"{finding}, ahead of {listed(runners)}." if runners else f"{finding}."
