"""Dates, sizes and locations that stand so far from all others that they must be slips.

One such value would steer every estimate, so it is taken as unknown. Prices play no part here.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from ...stats.distances import on_globe
from ..columns import COORDINATE_ROLES, YEAR_ROLES, Column, Role, first_with
from ..extent import LEAST_REACH_KM

# A stray lies this many times beyond the next value. Land varies far more than floors do.
_TIMES_BEYOND = {
    Role.LIVING_AREA: 2.5,
    Role.LOT_AREA: 30.0,
    Role.AREA: 10.0,
    Role.BEDROOMS: 2.5,
    Role.BATHS: 2.5,
    Role.HALF_BATHS: 4.0,
}
_DAYS_BEYOND, _YEARS_BEYOND = 60, 150
# Its gap is also this many times the mean gap among the next `_NEXT` values, which chance alone
# gives once in a thousand.
_GAPS, _NEXT = 7, 20
# More values than this at one end are a group of their own.
_MOST_STRAYS = 3
# A clock that is wrong, or a file of forecasts, puts more than this share of sales in the future.
_FEW_IN_FUTURE = 0.02
# A far location is this many times as far from the middle as nine sales in ten, and has fewer
# than `_COMPANY` others around it.
_RADII, _COMPANY = 5, 4


@dataclass(frozen=True, eq=False)
class Strays:
    columns: tuple[Column, ...]
    rows: np.ndarray
    reason: str


def find_strays(columns: Sequence[Column], sales: pd.DataFrame, files: np.ndarray) -> list[Strays]:
    """`files` numbers the file of each sale."""
    found = _suspects(columns, sales, files) if len(sales) > _NEXT // 2 else ()
    return [
        Strays(own, rows, f"{what}, so taken as unknown") for own, rows, what in found if rows.any()
    ]


def _suspects(
    columns: Sequence[Column], sales: pd.DataFrame, files: np.ndarray
) -> Iterator[tuple[tuple[Column, ...], np.ndarray, str]]:
    for column in columns:
        if column.role in (Role.SALE_DATE, Role.CONTRACT_DATE):
            today = np.datetime64(date.today())
            days = (sales[column.name].to_numpy() - today) / np.timedelta64(1, "D")
            ahead = days > 1
            ahead &= ahead.sum() <= max(1, _FEW_IN_FUTURE * len(days))
            yield (column,), ahead, f"{column.label} is in the future"
            days[ahead] = np.nan
            # Honest latest sales come several at a time, or in a file of their own.
            late = _lone(days, _DAYS_BEYOND, most=1)
            late &= np.isin(files, files[~late])
            yield (column,), late, f"{column.label} is long after the other sales'"
            # An early date does harm only where it stretches the whole period.
            period = -np.subtract(*pd.Series(days).quantile([0.05, 0.95]))
            early = _lone(-days, max(_DAYS_BEYOND, period))
            yield (column,), early, f"{column.label} is long before the other sales'"
        elif column.role in YEAR_ROLES:
            years = sales[column.name].to_numpy(float)
            lone = _lone(years, _YEARS_BEYOND) | _lone(-years, _YEARS_BEYOND)
            yield (column,), lone, f"{column.label} is centuries from the other homes'"
        elif column.role in _TIMES_BEYOND:
            sizes = sales[column.name].to_numpy(float)
            logs, gap = np.log(np.where(sizes > 0, sizes, np.nan)), _TIMES_BEYOND[column.role]
            yield (column,), _lone(logs, np.log(gap)), f"{column.label} is far above any other"
            if column.role is Role.LIVING_AREA:
                yield (column,), _lone(-logs, np.log(gap)), f"{column.label} is far below any other"
    pair = tuple(filter(None, (first_with(role, columns) for role in sorted(COORDINATE_ROLES))))
    if len(pair) == 2:
        points = sales[[column.name for column in pair]].to_numpy(float)
        yield pair, _remote(points), "The location is far from the other sales"


def _lone(values: np.ndarray, least_gap: float, most: int = _MOST_STRAYS) -> np.ndarray:
    """Which values are the few highest, with a wide gap between them and the rest."""
    known = values[np.isfinite(values)]
    most, count = min(most, 1 + len(known) // 100), min(len(known), _MOST_STRAYS + _NEXT)
    if count > _NEXT // 2:
        top = -np.sort(np.partition(-known, count - 1)[:count])
        gaps = -np.diff(top)
        for at in reversed(range(most)):
            if gaps[at] > max(least_gap, _GAPS * gaps[at + 1 :].mean()):
                return values >= top[at]
    return np.zeros(len(values), dtype=bool)


def _remote(points: np.ndarray) -> np.ndarray:
    known = np.flatnonzero(np.isfinite(points).all(axis=1))
    remote = np.zeros(len(points), dtype=bool)
    if len(known) <= _NEXT // 2:
        return remote
    spots, step = on_globe(points[known]), 1 + len(known) // 5000
    radii = np.linalg.norm(spots - np.median(spots[::step], axis=0), axis=1)
    far = radii > max(LEAST_REACH_KM, _RADII * np.quantile(radii[::step], 0.9, method="lower"))
    if far.any():
        from scipy.spatial import KDTree

        # A geocoder gives all its failures one point, which is no company.
        others = KDTree(np.unique(spots[far], axis=0)).query(spots[far], [_COMPANY + 1])[0]
        remote[known[far]] = others[:, 0] > LEAST_REACH_KM
    return remote
