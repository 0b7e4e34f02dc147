"""The shape of prices, and of every numeric column, raw and transformed."""

from dataclasses import dataclass

import numpy as np
from scipy import stats

from ..data.columns import Column
from ..data.market import Market
from ..errors import InputError
from ..features.skew import SkewCorrector
from ..formats import counted, money, number
from ..stats.splits import thinned
from .grouping import numbers, varying

# Each is Box-Cox at some power, up to a change of scale. None: the power is fitted.
TRANSFORMS = {"Raw": 1.0, "Log": 0.0, "Square root": 0.5, "Box-Cox": None}
_FEWEST_FOR_A_SHAPE = 4
_SYMMETRIC = 0.5
_SMALL_BINS = 16
_ENOUGH_FOR_A_POWER = 50_000


@dataclass(frozen=True)
class Histogram:
    edges: np.ndarray
    counts: np.ndarray


@dataclass(frozen=True)
class Box:
    """Tukey's: the whiskers end at the last values within 1.5 box lengths."""

    low: float
    lower: float
    median: float
    upper: float
    high: float


@dataclass(frozen=True)
class PriceShape:
    title: str
    currency: str
    values: np.ndarray
    histogram: Histogram
    box: Box
    skew: float
    kurtosis: float
    finding: str


@dataclass(frozen=True)
class ColumnShape:
    column: Column
    before: Histogram
    after: Histogram
    skew_before: float
    skew_after: float

    @property
    def corrected(self) -> bool:
        return not np.isclose(self.skew_before, self.skew_after)


def histogram(values: np.ndarray, bins: int = _SMALL_BINS) -> Histogram:
    """Of the known values. A short run of whole numbers gets a bar for each."""
    values = values[np.isfinite(values)]
    low, high = values.min(), values.max()
    if high - low < 2 * bins and (values % 1 == 0).all():
        counts, edges = np.histogram(values, np.arange(low - 0.5, high + 1))
    else:
        counts, edges = np.histogram(values, bins)
    return Histogram(edges, counts)


def box_of(values: np.ndarray) -> Box:
    lower, median, upper = np.quantile(values, [0.25, 0.5, 0.75])
    reach = 1.5 * (upper - lower)
    inside = values[(lower - reach <= values) & (values <= upper + reach)]
    return Box(inside.min(), lower, median, upper, inside.max())


def price_shape(market: Market, transform: str = "Raw") -> PriceShape:
    """Skew and excess kurtosis are adjusted for sample size, as in a spreadsheet."""
    if len(market) < _FEWEST_FOR_A_SHAPE or np.ptp(market.prices) == 0:
        raise InputError("These sales have too few different prices to show how prices spread.")
    values, title = _transformed(market.prices, transform)
    skew = _skew(values)
    return PriceShape(
        title=title,
        currency=market.currency if transform == "Raw" else "",
        values=values,
        histogram=histogram(values, int(np.clip(np.sqrt(len(values)) * 1.2, 8, 70))),
        box=box_of(values),
        skew=skew,
        kurtosis=float(stats.kurtosis(values, bias=False)),
        finding=_shape_finding(market, transform, skew),
    )


def _transformed(prices: np.ndarray, transform: str) -> tuple[np.ndarray, str]:
    power = TRANSFORMS[transform]
    if power is None:
        # Relative to the median, as a negative power of billions would lose all precision.
        ratios = prices / np.median(prices)
        power = stats.boxcox_normmax(thinned(ratios, _ENOUGH_FOR_A_POWER), method="mle")
        title = f"Box-Cox of price over its median (power {number(power, 2)})"
        return stats.boxcox(ratios, power), title
    values = prices**power if power else np.log(prices)
    return values, "Price" if power == 1 else f"{transform} of price"


def _skew(values: np.ndarray) -> float:
    return float(stats.skew(values[np.isfinite(values)], bias=False))


def shape_text(moment: float) -> str:
    """A skew or kurtosis, to two decimal places."""
    return number(round(moment, 2))


def _shape_finding(market: Market, transform: str, skew: float) -> str:
    if abs(skew) < _SYMMETRIC:
        shape = "prices are spread evenly on both sides of the middle"
    else:
        shape = f"a few {'costly' if skew > 0 else 'cheap'} homes stretch far from the rest"
    if transform != "Raw":
        change = f"from {shape_text(_skew(market.prices))} to {shape_text(skew)}"
        return f"This transform takes the skew {change}: on its scale, {shape}."
    lower, upper = (money(q, market.currency) for q in np.quantile(market.prices, [0.25, 0.75]))
    return f"The middle half of homes sold for {lower} to {upper}, and {shape}."


def column_shapes(market: Market) -> tuple[ColumnShape, ...]:
    """Each numeric fact before and after the models' skew correction, most improved first."""
    shapes = []
    for column in varying(market, tuple(c for c in market.features if c.is_numeric)):
        before = numbers(market, column)
        after = SkewCorrector().fit_transform(before[:, None])[:, 0]
        after = np.where(np.isfinite(before), after, np.nan)
        shapes.append(
            ColumnShape(column, histogram(before), histogram(after), _skew(before), _skew(after))
        )
    if not shapes:
        raise InputError("This market has no numeric column besides the price.")
    return tuple(sorted(shapes, key=lambda s: (1 + abs(s.skew_after)) / (1 + abs(s.skew_before))))


def shapes_finding(shapes: tuple[ColumnShape, ...]) -> str:
    changed = [shape for shape in shapes if shape.corrected]
    total = counted(len(shapes), "numeric column")
    if not changed:
        return f"Of {total}, none needs its skew corrected."
    first = changed[0]
    return (
        f"Of {total}, the skew correction reshapes {len(changed)}; {first.column.label} gains "
        f"most, from a skew of {shape_text(first.skew_before)} to {shape_text(first.skew_after)}."
    )
