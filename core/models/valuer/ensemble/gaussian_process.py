"""A Gaussian process over a home's scores, for the bends and interactions that a line misses."""

import numpy as np

from ....data.columns import Role
from ....features.design import Design, levels_of
from ....stats.gaussian_process import MaternRegression
from ..matrix import FeatureMatrix
from ..settings import Kernel


class GaussianProcess:
    """Each score counts by the root of its effect in the ridge that gave `slopes`.

    Grades enter as one sum, weighted as in the ridge, so that a minor grade can't get a
    downward slope of its own by chance.
    """

    def __init__(
        self,
        encoded: FeatureMatrix,
        slopes: np.ndarray,
        target: np.ndarray,
        noise: float,
        landmarks: int,
    ) -> None:
        roles = [source.column and source.column.role for source in encoded.inputs]
        self._grades, self._slopes = np.array([role is Role.GRADE for role in roles]), slopes
        numbers = self._numbers(encoded.matrix)
        self._centre, spreads = numbers.mean(axis=0), numbers.std(axis=0) + 1e-9
        impacts = np.r_[np.abs(slopes[~self._grades]), 1] * spreads + Kernel.LEAST_IMPACT
        self._scales = np.sqrt(impacts / impacts.sum()) / spreads
        self._shares = {
            at: np.bincount(levels) / len(levels)
            for at, levels in enumerate(levels_of(encoded.design))
            if levels.max() <= Kernel.MOST_LEVELS
            and len(levels) <= 4 * landmarks
            and encoded.design.code_inputs[at] in encoded.inputs
        }
        points = self._points(encoded.design, encoded.matrix)
        self._process = MaternRegression(points, target, noise / encoded.weights, landmarks)

    def _numbers(self, matrix: np.ndarray) -> np.ndarray:
        quality = matrix[:, self._grades] @ self._slopes[self._grades]
        return np.column_stack([matrix[:, ~self._grades], quality])

    def _points(self, design: Design, matrix: np.ndarray) -> np.ndarray:
        levels = levels_of(design)
        blocks = [(self._numbers(matrix) - self._centre) * self._scales]
        for at, shares in self._shares.items():
            table = np.eye(len(shares))
            table[0] = shares
            blocks.append(Kernel.ANOTHER_LEVEL * table[levels[at]])
        return Kernel.REACH * np.column_stack(blocks)

    def predict(self, design: Design, matrix: np.ndarray) -> np.ndarray:
        return self._process.predict(self._points(design, matrix))
