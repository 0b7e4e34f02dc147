"""Regressions by their normal equations, quick enough to refit for every fold and strength.

But for `robust_fit`, each matrix has the intercept first, then columns of about unit size.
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
class LinearFit:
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


def fit_line(matrix: np.ndarray, target: np.ndarray, weights: np.ndarray) -> LinearFit:
    inverse = np.linalg.inv(_gram(matrix, weights))
    coefficients = inverse @ ((weights * target) @ matrix)
    freedom = len(target) - matrix.shape[1]
    variance = float(weights @ np.square(target - matrix @ coefficients) / freedom)
    return LinearFit(coefficients, variance * inverse, variance, freedom)


@dataclass(frozen=True, eq=False)
class RobustFit:
    """Least squares on columns of any scale, some of which may spell out others."""

    coefficients: np.ndarray
    # HC3, which allows for prices that scatter unevenly.
    covariance: np.ndarray
    # Turns a contrast into the part that collinearity leaves undetermined.
    undetermined: np.ndarray
    scales: np.ndarray
    freedom: int

    def contrast(
        self, columns: slice, weights: np.ndarray, level: float
    ) -> tuple[float, float, float] | None:
        """A weighted sum of coefficients, and its interval. None if any would fit as well."""
        scaled = weights / self.scales[columns]
        if np.abs(self.undetermined[:, columns] @ scaled).max() > 1e-5 * np.abs(scaled).max():
            return None
        size = float(weights @ self.coefficients[columns])
        error = np.sqrt(max(weights @ self.covariance[columns, columns] @ weights, 0))
        margin = float(error * special.stdtrit(self.freedom, (1 + level) / 2))
        return size, size - margin, size + margin


def robust_fit(matrix: np.ndarray, target: np.ndarray) -> RobustFit:
    scales = np.maximum(np.linalg.norm(matrix, axis=0), 1e-12)
    scaled = matrix / scales
    gram = scaled.T @ scaled
    inverse = np.linalg.pinv(gram, rcond=1e-8, hermitian=True)
    pulls = scaled @ inverse
    leverages = np.einsum("ij,ij->i", pulls, scaled)
    pulls /= scales
    coefficients = target @ pulls
    errors = target - matrix @ coefficients
    # A sale that the fit passes through shows no error of its own, so it is given the usual one.
    errors = np.where(leverages > 0.99, errors.std(), errors / np.maximum(1 - leverages, 0.01))
    pulls *= errors[:, None]
    freedom = max(len(target) - round(leverages.sum()), 1)
    undetermined = np.eye(len(gram)) - inverse @ gram
    return RobustFit(coefficients, pulls.T @ pulls, undetermined, scales, freedom)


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
