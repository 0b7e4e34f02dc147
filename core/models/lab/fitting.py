"""Fitting one lab model on a market's sales."""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
import pandas as pd
from sklearn.utils.validation import has_fit_parameter

from ...data.market import Market
from ...jobs import Progress, unwatched
from ...stats.splits import FEWEST_SALES
from ..lab_recipes import BASELINE, LABELS, VALUER, Single
from ..lab_recipes.algorithms import ALGORITHMS
from ..valuer.model import fit
from .baseline import PricePerArea, priced_area
from .preprocessing.pipeline import Preprocessor, prepare
from .preprocessing.selection import PreparedSales

# No estimate strays further than this factor beyond the prices that were learnt from.
REACH = 3


class Model(Protocol):
    def predict(self, homes: pd.DataFrame) -> np.ndarray:
        """A price for each row of a table like `market.sales`."""


class FittedAlgorithm:
    """An algorithm fitted to prepared sales."""

    def __init__(self, recipe: Single, training: PreparedSales) -> None:
        algorithm, prices = ALGORITHMS[recipe.key], training.prices
        self._logged = recipe.preparation.log_price
        self._bounds = prices.min() / REACH, prices.max() * REACH
        target = np.log(prices) if self._logged else prices
        self._centre, self._spread = target.mean(), target.std() or 1.0
        settings: dict[str, Any] = {each.name: each.default for each in algorithm.settings}
        self.estimator = algorithm.build(len(prices), **settings | dict(recipe.settings))
        extra = {"groups": training.groups} if has_fit_parameter(self.estimator, "groups") else {}
        self.estimator.fit(training.inputs, (target - self._centre) / self._spread, **extra)

    def prices(self, inputs: np.ndarray) -> np.ndarray:
        target = self._centre + self._spread * self.estimator.predict(inputs).astype(float)
        if self._logged:
            return np.exp(np.clip(target, *np.log(self._bounds)))
        return np.clip(target, *self._bounds)


@dataclass(frozen=True)
class Fitted:
    pipeline: Preprocessor
    regression: FittedAlgorithm

    def predict(self, homes: pd.DataFrame) -> np.ndarray:
        return self.regression.prices(self.pipeline.transform(homes))


def fit_single(recipe: Single, market: Market, progress: Progress = unwatched) -> Model:
    if recipe.key == VALUER:
        return fit(market, progress=progress)
    if recipe.key == BASELINE:
        return PricePerArea(market)
    pipeline, training = prepare(market.sampled(recipe.sample), recipe.preparation)
    return Fitted(pipeline, FittedAlgorithm(recipe, training))


def losses_of(model: Model) -> np.ndarray | None:
    """A network's training and validation loss by epoch; None for any other model."""
    return (
        getattr(model.regression.estimator, "losses_", None) if isinstance(model, Fitted) else None
    )


def models_for(market: Market) -> list[str]:
    """The keys of the models that this market allows."""
    allowed = {BASELINE: priced_area(market), VALUER: market.trainable_homes >= FEWEST_SALES}
    return [key for key in LABELS if allowed.get(key, True)]


def sample_for(key: str, sales: int) -> int | None:
    """The sample that a model too slow for so many training sales is offered; else None."""
    most = ALGORITHMS[key].most_sales if key in ALGORITHMS else None
    return most if most and sales > most else None
