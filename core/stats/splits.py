"""Splits of sales that never put one home on both sides."""

import numpy as np

# No model is fitted on sales of fewer homes than this.
FEWEST_SALES = 20


def fold_numbers(groups: np.ndarray, folds: int, seed: int = 0) -> np.ndarray:
    """Each sale's fold. With no repeated home, these are scikit-learn's shuffled `KFold`."""
    homes, home_of_sale = np.unique(groups, return_inverse=True)
    order = np.random.RandomState(seed).permutation(len(homes))
    fold_of_home = np.empty(len(homes), dtype=int)
    for fold, members in enumerate(np.array_split(order, min(folds, len(homes)))):
        fold_of_home[members] = fold
    return fold_of_home[home_of_sale]


def random_test_rows(groups: np.ndarray, share: float = 0.2, seed: int = 0) -> np.ndarray:
    """A mask of about `share` of the sales. It depends on no price."""
    homes, home_of_sale = np.unique(groups, return_inverse=True)
    places = np.random.RandomState(seed).permutation(len(homes))
    return (places < max(1, round(share * len(homes))))[home_of_sale]


def thinned(rows: np.ndarray, most: int) -> np.ndarray:
    """At most this many of the rows, in order: picked at random, but the same each time."""
    return rows[np.sort(np.random.default_rng(0).permutation(len(rows))[:most])]
