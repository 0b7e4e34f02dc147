"""Blocks of model inputs: scaled numbers, encoded categories and nearness to districts."""

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.cluster import kmeans_plusplus

from .lab_imputing import mode

MOST_ONE_HOT = 80
MOST_LANDMARKS = 80
SALES_A_LANDMARK = 100
# Beyond so many reaches nearness is zero, since vanishing numbers slow every product.
FAINTEST = 12
# Scaled numbers are held within this, so that one wild cell can't swamp a fit.
WILDEST = 8
# The interquartile range of a standard normal variable, which makes the two scalings comparable.
NORMAL_IQR = 1.349


class Scaler:
    def __init__(self, numbers: np.ndarray, method: str) -> None:
        self.centres, spreads = numbers.mean(axis=0), numbers.std(axis=0)
        if method == "robust" and numbers.size:
            lower, self.centres, upper = np.quantile(numbers, [0.25, 0.5, 0.75], axis=0)
            spreads = np.where(upper > lower, (upper - lower) / NORMAL_IQR, spreads)
        self.spreads = np.where(spreads > 1e-9, spreads, 1.0)

    def transform(self, numbers: np.ndarray) -> np.ndarray:
        return np.clip((numbers - self.centres) / self.spreads, -WILDEST, WILDEST)


class Indicators:
    """A yes or no for each of the levels given."""

    def __init__(self, levels: np.ndarray) -> None:
        self.levels = levels

    def transform(self, codes: np.ndarray) -> np.ndarray:
        return codes[:, None] == self.levels


class Ranks:
    """Each level's place by its mean price, from -1.5 to 1.5. A level never seen takes 0."""

    def __init__(self, codes: np.ndarray, log_prices: np.ndarray) -> None:
        self.levels, level_of_sale, counts = np.unique(
            codes, return_inverse=True, return_counts=True
        )
        # Five average sales added to each level keep the rare ones near the middle.
        means = np.bincount(level_of_sale, log_prices - log_prices.mean()) / (counts + 5)
        self.ranks = np.linspace(-1.5, 1.5, len(means))[means.argsort().argsort()]

    def transform(self, codes: np.ndarray) -> np.ndarray:
        at = np.searchsorted(self.levels, codes).clip(max=len(self.levels) - 1)
        return np.where(self.levels[at] == codes, self.ranks[at], 0.0)[:, None]


def category_encoder(codes: np.ndarray, log_prices: np.ndarray, method: str) -> Indicators | Ranks:
    if method == "ordinal":
        return Ranks(codes, log_prices)
    levels, counts = np.unique(codes, return_counts=True)
    if method == "common" or len(levels) == 2:
        return Indicators(np.array([mode(codes)]))
    commonest = np.argsort(-counts, kind="stable")[:MOST_ONE_HOT]
    return Indicators(levels[commonest[counts[commonest] > 1]])


class Landmarks:
    """Nearness, from 0 to 1, to points spread over the map as the sales are."""

    def __init__(self, points: np.ndarray) -> None:
        self.flattening = np.array([1.0, np.cos(np.radians(np.median(points[:, 0])))])
        count = min(len(points), MOST_LANDMARKS, 3 + len(points) // SALES_A_LANDMARK)
        flat = points[:: 1 + len(points) // 5000] * self.flattening
        self.centres = np.unique(kmeans_plusplus(flat, count, random_state=0)[0], axis=0)
        gaps = np.sort(cdist(self.centres, self.centres), axis=1)
        self.reaches = gaps[:, min(2, len(gaps) - 1)] + 1e-9

    def transform(self, points: np.ndarray) -> np.ndarray:
        reaches = cdist(points * self.flattening, self.centres) / self.reaches
        return np.where(reaches < FAINTEST, np.exp(-reaches), 0)
