"""Signs of how hard a home is to price, which set the width of its range."""

import numpy as np

from ....stats.ridge import signed_ridge
from ..index.hedonic import robust_weights
from ..settings import SAMPLE


class VarianceModel:
    """Learns which inputs go with large misses of the ridge. Their last column is its estimate."""

    def __init__(self, inputs: np.ndarray, residuals: np.ndarray) -> None:
        step = 1 + len(residuals) // SAMPLE
        inputs, residuals = inputs[::step], np.abs(residuals[::step])
        self._means, self._spreads = inputs.mean(axis=0), inputs.std(axis=0) + 1e-9
        shapes, sizes = self._shapes(inputs), np.log(residuals + np.median(residuals) + 1e-6)
        self._slopes, self._level = signed_ridge(shapes, sizes, np.ones(len(sizes)), np.zeros(1))

    def _shapes(self, inputs: np.ndarray) -> np.ndarray:
        scaled = np.clip((inputs - self._means) / self._spreads, -4, 4) / 4
        return np.column_stack([scaled, np.abs(scaled)])

    def expected(self, inputs: np.ndarray) -> np.ndarray:
        """The log of the miss to expect, give or take a constant."""
        return self._shapes(inputs) @ self._slopes + self._level

    def weights(self, inputs: np.ndarray, residuals: np.ndarray) -> np.ndarray:
        """For training: less for kinds of home whose prices are noisy, and for wild misses."""
        scales = np.exp(self.expected(inputs))
        scales /= np.median(scales)
        weights = robust_weights(residuals / scales) / scales**2
        return weights / weights.mean()

    def signs(self, inputs: np.ndarray, members: np.ndarray) -> np.ndarray:
        """The miss expected, the members' disagreement, the price tier and how extreme it is."""
        tier = np.clip((inputs[:, -1] - self._means[-1]) / self._spreads[-1], -3, 3)
        return np.column_stack(
            [self.expected(inputs), np.log(members.std(axis=1) + 0.01), tier, np.abs(tier)]
        )
