"""Categories that another one gives away, as a postcode does the town.

Of two such, either may have been credited with their effect on price. Without this, a home that
names only the other would go without it.
"""

from dataclasses import dataclass
from itertools import permutations

import numpy as np

# The share of wrong guesses at a category that another must put right, and be right in itself.
SURE = 0.9
# Every pair of columns is tried, so the more there are, the fewer the sales that are looked at.
_MOST_SALES, _FEWEST_SALES, _MOST_CELLS = 20_000, 300, 500_000


@dataclass(frozen=True)
class Implication:
    source: int
    target: int
    # The target's code for each of the source's, NaN where the sales disagree.
    codes: np.ndarray


def find_implications(codes: np.ndarray) -> list[Implication]:
    """Among columns of category codes, with NaN for unknown."""
    count = codes.shape[1]
    size = int(np.clip(_MOST_CELLS / max(count, 1) ** 2, _FEWEST_SALES, _MOST_SALES))
    sample = np.nan_to_num(codes[:: len(codes) // size + 1].T, nan=-1).astype(int)
    levels = np.nanmax(codes, axis=0, initial=0).astype(int) + 1
    found = []
    for source, target in permutations(range(count), 2):
        known = (sample[source] >= 0) & (sample[target] >= 0)
        if known.any():
            table = _table(sample[source, known], sample[target, known], levels[source])
            found += [] if table is None else [Implication(source, target, table)]
    return found


def _table(sources: np.ndarray, targets: np.ndarray, levels: int) -> np.ndarray | None:
    width = targets.max() + 1
    cells, counts = np.unique(sources * width + targets, return_counts=True)
    order = np.argsort(counts, kind="stable")
    rows, columns = np.divmod(cells[order], width)
    commonest, agreeing = np.full(levels, np.nan), np.zeros(levels)
    commonest[rows], agreeing[rows] = columns, counts[order]
    sales = np.bincount(sources, minlength=levels)
    # A level's first sale agrees with itself, which shows nothing.
    trials = len(sources) - np.count_nonzero(sales)
    wrong_anyway = 1 - np.bincount(targets).max() / len(targets)
    if len(sources) - agreeing.sum() >= (1 - SURE) * wrong_anyway * trials:
        return None
    return np.where(agreeing >= SURE * sales, commonest, np.nan)


def with_implied(codes: np.ndarray, found: list[Implication], rows: np.ndarray) -> np.ndarray:
    """The codes, with the unknown ones in a mask of rows filled in where another settles them."""
    filled = codes.copy()
    for each in found if rows.any() else ():
        at = rows & np.isnan(filled[:, each.target]) & (codes[:, each.source] >= 0)
        filled[at, each.target] = each.codes[codes[at, each.source].astype(int)]
    return filled
