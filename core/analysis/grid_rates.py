"""What each main fact adds to a price, with its margin of error: the support for a grid."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from ..data.columns import PLACE_ROLES, Column, Role
from ..data.market import Market
from ..features.importance import main_facts

LEVEL = 0.95
MAIN_FACTS = 10
MOST_SALES = 20_000
_SALES_A_FACT = 6
_SALES_A_LEVEL = 5
_MOST_LEVELS = 100
_SIZES = {Role.LIVING_AREA, Role.LOT_AREA}
_MORE_IS_BETTER = _SIZES | {Role.AREA, Role.GRADE, Role.BEDROOMS, Role.BATHS, Role.HALF_BATHS}


@dataclass(frozen=True)
class Effect:
    """A difference in log price, its interval at `LEVEL`, and the sales that show it."""

    size: float
    low: float
    high: float
    sales: int


@dataclass(frozen=True)
class Term:
    """How one fact enters the regression: as a number, as its logarithm, or level by level."""

    column: Column
    logged: bool = False
    levels: tuple[str, ...] = ()

    def number(self, values: pd.Series) -> np.ndarray:
        """NaN where unknown, and for a level with too few sales."""
        if order := self.levels or self.column.levels:
            places = pd.Index(order).get_indexer(values.astype(object))
            return np.where(places < 0, np.nan, places)
        numbers = values.to_numpy(float)
        return np.log(np.where(numbers > 0, numbers, np.nan)) if self.logged else numbers

    def matrix(self, values: pd.Series) -> np.ndarray:
        numbers = self.number(values)
        if self.levels:
            return numbers[:, None] == np.arange(len(self.levels))
        blank = np.isnan(numbers)
        return np.column_stack([np.where(blank, 0, numbers - np.nanmean(numbers)), blank])


@dataclass(frozen=True, eq=False)
class Rate:
    """One fact's coefficients, with the other main facts held the same."""

    term: Term
    coefficients: np.ndarray
    covariance: np.ndarray
    # The sales of each level; for a number, the sales in which it is known.
    counts: np.ndarray
    critical: float

    @property
    def slope(self) -> Effect:
        """For one more unit of a number, of its logarithm or of a grade."""
        return self._effect(np.array([1.0, 0.0]))

    @property
    def is_backward(self) -> bool:
        """Whether more of a good thing, such as bedrooms in the same space, sold for less."""
        column = self.term.column
        is_good = column.role in _MORE_IS_BETTER or (column.is_numeric and bool(column.part_of))
        return is_good and not self.term.levels and self.slope.size < 0

    def between(self, level: Any, other: Any) -> Effect:
        """For one level of a category over another."""
        levels = np.array(self.term.levels, dtype=object)
        return self._effect((levels == level) * 1.0 - (levels == other))

    def _effect(self, contrast: np.ndarray) -> Effect:
        size = float(contrast @ self.coefficients)
        margin = self.critical * float(np.sqrt(max(contrast @ self.covariance @ contrast, 0)))
        return Effect(size, size - margin, size + margin, int(np.abs(contrast) @ self.counts))


@dataclass(frozen=True)
class Rates:
    # The facts that get a line in the grid. Some have too few sales for a rate.
    columns: tuple[Column, ...]
    by_name: dict[str, Rate]


def fit_rates(market: Market, log_levels: np.ndarray) -> Rates:
    """Least squares on log price less `log_levels`, the market index at each sale."""
    rows = np.flatnonzero(market.trainable)
    rows = rows[np.linspace(0, len(rows) - 1, min(len(rows), MOST_SALES)).astype(int)]
    sample = market.take(rows)
    columns = main_facts(sample, MAIN_FACTS)
    terms = _terms(columns, sample.sales)
    blocks = [term.matrix(sample.sales[term.column.name]) for term in terms]
    is_placed = any(term.column.role in PLACE_ROLES for term in terms)
    controls = np.ones((len(sample), 1)) if is_placed else _map_cells(sample)
    target = (np.log(market.prices) - log_levels)[rows]
    coefficients, covariance, freedom = _least_squares(np.hstack([*blocks, controls]), target)
    critical = float(stdtrit(freedom, (1 + LEVEL) / 2))
    rates, start = {}, 0
    for term, block in zip(terms, blocks, strict=True):
        own = slice(start, start := start + block.shape[1])
        counts = block.sum(axis=0) if term.levels else len(block) - block[:, [1, 1]].sum(axis=0)
        rate = Rate(term, coefficients[own], covariance[own, own], counts, critical)
        rates[term.column.name] = rate
    return Rates(columns, rates)


def _terms(columns: Sequence[Column], sales: pd.DataFrame) -> list[Term]:
    terms = [_term(column, sales[column.name].dropna()) for column in columns]
    usable = [term for term in terms if _varies(term.number(sales[term.column.name]))]
    return usable[: len(sales) // _SALES_A_FACT]


def _term(column: Column, known: pd.Series) -> Term:
    if column.is_numeric:
        is_skewed = known.nunique() > 20 and known.quantile(0.99) > 3 * known.median()
        return Term(column, logged=column.role in _SIZES or (is_skewed and known.min() > 0))
    if column.levels:
        return Term(column)
    counts = known.value_counts().head(_MOST_LEVELS)
    return Term(column, levels=tuple(counts.index[counts >= _SALES_A_LEVEL]) or ("",))


def _varies(numbers: np.ndarray) -> bool:
    """Whether a few sales differ from the commonest value: one or two would fit exactly."""
    counts = np.unique(numbers[np.isfinite(numbers)], return_counts=True)[1]
    return counts.sum() - counts.max(initial=0) >= _SALES_A_LEVEL


def _map_cells(market: Market) -> np.ndarray:
    """Without named places, squares of the map keep location out of the other rates."""
    cells = np.zeros(len(market))
    if market.coordinates is not None:
        side = max(1, int(np.sqrt(min(len(market) / 40, _MOST_LEVELS))))
        strips = np.ceil(pd.DataFrame(market.coordinates).rank(pct=True) * side).fillna(0)
        cells = (strips[0] * (side + 1) + strips[1]).to_numpy()
    return cells[:, None] == np.unique(cells)


def _least_squares(matrix: np.ndarray, target: np.ndarray) -> tuple[np.ndarray, np.ndarray, int]:
    """Coefficients, their HC3 covariance, which allows uneven scatter, and degrees of freedom."""
    scales = np.maximum(np.linalg.norm(matrix, axis=0), 1e-12)
    scaled = matrix / scales
    inverse = np.linalg.pinv(scaled.T @ scaled, rcond=1e-10, hermitian=True)
    pulls = scaled @ inverse
    leverages = np.einsum("ij,ij->i", pulls, scaled)
    pulls /= scales
    coefficients = target @ pulls
    pulls *= ((target - matrix @ coefficients) / np.maximum(1 - leverages, 1e-3))[:, None]
    return coefficients, pulls.T @ pulls, max(len(target) - round(leverages.sum()), 1)
