"""Filling the gaps in a `FactEncoder` matrix from the training sales alone."""

from collections.abc import Mapping, Sequence
from typing import Self

import numpy as np
import pandas as pd

from ....data.columns import ABSENT, PLACE_ROLES, Column, Role
from ...lab_recipes.preparation import Preparation

# The code of an unknown category that is kept as a level of its own.
UNKNOWN_LEVEL = -2.0


def mode(values: np.ndarray) -> float:
    levels, counts = np.unique(values[np.isfinite(values)], return_counts=True)
    return float(levels[counts.argmax()]) if len(levels) else 0.0


def median(values: np.ndarray) -> float:
    known = values[np.isfinite(values)]
    return float(np.median(known)) if len(known) else 0.0


def is_nominal(column: Column) -> bool:
    return column.is_categorical and not column.levels


def absent_codes(columns: Sequence[Column], codes: Mapping[str, Mapping[str, float]]) -> np.ndarray:
    """For each column, the value that says a home lacks the thing; NaN where none does."""
    return np.array(
        [
            codes[column.name].get(ABSENT, np.nan)
            if column.is_categorical
            else (0.0 if column.part_of else np.nan)
            for column in columns
        ]
    )


class RuleImputer:
    def __init__(self, columns: Sequence[Column], absent: np.ndarray, choices: Preparation) -> None:
        self.columns, self.absent, self.choices = columns, absent, choices
        self._frontage, self._lot = self._first(Role.FRONTAGE), self._first(Role.LOT_AREA)
        self._place, self._built = self._first(*PLACE_ROLES), self._first(Role.YEAR_BUILT)

    def fit(self, matrix: np.ndarray) -> Self:
        matrix = self._with_gaps(matrix)
        self.fills_ = np.array(list(map(self._usual, self.columns, matrix.T)))
        if self._frontage is not None:
            frontage = matrix[:, self._frontage]
            if self._place is not None:
                self.by_place_ = pd.Series(frontage).groupby(matrix[:, self._place]).median()
            if self._lot is not None:
                self.per_side_ = median(frontage / self._lot_side(matrix))
        return self

    def transform(self, matrix: np.ndarray) -> np.ndarray:
        matrix = self._with_gaps(matrix)
        guesses = self._frontages(matrix)
        if self.choices.years_from_built and self._built is not None:
            years = [at for at, column in enumerate(self.columns) if column.role is Role.YEAR]
            guesses |= dict.fromkeys(years, matrix[:, self._built])
        for at, guess in guesses.items():
            matrix[:, at] = np.where(np.isnan(matrix[:, at]), guess, matrix[:, at])
        return np.where(np.isfinite(matrix), matrix, self.fills_)

    def _first(self, *roles: Role) -> int | None:
        return next((at for at, column in enumerate(self.columns) if column.role in roles), None)

    def _with_gaps(self, matrix: np.ndarray) -> np.ndarray:
        if self.choices.absent_as_none:
            return matrix.copy(order="F")
        return np.where(matrix == self.absent, np.nan, matrix)

    def _usual(self, column: Column, values: np.ndarray) -> float:
        if is_nominal(column) and self.choices.categories == "own":
            return UNKNOWN_LEVEL
        return mode(values) if column.is_categorical else median(values)

    def _lot_side(self, matrix: np.ndarray) -> np.ndarray:
        lots = matrix[:, self._lot]
        return np.sqrt(np.where(lots > 0, lots, np.nan))

    def _frontages(self, matrix: np.ndarray) -> dict[int, np.ndarray]:
        if self._frontage is None:
            return {}
        if self.choices.frontage == "neighbourhood" and self._place is not None:
            return {self._frontage: self.by_place_.reindex(matrix[:, self._place]).to_numpy()}
        if self.choices.frontage == "lot" and self._lot is not None:
            return {self._frontage: self.per_side_ * self._lot_side(matrix)}
        return {}
