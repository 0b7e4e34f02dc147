"""A map on which a click sets a home's location."""

import numpy as np
import plotly.graph_objects as go

from ..stats.splits import thinned
from .maps import base_map, map_points
from .theme import BLUE, ORANGE, faded

_MOST_SALES = 1500
_NEARBY_SALES = 60
_LATTICE = 50


def location_picker(sales: np.ndarray, home: np.ndarray | None, *, tiles: bool) -> go.Figure:
    """The whole market, or the surroundings of a home that has a point.

    Plotly reports clicks only on points, so an unseen lattice of them covers the view.
    """
    sales = sales[np.isfinite(sales).all(axis=1)]
    shown = view = thinned(sales, _MOST_SALES)
    pins = []
    if home is not None:
        nearby = sales[np.argsort(np.abs(sales - home).sum(axis=1))[:_NEARBY_SALES]]
        shown, view = (
            np.unique(np.vstack([shown, nearby]), axis=0),
            np.vstack([nearby, 2 * home - nearby]),
        )
        pins = [map_points(home, marker={"size": 18, "color": ORANGE}, hoverinfo="skip")]
    steady = {"hovertemplate": "Put the home here<extra></extra>"}
    traces = [
        map_points(_lattice(view), marker={"size": 6, "color": faded(BLUE, 0)}, **steady),
        map_points(shown, marker={"size": 6, "color": faded(BLUE, 0.55)}, **steady),
        *pins,
    ]
    return base_map(view, *traces, tiles=tiles, height=380).update_layout(showlegend=False)


def _lattice(view: np.ndarray) -> np.ndarray:
    low, high = np.quantile(view, [0.01, 0.99], axis=0)
    reach = max((high - low).max(), 0.002) * np.linspace(-1, 1, _LATTICE)
    latitude, longitude = (low + high) / 2
    grid = np.meshgrid(np.clip(latitude + 0.6 * reach, -90, 90), longitude + reach)
    return np.column_stack([axis.ravel() for axis in grid])
