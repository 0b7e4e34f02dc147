"""What a home would be worth if some of its facts were different."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..data.columns import ABSENT, LOCATION_ROLES, NO, YES, Column, Role
from ..data.market import Facts
from ..features.wording import fact_text
from ..formats import listed, money, percent
from .estimate_words import as_shown
from .form import Field, Form
from .form_changes import altered

if TYPE_CHECKING:
    from ..models.valuer import Estimate, Valuer

CAUTION = (
    "These are differences between homes that have sold, not promised returns on work. "
    "They leave out what the work would cost."
)
_CURVE_POINTS = 25
_MOST_IDEAS = 6
_LARGER = 1.1


@dataclass(frozen=True)
class Outcome:
    # What was changed, and what moved with it, each like "Bedrooms from 3 to 4".
    changes: tuple[str, ...]
    knock_ons: tuple[str, ...]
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

    @property
    def knock_on_sentence(self) -> str:
        return f"Moving with it: {listed(self.knock_ons)}." if self.knock_ons else ""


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
    """A home whose unknown facts are filled in once, so that they can't blur a comparison."""

    valuer: "Valuer"
    form: Form
    facts: dict[str, Any]
    estimate: "Estimate"

    def outcomes(self, scenarios: Sequence[Facts]) -> list[Outcome]:
        homes = [altered(self.form, self.facts, changes) for changes in scenarios]
        return [
            Outcome(
                changes=self._differences(home, list(changes)),
                knock_ons=self._differences(home, [n for n in home if n not in changes]),
                before=self.estimate.price,
                after=float(price),
            )
            for changes, home, price in zip(scenarios, homes, self._prices(homes), strict=True)
        ]

    def ideas(self) -> list[Outcome]:
        """The single steps up that go with the largest gains, largest first."""
        outcomes = self.outcomes(list(self._steps_up()))
        gains = [outcome for outcome in outcomes if outcome.gain > 0]
        return sorted(gains, key=lambda outcome: -outcome.after)[:_MOST_IDEAS]

    def curve(self, name: str) -> Curve:
        """Unordered categories come cheapest first."""
        field, own = self.form.fields[name], self.facts.get(name)
        values = _spread(field, self.form.market.sales[name].dropna(), own)
        prices = self._prices([altered(self.form, self.facts, {name: value}) for value in values])
        if field.options and not field.column.levels:
            values, prices = [values[at] for at in np.argsort(prices)], np.sort(prices)
        return Curve(field.column, tuple(values), prices, own)

    def _prices(self, homes: Sequence[Facts]) -> np.ndarray:
        frame = self.form.market.frame([self.facts, *homes])
        prices = self.valuer.predict(frame, self.estimate.valued_at)
        return self.estimate.price * prices[1:] / prices[0]

    def _differences(self, home: Facts, names: Sequence[str]) -> tuple[str, ...]:
        texts = []
        for name in names:
            column, old, new = self.form.fields[name].column, self.facts.get(name), home[name]
            if new not in (None, old):
                start = "unknown" if old is None else fact_text(column, old, unit=False)
                texts.append(f"{column.label} from {start} to {fact_text(column, new)}")
        return tuple(texts)

    def _steps_up(self) -> Iterator[Facts]:
        for name, field in self.form.fields.items():
            if name in self.facts and (better := _step_up(field, self.facts[name])) is not None:
                yield {name: better}


def what_if(valuer: "Valuer", form: Form, home: Facts, estimate: "Estimate") -> WhatIf:
    """An unknown location stays unknown, so that every place is priced on the same footing."""
    facts = {
        name: value
        for name, value in filled_in(valuer, home).items()
        if name in form.fields
        and (name in home or form.fields[name].column.role not in LOCATION_ROLES)
    }
    return WhatIf(valuer, form, facts, estimate)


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
