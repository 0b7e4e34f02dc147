"""What anyone who knows houses would work out from the facts: totals, ages and ratios."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from ..data.columns import Column, Role

SIZE_ROLES = (Role.LIVING_AREA, Role.LOT_AREA, Role.AREA, Role.QUANTITY)
# Sizes whose logs move together this closely say more as a ratio, like rooms per household.
TWIN_CORRELATION = 0.8
MOST_TWINS = 8


@dataclass(frozen=True)
class Derived:
    """A weighted sum of columns, divided by the column `per` if there is one."""

    label: str
    terms: dict[int, float]
    per: int | None = None
    is_age: bool = False
    # The way price goes with it where common sense says so: 1, -1, or 0 for either.
    direction: int = 0

    def of(self, matrix: np.ndarray) -> np.ndarray:
        total = np.sum([matrix[:, at] * weight for at, weight in self.terms.items()], axis=0)
        if self.per is not None:
            return total / np.where(matrix[:, self.per] > 0, matrix[:, self.per], np.nan)
        return np.maximum(total, 0) if self.is_age else total


class DerivedFacts(TransformerMixin, BaseEstimator):
    """Appends the columns in `derived_` to a `FactEncoder` matrix of the same `columns`.

    Ages count at the sale, so they need the sale date among the columns.
    """

    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = columns

    def fit(self, matrix: np.ndarray, y: object = None) -> Self:
        sample = matrix[:: max(1, len(matrix) // 5000)]
        self.derived_ = (*self._totals(sample), *self._ages(), *self._ratios(sample))
        return self

    def transform(self, matrix: np.ndarray) -> np.ndarray:
        return np.column_stack([matrix, *(derived.of(matrix) for derived in self.derived_)])

    def _with(self, *roles: Role) -> list[int]:
        return [at for at, column in enumerate(self.columns) if column.role in roles]

    def _totals(self, matrix: np.ndarray) -> Iterator[Derived]:
        baths = dict.fromkeys(self._with(Role.BATHS), 1.0)
        baths |= dict.fromkeys(self._with(Role.HALF_BATHS), 0.5)
        if len(baths) > 1:
            yield Derived("All bathrooms", baths)
        # A thing's largest area is its whole; its other areas are parts of that.
        sizes = np.nansum(matrix, axis=0)
        wholes = {
            self.columns[at].part_of: at
            for at in sorted(self._with(Role.AREA), key=lambda at: sizes[at])
            if self.columns[at].part_of and np.isfinite(matrix[:, at]).mean() > 0.9
        }
        parts = sorted(wholes.values(), key=lambda at: -sizes[at])
        for living in self._with(Role.LIVING_AREA)[:1]:
            if parts:
                label = f"Living area and {self.columns[parts[0]].part_of}"
                yield Derived(label, {living: 1.0, parts[0]: 1.0}, direction=1)
            if len(parts) > 1:
                yield Derived("Total area", dict.fromkeys([living, *parts], 1.0), direction=1)

    def _ages(self) -> Iterator[Derived]:
        for sold in self._with(Role.SALE_DATE)[:1]:
            for year in self._with(Role.YEAR_BUILT, Role.YEAR):
                label = f"Years since: {self.columns[year].label}"
                yield Derived(label, {sold: 1.0, year: -1.0}, is_age=True)

    def _ratios(self, matrix: np.ndarray) -> Iterator[Derived]:
        living = self._with(Role.LIVING_AREA)
        pairs = [(top, per) for top in living[:1] for per in self._with(Role.LOT_AREA)[:1]]
        pairs += [pair for pair in self._twins(matrix)[:MOST_TWINS] if pair not in pairs]
        for top, per in pairs:
            label = f"{self.columns[top].label} over {self.columns[per].label}"
            yield Derived(label, {top: 1.0}, per, direction=(top in living) - (per in living))

    def _twins(self, matrix: np.ndarray) -> list[tuple[int, int]]:
        sizes = [at for at in self._with(*SIZE_ROLES) if np.mean(matrix[:, at] > 0) > 0.9]
        sizes = [at for at in sizes if len(np.unique(matrix[:, at])) > 20]
        logs = np.log(matrix[:, sizes][(matrix[:, sizes] > 0).all(axis=1)])
        if len(sizes) < 2 or len(logs) < 20 or not logs.std(axis=0).all():
            return []
        ties = np.corrcoef(logs.T)
        pairs = sorted(combinations(range(len(sizes)), 2), key=lambda pair: -ties[pair])
        return [(sizes[a], sizes[b]) for a, b in pairs if TWIN_CORRELATION < ties[a, b] < 0.9999]
