"""How much work each part of the valuer gets, by effort and by the market's size."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..errors import InputError

EFFORTS = ("quick", "thorough")


@dataclass(frozen=True)
class Plan:
    # Unseen errors enough to calibrate on. A large market stops at the fold that gives them.
    errors: int
    # The blend learns from no more sales than this. All of them serve as neighbours.
    blend_sales: int
    neighbours: int
    landmarks: int
    lightgbm_rounds: int
    lightgbm: dict[str, Any]
    xgboost_rounds: int
    xgboost: dict[str, Any]


def plan_for(effort: str, sales: int) -> Plan:
    if effort not in EFFORTS:
        raise InputError(f'The effort must be "quick" or "thorough", not "{effort}".')
    more = 4 if effort == "thorough" else 1
    small = sales < 4000
    return Plan(
        errors=6000 * more,
        blend_sales=400_000 * more,
        neighbours=32 if more == 1 else 48,
        landmarks=(1500 if sales <= 1500 else 600) * more,
        lightgbm_rounds=200 * more,
        lightgbm={
            "objective": "huber",
            "alpha": 0.3,
            "learning_rate": 0.06 / more**0.8,
            "num_leaves": int(np.clip(np.sqrt(sales) / 3, 3, 127)),
            "min_data_in_leaf": int(np.clip(sales // 20, 3, 10)),
            "feature_fraction": 0.3,
            "extra_trees": small,
        },
        xgboost_rounds=100 * more,
        xgboost={
            "eta": 0.08 / more**0.8,
            "max_depth": int(np.clip(np.log2(sales) / 1.3 - 4, 2, 8)),
            "colsample_bynode": 0.3,
            "subsample": 0.8,
            "min_child_weight": 5,
        },
    )
