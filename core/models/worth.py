"""What a home's own facts are worth wherever it stands: the yardstick for its neighbours."""

import numpy as np

from .kernel import KernelModel
from .ridge import signed_ridge
from .scores import Scores

TRAITS = 12
REACH, NOISE, LANDMARKS = 0.6, 0.7, 300
_MOST_SALES = 50_000


class Worth:
    """A ridge on the scores at `own`, with a gentle bend. `target` leaves out the place's part."""

    def __init__(self, scores: Scores, own: np.ndarray, target: np.ndarray) -> None:
        step = 1 + len(target) // _MOST_SALES
        matrix, weights = scores.matrix[::step], scores.weights[::step]
        facts, target = np.nan_to_num(matrix[:, own]), target[::step] - target.mean()
        self._own = own
        self._slopes, self._level = signed_ridge(facts, target, weights, scores.directions[own])
        spreads = facts.std(axis=0) + 1e-12
        impacts = np.abs(self._slopes) * spreads
        chosen = np.argsort(-impacts)[:TRAITS]
        shares = impacts[chosen] / (impacts[chosen].sum() + 1e-12)
        self._traits, self._scales = own[chosen], REACH * np.sqrt(shares) / spreads[chosen]
        left = target - facts @ self._slopes - self._level
        self._bend = KernelModel(self.traits(matrix), left, NOISE / weights, LANDMARKS)

    def traits(self, matrix: np.ndarray) -> np.ndarray:
        """The facts that matter most, scaled by how much."""
        return np.nan_to_num(matrix[:, self._traits]) * self._scales

    def of(self, matrix: np.ndarray) -> np.ndarray:
        """In log price, about 0 for a middling home."""
        line = np.nan_to_num(matrix[:, self._own]) @ self._slopes + self._level
        return line + self._bend.predict(self.traits(matrix))
