"""Which facts depend on which, found from the sales themselves."""

from dataclasses import dataclass
from itertools import permutations

import numpy as np
import pandas as pd

from ...data.columns import Column, Role
from ...data.market import Market

_AREA_ROLES = (Role.LIVING_AREA, Role.AREA, Role.LOT_AREA)
_SIZE_ROLES = (*_AREA_ROLES, Role.QUANTITY, Role.BEDROOMS)
_MOST_SALES = 2000
_FEWEST_FOR_A_LINK = 20
# The share of sales in which a rule must hold: real files have slips.
_NEARLY_ALL = 0.95
_CLOSE_CORRELATION = 0.8
_ROOMS_CORRELATION = 0.6


@dataclass(frozen=True)
class Links:
    # Each area that is the sum of others, like living area of its floors.
    sums: dict[str, tuple[str, ...]]
    # How far the second fact moves for each unit of the first, like garage area for each space.
    slopes: dict[tuple[str, str], float]


def find_links(market: Market) -> Links:
    sizes = [column for column in market.features if column.role in _SIZE_ROLES]
    sales = market.sales.iloc[:: len(market) // _MOST_SALES + 1]
    areas = sales[[column.name for column in sizes if column.role in _AREA_ROLES]]
    sums = {total: parts for total in areas if (parts := _parts_of(total, areas))}
    addends = {part for parts in sums.values() for part in parts}
    values = {column: sales[column.name].to_numpy(float) for column in sizes}
    slopes = {
        (leader.name, follower.name): slope
        for leader, follower in permutations(sizes, 2)
        if leader.part_of == follower.part_of
        and addends.isdisjoint({leader.name, follower.name})
        and (slope := _slope(leader, follower, values[leader], values[follower]))
    }
    return Links(sums, slopes)


def _parts_of(total: str, areas: pd.DataFrame) -> tuple[str, ...]:
    others = areas.drop(columns=total).fillna(0)[areas[total] > 0]
    whole = areas[total][others.index].to_numpy(float)
    if len(whole) < _FEWEST_FOR_A_LINK:
        return ()
    others = others.loc[:, (others.le(whole, axis=0).mean() >= _NEARLY_ALL) & others.any()]
    weights = np.linalg.lstsq(others.to_numpy(float), whole)[0]
    parts = others.loc[:, weights > 0.7]
    adds_up = np.isclose(parts.sum(axis=1), whole, rtol=0.01).mean() >= _NEARLY_ALL
    return tuple(parts) if adds_up else ()


def _slope(leader: Column, follower: Column, leads: np.ndarray, follows: np.ndarray) -> float:
    """0 where the two are not tied. A bedroom is one more room; a room needn't be a bedroom."""
    both = (leads > 0) & (follows > 0)
    leads, follows = leads[both], follows[both]
    if follower.role is Role.BEDROOMS or len(leads) < _FEWEST_FOR_A_LINK:
        return 0.0
    if not (np.ptp(leads) and np.ptp(follows)):
        return 0.0
    correlation = np.corrcoef(leads, follows)[0, 1]
    if leader.role is Role.BEDROOMS:
        holds_them = np.mean((leads <= follows) & (follows <= 2 * leads + 6)) >= _NEARLY_ALL
        counts_rooms = follower.role is Role.QUANTITY and holds_them
        return float(counts_rooms and correlation > _ROOMS_CORRELATION)
    if correlation < _CLOSE_CORRELATION:
        return 0.0
    return float(correlation * follows.std() / leads.std())
