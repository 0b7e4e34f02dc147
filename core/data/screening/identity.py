"""Which rows are the same home, by parcel or by address."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..columns import Column, Role
from ..text.cells import combine_codes, first_rows, matches, mix, sharing
from ..text.lexicon import word_list
from ..text.vocabulary import PARCEL, PLAIN_ID
from .rows import Rows

_SHORT_FORMS = dict(
    pair.split(":")
    for pair in word_list(
        "street:st avenue:ave av:ave road:rd drive:dr lane:ln court:ct place:pl boulevard:blvd "
        "terrace:ter circle:cir highway:hwy parkway:pkwy trail:trl north:n south:s east:e west:w "
        "apartment: apt: apto: unit: flat: suite: ste: no:"
    )
)
_LONG, _SHORT = pa.array(list(_SHORT_FORMS)), pa.array(list(_SHORT_FORMS.values()))
_UNTIDY = rf"[^a-z0-9 /-]|  |(^| )({'|'.join(_SHORT_FORMS)})( |$)"
_MOST_SALES_OF_A_PARCEL = 20


def address_keys(addresses: pa.Array) -> pa.Array:
    """The same for `12 Elm Street, Apt 3` and `12 ELM ST #3`."""
    keys = pc.ascii_lower(addresses)
    untidy = matches(keys, _UNTIDY)
    if untidy.any():
        keys = pc.replace_with_mask(keys, pa.array(untidy), _in_short_forms(keys.filter(untidy)))
    # A street with no number is not one home.
    is_numbered = matches(keys, "[1-9]")
    return keys if is_numbered.all() else pc.if_else(is_numbered, keys, None)


def _in_short_forms(addresses: pa.Array) -> pa.Array:
    lists = pc.ascii_split_whitespace(addresses)
    words = lists.flatten().dictionary_encode()
    plain = pc.utf8_trim(pc.utf8_lower(words.dictionary), ".,#")
    short = pc.coalesce(_SHORT.take(pc.index_in(plain, _LONG)), plain)
    spaced = pc.if_else(pc.equal(short, ""), "", pc.binary_join_element_wise(short, "", " "))
    keys = pc.binary_join(pa.ListArray.from_arrays(lists.offsets, spaced.take(words.indices)), "")
    return pc.ascii_rtrim_whitespace(keys)


def identifier_keys(identifiers: pa.Array) -> pa.Array:
    """The same for `05-263-01100` and `526301100`."""
    keys = pc.utf8_lower(identifiers)
    for mark in "- ":
        keys = pc.replace_substring(keys, mark, "")
    keys = pc.utf8_ltrim(keys, "0")
    return pc.if_else(pc.equal(keys, ""), None, keys)


def keys_of(column: Column, texts: pa.Array) -> pa.Array:
    return address_keys(texts) if column.role is Role.ADDRESS else identifier_keys(texts)


def key_codes(rows: Rows, column: Column, among: np.ndarray | None = None) -> np.ndarray:
    """A number for each address or identifier, however it is spelled; -1 for none."""
    cells = rows.texts[column.name] if among is None else rows.texts[column.name].take(among)
    return cells.respell(keys_of(column, cells.texts)).codes


def is_counter(values: pd.Series) -> bool:
    """Whether an identifier merely numbers the rows, so that another file would reuse it."""
    numbers = pd.to_numeric(values.dropna().iloc[:: max(1, len(values) // 500)], errors="coerce")
    return bool(numbers.notna().all() and numbers.max() - numbers.min() < 50 * len(values))


def home_numbers(sales: Rows) -> np.ndarray | None:
    """A number shared by the sales of one home; None where no home sold twice."""
    keys = [(codes, sharing(codes, codes >= 0)) for codes in _home_codes(sales)]
    if not any(len(resold) for _, resold in keys):
        return None
    homes = np.arange(len(sales.table))
    # A sale may share its parcel with a second, and that one its address with a third.
    while True:
        before = homes.copy()
        for codes, resold in keys:
            homes[resold] = pd.Series(homes[resold]).groupby(codes[resold]).transform("min")
        homes = homes[homes]
        if (homes == before).all():
            return homes


def _home_codes(sales: Rows) -> list[np.ndarray]:
    found = []
    for column in sales.identifiers(PARCEL, PLAIN_ID):
        is_parcel = column.origin.identifies == PARCEL
        codes = key_codes(sales, column) if is_parcel else sales.codes(column)
        if is_parcel or _repeats_are_one_home(sales, codes):
            found.append(_without_buildings(sales, codes, _MOST_SALES_OF_A_PARCEL))
    if address := sales.find(Role.ADDRESS):
        codes = key_codes(sales, address)
        codes = np.where(codes < 0, -1, combine_codes([codes, sales.place]))
        dates = sales.dates[~np.isnat(sales.dates)]
        years = np.ptp(dates) / np.timedelta64(365, "D") if len(dates) else 0
        found.insert(0, _without_buildings(sales, codes, 4 + years / 2))
    return found


def _repeats_are_one_home(sales: Rows, codes: np.ndarray) -> bool:
    """Whether rows that share a bare "id" also share the facts that a resale does not change."""
    lasting = sales.of(Role.LIVING_AREA, Role.LOT_AREA, Role.YEAR_BUILT, Role.LATITUDE)
    known = np.flatnonzero(codes >= 0)
    firsts = known[first_rows(codes[known])[codes[known]]]
    again = firsts != known
    if not lasting or not again.any():
        return False
    facts = mix([sales.keys(column) for column in lasting])
    return bool((facts[firsts] == facts[known])[again].mean() > 0.6)


def _without_buildings(sales: Rows, codes: np.ndarray, most_sales: float) -> np.ndarray:
    """Drops keys that have too many sales, or too many sizes, to be one home."""
    slots = codes + 1
    counts = np.bincount(slots)
    if counts[1:].max(initial=0) < 2:
        return codes
    sizes = np.bincount(slots[first_rows(combine_codes([slots, sales.numbers(Role.LIVING_AREA)]))])
    # One home may be enlarged between its sales, but not most of those that sold again.
    is_block = np.sum(sizes[1:] > 1) > max(4, 0.7 * np.sum(counts[1:] > 1))
    is_building = ((counts > most_sales) | (sizes > 2 - is_block))[slots] & (codes >= 0)
    return np.where(is_building | (is_building.sum() > 0.8 * (codes >= 0).sum()), -1, codes)
