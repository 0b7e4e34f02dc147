"""Naming a home, and finding it among a market's sales: surely, or possibly."""

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..columns import Column, Role
from ..market import Facts, Market
from ..screening.identity import is_counter, keys_of
from ..text.cells import text_array
from ..text.vocabulary import DEED, LISTING, PARCEL, PLAIN_ID

if TYPE_CHECKING:
    pass


Key = tuple[Column, ...]
_LOOSE_KEYS = ((Role.IDENTIFIER,), (Role.ADDRESS, Role.LIVING_AREA), (Role.ADDRESS,))
_LOOKUPS: WeakKeyDictionary[Market, dict[Key, pd.Series]] = WeakKeyDictionary()


def same_home(market: Market, homes: pd.DataFrame) -> np.ndarray:
    """For each row of a table like `sales`, its number in `market.groups`, or -1 for none."""
    found = np.full(len(homes), -1)
    place = market.find(Role.POSTCODE) or market.find(Role.NEIGHBOURHOOD)
    for key in _keys(market, place):
        if any(column.name not in homes or homes[column.name].isna().all() for column in key):
            continue
        groups = _lookup(market, key).reindex(_joined(key, homes)).fillna(-1).to_numpy(int)
        is_open = found < 0
        if key[0].role is Role.ADDRESS and len(key) == 1 and place and place.name in homes:
            # The same address in another postcode is another home.
            is_open &= homes[place.name].isna().to_numpy()
        found[is_open] = groups[is_open]
    return found


def _keys(market: Market, place: Column | None) -> list[Key]:
    """The sets of columns that can name a home, surest first."""
    keys: list[Key] = [
        (column,)
        for kind in (PARCEL, LISTING, DEED, PLAIN_ID)
        for column in market.columns
        if column.origin.identifies == kind
    ]
    if address := market.find(Role.ADDRESS):
        keys += [(address, place), (address,)] if place else [(address,)]
        # In a building whose flats share an address, the very sale can still be told.
        date, area = market.find(Role.SALE_DATE), market.find(Role.LIVING_AREA)
        keys += [(address, date, area)] if date and area else []
    return keys


def _joined(key: Key, homes: pd.DataFrame) -> pd.Index:
    pieces = [text_array(homes[column.name]) for column in key]
    pieces[0] = keys_of(key[0], pieces[0])
    return pd.Index(pd.array(pc.binary_join_element_wise(*pieces, pa.scalar("|")), "str"))


def _lookup(market: Market, key: Key) -> pd.Series:
    """The home that each value of the key names, for the values that name only one."""
    lookups = _LOOKUPS.setdefault(market, {})
    if key not in lookups:
        pairs = pd.DataFrame({"key": _joined(key, market.sales), "home": market.groups})
        if key[0].origin.identifies == PLAIN_ID and is_counter(market.sales[key[0].name]):
            pairs = pairs[:0]
        pairs = pairs.dropna().drop_duplicates().drop_duplicates("key", keep=False)
        lookups[key] = pairs.set_index("key")["home"]
    return lookups[key]


def identity_columns(market: Market) -> tuple[str, ...]:
    """The columns that say which home this is."""
    roles = (Role.ADDRESS, Role.IDENTIFIER)
    return tuple(column.name for column in market.columns if column.role in roles)


def matching(market: Market, homes: pd.DataFrame, text: str) -> np.ndarray:
    """Which rows of a table like `sales` have every word in their address or identifier."""
    found = np.ones(len(homes), dtype=bool)
    for word in text.replace(",", " ").split()[:10]:
        hits = [
            homes[name].astype("str").str.contains(word, case=False, regex=False).to_numpy(bool)
            for name in identity_columns(market)
        ]
        found &= np.any(hits, axis=0)
    return found


def home_name(market: Market, home: Facts) -> str:
    """The address, else the identifier; empty for a home that has neither."""
    for role in (Role.ADDRESS, Role.IDENTIFIER):
        if (column := market.find(role)) and pd.notna(name := home.get(column.name)):
            return str(name) if role is Role.ADDRESS else f"{column.label} {name}"
    return ""


def possibly_same_home(market: Market, homes: pd.DataFrame) -> np.ndarray:
    """Looser than `same_home`, as wrongly passing over one sale does no harm.

    A row number counts here, and so does an address that other homes share.
    """
    own = same_home(market, homes)
    for roles in _LOOSE_KEYS:
        names = [column.name for role in roles if (column := market.find(role))]
        unsure = (own < 0) & homes[names].notna().all(axis=1).to_numpy()
        if len(names) == len(roles) and unsure.any():
            # Only the sales that could match are indexed: a million addresses take seconds.
            rows = market.sales[names[0]].isin(homes[names[0]][unsure]).to_numpy()
            groups = pd.Series(
                market.groups[rows], market.sales[names][rows].set_index(names).index
            )
            keys = homes.loc[unsure, names].set_index(names).index
            own[unsure] = groups[~groups.index.duplicated()].reindex(keys, fill_value=-1)
    return own


def own_sales(market: Market, home: pd.DataFrame) -> np.ndarray:
    """Which sales are of the one home in this table."""
    return market.groups == possibly_same_home(market, home)[0]
