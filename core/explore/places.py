"""Where prices are high and low: on a map, and neighbourhood by neighbourhood."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..data.columns import COORDINATE_ROLES, PLACE_ROLES, Column, Role
from ..data.market import Market
from ..errors import InputError
from ..formats import counted, money, percent
from ..stats.distances import offsets_km
from ..stats.metrics import percentage_errors
from .drivers import rank_drivers
from .grouping import enough_sales, numbers, per_area_title, price_per_area, varying
from .profile import typical_value
from .relation import Level, level_of

ERROR = "Model error"
MOST_MARKERS = 6000
_MOST_NAMES = 40
_COMPARED_FACTS = 8
_COMPASS = (
    "east",
    "north-east",
    "north",
    "north-west",
    "west",
    "south-west",
    "south",
    "south-east",
)


@dataclass(frozen=True)
class MapMeasure:
    """What colours the map: a value for each sale, in money unless it is an error."""

    title: str
    values: np.ndarray
    currency: str = ""
    digits: int = 4
    is_error: bool = False

    def text(self, value: float) -> str:
        if self.is_error:
            return percent(value, 1, signed=True)
        return money(value, self.currency, digits=self.digits)


@dataclass(frozen=True)
class SalesMap:
    measure: MapMeasure
    # Columns latitude, longitude, value, size and name: a row for each sale, or each square.
    markers: pd.DataFrame
    # The middle of each of the larger neighbourhoods: latitude and longitude.
    names: dict[str, list[float]]
    finding: str
    note: str


@dataclass(frozen=True)
class PlaceComparison:
    levels: tuple[Level, ...]
    facts: pd.DataFrame
    finding: str


def price_measures(market: Market) -> dict[str, MapMeasure]:
    measures = [MapMeasure("Price", market.prices, market.currency)]
    if (per_area := price_per_area(market)) is not None:
        measures.append(MapMeasure(per_area_title(market), per_area, market.currency, digits=3))
    return {measure.title: measure for measure in measures}


def model_error(market: Market, estimates: np.ndarray) -> MapMeasure:
    return MapMeasure(ERROR, percentage_errors(estimates, market.prices), is_error=True)


def place_columns(market: Market) -> tuple[Column, ...]:
    """Columns that divide the market into places; first the one with most well-sold places."""
    columns = varying(market, tuple(c for c in market.columns if c.role in PLACE_ROLES))
    least = enough_sales(len(market))
    return tuple(
        sorted(columns, key=lambda c: -(market.sales[c.name].value_counts() >= least).sum())
    )


def sales_map(market: Market, measure: MapMeasure, size: str | None = None) -> SalesMap:
    """A marker for each sale, or where there are many, the medians of small squares."""
    assert market.coordinates is not None
    sales = pd.DataFrame(market.coordinates, columns=["latitude", "longitude"])
    sales["value"] = measure.values
    sales["size"] = numbers(market, market.column(size)) if size else np.nan
    sales = sales.dropna(subset=["latitude", "longitude", "value"])
    if sales.empty:
        raise InputError(f"No sale has both a location and a {measure.title.lower()}.")
    note = f"{counted(len(market) - len(sales), 'sale')} can't be shown. " * (
        len(sales) < len(market)
    )
    if len(sales) > MOST_MARKERS:
        markers, metres = _squares(sales)
        note += f"Each dot is the median of the sales in a square about {metres:,.0f} m across."
    else:
        markers = sales.assign(name=market.names(market.sales.iloc[sales.index]).to_numpy())
    names = {}
    if columns := place_columns(market):
        places = market.sales[columns[0].name].iloc[sales.index].to_numpy()
        largest = pd.Series(places).value_counts().index[:_MOST_NAMES]
        middles = sales.groupby(places)[["latitude", "longitude"]].median()
        names = {place: middles.loc[place].tolist() for place in largest}
    else:
        places = _compass(sales)
    return SalesMap(measure, markers, names, _extremes(measure, sales["value"], places), note)


def _squares(sales: pd.DataFrame) -> tuple[pd.DataFrame, int]:
    north, east = 1000 * _offsets(sales).T
    metres = 50
    while len((found := pd.factorize(north // metres * 1e7 + east // metres))[1]) > MOST_MARKERS:
        metres = 50 * int(np.ceil(metres * 1.25 / 50))
    squares = sales.groupby(found[0])
    names = [f"Median of {counted(count, 'sale')}" for count in squares.size()]
    return squares.median().assign(name=names), metres


def _offsets(sales: pd.DataFrame) -> np.ndarray:
    points = sales[["latitude", "longitude"]].to_numpy()
    return offsets_km(np.median(points, axis=0), points)


def _compass(sales: pd.DataFrame) -> np.ndarray:
    angles = np.arctan2(*_offsets(sales).T)
    return np.array([f"the {side}" for side in _COMPASS])[
        np.rint(angles * 4 / np.pi).astype(int) % 8
    ]


def _extremes(measure: MapMeasure, values: pd.Series, places: np.ndarray) -> str:
    groups = values.groupby(places)
    medians = groups.median()[groups.size() >= enough_sales(len(values))].sort_values()
    subject = f"The median {measure.title[0].lower()}{measure.title[1:]} is"
    if len(medians) < 2:
        overall = measure.text(values.median())
        return f"{subject} {overall}; too few places have enough sales to be compared."
    low, high = (f"{medians.index[end]} ({measure.text(medians.iloc[end])})" for end in (0, -1))
    subject = "Against sale prices, estimates run" if measure.is_error else subject
    return f"{subject} highest in {high} and lowest in {low}."


def place_table(market: Market, name: str) -> pd.DataFrame:
    """A row for each place, highest median price first."""
    places = market.sales[name].to_numpy()
    prices = pd.Series(market.prices).groupby(places)
    table = pd.DataFrame({"Sales": prices.size(), "Median price": prices.median()})
    table["Vs market"] = 100 * (table["Median price"] / np.median(market.prices) - 1)
    table["A quarter below"] = prices.quantile(0.25)
    table["A quarter above"] = prices.quantile(0.75)
    if (per_area := price_per_area(market)) is not None:
        table[per_area_title(market)] = pd.Series(per_area).groupby(places).median()
    for role in (Role.LIVING_AREA, Role.YEAR_BUILT):
        if column := market.feature(role):
            table[column.title] = pd.Series(numbers(market, column)).groupby(places).median()
    return table.sort_values("Median price", ascending=False).rename_axis("Place")


def places_finding(market: Market, name: str) -> str:
    price = price_measures(market)["Price"]
    return _extremes(price, pd.Series(price.values), market.sales[name].to_numpy())


def compare_places(market: Market, name: str, first: str, second: str) -> PlaceComparison:
    """Two places' prices, and their typical homes by the facts that go most with price."""
    masks = {place: (market.sales[name] == place).to_numpy() for place in (first, second)}
    levels = tuple(level_of(place, market.prices[mask]) for place, mask in masks.items())
    ranked = (driver.column for driver in rank_drivers(market))
    columns = [c for c in ranked if c.role not in PLACE_ROLES | COORDINATE_ROLES][:_COMPARED_FACTS]
    measures = price_measures(market).values()
    medians = pd.DataFrame(
        {p: [pd.Series(m.values[mask]).median() for m in measures] for p, mask in masks.items()}
    )
    facts = {
        place: [
            *(m.text(median) for m, median in zip(measures, medians[place], strict=True)),
            *(typical_value(market, c, market.sales[c.name][mask]) for c in columns),
        ]
        for place, mask in masks.items()
    }
    titles = pd.Index([m.title for m in measures] + [c.label for c in columns], name="Typical home")
    gaps = (medians[first] / medians[second] - 1).dropna().tolist()
    finding = f"The median home costs {_gap(gaps[0])} in {first} than in {second}"
    finding += f"; for its size, {_gap(gaps[1])}." if len(gaps) > 1 else "."
    return PlaceComparison(levels, pd.DataFrame(facts, index=titles), finding)


def _gap(share: float) -> str:
    return f"{percent(abs(share))} {'less' if share < 0 else 'more'}"
