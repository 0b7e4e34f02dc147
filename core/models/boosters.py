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
    return xgboost.train(common | settings, sales, rounds).inplace_predict
