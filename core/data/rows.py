"""Typed rows on their way to being a market, as arrays by role."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from .columns import Column, Role


@dataclass(frozen=True, eq=False)
class Rows:
    columns: Sequence[Column]
    table: pd.DataFrame

    def of(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    def find(self, role: Role) -> Column | None:
        return next(iter(self.of(role)), None)

    def identifiers(self, *kinds: str) -> list[Column]:
        return [column for column in self.columns if column.origin.identifies in kinds]

    def numbers(self, role: Role) -> np.ndarray:
        """NaN throughout where no column has the role."""
        column = self.find(role)
        return (
            self.table[column.name].to_numpy(float) if column else np.full(len(self.table), np.nan)
        )

    @cached_property
    def _codes(self) -> dict[str, np.ndarray]:
        return {}

    def codes(self, column: Column | None) -> np.ndarray:
        """A number from 0 for each distinct value, and -1 for unknown."""
        if column is None:
            return np.full(len(self.table), -1)
        if column.name not in self._codes:
            self._codes[column.name] = pd.factorize(self.table[column.name])[0]
        return self._codes[column.name]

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
    def place(self) -> np.ndarray:
        return self.codes(self.find(Role.POSTCODE) or self.find(Role.NEIGHBOURHOOD))
