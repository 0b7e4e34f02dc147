"""Which rows are not sales to learn from, and why."""

from dataclasses import dataclass

import numpy as np

from ..columns import NO, YES, Column, Role
from ..options import Question, ReadOptions, Rule
from ..schema import kinds
from ..schema.kinds import levels_with
from ..text.headers import read_header
from ..text.vocabulary import is_named, roles_named
from .deeds import find_deeds
from .repeats import find_repeats
from .rows import Rows

_DEAL_KIND = r"(transaction|listing|offer|deal|sale) type|purpose|operation|operacion|sale or rent"
_SEVERAL_PARCELS = r"(is )?(multi|multiple) ?(parcels?|sale|property)( \w+)*|(package|bulk) sale"


@dataclass(frozen=True, eq=False)
class Screening:
    # For each rule that catches a row: whether it is on, and which rows it catches.
    caught: dict[Rule, tuple[bool, np.ndarray]]
    sales: np.ndarray
    listings: np.ndarray
    # For each row, the deed that it shares with other rows, or -1.
    deeds: np.ndarray
    # For each row, the row whose id it takes: a listing keeps its id when it is updated.
    id_rows: np.ndarray


def screen(
    rows: Rows, files: np.ndarray, misaligned: np.ndarray, options: ReadOptions
) -> Screening:
    """Applies each rule to the rows that the rules before it have left."""
    left = np.ones(len(files), bool)
    caught: dict[Rule, tuple[bool, np.ndarray]] = {}

    def apply(rule: Rule, found: np.ndarray) -> None:
        found = found & left
        if not found.any():
            return
        is_all = found.sum() == left.sum()
        is_chosen = options.price or rule in options.rules_off
        if is_all and rule in (Rule.UNSOLD, Rule.LEASE) and not is_chosen:
            raise _no_sales_question(rows, rule)
        # A file of nothing but land is a market in land.
        on = not rule.can_be_off or not (rule in options.rules_off or is_all)
        caught[rule] = on, found
        left[found] = not on

    unsold, lease, not_a_home = _unsold(rows), _leases(rows), _not_homes(rows)
    repeats = find_repeats(rows, files, unsold, ~misaligned)
    apply(Rule.MISALIGNED, misaligned)
    apply(Rule.SUPERSEDED, repeats.superseded)
    listings = left & unsold & ~(lease | not_a_home | repeats.copies)
    apply(Rule.UNSOLD, unsold)
    apply(Rule.LEASE, lease)
    apply(Rule.NO_PRICE, ~(rows.prices > 0))
    apply(Rule.REPEATED, repeats.copies)
    apply(Rule.NOT_A_HOME, not_a_home)
    tokens = rows.prices < _token_limit(rows.prices[left])
    deeds = find_deeds(rows, left & ~tokens)
    apply(Rule.SAME_DEED, deeds.further_rows)
    apply(Rule.PACKAGE, deeds.packages | _several_parcels(rows))
    apply(Rule.TOKEN_PRICE, tokens)
    apply(Rule.NOT_ARMS_LENGTH, _not_arms_length(rows))
    return Screening(caught, left, listings & ~left, deeds.numbers, repeats.id_rows)


def _no_sales_question(rows: Rows, rule: Rule) -> Question:
    price = rows.of(Role.PRICE)[0].name
    what = "unsold listings" if rule is Rule.UNSOLD else "leases"
    return Question(
        f"The file has only {what}, and no closed sale. Export closed sales; or, to learn "
        f'from these figures anyway, name "{price}" as the price.',
        "price",
        [price],
    )


def _in_any(rows: Rows, columns: list[Column], pattern: str) -> np.ndarray:
    found = np.zeros(len(rows.table), bool)
    for column in columns:
        found |= levels_with(rows.table[column.name], pattern)
    return found


def _marked(rows: Rows, header: str) -> np.ndarray:
    """The rows with a yes under such a header."""
    return _in_any(rows, [c for c in rows.of(Role.CATEGORY) if is_named(c.name, header)], "^yes$")


def _several_parcels(rows: Rows) -> np.ndarray:
    found = _marked(rows, _SEVERAL_PARCELS)
    return found | _in_any(rows, rows.of(Role.SALE_TERMS), r"multi\w*.?(parcel|propert)")


def _unsold(rows: Rows) -> np.ndarray:
    """By the status; where that is blank, by the portals' "sale type"."""
    status = rows.find(Role.STATUS)
    others = [c for c in rows.of(Role.SALE_TERMS) if Role.STATUS in roles_named(c.name)]
    unsold = _in_any(rows, others, "mls listing|for.sale") & (rows.codes(status) < 0)
    unsold |= _in_any(rows, rows.of(Role.STATUS), kinds.UNSOLD)
    unsold &= ~_in_any(rows, rows.of(Role.STATUS), kinds.SOLD_PRIVATELY)
    # An assessor marks every parcel "Active", sold or not.
    is_sale_price = roles_named(rows.of(Role.PRICE)[0].name).get(Role.PRICE) == 0
    return unsold & ~(unsold.all() & is_sale_price)


def _type_columns(rows: Rows) -> list[Column]:
    others = [c for c in rows.of(Role.CATEGORY) if Role.PROPERTY_TYPE in roles_named(c.name)]
    return rows.of(Role.PROPERTY_TYPE) + others


def _leases(rows: Rows) -> np.ndarray:
    deals = [c for c in rows.columns if c.is_categorical and is_named(c.name, _DEAL_KIND)]
    columns = rows.of(Role.STATUS) + _type_columns(rows) + deals
    return _in_any(rows, columns, kinds.LEASE) & ~_in_any(rows, columns, "(land|ground) lease")


def _not_homes(rows: Rows) -> np.ndarray:
    found = np.zeros(len(rows.table), bool)
    for column in _type_columns(rows):
        values = rows.table[column.name]
        found |= levels_with(values, kinds.NOT_A_HOME) & ~levels_with(values, kinds.HOME_WITH_MORE)
        if set(values.cat.categories) <= set("DSTFO"):
            # HM Land Registry's letters: detached, semi-detached, terraced, flat and other.
            found |= (values == "O").to_numpy()
    found |= _marked(rows, "(sold as |is )?vacant( land)? sale|sold as vacant|land only")
    typed = rows.codes(rows.find(Role.PROPERTY_TYPE)) >= 0
    built = rows.numbers(Role.LIVING_AREA) > 0
    if built[typed & ~found].sum() > 0.9 * (typed & ~found).sum():
        has_rooms = (rows.numbers(Role.BEDROOMS) > 0) | (rows.numbers(Role.YEAR_BUILT) > 0)
        found |= ~typed & ~built & ~has_rooms & (rows.numbers(Role.LOT_AREA) > 0)
    return found


def _token_limit(prices: np.ndarray) -> float:
    """A twentieth of the usual price, or less in a market whose prices range very widely."""
    if not len(prices):
        return 0.0
    # Where most transfers are for $10, the median itself is a token.
    real = prices[prices > np.quantile(prices, 0.9) / 1_000]
    middle, upper = np.quantile(real, [0.5, 0.75])
    return float(middle * np.clip((middle / upper) ** 5, 1 / 1_000, 1 / 20))


def _not_arms_length(rows: Rows) -> np.ndarray:
    found = _in_any(rows, rows.of(Role.SALE_TERMS), kinds.NOT_ARMS_LENGTH)
    found |= _marked(rows, "sale filter .*")
    for column in rows.of(Role.SALE_TERMS):
        header, values = read_header(column.name), rows.table[column.name]
        if header.has("non use"):
            # The code for why the assessor does not use a sale.
            found |= values.notna().to_numpy() & ~values.isin([NO, "0", "00"]).to_numpy()
        elif kinds.says_valid(column.name) is False:
            found |= (values == YES).to_numpy()
        elif kinds.says_valid(column.name):
            found |= values.isin([NO, "U", "u"]).to_numpy()
    return found
