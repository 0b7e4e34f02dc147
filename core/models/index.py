"""A market's constant-quality price index, without waiting for the valuer."""

import numpy as np

from ..data.market import Market
from ..features.design import Designer, model_columns
from .hedonic import fit_hedonic
from .trend import MarketIndex

__all__ = ["MarketIndex", "market_index"]


def market_index(market: Market) -> MarketIndex | None:
    """The same index that the valuer uses; None for a market without dates."""
    sales = market.take(market.trainable)
    if sales.dates is None:
        return None
    design = Designer(model_columns(market)).fit_transform(sales.sales)
    return fit_hedonic(design, np.log(sales.prices), sales.groups).index
