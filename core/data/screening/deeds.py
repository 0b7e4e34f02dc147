"""Rows that belong to one deed: the pieces of one sale, or several dwellings at one price."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..columns import Role
from ..text.cells import combine_codes, first_rows, mix, sharing
from ..text.vocabulary import DEED, LISTING, PARCEL, PLAIN_ID, UNIT
from .oddities import price_surprises
from .rows import Rows

# A price for two dwellings is about twice the usual one. Homes far apart need more proof.
_TOO_DEAR, _FOR_THREE = np.log(1.7), np.log(2.5)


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
    on_deed = sharing(numbers, homes & (numbers >= 0))
    if len(on_deed):
        what = [*rows.of(Role.LIVING_AREA, Role.PROPERTY_TYPE), *rows.identifiers(UNIT)]
        what += rows.of(Role.ADDRESS) or rows.identifiers(PARCEL, LISTING)
        dwellings = combine_codes([numbers[on_deed], *(rows.codes(c)[on_deed] for c in what)])
        firsts = on_deed[first_rows(dwellings)]
        is_package = np.bincount(numbers[firsts])[numbers[on_deed]] > 1
        packages[on_deed] = is_package
        further[np.setdiff1d(on_deed[~is_package], firsts)] = True
    if rows.has_days:
        packages[_unstated_packages(rows, deal, homes & (numbers < 0))] = True
    return Deeds(numbers, further, packages)


def whole_lots(rows: Rows, deeds: np.ndarray) -> np.ndarray:
    """Each row's lot area, or that of all the parcels on its deed."""
    lots = rows.numbers(Role.LOT_AREA).copy()
    on_deed = sharing(deeds, deeds >= 0)
    if len(on_deed):
        parcels = [rows.codes(column)[on_deed] for column in rows.identifiers(PARCEL, PLAIN_ID)]
        firsts = on_deed[first_rows(combine_codes([deeds[on_deed], lots[on_deed], *parcels]))]
        totals = pd.Series(lots[firsts]).groupby(deeds[firsts]).sum(min_count=1)
        lots[on_deed] = totals.loc[deeds[on_deed]]
    return lots


def _stated_deeds(rows: Rows, deal: np.ndarray) -> np.ndarray:
    stated = [rows.codes(column) for column in rows.identifiers(DEED)]
    if stated:
        return np.where(stated[0] < 0, -1, combine_codes([stated[0], deal]))
    if not rows.has_days:
        return np.full(len(deal), -1)
    # Some registries give each parcel of a deed its own row, one after the other.
    follows = (deal[1:] == deal[:-1]) & (rows.prices[1:] > 0)
    steps = np.diff(rows.prices)[~follows & (rows.dates[1:] == rows.dates[:-1])]
    is_sorted_by_price = abs(np.sign(np.nan_to_num(steps)).sum()) > 0.8 * len(steps) > 8
    if follows.sum() < 0.2 * len(deal) or is_sorted_by_price or not rows.find(Role.PROPERTY_TYPE):
        return np.full(len(deal), -1)
    return np.concatenate([[0], np.cumsum(~follows)])


def _unstated_packages(rows: Rows, deal: np.ndarray, among: np.ndarray) -> np.ndarray:
    """Homes sold on one day at one price that cannot be the price of each."""
    among = among & ~np.isnat(rows.dates)
    twins = sharing(deal, among)
    if not len(twins):
        return twins
    nearby = np.full(len(deal), -1)
    nearby[twins] = combine_codes([deal[twins], rows.place[twins]])
    neighbours = sharing(nearby, nearby >= 0)
    gaps = pd.Series(_dearness(rows, deal, among, twins))
    anywhere, close = gaps[twins].groupby(deal[twins]), gaps[neighbours].groupby(nearby[neighbours])
    # With nothing to tell where the homes are, only a much larger gap rules out chance.
    is_located = rows.find(Role.ADDRESS) or rows.identifiers(PARCEL)
    found = (
        twins[(anywhere.transform("size") > 2) & (anywhere.transform("min") > _FOR_THREE)],
        neighbours[close.transform("min") > (_TOO_DEAR if is_located else np.log(2.5))],
        _unlike_next_door(rows, nearby, neighbours),
    )
    return np.concatenate(found)


def _dearness(rows: Rows, deal: np.ndarray, among: np.ndarray, twins: np.ndarray) -> np.ndarray:
    """The log of each price over the usual one, or a twin's over others of the same model."""
    gaps = np.zeros(len(deal))
    gaps[among] = price_surprises(rows, among)
    sizes = rows.numbers(Role.LIVING_AREA)
    size_bands = np.round(10 * np.log(sizes))
    models = mix([rows.place, size_bands, rows.numbers(Role.YEAR_BUILT)])
    is_dear = pd.Series(models).isin(models[twins[gaps[twins] > _TOO_DEAR]]).to_numpy()
    alike = np.flatnonzero(is_dear & among & (sizes > 0))
    deals = alike[first_rows(combine_codes([models[alike], deal[alike]]))] if len(alike) else alike
    sold = pd.Series(rows.prices[deals]).groupby(models[deals])
    usual = sold.quantile(0.5, interpolation="lower")[sold.size() > 1].reindex(models[alike])
    gaps[alike] = np.fmin(np.log(rows.prices[alike] / usual.to_numpy()), gaps[alike])
    return gaps


def _unlike_next_door(rows: Rows, nearby: np.ndarray, neighbours: np.ndarray) -> np.ndarray:
    """Homes of different sizes, a few doors apart, do not fetch the very same price by chance."""
    address = rows.find(Role.ADDRESS)
    if address is None or not len(neighbours):
        return neighbours[:0]
    texts = rows.table[address.name].iloc[neighbours].str.lower()
    doors = texts.str.extract(r"(?P<number>\d{1,6})\S*,? (?P<street>\w+ ?\w*)")
    homes = pd.DataFrame(
        {"door": doors["number"].astype(float), "size": rows.numbers(Role.LIVING_AREA)[neighbours]}
    ).groupby(combine_codes([nearby[neighbours], pd.factorize(doors["street"])[0]]))
    least, most = homes.transform("min"), homes.transform("max")
    # Flats behind one door are left alone: a builder may well ask one price for them all.
    is_next_door = (most["door"] - least["door"]).between(1, 12)
    is_next_door &= most["size"] > 1.1 * least["size"]
    return neighbours[is_next_door.to_numpy()]
