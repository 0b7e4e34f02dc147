"""For a home that is known by a few facts, a small model of just those facts."""

from dataclasses import replace

import numpy as np

from ....stats.ridge import signed_ridge
from ..imputing.patterns import MethodCache, by_pattern
from ..matrix import FeatureMatrix
from ..settings import Submodels
from .gaussian_process import GaussianProcess


class PatternSubmodels:
    """Filling in takes each unknown fact at its mean. This learns from how they really vary."""

    def __init__(self, sales: FeatureMatrix) -> None:
        self._sales = sales
        self._model = MethodCache(self._fit, 32)

    def _fit(self, pattern: bytes) -> tuple[np.ndarray, float, GaussianProcess]:
        known, sales = np.frombuffer(pattern, dtype=bool), self._sales
        inputs = tuple(sales.inputs[at] for at in np.flatnonzero(known))
        sales = replace(sales, matrix=sales.matrix[:, known], inputs=inputs)
        slopes = signed_ridge(sales.matrix, sales.target, sales.weights, sales.directions)[0]
        residuals = sales.target - Submodels.HEAD_START * sales.matrix @ slopes
        return (
            slopes,
            residuals.mean(),
            GaussianProcess(
                sales, slopes, residuals - residuals.mean(), Submodels.NOISE, Submodels.LANDMARKS
            ),
        )

    def mixed(self, members: np.ndarray, encoded: FeatureMatrix, inside: np.ndarray) -> np.ndarray:
        """The members, moved toward it. `inside` is the matrix, held within the sales' range."""
        sparse = np.flatnonzero(~encoded.design.is_full)
        for known, rows in by_pattern(~encoded.unknown[sparse]):
            # The local price, added last, counts as unknown: it is made of the filled-in facts.
            rows, known = sparse[rows], np.pad(known, (0, inside.shape[1] - len(known)))
            slopes, level, process = self._model(known.tobytes())
            facts = inside[np.ix_(rows, known)]
            direct = level + Submodels.HEAD_START * facts @ slopes
            direct += process.predict(encoded.design.take(rows), facts)
            shares = Submodels.SHARE * np.minimum(encoded.gaps[rows] / Submodels.WIDE_GAP, 1)
            members[rows] += shares[:, None] * (direct[:, None] - members[rows])
        return members
