"""Sales that are odd but possible. They are flagged and kept."""

import numpy as np
import pandas as pd

from ..formats import number
from .columns import Role
from .rows import Rows

_FEWEST_IN_GROUP = 8
_MOST_ROOMS = 15


def _less_group_median(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Groups too small for a median of their own take the overall one."""
    grouped = pd.Series(values).groupby(groups, sort=False)
    is_large = np.bincount(groups + 1)[groups + 1] >= _FEWEST_IN_GROUP
    return values - np.where(is_large, grouped.transform("median"), np.median(values))


def price_surprises(rows: Rows, among: np.ndarray) -> np.ndarray:
    """For these rows, the log of each price over the usual one for its size, place and year."""
    gaps = np.log(rows.prices[among])
    sizes = np.log(rows.numbers(Role.LIVING_AREA)[among])
    if np.isfinite(sizes).any():
        gaps = gaps - 0.8 * np.nan_to_num(sizes - np.nanmedian(sizes))
    years = pd.factorize(rows.dates[among].astype("M8[Y]").view(np.int64))[0]
    area = rows.find(Role.NEIGHBOURHOOD) or rows.find(Role.POSTCODE)
    return _less_group_median(_less_group_median(gaps, years), rows.codes(area)[among])


def flag_odd_sales(sales: Rows) -> pd.Series:
    """The reason why each odd sale deserves a look, by id."""
    gaps = price_surprises(sales, np.arange(len(sales.table)))
    limit = max(np.log(2.5), 4 * 1.48 * np.median(np.abs(gaps)))
    sizes = sales.numbers(Role.LIVING_AREA)
    usual = np.nanmedian(sizes) if np.isfinite(sizes).any() else np.nan
    years = sales.dates.astype("M8[Y]").astype(float) + 1970
    checks = {
        f"Priced at over {number(np.exp(limit), 2)} times the usual for such a home": gaps > limit,
        f"Priced at under {np.exp(-limit):.0%} of the usual for such a home": gaps < -limit,
        "Far larger than the other homes": sizes > 8 * usual,
        "Far smaller than the other homes": sizes < usual / 8,
        f"More than {_MOST_ROOMS} bedrooms": sales.numbers(Role.BEDROOMS) > _MOST_ROOMS,
        f"More than {_MOST_ROOMS} bathrooms": sales.numbers(Role.BATHS) > _MOST_ROOMS,
        "Built years after the sale": (sales.numbers(Role.YEAR_BUILT) > years + 3) & (years > 0),
    }
    found = np.array(list(checks.values()))
    odd = found.any(axis=0)
    reasons = np.array(list(checks))[found[:, odd].argmax(axis=0)]
    return pd.Series(reasons, sales.table.index[odd], dtype="str")
