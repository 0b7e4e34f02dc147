"""Keeping a home's neighbourhood, postcode and coordinates in agreement."""

from typing import Any

import numpy as np
import pandas as pd

from ...data.columns import PLACE_ROLES
from ...data.market import Facts, Market
from ...stats.distances import distances_km

_NEIGHBOURS = 7
# A point further than this from every sale is in none of the market's places.
_REACH_KM = 3.0
# One place implies another where this share of its sales lie in it.
_IMPLIED_SHARE = 0.8


def point_of(market: Market, home: Facts) -> np.ndarray | None:
    point = np.array([home.get(name) for name in market.coordinate_names], dtype=float)
    return point if len(point) and np.isfinite(point).all() else None


def relocated(market: Market, home: Facts, location: Facts) -> dict[str, Any]:
    """The home with these location facts, which overrule any older ones that disagree."""
    result = {**home, **location}
    if None in location.values():
        return result
    places = [column.name for column in market.features if column.role in PLACE_ROLES]
    place = next((name for name in places if name in location), None)
    point = point_of(market, result)
    nearby = _sales_near(market, point, places)
    if place is None:
        near = {name: _first(nearby[name], home.get(name)) for name in places}
        return result if point is None else result | near
    if not nearby[place].eq(location[place]).any():
        result |= dict.fromkeys(market.coordinate_names)
    within = market.sales.loc[market.sales[place] == location[place], places]
    return (
        result | {name: _agreeing(within[name], home.get(name)) for name in places} | {**location}
    )


def _sales_near(market: Market, point: np.ndarray | None, places: list[str]) -> pd.DataFrame:
    """The places of the closest sales, closest first."""
    if point is None or market.coordinates is None:
        return market.sales.iloc[:0][places]
    distances = distances_km(point, market.coordinates)
    close = np.flatnonzero(distances <= _REACH_KM)
    return market.sales[places].iloc[close[np.argsort(distances[close])[:_NEIGHBOURS]]]


def _first(places: pd.Series, current: Any) -> str | None:
    """The current place if any of these sales is in it, else the first one's."""
    return current if places.eq(current).any() else next(map(str, places.dropna()), None)


def _agreeing(places: pd.Series, current: Any) -> str | None:
    """The current place if any of these sales is in it, else the one they imply, if any."""
    shares = places.value_counts(normalize=True)
    if shares.get(current, 0) > 0:
        return current
    return str(shares.index[0]) if shares.max() >= _IMPLIED_SHARE else None
