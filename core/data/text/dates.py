"""Dates as people write them. The order of day and month is decided for a column as a whole."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .headers import fold

_ORDERS = ("dmy", "mdy", "ymd")
_MONTH_NAMES = (
    "january janvier januar janner enero janeiro gennaio januari stycznia",
    "february fevrier februar febrero fevereiro febbraio februari lutego",
    "march mars marz maerz mrz marzo marco maart mrt marca",
    "april avril abril aprile kwietnia",
    "may mai mayo maio maggio mei maj maja",
    "june juin juni junio junho giugno czerwca",
    "july juillet juli julio julho luglio lipca",
    "august aout agosto augustus augusti sierpnia",
    "september septembre septiembre setembro settembre wrzesnia",
    "october octobre oktober octubre outubro ottobre pazdziernika",
    "november novembre noviembre novembro listopada",
    "december decembre dezember diciembre dezembro dicembre grudnia",
)
MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, 5, None)
    if name[:length] != "jui"
}
_PADDING = re.compile(
    r"st|nd|rd|th|er|o|of|de|del|le|on|at|r|sold|closed|sald|solgt|vendu|verkauft|verkocht|date|[年月日]|utc|gmt|[ecmp][sd]t"
    r"|(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?"
)
_QUARTER = ("q", "t", "qtr", "quarter", "trimestre", "quartal")
_TIME = (
    r"(?i)(T|,? +)\d\d?:\d\d(:\d\d([.,]\d+)?)?( ?[ap]\.?m\.?)?( ?(Z|[-+]\d\d:?\d*))?|T\d{4,6}Z?$"
)
_THREE_NUMBERS = re.compile(r"([0-9]+)[-/.]([0-9]+)[-/.]([0-9]+)")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
# Systems write 1899 and 1900 for no date.
_YEARS = range(1901, 2200)
# Taiwan counts its years from 1912.
_TAIWAN_YEARS = range(80, 130)
_Readings = tuple[date | None, date | None, date | None]


@dataclass(frozen=True, eq=False)
class Dates:
    # For each text, the date that it is day first, month first and year first; NaT if none.
    readings: np.ndarray
    # Whether the texts are like 03.04.2025, which nobody writes month first.
    dotted: bool

    @property
    def readable(self) -> np.ndarray:
        return ~np.isnat(self.readings).all(axis=1)

    @property
    def ambiguous(self) -> np.ndarray:
        day_first, month_first, _ = self.readings.T
        return (day_first != month_first) & ~np.isnat(day_first) & ~np.isnat(month_first)

    @property
    def order(self) -> str | None:
        """The order that the texts themselves settle."""
        known = ~np.isnat(self.readings)
        if self._is_year_first(known):
            return "ymd"
        days, months = (known[:, 0] & ~known[:, 1]).sum(), (known[:, 1] & ~known[:, 0]).sum()
        if max(days, months) > 10 * min(days, months):
            return "dmy" if days > months else "mdy"
        return "dmy" if self.dotted and not months else None

    def _is_year_first(self, known: np.ndarray) -> bool:
        """Read the other way, dates like 24-03-05 would be strewn over decades."""
        *others, count = known.sum(axis=0)
        if count > 2 * max(others):
            return True
        if count < max(5, *others):
            return False
        spans = [np.ptp(self.readings[known[:, n], n]) for n in range(3) if known[:, n].any()]
        return bool(spans[-1] * 3 < min(spans[:-1]))

    def read(self, order: str | None) -> np.ndarray:
        """The dates in this order. With none, those that could be either are NaT."""
        if order is not None:
            return self.readings[:, _ORDERS.index(order)]
        either = np.fmax(self.readings[:, 0], self.readings[:, 1])
        return np.where(self.ambiguous, np.datetime64("NaT", "s"), either)


def parse_dates(texts: pa.Array) -> Dates:
    days = pc.replace_substring_regex(texts, _TIME, "").dictionary_encode()
    distinct = days.dictionary.to_pylist()
    ordinals = [day.toordinal() if day else 0 for text in distinct for day in _readings(text)]
    counted = np.array(ordinals, int).reshape(-1, 3)
    readings = (np.datetime64("0001-01-01") + (counted - 1).astype("m8[D]")).astype("M8[s]")
    readings[counted == 0] = np.datetime64("NaT", "s")
    dotted = any(text.count(".") == 2 for text in distinct) and "/" not in "".join(distinct)
    return Dates(readings[np.asarray(days.indices)], dotted)


def _day(year: str, month: str | int, day: str | int = 1) -> date | None:
    if len(year) not in (2, 4):
        return None
    number = int(year)
    if len(year) == 2:
        number += 2000 if 2000 + number <= date.today().year + 1 else 1900
    try:
        return date(number, int(month), int(day)) if number in _YEARS else None
    except (ValueError, OverflowError):
        return None


def _readings(text: str) -> _Readings:
    if len(text) > 60:
        return None, None, None
    text = fold(text)
    if plain := _THREE_NUMBERS.fullmatch(text):
        return _in_each_order(*plain.groups())
    if re.fullmatch(r"[0-9]{7,8}(\.0+)?", text):
        digits = text.partition(".")[0].zfill(8)
        found = _day(digits[:4], digits[4:6], digits[6:])
        readings = _in_each_order(digits[:2], digits[2:4], digits[4:])
        if not (found or any(readings)) and int(digits[:4]) in _TAIWAN_YEARS:
            found = _day(str(int(digits[:4]) + 1911), digits[4:6], digits[6:])
        return (found,) * 3 if found else readings
    if re.fullmatch(r"[0-9]{4,}([.,][0-9]+)?", text):
        return (_from_number(float(text.replace(",", "."))),) * 3
    tokens = re.findall(r"[0-9]+|[^\W\d_]+", re.sub(r"\.0(?= |$)", "", text))
    numbers = [token for token in tokens if token[0] in "0123456789"]
    words = [token for token in tokens if token not in numbers and not _PADDING.fullmatch(token)]
    if words:
        return (_with_word(words[0], numbers) if len(words) == 1 else None,) * 3
    if len(numbers) == 3:
        return _in_each_order(*numbers)
    if len(numbers) == 2:
        month, year = sorted(numbers, key=len)
        return (_day(year, month) if len(year) == 4 else None,) * 3
    return None, None, None


def _in_each_order(first: str, second: str, third: str) -> _Readings:
    if len(first) == 4:
        return (_day(first, second, third),) * 3
    year_first = _day(first, second, third) if len(third) == 2 else None
    return _day(third, second, first), _day(third, first, second), year_first


def _with_word(word: str, numbers: list[str]) -> date | None:
    if word in _QUARTER and len(numbers) == 2:
        quarter, year = sorted(numbers, key=len)
        return _day(year, 3 * int(quarter) - 1)
    if word not in MONTHS or len(numbers) not in (1, 2):
        return None
    year, *day = numbers if len(numbers[0]) == 4 else numbers[::-1]
    return _day(year, MONTHS[word], *day)


def _from_number(number: float) -> date | None:
    """A year, a fractional year, a spreadsheet's day count, 202403, or a Unix time."""
    if _YEARS.start <= number < _YEARS.stop:
        months = int(number % 1 * 12 + 0.05)
        return date(int(number) + months // 12, months % 12 + 1, 1)
    if 10_000 <= number < 80_000:
        return _SPREADSHEET_EPOCH + timedelta(int(number))
    digits = f"{number:.0f}"
    if len(digits) in (6, 14):
        return _day(digits[:4], digits[4:6], digits[6:8] or 1)
    seconds = number / 1000 if number > 1e11 else number
    return date(1970, 1, 1) + timedelta(seconds // 86_400) if 3e8 < seconds < 4e9 else None
