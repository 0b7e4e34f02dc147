"""Ridge regression on numbers and on categories of any size, by conjugate gradients."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

STEPS = 20


class AdditiveModel:
    """Each fit starts from the one before."""

    def __init__(self, matrix: np.ndarray, factors: Sequence[np.ndarray]) -> None:
        self._matrix = matrix
        self._sizes = np.array([factor.max() + 1 for factor in factors], dtype=int)
        starts = self._sizes.cumsum() - self._sizes
        self._cells = np.array(factors, dtype=np.int32).reshape(-1, len(matrix))
        self._cells += starts[:, None].astype(np.int32)
        rows = np.arange(len(matrix) + 1) * len(factors)
        entries = (np.ones(self._cells.size), self._cells.T.ravel(), rows)
        self._members = sparse.csr_array(entries, shape=(len(matrix), self._sizes.sum()))
        self._solution = np.zeros(matrix.shape[1] + self._sizes.sum())

    def fit(
        self, target: np.ndarray, weights: np.ndarray, penalties: np.ndarray, shrinkages: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The numbers' slopes, and what each factor adds to each sale, one row a factor."""
        matrix, members, numbers = self._matrix, self._members, self._matrix.shape[1]
        across = members.T
        penalties = np.r_[penalties, np.repeat(shrinkages, self._sizes)]
        inverse = np.linalg.inv(matrix.T * weights @ matrix + np.diag(penalties[:numbers]))
        totals = across @ weights + penalties[numbers:]

        def moments(values: np.ndarray) -> np.ndarray:
            return np.concatenate([(weights * values) @ matrix, across @ (weights * values)])

        def normal(x: np.ndarray) -> np.ndarray:
            return moments(matrix @ x[:numbers] + members @ x[numbers:]) + penalties * x

        def separately(x: np.ndarray) -> np.ndarray:
            return np.concatenate([inverse @ x[:numbers], x[numbers:] / totals])

        shape = (len(penalties), len(penalties))
        system, guess = (LinearOperator(shape, f, dtype=float) for f in (normal, separately))
        self._solution = cg(
            system, moments(target), self._solution, rtol=1e-7, maxiter=STEPS, M=guess
        )[0]
        return self._solution[:numbers], self._solution[numbers:][self._cells]
