"""The blend's smooth member: a Gaussian process over all of a home's scores."""

import numpy as np

from ..data.columns import Role
from .hedonic import levels_of
from .kernel import KernelModel
from .scores import Scores

REACH, NOISE = 0.7, 0.1
# How far apart another level of a category puts two homes, and the most levels that get this.
ANOTHER_LEVEL, MOST_LEVELS = 0.22, 60


class Smooth:
    """Each score counts by the root of its effect in the ridge.

    Grades enter as one sum, weighted as in the ridge, so that a minor grade can't get a
    downward slope of its own by chance.
    """

    def __init__(
        self, scores: Scores, slopes: np.ndarray, target: np.ndarray, landmarks: int
    ) -> None:
        self._grades = np.array(
            [bool(i.column and i.column.role is Role.GRADE) for i in scores.inputs], dtype=bool
        )
        self._slopes = slopes
        numbers = self._numbers(scores.matrix)
        self._centre, spreads = numbers.mean(axis=0), numbers.std(axis=0) + 1e-9
        impacts = np.r_[np.abs(slopes[~self._grades]), 1] * spreads + 0.002
        self._scales = np.sqrt(impacts / impacts.sum()) / spreads
        self._shares = {
            at: np.bincount(levels) / len(levels)
            for at, levels in enumerate(levels_of(scores.design))
            if levels.max() <= MOST_LEVELS and len(levels) <= 4 * landmarks
        }
        points = self._points(scores, scores.matrix)
        self._process = KernelModel(points, target, NOISE / scores.weights, landmarks)

    def _numbers(self, matrix: np.ndarray) -> np.ndarray:
        quality = matrix[:, self._grades] @ self._slopes[self._grades]
        return np.column_stack([matrix[:, ~self._grades], quality])

    def _points(self, scores: Scores, matrix: np.ndarray) -> np.ndarray:
        blocks, levels = (
            [(self._numbers(matrix) - self._centre) * self._scales],
            levels_of(scores.design),
        )
        for at, shares in self._shares.items():
            table = np.eye(len(shares))
            table[0] = shares
            blocks.append(ANOTHER_LEVEL * table[levels[at]])
        return REACH * np.column_stack(blocks)

    def predict(self, scores: Scores, matrix: np.ndarray) -> np.ndarray:
        return self._process.predict(self._points(scores, matrix))
