"""Recognising a home among a market's sales, so that it is never its own comparable."""

from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .cells import text_array
from .columns import Column, Role
from .identity import is_counter, keys_of
from .market import Market
from .vocabulary import DEED, LISTING, PARCEL, PLAIN_ID

Key = tuple[Column, ...]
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
