"""How much work each part of the valuer gets, by effort and by the market's size."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..errors import InputError

EFFORTS = {"quick": 1, "thorough": 4}
SMALL = 4000


@dataclass(frozen=True)
class Plan:
    # The blend learns from no more sales than this. All of them serve as neighbours.
    blend_sales: int
    neighbours: int
    landmarks: int
    lightgbm_rounds: int
    lightgbm: dict[str, Any]
    xgboost_rounds: int
    xgboost: dict[str, Any]


def plan_for(effort: str, sales: int, *, is_final: bool = False) -> Plan:
    """A small market has time to grow more trees, more slowly, in the fit that prices homes."""
    if effort not in EFFORTS:
        raise InputError(f'The effort must be "quick" or "thorough", not "{effort}".')
    more = EFFORTS[effort]
    slower = more * (3 if is_final and sales < SMALL else 1)
    return Plan(
        blend_sales=400_000 * more,
        neighbours=32 if more == 1 else 48,
        landmarks=sales if sales <= 1500 * more**0.5 else round(600 * more**0.7),
        lightgbm_rounds=200 * slower,
        lightgbm={
            "objective": "huber",
            "alpha": 0.3,
            "learning_rate": 0.06 / slower**0.8,
            "num_leaves": int(np.clip(np.sqrt(sales) / 3, 3, 127)),
            "min_data_in_leaf": int(np.clip(sales // 20, 3, 10)),
            "feature_fraction": 0.3,
            "extra_trees": sales < SMALL,
        },
        xgboost_rounds=100 * slower,
        xgboost={
            "eta": 0.08 / slower**0.8,
            "max_depth": int(np.clip(np.log2(sales) / 1.3 - 4, 2, 8)),
            "colsample_bynode": 0.3,
            "subsample": 0.8,
            "min_child_weight": 5,
        },
    )
