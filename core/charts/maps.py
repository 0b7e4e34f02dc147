"""A base map that is drawn with no network. Street tiles are an optional layer beneath it."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from .theme import GREY, faded, figure

# Plotly's own styles are fetched from a server, and without one not even the points appear.
_BLANK = {
    "version": 8,
    "sources": {},
    "layers": [
        {"id": "land", "type": "background", "paint": {"background-color": faded(GREY, 0.1)}}
    ],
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


def map_points(points: np.ndarray, **options: Any) -> go.Scattermap:
    """A trace of (latitude, longitude) rows. Keep to round markers: other shapes are downloaded."""
    latitudes, longitudes = np.asarray(points, dtype=np.float32).reshape(-1, 2).T
    return go.Scattermap(lat=latitudes, lon=longitudes, **{"mode": "markers"} | options)


def base_map(
    points: np.ndarray, *traces: go.Scattermap, tiles: bool = False, height: int = 520
) -> go.Figure:
    """A map framed on (latitude, longitude) rows, of which at least one must be known.

    With `tiles`, the browser asks OpenStreetMap for the area viewed.
    """
    view = _view(points[np.isfinite(points).all(axis=1)], height)
    return figure(
        *traces,
        height=height,
        map=view | {"style": _BLANK, "layers": [_STREETS] if tiles else []},
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
    )


def _view(points: np.ndarray, height: int) -> dict[str, Any]:
    # Among many points, a few placed in the wrong country must not shrink the rest to a dot.
    strays = len(points) // 100
    low, high = np.sort(points, axis=0)[[strays, -1 - strays]]
    latitude, longitude = (low + high) / 2
    tall, wide = np.maximum(high - low, 1e-6) / 360 * _WORLD_PIXELS
    scale = min(height * np.cos(np.radians(latitude)) / tall, _ASSUMED_WIDTH / wide)
    zoom = np.clip(np.log2(0.85 * scale), 0, _CLOSEST_ZOOM)
    return {"center": {"lat": float(latitude), "lon": float(longitude)}, "zoom": float(zoom)}
