"""Markets whose roles are given outright, for tests that must not depend on how files are read."""

import secrets

import pandas as pd

from core.data.columns import Column, Role
from core.data.market import Market


def market_of(prices, **facts):
    """Each fact is `name=(role, values)` or `name=(role, values, options of its Column)`."""
    columns, sales = (
        [Column("price", Role.PRICE, "price")],
        {"price": pd.Series(prices, dtype=float)},
    )
    for name, (role, values, *options) in facts.items():
        column = Column(name, role, name, **dict(*options))
        kind = float if column.is_numeric else "category" if column.is_categorical else None
        columns.append(column)
        sales[name] = pd.Series(values, dtype=kind)
    return Market("Test", pd.DataFrame(sales), tuple(columns), secrets.token_hex(8), currency="$")
