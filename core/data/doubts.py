"""What a reading is unsure of. Each doubt has a safe answer, which holds until the user's."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..formats import day, money
from ..stats.groups import bands, explained_share, pooled
from .columns import DATE_ROLES, KEY_ROLES, LOCATION_ROLES, SINGLE_ROLES, Column, Role
from .market import Market
from .options import ReadOptions
from .screening.oddities import price_surprises
from .screening.rows import Rows
from .text.values import MONEY_ROLES
from .text.vocabulary import roles_named
from .wording import fact_text

# The share of what size, place and year leave of the price, from which a column moves it much.
_MUCH = 0.12
_MOST_NAMED, _ROWS, _FEWEST_ROWS = 3, 3000, 20


@dataclass(frozen=True)
class Doubt:
    text: str
    # The key role in question, with its column if it has one; else any column in question.
    role: Role | None
    column: str | None


def doubts_about(market: Market, options: ReadOptions) -> tuple[Doubt, ...]:
    assigned = (Doubt(c.doubt, c.role, c.name) for c in market.columns if c.doubt)
    return (*assigned, *_missing(market, options), *_strong_strangers(market.sampled(_ROWS)))


def _missing(market: Market, options: ReadOptions) -> Iterator[Doubt]:
    """Only where the file has a column that might be the one."""
    numbers = [c for c in market.features if c.is_numeric and not c.is_recognised]
    candidates = {
        Role.SALE_DATE: [c for c in market.columns if c.role in (Role.DATE, Role.CONTRACT_DATE)],
        Role.LIVING_AREA: [c for c in market.features if c.role is Role.AREA] or numbers,
    }
    if not any(market.find(role) for role in LOCATION_ROLES):
        strangers = (c for c in market.features if c.is_categorical and not c.is_recognised)
        candidates[Role.NEIGHBOURHOOD] = [c for c in strangers if len(market.levels[c.name]) > 2]
    for role in KEY_ROLES:
        is_placed = role is Role.NEIGHBOURHOOD and role not in candidates
        if market.find(role) or role in options.without_roles or is_placed:
            continue
        named = (c for c in market.columns if role in roles_named(c.name) and not c.note)
        if column := next((c for c in named if c.role not in SINGLE_ROLES), None):
            text = (
                f'"{column.name}" is not taken as the {role}, as its values don\'t look like one.'
            )
            yield Doubt(text, role, None)
        elif candidates.get(role):
            yield Doubt(f"No column was found for the {role}, so none is used.", role, None)


def _strong_strangers(market: Market) -> Iterator[Doubt]:
    strangers = [column for column in market.features if not column.is_recognised]
    if not strangers or len(market) < _FEWEST_ROWS:
        return
    left = price_surprises(Rows(market.columns, market.sales, {}), np.arange(len(market)))
    left, shares = np.clip(left, *np.quantile(left, [0.02, 0.98])), {}
    for column in strangers:
        values = market.sales[column.name]
        codes = bands(values.to_numpy(), 6) if column.is_numeric else pd.factorize(values)[0]
        groups = pooled(codes + 1, 5)
        chance = groups.max() / (len(groups) - 1)
        groups = np.unique(groups, return_inverse=True)[1]
        shares[column] = explained_share(groups, left) - 3 * chance
    for column in sorted(shares, key=shares.__getitem__, reverse=True)[:_MOST_NAMED]:
        if shares[column] > _MUCH:
            text = (
                f'"{column.name}" moves prices much, but it is not clear what it is. It helps the '
                "model, and stays off the main form and reports until it is confirmed."
            )
            yield Doubt(text, None, column.name)


def sample_values(market: Market, column: Column) -> str:
    """A few values as they were understood, from all over the sales."""
    values = market.sampled(_ROWS).sales[column.name].dropna()
    values = values.iloc[:: max(1, len(values) // 20)].drop_duplicates().head(3).tolist()
    if column.role in MONEY_ROLES:
        texts = [money(value, market.currency, digits=None) for value in values]
    else:
        texts = [day(v) if column.role in DATE_ROLES else fact_text(column, v) for v in values]
    return " · ".join(text[:28] for text in texts) or "No value could be read"
