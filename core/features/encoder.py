"""From a typed table of homes to a matrix of numbers."""

from collections.abc import Callable, Sequence
from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin

from ..data.columns import DATE_ROLES, Column
from .dates import years_of

# The code of a category that no training sale had.
UNSEEN = -1.0


class FactEncoder(TransformerMixin, BaseEstimator):
    """One matrix column for each of `columns`, with NaN for unknown.

    Numbers stay as they are, dates become years, worded grades become ranks from 0 and
    categories become codes from 0, in the order of `levels_[name]`.
    """

    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = columns

    def fit(self, homes: pd.DataFrame, y: object = None) -> Self:
        self.levels_ = {
            column.name: column.levels or tuple(sorted(homes[column.name].dropna().unique()))
            for column in self.columns
            if column.is_categorical
        }
        self.codes_ = {
            name: {level: float(code) for code, level in enumerate(levels)}
            for name, levels in self.levels_.items()
        }
        return self

    def transform(self, homes: pd.DataFrame) -> np.ndarray:
        matrix = np.empty((len(homes), len(self.columns)), order="F")
        for position, column in enumerate(self.columns):
            matrix[:, position] = self._encode(column, homes[column.name])
        return matrix

    def _encode(self, column: Column, values: pd.Series) -> np.ndarray:
        if column.role in DATE_ROLES:
            return years_of(values)
        if not column.is_categorical:
            return values.to_numpy(float)
        codes, stranger = self.codes_[column.name], np.nan if column.levels else UNSEEN
        return coded(values, lambda level: codes.get(level, stranger))


def coded(values: pd.Series, code_of: Callable[[str], float]) -> np.ndarray:
    """The code of each value, worked out once for each level; NaN for a blank."""
    array = values.array
    few = isinstance(array, pd.Categorical) and len(array.categories) <= 10 * len(array)
    rows, levels = (array.codes, array.categories) if few else array.factorize()
    return np.array([*map(code_of, levels.tolist()), np.nan])[rows]
