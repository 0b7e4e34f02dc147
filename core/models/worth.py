"""What a home's own facts are worth wherever it stands: the yardstick for its neighbours."""

import numpy as np

from .kernel import KernelModel
from .ridge import signed_ridge

TRAITS = 12
REACH, NOISE, LANDMARKS = 0.6, 0.7, 300
_MOST_SALES = 50_000


class Worth:
    """A ridge with a gentle bend. `target` is the log price less the place's part."""

    def __init__(
        self, facts: np.ndarray, target: np.ndarray, weights: np.ndarray, directions: np.ndarray
    ) -> None:
        step = 1 + len(target) // _MOST_SALES
        facts, target, weights = np.nan_to_num(facts[::step]), target[::step], weights[::step]
        target = target - target.mean()
        self._slopes, self._level = signed_ridge(facts, target, weights, directions)
        impacts = np.abs(self._slopes) * facts.std(axis=0)
        self._traits = np.argsort(-impacts)[:TRAITS]
        shares = impacts[self._traits] / (impacts[self._traits].sum() + 1e-12)
        self._scales = REACH * np.sqrt(shares) / (facts.std(axis=0)[self._traits] + 1e-12)
        left = target - facts @ self._slopes - self._level
        traits = facts[:, self._traits] * self._scales
        self._bend = KernelModel(traits, left, NOISE / weights, LANDMARKS)

    def of(self, facts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The facts that matter most, scaled by how much, and the worth in log price."""
        facts = np.nan_to_num(facts)
        traits = facts[:, self._traits] * self._scales
        return traits, facts @ self._slopes + self._level + self._bend.predict(traits)
