"""The sales that one fit may learn from, and what every approach needs to know of them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..stats.regression import least_squares
from ..stats.splits import fold_numbers
from .noise import Noise, fit_noise

# In log price: how far beyond the prices learnt from a prediction may stray.
_REACH = 3.0
_NOISE_ROUNDS = 2


@dataclass(frozen=True, eq=False)
class TrainingSales:
    matrix: np.ndarray
    prices: np.ndarray
    groups: np.ndarray
    log_price: bool

    @cached_property
    def target(self) -> np.ndarray:
        return np.log(self.prices) if self.log_price else self.prices

    def in_money(self, values: np.ndarray) -> np.ndarray:
        if not self.log_price:
            return values
        return np.exp(np.clip(values, self.target.min() - _REACH, self.target.max() + _REACH))

    @cached_property
    def ols(self) -> np.ndarray:
        return least_squares(self.matrix, self.target)

    @cached_property
    def _floor(self) -> float:
        return float(np.quantile(self.prices, 0.01))

    def first_guess(self, matrix: np.ndarray) -> np.ndarray:
        """The log of the OLS price, which is floored because OLS can predict zero or less."""
        return np.log(np.maximum(self.in_money(matrix @ self.ols), self._floor))

    @cached_property
    def guesses(self) -> np.ndarray:
        return self.first_guess(self.matrix)

    @cached_property
    def scores(self) -> np.ndarray:
        """Each price's z-score."""
        return (self.prices - self.prices.mean()) / (self.prices.std() or 1)

    @cached_property
    def noise(self) -> Noise:
        """Weights move the line and so its errors: the noise is fitted to the weighted line's."""
        noise = fit_noise(self.guesses, self.target - self.matrix @ self.ols)
        for _ in range(_NOISE_ROUNDS):
            line = least_squares(self.matrix, self.target, 1 / noise.variances(self.guesses))
            noise = fit_noise(self.guesses, self.target - self.matrix @ line)
        return noise

    @cached_property
    def inner_folds(self) -> tuple[tuple["TrainingSales", np.ndarray], ...]:
        """Pairs of sales to learn from and a mask of the rest. Two do where sales are plenty."""
        count, coefficients = self.matrix.shape
        folds = fold_numbers(self.groups, 2 if count > 40 * coefficients else 5)
        return tuple((self._take(folds != fold), folds == fold) for fold in np.unique(folds))

    def _take(self, rows: np.ndarray) -> "TrainingSales":
        return replace(
            self, matrix=self.matrix[rows], prices=self.prices[rows], groups=self.groups[rows]
        )
