"""A Gaussian process for the smooth bends and interactions that a straight line misses."""

import numpy as np
from scipy import linalg

_CHUNK = 2048


def _kernel(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Matérn 3/2."""
    apart = a @ (-2 * b.T)
    apart += np.einsum("ij,ij->i", a, a)[:, None]
    apart += np.einsum("ij,ij->i", b, b)
    np.sqrt(np.maximum(apart, 0, out=apart), out=apart)
    fading = np.exp(-apart)
    apart += 1
    apart *= fading
    return apart


class MaternRegression:
    """Exact up to `landmarks` sales, and through that many of them beyond (Nyström)."""

    def __init__(
        self, points: np.ndarray, target: np.ndarray, noises: np.ndarray, landmarks: int
    ) -> None:
        if len(points) <= landmarks:
            self._landmarks = points
            gram = _kernel(points, points)
            gram[np.diag_indices_from(gram)] += noises
            moments = target
        else:
            self._landmarks = points[np.random.RandomState(0).permutation(len(points))[:landmarks]]
            gram, moments = _kernel(self._landmarks, self._landmarks), np.zeros(landmarks)
            gram[np.diag_indices_from(gram)] += 1e-4
            for start in range(0, len(points), _CHUNK):
                rows = slice(start, start + _CHUNK)
                roots = noises[rows] ** -0.5
                block = _kernel(points[rows], self._landmarks) * roots[:, None]
                gram += block.T @ block
                moments += (target[rows] * roots) @ block
        root = linalg.cho_factor(gram.T, overwrite_a=True, check_finite=False)
        self._loads = linalg.cho_solve(root, moments, check_finite=False)

    def predict(self, points: np.ndarray) -> np.ndarray:
        parts = np.array_split(points, 1 + len(points) // _CHUNK)
        return np.concatenate([_kernel(part, self._landmarks) @ self._loads for part in parts])
