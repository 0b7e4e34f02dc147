"""Sales that are odd but possible. They are flagged and kept."""

import numpy as np
import pandas as pd

from ...formats import number
from ...stats.robust import robust_sd
from ..columns import Role
from .rows import Rows

_FEWEST_IN_GROUP = 8
_ROWS_FOR_MEDIANS = 20_000
_MOST_ROOMS = 15


def _less_group_median(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Groups too small for a median of their own take the overall one."""
    step = max(1, len(values) // _ROWS_FOR_MEDIANS)
    grouped = pd.Series(values[::step]).groupby(groups[::step] + 1)
    large = grouped.median()[grouped.size() >= _FEWEST_IN_GROUP]
    medians = np.full(groups.max() + 2, np.median(values[::step]))
    medians[large.index] = large
    return values - medians[groups + 1]


def price_surprises(rows: Rows, among: np.ndarray) -> np.ndarray:
    """For these rows, the log of each price over the usual one for its size, place and year."""
    gaps = np.log(rows.prices[among])
    sizes = np.log(rows.numbers(Role.LIVING_AREA)[among])
    if (known := np.isfinite(sizes)).any():
        gaps = gaps - 0.8 * np.where(known, sizes - sizes[known].mean(), 0)
    years = np.nan_to_num(rows.years[among]).astype(int)
    area = rows.find(Role.NEIGHBOURHOOD) or rows.find(Role.POSTCODE)
    return _less_group_median(_less_group_median(gaps, years), rows.codes(area)[among])


def flag_odd_sales(sales: Rows) -> pd.Series:
    """The reason why each odd sale deserves a look, by id."""
    gaps = price_surprises(sales, np.arange(len(sales.table)))
    limit = max(np.log(2.5), 4 * robust_sd(gaps))
    sizes = sales.numbers(Role.LIVING_AREA)
    usual = np.nanmedian(sizes) if np.isfinite(sizes).any() else np.nan
    checks = {
        f"Priced at over {number(np.exp(limit), 2)} times the usual for such a home": gaps > limit,
        f"Priced at under {np.exp(-limit):.0%} of the usual for such a home": gaps < -limit,
        "Far larger than the other homes": sizes > 8 * usual,
        "Far smaller than the other homes": sizes < usual / 8,
        f"More than {_MOST_ROOMS} bedrooms": sales.numbers(Role.BEDROOMS) > _MOST_ROOMS,
        f"More than {_MOST_ROOMS} bathrooms": sales.numbers(Role.BATHS) > _MOST_ROOMS,
        "Built years after the sale": sales.numbers(Role.YEAR_BUILT) > sales.years + 3,
    }
    found = np.array(list(checks.values()))
    odd = found.any(axis=0)
    reasons = np.array(list(checks))[found[:, odd].argmax(axis=0)]
    return pd.Series(reasons, sales.table.index[odd], dtype="str")
