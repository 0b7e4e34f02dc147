"""Grouping homes by which of their facts are unknown."""

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd


def by_pattern(mask: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Each distinct row of a mask, with the positions of the rows that equal it."""
    patterns = np.zeros(len(mask), dtype=np.int64)
    for byte in np.packbits(mask[:, mask.any(axis=0) & ~mask.all(axis=0)], axis=1).T:
        patterns = pd.factorize(patterns * 256 + byte)[0]
    order = np.argsort(patterns, kind="stable")
    for rows in np.split(order, np.flatnonzero(np.diff(patterns[order])) + 1):
        if len(rows):
            yield mask[rows[0]], rows


class MethodCache:
    """What a method has built for the last few patterns. It is pickled empty."""

    def __init__(self, build: Callable[..., Any], size: int) -> None:
        self._arguments, self._cached = (build, size), lru_cache(size)(build)

    def __call__(self, *pattern: Hashable) -> Any:
        return self._cached(*pattern)

    def __reduce__(self) -> tuple[Any, ...]:
        return MethodCache, self._arguments
