"""Regressions by their normal equations, quick enough to refit for every fold and strength.

The first column of each matrix is the intercept and the others are of about unit size.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

# Leaves at zero the coefficient of a level that no sale has, and changes nothing else.
_RIDGE = 1e-12
_MOST_STEPS = 60


def _gram(matrix: np.ndarray, weights: np.ndarray) -> np.ndarray:
    rooted = matrix * np.sqrt(weights)[:, None]
    gram = rooted.T @ rooted
    slopes = np.arange(1, len(gram))
    gram[slopes, slopes] += _RIDGE * gram[0, 0]
    return gram


def least_squares(
    matrix: np.ndarray, target: np.ndarray, weights: np.ndarray | None = None
) -> np.ndarray:
    weights = np.ones(len(target)) if weights is None else weights
    return np.linalg.solve(_gram(matrix, weights), (weights * target) @ matrix)


@dataclass(frozen=True, eq=False)
class Line:
    """A fit whose weights are inverse variances, which is what gives it analytic intervals."""

    coefficients: np.ndarray
    covariance: np.ndarray
    variance: float
    freedom: int

    def half_widths(
        self, matrix: np.ndarray, weights: np.ndarray, levels: tuple[float, ...]
    ) -> np.ndarray:
        """Of the prediction intervals of new rows that have these weights: a row for each level."""
        doubt = np.sum(matrix @ self.covariance * matrix, axis=1)
        multiples = special.stdtrit(self.freedom, (1 + np.array(levels)) / 2)
        return np.outer(multiples, np.sqrt(self.variance / weights + np.maximum(doubt, 0)))


def fit_line(matrix: np.ndarray, target: np.ndarray, weights: np.ndarray) -> Line:
    inverse = np.linalg.inv(_gram(matrix, weights))
    coefficients = inverse @ ((weights * target) @ matrix)
    freedom = len(target) - matrix.shape[1]
    variance = float(weights @ np.square(target - matrix @ coefficients) / freedom)
    return Line(coefficients, variance * inverse, variance, freedom)


def gamma_loss(values: np.ndarray, log_means: np.ndarray) -> float:
    """The Gamma's negative log-likelihood, up to constants."""
    with np.errstate(over="ignore"):
        return float(np.sum(values * np.exp(-log_means) + log_means))


def gamma_regression(matrix: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The coefficients of a Gamma GLM with a log link, by Newton's method with halved steps."""
    coefficients = least_squares(matrix, np.log(values))
    coefficients[0] += np.log(np.mean(values * np.exp(-matrix @ coefficients)))
    for _ in range(_MOST_STEPS):
        fitted = matrix @ coefficients
        ratios = values * np.exp(-fitted)
        step = np.linalg.solve(_gram(matrix, ratios), (ratios - 1) @ matrix)
        move, loss = matrix @ step, gamma_loss(values, fitted)
        size = np.abs(move).max()
        share = 1.0
        while share * size > 0.1 and gamma_loss(values, fitted + share * move) > loss:
            share /= 2
        coefficients += share * step
        if size < 1e-5:
            break
    return coefficients
