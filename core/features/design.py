"""Homes laid out for the valuer: scaled numbers, category codes, a location and a date."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin

from ..data.columns import COORDINATE_ROLES, PLACE_ROLES, Column, Role
from ..data.market import Market
from ..stats.distances import offsets_km
from .derived import DerivedFacts
from .encoder import UNSEEN, FactEncoder, coded
from .implied import find_implications, with_implied
from .skew import SkewCorrector

# A column blank in this share of sales is optional, and its blanks may say something.
OFTEN_BLANK = 0.02
_RISING_ROLES = (Role.LIVING_AREA, Role.GRADE)


def model_columns(market: Market) -> tuple[Column, ...]:
    """The market's facts and its sale date."""
    date = market.find(Role.SALE_DATE) if market.dates is not None else None
    return (*market.features, *([date] if date else []))


@dataclass(frozen=True)
class Input:
    """What one column of a model's matrix stands for. A derived one has no `column`."""

    column: Column | None = None
    # 1 where more must not lower the price, -1 where it must not raise it.
    direction: int = 0
    is_place: bool = False
    # For what the neighbours say.
    name: str = ""


@dataclass(frozen=True)
class Design:
    # Standardised, NaN where unknown.
    numbers: np.ndarray
    # Codes from 0, NaN where unknown, UNSEEN for a level that no sale had.
    codes: np.ndarray
    # Kilometres north and east, NaN where unknown; None in a market without coordinates.
    points: np.ndarray | None
    years: np.ndarray
    # Homes described about as fully as the sales are, whose blanks mean what the sales' do.
    is_full: np.ndarray
    number_inputs: tuple[Input, ...]
    code_inputs: tuple[Input, ...]

    def take(self, rows: np.ndarray) -> "Design":
        return replace(
            self,
            numbers=self.numbers[rows],
            codes=self.codes[rows],
            points=None if self.points is None else self.points[rows],
            years=self.years[rows],
            is_full=self.is_full[rows],
        )


class Designer(TransformerMixin, BaseEstimator):
    """Turns homes into a `Design`. It never sees a price."""

    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = columns

    def fit(self, homes: pd.DataFrame, y: object = None) -> Self:
        self.encoder_ = FactEncoder(self.columns).fit(homes)
        facts = self.encoder_.transform(homes)
        self.derive_ = DerivedFacts(self.columns).fit(facts)
        self.usual_ = np.isnan(facts).mean(axis=0) < OFTEN_BLANK
        self.usual_[self._positions(Role.SALE_DATE, Role.SALE_TERMS)] = False
        self._choose_numbers(self.derive_.transform(facts))
        self._choose_codes(facts)
        self.implications_ = find_implications(self._codes(facts, homes))
        self.located_ = self._positions(Role.LATITUDE)[:1] + self._positions(Role.LONGITUDE)[:1]
        known = facts[:, self.located_][np.isfinite(facts[:, self.located_]).all(axis=1)]
        located = len(self.located_) == 2 and len(known) >= 10 and np.ptp(known, axis=0).any()
        self.centre_ = np.median(known, axis=0) if located else None
        return self

    def _positions(self, *roles: Role) -> list[int]:
        return [at for at, column in enumerate(self.columns) if column.role in roles]

    def _choose_numbers(self, matrix: np.ndarray) -> None:
        inputs = {
            at: Input(column, direction=int(column.role in _RISING_ROLES))
            for at, column in enumerate(self.columns)
            if (column.is_numeric or column.levels) and column.role not in COORDINATE_ROLES
        }
        for at, derived in enumerate(self.derive_.derived_, len(self.columns)):
            inputs[at] = Input(direction=derived.direction)
        self.numbers_ = [at for at in inputs if _varies(matrix[:, at])]
        self.number_inputs_ = tuple(inputs[at] for at in self.numbers_)
        sizes = self._positions(Role.LIVING_AREA, Role.LOT_AREA)
        ages = [at for at, d in enumerate(self.derive_.derived_, len(self.columns)) if d.is_age]
        always = tuple(n for n, at in enumerate(self.numbers_) if at in sizes + ages)
        self.skew_ = SkewCorrector("log", always).fit(matrix[:, self.numbers_])
        corrected = self.skew_.transform(matrix[:, self.numbers_])
        self.means_, self.spreads_ = np.nanmean(corrected, axis=0), np.nanstd(corrected, axis=0)
        scaled = (corrected - self.means_) / self.spreads_
        tails = np.nanquantile(scaled, [0.002, 0.998], axis=0).reshape(2, -1)
        self.low_, self.high_ = np.minimum(tails[0], -2), np.maximum(tails[1], 2)

    def _choose_codes(self, facts: np.ndarray) -> None:
        self.codes_ = [
            at
            for at, column in enumerate(self.columns)
            if column.is_categorical
            and not column.levels
            and _varies(_blank_as_level(facts[:, at]))
        ]
        named = [self.columns[at] for at in self.codes_]
        # A postcode's first characters name the wider area, which steadies a thin one.
        self.prefixes_: list[tuple[str, int, dict[str, int]]] = []
        for column in (column for column in named if column.role is Role.POSTCODE):
            levels = self.encoder_.levels_[column.name]
            count = len(levels)
            for cut in range(1, 5):
                areas = sorted({level[:-cut] for level in levels})
                if 1 < len(areas) <= count / 2:
                    self.prefixes_.append((column.name, cut, {a: n for n, a in enumerate(areas)}))
                    count = len(areas)
        self.code_inputs_ = (
            *(Input(column, is_place=column.role in PLACE_ROLES) for column in named),
            *(Input(is_place=True) for _ in self.prefixes_),
        )

    def transform(self, homes: pd.DataFrame) -> Design:
        facts = self.encoder_.transform(homes)
        corrected = self.skew_.transform(self.derive_.transform(facts)[:, self.numbers_])
        scaled = (corrected - self.means_) / self.spreads_
        # Far tails count for less and less, so that a typing slip can't run away with a price.
        inside = np.clip(scaled, self.low_, self.high_)
        is_full = np.isnan(facts[:, self.usual_]).sum(axis=1) <= self.usual_.sum() / 5
        dated = self._positions(Role.SALE_DATE)
        return Design(
            numbers=inside + np.arcsinh(scaled - inside),
            codes=with_implied(self._codes(facts, homes), self.implications_, ~is_full),
            points=None if self.centre_ is None else self._points(facts, self.centre_),
            years=facts[:, dated[0]] if dated else np.full(len(facts), np.nan),
            is_full=is_full,
            number_inputs=self.number_inputs_,
            code_inputs=self.code_inputs_,
        )

    def _codes(self, facts: np.ndarray, homes: pd.DataFrame) -> np.ndarray:
        areas = [_areas(homes[name], cut, codes) for name, cut, codes in self.prefixes_]
        return np.column_stack([facts[:, self.codes_], *areas])

    def _points(self, facts: np.ndarray, centre: np.ndarray) -> np.ndarray:
        points = offsets_km(centre, facts[:, self.located_])
        points[np.isnan(points).any(axis=1)] = np.nan
        return points

    def unscaled(self, numbers: np.ndarray) -> np.ndarray:
        """`Design.numbers` back in the facts' own units."""
        return self.skew_.inverse_transform(numbers * self.spreads_ + self.means_)


def _varies(values: np.ndarray) -> bool:
    known = values[np.isfinite(values)]
    return len(known) > 2 and bool(np.ptp(known) > 1e-9 * np.abs(known).max())


def _blank_as_level(codes: np.ndarray) -> np.ndarray:
    return np.nan_to_num(codes, nan=UNSEEN)


def _areas(postcodes: pd.Series, cut: int, codes: dict[str, int]) -> np.ndarray:
    return coded(postcodes, lambda postcode: codes.get(postcode[:-cut], UNSEEN))


def levels_of(design: Design) -> np.ndarray:
    """Category codes from 1, with 0 for blank; one row a category."""
    return np.nan_to_num(design.codes.T + 1).astype(np.intp, order="C")
