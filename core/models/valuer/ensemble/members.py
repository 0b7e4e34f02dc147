"""The members of the blend. To add one, write its class here and give it a row in `MEMBERS`.

Boosters run on one thread each. Folds run side by side instead, which is as fast, repeats exactly,
and does not stall when something else is using a core.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import lightgbm
import numpy as np
import xgboost

from ....features.design import Design
from ..matrix import FeatureMatrix
from ..settings import SMALL, Blending, Plan
from .gaussian_process import GaussianProcess

_BINS = 63


@dataclass(frozen=True)
class Task:
    """What every member learns from."""

    sales: FeatureMatrix
    # The sales' matrix and, last, the ridge's estimate; and the ridge's slopes.
    inputs: np.ndarray
    slopes: np.ndarray
    # What the head start leaves of each log price.
    residuals: np.ndarray
    plan: Plan

    @property
    def directions(self) -> list[int]:
        """For each input: 1 where more must not lower the price, -1 where it must not raise it."""
        return [*self.sales.directions.tolist(), 1]


class Predictor(Protocol):
    def predict(self, design: Design, inputs: np.ndarray) -> np.ndarray:
        """Each home's residual, from inputs like those of the `Task`."""


class RidgeMember:
    """The rest of the ridge that gives the head start."""

    def __init__(self, task: Task) -> None:
        self._middle = task.sales.target.mean()

    def predict(self, design: Design, inputs: np.ndarray) -> np.ndarray:
        return (1 - Blending.HEAD_START) * (inputs[:, -1] - self._middle)


class ProcessMember:
    def __init__(self, task: Task) -> None:
        sales, work = task.plan.sales, task.plan.work
        # Exact for a small market, and through a sample of landmark sales for a large one.
        landmarks = sales if sales <= 1500 * work**0.5 else round(600 * work**0.7)
        self._process = GaussianProcess(task.sales, task.slopes, task.residuals, 0.1, landmarks)

    def predict(self, design: Design, inputs: np.ndarray) -> np.ndarray:
        return self._process.predict(design, inputs[:, :-1])


class LightGBMMember:
    def __init__(self, task: Task) -> None:
        sales, patience = task.plan.sales, task.plan.patience
        settings = {
            "objective": "huber",
            "alpha": 0.3,
            "learning_rate": 0.06 / patience**0.8,
            "num_leaves": int(np.clip(np.sqrt(sales) / 3, 3, 127)),
            "min_data_in_leaf": int(np.clip(sales // 20, 3, 10)),
            "feature_fraction": 0.3,
            "extra_trees": sales < SMALL,
            "monotone_constraints": task.directions,
            "max_bin": _BINS,
            "force_col_wise": True,
            "num_threads": 1,
            "verbose": -1,
        }
        data = lightgbm.Dataset(task.inputs, task.residuals, weight=task.sales.weights)
        self._booster = lightgbm.train(settings, data, 200 * patience)

    def predict(self, design: Design, inputs: np.ndarray) -> np.ndarray:
        return np.asarray(self._booster.predict(inputs, num_threads=1))


class XGBoostMember:
    def __init__(self, task: Task) -> None:
        settings = {
            "eta": 0.08 / task.plan.patience**0.8,
            "max_depth": int(np.clip(np.log2(task.plan.sales) / 1.3 - 4, 2, 8)),
            "colsample_bynode": 0.3,
            "subsample": 0.8,
            "min_child_weight": 5,
            "monotone_constraints": tuple(task.directions),
            "max_bin": _BINS,
            "nthread": 1,
        }
        data = xgboost.QuantileDMatrix(
            task.inputs, task.residuals, weight=task.sales.weights, nthread=1, max_bin=_BINS
        )
        self._booster = xgboost.train(settings, data, 100 * task.plan.patience)
        # It splits at a value, not midway: a filled-in 1.9 bathrooms would count as 1. So an input
        # with few values is first moved to the nearest.
        values = map(np.unique, task.inputs[:: 1 + len(task.inputs) // 5000].T)
        self._steps = {at: (v, (v[1:] + v[:-1]) / 2) for at, v in enumerate(values) if len(v) <= 30}

    def predict(self, design: Design, inputs: np.ndarray) -> np.ndarray:
        inputs = inputs.copy()
        for at, (levels, middles) in self._steps.items():
            inputs[:, at] = levels[middles.searchsorted(inputs[:, at])]
        return self._booster.inplace_predict(inputs)


class Member(NamedTuple):
    name: str
    # Its weight before any evidence, in proportion to the others'.
    prior: float
    fit: Callable[[Task], Predictor]


MEMBERS = [
    Member("Ridge", 0.05, RidgeMember),
    Member("Gaussian process", 0.45, ProcessMember),
    Member("LightGBM", 0.25, LightGBMMember),
    Member("XGBoost", 0.25, XGBoostMember),
]
