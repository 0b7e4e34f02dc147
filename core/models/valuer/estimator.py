"""The valuer as a scikit-learn regressor."""

import warnings
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from ...data.homes.reading import unpriced_notices
from ...data.reading import read_sales
from .model import fit

# No table of facts is likely to have this header.
_PRICE = "Price to learn"


class HomeValuer(RegressorMixin, BaseEstimator):
    """Takes homes as they come, with text, dates and blanks, and their prices.

    It reads and screens them as `read_sales` does, whose options `reading` holds, such as
    `{"date_order": "dmy"}`. A home that `Valuer.value` would not price gets NaN, and a warning.
    Once fitted, `valuer_` has the reasons, the flags and the market.
    """

    def __init__(self, effort: str = "quick", reading: dict[str, Any] | None = None) -> None:
        self.effort, self.reading = effort, reading

    def fit(self, X: Any, y: Any) -> Self:
        homes, prices = _table(X), column_or_1d(y, warn=True)
        check_consistent_length(homes, prices)
        market = read_sales(homes.assign(**{_PRICE: prices}), price=_PRICE, **self.reading or {})
        self.valuer_ = fit(market, self.effort)
        self.feature_names_in_, self.n_features_in_ = homes.columns.to_numpy(object), homes.shape[1]
        return self

    def predict(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return self._figures(X, min(0.9, self.valuer_.highest_level))[:, 0]

    def predict_interval(self, X: Any, level: float = 0.9) -> np.ndarray:
        """A row for each home: the low and the high end of its range."""
        check_is_fitted(self)
        return self._figures(X, level)[:, 1:]

    def _figures(self, X: Any, level: float) -> np.ndarray:
        priced = self.valuer_.value(_table(X), level)
        for notice in unpriced_notices(priced["flags"].where(priced["estimate"].isna(), "")):
            warnings.warn(notice, stacklevel=3)
        return priced[["estimate", "low", "high"]].to_numpy(float)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.categorical = True
        tags.target_tags.positive_only = True
        return tags


def _table(homes: Any) -> pd.DataFrame:
    """An array's columns get scikit-learn's names, x0 and so on."""
    return pd.DataFrame(homes).rename(columns=lambda n: n if isinstance(n, str) else f"x{n}")
