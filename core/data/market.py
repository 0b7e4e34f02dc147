"""A market: typed sales and what each column means."""

import hashlib
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.internals import create_dataframe_from_blocks

from .columns import DATE_ROLES, Column, Role, first_with
from .extent import Extent
from .text.units import SQUARE_FEET, conversion

# One home: column name to value, in JSON types. A missing key or None is unknown.
Facts = Mapping[str, Any]
# A sale's id is its file's stem, a number from the file's content, times this, plus its row.
IDS_PER_FILE = 2**21


def digest_of(*parts: bytes | str) -> str:
    digest = hashlib.blake2b(digest_size=16)
    for part in parts:
        data = part.encode() if isinstance(part, str) else part
        digest.update(len(data).to_bytes(8, "little"))
        digest.update(data)
    return digest.hexdigest()


def rescaled(
    facts: Facts, source: Mapping[str, float], target: Mapping[str, float]
) -> dict[str, Any]:
    """From the units of one market's `scales` to another's. There and back changes nothing."""
    result = dict(facts)
    for name in facts.keys() & {*source, *target}:
        if isinstance(facts[name], int | float):
            exact = facts[name] * target.get(name, 1) / source.get(name, 1)
            result[name] = (
                short
                if math.isclose(short := float(f"{exact:.10g}"), exact, rel_tol=1e-14)
                else exact
            )
    return result


@dataclass(frozen=True, eq=False)
class Market:
    """Closed sales that passed screening. Never changed in place: `digest` keys every cache.

    The index of `sales` holds each sale's id: a unique whole number under 2**53 that stays the
    same when settings change or another file is added.
    """

    name: str
    sales: pd.DataFrame
    columns: tuple[Column, ...]
    digest: str
    currency: str = ""
    area_unit: str = ""
    is_sample: bool = False
    # Unsold listings, typed like `sales`: the competition.
    listings: pd.DataFrame = field(default_factory=pd.DataFrame)
    # For each sale id, a number shared by the sales of one home. None: no home sold twice.
    homes: pd.Series | None = None
    # Sales excluded by hand. No model learns from them, but accuracy and ranges count them.
    held_out: frozenset[int] = frozenset()
    # Whether sales with a lot and nothing said of a building were left out as land.
    has_bare_land: bool = False
    # By each file's stem, the rows in the files before it.
    rows_before: Mapping[int, int] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.sales)

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    def column(self, name: str) -> Column:
        return self._by_name[name]

    def find(self, role: Role) -> Column | None:
        """The first column with this role, set aside or not."""
        return first_with(role, self.columns)

    def feature(self, role: Role) -> Column | None:
        """The first column with this role that a model may use."""
        return first_with(role, self.features)

    @cached_property
    def features(self) -> tuple[Column, ...]:
        """The facts that a model may use."""
        return tuple(column for column in self.columns if column.is_feature)

    @cached_property
    def levels(self) -> dict[str, tuple[str, ...]]:
        """The levels of each category and worded grade, by name."""
        return {
            c.name: c.levels or tuple(self.sales[c.name].astype("category").cat.categories)
            for c in self.columns
            if c.is_categorical
        }

    @cached_property
    def price(self) -> Column:
        return next(column for column in self.columns if column.role is Role.PRICE)

    @cached_property
    def prices(self) -> np.ndarray:
        return self.sales[self.price.name].to_numpy(float)

    @cached_property
    def dates(self) -> pd.Series | None:
        """Sale dates, of which some may be missing; None where no sale has one."""
        column = self.find(Role.SALE_DATE)
        if column is None or self.sales[column.name].isna().all():
            return None
        return self.sales[column.name]

    @cached_property
    def coordinates(self) -> np.ndarray | None:
        """Latitude and longitude of each sale, NaN where unknown; None where no sale has them."""
        latitude, longitude = self.feature(Role.LATITUDE), self.feature(Role.LONGITUDE)
        if latitude is None or longitude is None:
            return None
        points = self.sales[[latitude.name, longitude.name]].to_numpy(float)
        return points if np.isfinite(points).all(axis=1).any() else None

    @cached_property
    def coordinate_names(self) -> tuple[str, ...]:
        """Latitude's and longitude's columns; none where no sale has coordinates."""
        columns = map(self.feature, (Role.LATITUDE, Role.LONGITUDE))
        return () if self.coordinates is None else tuple(c.name for c in columns if c)

    @cached_property
    def scales(self) -> dict[str, float]:
        """For each fact that was converted, what its numbers in the file were multiplied by."""
        return {c.name: conversion(c.origin.unit, c.unit) for c in self.columns if c.origin.unit}

    @property
    def in_miles(self) -> bool:
        return self.area_unit == SQUARE_FEET or self.currency == "£"

    @cached_property
    def extent(self) -> Extent:
        return Extent(self)

    @cached_property
    def groups(self) -> np.ndarray:
        """For each sale, a number from 0 shared by the sales of one home. Splits keep it whole."""
        if self.homes is None:
            return np.arange(len(self))
        return pd.factorize(self.homes.loc[self.sales.index])[0]

    @cached_property
    def trainable(self) -> np.ndarray:
        """Which sales a model may learn from."""
        return ~self.sales.index.isin(self.held_out)

    @cached_property
    def trainable_homes(self) -> int:
        """How many distinct homes a model may learn from."""
        return len(np.unique(self.groups[self.trainable]))

    def take(self, rows: np.ndarray) -> "Market":
        """The market of some of these sales, given as a mask or as positions."""
        sales = self.sales.iloc[rows]
        ids = sales.index.to_numpy().tobytes()
        return replace(self, sales=sales, digest=digest_of(self.digest, ids))

    def sampled(self, most: int | None) -> "Market":
        """Of at most so many sales, picked at random but the same each time."""
        if most is None or most >= len(self):
            return self
        return self.take(np.sort(np.random.default_rng(0).choice(len(self), most, replace=False)))

    def holding_out(self, ids: frozenset[int]) -> "Market":
        if ids == self.held_out:
            return self
        return replace(self, held_out=ids, digest=digest_of(self.digest, str(sorted(ids))))

    def frame(self, homes: Sequence[Facts]) -> pd.DataFrame:
        """Homes whose facts are already typed (from a form, say), as a table like `sales`."""
        blocks = []
        for kind, places in self._places_by_kind.items():
            values = [[home.get(self.columns[n].name) for home in homes] for n in places]
            if kind == "M8[us]":
                values = [pd.to_datetime(dates) for dates in values]
            blocks.append((np.array(values, kind), np.array(places)))
        # Ten times as quick as a column at a time, and this runs at every click on a form.
        return create_dataframe_from_blocks(blocks, pd.RangeIndex(len(homes)), self._names.view())

    @cached_property
    def _names(self) -> pd.Index:
        return pd.Index(self._by_name)

    @cached_property
    def _places_by_kind(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for place, column in enumerate(self.columns):
            kind = "f8" if column.is_numeric else "M8[us]" if column.role in DATE_ROLES else "O"
            places.setdefault(kind, []).append(place)
        return places

    def facts(self, home: pd.Series) -> dict[str, Any]:
        """The known facts of one row of a table like `sales`."""
        return {
            column.name: float(value) if column.is_numeric else str(value)
            for column in self.features
            if pd.notna(value := home.get(column.name))
        }

    def names(self, homes: pd.DataFrame) -> pd.Series:
        """What to call each row of a table like `sales`: its address, identifier or row as read."""
        stems, rows = np.divmod(homes.index.to_numpy(int), IDS_PER_FILE)
        for stem, before in self.rows_before.items():
            rows[stems == stem] += before
        names = "Sale " + pd.Series(rows + 1, index=homes.index).astype("str")
        for role in (Role.IDENTIFIER, Role.ADDRESS):
            if (column := self.find(role)) is not None:
                names = homes[column.name].astype("str").fillna(names)
        return names
