"""The rule of thumb that a model must beat: area times the local price per area."""

import numpy as np
import pandas as pd

from ...data.columns import Column, Role
from ...data.market import Market
from ...errors import InputError

FEWEST_LOCAL_SALES = 5


def priced_area(market: Market, fewest: int = 15) -> Column | None:
    """The living area, else the lot area, if enough sales give one."""
    areas = filter(None, map(market.feature, (Role.LIVING_AREA, Role.LOT_AREA)))
    return next((area for area in areas if (market.sales[area.name] > 0).sum() >= fewest), None)


class PricePerArea:
    def __init__(self, market: Market) -> None:
        market = market.take(market.trainable)
        area, sales = priced_area(market) or priced_area(market, 1), market.sales
        if area is None:
            raise InputError("A price per area needs a living area or a lot area.")
        sales = sales[sales[area.name] > 0]
        rates = sales[market.price.name] / sales[area.name]
        self._area, self._usual_area = area.name, sales[area.name].median()
        self._place = market.feature(Role.NEIGHBOURHOOD) or market.feature(Role.POSTCODE)
        self._rate = rates.median()
        if self._place:
            local = rates.groupby(sales[self._place.name].astype(object))
            self._local = local.median()[local.size() >= FEWEST_LOCAL_SALES]

    def predict(self, homes: pd.DataFrame) -> np.ndarray:
        areas, rates = homes[self._area], self._rate
        if self._place:
            rates = homes[self._place.name].astype(object).map(self._local).fillna(self._rate)
        return (areas.where(areas > 0, self._usual_area) * rates).to_numpy(float)
