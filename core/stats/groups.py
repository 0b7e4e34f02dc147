"""Values in groups, and how much the groups explain."""

import numpy as np
import pandas as pd


def bands(values: np.ndarray, count: int) -> np.ndarray:
    """Up to `count` groups of neighbouring values, near equal in size. Unknown is −1."""
    codes = pd.factorize(values, sort=True)[0]
    sizes = np.bincount(codes[codes >= 0])
    if len(sizes) <= count:
        return codes
    middles = (np.cumsum(sizes) - sizes / 2) / sizes.sum()
    return np.append(np.unique((middles * count).astype(int), return_inverse=True)[1], -1)[codes]


def pooled(codes: np.ndarray, least: int) -> np.ndarray:
    """Groups numbered from 0 with no gap, where those under `least` in size become one."""
    large = np.bincount(codes) >= least
    return np.where(large, np.cumsum(large) - 1, large.sum())[codes]


def explained_share(codes: np.ndarray, values: np.ndarray) -> float:
    """Eta squared: the share of variance that lies between groups, numbered from 0 with no gap."""
    if np.ptp(values) == 0:
        return 0.0
    gaps = values - values.mean()
    between = np.sum(np.bincount(codes, gaps) ** 2 / np.bincount(codes))
    return min(1.0, float(between / (gaps @ gaps)))
