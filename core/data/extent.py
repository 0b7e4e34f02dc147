"""How far a market's sales reach, in place and in size, and why a home beyond them has no price."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ..formats import number
from ..stats.distances import EARTH_RADIUS_KM, KM_A_MILE, on_globe
from .columns import Role
from .schema.kinds import is_no_home, type_columns

if TYPE_CHECKING:
    from .market import Market

# A home is priced up to this far from the nearest sale, or in a thinly sold region up to so many
# times the distance at which all but 1% of the sold spots have a neighbour.
LEAST_REACH_KM, _SPACINGS = 25.0, 10
# A home is priced up to this many times the largest living area sold, or as far below the least.
_SIZES = 3
MISPLACED = "The coordinates lie far from its postcode, so they are not used"
_SLIPS = {
    "The longitude may have the wrong sign": lambda north, east: (north, -east),
    "The latitude may have the wrong sign": lambda north, east: (-north, east),
    "Both coordinates may have the wrong sign": lambda north, east: (-north, -east),
    "Latitude and longitude may be swapped": lambda north, east: (east, north),
}


class Extent:
    def __init__(self, market: "Market") -> None:
        from scipy.spatial import KDTree

        self._area = market.feature(Role.LIVING_AREA)
        if self._area:
            self._sizes = market.sales[self._area.name].agg(["min", "max"]).tolist()
        self._names, self._in_miles = list(market.coordinate_names), market.in_miles
        postcode = market.find(Role.POSTCODE)
        self._postcodes = postcode and market.sales[postcode.name].dropna().drop_duplicates()
        self._types = {c.name: set(market.levels[c.name]) for c in type_columns(market.columns)}
        self.reach_km = LEAST_REACH_KM
        if market.coordinates is not None:
            # One spot for each square kilometre or so that has a sale.
            cells = pd.DataFrame(market.coordinates.round(2)).dropna().drop_duplicates()
            self._spots = KDTree(on_globe(cells.to_numpy()))
            if len(cells) > 1:
                gaps = self._spots.query(self._spots.data, [2])[0]
                spacing = np.quantile(gaps, 0.99, method="lower")
                self.reach_km = max(LEAST_REACH_KM, _SPACINGS * float(spacing))

    def screen(self, homes: pd.DataFrame) -> tuple[pd.DataFrame, np.ndarray, np.ndarray]:
        """The homes as they are to be priced; which lost their coordinates; each one's refusal.

        Geocoders fail, so a far point is passed over where the postcode is one of the sales' own.
        The refusal is "" for a home that can be priced.
        """
        refusals, misplaced = self._odd_sizes(homes), np.zeros(len(homes), dtype=bool)
        for name, sold in self._types.items():
            for kind in set(homes[name].dropna().unique().tolist()) - sold:
                if is_no_home(kind):
                    reason = (
                        f'No estimate: "{kind}" is not a home, and only homes were learned from'
                    )
                    refusals[(homes[name] == kind).to_numpy()] = reason
        if not self._names:
            return homes, misplaced, refusals
        points = np.column_stack([homes[name].to_numpy(float) for name in self._names])
        distances = self._distances(points)
        if not (far := distances > self.reach_km).any():
            return homes, misplaced, refusals
        slips = self._slips(points[far])
        if self._postcodes is not None:
            misplaced[far] = homes[self._postcodes.name][far].isin(self._postcodes) & (slips == "")
        scale, unit = (KM_A_MILE, "miles") if self._in_miles else (1, "km")
        reasons = [
            f"No estimate: the nearest sale is {number(distance / scale, 2)} {unit} away. "
            + (slip or "Check the coordinates, or use sales from there")
            for distance, slip in zip(distances[far], slips, strict=True)
        ]
        refusals[far] = np.where(misplaced[far], refusals[far], reasons)
        unplaced = {name: homes[name].mask(misplaced) for name in self._names}
        return homes.assign(**unplaced), misplaced, refusals

    def _odd_sizes(self, homes: pd.DataFrame) -> np.ndarray:
        reasons = np.full(len(homes), "", dtype=object)
        if self._area:
            sizes, (least, most) = homes[self._area.name].to_numpy(float), self._sizes
            rows = (sizes > _SIZES * most) | (sizes < least / _SIZES)
            sold = f"{number(least, None)} to {number(most, None)} {self._area.unit}".strip()
            reasons[rows] = [
                f"No estimate: {self._area.label} is {number(size, None)}, and the sales run from "
                f"{sold}. Check its digits and its unit"
                for size in sizes[rows]
            ]
        return reasons

    def _distances(self, points: np.ndarray) -> np.ndarray:
        """To the nearest sale, over the ground; 0 where the location is unknown."""
        known, chords = np.isfinite(points).all(axis=1), np.zeros(len(points))
        chords[known] = self._spots.query(on_globe(points[known]))[0]
        return 2 * EARTH_RADIUS_KM * np.arcsin(np.minimum(chords / (2 * EARTH_RADIUS_KM), 1))

    def _slips(self, points: np.ndarray) -> np.ndarray:
        """For each far point, the slip that would explain it, or ""."""
        mended = (np.column_stack(slip(*points.T)) for slip in _SLIPS.values())
        return np.select([self._distances(at) <= self.reach_km for at in mended], list(_SLIPS), "")
