"""The lab's inputs from categories, and from nearness to districts."""

from typing import Self

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.cluster import kmeans_plusplus
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder

from ....stats.distances import offsets_km

MOST_ONE_HOT = 80
MOST_LANDMARKS = 80
SALES_A_LANDMARK = 100
# Beyond so many reaches nearness is zero, since vanishing numbers slow every product.
FAINTEST = 12


def category_encoder(codes: np.ndarray, method: str) -> TransformerMixin:
    """For one column of codes, not yet fitted."""
    if method == "ordinal":
        return PriceRanks()
    levels, counts = np.unique(codes, return_counts=True)
    most = 1 if method == "common" or len(levels) == 2 else MOST_ONE_HOT
    commonest = np.argsort(-counts, kind="stable")[:most]
    if not len(kept := levels[commonest[counts[commonest] > (most > 1)]]):
        return FunctionTransformer(np.delete, kw_args={"obj": 0, "axis": 1})
    return make_pipeline(
        OneHotEncoder(categories=[np.sort(kept)], handle_unknown="ignore", sparse_output=False),
        # The commonest level first.
        FunctionTransformer(np.take, kw_args={"indices": kept.argsort().argsort(), "axis": 1}),
    )


class PriceRanks(TransformerMixin, BaseEstimator):
    """Each level's place by its mean price, from -1.5 to 1.5. A level never seen takes 0."""

    def fit(self, codes: np.ndarray, log_prices: np.ndarray) -> Self:
        levels = pd.Series(log_prices - log_prices.mean()).groupby(codes[:, 0])
        # Five average sales added to each level keep the rare ones near the middle.
        places = (levels.sum() / (levels.size() + 5)).rank(method="first") - 1
        self.ranks_ = 3 * places / (len(places) - 1) - 1.5
        return self

    def transform(self, codes: np.ndarray) -> np.ndarray:
        return self.ranks_.reindex(codes[:, 0], fill_value=0.0).to_numpy()[:, None]


class Landmarks(TransformerMixin, BaseEstimator):
    """Nearness, from 0 to 1, to points spread over the map as the sales are."""

    def fit(self, points: np.ndarray, y: object = None) -> Self:
        self.origin_ = np.median(points, axis=0)
        count = min(len(points), MOST_LANDMARKS, 3 + len(points) // SALES_A_LANDMARK)
        flat = offsets_km(self.origin_, points[:: 1 + len(points) // 5000])
        self.centres_ = np.unique(kmeans_plusplus(flat, count, random_state=0)[0], axis=0)
        gaps = np.sort(cdist(self.centres_, self.centres_), axis=1)
        self.reaches_ = gaps[:, min(2, len(gaps) - 1)] + 1e-9
        return self

    def transform(self, points: np.ndarray) -> np.ndarray:
        reaches = cdist(offsets_km(self.origin_, points), self.centres_) / self.reaches_
        return np.where(reaches < FAINTEST, np.exp(-reaches), 0)
