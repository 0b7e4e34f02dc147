"""What a file says of its own rows: unsold, let, no home, several parcels, no ordinary sale."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..columns import ABSENT, BUILDING_ROLES, NO, YES, Column, Role
from ..schema import kinds
from ..schema.kinds import levels_with
from ..text.headers import read_header
from ..text.vocabulary import DEED, VALIDITY_WORDS, is_named, roles_named
from .oddities import price_surprises
from .rows import Rows

_DEAL_KIND = r"(transaction|listing|offer|deal|sale) type|purpose|operation|operacion|sale or rent"


_SEVERAL_PARCELS = r"(is )?(multi|multiple) ?(parcels?|sale|property)( \w+)*|(package|bulk) sale"
_LAND_TO_HOME, _MOST_DWELLINGS = 0.6, 4
_DWELLINGS = r"((number|no|total|living|residential|dwelling) )*units( total| count)?"
# Of the variance under the valid code.
_WILDER = 1.7
_PARCEL_COUNT = (
    r"((number|no|count|total) )*parcels( (in )?sale)?( count)?|parcel count|sale parcels"
)
_OTHER_PARCELS = r"(other|additional) (parcels|properties)( this)?( sale)?"
# A yes under the first, or anything at all under the second, is the office's mark on a sale.
_FLAGGED = (
    r"sale filter .*|(\w+ )*(outlier|excluded?|suspect|rejected|non market|family sale"
    r"|related part(y|ies))( sale| flag)?"
)
_WARNED = r"sales? warnings?( codes?)?|(sales? )?(exclusion|reject\w*|disqualifi\w+) (code|reason)"


def _in_any(rows: Rows, columns: list[Column], pattern: str) -> np.ndarray:
    found = np.zeros(len(rows.table), bool)
    for column in columns:
        found |= levels_with(rows.table[column.name], pattern)
    return found


def _marked(rows: Rows, header: str) -> np.ndarray:
    """The rows with a yes under such a header."""
    return _in_any(rows, [c for c in rows.of(Role.CATEGORY) if is_named(c.name, header)], "^yes$")


def several_parcels(rows: Rows) -> np.ndarray:
    found = _marked(rows, _SEVERAL_PARCELS)
    for column in rows.columns:
        if column.is_numeric and is_named(column.name, _PARCEL_COUNT):
            found |= rows.table[column.name].to_numpy() > 1
        elif is_named(column.name, _OTHER_PARCELS):
            values = rows.table[column.name].astype("str")
            found |= (
                values.notna() & ~values.str.match(r"(?i)no\b|none|0(\.0)?$|false")
            ).to_numpy()
    return found | _in_any(rows, rows.of(Role.SALE_TERMS), r"multi\w*.?(parcel|propert)")


def unsold_rows(rows: Rows) -> np.ndarray:
    """By the status; where that is blank, by the portals' "sale type"."""
    status = rows.find(Role.STATUS)
    others = [c for c in rows.of(Role.SALE_TERMS) if Role.STATUS in roles_named(c.name)]
    unsold = _in_any(rows, others, "mls listing|for.sale") & (rows.codes(status) < 0)
    unsold |= _in_any(rows, rows.of(Role.STATUS), kinds.UNSOLD)
    unsold &= ~_in_any(rows, rows.of(Role.STATUS), kinds.SOLD_PRIVATELY)
    # An assessor marks every parcel "Active", sold or not.
    is_sale_price = roles_named(rows.of(Role.PRICE)[0].name).get(Role.PRICE) == 0
    return unsold & ~(unsold.all() & is_sale_price)


def leases(rows: Rows) -> np.ndarray:
    deals = [c for c in rows.columns if c.is_categorical and is_named(c.name, _DEAL_KIND)]
    columns = rows.of(Role.STATUS) + kinds.type_columns(rows.columns) + deals
    return _in_any(rows, columns, kinds.LEASE) & ~_in_any(
        rows, columns, "(land|ground) lease|(rented|leased) (lot|land)"
    )


def not_homes(rows: Rows) -> np.ndarray:
    found = np.zeros(len(rows.table), bool)
    for column in kinds.type_columns(rows.columns):
        values = rows.table[column.name]
        found |= levels_with(values, kinds.NOT_A_HOME) & ~levels_with(values, kinds.HOME_WITH_MORE)
        if set(values.cat.categories) <= set("DSTFO"):
            # HM Land Registry's letters: detached, semi-detached, terraced, flat and other.
            found |= (values == "O").to_numpy()
    sizes = rows.numbers(Role.LIVING_AREA)
    for column in (c for c in rows.of(Role.QUANTITY) if is_named(c.name, _DWELLINGS)):
        # A flat may give the count of its building, but then has the size of one home.
        dwellings = rows.table[column.name].to_numpy()
        found |= (dwellings > _MOST_DWELLINGS) & (
            sizes > 2 * pd.Series(sizes[dwellings < 2]).median()
        )
    for column in rows.of(Role.CATEGORY):
        # Assessors' letters for vacant and improved.
        if set(rows.table[column.name].cat.categories) == {"V", "I"} and not kinds.says_valid(
            column.name
        ):
            found |= (rows.table[column.name] == "V").to_numpy()
    found |= _marked(rows, "(sold as |is )?vacant( land)? sale|sold as vacant|land only")
    return found | bare_land(rows, ~found & (rows.prices > 0))


def bare_land(rows: Rows, among: np.ndarray) -> np.ndarray:
    """A lot with nothing said of a building, where such rows have no type or sell for far less."""
    built = np.any([rows.numbers(role) > 0 for role in BUILDING_ROLES], axis=0)
    has_lot = rows.numbers(Role.LOT_AREA) > 0
    # Where no lots are given, it takes blanks in several columns.
    bare = ~built & (has_lot if has_lot.any() else len(rows.of(*BUILDING_ROLES)) > 1)
    if not (rows.find(Role.LIVING_AREA) and (bare & among).any() and (built & among).any()):
        return np.zeros(len(among), bool)
    typed = rows.codes(rows.find(Role.PROPERTY_TYPE)) >= 0
    is_untyped = has_lot.any() and not typed[bare & among].any()
    if is_untyped and built[typed & among].sum() > 0.9 * (typed & among).sum():
        return bare & ~typed
    land, homes = (np.median(rows.prices[among & own]) for own in (bare, built))
    return bare & (land < _LAND_TO_HOME * homes)


def retracted(rows: Rows) -> np.ndarray:
    """HM Land Registry withdraws a sale by sending it again with the record status D."""
    found = _in_any(rows, [c for c in rows.columns if _is_record_status(c)], "^d$")
    for codes in map(rows.codes, rows.identifiers(DEED)):
        found |= (codes >= 0) & np.isin(codes, codes[found])
    return found


def _is_record_status(column: Column) -> bool:
    return column.is_categorical and is_named(column.name, "record status.*")


def not_arms_length(rows: Rows) -> np.ndarray:
    found = _in_any(rows, rows.of(Role.SALE_TERMS), kinds.NOT_ARMS_LENGTH)
    found |= _marked(rows, _FLAGGED)
    for column in rows.columns:
        if is_named(column.name, _WARNED):
            values = rows.table[column.name]
            found |= (values.notna() & ~values.isin([NO, ABSENT, "0", "00", 0])).to_numpy()
    for column in rows.of(Role.SALE_TERMS):
        header, values = read_header(column.name), rows.table[column.name]
        if header.has("non use"):
            # The code for why the assessor does not use a sale.
            found |= values.notna().to_numpy() & ~values.isin([NO, "0", "00"]).to_numpy()
        elif kinds.says_valid(column.name) is False:
            found |= (values == YES).to_numpy()
        elif kinds.says_valid(column.name):
            found |= values.isin([NO, "U", "u"]).to_numpy()
        if (is_vouched := levels_with(values, kinds.VOUCHED)).sum() > 0.3 * values.count():
            found |= values.notna().to_numpy() & ~(is_vouched | levels_with(values, kinds.NEW_HOME))
    return found


def doubtful_codes(rows: Rows, among: np.ndarray) -> np.ndarray:
    """Where an office codes each sale's validity and gives no key, the prices show the codes.

    The valid one is the common code whose prices scatter least. Sales under any code that scatters
    far more are left out.
    """
    found = np.zeros(len(among), bool)
    for column in coded_validities(rows.columns, rows.table[among]):
        codes, gaps = rows.codes(column)[among], np.minimum(price_surprises(rows, among) ** 2, 1)
        by_code = pd.Series(gaps).groupby(codes)
        scatter, counts = by_code.mean(), by_code.size()
        common = scatter[counts >= max(20, 0.15 * among.sum())]
        if len(common):
            is_wild = scatter > _WILDER * common.min()
            found[among] |= np.isin(codes, scatter.index[is_wild])
    return found


def coded_validities(columns: Sequence[Column], table: pd.DataFrame) -> list[Column]:
    """The columns of validity whose levels are no words."""
    terms = (c for c in columns if c.role is Role.SALE_TERMS)
    named = (c for c in terms if read_header(c.name).has(f"{VALIDITY_WORDS}|sales? code"))
    return [c for c in named if levels_with(table[c.name], "[a-z]{3}|^no$").mean() < 0.5]
