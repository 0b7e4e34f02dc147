"""LightGBM and XGBoost, kept to the directions that common sense gives.

Each runs on one thread. Folds run side by side instead, which is as fast, repeats exactly, and
does not stall when something else is using a core.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import lightgbm
import numpy as np
import xgboost

FEW_VALUES = 30

Predictor = Callable[[np.ndarray], Any]


def train_lightgbm(
    matrix: np.ndarray,
    target: np.ndarray,
    weights: np.ndarray,
    directions: np.ndarray,
    rounds: int,
    settings: dict[str, Any],
) -> Predictor:
    common = {
        "monotone_constraints": directions.tolist(),
        "max_bin": 63,
        "force_col_wise": True,
        "num_threads": 1,
        "verbose": -1,
    }
    sales = lightgbm.Dataset(matrix, target, weight=weights)
    return partial(lightgbm.train(common | settings, sales, rounds).predict, num_threads=1)


def train_xgboost(
    matrix: np.ndarray,
    target: np.ndarray,
    weights: np.ndarray,
    directions: np.ndarray,
    rounds: int,
    settings: dict[str, Any],
) -> Predictor:
    common = {"monotone_constraints": tuple(directions.tolist()), "max_bin": 63, "nthread": 1}
    sales = xgboost.QuantileDMatrix(matrix, target, weight=weights, nthread=1, max_bin=63)
    booster = xgboost.train(common | settings, sales, rounds)
    # XGBoost splits at a value, not midway: a filled-in 1.9 bathrooms would count as 1.
    values = {
        at: np.unique(column) for at, column in enumerate(matrix[:: 1 + len(matrix) // 5000].T)
    }
    steps = {at: (v, (v[1:] + v[:-1]) / 2) for at, v in values.items() if len(v) <= FEW_VALUES}

    def predict(homes: np.ndarray) -> np.ndarray:
        homes = homes.copy()
        for at, (levels, middles) in steps.items():
            homes[:, at] = levels[middles.searchsorted(homes[:, at])]
        return booster.inplace_predict(homes)

    return predict
