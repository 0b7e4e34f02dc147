"""Why a home's estimate differs from a typical home's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...data.columns import LOCATION_ROLES, PLACE_ROLES, Column
from ...data.market import Facts, Market
from ...data.wording import fact_text
from .settings import Explaining


@dataclass(frozen=True)
class Reason:
    label: str
    value: str
    amount: float


@dataclass(frozen=True)
class Reasons:
    """`typical` plus each step's amount is `estimate`. The largest steps come first."""

    typical: float
    steps: tuple[Reason, ...]
    estimate: float


def background_homes(market: Market) -> list[dict[str, Any]]:
    """Made-up homes with no location, among which each fact is spread as it is in the sales."""
    step = len(market) // Explaining.MOST_SALES + 1
    sales, prices = market.sales.iloc[::step], np.log(market.prices[::step])
    shares, random = (
        (np.arange(2 * Explaining.ORDERS) + 0.5) / (2 * Explaining.ORDERS),
        np.random.RandomState(0),
    )
    homes: list[dict[str, Any]] = [{} for _ in shares]
    for column in market.features:
        values = sales[column.name]
        if column.role in LOCATION_ROLES or values.isna().all():
            continue
        by_price = pd.Series(prices, values.index).groupby(values, observed=True).transform("mean")
        order = (values if column.is_numeric else by_price).dropna().sort_values(kind="stable")
        spread = values[order.index[(shares * len(order)).astype(int)]].tolist()
        for home, at in zip(homes, random.permutation(len(homes)), strict=True):
            home[column.name] = column.ordinary or spread[at]
    return homes


def explain(
    market: Market,
    facts: Facts,
    backgrounds: Sequence[Facts],
    price: Callable[[pd.DataFrame], np.ndarray],
) -> Reasons:
    """Sampled Shapley values in log price, then in money.

    Each of a few fixed orders, and its reverse, leads from one of the `backgrounds` to the home.
    On average those are worth nearly what a home with no facts is; the steps share what is left.
    """
    known = [column for column in market.features if column.name in facts]
    place = [column for column in known if column.role in LOCATION_ROLES]
    strangers = [column for column in known if not column.is_recognised]
    lines = [[column] for column in known if column not in place + strangers]
    lines += filter(None, [place, strangers])
    random = np.random.RandomState(0)
    orders = [random.permutation(len(lines)).tolist() for _ in range(Explaining.ORDERS)]
    orders += [order[::-1] for order in orders]
    homes, moves = [{}, dict(facts)], []
    for order, background in zip(orders, backgrounds, strict=True):
        homes.append({name: background.get(name) for name in facts})
        for line in order:
            moved = homes[-1] | {column.name: facts[column.name] for column in lines[line]}
            if moved != homes[-1]:
                moves.append((line, len(homes)))
                homes.append(moved)
    prices = price(market.frame(homes))
    logs, (typical, estimate) = np.log(prices), prices[:2].tolist()
    effects = np.zeros(len(lines))
    for line, at in moves:
        effects[line] += (logs[at] - logs[at - 1]) / len(orders)
    whole, sizes = logs[1] - logs[0], np.abs(effects) + 1e-12
    effects += (whole - effects.sum()) * sizes / sizes.sum()
    amounts = effects * ((estimate - typical) / whole if whole else typical)
    steps = [_reason(line, facts, amount) for line, amount in zip(lines, amounts, strict=True)]
    return Reasons(typical, tuple(sorted(steps, key=lambda step: -abs(step.amount))), estimate)


def _reason(line: list[Column], facts: Facts, amount: float) -> Reason:
    if line[0].role in LOCATION_ROLES:
        names = [str(facts[column.name]) for column in line if column.role in PLACE_ROLES]
        return Reason("Location", names[0] if names else "", float(amount))
    if not line[0].is_recognised:
        return Reason("Other details on file", "", float(amount))
    return Reason(line[0].label, fact_text(line[0], facts[line[0].name]), float(amount))
