"""Rows that say again what another row says, or that a newer row for the listing replaces."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..columns import Role
from ..text.cells import combine_codes, first_rows, mix, sharing
from ..text.vocabulary import LISTING, MODIFIED, PARCEL, PLAIN_ID, is_named
from .identity import is_counter, key_codes
from .overlap import file_ends, first_versions
from .rows import Rows

# Two records of one home at one price are one closing if they are no further apart.
_ONE_CLOSING = np.timedelta64(31, "D")


@dataclass(frozen=True, eq=False)
class Repeats:
    # For each row, the row of the same sale in the earliest file that has it.
    firsts: np.ndarray
    # The rows whose sale another file has in a newer state, or the same.
    overlapping: np.ndarray
    copies: np.ndarray
    superseded: np.ndarray
    # For each row, the row whose id it takes: a sale keeps its id when it is updated.
    id_rows: np.ndarray


def find_repeats(rows: Rows, files: np.ndarray, unsold: np.ndarray, among: np.ndarray) -> Repeats:
    firsts, id_rows = first_versions(rows, files, unsold), np.arange(len(files))
    # A closed row is newer than an unsold one; then the date of change tells, then the file.
    stamps = [rows.keys(c).view(np.int64) for c in rows.of(Role.DATE) if is_named(c.name, MODIFIED)]
    newness = [~unsold, *stamps]
    ends = [file_ends(rows, files)[files], files] if files.any() else []
    overlapping = _outdated(firsts, sharing(firsts, among), [*newness, *ends], id_rows)
    among = among & ~overlapping
    copies = among & _copies(rows, among)
    listings = rows.codes(next(iter(rows.identifiers(LISTING)), None))
    places = sharing(listings, among & ~copies & (listings >= 0))
    return Repeats(
        firsts, overlapping, copies, _outdated(listings, places, newness, id_rows), id_rows
    )


def _outdated(
    groups: np.ndarray, places: np.ndarray, newness: list[np.ndarray], id_rows: np.ndarray
) -> np.ndarray:
    """Which of these rows have a newer one in their group. The newest swaps ids with the first."""
    outdated = np.zeros(len(groups), bool)
    if len(places):
        order = pd.MultiIndex.from_arrays([each[places] for each in newness]).factorize(sort=True)
        ranks = pd.Series(order[0], places)
        by_group = ranks.groupby(groups[places], sort=False)
        outdated[places] = ranks < by_group.transform("max")
        newest, oldest = by_group.idxmax().to_numpy(), by_group.head(1).index.to_numpy()
        id_rows[newest], id_rows[oldest] = id_rows[oldest], id_rows[newest]
    return outdated


def _is_again(columns: list[np.ndarray]) -> np.ndarray:
    """Which rows agree with an earlier one in these columns."""
    codes = combine_codes(columns)
    return first_rows(codes)[codes] != np.arange(len(codes))


def _copies(rows: Rows, among: np.ndarray) -> np.ndarray:
    columns = list(rows.columns)
    # Twins are told apart by a mere row number only where little else is known of them.
    if rows.has_days and len(columns) > 8:
        counters = [c for c in rows.identifiers(PLAIN_ID) if is_counter(rows.table[c.name])]
        columns = [column for column in columns if column not in counters]
    found = _is_again([among, mix([rows.keys(column) for column in columns])])
    for column in rows.identifiers(LISTING):
        codes, status = rows.codes(column), rows.codes(rows.find(Role.STATUS))
        found |= (codes >= 0) & _is_again([among, codes, rows.prices, rows.dates, status])
    return found


def second_records(rows: Rows, among: np.ndarray) -> np.ndarray:
    """Further rows of one closing, as of a home that was listed twice."""
    found = np.zeros(len(among), bool)
    named = [*rows.of(Role.ADDRESS), *rows.identifiers(PARCEL)]
    if not (named and rows.has_days):
        return found
    size = rows.numbers(Role.LIVING_AREA)
    deals = combine_codes([rows.prices, size, rows.place])
    twins = sharing(deals, among & ~np.isnat(rows.dates))
    keys = np.array([key_codes(rows, column, twins) for column in named])
    sales = pd.DataFrame({"deal": combine_codes([*keys, deals[twins]])}, twins)
    sales = sales.assign(date=rows.dates[twins])[(keys >= 0).any(axis=0)]
    gaps = sales.sort_values("date", kind="stable").groupby("deal")["date"].diff()
    found[gaps.index] = gaps <= _ONE_CLOSING
    if found.any() and not rows.identifiers(PARCEL):
        # An address with homes of several sizes is a block, whose flats nothing tells apart.
        homes = rows.codes(named[0])
        there = among & np.isin(homes, homes[found])
        sizes = pd.Series(size[there]).groupby(homes[there]).nunique()
        found &= ~np.isin(homes, sizes.index[sizes > 1])
    return found
