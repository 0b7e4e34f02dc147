"""Fitting the members of the blend, each from the same head start, and asking them."""

from dataclasses import replace
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator

from ....stats.ridge import signed_ridge
from ..index.hedonic import robust_weights
from ..matrix import FeatureMatrix
from ..settings import SAMPLE, SMALL, Blending, Plan
from .members import MEMBERS, Task
from .submodels import PatternSubmodels


class Blend(BaseEstimator):
    def __init__(self, plan: Plan) -> None:
        self.plan = plan

    def fit(self, encoded: FeatureMatrix, y: object = None) -> Self:
        encoded = encoded.sample(Blending.MOST_SALES * self.plan.work)
        matrix, target = encoded.matrix, encoded.target
        self.lowest_, self.highest_ = matrix.min(axis=0), matrix.max(axis=0)
        self.middle_ = target.mean()
        self.slopes_, self.level_ = signed_ridge(
            matrix, target, encoded.weights, encoded.directions
        )
        inputs = self._inputs(matrix)[0]
        self.variance_model_ = VarianceModel(inputs, target - inputs[:, -1])
        weights = self.variance_model_.weights(inputs, target - inputs[:, -1])
        encoded = replace(encoded, weights=weights)
        self.slopes_, self.level_ = signed_ridge(matrix, target, weights, encoded.directions)
        inputs, start = self._inputs(matrix)
        task = Task(encoded, inputs, self.slopes_, target - start, self.plan)
        self.members_ = [member.fit(task) for member in MEMBERS]
        self.submodels_ = PatternSubmodels(encoded) if len(target) < SMALL else None
        return self

    def _inputs(self, matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The scores, held within those of the sales, then the ridge's estimate; and the start."""
        inside = np.clip(matrix, self.lowest_, self.highest_)
        linear = inside @ self.slopes_ + self.level_
        start = self.middle_ + Blending.HEAD_START * (linear - self.middle_)
        return np.column_stack([inside, linear]), start

    def members(self, encoded: FeatureMatrix) -> np.ndarray:
        """Each member's log price at the last sale's date, one column a member."""
        inputs, start = self._inputs(encoded.matrix)
        inside = inputs[:, :-1]
        members = np.column_stack(
            [start + m.predict(encoded.design, inputs) for m in self.members_]
        )
        if self.submodels_ is not None:
            members = self.submodels_.mixed(members, encoded, inside)
        # Past the sales, only the ridge can say how price goes on with size. Nothing can on a map.
        carries = np.array([not source.is_place for source in encoded.inputs])
        return members + ((encoded.matrix - inside) @ (self.slopes_ * carries))[:, None]

    def difficulty(self, encoded: FeatureMatrix, members: np.ndarray) -> np.ndarray:
        return self.variance_model_.signs(self._inputs(encoded.matrix)[0], members)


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
