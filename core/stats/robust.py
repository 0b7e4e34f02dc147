"""Scale, weights and correlation that a few wild values can't move."""

import numpy as np

# A normal distribution's standard deviation over its median absolute deviation.
_NORMAL_MAD = 1.4826


def robust_sd(residuals: np.ndarray, least: float = 0.0) -> float:
    """Of residuals about 0. The floor keeps rounding from looking like outliers in an exact fit."""
    return max(_NORMAL_MAD * float(np.median(np.abs(residuals))), least)


def huber_weights(residuals: np.ndarray, limit: float, least_sd: float) -> np.ndarray:
    """1 within `limit` robust standard deviations, and ever less beyond."""
    return limit / np.maximum(np.abs(residuals) / robust_sd(residuals, least_sd), limit)


def rank_correlation(one: np.ndarray, other: np.ndarray) -> float:
    """Over the rows that have both; 0 where either does not vary."""
    known = np.isfinite(one) & np.isfinite(other)
    first, second = (centred_ranks(values[known]) for values in (one, other))
    return float(first @ second / (np.sqrt((first @ first) * (second @ second)) or 1))


def centred_ranks(values: np.ndarray) -> np.ndarray:
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - counts / 2)[places] - len(values) / 2
