"""A ratio study, by the formulas of IAAO's Standard on Ratio Studies (2013)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..data.columns import Column, Role
from ..data.files.tables import Table
from ..data.market import Market
from ..data.text.cells import Cells, text_array
from ..data.text.numbers import NumberStyle, decimal_mark, parse_numbers
from ..errors import InputError
from ..formats import MINUS, counted, listed

_FEWEST_PAIRS = 3
RESAMPLES = 1000
LARGEST_RESAMPLE = 3000
CONFIDENCE = 0.95


def median_ratio(estimates: np.ndarray, prices: np.ndarray) -> float:
    return float(np.median(estimates / prices))


def coefficient_of_dispersion(estimates: np.ndarray, prices: np.ndarray) -> float:
    """The mean distance of the ratios from their median, as a percentage of it."""
    ratios = estimates / prices
    return float(100 * np.mean(np.abs(ratios / np.median(ratios) - 1)))


def price_related_differential(estimates: np.ndarray, prices: np.ndarray) -> float:
    """Above 1, cheap homes are valued high relative to costly ones."""
    return float(np.mean(estimates / prices) * prices.sum() / estimates.sum())


def price_related_bias(estimates: np.ndarray, prices: np.ndarray) -> float:
    """The share by which ratios rise each time that value doubles."""
    levelled = estimates / median_ratio(estimates, prices)
    doublings = np.log2((levelled + prices) / 2)
    if np.ptp(doublings) == 0:
        return 0.0
    doublings -= doublings.mean()
    return float(doublings @ (levelled / prices - 1) / (doublings @ doublings))


@dataclass(frozen=True)
class Measure:
    key: str
    label: str
    formula: Callable[[np.ndarray, np.ndarray], float]
    standard: tuple[float, float]
    places: int
    meaning: str
    if_low: str
    if_high: str

    def text(self, value: float) -> str:
        return f"{value:z,.{self.places}f}".replace("-", MINUS)

    def span(self, low: float, high: float) -> str:
        return f"{self.text(low)} to {self.text(high)}"


_FAVOURS_COSTLY = "cheap homes are valued high relative to costly ones"
_FAVOURS_CHEAP = "costly homes are valued high relative to cheap ones"
MEASURES = (
    Measure(
        "median_ratio",
        "Median ratio",
        median_ratio,
        (0.90, 1.10),
        3,
        "The middle ratio of value to price. At 1, values are neither high nor low overall.",
        if_low="values run low",
        if_high="values run high",
    ),
    Measure(
        "cod",
        "COD",
        coefficient_of_dispersion,
        (5, 15),
        1,
        "Coefficient of dispersion: how far ratios stray from the middle one, in percent.",
        if_low="values are close enough to prices to suggest that they were set from them",
        if_high="values are uneven from home to home",
    ),
    Measure(
        "prd",
        "PRD",
        price_related_differential,
        (0.98, 1.03),
        3,
        f"Price-related differential. Above 1, {_FAVOURS_COSTLY}.",
        if_low=_FAVOURS_CHEAP,
        if_high=_FAVOURS_COSTLY,
    ),
    Measure(
        "prb",
        "PRB",
        price_related_bias,
        (-0.05, 0.05),
        3,
        "Price-related bias: the share by which ratios rise each time that value doubles.",
        if_low=_FAVOURS_COSTLY,
        if_high=_FAVOURS_CHEAP,
    ),
)


@dataclass(frozen=True)
class Statistic:
    """One measure's value, with its bootstrap interval."""

    measure: Measure
    value: float
    low: float
    high: float

    @property
    def fault(self) -> str | None:
        """What it means that the value is outside IAAO's range; None if it is inside."""
        least, most = self.measure.standard
        if self.value < least:
            return self.measure.if_low
        return self.measure.if_high if self.value > most else None


@dataclass(frozen=True, eq=False)
class RatioStudy:
    statistics: tuple[Statistic, ...]
    # The pairs that were studied.
    estimates: np.ndarray
    prices: np.ndarray
    unusable: int
    trimmed: int

    @property
    def verdict(self) -> str:
        sales = counted(len(self.prices), "sale")
        outside = {each.measure.label: each.fault for each in self.statistics if each.fault}
        if not outside:
            return f"On {sales}, all four measures are within the ranges that IAAO recommends."
        return (
            f"On {sales}, {listed(list(outside))} {'is' if len(outside) == 1 else 'are'} outside "
            f"what IAAO recommends: {listed(list(dict.fromkeys(outside.values())))}."
        )

    @property
    def small_print(self) -> str:
        left_out = {"without both a value and a price": self.unusable, "as extreme": self.trimmed}
        counts = [f"{counted(count, 'row')} {why}" for why, count in left_out.items() if count]
        opening = f"Left out: {listed(counts)}. " if counts else ""
        return f"{opening}IAAO's formulas alone don't show regulatory compliance."


def ratio_study(estimates: np.ndarray, prices: np.ndarray, trim: bool = False) -> RatioStudy:
    """Study the rows where both figures are above zero.

    `trim` also leaves out ratios more than three interquartile ranges beyond a quartile.
    """
    used = np.isfinite(estimates) & np.isfinite(prices) & (estimates > 0) & (prices > 0)
    usable = int(used.sum())
    if usable < _FEWEST_PAIRS:
        raise InputError(
            f"A ratio study needs at least {_FEWEST_PAIRS} rows with both a value and a price "
            f"above zero, and found {usable}. Check which columns are chosen."
        )
    if trim:
        used[used] = _within_fences(estimates[used] / prices[used])
    estimates, prices = estimates[used], prices[used]
    return RatioStudy(
        _bootstrap(estimates, prices),
        estimates,
        prices,
        unusable=len(used) - usable,
        trimmed=usable - len(prices),
    )


def value_columns(market: Market) -> list[Column]:
    """The columns that could hold assessed values: numbers on about the scale of the prices.

    Some offices assess at a few percent of market value, so the scale is taken loosely.
    """
    roles, least = (Role.QUANTITY, Role.LIST_PRICE), np.median(market.prices) / 200
    numbers = [column for column in market.columns if column.role in roles]
    return [it for it in numbers if it.set_aside or market.sales[it.name].max() > least]


def _within_fences(ratios: np.ndarray) -> np.ndarray:
    lower, upper = np.quantile(ratios, [0.25, 0.75])
    reach = 3 * (upper - lower)
    return (ratios >= lower - reach) & (ratios <= upper + reach)


def _bootstrap(estimates: np.ndarray, prices: np.ndarray) -> tuple[Statistic, ...]:
    """Percentile intervals. A large study draws smaller resamples and rescales their spread."""
    count, random = len(prices), np.random.default_rng(0)
    size = min(count, LARGEST_RESAMPLE)

    def measured(rows: np.ndarray) -> np.ndarray:
        pairs = estimates[rows], prices[rows]
        return np.array([measure.formula(*pairs) for measure in MEASURES])

    values = measured(np.arange(count))
    draws = np.array([measured(random.integers(count, size=size)) for _ in range(RESAMPLES)])
    ends = np.quantile(draws - values, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2], axis=0)
    low, high = values + ends * np.sqrt(size / count)
    return tuple(map(Statistic, MEASURES, values.tolist(), low.tolist(), high.tolist()))


def amounts_in(table: Table, header: str) -> np.ndarray:
    """One for each row; NaN where a cell holds no amount."""
    headers = {name.casefold(): name for name in table.cells}
    name = header if header in table.cells else headers.get(header.strip().casefold())
    if name is None:
        names = ", ".join(f'"{name}"' for name in table.cells.columns[:30])
        raise InputError(f'"{table.name}" has no column "{header}". Choose one of {names}.')
    cells = Cells.of(text_array(table.cells[name]))
    style = NumberStyle(decimal_mark(cells.texts), is_money=True)
    return cells.spread(parse_numbers(cells.texts, style).values, np.nan)
