"""What drives the valuer: permutation importance and effect curves, on sales it never saw."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..data.columns import COORDINATE_ROLES, Column, Role
from ..data.market import Market
from ..data.wording import fact_text
from ..formats import listed, money
from ..jobs import Progress, unwatched
from ..stats.metrics import rmsle
from .backtest import Backtest

SHUFFLED_HOMES, SHUFFLES = 250, 3
CURVE_HOMES, CURVE_POINTS = 100, 15


@dataclass(frozen=True)
class Importance:
    """How far log RMSE rises when a fact is shuffled among the homes."""

    label: str
    columns: tuple[Column, ...]
    rise: float
    spread: float


@dataclass(frozen=True, eq=False)
class EffectCurve:
    """Partial dependence: the typical estimate when the same homes are all given each value."""

    column: Column
    values: list[float] | list[str]
    prices: np.ndarray

    def finding(self, currency: str) -> str:
        ends = [0, -1] if self.column.is_numeric else [self.prices.argmin(), self.prices.argmax()]
        first, last = (
            f"{money(self.prices[at], currency, digits=3)} at "
            f"{fact_text(self.column, self.values[at])}"
            for at in ends
        )
        return f"With all else the same, a typical home goes from {first} to {last}."


def permutation_importance(test: Backtest, progress: Progress = unwatched) -> list[Importance]:
    """Most important first. Latitude and longitude are shuffled together, as one location."""
    market = test.unseen.sampled(SHUFFLED_HOMES)
    homes, random = market.sales, np.random.default_rng(0)
    usual = rmsle(test.valuer.predict(homes), market.prices)
    shuffled = np.concatenate([random.permutation(len(homes)) for _ in range(SHUFFLES)])
    copies = pd.concat([homes] * SHUFFLES, ignore_index=True)
    facts = _facts(market)
    found = []
    for done, (label, columns) in enumerate(facts):
        progress(done / len(facts))
        changed = copies.copy()
        for column in columns:
            changed[column.name] = homes[column.name].array[shuffled]
        estimates = test.valuer.predict(changed).reshape(SHUFFLES, -1)
        rises = np.array([rmsle(each, market.prices) for each in estimates]) - usual
        found.append(Importance(label, columns, float(rises.mean()), float(rises.std(ddof=1))))
    return sorted(found, key=lambda importance: -importance.rise)


def importance_finding(importances: list[Importance]) -> str:
    labels = [importance.label for importance in importances[:3] if importance.rise > 0]
    if not labels:
        return "No single fact makes a measurable difference to the valuer's error."
    return f"The valuer leans most on {listed(labels)}."


def effect_curve(test: Backtest, column: Column) -> EffectCurve:
    homes = test.unseen.sampled(CURVE_HOMES).sales
    known = test.valuer.market.sales[column.name].dropna()
    if column.is_numeric:
        shares = np.linspace(0.02, 0.98, CURVE_POINTS)
        points = known.unique() if known.nunique() <= CURVE_POINTS else None
        points = known.quantile(shares, interpolation="nearest") if points is None else points
        values = np.unique(points).tolist()
    else:
        counts = known.value_counts()
        common = counts.index[counts > 0][:CURVE_POINTS].tolist()
        values = [level for level in column.levels if level in common] or common
    changed = pd.concat([homes] * len(values), ignore_index=True)
    changed[column.name] = pd.array(np.repeat(values, len(homes)), dtype=known.dtype)
    log_prices = np.log(test.valuer.predict(changed)).reshape(len(values), -1).mean(axis=1)
    order = np.arange(len(values)) if column.is_numeric or column.levels else log_prices.argsort()
    return EffectCurve(column, [values[at] for at in order], np.exp(log_prices[order]))


def curve_columns(test: Backtest, importances: list[Importance]) -> list[Column]:
    """The facts that an effect curve can be drawn for, most important first."""
    sales = test.valuer.market.sales
    columns = [column for importance in importances for column in importance.columns]
    columns.sort(key=lambda column: column.role in COORDINATE_ROLES)
    return [column for column in columns if sales[column.name].nunique() > 1]


def _facts(market: Market) -> list[tuple[str, tuple[Column, ...]]]:
    place = tuple(column for column in market.features if column.role in COORDINATE_ROLES)
    # The valuer prices every home as an ordinary sale, so the terms of sale drive nothing.
    others = (it for it in market.features if it.role not in {*COORDINATE_ROLES, Role.SALE_TERMS})
    facts = [(column.label, (column,)) for column in others]
    return [*facts, ("Location", place)] if place else list(facts)
