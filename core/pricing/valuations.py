"""A valuation saved with its sales and with its figures as they stood."""

import math
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

import msgspec
import pandas as pd

from ..comparables.edits import GridEdits
from ..comparables.grid import Grid
from ..data.homes.recognition import home_name
from ..data.market import Facts
from ..data.wording import fact_text
from ..errors import InputError
from ..formats import counted, day, listed, money, percent
from ..models.valuer.model import Estimate
from .form.fields import Form


@dataclass(frozen=True)
class SavedSale:
    id: str
    name: str
    price: float
    adjusted: float
    weight: float


@dataclass(frozen=True)
class SavedGrid:
    value: float
    comparables: tuple[SavedSale, ...]
    # Line by line. Format 1 did not keep it.
    whole: Grid | None = None


@dataclass(frozen=True)
class Valuation:
    name: str
    saved_at: datetime
    # The facts given, as a workspace stores them.
    home: dict[str, Any]
    price: float
    low: float
    high: float
    level: float
    valued_at: date | None
    flags: tuple[str, ...]
    sales: int
    grid: SavedGrid
    # The asking price, the edits to the comparables grid and whatever else belongs to the home.
    settings: dict[str, Any]
    # What made its market: the files, how they were read, the filters and the exclusions.
    basis: dict[str, Any]
    # From format 1: facts that nobody gave, but that its figures rest on.
    assumed: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        """A workspace file may come from anywhere."""
        figures = (self.price, self.low, self.high, self.level)
        if not all(0 < figure < math.inf for figure in figures):
            raise ValueError("A valuation's figures must be numbers.")

    @property
    def estimate(self) -> Estimate:
        when = None if self.valued_at is None else pd.Timestamp(self.valued_at)
        return Estimate(self.price, self.low, self.high, self.level, when, self.flags)

    @property
    def edits(self) -> GridEdits:
        return GridEdits.from_settings(self.settings)

    def to_json(self) -> dict[str, Any]:
        return msgspec.json.decode(msgspec.json.encode(self, enc_hook=lambda value: value.item()))

    def sentence(self, currency: str) -> str:
        parts = [f"Saved on {day(self.saved_at)}", f"from {counted(self.sales, 'sale')},"]
        if self.valued_at:
            parts.append(f"valued as of {day(self.valued_at)},")
        parts.append(
            f"with its {percent(self.level)} range from "
            f"{money(self.low, currency)} to {money(self.high, currency)}."
        )
        names = [comparable.name for comparable in self.grid.comparables]
        flags = [f"{flag}." for flag in self.flags]
        return " ".join([*parts, f"Comparables: {listed(names)}.", *flags])


def describe(form: Form, home: Facts) -> str:
    """A name for a home: its address, or else its first few facts."""
    facts = [
        fact_text(field.column, home[name])
        if field.options or field.column.unit
        else f"{field.column.label} {fact_text(field.column, home[name])}"
        for field in form.main
        if (name := field.column.name) in home
    ]
    return home_name(form.market, home) or ", ".join(facts[:3]) or "A home"


def read_valuation(stored: Mapping[str, Any]) -> Valuation:
    try:
        return msgspec.convert(stored, Valuation)
    except ValueError as error:
        raise InputError(
            "A saved valuation in this workspace is damaged. Open an earlier copy of it."
        ) from error


def record_valuation(
    name: str,
    home: Facts,
    estimate: Estimate,
    grid: Grid,
    settings: Mapping[str, Any],
    basis: dict[str, Any],
    sales: int,
) -> Valuation:
    return Valuation(
        name=name,
        saved_at=datetime.now().astimezone(),
        home=dict(home),
        price=estimate.price,
        low=estimate.low,
        high=estimate.high,
        level=estimate.level,
        valued_at=None if estimate.valued_at is None else estimate.valued_at.date(),
        flags=estimate.flags,
        sales=sales,
        grid=_saved_grid(grid),
        settings=deepcopy(dict(settings)),
        basis=basis,
    )


def _saved_grid(grid: Grid) -> SavedGrid:
    rows = zip(grid.comparables, grid.adjusted.tolist(), grid.shares.tolist(), strict=True)
    sales = (SavedSale(c.id, c.name, c.price, adjusted, share) for c, adjusted, share in rows)
    return SavedGrid(grid.value, tuple(sales), grid)


def changes_since(
    saved: Valuation, sales: int, estimate: Estimate, grid: Grid
) -> list[tuple[str, str, str]]:
    """Each figure's name, and its text as saved and now."""

    def texts(sales: int, estimate: Estimate, grid: SavedGrid) -> dict[str, str]:
        low, high = (money(end, currency) for end in (estimate.low, estimate.high))
        return {
            "Sales": f"{sales:,}",
            **({"Valued as of": day(estimate.valued_at)} if estimate.valued_at else {}),
            "Estimate": money(estimate.price, currency),
            "Range": f"{low} to {high} ({percent(estimate.level)})",
            "By comparables": money(grid.value, currency),
            "Comparables": counted(len(grid.comparables), "sale"),
        }

    currency = grid.currency
    was, now = (
        texts(saved.sales, saved.estimate, saved.grid),
        texts(sales, estimate, _saved_grid(grid)),
    )
    kept = {sale.id for sale in saved.grid.comparables}
    if new := [sale.name for sale in grid.comparables if sale.id not in kept]:
        now["Comparables"] += f", now with {listed(new)}"
    if change := round(estimate.price / saved.price - 1, 3):
        now["Estimate"] += f" ({percent(change, 1, signed=True)})"
    return [
        (name, was.get(name, ""), "The same" if was.get(name) == text else text)
        for name, text in now.items()
    ]
