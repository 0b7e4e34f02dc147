"""Sales that stand far from the rest: in one column, or in price for their size."""

from collections.abc import Set
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..data.columns import Column, Role
from ..data.market import Market
from ..errors import InputError
from ..formats import counted, money
from ..stats.robust import huber_weights, robust_sd
from ..stats.splits import FEWEST_SALES, thinned
from .grouping import numbers, value_text, varying
from .profile import sales_table
from .relation import MOST_POINTS

_HUBER, _LEAST_SD = 1.345, 0.01
_REWEIGHTINGS = 12
_MOST_FLAGGED_DRAWN = 1000


@dataclass(frozen=True)
class Outliers:
    # What runs along the chart. None: the sales in order of price.
    across: Column | None
    # For each sale, standard deviations from the usual; NaN where it can't be scored.
    scores: np.ndarray
    # Positions of the sales beyond the limit, furthest first, and of the sales to draw.
    flagged: np.ndarray
    drawn: np.ndarray
    # The lowest and highest usual price, indexed by size. Empty for a z-score.
    band: pd.DataFrame
    finding: str


def size_column(market: Market) -> Column | None:
    """The living area, else the lot's, if the sales have a few different ones."""
    for role in (Role.LIVING_AREA, Role.LOT_AREA):
        column = market.feature(role)
        if column and len(np.unique((sizes := numbers(market, column))[sizes > 0])) > 2:
            return column
    return None


def scorable_columns(market: Market) -> tuple[Column, ...]:
    return (market.price, *varying(market, tuple(c for c in market.features if c.is_numeric)))


def by_z_score(market: Market, name: str, limit: float) -> Outliers:
    """Standard deviations from the column's mean. The price is logged first."""
    column = market.column(name)
    is_price = column.role is Role.PRICE
    values = np.log(market.prices) if is_price else numbers(market, column)
    scores = (values - np.nanmean(values)) / (np.nanstd(values) or 1)
    oddity = "an unusual price" if is_price else f"an unusual value for {column.label}"
    across = size_column(market) or market.find(Role.SALE_DATE) if is_price else column
    # A sale with nothing to draw it against could not be picked on the chart.
    if is_price and across and np.isnan(numbers(market, across)).any():
        across = None
    return _outliers(market, across, scores, limit, pd.DataFrame(), oddity)


def by_price_for_size(market: Market, name: str, limit: float) -> Outliers:
    """Robust standard deviations from a line of log price on log size that outliers can't pull."""
    column = market.column(name)
    sizes = numbers(market, column)
    log_sizes, log_prices = np.log(np.where(sizes > 0, sizes, np.nan)), np.log(market.prices)
    known = np.isfinite(log_sizes)
    line, spread = _huber_line(log_sizes[known], log_prices[known])
    scores = (log_prices - np.polyval(line, log_sizes)) / spread
    grid = np.linspace(np.nanmin(log_sizes), np.nanmax(log_sizes), 40)
    usual, reach = np.exp(np.polyval(line, grid)), np.exp(limit * spread)
    band = pd.DataFrame({"low": usual / reach, "high": usual * reach}, index=np.exp(grid))
    return _outliers(market, column, scores, limit, band, "an unusual price for the home's size")


def _huber_line(x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, float]:
    weights = np.ones(len(x))
    for _ in range(_REWEIGHTINGS):
        line = np.polyfit(x, y, 1, w=np.sqrt(weights))
        residuals = y - np.polyval(line, x)
        weights = huber_weights(residuals, _HUBER, _LEAST_SD)
    return line, robust_sd(residuals, _LEAST_SD)


def _outliers(
    market: Market,
    across: Column | None,
    scores: np.ndarray,
    limit: float,
    band: pd.DataFrame,
    oddity: str,
) -> Outliers:
    beyond = np.flatnonzero(np.abs(scores) > limit)
    flagged = beyond[np.argsort(-np.abs(scores[beyond]), kind="stable")]
    excluded = thinned(np.flatnonzero(~market.trainable), MOST_POINTS)
    special = np.union1d(flagged[:_MOST_FLAGGED_DRAWN], excluded)
    drawn = np.union1d(special, thinned(np.flatnonzero(np.isfinite(scores)), MOST_POINTS))
    if not len(flagged):
        return Outliers(across, scores, flagged, drawn, band, f"No sale has {oddity}.")
    furthest = flagged[0]
    example = money(market.prices[furthest], market.currency)
    if across:
        value = value_text(market, across, market.sales[across.name].iloc[furthest])
        example += f" ({across.label}: {value})"
    verb, which = ("has", "it") if len(flagged) == 1 else ("have", "the furthest out")
    finding = f"{counted(len(flagged), 'sale')} {verb} {oddity}; {which} sold for {example}."
    return Outliers(across, scores, flagged, drawn, band, finding)


def outlier_table(market: Market, found: Outliers, rows: np.ndarray) -> pd.DataFrame:
    """These sales with their scores, indexed by sale id."""
    table = sales_table(market, rows)
    table.insert(1, "Deviations from usual", found.scores[rows].round(1), allow_duplicates=True)
    return table


def excluded_table(screened: Market, held_out: Set[int], invalid: Set[int]) -> pd.DataFrame:
    """The sales excluded by hand, indexed by sale id, whether or not a filter hides them."""
    table = sales_table(screened, screened.sales.index.isin(held_out | invalid))
    reach = np.where(table.index.isin(invalid), "Everything (invalid)", "Training")
    table.insert(1, "Excluded from", reach, allow_duplicates=True)
    return table


def check_enough_remain(market: Market, ids: Set[int]) -> None:
    if market.holding_out(market.held_out.union(ids)).trainable_homes < FEWEST_SALES:
        raise InputError(f"That would leave under {FEWEST_SALES} sales to learn from. Pick fewer.")
