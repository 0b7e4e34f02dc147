"""The adjustments of an appraiser's grid, each with the statistics behind it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri

from ..data.columns import YEAR_ROLES, Column, Role
from ..data.market import Market
from ..data.parts import means_absent
from ..data.wording import fact_text
from ..features.terms import LevelsTerm, NumberTerm
from ..formats import UNKNOWN, day
from ..models.valuer.index.trend import MarketIndex
from .rates import LEVEL, Effect, Rate

CONCESSIONS, TIME, REST = "concessions", "time", "rest"
_NO_RATE = "The sales don't support a rate of its own, so it counts with the other differences"
_MORE_IS_BETTER = {
    Role.LIVING_AREA,
    Role.LOT_AREA,
    Role.AREA,
    Role.GRADE,
    Role.BEDROOMS,
    Role.BATHS,
    Role.HALF_BATHS,
}
_STEPS = dict.fromkeys(YEAR_ROLES, "per year later") | {
    Role.GRADE: "per grade",
    Role.BEDROOMS: "per bedroom",
    Role.BATHS: "per bathroom",
    Role.HALF_BATHS: "per half bathroom",
}


@dataclass(frozen=True)
class Support:
    """A rate, in money or as a share of price, with its interval and the sales behind it."""

    basis: str
    rate: float
    low: float
    high: float
    sales: int
    is_share: bool = False


@dataclass(frozen=True)
class Line:
    """One row of adjustments. `values` and `amounts` have an entry for each comparable."""

    key: str
    label: str
    amounts: tuple[float, ...]
    home_value: str = ""
    values: tuple[str, ...] = ()
    support: tuple[Support, ...] = ()
    # Why the line has no rate.
    remark: str = ""
    # Which comparables carry the user's amount.
    edited: frozenset[int] = frozenset()
    is_own: bool = False


def concessions_line(market: Market, sales: pd.DataFrame) -> Line | None:
    column = market.find(Role.CONCESSIONS)
    if column is None:
        return None
    given = sales[column.name].to_numpy(float)
    given = np.where((given > 0) & (given < sales[market.price.name]), given, 0)
    remark = "As recorded for each sale, taken off in full"
    return Line(CONCESSIONS, "Concessions", tuple(-given), remark=remark)


def time_line(
    market: Market, index: MarketIndex, sales: pd.DataFrame, prices: np.ndarray, to: pd.Timestamp
) -> Line:
    """A price is struck when the contract is signed, so that date counts where it is known."""
    assert market.dates is not None
    sold = market.dates.loc[sales.index]
    contract = market.find(Role.CONTRACT_DATE)
    dates = pd.concat([sold, sales[contract.name]], axis=1).min(axis=1) if contract else sold
    since = dates.fillna(to)
    moves = index.log_level([to]) - index.log_level(since)
    margins = ndtri((1 + LEVEL) / 2) * index.change_error(since, to)
    shares, lows, highs = np.round(np.expm1([moves, moves - margins, moves + margins]), 3)
    count = int(market.dates[market.trainable].count())
    support = {
        when: Support(f"since {day(when)}", share, low, high, count, is_share=True)
        for when, share, low, high in zip(dates, shares, lows, highs, strict=True)
        if pd.notna(when) and when != to
    }
    values = tuple(
        UNKNOWN if pd.isna(when) else f"{'' if when == closed else 'Contract '}{_short_day(when)}"
        for when, closed in zip(dates, sold, strict=True)
    )
    ordered = tuple(support[when] for when in sorted(support, reverse=True))
    return Line(TIME, "Date", tuple(prices * shares), _short_day(to), values, ordered)


def fact_key(column: Column) -> str:
    return f"fact.{column.name}"


def fact_line(column: Column, rate: Rate | None, values: pd.Series, worth: float) -> Line:
    """`values` has the home's first. Rates are put in money at the home's `worth`."""
    home_value, *others = (fact_text(column, value) for value in values)
    line = Line(fact_key(column), column.label, (0.0,) * len(others), home_value, tuple(others))
    if pd.isna(values.iloc[0]):
        return replace(line, remark="Not known for this home")
    if values.nunique() == 1:
        return line
    if rate is None:
        return replace(line, remark=_NO_RATE)
    return (_by_level if isinstance(rate.term, LevelsTerm) else _by_slope)(
        line, rate, values, worth
    )


def _by_level(line: Line, rate: Rate, values: pd.Series, worth: float) -> Line:
    column, (own, *others), support = rate.term.column, values, {}
    for other in others:
        effect = rate.between(own, other)
        # Having a pool or a garage is never counted against a home.
        has_more = means_absent(column, other) - means_absent(column, own)
        if effect and effect.size * has_more >= 0:
            basis = f"for {own} rather than {other}"
            support[other] = _in_money(basis, effect, lambda size: -worth * np.expm1(-size))
    amounts = tuple(support[other].rate if other in support else 0.0 for other in others)
    remark = "" if support else _NO_RATE
    return replace(line, amounts=amounts, support=tuple(support.values()), remark=remark)


def _by_slope(line: Line, rate: Rate, values: pd.Series, worth: float) -> Line:
    column, numbers, effect = rate.term.column, rate.numbers(values), rate.slope()
    if effect is None or np.isnan(numbers[0]):
        return replace(line, remark=_NO_RATE)
    if effect.size < 0 and (column.role in _MORE_IS_BETTER or column.part_of):
        return replace(line, remark="More has not sold for more here, other things being equal")
    step = 1.0
    basis = _STEPS.get(column.role, f"per {column.unit}" if column.unit else "for one more")
    if column.role is Role.LIVING_AREA:
        # The trade quotes size by the unit, and price follows size nearly in a straight line.
        numbers = np.exp(numbers)
        step, basis = 1 / numbers[0], f"per {column.unit or 'unit of area'}"
    elif isinstance(rate.term, NumberTerm) and rate.term.floor:
        numbers, step, basis = numbers / np.log(2), np.log(2), "per doubling"
    support = _in_money(basis, effect, lambda size: worth * step * size)
    amounts = np.nan_to_num(numbers[0] - numbers[1:]) * support.rate
    return replace(line, amounts=tuple(amounts), support=(support,))


def _short_day(when: pd.Timestamp) -> str:
    return f"{when.day} {when:%b %Y}"


def _in_money(basis: str, effect: Effect, price: Callable[[float], Any]) -> Support:
    """Rounded as it is shown, so that rate times difference is the adjustment to the figure."""
    rate, low, high = (
        float(f"{price(size):.3g}") for size in (effect.size, effect.low, effect.high)
    )
    return Support(basis, rate, low, high, effect.sales)
