"""Typed rows on their way to being a market, as arrays by role."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..columns import Column, Role, first_with
from ..text.cells import Cells

_YEAR = np.timedelta64(31_556_952, "s")


@dataclass(frozen=True, eq=False)
class Rows:
    columns: Sequence[Column]
    table: pd.DataFrame
    # The cells of the columns that are text, by name.
    texts: Mapping[str, Cells]

    def of(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    def find(self, role: Role) -> Column | None:
        return first_with(role, self.columns)

    def identifiers(self, *kinds: str) -> list[Column]:
        return [column for column in self.columns if column.origin.identifies in kinds]

    def numbers(self, role: Role) -> np.ndarray:
        """NaN throughout where no column has the role."""
        column = self.find(role)
        return (
            self.table[column.name].to_numpy(float) if column else np.full(len(self.table), np.nan)
        )

    def codes(self, column: Column | None) -> np.ndarray:
        """A number from 0 for each distinct value, and -1 for unknown."""
        if column is None:
            return np.full(len(self.table), -1)
        if column.name in self.texts:
            return self.texts[column.name].codes
        values = self.table[column.name]
        return values.cat.codes.to_numpy(int) if column.is_categorical else pd.factorize(values)[0]

    def keys(self, column: Column) -> np.ndarray:
        """Values that `combine_codes` can compare, at no cost."""
        if column.is_categorical or column.name in self.texts:
            return self.codes(column)
        return self.table[column.name].to_numpy()

    @cached_property
    def years(self) -> np.ndarray:
        """The year of each sale, give or take a day; NaN where unknown."""
        return np.floor((self.dates - np.datetime64("1970")) / _YEAR) + 1970

    @cached_property
    def prices(self) -> np.ndarray:
        return self.numbers(Role.PRICE)

    @cached_property
    def dates(self) -> np.ndarray:
        column = self.find(Role.SALE_DATE)
        if column is None:
            return np.full(len(self.table), np.datetime64("NaT", "us"))
        return self.table[column.name].to_numpy()

    @cached_property
    def has_days(self) -> bool:
        """Whether dates are exact. Within a month, many homes sell at one price by chance."""
        dates = self.dates[~np.isnat(self.dates)]
        dates = dates[:: max(1, len(dates) // 1_000)]
        return bool((dates != dates.astype("M8[M]")).any())

    @cached_property
    def place(self) -> np.ndarray:
        return self.codes(self.find(Role.POSTCODE) or self.find(Role.NEIGHBOURHOOD))
