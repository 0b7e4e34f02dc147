"""A fact as people read it."""

from typing import Any

import pandas as pd

from ..formats import UNKNOWN, number
from .columns import COORDINATE_ROLES, YEAR_ROLES, Column


def fact_text(column: Column, value: Any, *, unit: bool = True) -> str:
    """`1,450 sq ft`, `1974`, `Good`."""
    if pd.isna(value):
        return UNKNOWN
    if not column.is_numeric:
        return str(value)
    if column.role in COORDINATE_ROLES:
        return f"{value:.5f}"
    if column.role in YEAR_ROLES:
        return f"{value:.0f}"
    return f"{number(value, None)} {column.unit if unit else ''}".strip()
