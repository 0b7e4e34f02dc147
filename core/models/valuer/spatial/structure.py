"""What a home's own facts are worth wherever it stands: the yardstick for its neighbours."""

import numpy as np

from ....stats.gaussian_process import MaternRegression
from ....stats.ridge import signed_ridge
from ..matrix import FeatureMatrix
from ..settings import Structure


class StructuralValue:
    """A ridge on the scores at `own`, with a gentle bend. `target` leaves out the place's part."""

    def __init__(self, encoded: FeatureMatrix, own: np.ndarray, target: np.ndarray) -> None:
        step = 1 + len(target) // Structure.MOST_SALES
        matrix, weights = encoded.matrix[::step], encoded.weights[::step]
        facts, target = np.nan_to_num(matrix[:, own]), target[::step] - target.mean()
        self._own = own
        self._slopes, self._level = signed_ridge(facts, target, weights, encoded.directions[own])
        spreads = facts.std(axis=0) + 1e-12
        impacts = np.abs(self._slopes) * spreads
        chosen = np.argsort(-impacts)[: Structure.TRAITS]
        shares = impacts[chosen] / (impacts[chosen].sum() + 1e-12)
        self._traits, self._scales = (
            own[chosen],
            Structure.REACH * np.sqrt(shares) / spreads[chosen],
        )
        residuals = target - facts @ self._slopes - self._level
        self._bend = MaternRegression(
            self.traits(matrix), residuals, Structure.NOISE / weights, Structure.LANDMARKS
        )

    def traits(self, matrix: np.ndarray) -> np.ndarray:
        """The facts that matter most, scaled by how much."""
        return np.nan_to_num(matrix[:, self._traits]) * self._scales

    def of(self, matrix: np.ndarray) -> np.ndarray:
        """In log price, about 0 for a middling home."""
        line = np.nan_to_num(matrix[:, self._own]) @ self._slopes + self._level
        return line + self._bend.predict(self.traits(matrix))
