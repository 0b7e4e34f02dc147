"""Units, currencies and multipliers, as people spell them."""

from dataclasses import dataclass

import numpy as np

from .lexicon import word_list

SQUARE_FEET, SQUARE_METRES = "sq ft", "m²"
LARGE_UNITS = ("acres", "ha")


@dataclass(frozen=True)
class Unit:
    name: str
    measures: str
    # In the smallest common unit of what it measures.
    size: float


_LARGE_IN_METRES = 450
_FOOT = 0.3048
_SQ_FT = _FOOT**2
# Spellings are in lower case, without accents, spaces or full stops.
_SPELLINGS = {
    Unit(SQUARE_FEET, "area", _SQ_FT): "sqft sf ft2 sft sqfeet squarefeet squarefoot squareft "
    "sqfoot feet2 pi2",
    Unit(SQUARE_METRES, "area", 1): "m2 sqm qm mq sqmt sqmtr sqmeter sqmeters sqmetre sqmetres "
    "squaremeter squaremeters squaremetre squaremetres mts2 kvm м2 квм 平方公尺 平方米 平米",
    Unit("sq yd", "area", 9 * _SQ_FT): "sqyd sqyds sqyard sqyards squareyard squareyards yd2",
    Unit("acres", "area", 43_560 * _SQ_FT): "acre acres ac acreage",
    Unit("ha", "area", 10_000): "ha hectare hectares hektar",
    Unit("perches", "area", 272.25 * _SQ_FT): "perch perches",
    Unit("cents", "area", 435.6 * _SQ_FT): "cent cents",
    Unit("guntha", "area", 1_089 * _SQ_FT): "guntha gunthas",
    Unit("grounds", "area", 2_400 * _SQ_FT): "grounds",
    Unit("marla", "area", 272.25 * _SQ_FT): "marla marlas",
    Unit("kanal", "area", 5_445 * _SQ_FT): "kanal kanals",
    Unit("m³", "volume", 1): "m3 cbm",
    Unit("m", "length", 1): "m meter meters metre metres",
    Unit("ft", "length", _FOOT): "ft feet foot '",
    Unit("km", "length", 1_000): "km kms",
    Unit("miles", "length", 5_280 * _FOOT): "mi mile miles",
    Unit("years", "time", 12): "year years yr yrs ans anos jahre yearsold",
    Unit("months", "time", 1): "month months mois meses monate",
    Unit("days", "time", 12 / 365.25): "day days",
    Unit("minutes", "travel", 1): "min mins minute minutes",
    Unit("a month", "rate", 12): "/mo /month permonth monthly pcm pm /mois /mes /mese /monat /man",
    Unit("a quarter", "rate", 4): "/qtr /quarter quarterly",
    Unit("a year", "rate", 1): "/yr /year peryear annually yearly pa",
    Unit("a week", "rate", 52): "/wk /week perweek weekly pw",
    Unit("%", "share", 1): "%",
}
UNITS = {spelling: unit for unit, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_BY_NAME = {unit.name: unit for unit in _SPELLINGS}

# Spelling to the sign that is printed.
CURRENCIES = {
    spelling: sign
    for sign, spellings in {
        "$": "$ usd us$ dollars",
        "€": "€ eur euro euros",
        "£": "£ gbp",
        "₹": "₹ inr rupees",
        "Rs": "rs",
        "R$": "r$ brl",
        "C$": "c$ ca$ cad",
        "A$": "a$ au$ aud",
        "NZ$": "nz$ nzd",
        "S$": "s$ sgd",
        "HK$": "hk$ hkd",
        "NT$": "nt$ twd",
        "¥": "¥ jpy cny rmb 円 元",
        "₩": "₩ krw",
        "₽": "₽ rub руб",
        "₺": "₺ tl",
        "₪": "₪ ils",
        "₱": "₱ php",
        "₦": "₦ ngn",
        "฿": "฿ thb",
        "zł": "zł zl pln",
        "Kč": "kc czk",
        "kr": "kr sek nok dkk",
        "RM": "rm myr",
        "Rp": "rp idr",
    }.items()
    for spelling in spellings.split()
} | {code: code.upper() for code in word_list("chf aed sar egp zar mxn pkr huf ron ars clp vnd")}

MULTIPLIERS = {
    spelling: size
    for size, spellings in {
        1e3: "k thousand thousands tsd mil tys",
        1e4: "万",
        1e5: "lac lacs lakh lakhs",
        1e6: "mm mn mio mln mill million millions millionen millones milhoes млн",
        1e7: "cr crore crores",
        1e8: "億 亿",
        1e9: "bn billion billions mrd",
    }.items()
    for spelling in spellings.split()
}
# These mean metres, or nothing, unless the number is money.
MONEY_MULTIPLIERS = {"m": 1e6, "l": 1e5, "b": 1e9}


def conversion(source: str, target: str) -> float:
    """What to multiply by to go from one unit to another, by name; NaN where nothing does."""
    if source == target or not source:
        return 1.0
    given, wanted = _BY_NAME.get(source), _BY_NAME.get(target)
    if given is None or wanted is None or given.measures != wanted.measures:
        return float("nan")
    return given.size / wanted.size


def is_area(name: str) -> bool:
    return name in _BY_NAME and _BY_NAME[name].measures == "area"


def usual_unit(floor_areas: np.ndarray) -> str:
    """The unit that floor areas of this size must be in."""
    is_large = (floor_areas > _LARGE_IN_METRES).sum() > (floor_areas <= _LARGE_IN_METRES).sum()
    return SQUARE_FEET if is_large else SQUARE_METRES
