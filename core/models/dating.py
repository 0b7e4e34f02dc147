"""The date that each home is valued at."""

from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError
from ..formats import day
from .flags import Flag
from .trend import MarketIndex

# The index is followed this far outside the period of the sales, and no further.
HORIZON = np.timedelta64(731, "D")
_A_YEAR = np.timedelta64(366, "D")


def valuation_dates(
    index: MarketIndex | None, own: np.ndarray, as_of: Any
) -> tuple[np.ndarray, list[Flag]]:
    """`as_of`, else each home's own date, else the last sale's; no date where sales have none."""
    asked = own.astype("datetime64[D]") if as_of is None else np.full(len(own), _day(as_of))
    if index is None:
        undated = np.full(len(own), as_of is not None)
        return np.full(len(own), np.datetime64("NaT", "us")), [
            (undated, "The sales have no dates, so the date asked for is not used")
        ]
    first, last = _day(index.first), _day(index.last)
    asked = np.where(np.isnat(asked), last, asked)
    late, early = asked > last + HORIZON, asked < first - HORIZON
    flags = [
        (late, f"Valued as of the last sale, {day(index.last)}, long before the date asked for"),
        (early, f"Valued as of the first sale, {day(index.first)}, long after the date asked for"),
        (asked < last - _A_YEAR, "Valued at a date over a year before the last sale"),
    ]
    return np.select([late, early], [last, first], asked).astype("datetime64[us]"), flags


def _day(date: Any) -> np.datetime64:
    try:
        return np.datetime64(pd.Timestamp(date).date(), "D")
    except (TypeError, ValueError) as error:
        raise InputError(f'"{date}" is not a date. Write it like 2026-07-01.') from error
