"""A valuation saved with its figures as they stood."""

import math
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from ..data.market import Facts
from ..errors import InputError
from ..features.wording import fact_text
from ..formats import counted, day, listed, money, percent
from ..models.valuer import Estimate
from .form import Form
from .known_homes import home_name


@dataclass(frozen=True)
class Valuation:
    """Every field is of a JSON type, so a workspace holds it as it is."""

    name: str
    saved_at: str
    # The facts that were priced, assumed ones included, and those that the user had entered.
    home: dict[str, Any]
    entered: dict[str, Any]
    price: float
    low: float
    high: float
    level: float
    valued_at: str | None
    flags: list[str]
    sales: int
    # The reconciled value and the comparables behind it.
    grid: dict[str, Any]
    # The asking price, the edits to the comparables grid and whatever else belongs to the home.
    settings: dict[str, Any]

    def __post_init__(self) -> None:
        """A workspace file may come from anywhere."""
        figures = (self.price, self.low, self.high, self.level)
        if not all(figure > 0 for figure in figures) or not math.isfinite(self.grid["value"]):
            raise ValueError("A valuation's figures must be numbers.")

    def entries(self, form: Form) -> dict[str, Any]:
        """What puts the same home on the form, even if newer sales would assume other facts."""
        if form.home(self.entered) == self.home:
            return dict(self.entered)
        return {field.column.name: None for field in form.main} | self.home

    def sentence(self, currency: str) -> str:
        parts = [
            f"Saved on {day(datetime.fromisoformat(self.saved_at))}",
            f"from {counted(self.sales, 'sale')},",
        ]
        if self.valued_at:
            parts.append(f"valued as of {day(datetime.fromisoformat(self.valued_at))},")
        parts.append(
            f"with a {percent(self.level)} range of "
            f"{money(self.low, currency)} to {money(self.high, currency)}."
        )
        names = [str(comparable["name"]) for comparable in self.grid["comparables"]]
        flags = [f"{flag}." for flag in self.flags]
        return " ".join([*parts, f"Comparables: {listed(names)}.", *flags])


def describe(form: Form, home: Facts) -> str:
    """A name for a home: its address, or else its first few facts."""
    facts = [
        fact_text(field.column, home[name])
        if field.options or field.column.unit
        else f"{field.column.label} {fact_text(field.column, home[name])}"
        for field in form.main[:3]
        if (name := field.column.name) in home
    ]
    return home_name(form.market, home) or ", ".join(facts) or "A home"


def read_valuations(stored: Mapping[str, dict[str, Any]]) -> dict[str, Valuation]:
    """A workspace's valuations by id, the latest first."""
    try:
        valuations = {key: Valuation(**fields) for key, fields in stored.items()}
        order = sorted(valuations, key=lambda key: datetime.fromisoformat(valuations[key].saved_at))
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(
            "The saved valuations in this workspace are damaged. Open an earlier copy of it."
        ) from error
    return {key: valuations[key] for key in reversed(order)}


def record_valuation(
    name: str,
    form: Form,
    entered: Facts,
    estimate: Estimate,
    grid: dict[str, Any],
    settings: Mapping[str, Any],
) -> Valuation:
    return Valuation(
        name=name,
        saved_at=datetime.now().astimezone().isoformat(),
        home=form.home(entered),
        entered=dict(entered),
        price=float(estimate.price),
        low=float(estimate.low),
        high=float(estimate.high),
        level=estimate.level,
        valued_at=None if estimate.valued_at is None else estimate.valued_at.date().isoformat(),
        flags=list(estimate.flags),
        sales=len(form.market),
        grid=grid,
        settings=deepcopy(dict(settings)),
    )
