"""The appraiser's grid: comparable sales, each adjusted to the home, and their reconciled value."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from operator import add

import numpy as np
import pandas as pd

from ..data.columns import Role
from ..data.homes.recognition import own_sales
from ..data.market import Facts, Market
from ..data.parts import settle_parts
from ..formats import counted, percent
from ..models.valuer.model import Estimate, Valuer
from .adjustments import REST, Line, concessions_line, fact_line, time_line
from .edits import MOST_COMPARABLES, GridEdits
from .rates import Rates, fit_rates
from .search import find_comparables, points_of, sale_lines, ways_from

# Latitude and longitude: NaN where unknown, which a saved grid holds as None.
Point = tuple[float | None, float | None]


@dataclass(frozen=True)
class Comparable:
    id: str
    name: str
    # Its price, month and distance in a line.
    summary: str
    price: float
    weight: float
    # Like "0.4 mi NW"; empty where either location is unknown.
    way: str
    point: Point
    # The terms of a sale that was not an ordinary one.
    terms: str


@dataclass(frozen=True, eq=False)
class Grid:
    comparables: tuple[Comparable, ...]
    lines: tuple[Line, ...]
    estimate: float
    point: Point
    currency: str
    # Every amount is rounded to this many decimal places, so that the lines add up as shown.
    places: int
    warnings: tuple[str, ...]

    @cached_property
    def prices(self) -> np.ndarray:
        return np.array([comparable.price for comparable in self.comparables])

    @cached_property
    def amounts(self) -> np.ndarray:
        """A row for each line and a column for each comparable."""
        return np.array([line.amounts for line in self.lines])

    @property
    def adjusted(self) -> np.ndarray:
        return self.prices + self.amounts.sum(axis=0)

    @property
    def net(self) -> np.ndarray:
        """Each sale's adjustments, summed with their signs, as a share of its price."""
        return self.amounts.sum(axis=0) / self.prices

    @property
    def gross(self) -> np.ndarray:
        """The same without signs: how much work it took to make the sale comparable."""
        return np.abs(self.amounts).sum(axis=0) / self.prices

    @property
    def shares(self) -> np.ndarray:
        weights = np.array([comparable.weight for comparable in self.comparables])
        weights = weights if weights.any() else np.ones(len(weights))
        return weights / weights.sum()

    @property
    def value(self) -> float:
        """The weighted mean of the adjusted prices."""
        return round(float(self.shares @ self.adjusted), self.places)

    @property
    def points(self) -> np.ndarray:
        """Latitude and longitude of the home, then of each comparable; NaN where unknown."""
        return np.array([self.point, *(comparable.point for comparable in self.comparables)], float)

    @property
    def is_placed(self) -> bool:
        return bool(np.isfinite(self.points[0]).all())

    @property
    def is_mapped(self) -> bool:
        return bool(np.isfinite(self.points[1:]).any())

    def adjusted_to(self, prices: Mapping[str, float]) -> "Grid":
        """With these adjusted prices, by sale. The line for all other differences takes it up."""
        gaps = [
            prices.get(c.id, now) - now
            for c, now in zip(self.comparables, self.adjusted.tolist(), strict=True)
        ]
        lines = (
            replace(line, amounts=tuple(map(add, line.amounts, gaps))) if line.key == REST else line
            for line in self.lines
        )
        return replace(self, lines=tuple(lines))


def market_rates(valuer: Valuer) -> Rates:
    market, index = valuer.market, valuer.index
    return fit_rates(market, index.log_level(market.dates) if index else np.zeros(len(market)))


def build_grid(
    valuer: Valuer, rates: Rates, facts: Facts, estimate: Estimate, edits: GridEdits
) -> Grid:
    market = valuer.market
    home = settle_parts(market.columns, market.frame([facts]))
    sales = market.sales.iloc[_chosen(valuer, home, estimate, edits)]
    places = 3 - math.floor(math.log10(estimate.price))
    lines = _lines(valuer, rates, home, sales, estimate, places)
    comparables = _comparables(market, home, sales, edits)
    return Grid(
        comparables=comparables,
        lines=_edited(lines, [comparable.id for comparable in comparables], edits),
        estimate=estimate.price,
        point=tuple(points_of(market, home)[0]),
        currency=market.currency,
        places=places,
        warnings=(*_type_warnings(market, home, sales), *absent_warnings(market, edits)),
    )


def _chosen(valuer: Valuer, home: pd.DataFrame, estimate: Estimate, edits: GridEdits) -> list[int]:
    """Edits may name sales that a filter has since removed, or that are the home's own."""
    ids, own = valuer.market.sales.index, own_sales(valuer.market, home)
    found = find_comparables(valuer, home, as_of=estimate.valued_at)[0].tolist()
    similar = [at for at in found if at >= 0]
    pinned = ids.get_indexer([int(sale) for sale in edits.similar]).tolist() or similar
    kept = [at for at in pinned if at >= 0 and str(ids[at]) not in edits.dropped and not own[at]]
    spare = [at for at in similar if at not in pinned and str(ids[at]) not in edits.dropped]
    kept += spare[: len(_absent(valuer.market, edits) - set(edits.added))]
    asked = ids.get_indexer([int(sale) for sale in edits.added]).tolist()
    added = [at for at in asked if at >= 0 and at not in kept and not own[at]]
    return (kept + added)[-MOST_COMPARABLES:] or similar


def _lines(
    valuer: Valuer,
    rates: Rates,
    home: pd.DataFrame,
    sales: pd.DataFrame,
    estimate: Estimate,
    places: int,
) -> list[Line]:
    """In the trade's order: the deal, then the date, then the home."""
    market = valuer.market
    prices = sales[market.price.name].to_numpy(float)
    lines = []
    if line := concessions_line(market, sales):
        lines.append(line)
        prices = prices + line.amounts
    if valuer.index is not None and estimate.valued_at is not None:
        line = time_line(market, valuer.index, sales, prices, estimate.valued_at)
        lines.append(_rounded(line, places))
        prices = prices + lines[-1].amounts
    facts = []
    for column in rates.columns:
        kind = float if column.is_numeric else object
        values = pd.Series([*home[column.name], *sales[column.name]], dtype=kind)
        line = fact_line(column, rates.by_name.get(column.name), values, estimate.price)
        facts.append(_rounded(line, places))
    # The model judges how the two homes compare; each sale's own price sets the level.
    whole = prices * (estimate.price / valuer.predict(sales, estimate.valued_at) - 1)
    rest = whole - np.sum([line.amounts for line in facts], axis=0)
    line = Line(REST, "All other differences", tuple(rest), remark=_model_record(valuer))
    return [*lines, *facts, _rounded(line, places)]


def _model_record(valuer: Valuer) -> str:
    accuracy = valuer.errors
    return (
        "What the model finds beyond the lines above. Its typical error was "
        f"{percent(accuracy.mdape, 1)} on {counted(accuracy.count, 'unseen sale')}"
    )


def _rounded(line: Line, places: int) -> Line:
    return replace(
        line, amounts=tuple(round(float(amount), places) + 0.0 for amount in line.amounts)
    )


def _edited(lines: list[Line], ids: list[str], edits: GridEdits) -> tuple[Line, ...]:
    """An override changes its own cell only: the other lines don't make up for it."""
    own = [
        (Line(f"own.{label}", label, (0.0,) * len(ids), is_own=True), to)
        for label, to in edits.own.items()
        if to.keys() & set(ids)
    ]
    return tuple(
        replace(
            line,
            amounts=tuple(map(amounts.get, ids, line.amounts)),
            edited=frozenset(at for at, sale in enumerate(ids) if sale in amounts),
        )
        for line, amounts in [*((line, edits.overrides.get(line.key, {})) for line in lines), *own]
    )


def _comparables(
    market: Market, home: pd.DataFrame, sales: pd.DataFrame, edits: GridEdits
) -> tuple[Comparable, ...]:
    terms = [""] * len(sales)
    if (column := market.find(Role.SALE_TERMS)) and column.ordinary:
        terms = [t if pd.notna(t) and t != column.ordinary else "" for t in sales[column.name]]
    rows = zip(
        map(str, sales.index),
        market.names(sales),
        sale_lines(market, home, sales),
        sales[market.price.name],
        ways_from(market, home, sales),
        points_of(market, sales),
        terms,
        strict=True,
    )
    return tuple(
        Comparable(sale, name, line, price, edits.weights.get(sale, 1.0), way, tuple(point), term)
        for sale, name, line, price, way, point, term in rows
    )


def _type_warnings(market: Market, home: pd.DataFrame, sales: pd.DataFrame) -> tuple[str, ...]:
    column = market.find(Role.PROPERTY_TYPE)
    if column is None or pd.isna(kind := home[column.name].iloc[0]):
        return ()
    others = sum(other != kind for other in sales[column.name])
    sentence = (
        f"This home's type is {kind}, unlike {others} of these {counted(len(sales), 'sale')}."
    )
    return (sentence,) if others else ()


def _absent(market: Market, edits: GridEdits) -> set[str]:
    chosen = {*edits.similar, *edits.added} - set(edits.dropped)
    return {sale for sale in chosen if int(sale) not in market.sales.index}


def absent_warnings(market: Market, edits: GridEdits) -> tuple[str, ...]:
    count = len(_absent(market, edits))
    sentence = f"Left out, as no longer among the sales: {counted(count, 'chosen comparable')}."
    return (sentence,) if count else ()
