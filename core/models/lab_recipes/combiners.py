"""Ways to turn several models' log estimates, one a column, into one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from scipy.optimize import nnls
from sklearn.linear_model import LinearRegression
from xgboost import XGBRegressor

from .estimators import SupportVectors


class Combiner(Protocol):
    def predict(self, estimates: np.ndarray) -> np.ndarray: ...


@dataclass(frozen=True, eq=False)
class Weights:
    shares: np.ndarray

    @classmethod
    def of(cls, weights: Sequence[float] | np.ndarray) -> "Weights":
        return cls(np.asarray(weights) / np.sum(weights))

    def predict(self, estimates: np.ndarray) -> np.ndarray:
        return estimates @ self.shares


def fit_weights(estimates: np.ndarray, log_prices: np.ndarray) -> Weights:
    """The weights, none negative and summing to one, with the least squared error."""
    errors = (estimates - log_prices[:, None]) / np.sqrt(len(log_prices))
    # With a row that asks for a sum of one, the solution is a multiple of the constrained one.
    system = np.vstack([errors, np.ones(errors.shape[1])])
    return Weights.of(nnls(system, np.r_[np.zeros(len(errors)), 1.0])[0])


@dataclass(frozen=True, eq=False)
class CorrectedMean:
    """A meta-model that learns what the members' average leaves, from how they disagree.

    Learning the price itself, trees and kernels would flatten out among the costliest homes.
    """

    model: Any
    centre: float
    spread: float

    def predict(self, estimates: np.ndarray) -> np.ndarray:
        return estimates.mean(axis=1) + self.spread * self.model.predict(self.inputs(estimates))

    def inputs(self, estimates: np.ndarray) -> np.ndarray:
        average = estimates.mean(axis=1, keepdims=True)
        return np.hstack([(average - self.centre) / 10, estimates - average]) / self.spread


def _corrected_by(model: Any, estimates: np.ndarray, log_prices: np.ndarray) -> CorrectedMean:
    errors = log_prices - estimates.mean(axis=1)
    correction = CorrectedMean(model, float(log_prices.mean()), float(errors.std()) or 1.0)
    model.fit(correction.inputs(estimates), errors / correction.spread)
    return correction


def _linear(estimates: np.ndarray, log_prices: np.ndarray) -> Combiner:
    return LinearRegression(positive=True).fit(estimates, log_prices)


def _svr(estimates: np.ndarray, log_prices: np.ndarray) -> Combiner:
    # Its time grows with the square of the rows, and a few thousand settle so small a model.
    rows = slice(None, None, 1 + len(log_prices) // 5000)
    model = SupportVectors(cost=0.2, tolerance=0.3, sharpness=0.2)
    return _corrected_by(model, estimates[rows], log_prices[rows])


def _xgboost(estimates: np.ndarray, log_prices: np.ndarray) -> Combiner:
    model = XGBRegressor(
        n_estimators=60, learning_rate=0.03, max_depth=2, min_child_weight=30, n_jobs=1
    )
    return _corrected_by(model, estimates, log_prices)


@dataclass(frozen=True)
class Method:
    label: str
    # None: the weights are given, and nothing is learnt.
    fit: Callable[[np.ndarray, np.ndarray], Combiner] | None = None
    is_stack: bool = False


METHODS = {
    "average": Method("Average"),
    "fitted": Method("Fitted blend", fit_weights),
    "by_hand": Method("Blend by hand"),
    "linear": Method("Linear stack", _linear, is_stack=True),
    "svr": Method("SVR stack", _svr, is_stack=True),
    "xgboost": Method("XGBoost stack", _xgboost, is_stack=True),
}
