"""Dates as years with a fraction, the unit of time in every model."""

from typing import Any

import numpy as np
import pandas as pd

_DAYS_A_YEAR = 365.2425
_EPOCH = np.datetime64("1970-01-01")


def years_of(dates: Any) -> np.ndarray:
    """1 July 2024 is about 2024.5; a missing date is NaN."""
    days = (np.asarray(dates, dtype="datetime64[D]") - _EPOCH) / np.timedelta64(1, "D")
    return 1970 + days / _DAYS_A_YEAR


def dates_of(years: np.ndarray) -> pd.DatetimeIndex:
    days = np.round((years - 1970) * _DAYS_A_YEAR).astype("timedelta64[D]")
    return pd.DatetimeIndex(_EPOCH + days)
