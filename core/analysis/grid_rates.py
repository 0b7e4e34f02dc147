"""What each main fact adds to a price, with its margin of error: the support for a grid."""

from collections.abc import Sequence
from dataclasses import dataclass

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
_NEAR_REPEAT = 0.85
_FIRST = PLACE_ROLES | {Role.PROPERTY_TYPE}
_SIZES = {Role.LIVING_AREA, Role.LOT_AREA}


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
class Regression:
    coefficients: np.ndarray
    # HC3, which allows for prices that scatter unevenly.
    covariance: np.ndarray
    # Turns a contrast of scaled columns into the part that collinearity leaves undetermined.
    undetermined: np.ndarray
    scales: np.ndarray
    freedom: int

    def effect(self, columns: slice, contrast: np.ndarray, sales: int) -> Effect | None:
        """None where other facts spell this one out, so that any rate would fit as well."""
        scaled = contrast / self.scales[columns]
        if np.abs(self.undetermined[:, columns] @ scaled).max() > 1e-5 * np.abs(scaled).max():
            return None
        size = float(contrast @ self.coefficients[columns])
        error = np.sqrt(max(contrast @ self.covariance[columns, columns] @ contrast, 0))
        margin = float(error * stdtrit(self.freedom, (1 + LEVEL) / 2))
        return Effect(size, size - margin, size + margin, sales)


@dataclass(frozen=True, eq=False)
class Rate:
    """One fact's part of the regression, in which the other main facts are held the same."""

    term: Term
    regression: Regression
    columns: slice
    # The sales of each level; for a number, the sales in which it is known.
    counts: np.ndarray

    def slope(self) -> Effect | None:
        """For one more unit of a number, of its logarithm or of a grade."""
        return self.regression.effect(self.columns, np.array([1.0, 0.0]), int(self.counts[0]))

    def between(self, level: str, other: str) -> Effect | None:
        """For one level of a category over another."""
        levels = np.array(self.term.levels, dtype=object)
        contrast = (levels == level) * 1.0 - (levels == other)
        if np.abs(contrast).sum() < 2:
            return None
        return self.regression.effect(self.columns, contrast, int(np.abs(contrast) @ self.counts))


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
    regression = _least_squares(np.hstack([*blocks, controls]), target)
    rates, start = {}, 0
    for term, block in zip(terms, blocks, strict=True):
        own = slice(start, start := start + block.shape[1])
        counts = block.sum(axis=0) if term.levels else len(block) - block[:, 1:].sum(axis=0)
        rates[term.column.name] = Rate(term, regression, own, counts)
    return Rates(tuple(sorted(columns, key=lambda column: column.role not in _FIRST)), rates)


def _terms(columns: Sequence[Column], sales: pd.DataFrame) -> list[Term]:
    """A number that nearly repeats an earlier one would only blur that one's rate."""
    terms: list[Term] = []
    numbers = pd.DataFrame(index=range(len(sales)))
    for column in columns:
        term = _term(column, sales[column.name].dropna())
        values = pd.Series(term.number(sales[column.name]))
        if not _varies(values):
            continue
        if not term.levels:
            numbers[column.name] = values
            if (numbers.corr()[column.name].abs() > _NEAR_REPEAT).sum() > 1:
                del numbers[column.name]
                continue
        terms.append(term)
    return terms[: len(sales) // _SALES_A_FACT]


def _term(column: Column, known: pd.Series) -> Term:
    if column.is_numeric:
        is_skewed = known.nunique() > 20 and known.quantile(0.99) > 3 * known.median()
        return Term(column, logged=column.role in _SIZES or (is_skewed and known.min() > 0))
    if column.levels:
        return Term(column)
    counts = known.value_counts().head(_MOST_LEVELS)
    return Term(column, levels=tuple(counts.index[counts >= _SALES_A_LEVEL]) or ("",))


def _varies(numbers: pd.Series) -> bool:
    """Whether a few sales differ from the commonest value: one or two would fit exactly."""
    return numbers.value_counts().iloc[1:].sum() >= _SALES_A_LEVEL


def _map_cells(market: Market) -> np.ndarray:
    """Without named places, squares of the map keep location out of the other rates."""
    cells = np.zeros(len(market))
    if market.coordinates is not None:
        side = max(1, int(np.sqrt(min(len(market) / 40, _MOST_LEVELS))))
        strips = np.ceil(pd.DataFrame(market.coordinates).rank(pct=True) * side).fillna(0)
        cells = (strips[0] * (side + 1) + strips[1]).to_numpy()
    return cells[:, None] == np.unique(cells)


def _least_squares(matrix: np.ndarray, target: np.ndarray) -> Regression:
    scales = np.maximum(np.linalg.norm(matrix, axis=0), 1e-12)
    scaled = matrix / scales
    gram = scaled.T @ scaled
    inverse = np.linalg.pinv(gram, rcond=1e-8, hermitian=True)
    pulls = scaled @ inverse
    leverages = np.einsum("ij,ij->i", pulls, scaled)
    pulls /= scales
    coefficients = target @ pulls
    residuals = target - matrix @ coefficients
    # A sale that the fit passes through shows no error of its own, so it is given the usual one.
    pulls *= np.where(
        leverages > 0.99, residuals.std(), residuals / np.maximum(1 - leverages, 0.01)
    )[:, None]
    freedom = max(len(target) - round(leverages.sum()), 1)
    return Regression(
        coefficients, pulls.T @ pulls, np.eye(len(gram)) - inverse @ gram, scales, freedom
    )
