"""What each main fact adds to a price, with its margin of error: the support for a grid."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..data.columns import PLACE_ROLES, Column, Role
from ..data.market import Market
from ..features.encoder import FactEncoder
from ..features.main_facts import main_facts
from ..features.terms import FEWEST_IN_A_LEVEL, LevelsTerm, NumberTerm, Term, common_codes
from ..stats.regression import RobustFit, robust_fit

LEVEL = 0.95
MAIN_FACTS = 10
MOST_SALES = 20_000
_SALES_A_FACT = 6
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


@dataclass(frozen=True, eq=False)
class Rate:
    """One fact's part of the regression, in which the other main facts are held the same."""

    term: Term
    encoder: FactEncoder
    fit: RobustFit
    columns: slice
    # The sales of each level; for a number, the sales in which it is known.
    counts: np.ndarray

    def numbers(self, values: pd.Series) -> np.ndarray:
        return _numbers(self.term, self.encoder.transform(values.to_frame(self.term.column.name)))

    def slope(self) -> Effect | None:
        """For one more unit of a number, of its logarithm or of a grade."""
        return self._effect(np.array([1.0, 0.0]))

    def between(self, level: str, other: str) -> Effect | None:
        """For one level of a category over another."""
        assert isinstance(self.term, LevelsTerm)
        levels = np.array(self.term.names[1:], dtype=object)
        contrast = (levels == level) * 1.0 - (levels == other)
        return self._effect(contrast) if np.abs(contrast).sum() == 2 else None

    def _effect(self, contrast: np.ndarray) -> Effect | None:
        found = self.fit.contrast(self.columns, contrast, LEVEL)
        return found and Effect(*found, int(np.abs(contrast) @ self.counts))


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
    encoders = [FactEncoder([column]).fit(sample.sales) for column in columns]
    terms = _terms(encoders, sample.sales)
    is_placed = any(term.column.role in PLACE_ROLES for term, *_ in terms)
    controls = np.ones((len(sample), 1)) if is_placed else _map_cells(sample)
    matrix = np.hstack([*(block for *_, block in terms), controls])
    fit = robust_fit(matrix, (np.log(market.prices) - log_levels)[rows])
    rates, start = {}, 0
    for term, encoder, block in terms:
        own, counts = slice(start, start := start + block.shape[1]), block.sum(axis=0)
        counts = counts if isinstance(term, LevelsTerm) else len(block) - counts[::-1]
        rates[term.column.name] = Rate(term, encoder, fit, own, counts)
    return Rates(tuple(sorted(columns, key=lambda column: column.role not in _FIRST)), rates)


def _terms(
    encoders: Sequence[FactEncoder], sales: pd.DataFrame
) -> list[tuple[Term, FactEncoder, np.ndarray]]:
    """Each usable fact with its columns. Sales that lack it get a step, so as not to bias it."""
    terms: list[tuple[Term, FactEncoder, np.ndarray]] = []
    earlier = pd.DataFrame(index=range(len(sales)))
    for encoder in encoders:
        facts = encoder.transform(sales)
        term = _term(encoder, facts[:, 0])
        numbers = pd.Series(_numbers(term, facts))
        # One or two sales that differ from all others would fit exactly.
        if numbers.value_counts().iloc[1:].sum() < FEWEST_IN_A_LEVEL:
            continue
        if isinstance(term, LevelsTerm):
            terms.append((term, encoder, term.expand(facts)))
        # A number that nearly repeats an earlier one would only blur that one's rate.
        elif not (earlier.assign(new=numbers).corr()["new"].iloc[:-1].abs() > _NEAR_REPEAT).any():
            earlier[len(terms)] = numbers
            block = np.column_stack([(numbers - numbers.mean()).fillna(0), numbers.isna()])
            terms.append((term, encoder, block))
    return terms[: len(sales) // _SALES_A_FACT]


def _term(encoder: FactEncoder, facts: np.ndarray) -> Term:
    (column,), known = encoder.columns, pd.Series(facts).dropna()
    if column.is_numeric or column.levels:
        is_skewed = known.nunique() > 20 and known.quantile(0.99) > 3 * known.median()
        is_logged = column.role in _SIZES or (is_skewed and known.min() > 0)
        return NumberTerm(column, 0, known.median(), 1e-9 if is_logged else None)
    levels, common = encoder.levels_[column.name], common_codes(facts, _MOST_LEVELS)
    slots = np.zeros(len(levels) + 1, dtype=int)
    slots[common] = 1 + np.arange(len(common))
    return LevelsTerm(column, 0, ("rare or unknown", *(levels[code] for code in common)), slots)


def _numbers(term: Term, facts: np.ndarray) -> np.ndarray:
    """A number, its log or a level's place. NaN where unknown, and for a level with few sales."""
    if isinstance(term, LevelsTerm):
        steps = term.expand(facts)
        return np.where(steps.any(axis=1), steps @ np.arange(steps.shape[1]), np.nan)
    return np.where(facts > (term.floor or -np.inf), term.expand(facts), np.nan)[:, 0]


def _map_cells(market: Market) -> np.ndarray:
    """Without named places, squares of the map keep location out of the other rates."""
    cells = np.zeros(len(market))
    if market.coordinates is not None:
        side = max(1, int(np.sqrt(min(len(market) / 40, _MOST_LEVELS))))
        strips = np.ceil(pd.DataFrame(market.coordinates).rank(pct=True) * side).fillna(0)
        cells = (strips[0] * (side + 1) + strips[1]).to_numpy()
    return cells[:, None] == np.unique(cells)
