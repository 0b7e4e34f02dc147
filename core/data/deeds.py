"""Rows that belong to one deed: the pieces of one sale, or several dwellings at one price."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from .cells import combine_codes, first_rows
from .columns import Role
from .oddities import price_surprises
from .rows import Rows
from .vocabulary import DEED, LISTING, PARCEL, PLAIN_ID, UNIT

# A price for two dwellings is about twice the usual one.
_TOO_DEAR = np.log(1.7)


@dataclass(frozen=True, eq=False)
class Deeds:
    # For each row, the deed that the file shows it to be on; -1 where it shows none.
    numbers: np.ndarray
    further_rows: np.ndarray
    packages: np.ndarray


def find_deeds(rows: Rows, homes: np.ndarray) -> Deeds:
    """Among the rows that are sales of `homes`."""
    deal = combine_codes([rows.prices, rows.dates])
    numbers = _stated_deeds(rows, deal)
    further, packages = np.zeros((2, len(deal)), bool)
    on_deed = _shared(numbers, homes & (numbers >= 0))
    if len(on_deed):
        what = [*rows.of(Role.LIVING_AREA, Role.PROPERTY_TYPE), *rows.identifiers(UNIT)]
        what += rows.of(Role.ADDRESS) or rows.identifiers(PARCEL, LISTING)
        dwellings = combine_codes([numbers[on_deed], *(rows.codes(c)[on_deed] for c in what)])
        firsts = on_deed[first_rows(dwellings)]
        is_package = np.bincount(numbers[firsts])[numbers[on_deed]] > 1
        packages[on_deed] = is_package
        further[np.setdiff1d(on_deed[~is_package], firsts)] = True
    if _has_days(rows):
        packages[_unstated_packages(rows, deal, homes & (numbers < 0))] = True
    return Deeds(numbers, further, packages)


def whole_lots(rows: Rows, deeds: np.ndarray) -> np.ndarray:
    """Each row's lot area, or that of all the parcels on its deed."""
    lots = rows.numbers(Role.LOT_AREA).copy()
    on_deed = _shared(deeds, deeds >= 0)
    if len(on_deed):
        parcels = [rows.codes(column)[on_deed] for column in rows.identifiers(PARCEL, PLAIN_ID)]
        firsts = on_deed[first_rows(combine_codes([deeds[on_deed], lots[on_deed], *parcels]))]
        totals = pd.Series(lots[firsts]).groupby(deeds[firsts]).sum(min_count=1)
        lots[on_deed] = totals.loc[deeds[on_deed]]
    return lots


def _shared(groups: np.ndarray, among: np.ndarray) -> np.ndarray:
    """The rows among these whose group has another of them."""
    rows = np.flatnonzero(among)
    return rows[np.bincount(groups[rows])[groups[rows]] > 1]


def _has_days(rows: Rows) -> bool:
    """Whether dates are exact. Within a month, many homes sell at one price by chance."""
    dates = rows.dates[~np.isnat(rows.dates)]
    return bool((dates != dates.astype("M8[M]")).any())


def _stated_deeds(rows: Rows, deal: np.ndarray) -> np.ndarray:
    stated = [rows.codes(column) for column in rows.identifiers(DEED)]
    if stated:
        return np.where(stated[0] < 0, -1, combine_codes([stated[0], deal]))
    if not _has_days(rows):
        return np.full(len(deal), -1)
    # Some registries give each parcel of a deed its own row, one after the other.
    follows = (deal[1:] == deal[:-1]) & (rows.prices[1:] > 0)
    steps = np.diff(rows.prices)[~follows & (rows.dates[1:] == rows.dates[:-1])]
    is_sorted_by_price = abs(np.sign(np.nan_to_num(steps)).sum()) > 0.8 * len(steps) > 8
    if follows.mean() < 0.2 or is_sorted_by_price or not rows.find(Role.PROPERTY_TYPE):
        return np.full(len(deal), -1)
    return np.concatenate([[0], np.cumsum(~follows)])


def _unstated_packages(rows: Rows, deal: np.ndarray, among: np.ndarray) -> np.ndarray:
    """Neighbours sold on one day at one price, which is too much for any one of them."""
    twins = _shared(deal, among & ~np.isnat(rows.dates))
    if not len(twins):
        return twins
    surprises = np.zeros(len(deal))
    surprises[among] = price_surprises(rows, among)
    address = rows.find(Role.ADDRESS)
    found = pd.DataFrame({"gap": surprises[twins], "size": rows.numbers(Role.LIVING_AREA)[twins]})
    nearby = found.groupby(combine_codes([deal[twins], rows.place[twins]]))["gap"]
    anywhere = found.groupby(deal[twins])["gap"]
    is_package = (anywhere.transform("size") > 2) & (anywhere.transform("min") > _TOO_DEAR)
    limit = _TOO_DEAR if address or rows.identifiers(PARCEL) else np.log(2.5)
    is_package |= (nearby.transform("size") > 1) & (nearby.transform("min") > limit)
    return twins[is_package.to_numpy()]
