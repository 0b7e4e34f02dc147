"""A base map that is drawn with no network. Street tiles are an optional layer beneath it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ..stats.splits import thinned
from .theme import BLUE, ORANGE, faded, figure

# Like street tiles, the land is light in either theme.
_LAND = {"id": "land", "type": "background", "paint": {"background-color": "#F1F3F5"}}
_LETTERING = {"text-field": ["get", "name"], "text-size": 12, "text-font": ["Arial Bold"]}
_NAMES: dict[str, Any] = {
    "id": "names",
    "type": "symbol",
    "source": "names",
    "paint": {"text-color": "#1B2733", "text-halo-color": "#FFFFFF", "text-halo-width": 2},
}
_STREETS = {
    "below": "traces",
    "sourcetype": "raster",
    "source": ["https://tile.openstreetmap.org/{z}/{x}/{y}.png"],
    "sourceattribution": "© OpenStreetMap contributors",
    "opacity": 0.65,
}
_WORLD_PIXELS = 512
_ASSUMED_WIDTH = 640
_CLOSEST_ZOOM = 15.5
_MOST_SALES = 1500
_NEARBY_SALES = 60
_LATTICE = 50


def map_points(points: np.ndarray, **options: Any) -> go.Scattermap:
    """A trace of (latitude, longitude) rows. Keep to round markers: other shapes are downloaded."""
    latitudes, longitudes = np.asarray(points, dtype=np.float32).reshape(-1, 2).T
    return go.Scattermap(lat=latitudes, lon=longitudes, **{"mode": "markers"} | options)


def base_map(
    points: np.ndarray,
    *traces: go.Scattermap,
    tiles: bool = False,
    height: int = 520,
    names: Mapping[str, Sequence[float]] | None = None,
    crowded: bool = False,
    snug: bool = False,
) -> go.Figure:
    """A map framed on (latitude, longitude) rows, of which at least one must be known.

    With `tiles`, the browser asks OpenStreetMap for the area viewed. `names` are written over the
    traces, each at its point; the map reads no markup in them, and leaves out any that would
    overlap unless `crowded`. With `snug`, the browser fits the traces to its own width, unless
    some points stray or all are in one spot.
    """
    view = _view(points[np.isfinite(points).all(axis=1)], height, snug)
    result = figure(
        *traces,
        height=height,
        map=view | {"style": _style(names or {}, crowded), "layers": [_STREETS] if tiles else []},
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
    )
    return result.update_traces(below=_NAMES["id"])


def _style(names: Mapping[str, Sequence[float]], crowded: bool) -> dict[str, Any]:
    """Plotly's own styles are fetched from a server, and without one not even the points appear."""
    features = [
        {
            "type": "Feature",
            "properties": {"name": name},
            "geometry": {"type": "Point", "coordinates": [longitude, latitude]},
        }
        for name, (latitude, longitude) in names.items()
    ]
    source = {"type": "geojson", "data": {"type": "FeatureCollection", "features": features}}
    layer = _NAMES | {"layout": _LETTERING | {"text-allow-overlap": crowded}}
    return {"version": 8, "sources": {"names": source}, "layers": [_LAND, layer]}


def _view(points: np.ndarray, height: int, snug: bool) -> dict[str, Any]:
    # Among many points, a few placed in the wrong country must not shrink the rest to a dot.
    strays = len(points) // 100
    low, high = np.sort(points, axis=0)[[strays, -1 - strays]]
    # An outlying village is worth the room when the browser does the framing.
    reach = (high - low) / (1 if snug else 4)
    near = points[((low - reach <= points) & (points <= high + reach)).all(axis=1)]
    low, high = near.min(axis=0), near.max(axis=0)
    latitude, longitude = (low + high) / 2
    tall, wide = np.maximum(high - low, 1e-6) / 360 * _WORLD_PIXELS
    scale = min(height * np.cos(np.radians(latitude)) / tall, _ASSUMED_WIDTH / wide)
    zoom = np.clip(np.log2(0.85 * scale), 0, _CLOSEST_ZOOM)
    if snug and len(near) == len(points) and zoom < _CLOSEST_ZOOM:
        return {}
    return {"center": {"lat": float(latitude), "lon": float(longitude)}, "zoom": float(zoom)}


def location_picker(sales: np.ndarray, home: np.ndarray | None, *, tiles: bool) -> go.Figure:
    """For a click that places a home. It shows the market, or the home's surroundings.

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
