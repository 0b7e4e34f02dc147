"""Rules for dropping columns, judged on the training sales alone."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_selection import f_classif, f_regression

from ....data.columns import Column
from ...lab_recipes.preparation import Preparation
from .imputing import is_nominal

MOST_EMPTY = 0.8
MOST_LEVELS = 20
MOST_CORRELATION = 0.8
SIGNIFICANCE = 0.05


def kept_columns(
    columns: Sequence[Column],
    filled: np.ndarray,
    empty_shares: np.ndarray,
    log_prices: np.ndarray,
    choices: Preparation,
) -> np.ndarray:
    """A mask of the columns that vary and that no chosen rule drops."""
    nominal = np.array([is_nominal(column) for column in columns], dtype=bool)
    kept = np.ptp(filled, axis=0) > 0
    if choices.drop_empty:
        kept &= empty_shares <= MOST_EMPTY
    if choices.drop_many_levels:
        kept[nominal] &= np.array([len(np.unique(v)) for v in filled.T[nominal]]) <= MOST_LEVELS
    if choices.drop_no_effect:
        with np.errstate(invalid="ignore", divide="ignore"):
            for at in np.flatnonzero(kept):
                kept[at] = _chance(filled[:, at], nominal[at], log_prices) < SIGNIFICANCE
    if choices.drop_collinear and (numbers := kept & ~nominal).any():
        kept[numbers] = _not_repeated(filled[:, numbers], log_prices)
    return kept


def _chance(values: np.ndarray, nominal: bool, log_prices: np.ndarray) -> float:
    """The p-value of an F test: across a category's levels, or along a number."""
    if not nominal:
        return float(f_regression(values[:, None], log_prices)[1][0])
    return float(f_classif(log_prices[:, None], values)[1][0])


def _not_repeated(numbers: np.ndarray, log_prices: np.ndarray) -> np.ndarray:
    with np.errstate(invalid="ignore", divide="ignore"):
        ties = np.abs(np.corrcoef(numbers.T, log_prices))
    kept = np.zeros(numbers.shape[1], dtype=bool)
    for at in np.argsort(-ties[-1, :-1], kind="stable"):
        kept[at] = not (ties[at, :-1][kept] > MOST_CORRELATION).any()
    return kept
