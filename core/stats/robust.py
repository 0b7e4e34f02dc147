"""Scale and weights that a few wild values can't move."""

import numpy as np

# A normal distribution's standard deviation over its median absolute deviation.
_NORMAL_MAD = 1.4826


def robust_sd(residuals: np.ndarray, least: float = 0.0) -> float:
    """Of residuals about 0. The floor keeps rounding from looking like outliers in an exact fit."""
    return max(_NORMAL_MAD * float(np.median(np.abs(residuals))), least)


def huber_weights(residuals: np.ndarray, limit: float, least_sd: float) -> np.ndarray:
    """1 within `limit` robust standard deviations, and ever less beyond."""
    return limit / np.maximum(np.abs(residuals) / robust_sd(residuals, least_sd), limit)
