"""A second opinion of a home that is known by a few facts, from a model of just those facts."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from .patterns import by_pattern
from .ridge import signed_ridge
from .scores import Scores
from .smooth import Smooth

# The second opinion's weight, where unknown facts leave at least this much variance open.
SHARE, WIDE_GAP = 0.5, 0.05**2
HEAD_START, NOISE, LANDMARKS = 0.5, 0.3, 250


class Direct:
    """Filling in takes each unknown fact at its mean. This learns from how they really vary."""

    def __init__(self, sales: Scores) -> None:
        self._sales = sales
        self._model = lru_cache(maxsize=32)(self._fit)

    def _fit(self, pattern: bytes) -> tuple[np.ndarray, float, Smooth]:
        known, sales = np.frombuffer(pattern, dtype=bool), self._sales
        inputs = tuple(sales.inputs[at] for at in np.flatnonzero(known))
        sales = replace(sales, matrix=sales.matrix[:, known], inputs=inputs)
        slopes = signed_ridge(sales.matrix, sales.target, sales.weights, sales.directions)[0]
        left = sales.target - HEAD_START * sales.matrix @ slopes
        return slopes, left.mean(), Smooth(sales, slopes, left - left.mean(), NOISE, LANDMARKS)

    def mixed(self, members: np.ndarray, scores: Scores, inside: np.ndarray) -> np.ndarray:
        """The members, moved toward it. `inside` is the matrix, held within the sales' range."""
        sparse = np.flatnonzero(~scores.design.is_full)
        for known, rows in by_pattern(~scores.unknown[sparse]):
            # The local price, added last, counts as unknown: it is made of the filled-in facts.
            rows, known = sparse[rows], np.pad(known, (0, inside.shape[1] - len(known)))
            slopes, level, smooth = self._model(known.tobytes())
            facts = inside[np.ix_(rows, known)]
            direct = level + HEAD_START * facts @ slopes
            direct += smooth.predict(scores.design.take(rows), facts)
            shares = SHARE * np.minimum(scores.gaps[rows] / WIDE_GAP, 1)
            members[rows] += shares[:, None] * (direct[:, None] - members[rows])
        return members
