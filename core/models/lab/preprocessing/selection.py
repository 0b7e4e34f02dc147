"""Recursive elimination of facts by their importance to LightGBM."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from lightgbm import LGBMRegressor

# Each round keeps the next of these counts, so that every fold stops at the same ones.
COUNTS = (200, 150, 100, 75, 60, 45, 35, 25, 20, 15, 12, 10, 8, 6, 5, 4, 3, 2, 1)


@dataclass(frozen=True, eq=False)
class PreparedSales:
    """Prepared sales to learn from."""

    inputs: np.ndarray
    prices: np.ndarray
    groups: np.ndarray
    # For each column of `inputs`, the label of the fact that it comes from.
    sources: np.ndarray

    def inputs_of(self, facts: tuple[str, ...]) -> np.ndarray:
        return np.isin(self.sources, facts)

    def narrowed(self, columns: np.ndarray) -> "PreparedSales":
        return replace(self, inputs=self.inputs[:, columns], sources=self.sources[columns])

    def only(self, rows: np.ndarray) -> "PreparedSales":
        return PreparedSales(self.inputs[rows], self.prices[rows], self.groups[rows], self.sources)


def eliminate(training: PreparedSales, down_to: int = 1) -> Iterator[tuple[str, ...]]:
    """All the facts, then fewer and fewer, ranking those that are left afresh each time."""
    facts = tuple(dict.fromkeys(training.sources.tolist()))
    yield facts
    for count in [*(count for count in COUNTS if count > down_to), down_to]:
        if count < len(facts):
            facts = _ranked(training.narrowed(training.inputs_of(facts)))[:count]
            yield facts


def _ranked(training: PreparedSales) -> tuple[str, ...]:
    model = LGBMRegressor(
        n_estimators=60,
        num_leaves=12,
        learning_rate=0.15,
        max_bin=63,
        min_child_samples=5,
        importance_type="gain",
        n_jobs=1,
        force_col_wise=True,
        verbose=-1,
    ).fit(training.inputs, np.log(training.prices))
    gains = pd.Series(model.feature_importances_).groupby(training.sources).sum()
    return tuple(gains.sort_values(ascending=False, kind="stable").index)
