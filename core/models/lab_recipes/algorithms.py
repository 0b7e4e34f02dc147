"""The lab's algorithms, with their settings and the ranges that tuning searches.

Each learns a target scaled to unit variance, so one set of defaults suits every currency.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from lightgbm import LGBMRegressor
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.linear_model import ElasticNet, LinearRegression, Ridge
from sklearn.tree import DecisionTreeRegressor
from xgboost import XGBRegressor

from .estimators import Network, SupportVectors


@dataclass(frozen=True)
class Setting:
    """One argument of an estimator. It is a whole number if its default is."""

    name: str
    label: str
    default: float
    low: float
    high: float


@dataclass(frozen=True)
class Algorithm:
    label: str
    family: str
    build: Callable[..., Any]
    settings: tuple[Setting, ...] = ()
    # Above this many training sales it is too slow to wait for, and is offered a sample.
    most_sales: int | None = None


def _lightgbm(rows: int, **settings: Any) -> LGBMRegressor:
    return LGBMRegressor(
        n_estimators=400,
        min_child_samples=max(2, min(15, rows // 10)),
        subsample=0.8,
        subsample_freq=1,
        n_jobs=1,
        force_col_wise=True,
        random_state=0,
        verbose=-1,
        **settings,
    )


def _any_size(estimator: Callable[..., Any], **fixed: Any) -> Callable[..., Any]:
    return lambda rows, **settings: estimator(**fixed, **settings)


_descent = partial(_any_size, ElasticNet, precompute=True, tol=1e-3, max_iter=20_000)
# Most one-hot cells are zeros. As "missing" they are skipped, and still get a branch of their own.
_xgboost = partial(
    _any_size, XGBRegressor, missing=0, subsample=0.8, max_bin=64, n_jobs=1, random_state=0
)
_penalty = partial(Setting, "alpha", "Penalty")
_rate = partial(Setting, "learning_rate", "Learning rate", low=0.02, high=0.25)
_depth = partial(Setting, "max_depth", "Tree depth")
_leaf = partial(Setting, "min_samples_leaf", "Fewest sales in a leaf", low=1, high=40)
_tree_inputs = partial(Setting, "colsample_bytree", "Share of inputs for a tree", low=0.1, high=1)
_split_inputs = partial(Setting, "max_features", "Share of inputs for a split", low=0.05, high=0.6)

# Quickest first, which is the order in which a leaderboard fills in.
ALGORITHMS = {
    "ridge": Algorithm("Ridge", "linear", _any_size(Ridge), (_penalty(10.0, 0.01, 1000),)),
    "ols": Algorithm("OLS", "linear", _any_size(LinearRegression)),
    "lasso": Algorithm("Lasso", "linear", _descent(l1_ratio=1.0), (_penalty(0.0015, 0.0001, 0.1),)),
    "elastic_net": Algorithm(
        "Elastic net",
        "linear",
        _descent(),
        (_penalty(0.003, 0.0002, 0.2), Setting("l1_ratio", "Share of lasso", 0.4, 0.05, 1)),
    ),
    "decision_tree": Algorithm(
        "Decision tree",
        "deep trees",
        _any_size(DecisionTreeRegressor, random_state=0),
        (_depth(14, 2, 24), _leaf(8)),
    ),
    "svr": Algorithm(
        "SVR",
        "kernel",
        _any_size(SupportVectors),
        (
            Setting("cost", "Cost of a miss", 2.0, 0.2, 30),
            Setting("tolerance", "Miss that is ignored", 0.1, 0.02, 0.4),
            Setting("sharpness", "Kernel sharpness", 1.0, 0.1, 10),
        ),
        most_sales=6_000,
    ),
    "lightgbm": Algorithm(
        "LightGBM",
        "small trees",
        _lightgbm,
        (_rate(0.04), Setting("num_leaves", "Leaves in a tree", 16, 4, 128), _tree_inputs(0.3)),
    ),
    "gradient_boosting": Algorithm(
        "Gradient boosting",
        "small trees",
        _any_size(GradientBoostingRegressor, n_estimators=300, subsample=0.5, random_state=0),
        (_rate(0.05), _depth(4, 2, 7), _split_inputs(0.1)),
        most_sales=15_000,
    ),
    "xgboost_shallow": Algorithm(
        "Shallow XGBoost",
        "small trees",
        _xgboost(n_estimators=400),
        (_rate(0.06), _depth(3, 2, 4), _tree_inputs(0.2)),
    ),
    "xgboost_deep": Algorithm(
        "Deep XGBoost",
        "deep trees",
        _xgboost(n_estimators=200, min_child_weight=5),
        (_rate(0.05), _depth(8, 6, 12), _tree_inputs(0.3)),
    ),
    "random_forest": Algorithm(
        "Random forest",
        "deep trees",
        _any_size(RandomForestRegressor, n_estimators=100, random_state=0),
        (_leaf(2), _split_inputs(0.2)),
        most_sales=15_000,
    ),
    "neural_network": Algorithm(
        "Neural network",
        "network",
        _any_size(Network),
        (
            Setting("width", "Width of the first layer", 96, 24, 256),
            Setting("penalty", "Penalty", 1.0, 0.03, 30),
            Setting("rate", "Learning rate", 0.002, 0.0005, 0.01),
        ),
        most_sales=30_000,
    ),
}
