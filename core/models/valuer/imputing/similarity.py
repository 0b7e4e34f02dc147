"""One notion of how alike two homes are, for comparables and for filling in unknown facts.

A distance is roughly the root of the summed squares of the price adjustments between two homes,
in log price, with a charge for being far apart and for the time between.
"""

import numpy as np
from scipy.spatial import KDTree

from ....features.design import Design, levels_of
from ....stats.ridge import UNIT, signed_ridge
from ..matrix import FeatureMatrix, looked_up
from ..settings import Likeness
from .patterns import MethodCache, by_pattern

_CELLS_A_CHUNK = 2_000_000


class Similarity:
    def __init__(self, encoded: FeatureMatrix) -> None:
        design, effects = encoded.design, encoded.effects
        self._effects = effects
        self._numbers = [at for at, source in enumerate(design.number_inputs) if source.column]
        self._levels = levels_of(design).T
        self._counts = [np.bincount(levels) for levels in self._levels.T]
        facts = np.column_stack(
            [encoded.matrix[:, self._numbers], looked_up(self._effects, design)]
        )
        inputs = [design.number_inputs[at] for at in self._numbers] + list(design.code_inputs)
        directions = np.array([source.direction for source in inputs])
        slopes = np.abs(signed_ridge(facts, encoded.target, encoded.weights, directions)[0])
        least = [
            Likeness.LEAST_WEIGHTS.get(i.column.role, Likeness.LEAST_WEIGHT)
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
        places = np.outer(
            [1, Likeness.WITH_COORDINATES],
            [i.is_place * Likeness.ANOTHER_PLACE for i in design.code_inputs],
        )
        self._mismatch = np.maximum(impacts[len(self._numbers) :] / 2, places)
        self._per_km = (
            0.0 if design.points is None else Likeness.NEARBY / _local_reach(design.points)
        )
        space = self._space(design, facts)
        # A sale with no location or date counts as rather far from every home.
        self._sales = np.where(np.isnan(space), np.nanmax(space, axis=0) + Likeness.NEARBY, space)
        self._order = np.r_[np.arange(len(impacts), space.shape[1]), np.argsort(-impacts)]
        self._leading = space.shape[1] - len(impacts) + Likeness.TREE_FACTS
        self._tree = MethodCache(self._build, 8)

    def sales_at_level(self, design: Design, category: int) -> np.ndarray:
        """How many sales share each home's level of one category."""
        return self._counts[category][levels_of(design)[category]]

    def _space(self, design: Design, facts: np.ndarray) -> np.ndarray:
        blocks = [facts * self._weights]
        if design.points is not None:
            blocks.append(design.points * self._per_km)
        blocks.append(
            np.nan_to_num(design.years, nan=np.nanmax(design.years, initial=0)) * Likeness.A_YEAR
        )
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
        known, slack = (
            np.isfinite(homes[:, self._order]),
            Likeness.SLACK * (size > Likeness.MANY_SALES),
        )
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
    reach = tree.query(
        points[:: max(1, len(points) // 500)], [min(Likeness.LOCAL_SALES, len(points))]
    )[0]
    return max(float(np.median(reach)), Likeness.LEAST_KM)
