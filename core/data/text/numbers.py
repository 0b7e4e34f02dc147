"""Numbers as people write them: `$1.25M`, `350.000 €`, `2100 - 2850`, `0.5 acres`."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .cells import matches
from .dates import MONTHS
from .headers import fold
from .lexicon import word_list
from .units import (
    CURRENCIES,
    LARGE_UNITS,
    MONEY_MULTIPLIERS,
    MULTIPLIERS,
    SQUARE_FEET,
    SQUARE_METRES,
    UNITS,
    conversion,
)

LARGEST = 1e15
PLAIN_NUMBER = r"^-?\d+(\.(\d\d?|\d{4,}))?$"
_PARTS = r"^(?P<before>\D*)(?P<body>\d(?:[\d.,' ]*\d)?)(?P<after>\D*[23]?\.?|[eE][-+]?\d{1,2})$"
_PAIR = (
    r"(?i)^(?P<left>\D*\d[\d.,' ]*[^\d+–-]*?)\s*"
    r"(?P<joint>[-–+]|\b(?:to|bis|a)\b|à| )\s*(?P<right>[^\d\s-]{0,3}\d[\d.,' ]*\D*2?)$"
)
_RESPELLINGS = (
    ("’", "'"),
    # Matrix marks an area that is not from the tax record.
    ("^¤", ""),
    # An area with its rooms, as in "71 m² 4 rum".
    (r"^([\d.,]+ ?m2)\s+[\d.,]+ ?\pL+$", r"\1"),
    # The same figure again, as in "1,200 sq ft (111 m²)", and an MLS's letters for its source.
    (r"(\d\D*) \(\D*\d.*\)$", r"\1"),
    (r"(\d)/([ABDEOPST]|ASR|BLD|EST|PUB|SLR|APP|OTH)$", r"\1"),
    (r"(\d)(?: 1/2\b| ?1⁄2)", r"\1.5"),
    # Elsewhere, as in "R$ 350 mil", it is a thousand.
    (r"(?i)^([$£] ?\d(?:\.\d+)?) ?mil$", r"\1 million"),
    # Full and half bathrooms, as appraisers write them.
    (r"(?i)^(\d+) ?f(?:ull)?\W*(\d) ?h(?:alf)?$", r"\1.\2"),
    (r"^([\d.,]*\d)-$", r"-\1"),
    (r"^(-?\d),(\d+[eE][-+]\d+)$", r"\1.\2"),
    (r"^([-+$€£]?)([.,]\d)", r"\10\2"),
)
# Words around a number that change nothing.
_PADDING = re.compile(
    r"\b(offers?|over|in|excess|of|the|region|guide|price|from|asking|sold|about|approx|ca|circa"
    r"|slutpris|pris|prix|preis|kaufpreis|precio|prezzo|prijs|koopsom|cena|for"
    r"|oiro|oieo|ono|vb|kk|von|only|st|nd|rd|th|stor(e?ys?|ies)|floors?|cars?|spaces?"
    r"|rum|kamers?|zimmer|pieces?|locali|pokoje?)\b"
    r"|k\.k\.|[,./]-+|[.:~≈+*°<>]"
)
_CURRENCY = "|".join(map(re.escape, sorted(CURRENCIES, key=len, reverse=True)))
_MULTIPLIER = "|".join(sorted(MULTIPLIERS | MONEY_MULTIPLIERS, key=len, reverse=True))
_MONEY = re.compile(f"({_CURRENCY})?({_MULTIPLIER})?({_CURRENCY})?(/.*|per.*|p[cw]m?|.*ly)?")
_NUMBER_WORDS = {
    **dict.fromkeys(["studio", "bachelor", "estudio", "monolocale", "ground", "rdc", "eg"], 0),
    **{word: n for n, word in enumerate(word_list("zero one two three four five six seven eight"))},
}
_SIDES = r"(?i)^(?P<front>[\d.,]+)'? ?[x×] ?(?P<depth>[\d.,]+) ?(?P<unit>|'|ft|feet|m|met\w+)$"
_SQUARED = {"f": SQUARE_FEET, "'": SQUARE_FEET, "m": SQUARE_METRES}
_COMPASS = {"n": 1, "e": 1, "s": -1, "w": -1}
_LAND_UNITS = {"m": "m2", "h": "ha"}


def _written_with(decimal: str, group: str) -> str:
    grouped = rf"[1-9]\d{{0,2}}([{group} ']\d{{3}})+|[1-9]\d?([{group}]\d\d)+[{group}]\d{{3}}"
    return rf"^(\d+|{grouped})([{decimal}]\d+)?$"


@dataclass(frozen=True)
class NumberStyle:
    """What is known of a column, which settles what a cell alone cannot."""

    # The decimal mark, if any cell shows it. It decides 1.234 and 1,234.
    decimal: str = ""
    # The least that a value could be, so that an area of 1.850 is read as 1,850.
    floor: float = 0.0
    is_money: bool = False
    # Rooms and the like, where any word may follow the number: "2 BHK".
    is_count: bool = False
    is_angle: bool = False
    is_land: bool = False
    is_year: bool = False


@dataclass(frozen=True, eq=False)
class Numbers:
    """For each text: its value (NaN if it is no number), and its unit and currency or ""."""

    values: np.ndarray
    units: np.ndarray
    currencies: np.ndarray

    def converted(self, bare: str, target: str) -> np.ndarray:
        """The values in the unit `target`, where those without a unit are in `bare`."""
        factors = np.full(len(self.values), conversion(bare, target))
        stated = np.flatnonzero(self.units != "")
        codes, names = pd.factorize(self.units[stated])
        factors[stated] = np.array([conversion(name, target) for name in names])[codes]
        return self.values * factors


def decimal_mark(texts: pa.Array) -> str:
    """The decimal mark that most of the telling cells show, or "" where none tells."""
    some = texts[:5_000]
    votes = {
        mark: matches(
            some,
            rf"\d[{mark}](\d\d?|\d{{4,}})($|[^\d.,])|(^|[^\d.,])(0?|\d{{4,}})[{mark}]\d"
            rf"|\d[{other}]\d{{2,3}}[.,]\d{{3}}",
        ).sum()
        for mark, other in (".,", ",.")
    }
    return max(votes, key=votes.__getitem__) if any(votes.values()) else ""


def parse_numbers(texts: pa.Array, style: NumberStyle) -> Numbers:
    numbers = _parse_single(texts, style)
    failed = np.flatnonzero(np.isnan(numbers.values))
    failed = failed[matches(texts.take(failed), r"\d\D+\d") | style.is_count]
    if len(failed):
        _fill(numbers, failed, _parse_pairs(texts.take(failed), style))
        if style.is_count:
            for place, text in zip(failed, texts.take(failed).to_pylist(), strict=True):
                word = fold(text).partition(" ")[0]
                numbers.values[place] = _NUMBER_WORDS.get(word, numbers.values[place])
    if style.is_land and len(failed):
        _areas_of_sides(texts, numbers, style)
    if style.is_year:
        _years_of_dates(texts, numbers.values)
    numbers.values[~(np.abs(numbers.values) < LARGEST)] = np.nan
    return numbers


def _areas_of_sides(texts: pa.Array, numbers: Numbers, style: NumberStyle) -> None:
    """A lot of `50 x 120 ft`."""
    sides = pc.extract_regex(texts, _SIDES)
    places = np.flatnonzero(sides.is_valid())
    *lengths, units = sides.drop_null().flatten()
    front, depth = (_parse_single(each, style).values for each in lengths)
    numbers.values[places] = front * depth
    numbers.units[places] = [_SQUARED.get(unit[:1].lower(), "") for unit in units.to_pylist()]


def _years_of_dates(texts: pa.Array, values: np.ndarray) -> None:
    """A date or "Built in 1969" gives its year. Taiwan's are like 790315."""
    is_taiwanese = (values > 300_000) & (values < 1_300_000)
    values[is_taiwanese] = values[is_taiwanese] // 10_000 + 1911
    dated = np.flatnonzero(matches(texts, r"^\d{4}-\d\d-|^\d\d?[/.]\d\d?[/.]\d{4}|^\D+\d{4}\D*$"))
    years = pc.extract_regex(texts.take(dated), r"(?P<year>\d{4})").field(0)
    values[dated] = years.cast(pa.float64())


def _unread(count: int) -> Numbers:
    return Numbers(np.full(count, np.nan), np.full(count, "", object), np.full(count, "", object))


def _fill(numbers: Numbers, places: np.ndarray, found: Numbers) -> None:
    numbers.values[places] = found.values
    numbers.units[places] = found.units
    numbers.currencies[places] = found.currencies


def _parse_single(texts: pa.Array, style: NumberStyle) -> Numbers:
    numbers = _unread(len(texts))
    plain = matches(texts, PLAIN_NUMBER)
    numbers.values[plain] = texts.filter(plain).cast(pa.float64())
    if not plain.all():
        _fill(numbers, np.flatnonzero(~plain), _parse_dressed(texts.filter(~plain), style)[0])
    return numbers


def _parse_dressed(texts: pa.Array, style: NumberStyle) -> tuple[Numbers, np.ndarray]:
    """Numbers with signs or words around them, and the multiplier that each one had."""
    texts = pc.utf8_normalize(texts, "NFKC")
    for pattern, replacement in _RESPELLINGS:
        texts = pc.replace_substring_regex(texts, pattern, replacement)
    before, body, after = pc.extract_regex(texts, _PARTS).flatten()
    affixes = pc.binary_join_element_wise(before, after, "0").fill_null("").dictionary_encode()
    meanings = [_meaning(affix, style) for affix in affixes.dictionary.to_pylist()]
    factors, units, currencies = np.array(meanings, object)[np.asarray(affixes.indices)].T
    factors = factors.astype(float)
    is_scaled = (np.abs(factors) != 1) | np.isin(units, LARGE_UNITS)
    values = _digits(body.fill_null(""), style, is_scaled, currencies != "")
    # Without the rounding, 45.4 lakh would be 4,539,999.999999999.
    scaled = np.where(np.abs(factors) > 1, np.round(values * factors, 6), values * factors)
    return Numbers(scaled, units, currencies), factors


def _digits(
    body: pa.Array, style: NumberStyle, is_scaled: np.ndarray, has_currency: np.ndarray
) -> np.ndarray:
    readings = []
    for decimal, group in (".,", ",."):
        valid = matches(body, _written_with(decimal, group))
        digits = body.filter(valid)
        for old, new in ((group, ""), (" ", ""), ("'", ""), (decimal, ".")):
            digits = pc.replace_substring(digits, old, new)
        readings.append(np.full(len(body), np.nan))
        readings[-1][valid] = digits.cast(pa.float64())
    with_point, with_comma = readings
    small, large = np.fmin(*readings), np.fmax(*readings)
    by_column = with_comma if style.decimal == "," else with_point
    by_column = np.where(np.isnan(by_column), large, by_column)
    is_grouped = has_currency | (by_column < style.floor) | (not style.decimal)
    if style.is_angle:
        return small
    return np.where(is_grouped & ~is_scaled, large, by_column)


@lru_cache(maxsize=4096)
def _meaning(affix: str, style: NumberStyle) -> tuple[float, str, str]:
    """The factor, unit and currency that the text around a number gives. 0 stands for it."""
    unreadable = (np.nan, "", "")
    before, found, after = fold(affix).replace("−", "-").partition("0")
    if not found:
        return unreadable
    if re.fullmatch(r"e[-+]?\d+", after) and before in ("", "-"):
        return float(f"{before}1{after}"), "", ""
    before, after = ("".join(_PADDING.sub("", side).split()) for side in (before, after))
    sign = 1
    if "(" in before and after.endswith(")"):
        sign, before, after = -1, before.replace("(", ""), after[:-1]
    elif before.count("-") == 1 and "-" in (before[0], before[-1]):
        sign, before = -1, before.replace("-", "")
    if style.is_angle and before + after in _COMPASS:
        return sign * _COMPASS[before + after], "", ""
    # A spreadsheet has turned "2/1" into "1-Feb".
    if style.is_count and after.lstrip("-") in MONTHS:
        return unreadable
    if style.is_count and re.fullmatch(r"[tf]?0[^\W\d]*", f"{before}0{after.lstrip('-')}"):
        return sign, "", ""
    if before and before not in CURRENCIES and not (style.is_money and before == "r"):
        return unreadable
    currency = CURRENCIES.get(before, before.upper())
    after = _LAND_UNITS.get(after, after) if style.is_land else after
    if after in UNITS and not (after in MONEY_MULTIPLIERS and (style.is_money or currency)):
        return sign, UNITS[after].name, currency
    if (money := _MONEY.fullmatch(after)) is None:
        return unreadable
    first, multiplier, last, rate = money.groups()
    currency = currency or CURRENCIES.get(first or last, "")
    multipliers = MULTIPLIERS | (MONEY_MULTIPLIERS if style.is_money or currency else {})
    factor = multipliers.get(multiplier, np.nan) if multiplier else 1
    if rate and rate not in UNITS:
        # "$250/sq ft" is a number, though not a price.
        return unreadable if style.is_money else (sign * factor, "", currency)
    return sign * factor, UNITS[rate].name if rate else "", currency


def _parse_pairs(texts: pa.Array, style: NumberStyle) -> Numbers:
    """A range gives its middle; `3+1` and `61 years 4 months` give their sum."""
    numbers = _unread(len(texts))
    pairs = pc.extract_regex(texts, _PAIR)
    places = np.flatnonzero(pairs.is_valid())
    if not len(places):
        return numbers
    left_texts, joints, right_texts = pairs.drop_null().flatten()
    left, left_factors = _parse_dressed(left_texts, style)
    right, right_factors = _parse_dressed(right_texts, style)
    joint = np.asarray(joints)
    # In "1 - 1.2M" the multiplier is for both ends; in "900,000 - 1.2M" it is not.
    borrowed = left.values * right_factors
    low = np.where((left_factors == 1) & (borrowed <= right.values), borrowed, left.values)
    both = zip(right.units, left.units, strict=True)
    high = right.values * [conversion(unit, target or unit) for unit, target in both]
    is_sum = (joint == "+") | ((joint == " ") & (left.units != "") & (left.units != right.units))
    is_sum &= (joint == "+") | (right.units != "")
    is_range = ~np.isin(joint, ["+", " "]) & (low >= 0) & (low <= high)
    values = np.select([is_sum, is_range], [left.values + high, (low + high) / 2], np.nan)
    units = np.where(left.units == "", right.units, left.units)
    _fill(numbers, places, replace(left, values=values, units=units))
    return numbers
