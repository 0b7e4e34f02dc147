"""What a sample of a column's cells shows about its kind."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..columns import Role
from ..text.cells import Cells, matches
from ..text.dates import parse_dates
from ..text.headers import Header, read_header
from ..text.numbers import Numbers, decimal_mark, parse_numbers
from ..text.units import is_area
from ..text.values import ROOM_ROLES, style_for

# The share of filled cells that must be of a kind for the column to be of that kind.
MOSTLY = 0.8
_RELATED_ROWS = 1000


@dataclass(frozen=True, eq=False)
class Profile:
    name: str
    cells: Cells
    _parsed: dict[object, Numbers] = field(default_factory=dict)
    _by_row: dict[object, np.ndarray] = field(default_factory=dict)
    _shares: dict[str, float] = field(default_factory=dict)

    @cached_property
    def header(self) -> Header:
        return read_header(self.name)

    @cached_property
    def decimal(self) -> str:
        return decimal_mark(self.cells.texts)

    def parsed(self, role: Role = Role.QUANTITY) -> Numbers:
        """The sample's distinct texts as numbers, read as for a column with this role."""
        style = style_for(role, self.decimal)
        if style not in self._parsed:
            self._parsed[style] = parse_numbers(self.cells.sample.texts, style)
        return self._parsed[style]

    def numbers(self, role: Role = Role.QUANTITY) -> np.ndarray:
        """The sample's cells that are numbers."""
        values = self.cells.sample.spread(self.parsed(role).values, np.nan)
        return values[~np.isnan(values)]

    @cached_property
    def _even_rows(self) -> Cells:
        return self.cells.take(slice(None, None, 1 + len(self.cells.codes) // _RELATED_ROWS))

    def by_row(self, role: Role = Role.QUANTITY) -> np.ndarray:
        """The numbers in a sample of rows that is the same for every column; NaN for none."""
        style, cells = style_for(role, self.decimal), self._even_rows
        if style not in self._by_row:
            self._by_row[style] = cells.spread(parse_numbers(cells.texts, style).values, np.nan)
        return self._by_row[style]

    @cached_property
    def days(self) -> np.ndarray:
        """In those rows, the dates as days since 1970."""
        dates = parse_dates(self._even_rows.texts)
        found = self._even_rows.spread(dates.read(dates.order or "mdy"), "NaT")
        return (found - np.datetime64("1970-01-01")) / np.timedelta64(1, "D")

    def number_share(self, role: Role = Role.QUANTITY) -> float:
        if self.share(r"\pN") < 0.1 and role not in ROOM_ROLES:
            return 0.0
        others = round(self.cells.sample.filled * (1 - self.share(r"(?i)^none$")))
        return len(self.numbers(role)) / max(others, 1)

    def typical(self, role: Role = Role.QUANTITY) -> float:
        """The median of the numbers other than 0, or 0."""
        values = self.numbers(role)
        return float(np.median(values[values != 0])) if values.any() else 0.0

    def share(self, pattern: str) -> float:
        """The share of filled cells that hold the regular expression."""
        if pattern not in self._shares:
            sample = self.cells.sample
            self._shares[pattern] = sample.share(matches(sample.texts, pattern))
        return self._shares[pattern]

    @cached_property
    def date_share(self) -> float:
        if self.share(r"\d\d") < 0.5:
            return 0.0
        return self.cells.sample.share(parse_dates(self.cells.sample.texts).readable)

    @cached_property
    def is_whole(self) -> bool:
        return self.share(r"^\d+(\.0+)?$") == 1

    @cached_property
    def is_measured(self) -> bool:
        """Whether the header, or the cells, give a unit of area."""
        return bool(self.header.unit) or (
            self.number_share() > 0 and is_area(max(self.parsed().units))
        )

    @property
    def zero_share(self) -> float:
        return self.share(r"^0([.,]0+)?$")

    @property
    def is_money(self) -> bool:
        return self.share("[$€£]") > 0.5

    @property
    def names_land_units(self) -> bool:
        """Whether it marks each area as in metres or hectares, as some land registers do."""
        return self.header.has("area (type|units?)") and self.share("^[MH]$") >= MOSTLY

    @cached_property
    def distinct_share(self) -> float:
        """Distinct values for each filled cell, within one file: exports overlap."""
        fullest = max(self.cells.files(), key=lambda cells: cells.filled)
        return len(fullest.texts) / max(fullest.filled, 1)

    @property
    def is_nearly_unique(self) -> bool:
        return self.cells.filled >= 20 and self.distinct_share > 0.8

    @cached_property
    def is_row_number(self) -> bool:
        """Whether it counts the rows, perhaps with gaps."""
        if self.cells.filled < 10 or not self.is_nearly_unique or not self.is_whole:
            return False
        values = self.numbers()
        return bool(
            len(values)
            and (np.diff(values) > 0).all()
            and values[0] < 5
            and values[-1] < 5 * self.cells.filled
        )


Profiles = Mapping[str, Profile]
