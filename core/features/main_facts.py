"""Which facts matter most in a market, found quickly and without a fitted model."""

import numpy as np
import pandas as pd

from ..data.columns import COORDINATE_ROLES, PLACE_ROLES, Column, Role
from ..data.market import Market

# What people know of any home, and expect to be asked.
_ALWAYS_ASKED = (
    (Role.LIVING_AREA,),
    (Role.NEIGHBOURHOOD, Role.POSTCODE),
    (Role.YEAR_BUILT,),
    (Role.BEDROOMS,),
    (Role.BATHS,),
    (Role.LOT_AREA,),
    (Role.PROPERTY_TYPE,),
)
_ORDER = (
    Role.NEIGHBOURHOOD,
    Role.POSTCODE,
    Role.PROPERTY_TYPE,
    Role.LIVING_AREA,
    Role.BEDROOMS,
    Role.BATHS,
    Role.HALF_BATHS,
    Role.YEAR_BUILT,
    Role.LOT_AREA,
    Role.GRADE,
    Role.LATITUDE,
)
_NEVER_ASKED = COORDINATE_ROLES | {Role.SALE_TERMS}
_MOST_SALES = 4000
# A place with more levels than this is too hard to choose from, if there is another.
_LONG_LIST = 500
# A fact with less than this share of its variance unexplained by those chosen only repeats them.
_NEW = 0.1


def main_facts(market: Market, count: int = 10) -> tuple[Column, ...]:
    """The facts that everyone knows of a home, then those that explain most of what is left.

    They come in the order of a form, with one place among them at most.
    """
    step = -(-len(market) // _MOST_SALES)
    sales, residuals = market.sales.iloc[::step], np.log(market.prices[::step])
    residuals = residuals - residuals.mean()
    candidates = [
        column
        for column in market.features
        if column.is_recognised
        and column.role not in _NEVER_ASKED
        and sales[column.name].nunique() > 1
    ]
    inputs = {column: _as_number(column, sales[column.name], residuals) for column in candidates}
    known = {column: sales[column.name].notna().mean() for column in candidates}
    chosen: list[Column] = []
    wanted = list(_ALWAYS_ASKED)
    while inputs and len(chosen) < count:
        roles = wanted.pop(0) if wanted else None
        if roles is None:
            pool = [c for c in inputs if c.role not in PLACE_ROLES and inputs[c].var() > _NEW]
            pool = [column for column in pool if not _repeats(column, chosen)] or pool
            if not pool:
                break
        else:
            pool = [column for column in inputs if column.role in roles and known[column] > 0.1]
            pool = [column for column in pool if not column.part_of] or pool
            pool = [column for column in pool if not _is_long_list(column, market)] or pool
        if not pool:
            continue
        best = max(pool, key=lambda column: _gain(inputs[column], residuals) * known[column])
        chosen.append(best)
        direction = inputs.pop(best)
        direction = direction / np.sqrt(direction @ direction + 1e-9)
        residuals = residuals - direction * (direction @ residuals)
        inputs = {key: values - direction * (direction @ values) for key, values in inputs.items()}
    return tuple(sorted(chosen, key=asking_order))


def asking_order(column: Column) -> int:
    return _ORDER.index(column.role) if column.role in _ORDER else len(_ORDER)


def _is_long_list(column: Column, market: Market) -> bool:
    return column.is_categorical and market.sales[column.name].nunique() > _LONG_LIST


def _repeats(column: Column, chosen: list[Column]) -> bool:
    """A second question about one garage or basement can wait."""
    return column.part_of is not None and any(other.part_of == column.part_of for other in chosen)


def _gain(values: np.ndarray, residuals: np.ndarray) -> float:
    # The added twentieth discounts a fact that the chosen ones nearly spell out.
    return float((values @ residuals) ** 2 / (values @ values + len(values) / 20))


def _as_number(column: Column, values: pd.Series, log_prices: np.ndarray) -> np.ndarray:
    """Ranks for what has an order; else the mean price of a category's other sales."""
    if column.is_numeric or column.levels:
        ordered = (
            values.cat.set_categories(column.levels, ordered=True) if column.levels else values
        )
        numbers = ordered.rank(pct=True).fillna(0.5).to_numpy(float)
    else:
        codes = pd.factorize(values, use_na_sentinel=False)[0]
        half = np.random.RandomState(0).randint(2, size=len(codes))
        cells, size = 2 * codes + half, 2 * codes.max() + 2
        means = np.bincount(cells, log_prices, size) / (np.bincount(cells, minlength=size) + 3)
        numbers = means[cells ^ 1]
    return (numbers - numbers.mean()) / (numbers.std() + 1e-12)
