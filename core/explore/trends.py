"""Prices and volume over time, with a change in prices told from a change in what sold."""

import calendar
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import stats

from ..data.market import Market
from ..errors import InputError
from ..formats import movement, percent
from ..models.valuer.index.trend import MarketIndex

# Each period's pandas frequency and its name.
PERIODS = {"Month": ("M", "%B %Y"), "Quarter": ("Q", "Q%q %Y"), "Year": ("Y", "%Y")}
_ENOUGH_SALES = 12
_NOTABLE_GAP = 0.02


@dataclass(frozen=True)
class PriceTrend:
    # Indexed by the middle of each period: name, sales and median (NaN with no sales).
    periods: pd.DataFrame
    # The constant-quality index by date (index, low, high), and the price that 100 stands for.
    curve: pd.DataFrame
    typical: float
    finding: str


@dataclass(frozen=True)
class Seasons:
    # Indexed by month name: sales a year, and the median price against the trend.
    months: pd.DataFrame
    finding: str


def default_period(market: Market) -> str:
    """The shortest period that usually has enough sales for a steady median."""
    dates = _dated(market)["date"]
    for name, (frequency, _) in PERIODS.items():
        periods = dates.dt.to_period(frequency)
        span = (periods.max() - periods.min()).n + 1
        if span < 6 or (span <= 120 and len(dates) / span >= _ENOUGH_SALES):
            return name
    return "Year"


def _dated(market: Market) -> pd.DataFrame:
    if market.dates is None or market.dates.dt.to_period("M").nunique() < 2:
        when = "have no dates" if market.dates is None else "are all from one month"
        raise InputError(f"These sales {when}, so there is no trend to show.")
    return pd.DataFrame({"date": market.dates, "price": market.prices}).dropna()


def trend(market: Market, index: MarketIndex, period: str) -> PriceTrend:
    sales = _dated(market)
    sales["level"] = np.exp(index.log_level(sales["date"]))
    frequency, name = PERIODS[period]
    groups = sales.groupby(sales["date"].dt.to_period(frequency))
    periods = groups.agg(
        sales=("price", "size"), median=("price", "median"), level=("level", "median")
    )
    span = pd.period_range(periods.index[0], periods.index[-1])
    periods = periods.reindex(span).fillna({"sales": 0}).assign(name=span.strftime(name))
    periods.index = span.start_time + (span.end_time - span.start_time) / 2
    typical = float((sales["price"] / sales["level"]).median())
    return PriceTrend(periods, index.curve(), typical, _trend_finding(periods))


def _trend_finding(periods: pd.DataFrame) -> str:
    # A period that has barely begun would make the median jump.
    sold = periods[periods["sales"] > 0]
    full = sold[sold["sales"] >= min(_ENOUGH_SALES, sold["sales"].median() / 2)]
    if len(full) < 2:
        return "Choose a shorter period to see how prices changed."
    first, last = full.iloc[0], full.iloc[-1]
    same, median = (last[measure] / first[measure] - 1 for measure in ("level", "median"))
    finding = f"From {first['name']} to {last['name']}, the price of the same home {movement(same)}"
    gap = abs(np.log1p(median) - np.log1p(same))
    if gap < _NOTABLE_GAP:
        return f"{finding}, much as the median price did."
    # The medians of two periods also differ by luck, as those of neighbouring periods show.
    if gap < 3 * np.log(full["median"] / full["level"]).diff().std() / np.sqrt(2):
        return f"{finding}."
    return f"{finding}; the median price {movement(median)}, as the mix of homes sold changed too."


def seasons(market: Market, index: MarketIndex) -> Seasons:
    """By calendar month. The first and last months may be partial, so they are left out."""
    sales = _dated(market)
    periods = sales["date"].dt.to_period("M")
    whole = pd.period_range(periods.min(), periods.max())[1:-1]
    if len(whole) < 12 or sales["date"].dt.month.nunique() < 3:
        raise InputError("Seasons need twelve whole months of sales that are dated to the month.")
    sales = sales[periods.between(whole[0], whole[-1])]
    steady = sales["price"] / np.exp(index.log_level(sales["date"]))
    years = whole.month.value_counts().sort_index()
    groups = steady.groupby(sales["date"].dt.month)
    counts = groups.size().reindex(years.index, fill_value=0)
    months = pd.DataFrame({"sales": counts / years, "price": groups.median() / steady.median() - 1})
    months = months.reindex(range(1, 13)).set_axis(calendar.month_name[1:])
    if stats.chisquare(counts, counts.sum() * years / years.sum()).pvalue >= 0.05:
        return Seasons(months, "No month is busier than another by more than chance.")
    busiest, quietest = months["sales"].idxmax(), months["sales"].idxmin()
    above, below = months["sales"][[busiest, quietest]] / months["sales"].mean() - 1
    return Seasons(
        months,
        f"{busiest} is the busiest month, with {percent(above)} more sales than the average; "
        f"{quietest} is the quietest, with {percent(-below)} fewer.",
    )
