"""Ridge regression whose coefficients keep the signs that common sense gives them."""

import numpy as np

# Scores in log price are divided by this, to stand on a par with standardised numbers.
UNIT = 0.1
# A slope with a direction is at least this steep, so that rounding and chance can't turn it over.
LEAST_SLOPE = 0.001


def signed_solve(gram: np.ndarray, moments: np.ndarray, directions: np.ndarray) -> np.ndarray:
    """Solves penalised normal equations, keeping each slope with a direction at least slight."""
    free = np.ones(len(moments), dtype=bool)
    while True:
        coefficients = LEAST_SLOPE * directions * ~free
        left = moments - gram @ coefficients
        coefficients[free] = np.linalg.solve(gram[np.ix_(free, free)], left[free])
        wrong = free & (directions != 0) & (coefficients * directions < LEAST_SLOPE)
        if not wrong.any():
            return coefficients
        free &= ~wrong


def signed_ridge(
    matrix: np.ndarray, target: np.ndarray, weights: np.ndarray, directions: np.ndarray
) -> tuple[np.ndarray, float]:
    """Coefficients and intercept for scaled columns; the penalty is the evidence's best."""
    centre, level = weights @ matrix / weights.sum(), weights @ target / weights.sum()
    roots = np.sqrt(weights)
    rows, left = (matrix - centre) * roots[:, None], (target - level) * roots
    gram, moments = rows.T @ rows, rows.T @ left
    penalty = _best_penalty(gram, moments, left @ left, len(target))
    coefficients = signed_solve(gram + penalty * np.eye(len(gram)), moments, directions)
    return coefficients, float(level - centre @ coefficients)


def _best_penalty(gram: np.ndarray, moments: np.ndarray, total: float, count: int) -> float:
    values, vectors = np.linalg.eigh(gram)
    values, penalties = np.maximum(values, 0), np.geomspace(0.1, 1000, 17)[:, None]
    left = total - ((vectors.T @ moments) ** 2 / (values + penalties)).sum(axis=1)
    costs = count * np.log(np.maximum(left, 1e-12)) + np.log1p(values / penalties).sum(axis=1)
    return float(penalties[costs.argmin(), 0])
