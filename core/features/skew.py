"""Pulling in the long right tails that areas and counts have."""

from typing import Literal, Self

import numpy as np
from scipy import special, stats
from sklearn.base import BaseEstimator, TransformerMixin

SkewMethod = Literal["log", "sqrt", "box-cox"]
SKEW_LIMIT = 0.5


class SkewCorrector(TransformerMixin, BaseEstimator):
    """Transforms the skewed columns that have no negative value; the rest, and NaN, pass through.

    A column with zeros is first shifted by a share of its typical value, so that the result does
    not depend on its unit. Columns at the positions in `always` are transformed even if not skewed.
    """

    def __init__(self, method: SkewMethod = "log", always: tuple[int, ...] = ()) -> None:
        self.method = method
        self.always = always

    def fit(self, matrix: np.ndarray, y: object = None) -> Self:
        chosen = []
        for position, column in enumerate(np.asarray(matrix, dtype=float).T):
            values = column[np.isfinite(column)]
            if len(np.unique(values[:5000])) < 3 or values.min() < 0:
                continue
            centred = values - values.mean()
            skew = np.mean(centred * centred * centred) / centred.std() ** 3
            if skew > SKEW_LIMIT or position in self.always:
                shift = np.median(values[values > 0]) / 2 if np.mean(values == 0) > 0.005 else 0.0
                shifted = values[values + shift > 0] + shift
                chosen.append((position, shift, shifted.min() / 2, self._power(shifted)))
        positions, self.shifts_, self.floors_, self.powers_ = np.reshape(chosen, (-1, 4)).T
        self.positions_ = positions.astype(int)
        return self

    def _power(self, values: np.ndarray) -> float:
        if self.method == "box-cox":
            return float(np.clip(stats.boxcox_normmax(values[:5000], method="mle"), -1, 1))
        return {"log": 0.0, "sqrt": 0.5}[self.method]

    def transform(self, matrix: np.ndarray) -> np.ndarray:
        result = np.array(matrix, dtype=float)
        shifted = np.maximum(result[:, self.positions_] + self.shifts_, self.floors_)
        result[:, self.positions_] = special.boxcox(shifted, self.powers_)
        return result

    def inverse_transform(self, matrix: np.ndarray) -> np.ndarray:
        result = np.array(matrix, dtype=float)
        restored = special.inv_boxcox(result[:, self.positions_], self.powers_)
        result[:, self.positions_] = restored - self.shifts_
        return result
