"""Why a home's estimate differs from a typical home's."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..data.columns import LOCATION_ROLES, PLACE_ROLES, Column
from ..data.market import Facts, Market
from ..features.wording import fact_text

ORDERS = 3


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


def explain(
    market: Market, facts: Facts, typical: Facts, price: Callable[[pd.DataFrame], np.ndarray]
) -> Reasons:
    """Shapley values in money, averaged over a few fixed orders and their reverses."""
    known = [column for column in market.features if facts.get(column.name) is not None]
    start = {column.name: typical.get(column.name, column.ordinary) for column in known}
    differing = [column for column in known if facts[column.name] != start[column.name]]
    lines = [[column] for column in differing if column.role not in LOCATION_ROLES]
    if any(column.role in LOCATION_ROLES for column in differing):
        lines.append([column for column in known if column.role in LOCATION_ROLES])
    random = np.random.RandomState(0)
    orders = [random.permutation(len(lines)) for _ in range(ORDERS)]
    orders += [order[::-1] for order in orders]
    homes = []
    for order in orders:
        homes.append(start)
        for line in order:
            homes.append(homes[-1] | {column.name: facts[column.name] for column in lines[line]})
    paths = price(market.frame(homes)).reshape(len(orders), -1)
    amounts = np.zeros(len(lines))
    for order, path in zip(orders, paths, strict=True):
        amounts[order] += np.diff(path) / len(orders)
    steps = [_reason(line, facts, amount) for line, amount in zip(lines, amounts, strict=True)]
    steps.sort(key=lambda step: -abs(step.amount))
    return Reasons(float(paths[0, 0]), tuple(steps), float(paths[0, -1]))


def _reason(line: list[Column], facts: Facts, amount: float) -> Reason:
    if line[0].role in LOCATION_ROLES:
        names = [str(facts[column.name]) for column in line if column.role in PLACE_ROLES]
        return Reason("Location", names[0] if names else "", float(amount))
    return Reason(line[0].label, fact_text(line[0], facts[line[0].name]), float(amount))
