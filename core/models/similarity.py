"""One notion of how alike two homes are, for comparables and for filling in unknown facts.

A distance is roughly the root of the summed squares of the price adjustments between two homes,
in log price, with a charge for being far apart and for the time between.
"""

from functools import lru_cache

import numpy as np
from scipy.spatial import KDTree

from ..data.columns import Role
from ..features.design import Design
from .hedonic import levels_of
from .patterns import by_pattern
from .ridge import UNIT, signed_ridge
from .scores import Scores, looked_up

# What people look at in a comparable counts this much at least, even where prices ignore it.
LEAST_WEIGHTS = {
    Role.LIVING_AREA: 0.08,
    Role.YEAR_BUILT: 0.04,
    Role.BEDROOMS: 0.015,
    Role.BATHS: 0.015,
    Role.LOT_AREA: 0.02,
}
A_YEAR = 0.04
ANOTHER_PLACE = 0.08
# The charge for the distance within which a typical home has `LOCAL_SALES` sales around it.
NEARBY, LOCAL_SALES = 0.08, 40
# The tree searches on the weightiest facts alone; its candidates are then ranked on all.
TREE_FACTS = 7
# Among many sales, the tree may skip a branch that could be only this much nearer. That halves
# the search, and changes under 1% of the five nearest.
_SLACK, _MANY_SALES = 0.5, 50_000
_CELLS_A_CHUNK = 2_000_000


class Similarity:
    def __init__(self, scores: Scores) -> None:
        design, effects = scores.design, scores.effects
        self._effects = effects
        self._numbers = [at for at, source in enumerate(design.number_inputs) if source.column]
        self._levels = levels_of(design).T
        self._counts = [np.bincount(levels) for levels in self._levels.T]
        facts = np.column_stack([scores.matrix[:, self._numbers], looked_up(self._effects, design)])
        inputs = [design.number_inputs[at] for at in self._numbers] + list(design.code_inputs)
        directions = np.array([source.direction for source in inputs])
        slopes = np.abs(signed_ridge(facts, scores.target, scores.weights, directions)[0])
        least = [
            LEAST_WEIGHTS.get(i.column.role, 0.003)
            for i in inputs[: len(self._numbers)]
            if i.column
        ]
        self._weights = np.maximum(slopes, least + [UNIT / 2] * len(effects))
        impacts = self._weights * facts.std(axis=0)
        self.importance = {
            source.column.name: float(impact)
            for source, impact in zip(inputs, impacts, strict=True)
            if source.column
        }
        # The charge for another level of each category: without coordinates, and with them.
        places = np.outer([1, 0.3], [i.is_place * ANOTHER_PLACE for i in design.code_inputs])
        self._mismatch = np.maximum(impacts[len(self._numbers) :] / 2, places)
        self._per_km = 0.0 if design.points is None else NEARBY / _local_reach(design.points)
        space = self._space(design, facts)
        # A sale with no location or date counts as rather far from every home.
        self._sales = np.where(np.isnan(space), np.nanmax(space, axis=0) + NEARBY, space)
        self._order = np.r_[np.arange(len(impacts), space.shape[1]), np.argsort(-impacts)]
        self._leading = space.shape[1] - len(impacts) + TREE_FACTS
        self._tree = lru_cache(maxsize=8)(self._build)

    def sales_at_level(self, design: Design, category: int) -> np.ndarray:
        """How many sales share each home's level of one category."""
        return self._counts[category][levels_of(design)[category]]

    def _space(self, design: Design, facts: np.ndarray) -> np.ndarray:
        blocks = [facts * self._weights]
        if design.points is not None:
            blocks.append(design.points * self._per_km)
        blocks.append(np.nan_to_num(design.years, nan=np.nanmax(design.years, initial=0)) * A_YEAR)
        return np.column_stack(blocks)

    def _build(self, axes: tuple[int, ...], among: bytes) -> tuple[KDTree, np.ndarray]:
        allowed = np.unpackbits(np.frombuffer(among, np.uint8), count=len(self._sales))
        rows = np.flatnonzero(allowed) if among else np.arange(len(self._sales))
        # Among equally near sales, the order of the file, which may be by price, must not choose.
        rows = np.random.RandomState(0).permutation(rows)
        return KDTree(self._sales[rows[:, None], axes], balanced_tree=False), rows

    def nearest(
        self, design: Design, count: int, among: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """The most similar training sales and their distances, by the facts that are known."""
        levels = levels_of(design).T
        scored = np.where(levels > 0, looked_up(self._effects, design), np.nan)
        homes = self._space(design, np.column_stack([design.numbers[:, self._numbers], scored]))
        size = len(self._sales) if among is None else int(among.sum())
        count, wanted = min(count, size), min(2 * count + 30, size)
        found, distances = np.empty((len(homes), count), int), np.empty((len(homes), count))
        if not count:
            return found, distances
        key = b"" if among is None else np.packbits(among).tobytes()
        located = (
            np.zeros(len(homes)) if design.points is None else np.isfinite(design.points[:, 0])
        )
        charges = self._mismatch[located.astype(int)] ** 2
        known, slack = np.isfinite(homes[:, self._order]), _SLACK * (size > _MANY_SALES)
        for leading, rows in by_pattern(known & (known.cumsum(axis=1) <= self._leading)):
            axes = self._order[leading]
            tree, positions = self._tree(tuple(axes), key)
            for part in np.array_split(
                rows, 1 + len(rows) * wanted * homes.shape[1] // _CELLS_A_CHUNK
            ):
                points = homes[np.ix_(part, axes)]
                near = positions[tree.query(points, range(1, wanted + 1), slack)[1]]
                gaps = np.nan_to_num(self._sales[near] - homes[part, None])
                differs = (self._levels[near] != levels[part, None]) & (levels[part, None] > 0)
                charged = np.einsum("ijk,ik->ij", differs, charges[part])
                apart = np.sqrt(np.einsum("ijk,ijk->ij", gaps, gaps) + charged)
                best = np.argsort(apart.round(12), axis=1, kind="stable")[:, :count]
                found[part] = np.take_along_axis(near, best, 1)
                distances[part] = np.take_along_axis(apart, best, 1)
        return found, distances


def _local_reach(points: np.ndarray) -> float:
    points = points[np.isfinite(points[:, 0])]
    tree = KDTree(points, balanced_tree=False)
    reach = tree.query(points[:: max(1, len(points) // 500)], [min(LOCAL_SALES, len(points))])[0]
    return max(float(np.median(reach)), 0.3)
