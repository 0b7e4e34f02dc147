"""What the nearest other sales say about a location."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from ....features.design import Design, levels_of
from ....stats.ridge import UNIT
from ....stats.robust import robust_sd
from ..settings import LEAST_NOISE, Spatial
from .kriging import Kriging, separations

_TURNS = np.radians([0, 30, 60, 90, 120, 150])
_CHUNK = 128
_FAR = 1e6
# The columns of `Neighbours.describe`.
NAMES = (
    "kriged premium",
    "kriged variance",
    *(f"premium {ring}" for ring in Spatial.RINGS),
    *(f"price {ring}" for ring in Spatial.RINGS),
    "scatter",
    "nearest",
    "reach",
    *(f"axis {turn}" for turn in range(len(_TURNS))),
)


@dataclass(frozen=True)
class Sites:
    """Homes on a map: where, when, what they are like and what that is worth anywhere."""

    points: np.ndarray
    years: np.ndarray
    traits: np.ndarray
    worth: np.ndarray

    def __getitem__(self, rows: np.ndarray) -> "Sites":
        return Sites(self.points[rows], self.years[rows], self.traits[rows], self.worth[rows])

    @property
    def spots(self) -> np.ndarray:
        return np.column_stack(
            [self.points, Spatial.LIKENESS_KM * self.worth, Spatial.YEAR_KM * self.years]
        )

    @property
    def spaces(self) -> tuple[np.ndarray, ...]:
        return self.points, self.traits, self.years[..., None]


class Atlas:
    """Where homes stand: at their coordinates or, in a market with none, on a made-up map.

    There, each neighbourhood, street or building is a step of its own in a random direction,
    shorter for finer ones. Homes are then near in so far as they share these.
    """

    def __init__(self, design: Design) -> None:
        counts, inputs = levels_of(design).max(axis=1), design.code_inputs
        spots = [
            at for at, i in enumerate(inputs) if i.is_place or counts[at] > Spatial.MANY_LEVELS
        ]
        spots.sort(key=lambda at: (not inputs[at].is_place, counts[at]))
        self._steps = {}
        for depth, at in enumerate(spots[: Spatial.DEPTH] if design.points is None else []):
            steps = np.random.RandomState(depth).randn(counts[at] + 1, 4)
            steps *= Spatial.FINER**depth / np.linalg.norm(steps, axis=1, keepdims=True)
            steps[0] = np.nan if depth == 0 else 0
            self._steps[at] = steps
        charted = (
            bool(self._steps)
            and np.isfinite(design.codes[:, spots[0]]).sum() >= Spatial.CHARTED_FROM
        )
        self.is_usable = design.points is not None or charted
        # Directions on a made-up map mean nothing.
        self.described = len(NAMES) - len(_TURNS) * (design.points is None)

    def points(self, design: Design, unknown_codes: np.ndarray) -> np.ndarray:
        if design.points is not None:
            return design.points
        levels = levels_of(design)
        points = np.hstack([steps[levels[at]] for at, steps in self._steps.items()])
        points[unknown_codes[:, list(self._steps)].any(axis=1)] = np.nan
        return points


class Neighbours:
    """Sales, each with the premium that it fetched over what its own facts are worth."""

    def __init__(
        self, sites: Sites, prices: np.ndarray, trust: np.ndarray, groups: np.ndarray, count: int
    ) -> None:
        known = np.flatnonzero(np.isfinite(sites.points[:, 0]))
        self._sites, self._trust, self._groups = sites[known], trust[known], groups[known]
        premiums = (prices - sites.worth)[known]
        premiums -= np.median(premiums)
        limit = Spatial.WILD * robust_sd(premiums) + LEAST_NOISE
        self._premiums = np.clip(premiums, -limit, limit)
        self._tree, self._count = KDTree(self._sites.spots), min(count, len(known) - 1)
        size = min(Spatial.CLUSTER_SALES, len(known))
        seeds = np.random.RandomState(0).permutation(len(known))[
            : min(Spatial.CLUSTERS, -(-len(known) // (2 * size)))
        ]
        distances, clusters = self._tree.query(self._tree.data[seeds], size)
        self._near = max(float(np.median(distances[:, size // 5])) / 4, Spatial.LEAST_NEAR)
        rates = np.array(Spatial.FIRST_RATES) / [self._near, 1, 1]
        apart = separations(*self._sites[clusters].spaces)
        values = self._premiums[clusters] / max(self._premiums.std(), LEAST_NOISE)
        self._kriging = Kriging(apart, values, self._trust[clusters], rates)

    def describe(self, sites: Sites, groups: np.ndarray | None = None) -> np.ndarray:
        """The columns in `NAMES`. With `groups`, each home's own sales are left out."""
        result = np.full((len(sites.points), len(NAMES)), np.nan)
        known = np.flatnonzero(np.isfinite(sites.points[:, 0]))
        # Strip by strip, so that a chunk's neighbours are already in the processor's cache.
        known = known[np.lexsort([sites.points[known, 1], sites.points[known, 0] // self._near])]
        for start in range(0, len(known), _CHUNK):
            rows = known[start : start + _CHUNK]
            result[rows] = self._describe(sites[rows], None if groups is None else groups[rows])
        return result

    def _describe(self, sites: Sites, groups: np.ndarray | None) -> np.ndarray:
        distances, found = self._tree.query(sites.spots, self._count + 1)
        if groups is not None:
            distances[self._groups[found] == groups[:, None]] = _FAR
            order = np.argsort(distances, axis=1, kind="stable")
            distances, found = (np.take_along_axis(a, order, 1) for a in (distances, found))
        distances, found = distances[:, :-1], found[:, :-1]
        others, allowed = self._sites[found], distances < _FAR
        premiums = self._premiums[found] * allowed
        pairs = zip(others.spaces, sites.spaces, strict=True)
        apart = separations(*(np.concatenate([near, own[:, None]], axis=1) for near, own in pairs))
        kriged, variance = self._kriging.predict(
            apart, premiums, self._trust[found] * allowed + 1e-9
        ).T
        closeness = allowed / (distances + self._near)
        weights = [closeness[:, :ring] for ring in Spatial.RINGS]
        scatter = np.abs(premiums - _mean(premiums, closeness)[:, None])
        return np.column_stack(
            [
                kriged / UNIT,
                variance,
                *(_mean(premiums, weight) / UNIT for weight in weights),
                *(_mean(premiums + others.worth, weight) / UNIT for weight in weights),
                _mean(scatter, closeness) / UNIT,
                np.log(np.minimum(distances[:, [0, self._count // 3]], 1000) + self._near),
                sites.points[:, :2] @ [np.cos(_TURNS), np.sin(_TURNS)],
            ]
        )


def _mean(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    total = np.einsum("ij,ij->i", values[:, : weights.shape[1]], weights)
    return total / (weights.sum(axis=1) + 1e-12)
