"""Columns that must not price a home, found by name and by arithmetic."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ...stats.robust import rank_correlation
from ..columns import PLAIN_ROLES, Column, Role, first_with
from ..options import ReadOptions
from ..text.headers import read_header
from ..text.vocabulary import ASSESSED_WORDS, PEOPLE, PRICE_WORDS, is_named
from .kinds import levels_with
from .redundancy import copies, redundant

_GIVES_AWAY = "gives the answer away"
_A_NAME = "Names a person or a firm, not the home"
ASIDE_BY_ROLE = {
    Role.LIST_PRICE: f"The asking price {_GIVES_AWAY}",
    Role.DAYS_ON_MARKET: "Known only after listing",
    Role.IDENTIFIER: "An identifier, not a fact about the home",
    Role.TEXT: "Free text, such as remarks, names or links",
    Role.DATE: "A date other than the sale's",
}
_BY_WORDS = {
    r"race|races|racial|ethnic\w*|religio\w*|caste|hispanic|latino|asian|african|caucasian|blacks"
    r"|(percent|pct|share|%|prop\w*) (\w+ )?(black|white)"
    r"|(black|white) (percent|pct|share|%|pop\w*)"
    r"|minority|minorities|muslim|jewish|christian|hindu|catholic|nationality|national origin"
    r"|foreign born|immigrants?|raca|raza|etnia"
    r"": "Race, ethnicity and religion must not price a home",
    r"loan|mortgage|ltv|lien|down payment|deposit|financed|earnest|sfh|hypothe\w*|hipoteca"
    r"|financiamento|darlehen|emi": f"A loan follows the price, so it {_GIVES_AWAY}",
    r"(transfer|excise|conveyance|deed|recordation|documentary) (tax\w*|fees?|stamps?)|stamp duty"
    r"|doc stamps?|sdlt|itbi|grunderwerbs?steuer|overdrachtsbelasting|droits (de )?mutation"
    r"|commission|compensation|courtage|provision|closing costs?|registration fees?"
    r"": f"A tax or fee on the price {_GIVES_AWAY}",
    r"\w*zestimate|avm|estimate|estimated (value|price)|predicted|prediction|valuation"
    r"": f"Another's estimate {_GIVES_AWAY}",
    r"ppsf|psf|ppsm|ppm 2|(sale|sold|close|sp) (to |per )?(original )?(list|lp|olp|ask\w*)|splp"
    r"|(list|lp) (to|per) (sale|sold|sp)|(over|under|above|below) (list|ask\w*)|sales? ratio"
    r"|[$€£] per .*|(value|cost|rate) per (sq\w*|m2|sf|acre).*"
    r"|\S*(總價|單價|总价|单价|単価)\S*"
    r"|offer (and|to) purchase|discount|sconto|descuento|rabatt|prisutveckling|overbod|overbieding"
    r"": f"Worked out from the price, so it {_GIVES_AWAY}",
    r"concessions?|outliers?|warnings?|record status|parcels|other properties|financing|how sold"
    r"|(pictures?|photos?|images?|pics?)|(?<!heat )(?<!heating )(?<!water )source|vin|serial|mls"
    r"": "Describes the deal or its record, not the home",
    r"showings|favou?rites?|saves|page views?|(number )?offers|bids|bidders|open house"
    r"|interested|followers|[ac]?dom|days on \w+"
    r"|^([%$] |pct |percent )?(change|diff|difference|value dev)$"
    r"|price (cuts?|drops?|changes?|reduc\w+)": "Known only after listing",
}
_DERIVED = (
    r"per|by|par|pro|por|ratio|unit|list\w*|ask\w*|offer|sales?|sold|close|contract|net|gross|log"
    r"|ln|adj\w*|original|current|low|high|min\w*|max\w*|diff\w*|band|range|estimated|guide"
)
_NOT_LATER = (
    r"previous|prior|when sold|at (time of )?sale|year|rate|code|district|area|map|vs|income"
)
_TAXES = r"(\w+ ){0,2}tax(es)?( \w+){0,2}"
_SAMPLE_ROWS = 300
_FEWEST_ROWS = 12
# In log price. No fact about a home comes this close alone; asking prices come within about 0.03.
_TOO_CLOSE = 0.075


def set_aside_by_name(column: Column) -> str | None:
    header = read_header(column.subject)
    if (column.note and not column.is_feature) or column.role is Role.PRICE:
        return None
    if column.role in ASIDE_BY_ROLE or not column.is_feature:
        return ASIDE_BY_ROLE.get(column.role)
    if column.role not in (Role.QUANTITY, Role.AREA, Role.GRADE, Role.CATEGORY):
        return None
    if is_named(column.name, "b|black|white") and column.is_numeric:
        return next(iter(_BY_WORDS.values()))
    for words, reason in _BY_WORDS.items():
        if header.has(words) and not (header.has(ASSESSED_WORDS) and "estimate" in words):
            return reason
    is_derived = header.has(_DERIVED) or header.unit or column.is_categorical
    if _mentions_price(column) and is_derived:
        return f"Worked out from the price, so it {_GIVES_AWAY}"
    is_person = header.has(PEOPLE) and not header.has("occupied|type|pays|financing|home office")
    is_name = column.role is Role.CATEGORY or not column.is_recognised
    if is_person and is_name and not is_named(column.name, "office"):
        return _A_NAME
    return None


def _mentions_price(column: Column) -> bool:
    header = read_header(column.subject)
    is_another = header.has("previous|prior|index|median|average|rent") and not header.has("list")
    return header.has(PRICE_WORDS) and not is_another


def set_aside(columns: Sequence[Column], sales: pd.DataFrame, options: ReadOptions) -> list[Column]:
    """The columns, each with its reason if it may not price a home."""
    reasons = {column.name: set_aside_by_name(column) for column in columns}
    for role in (Role.PRICE, Role.LIST_PRICE):
        if price := first_with(role, columns):
            reasons |= dict(_by_arithmetic(columns, sales, price, reasons))
    for column in columns:
        if column.is_feature and column.is_categorical and column.name not in options.roles:
            reasons[column.name] = reasons[column.name] or _by_levels(column, sales[column.name])
        if not reasons[column.name] and _is_valuation(column, columns, sales):
            reasons[column.name] = (
                f"Not dated before the sales, and a later assessment {_GIVES_AWAY}"
            )
    left = [c for c in columns if not reasons[c.name] or c.role not in PLAIN_ROLES]
    left = [c for c in left if not options.set_aside.get(c.name) or c.role is Role.PRICE]
    # What the user has named or added is a fact, by their word.
    theirs = {*options.roles, *options.own_columns}
    reasons |= {name: why for name, why in redundant(left, sales) if name not in theirs}
    found = copies([column for column in left if not reasons[column.name]], sales)
    originals = {name: first for name, first in found.items() if name not in theirs}
    reasons |= {name: f'Says again what "{first}" does' for name, first in originals.items()}
    result = []
    for column in columns:
        reason = reasons[column.name]
        if column.is_feature and sales[column.name].isna().all():
            reason = reason or "No sale has a value"
        choice = options.set_aside.get(column.name, options.set_aside.get(column.headers[0]))
        if choice is not None and column.role is not Role.PRICE:
            reason = (reason or "Set aside by you") if choice else None
        original = originals.get(column.name) if reason and not choice else None
        result.append(replace(column, set_aside=reason, copy_of=original))
    return result


def _by_levels(column: Column, values: pd.Series) -> str | None:
    levels = values.cat.categories
    if is_named(column.name, "office") and len(levels) > 5:
        return _A_NAME
    if 1 < len(levels) < 50 and all(
        levels_with(values, way).any() for way in ("^cash$", "^(conv|conventional|fha)$")
    ):
        return "How the buyer paid is known only after listing"
    return None


def _is_assessed(column: Column) -> bool:
    return column.role is Role.QUANTITY and read_header(column.name).has(ASSESSED_WORDS)


def _is_valuation(column: Column, columns: Sequence[Column], sales: pd.DataFrame) -> bool:
    """An assessment or a tax on it, by its words, or a sum of the price's size that follows it."""
    header = read_header(column.name)
    if column.role not in (Role.QUANTITY, Role.AREA) or header.has(_NOT_LATER):
        return False
    if not (_is_assessed(column) or is_named(column.name, _TAXES)):
        price = next(each.name for each in columns if each.role is Role.PRICE)
        own, paid = sales[[column.name, price]].iloc[:: 1 + len(sales) // 1000].to_numpy(float).T
        own = np.where(own > 0, own, np.nan)
        if np.isnan(own).all() or np.nanmedian(own) < max(5000, 0.03 * np.median(paid)):
            return False
        is_like = not column.is_recognised and rank_correlation(own, paid) > 0.6
        known = own[own > 0]
        is_like |= (
            column.role is Role.QUANTITY
            and np.median(known) > 0.1 * np.median(paid)
            and np.mean(known % 100 == 0) > 0.7
        )
        if not (is_like or header.has("value|valuation|wert|valor|valeur")):
            return False
    return not _predates_sales(column, columns, sales)


def _predates_sales(column: Column, columns: Sequence[Column], sales: pd.DataFrame) -> bool:
    sold = next((sales[c.name] for c in columns if c.role is Role.SALE_DATE), None)
    stated = (c for c in columns if is_named(c.name, "(tax )?(assessment|assessed|roll|tax) year"))
    year = next((sales[c.name] for c in stated if c.is_numeric), None)
    if in_header := re.search(r"\b20\d\d\b", read_header(column.name).words):
        year = int(in_header[0])
    return sold is not None and year is not None and (sold.dt.year >= year).mean() >= 0.95


def _spread(values: np.ndarray) -> np.ndarray:
    """For each column, a standard deviation that a quarter of odd rows cannot move."""
    known = np.isfinite(values).sum(axis=0)
    places = np.arange(values.shape[1])
    middle = np.sort(values, axis=0)[known // 2 % len(values), places]
    gaps = np.sort(np.abs(values - middle), axis=0)[known * 3 // 4, places]
    return np.where(known >= _FEWEST_ROWS, gaps / 1.15, np.nan)


def _logs(values: np.ndarray) -> np.ndarray:
    return np.log(np.where(values > 0, values, np.nan))


def _by_arithmetic(
    columns: Sequence[Column], sales: pd.DataFrame, price: Column, reasons: dict[str, str | None]
) -> Iterator[tuple[str, str]]:
    """Against the sale price, or the asking price that all but gives it."""
    numeric = [c for c in columns if c.is_numeric and c is not price and c.role is not Role.PRICE]
    if len(sales) < _FEWEST_ROWS or not numeric:
        return
    values = [sales[column.name].to_numpy(float) for column in numeric]
    prices = sales[price.name].to_numpy()
    for place, column in enumerate(numeric):
        if column.role not in (Role.QUANTITY, Role.AREA, Role.GRADE) or reasons[column.name]:
            continue
        rows = np.flatnonzero((np.nan_to_num(values[place]) != 0) & (prices > 0))
        rows = rows[:: max(1, len(rows) // _SAMPLE_ROWS)]
        own, paid = values[place][rows], prices[rows]
        if len(np.unique(own)) < 8 or len(rows) < _FEWEST_ROWS:
            continue
        if _tracks_alone(column, own, paid):
            yield column.name, f"Tracks the price too closely to be a fact, so it {_GIVES_AWAY}"
            continue
        others = np.column_stack([each[rows] for each in values])
        for other in _partners(own, paid, others):
            partner = numeric[other]
            if other != place and _is_the_leak(column, partner, own, others[:, other], paid):
                yield column.name, f'With "{partner.name}" it makes the price, so it {_GIVES_AWAY}'


def _tracks_alone(column: Column, own: np.ndarray, paid: np.ndarray) -> bool:
    ratios = _logs(paid) - _logs(own)
    gap, spread = _spread(np.column_stack([ratios, _logs(paid)]))
    # Such as a loan of exactly 80%, or an assessment reset to the price.
    ordered = np.sort(ratios[np.unique(own, return_index=True)[1]])
    reach = max(8, len(ordered) * 3 // 10)
    if (ordered[reach:] - ordered[:-reach] < 0.002).any():
        return True
    if _is_assessed(column):
        return bool(gap < 0.02)
    if _mentions_price(column) and rank_correlation(own, paid) > 0.6:
        return True
    is_close = gap < min(_TOO_CLOSE, 0.3 * spread) or gap < min(0.035, 0.5 * spread)
    # A logarithm of the price, or a tax in bands, keeps its order.
    return bool(is_close) or abs(rank_correlation(own, paid)) > (0.99 if len(own) > 50 else 0.998)


def _partners(own: np.ndarray, paid: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The columns that make the price when multiplied by this one, divided by it or added to it."""
    log_paid, log_own, log_others = _logs(paid)[:, None], _logs(own)[:, None], _logs(others)
    alone = np.fmin(
        _spread(log_paid - log_others),
        np.nanmin(_spread(np.hstack([log_paid, log_paid - log_own]))),
    )
    made = (
        log_others + log_own,
        log_others - log_own,
        log_own - log_others,
        _logs(others + own[:, None]),
        _logs(others - own[:, None]),
    )
    gaps = np.fmin.reduce([_spread(log_paid - each) for each in made])
    return np.flatnonzero(gaps < np.minimum(0.05, 0.35 * alone))


def _is_the_leak(
    column: Column, partner: Column, own: np.ndarray, other: np.ndarray, paid: np.ndarray
) -> bool:
    """Of a size and a price per size, neither named, the size is the one that goes with price."""
    if set_aside_by_name(partner):
        # A ratio to the asking price is a leak; the size under a price per size is not.
        return _tracks_alone(partner, other, paid)
    if partner.role not in (Role.QUANTITY, Role.AREA):
        return column.role is not Role.AREA or partner.role is Role.LIVING_AREA
    if column.role is not partner.role:
        return column.role is not Role.AREA
    return rank_correlation(own, paid) < rank_correlation(other, paid) + 0.15
