"""The members of the blend: a ridge, a Gaussian process, LightGBM and XGBoost."""

from dataclasses import replace
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator

from .boosters import train_lightgbm, train_xgboost
from .direct import Direct
from .effort import SMALL, Plan
from .hardness import Hardness
from .ridge import signed_ridge
from .scores import Scores
from .smooth import Smooth

# The members' weights before any evidence, in the order above.
PRIOR = np.array([0.05, 0.45, 0.25, 0.25])
# The other members start from this share of the ridge. Trees that may only rise with size and
# grade could never take back a slope that is too steep, so they are left some of it to learn.
HEAD_START = 0.35
# The Gaussian process's noise, as a share of its signal.
NOISE = 0.1


class Blend(BaseEstimator):
    def __init__(self, plan: Plan) -> None:
        self.plan = plan

    def fit(self, scores: Scores, y: object = None) -> Self:
        scores = scores.sample(self.plan.blend_sales)
        matrix, target, plan = scores.matrix, scores.target, self.plan
        self.lowest_, self.highest_ = matrix.min(axis=0), matrix.max(axis=0)
        self.middle_ = target.mean()
        self.slopes_, self.level_ = signed_ridge(matrix, target, scores.weights, scores.directions)
        inputs = self._inputs(matrix)[0]
        self.hardness_ = Hardness(inputs, target - inputs[:, -1])
        weights = self.hardness_.weights(inputs, target - inputs[:, -1])
        scores = replace(scores, weights=weights)
        self.slopes_, self.level_ = signed_ridge(matrix, target, weights, scores.directions)
        inputs, start = self._inputs(matrix)
        left, directions = target - start, np.r_[scores.directions, 1]
        self.smooth_ = Smooth(scores, self.slopes_, left, NOISE, plan.landmarks)
        self.direct_ = Direct(scores) if len(target) < SMALL else None
        self.boosters_ = (
            train_lightgbm(inputs, left, weights, directions, plan.lightgbm_rounds, plan.lightgbm),
            train_xgboost(inputs, left, weights, directions, plan.xgboost_rounds, plan.xgboost),
        )
        return self

    def _inputs(self, matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The scores, held within those of the sales, then the ridge's estimate; and the start."""
        inside = np.clip(matrix, self.lowest_, self.highest_)
        linear = inside @ self.slopes_ + self.level_
        start = self.middle_ + HEAD_START * (linear - self.middle_)
        return np.column_stack([inside, linear]), start

    def members(self, scores: Scores) -> np.ndarray:
        """Each member's log price at the last sale's date, one column a member."""
        inputs, start = self._inputs(scores.matrix)
        inside, linear = inputs[:, :-1], inputs[:, -1]
        bends = [self.smooth_.predict(scores.design, inside), *(b(inputs) for b in self.boosters_)]
        members = np.column_stack([linear, *(start + bend for bend in bends)])
        if self.direct_ is not None:
            members = self.direct_.mixed(members, scores, inside)
        # Past the sales, only the ridge can say how price goes on with size. Nothing can on a map.
        carries = np.array([not source.is_place for source in scores.inputs])
        return members + ((scores.matrix - inside) @ (self.slopes_ * carries))[:, None]

    def hardness(self, scores: Scores, members: np.ndarray) -> np.ndarray:
        return self.hardness_.signs(self._inputs(scores.matrix)[0], members)
