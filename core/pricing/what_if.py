"""What a home would be worth if some of its facts were different."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..data.columns import ABSENT, LOCATION_ROLES, NO, YES, Column, Role
from ..data.market import Facts
from ..data.wording import fact_text
from ..errors import InputError
from ..formats import listed, money, percent
from .form.changes import differences, with_changes
from .form.fields import Field, Form
from .words import as_shown

if TYPE_CHECKING:
    from ..models.valuer.model import Estimate, Valuer

CAUTION = (
    "These are differences between homes that have sold, not promised returns on work. "
    "They leave out what the work would cost."
)
_CURVE_POINTS = 25
_MOST_IDEAS, _MOST_NAMED = 6, 4
_LARGER = 1.1


@dataclass(frozen=True)
class Outcome:
    # Each like "Bedrooms from 3 to 4".
    changes: tuple[str, ...]
    before: float
    after: float

    @property
    def gain(self) -> float:
        return as_shown(self.after) - as_shown(self.before)

    def sentence(self, currency: str) -> str:
        gain = self.gain
        if not gain:
            return f"The estimate would stay at {money(self.before, currency)}."
        return (
            f"The estimate would {'rise' if gain > 0 else 'fall'} by "
            f"{money(abs(gain), currency, digits=None)} ({percent(abs(gain) / self.before, 1)}), "
            f"from {money(self.before, currency)} to {money(self.after, currency)}."
        )


@dataclass(frozen=True)
class Curve:
    column: Column
    values: tuple[Any, ...]
    prices: np.ndarray
    # The home's own value, which is among `values` unless it is unknown.
    own: Any

    def sentence(self, currency: str) -> str:
        first, last = (
            f"{money(self.prices[at], currency)} at {fact_text(self.column, self.values[at])}"
            for at in (0, -1)
        )
        return f"{self.column.label}: this home's estimate runs from {first} to {last}."


@dataclass(frozen=True, eq=False)
class WhatIf:
    """Each price here is the one that the form gives after the same change."""

    valuer: "Valuer"
    form: Form
    facts: Facts
    estimate: "Estimate"

    def outcome(self, changes: Facts) -> Outcome:
        home, estimate = with_changes(self.facts, changes), self.estimate
        if home != self.facts:
            estimate = self.valuer.estimate_one(home, estimate.level, estimate.valued_at)
        return self._outcome(changes, estimate.price)

    def followers(self, changes: Facts) -> str:
        """A sentence on the unknown facts that the changes move, weightiest first; or ""."""
        home, importance = with_changes(self.facts, changes), self.valuer.importance
        before, after = (filled_in(self.valuer, facts) for facts in (self.facts, home))
        names = [
            name
            for name, field in self.form.fields.items()
            if name not in home and field.column.role not in LOCATION_ROLES
        ]
        names.sort(key=lambda name: -importance[name])
        texts = differences(
            self.form, before, after, [n for n in names if n in before and n in after]
        )
        if len(texts) > _MOST_NAMED + 1:
            texts = (*texts[:_MOST_NAMED], f"{len(texts) - _MOST_NAMED} more")
        return f"Facts left blank follow, as in similar homes: {listed(texts)}." if texts else ""

    def ideas(self) -> list[Outcome]:
        """The single steps up in a given fact that go with the largest gains, largest first."""
        steps = list(self._steps_up())
        outcomes = map(self._outcome, steps, self._prices(steps).tolist())
        gains = [outcome for outcome in outcomes if outcome.gain > 0]
        return sorted(gains, key=lambda outcome: -outcome.after)[:_MOST_IDEAS]

    def curve(self, name: str) -> Curve:
        """Unordered categories come cheapest first."""
        field, own = self.form.fields[name], self.facts.get(name)
        values = _spread(field, self.form.market.sales[name].dropna(), own)
        prices = self._prices([{name: value} for value in values])
        prices[[value == own for value in values]] = self.estimate.price
        is_unordered = field.options and not field.column.levels
        order = np.argsort(prices) if is_unordered else np.arange(len(prices))
        order = order[np.isfinite(prices[order])]
        if not len(order):
            raise InputError(f"No value of {field.column.label} gives this home an estimate.")
        return Curve(field.column, tuple(values[at] for at in order), prices[order], own)

    def _outcome(self, changes: Facts, price: float) -> Outcome:
        return Outcome(
            differences(self.form, self.facts, changes, changes), self.estimate.price, price
        )

    def _prices(self, scenarios: Sequence[Facts]) -> np.ndarray:
        """NaN where the form would give no estimate."""
        homes = self.form.market.frame([with_changes(self.facts, each) for each in scenarios])
        figures = self.valuer.estimate(homes, self.estimate.level, self.estimate.valued_at)
        return figures["estimate"].to_numpy(copy=True)

    def _steps_up(self) -> Iterator[Facts]:
        for name, field in self.form.fields.items():
            if name in self.facts and (better := _step_up(field, self.facts[name])) is not None:
                yield {name: better}


def filled_in(valuer: "Valuer", home: Facts) -> dict[str, Any]:
    """The home's facts, with the unknown ones taken from similar homes."""
    return valuer.market.facts(valuer.complete(valuer.market.frame([home])).iloc[0])


def _step_up(field: Field, value: Any) -> Any:
    """One more room, one grade better or a tenth more space; None where there is no such step."""
    column = field.column
    if column.role is Role.LIVING_AREA:
        return float(round(value * _LARGER))
    if column.levels:
        better = column.levels[column.levels.index(value) + 1 :] if value in column.levels else ()
        return better[0] if better and value != ABSENT else None
    if column.role is Role.GRADE:
        return value + 1 if value + 1 <= field.high else None
    counts_a_thing = column.role is Role.QUANTITY and column.part_of and field.step == 1
    if counts_a_thing or column.role in (Role.BEDROOMS, Role.BATHS, Role.HALF_BATHS):
        return value + 1
    return YES if value == NO and YES in field.options else None


def _spread(field: Field, cells: pd.Series, own: Any) -> list[Any]:
    """Values across the range that has sold, without its extremes, and the home's own."""
    mine = [] if own is None else [own]
    if field.column.levels:
        return [level for level in field.options if level == own or cells.eq(level).any()]
    if field.options:
        counts = cells.value_counts()
        return list(dict.fromkeys([*counts.index[counts > 0][:_CURVE_POINTS], *mine]))
    low, high = np.quantile(cells, [0.005, 0.995], method="nearest")
    values = cells[cells.between(low, high)].unique()
    if len(values) > _CURVE_POINTS:
        values = np.round(np.linspace(low, high, _CURVE_POINTS) / field.step) * field.step
        values = values.clip(low, high)
    return np.unique([*values, *mine]).tolist()
