"""The sales most like a home, and where they lie from it."""

import numpy as np
import pandas as pd

from ..data.columns import Role
from ..data.homes.recognition import matching, own_sales, possibly_same_home
from ..data.market import Facts, Market
from ..formats import money, month, number
from ..jobs import Progress, in_parallel, unwatched
from ..models.valuer.model import Valuer
from ..stats.distances import KM_A_MILE, distances_km, offsets_km

NONE = -1
_COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
_HOMES_A_BATCH = 10_000
_OFFERED = 40
_SALES_AROUND = 1500


def find_comparables(
    valuer: Valuer,
    homes: pd.DataFrame,
    count: int = 5,
    as_of: pd.Timestamp | None = None,
    progress: Progress = unwatched,
) -> np.ndarray:
    """A row for each home: positions in `market.sales`, most similar first, padded with `NONE`.

    Each is a different home, and none is the home itself. Other property types come in only
    where the home's own has too few sales.
    """
    market = valuer.market
    own = possibly_same_home(market, homes)
    found = np.full((len(homes), count), NONE)

    def fill(batch: tuple[np.ndarray, np.ndarray]) -> None:
        rows, among = batch
        for pool in (among, ~among):
            short = rows[found[rows, -1] == NONE]
            more = _nearest(valuer, homes.iloc[short], own[short], count, as_of, pool)
            both = np.hstack([found[short], more])
            found[short] = _first(both, _is_new(market, both, own[short]), count)

    batches = [
        (part, among)
        for rows, among in _by_type(market, homes)
        for part in np.array_split(rows, 1 + len(rows) // _HOMES_A_BATCH)
    ]
    if len(batches) == 1:
        fill(batches[0])
    else:
        in_parallel(fill, batches, progress)
    return found


def _by_type(market: Market, homes: pd.DataFrame) -> list[tuple[np.ndarray, np.ndarray]]:
    """The homes of each property type, and a mask of its sales. An unknown type matches all."""
    column, everything = market.find(Role.PROPERTY_TYPE), np.ones(len(market), dtype=bool)
    if column is None:
        return [(np.arange(len(homes)), everything)]
    sold, kinds = pd.factorize(market.sales[column.name])
    asked = kinds.astype(object).get_indexer(homes[column.name].astype(object))
    return [
        (np.flatnonzero(asked == kind), everything if kind < 0 else sold == kind)
        for kind in np.unique(asked)
    ]


def _nearest(
    valuer: Valuer,
    homes: pd.DataFrame,
    own: np.ndarray,
    count: int,
    as_of: pd.Timestamp | None,
    among: np.ndarray,
) -> np.ndarray:
    """Looks ever further for the homes whose nearest sales are their own, or repeats of one."""
    found, rows, wanted = np.full((len(homes), count), NONE), np.arange(len(homes)), count + 2
    while len(rows) and among.any():
        near = valuer.nearest(homes.iloc[rows], wanted, as_of, among)[0]
        found[rows] = _first(near, _is_new(valuer.market, near, own[rows]), count)
        if near.shape[1] < wanted:
            break
        rows, wanted = rows[found[rows, -1] == NONE], 2 * wanted
    return found


def _is_new(market: Market, sales: np.ndarray, own: np.ndarray) -> np.ndarray:
    """Along each row, which sales are of a home other than the row's own and those before."""
    homes = np.where(sales == NONE, own[:, None], market.groups[sales])
    is_new = homes != own[:, None]
    for at in range(1, sales.shape[1]):
        is_new[:, at] &= (homes[:, :at] != homes[:, [at]]).all(axis=1)
    return is_new


def _first(sales: np.ndarray, is_wanted: np.ndarray, count: int) -> np.ndarray:
    first, places = np.full((len(sales), count), NONE), is_wanted.cumsum(axis=1) - 1
    taken = is_wanted & (places < count)
    first[taken.nonzero()[0], places[taken]] = sales[taken]
    return first


def sales_on_offer(
    valuer: Valuer, facts: Facts, as_of: pd.Timestamp | None, search: str
) -> dict[str, str]:
    """Sales to add to a grid, by id, each in a line: the most similar, or those searched for."""
    market = valuer.market
    home = market.frame([facts])
    if search.strip():
        found = matching(market, market.sales, search) & ~own_sales(market, home)
        rows = np.flatnonzero(found)[:_OFFERED]
    else:
        rows = find_comparables(valuer, home, _OFFERED, as_of)[0]
    sales = market.sales.iloc[rows[rows != NONE]]
    lines = zip(sales.index, market.names(sales), sale_lines(market, home, sales), strict=True)
    return {str(sale): f"{name} · {line}" for sale, name, line in lines}


def sale_lines(market: Market, home: pd.DataFrame, sales: pd.DataFrame) -> list[str]:
    """Like `$148,000 · April 2010 · 0.4 mi NW`, with what is known of each sale."""
    dates = [pd.NaT] * len(sales) if market.dates is None else market.dates.loc[sales.index]
    parts = zip(
        (money(price, market.currency, digits=None) for price in sales[market.price.name]),
        (month(when) if pd.notna(when) else "" for when in dates),
        ways_from(market, home, sales),
        strict=True,
    )
    return [" · ".join(filter(None, known)) for known in parts]


def points_of(market: Market, homes: pd.DataFrame) -> np.ndarray:
    """Each home's latitude and longitude, NaN where unknown."""
    names = list(market.coordinate_names)
    return homes[names].to_numpy(float) if names else np.full((len(homes), 2), np.nan)


def sales_around(market: Market, points: np.ndarray) -> np.ndarray:
    """Where the sales closest to these points lie. They trace the streets on a map without any."""
    if market.coordinates is None or np.isnan(points).all():
        return np.empty((0, 2))
    known = market.coordinates[np.isfinite(market.coordinates).all(axis=1)]
    distances = distances_km(np.nanmean(points, axis=0), known)
    return known[np.argpartition(distances, min(_SALES_AROUND, len(known) - 1))[:_SALES_AROUND]]


def ways_from(market: Market, home: pd.DataFrame, sales: pd.DataFrame) -> list[str]:
    """Like `0.4 mi NW` for each sale; empty where either location is unknown."""
    offsets = offsets_km(points_of(market, home)[0], points_of(market, sales))
    scale, unit = (KM_A_MILE, "mi") if market.in_miles else (1, "km")
    return [_way(east, north, unit) for north, east in offsets / scale]


def _way(east: float, north: float, unit: str) -> str:
    distance = float(np.hypot(east, north))
    if np.isnan(distance):
        return ""
    if distance < 0.005:
        return "Same spot"
    point = _COMPASS[round(np.degrees(np.arctan2(east, north)) / 45) % len(_COMPASS)]
    return f"{number(distance, 1 if distance < 1 else 2)} {unit} {point}"
