"""Homes as the valuer's later steps see them: one number for each fact."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from ...features.design import Design, Input, levels_of
from ...stats.ridge import UNIT


def _nothing() -> np.ndarray:
    return np.empty(0)


@dataclass(frozen=True)
class FeatureMatrix:
    """One column for each of `inputs`, NaN where unknown; the design's numbers come first."""

    design: Design
    matrix: np.ndarray
    inputs: tuple[Input, ...]
    # For each category, the score of each level.
    effects: list[np.ndarray]
    # The market index at each home's date, which the target leaves out.
    offsets: np.ndarray
    # Where neighbours are used: from the matrix to what a home's own facts are worth.
    worth: Callable[[np.ndarray], np.ndarray] | None = None
    # For training sales: log prices at the last sale's date, and how far each can be trusted.
    target: np.ndarray = field(default_factory=_nothing)
    weights: np.ndarray = field(default_factory=_nothing)
    # Once filled in: which scores were unknown, and the variance in log price that they leave.
    unknown: np.ndarray = field(default_factory=_nothing)
    gaps: np.ndarray = field(default_factory=_nothing)

    @property
    def directions(self) -> np.ndarray:
        return np.array([source.direction for source in self.inputs], dtype=int)

    def sample(self, most: int) -> "FeatureMatrix":
        """No more than so many training sales, evenly spread."""
        if len(self.target) <= most:
            return self
        rows = np.linspace(0, len(self.target) - 1, most).astype(int)
        taken = {
            name: getattr(self, name)[rows] for name in ("matrix", "offsets", "target", "weights")
        }
        return replace(self, design=self.design.take(rows), **taken)

    def named(self, name: str) -> np.ndarray:
        """The mask of the column that the neighbours give under this name."""
        return np.array([source.name == name for source in self.inputs], dtype=bool)


def with_local_price(encoded: FeatureMatrix) -> FeatureMatrix:
    """Adds the home's worth plus its place's premium. It waits until unknown facts are filled."""
    if encoded.worth is None:
        return encoded
    price = encoded.worth(encoded.matrix) / UNIT + encoded.matrix @ encoded.named("kriged premium")
    matrix = np.column_stack([encoded.matrix, price])
    return replace(encoded, matrix=matrix, inputs=(*encoded.inputs, Input()))


def looked_up(effects: list[np.ndarray], design: Design) -> np.ndarray:
    """The score of each home's level in each category."""
    scored = np.empty_like(design.codes)
    for at, levels in enumerate(levels_of(design)):
        scored[:, at] = effects[at][levels]
    return scored
