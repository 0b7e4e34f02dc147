"""How far columns repeat one another."""

import numpy as np

# Above this VIF, a regression can't tell a column's effect from the others'.
HIGH_INFLATION = 10
_EXACT = 1e-10


def variance_inflation(matrix: np.ndarray) -> np.ndarray:
    """Each column's VIF: 1 / (1 − R²) of its regression on the others and an intercept.

    `matrix` has no intercept column and no blanks. A column that is constant, or that others
    add up to exactly, gets infinity.
    """
    varies = np.ptp(matrix, axis=0) > 0
    factors = np.full(matrix.shape[1], np.inf)
    if varies.any():
        correlations = np.atleast_2d(np.corrcoef(matrix[:, varies], rowvar=False))
        sizes, directions = np.linalg.eigh(correlations)
        real = sizes > _EXACT
        shares = np.square(directions)
        repeated = shares[:, ~real].sum(axis=1) > _EXACT
        factors[varies] = np.where(repeated, np.inf, shares[:, real] @ (1 / sizes[real]))
    return factors
