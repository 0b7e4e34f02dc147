"""Rows that say again what another row says, or that a newer row for the listing replaces."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..columns import Role
from ..text.cells import combine_codes, first_rows, mix, sharing
from ..text.vocabulary import LISTING, MODIFIED, PARCEL, PLAIN_ID, is_named
from .identity import is_counter, key_codes
from .rows import Rows


@dataclass(frozen=True, eq=False)
class Repeats:
    copies: np.ndarray
    superseded: np.ndarray
    # For each row, the row whose id it takes: a listing keeps its id when it is updated.
    id_rows: np.ndarray


def find_repeats(rows: Rows, files: np.ndarray, unsold: np.ndarray, among: np.ndarray) -> Repeats:
    originals = _originals(rows, files)
    id_rows = np.arange(len(files))
    copies, superseded = originals != id_rows, np.zeros(len(files), bool)
    listings = _listing_codes(rows, files, unsold)
    places = sharing(listings, among & ~copies & (listings >= 0))
    if len(places):
        # A row is as new as the last file that has it.
        last_files = files.copy()
        np.maximum.at(last_files, originals, files)
        newness = pd.Series(_newness(rows, last_files, unsold)[places], places)
        by_listing = newness.groupby(listings[places], sort=False)
        superseded[places] = newness < by_listing.transform("max")
        newest, oldest = by_listing.idxmax().to_numpy(), by_listing.head(1).index.to_numpy()
        id_rows[newest], id_rows[oldest] = oldest, newest
    return Repeats(copies, superseded, id_rows)


def _firsts(columns: list[np.ndarray]) -> np.ndarray:
    """For each row, the first row that agrees with it in these columns."""
    codes = combine_codes(columns)
    return first_rows(codes)[codes]


def _originals(rows: Rows, files: np.ndarray) -> np.ndarray:
    """For each row, the row that it is a copy of, or itself."""
    plain = rows.identifiers(PLAIN_ID)
    facts = mix([rows.keys(column) for column in rows.columns if column not in plain])
    originals = _firsts([facts, *map(rows.codes, plain)])
    if files.any():
        # Each export numbers its rows afresh.
        lasting = [rows.codes(c) for c in plain if not is_counter(rows.table[c.name])]
        earlier = _firsts([facts, *lasting])
        originals = np.where(files[earlier] != files, earlier, originals)
    for column in rows.identifiers(LISTING):
        codes, status = rows.codes(column), rows.codes(rows.find(Role.STATUS))
        same_deal = _firsts([codes, rows.prices, rows.dates, files, status])
        originals = np.where(codes >= 0, np.minimum(same_deal, originals), originals)
    return originals


def _newness(rows: Rows, files: np.ndarray, unsold: np.ndarray) -> np.ndarray:
    """A closed row is newer than an unsold one; then the date of change tells, then the file."""
    stamps = [rows.keys(c).view(np.int64) for c in rows.of(Role.DATE) if is_named(c.name, MODIFIED)]
    return pd.MultiIndex.from_arrays([~unsold, *stamps, files]).factorize(sort=True)[0]


def _listing_codes(rows: Rows, files: np.ndarray, unsold: np.ndarray) -> np.ndarray:
    """A number for each listing: by its id, or across files by its home and date; else -1."""
    if listed := rows.identifiers(LISTING):
        return rows.codes(listed[0])
    if not files.any() or not (unsold.any() or rows.has_days):
        return np.full(len(files), -1)
    ids = [c for c in rows.identifiers(PARCEL, PLAIN_ID) if not is_counter(rows.table[c.name])]
    if not (keys := rows.of(Role.ADDRESS) or ids):
        return np.full(len(files), -1)
    home = key_codes(rows, keys[0])
    homes = combine_codes([home, rows.place, rows.numbers(Role.LIVING_AREA)])
    # An unsold row is the listing that the home's latest sale closed, if a later file has that.
    sold = pd.DataFrame({"date": rows.dates, "file": files}).where(pd.Series(~unsold), axis=0)
    latest = sold.groupby(homes).transform("max")
    dates = sold["date"].mask(unsold & (latest["file"] > files), latest["date"])
    return np.where(home < 0, -1, combine_codes([homes, dates.to_numpy()]))
