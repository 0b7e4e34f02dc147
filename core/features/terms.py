"""How each fact enters the readable regression: as it is, as its log, or level by level."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..data.columns import Column, Role
from .skew import SKEW_LIMIT

_SIZE_ROLES = frozenset({Role.LIVING_AREA, Role.LOT_AREA, Role.AREA, Role.FRONTAGE})
FEWEST_IN_A_LEVEL = 5
_MOST_LEVELS = 80
_REPEATED = 1e-8


@dataclass(frozen=True, eq=False)
class NumberTerm:
    """One slope. `place` is the fact's column in a matrix from `FactEncoder`."""

    column: Column
    place: int
    usual: float
    # For a size that enters as its log: the least that it may count as, which keeps zero out.
    floor: float | None

    def expand(self, facts: np.ndarray) -> np.ndarray:
        values = np.nan_to_num(facts[:, [self.place]], nan=self.usual)
        return values if self.floor is None else np.log(np.maximum(values, self.floor))


@dataclass(frozen=True, eq=False)
class LevelsTerm:
    """A step from a base level, `names[0]`, to each of the others."""

    column: Column
    place: int
    names: tuple[str, ...]
    # Which of `names` each code counts as. The last entry serves a level never seen.
    slots: np.ndarray

    def expand(self, facts: np.ndarray) -> np.ndarray:
        codes = facts[:, self.place]
        slots = np.where(np.isnan(codes), 0, self.slots[np.nan_to_num(codes).astype(int)])
        return slots[:, None] == np.arange(1, len(self.names))


Term = NumberTerm | LevelsTerm


def number_term(
    column: Column, place: int, values: np.ndarray, log_sizes: bool
) -> NumberTerm | None:
    """None for a fact that does not vary."""
    known = values[np.isfinite(values)]
    if not len(known) or not np.ptp(known):
        return None
    floor = None
    if log_sizes and column.role in _SIZE_ROLES and np.mean(known <= 0) < 0.005:
        scores = (known - known.mean()) / known.std()
        if np.mean(scores * scores * scores) > SKEW_LIMIT:
            floor = float(known[known > 0].min() / 2)
    return NumberTerm(column, place, float(np.median(known)), floor)


def common_codes(codes: np.ndarray, most: int) -> np.ndarray:
    """The levels with enough sales for a step of their own, the commonest first."""
    counts = np.bincount(codes[codes >= 0].astype(int))
    ranked = np.argsort(-counts, kind="stable")[:most]
    return ranked[counts[ranked] >= FEWEST_IN_A_LEVEL]


def levels_term(
    column: Column, place: int, codes: np.ndarray, levels: Sequence[str]
) -> LevelsTerm | None:
    """A rare grade counts as the nearest common one, and rare categories share one step."""
    ranked = common_codes(codes, _MOST_LEVELS)
    if not len(ranked):
        return None
    common = np.concatenate([ranked[:1], np.sort(ranked[1:])])
    names = [str(levels[code]) for code in common]
    slots = np.zeros(len(levels) + 1, dtype=int)
    if column.levels:
        slots[:-1] = np.abs(np.arange(len(levels))[:, None] - common).argmin(axis=1)
    else:
        if np.sum((codes >= 0) & ~np.isin(codes, common)) >= FEWEST_IN_A_LEVEL:
            slots[:] = len(names)
            names.append("a rare one")
        slots[common] = np.arange(len(common))
    return LevelsTerm(column, place, tuple(names), slots) if len(names) > 1 else None


def expand(terms: Sequence[Term], facts: np.ndarray) -> np.ndarray:
    """A column of ones, then each term's columns."""
    return np.column_stack([np.ones(len(facts)), *(term.expand(facts) for term in terms)])


def independent(matrix: np.ndarray) -> np.ndarray:
    """A mask of the intercept and of each column that the ones before it don't spell out."""
    centred = matrix - matrix.mean(axis=0)
    partial = centred.T @ centred
    sizes = partial.diagonal().copy()
    kept = np.ptp(matrix, axis=0) > 0
    for place in np.flatnonzero(kept):
        kept[place] = partial[place, place] > _REPEATED * sizes[place]
        if kept[place]:
            partial -= np.outer(partial[place], partial[place] / partial[place, place])
    kept[0] = True
    return kept


@dataclass(frozen=True, eq=False)
class RegressionDesign:
    """Turns facts into a regression's matrix, which is standardised and of full rank."""

    terms: tuple[Term, ...]
    kept: np.ndarray
    centres: np.ndarray
    scales: np.ndarray

    def matrix(self, facts: np.ndarray) -> np.ndarray:
        return (expand(self.terms, facts).compress(self.kept, axis=1) - self.centres) / self.scales


def design_of(terms: Sequence[Term], facts: np.ndarray) -> RegressionDesign:
    matrix = expand(terms, facts)
    kept = independent(matrix)
    centres, scales = matrix.mean(axis=0)[kept], matrix.std(axis=0)[kept]
    centres[0], scales[0] = 0, 1
    return RegressionDesign(tuple(terms), kept, centres, scales)
